"""A prompt."""

from collections.abc import Callable, Sequence

from pydantic import PrivateAttr, computed_field

from graphbrain.endpoints import tokens
from graphbrain.envelope.explanation import Explanation
from graphbrain.types.models import Result
from graphbrain.types.situation import Situation


class Context(Result):
    """A prompt from `Room.context` or `Brain.context`, and what the host may learn about it.

    Give the model `prompt` alone: `better_in_private` and `explain()` may betray a secret.
    """

    prompt: str
    """Every section, ready to go into a system message."""
    social_world: str
    """The first section of `prompt` by itself: who is here, and how they stand to each other."""
    tokens: int
    """The length of `prompt` in o200k tokens."""
    situation: Situation
    """What is going on in the room, such as a conflict, and how the agent should act in it."""

    _explain: Callable[[str], Explanation] = PrivateAttr()
    _better_in_private: bool = PrivateAttr(default=False)

    @computed_field(repr=False)  # type: ignore[prop-decorator]
    @property
    def better_in_private(self) -> bool:
        """Whether the viewer alone may hear something that answers better than this prompt does.

        It is for the host, which might answer in a direct message. Keep it from the model.
        """
        return self._better_in_private

    @classmethod
    def _of(
        cls,
        social_world: str,
        others: Sequence[str],
        situation: Situation,
        explain: Callable[[str], Explanation],
        better_in_private: bool,
    ) -> "Context":
        prompt = "\n".join(filter(None, (social_world, *others)))
        context = cls(
            prompt=prompt,
            social_world=social_world,
            tokens=tokens.count(prompt),
            situation=situation,
        )
        context._explain, context._better_in_private = explain, better_in_private
        return context

    def explain(self) -> Explanation:
        """Report what went into the prompt, what was left out, and why.

            print(room.context("ana").explain())

        It may name what those present must not learn, so keep it from the model and the room.
        """
        return self._explain(self.prompt)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Context) and vars(self) == vars(other)  # the fields alone

    def __hash__(self) -> int:
        return hash(self.prompt)
