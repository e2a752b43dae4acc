"""Runs the attitude rules on each clause of a message, and turns their claims into findings."""

from datetime import datetime

from graphbrain.perception.rules.attitudes import phrases
from graphbrain.perception.rules.attitudes.aims import aims
from graphbrain.perception.rules.attitudes.claim import Claim
from graphbrain.perception.rules.attitudes.clauses import Clause, clauses
from graphbrain.perception.rules.attitudes.deeds import deeds
from graphbrain.perception.rules.attitudes.opinions import hedged, opinion
from graphbrain.perception.rules.attitudes.people import about_people
from graphbrain.perception.rules.attitudes.things import about_things
from graphbrain.types.findings import FactFinding

MOST = 8


def attitudes(text: str, at: datetime, *, event: bool = False) -> list[FactFinding]:
    """What `text` states, in order. `at` is when, in the speaker's own offset.

    An `event` is narrated and has no speaker, so it gives only beliefs about named things.
    """
    found: dict[tuple[object, ...], FactFinding] = {}
    for clause in clauses(text):
        for claim in _narrated(clause.plain, at) if event else _spoken(clause.plain, at):
            stated = _stated(claim, clause)
            if event and (stated.subject is None or stated.kind != "belief"):
                continue
            # A repeated fact moves to the end, so that the latest value of a key is listed last.
            matter = stated.kind, stated.subject, stated.key, stated.value
            found.pop(matter, None)
            found[matter] = stated
            if len(found) == MOST:
                return list(found.values())
    return list(found.values())


def _narrated(clause: str, at: datetime) -> list[Claim]:
    return (
        about_people(clause)
        or about_things(clause, at, narrated=True)
        or deeds(clause, narrated=True)
    )


def _spoken(clause: str, at: datetime) -> list[Claim]:
    if not (hedge := hedged(clause)):
        return _plainly(clause, at) or deeds(clause)
    clause, holds = hedge
    claims = _plainly(clause, at) or opinion(clause)
    if not holds:
        claims = [_denied(claim) for claim in claims if len(claims) == 1]
    return [claim._replace(basis="opinion") for claim in claims]


def _plainly(clause: str, at: datetime) -> list[Claim]:
    return aims(clause, at) or about_people(clause) or about_things(clause, at)


def _denied(claim: Claim) -> Claim:
    if isinstance(claim.value, bool):
        return claim._replace(value=not claim.value, due=None)
    ended = claim.value.startswith("not ")
    return claim._replace(value=claim.value[4:] if ended else f"not {claim.value}")


def _stated(claim: Claim, clause: Clause) -> FactFinding:
    subject: str | None = claim.subject
    key = claim.key
    if phrases.is_speaker(claim.subject):
        subject = None
    elif claim.subject.lower().startswith("my "):
        subject, key = None, f"{claim.subject[3:].lower()} {key}"
    elif claim.subject.startswith(("The ", "Our ")):
        subject = claim.subject[0].lower() + claim.subject[1:]
    basis = "news" if clause.news and claim.basis == "fact" else claim.basis
    return FactFinding(
        quote=clause.quote,
        kind=claim.kind,
        basis=basis,
        subject=subject,
        key=key,
        value=claim.value,
        due=claim.due if claim.kind == "intention" else None,
    )
