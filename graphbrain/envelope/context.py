"""A prompt."""

from collections.abc import Callable, Sequence

from pydantic import PrivateAttr

from graphbrain.endpoints import tokens
from graphbrain.envelope.explanation import Explanation
from graphbrain.types.models import Result
from graphbrain.types.situation import Situation


class Context(Result):
    prompt: str
    """Every section, ready to go into a system message."""
    social_world: str
    tokens: int
    """The length of `prompt` in o200k tokens."""
    situation: Situation

    _explain: Callable[[], Explanation] = PrivateAttr()

    @classmethod
    def _of(
        cls,
        social_world: str,
        others: Sequence[str],
        situation: Situation,
        explain: Callable[[], Explanation],
    ) -> "Context":
        prompt = "\n".join(filter(None, (social_world, *others)))
        context = cls(
            prompt=prompt,
            social_world=social_world,
            tokens=tokens.count(prompt),
            situation=situation,
        )
        context._explain = explain
        return context

    def explain(self) -> Explanation:
        """What went in, what did not, and why. Keep it from the model and from the room."""
        return self._explain()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Context) and vars(self) == vars(other)  # the fields alone

    def __hash__(self) -> int:
        return hash(self.prompt)
