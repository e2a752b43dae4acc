"""Checks whether a draft reply reveals something that somebody present has not heard."""

from collections.abc import Sequence

from graphbrain.audiences.presence import Presence
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph import search
from graphbrain.graph.store import Row, Tx
from graphbrain.perception import roles
from graphbrain.perception.names import Text
from graphbrain.perception.overlap import betrayed
from graphbrain.perception.sentences import sentences
from graphbrain.perception.terms import terms, words
from graphbrain.types.config import Config
from graphbrain.types.models import Verdict

_MATCHES = 50
_PASSAGES = 20
_LONGEST_ROLE = 3  # words, as in "mother in law"
_YOU = frozenset("you your yours".split())
_COUPLED = frozenset("dating engaged married couple broke split divorced dumped".split())


def passages(draft: str) -> list[str]:
    """The draft and its sentences, to embed separately.

    A secret in one sentence may not show in the embedding of the whole draft.
    """
    parts = (sentence for sentence in sentences(draft) if len(terms(sentence)) > 1)
    return list(dict.fromkeys([draft, *parts]))[:_PASSAGES]


def check(
    tx: Tx,
    scene: Presence,
    draft: str,
    vectors: Sequence[Vector | None],
    config: Config,
    answered: str | None,
) -> Verdict:
    """`answered` is the node of a message that counts as heard, whatever its audience."""
    searches = search.anywhere(tx, draft)
    found = tx.rows(
        "audiences/guard/matches", searches=searches, audiences=scene.audiences, count=_MATCHES
    )
    (stated,) = tx.rows(
        "audiences/guard/statements", keys=[*Text(draft).keys()], audiences=scene.audiences
    )
    found += (
        {"node": h["id"], "text": h["topic"], "names": [], "strangers": []} | h
        for h in stated["hints"]
    )

    withheld = {row["node"]: row for row in found if not row["heard"] and row["node"] != answered}
    heard = [row["text"] for row in found if row["node"] not in withheld]
    names = {*scene.names.values(), *(name for row in found for name in row["names"])}
    given_away = betrayed(
        draft, {node: row["text"] for node, row in withheld.items()}, heard, names
    )
    concerns = [withheld[node]["id"] for node in given_away]
    # Naming a person whom the listeners have not heard of is a leak too.
    unheard = set(words(draft)).difference(*map(words, [*heard, *scene.names.values()]))
    concerns += (
        row["id"]
        for row in withheld.values()
        if any(not unheard.isdisjoint(words(name)[:1]) for name in row["strangers"])
    )
    for sentence in sentences(draft) if stated["roles"] else ():
        concerns += _stated_in(sentence, stated["roles"], scene)
    if meanings := [vector for vector in vectors if vector and vector.values]:
        concerns += tx.value(
            "audiences/guard/rewordings",
            vectors=[vector.values for vector in meanings],
            embedder=meanings[0].embedder,
            audiences=scene.audiences,
            answered=answered,
            least=config.reworded_from,
        )
    return Verdict(ok=not concerns, concerns=tuple(dict.fromkeys(concerns)))


def _stated_in(sentence: str, hidden: list[Row], scene: Presence) -> list[str]:
    """The ids of the `hidden` roles that a sentence reveals.

    The sentence must have a word for the relationship, and name both people or one and "you".
    """
    text, said = Text(sentence), words(sentence)
    phrases = {
        " ".join(said[start : start + length])
        for length in range(1, _LONGEST_ROLE + 1)
        for start in range(len(said))
    }
    bonds = {
        roles.kind_of(p).bond for phrase in phrases for p in (phrase, phrase.removesuffix("s"))
    }
    if not _COUPLED.isdisjoint(said):
        bonds.add("partners")
    return sorted(
        role["id"]
        for role in hidden
        if roles.kind_of(role["role"]).bond in bonds
        and text.holds(tuple(role["name"]))
        and (
            any(text.holds(tuple(name)) for name in role["other_names"])
            or (role["other"] in scene.present and not _YOU.isdisjoint(said))
        )
    )
