"""The account of what went into a prompt, what did not, and why."""

from collections.abc import Callable, Iterable, Sequence

from graphbrain.audiences.presence import Presence
from graphbrain.endpoints import tokens
from graphbrain.envelope.inferences import Inference
from graphbrain.envelope.selection import Candidate
from graphbrain.envelope.social_world import SocialWorld
from graphbrain.memory.recall import Found
from graphbrain.social.dyads import Dyad
from graphbrain.types.evidence import PromptLine
from graphbrain.types.models import Recollection, Result

_NOTHING = "nothing worth saying"
_MOST_EXPLAINED = 50  # people who were left out; a room may have thousands


class Decision(Result):
    """Why a person, dyad or inference is in the prompt, or is not."""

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
    inferences: tuple[Decision, ...]
    memories: tuple[Recollection, ...]
    """Those in the prompt."""
    lines: tuple[PromptLine, ...] = ()
    """Each element of the prompt, in order, with what it was made from."""

    def __str__(self) -> str:
        lines = [f"Present: {', '.join(self.present)}"]
        if self.public:
            lines.append("The room is public, so only public material is used.")
        if self.held_back_by:
            lines.append(
                f"Part of the room's past is held back by {', '.join(self.held_back_by)}, who did "
                "not hear it. join(..., history=True) would let it in."
            )
        lines.append(f"Tokens: {self.tokens} of {self.budget}")
        for decision in self.participants + self.dyads + self.inferences:
            people = " and ".join(decision.people)
            if decision.included:
                lines.append(f"+ {people}: {decision.reason} ({decision.tokens} tokens)")
            else:
                lines.append(f"- {people}: {decision.reason}")
        lines += (f"+ memory {m.id}: matches with a score of {m.score:.2f}" for m in self.memories)
        return "\n".join(lines)


def explain(
    world: SocialWorld,
    scene: Presence,
    held_back_by: Sequence[str],
    candidates: Sequence[Candidate],
    pairs: Sequence[Dyad],
    inferred: Sequence[Inference],
    recalled: Sequence[Found],
    lines: Callable[[str], Iterable[PromptLine]],
    prompt: str,
) -> Explanation:
    return Explanation(
        present=tuple(sorted(scene.present)),
        public=scene.public,
        held_back_by=tuple(held_back_by),
        budget=world.budget,
        tokens=tokens.count(world.render()),
        participants=_explain_people(world, candidates),
        dyads=_explain_dyads(world, pairs),
        inferences=tuple(_explain_inference(world, found) for found in inferred),
        memories=tuple(found.memory for found in recalled),
        lines=tuple(lines(prompt)),
    )


def _explain_people(world: SocialWorld, candidates: Sequence[Candidate]) -> tuple[Decision, ...]:
    shown = {candidate.person for candidate in world.participants}
    cap = world.config.max_participants
    limit = _limit(len(shown) + sum(c.person in world.passed_over for c in candidates), cap)
    left_out = [c for c in candidates if c.person not in shown][:_MOST_EXPLAINED]
    return (
        *(
            Decision(people=(c.person,), included=True, reason=c.reason, tokens=world.cost(c))
            for c in world.participants
        ),
        *(
            Decision(
                people=(c.person,),
                included=False,
                reason=f"{c.reason}; {_NOTHING if c.person in world.passed_over else limit}",
                tokens=0,
            )
            for c in left_out
        ),
    )


def _explain_dyads(world: SocialWorld, pairs: Sequence[Dyad]) -> tuple[Decision, ...]:
    limit = _limit(len(world.dyads), world.config.max_dyads)
    left_out = sorted((d for d in pairs if d not in world.dyads), key=lambda d: (d.a, d.b))
    return (
        *(
            Decision(people=(d.a, d.b), included=True, reason=d.status, tokens=world.cost(d))
            for d in world.dyads
        ),
        *(
            Decision(
                people=(d.a, d.b),
                included=False,
                reason=f"{d.status}; {_NOTHING if d in world.passed_over else limit}",
                tokens=0,
            )
            for d in left_out
        ),
    )


def _explain_inference(world: SocialWorld, found: Inference) -> Decision:
    reason = f"inferred: {found.claim.format(*found.chain)}"
    if found in world.inferences:
        return Decision(people=found.people, included=True, reason=reason, tokens=world.cost(found))
    limit = _limit(len(world.inferences), world.config.max_inferences)
    limit = _NOTHING if found.people in world.passed_over else limit
    return Decision(people=found.people, included=False, reason=f"{reason}; {limit}", tokens=0)


def _limit(shown: int, cap: int) -> str:
    return f"over the cap of {cap}" if shown >= cap else "no room in the budget"
