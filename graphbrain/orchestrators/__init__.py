"""The six services that learn from signals. None imports another."""
