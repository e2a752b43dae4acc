"""A person in two lines, who they are and what is going on with them, kept for each audience.

`storage` reads and marks them, `refresh` decides when they are written again, and `wording` writes
them by rules.
"""

from graphbrain.social.taglines.storage import Mark, Tagline, mark, visible, withdraw

__all__ = ["Mark", "Tagline", "mark", "visible", "withdraw"]
