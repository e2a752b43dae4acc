"""What kind of conversation a room is having, such as a quarrel or a celebration.

`diamonds` scores messages, `classifier` picks a type from those scores and from keywords, and
`reading` applies both to the latest messages.
"""

from graphbrain.social.situations.reading import assess, current, one_to_one, reader

__all__ = ["assess", "current", "one_to_one", "reader"]
