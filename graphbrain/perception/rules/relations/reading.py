"""Runs the rules over a message, and keeps what its speaker means."""

import re
from collections.abc import Iterator

from graphbrain.perception import roles
from graphbrain.perception.pointers import ADDRESSEE, ANYBODY, SPEAKER
from graphbrain.perception.rules.assertion import SUPPOSED
from graphbrain.perception.rules.hostility import is_playful
from graphbrain.perception.rules.relations import couples, lower_case, nouns, relatives, vocabulary
from graphbrain.perception.rules.relations.loss import deaths
from graphbrain.perception.rules.relations.records import Match
from graphbrain.perception.rules.relations.shapes import Shape, shapes
from graphbrain.types.findings import RoleFinding
from graphbrain.types.inputs import MAX_ID_LENGTH

_REPORTED = re.compile(
    r"^ N\d+ : | (?:said|says?(?! (?:hi|hello|goodbye|bye) )|saying|claim(?:s|ed)?|thinks|believes"
    r"|heard(?! ,| back| from)|wrote"
    r"|(?:told|tells|telling) (?:me|us|him|her|them|everyone|people|N\d+)(?! about)|rumou?r"
    r"|apparently|allegedly|supposedly|according to|lied that"
    r"|(?:story|scene|poem|scenario|world) (?:where|about|in which)"
    r"|in (?:the|this|my|our) (?:play|game|story|film|movie|novel|scene)) "
)
_ATTRIBUTED = re.compile(
    r", (?:(?:he|she|they|N\d+) (?:said|says|claims|wrote)|said|says|according to|apparently) "
)
_TAKEN_BACK = re.compile(
    r"\b(?:joking|just a joke|yeah,? right)\b|🙄|/s\b|^(?:not|i wish)\W*$", re.I
)
_OURS = re.compile(r"\b(?:our|business) (?:\w+ )?partners?\b", re.IGNORECASE)
_MOST = 20


def stated_roles(text: str) -> list[RoleFinding]:
    """The roles that `text` states, each once, in the order they are said.

    After them come those that hold if a word in lower case is a name. It keeps its lower case.
    """
    if not vocabulary.has_cue(text):
        return []
    found = _read(text, text)
    recased, guessed = lower_case.capitalised(text)
    for role in _read(text, recased) if guessed else ():
        written = {k: v.lower() for k in ("person", "of") if (v := getattr(role, k)) in guessed}
        if written and role not in found:
            found.append(role.model_copy(update=written))
    return found[:_MOST]


def _read(text: str, cased: str) -> list[RoleFinding]:
    """Reads `cased`, which differs from `text` in its capitals at most, and quotes `text`."""
    found: dict[object, RoleFinding] = {}
    read = list(shapes(cased))
    calls = {shape: list(_calls(shape)) for shape in read}
    if len({_sort(call.role) for said in calls.values() for call in said}) > 1:
        calls.clear()  # of "Mum" and "Dad", the addressee could be either
    for shape in read:
        sentence = shape.sentence
        if any(is_playful(s) or _TAKEN_BACK.search(s) for s in (sentence.own, shape.following)):
            continue
        quote = text[sentence.start : sentence.end]
        for holder, role, of, _, ended, unsure in _meant(shape, calls.get(shape, [])):
            key = str(holder), role, str(of), ended, unsure
            found.pop(key, None)  # a repeat moves to the end, because the latest one counts
            found[key] = RoleFinding(
                quote=quote,
                person=str(holder),
                role=role,
                of=str(of),
                ended=ended,
                needs_certainty=unsure,
            )
    for death in deaths(text):
        found[death.person, death.role.removeprefix(roles.LATE), death.of, False, False] = death
    return list(found.values())


def _meant(shape: Shape, calls: list[Match]) -> list[Match]:
    if _ATTRIBUTED.search(shape.text):
        return []
    claims = list(calls)  # whoever asks "Mum, are you there?" is not asking who she is
    told = shape.told()
    claims += [*nouns.claims(told), *couples.claims(told)]
    claims = [c for c in claims if _is_usable(c) and _is_own(shape.before(c.start))]
    # "Our partner" is a firm's.
    claims = [c for c in claims if c.role != "partner" or not _OURS.search(shape.sentence.own)]
    # A claim about "you" is dropped later if the addressee is unknown, so it must not replace a
    # claim about an unnamed person.
    settled = {c.start for c in claims if not {ANYBODY, ADDRESSEE} & {c.holder, c.of}}
    return sorted(
        (claim for claim in claims if claim.holder != ANYBODY or claim.start not in settled),
        key=lambda claim: claim.start,
    )


def _calls(shape: Shape) -> Iterator[Match]:
    for start, word in relatives.in_shape(shape):
        if word.calls:
            yield Match(ADDRESSEE, word.word, SPEAKER, start)


def _sort(role: str) -> tuple[str, str | None]:
    return roles.kind_of(role).name, roles.gender_of(role)


def _is_usable(claim: Match) -> bool:
    return (
        claim.holder != claim.of
        and max(len(claim.holder.word), len(claim.of.word)) <= MAX_ID_LENGTH
    )


def _is_own(before: str) -> bool:
    return not (SUPPOSED.search(before) or _REPORTED.search(before))
