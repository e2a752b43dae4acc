"""A prompt, and the account of how it came about."""

from pydantic import PrivateAttr

from graphbrain.models import Result


class Decision(Result):
    """Why a person or a dyad is in the prompt, or is not."""

    people: tuple[str, ...]
    included: bool
    reason: str
    tokens: int


class Explanation(Result):
    """For the host only: it may name what the people present must not learn."""

    present: tuple[str, ...]
    public: bool
    held_back_by: tuple[str, ...]
    """Those present who did not hear part of this room's past, which is therefore left out."""
    budget: int
    tokens: int
    participants: tuple[Decision, ...]
    dyads: tuple[Decision, ...]

    def __str__(self) -> str:
        lines = [f"Present: {', '.join(self.present)}"]
        if self.public:
            lines.append("The room is public, so only public material is used.")
        if self.held_back_by:
            lines.append(
                f"Part of the room's past is held back by {', '.join(self.held_back_by)}, who did "
                "not hear it. join(..., history=True) or share() would let it in."
            )
        lines.append(f"Tokens: {self.tokens} of {self.budget}")
        for decision in self.participants + self.dyads:
            people = " and ".join(decision.people)
            if decision.included:
                lines.append(f"+ {people}: {decision.reason} ({decision.tokens} tokens)")
            else:
                lines.append(f"- {people}: {decision.reason}")
        return "\n".join(lines)


class Context(Result):
    prompt: str
    """Every section, ready to go into a system message."""
    social_world: str
    tokens: int
    """The length of `prompt` in o200k tokens."""

    _explanation: Explanation = PrivateAttr()

    @classmethod
    def _of(cls, social_world: str, explanation: Explanation) -> "Context":
        context = cls(prompt=social_world, social_world=social_world, tokens=explanation.tokens)
        context._explanation = explanation
        return context

    def explain(self) -> Explanation:
        """What went in, what did not, and why. Keep it from the model and from the room."""
        return self._explanation
