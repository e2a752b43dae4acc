"""English rules that read the beliefs, desires and intentions stated in one message.

A wrong item costs more than a missed one, so a clause is read only if all of it fits a rule.
"""

from graphbrain.perception.rules.attitudes.reading import attitudes

__all__ = ["attitudes"]
