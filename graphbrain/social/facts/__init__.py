"""What people believe, want and intend: the `Belief`, `Desire` and `Intention` nodes."""
