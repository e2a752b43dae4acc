"""Who is in a room, what they may all hear, and who is at the centre of the talk."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.outcomes import Decision
from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Tx
from graphbrain.graph.times import with_offset
from graphbrain.perception.names import Text
from graphbrain.perception.names import words as name_words
from graphbrain.perception.rules.relations import role_words
from graphbrain.social import kinship, mentions, people
from graphbrain.social.facts.signal import slot
from graphbrain.social.situations.classifier import WINDOW
from graphbrain.social.situations.reading import Line
from graphbrain.types.config import Config
from graphbrain.types.models import Hint


@dataclass(frozen=True)
class Presence:
    viewer: str | None
    """Their id after merges."""
    present: frozenset[str]
    listeners: frozenset[str] | None
    """Those present, and the seats of any who were erased. `None` is the public."""
    public: bool
    audiences: list[str]
    private: list[str]
    """The further audiences that the viewer alone may hear, if the talk was asked for."""
    focus: dict[str, str]
    """Those taking part or just mentioned, the most recent first, each with the reason."""
    names: dict[str, str]
    roster: str | None
    """The room whose member list this room uses."""
    latecomers: list[str]
    """Those present who may not have heard all of the room's past."""
    talk: list[Line]
    hints: list[Hint]
    requests: list[Decision]
    """What came of the viewer's latest requests, which the agent has yet to answer."""
    has_taglines: bool
    named: list[str]
    """Those whom the given text names."""
    aliases: dict[str, set[str]]
    """Every name of each of those, and of the agent, that those present know."""
    offset: int | None
    """The UTC offset of the viewer's latest visible message here, or else of anybody's."""

    def local(self, now: datetime) -> datetime:
        """The time as the viewer has it. An offset that the host gave with it is kept."""
        with suppress(OverflowError):
            return now if now.utcoffset() or not self.offset else with_offset(now, self.offset)
        return now


_NICKNAMES = slot("belief", None, "nickname")
_REASONS = {
    "spoke": "spoke recently",
    "addressed": "was addressed recently",
    "mentioned": "was mentioned recently",
}


def survey(
    tx: Tx,
    room: str | None,
    viewer: str | None,
    text: str | None,
    now: datetime,
    config: Config,
    *,
    with_talk: bool = False,
    others: Sequence[str] = (),
    with_members: bool = True,
    may_be_empty: bool = False,
) -> Presence:
    """Present are the viewer, `others` and, unless they are left out, the room's members."""
    words, unnamed = Text(text or ""), role_words(text or "") if viewer else []
    row = tx.later(
        "audiences/scene",
        room=room,
        people=[viewer, *others] if viewer else list(others),
        members=with_members,
        now=now,
        alone=with_talk and bool(viewer and text),
        count=config.recent_messages,
        window=WINDOW,
        reach=max(WINDOW, config.recent_messages) if with_talk else int(bool(text)),
        nicknames=_NICKNAMES,
        keys=list(words.keys()),
        roles_at=now if unnamed else None,
    ).get()
    if room is not None and row["roster"] is None:
        raise rooms.missing(room)
    visible, public = row["audiences"], bool(row["public"])
    viewer = viewer and (row["first"] or viewer)
    names = {id: id for id in row["strangers"]} | {id: name for id, name, _ in row["present"]}
    everybody = frozenset(names)
    if not (public or may_be_empty):
        audiences.require_somebody(everybody, tx.agent)
    present = frozenset(people.without_seats(everybody))

    candidates = [mentions.Candidate.from_row(name) for name in row["names"]]
    aliases: dict[str, set[str]] = defaultdict(set)
    aliases[tx.agent].update(map(" ".join, row["agent"]))
    for name in row["names"]:
        aliases[name["person"]].update(map(" ".join, name["also"]))
    for id, name, nickname in row["nicknames"]:
        if isinstance(nickname, str) and (called := name_words(nickname)):
            aliases[id] |= {nickname, name}
            candidates.append(mentions.Candidate(id, name, called, True, (), (), False))
    offsets = sorted(row["offsets"], key=lambda said: (said[0] != viewer, said[0] == tx.agent))
    listeners = None if public else everybody
    known = {name["person"] for name in row["names"] if name["is_known"]}
    plain, acquainted = mentions.resolve(words, candidates, present, known.intersection)
    relatives = {}
    if viewer and unnamed:
        ties = kinship.seen_from([viewer], row["roles"])
        meant = ((name_words(w.word), kinship.meant_by(w.word, ties)) for w in unnamed)
        relatives = {word: person for word, person in meant if person}
        names |= {t.other.id: t.other.name for t in ties if t.other.id in relatives.values()}
    named = [r.person for r in plain + acquainted if r.name not in relatives]
    named += relatives.values()
    focus = dict.fromkeys(named, "is named in this message")
    names |= {c.person: c.name for c in candidates if c.person in focus}
    for id, name, how in row["recent"]:
        names[id] = name
        focus.setdefault(id, _REASONS[how])

    latecomers = present - {tx.agent, *(id for id, _, is_founder in row["present"] if is_founder)}
    return Presence(
        viewer=viewer,
        present=present,
        listeners=listeners,
        public=public,
        audiences=visible,
        private=sorted(set(row["alone"] or ()).difference(visible)),
        focus=focus,
        names=names,
        roster=row["roster"],
        latecomers=[] if public or room is None else sorted(latecomers),
        talk=[Line(*line) for line in row["talk"]],
        hints=[Hint(**hint) for hint in row["hints"]],
        requests=[Decision(*request) for request in native(row["requests"])],
        has_taglines=row["has_taglines"],
        named=named,
        aliases={id: aliases[id] or {names[id]} for id in named} | {tx.agent: aliases[tx.agent]},
        offset=offsets[0][1] if offsets else None,
    )


def held_back_by(tx: Tx, scene: Presence) -> Later[list[str]]:
    """Those present because of whom part of the room's past is left out."""
    given = {"roster": scene.roster, "people": scene.latecomers, "audiences": scene.audiences}
    found = tx.rarely("audiences/held_back_by", ("people",), bool(scene.latecomers), **given)
    return found.then(lambda rows: [person for row in rows for person in row["people"]])
