"""The viewer's routes. Each is a POST, because a list of those present does not fit in a URL."""

from collections.abc import Callable
from datetime import datetime, timedelta

from fastapi import APIRouter

from graphbrain import EVERYONE, Brain, Duplicate, Person, Role
from graphbrain.viewer import bodies, evidence, panels, rings
from graphbrain.viewer.visibility import Json, Sight, query

_MOST_FOUND = 20


def reads(brain: Brain, clock: Callable[[], datetime], *, may_edit: bool) -> APIRouter:
    routes = APIRouter(prefix="/api")

    def sight(company: bodies.Company) -> Sight:
        return Sight(brain, company.present, company.room, clock())

    @routes.post("/brain")
    def directory() -> Json:
        (row,) = query(brain, "viewer/people")
        return row | {"agent": brain.agent, "tenant": brain.tenant, "may_edit": may_edit}

    @routes.post("/listeners")
    def listeners(asked: bodies.InRoom) -> Json:
        return query(brain, "viewer/listeners", room=brain.room(asked.room).id)[0]

    @routes.post("/latest_room")
    def latest_room(asked: bodies.OfPerson) -> Json:
        return next(iter(query(brain, "viewer/latest_room", person=asked.person)), {"id": None})

    @routes.post("/rings")
    def drawn(asked: bodies.Centred) -> Json:
        return rings.rings(sight(asked), asked.centre)

    @routes.post("/inferred")
    def inferred(asked: bodies.Centred) -> list[Json]:
        return rings.inferred(sight(asked), asked.centre)

    @routes.post("/person")
    def person(asked: bodies.Selected) -> Json:
        return panels.person(
            sight(asked), asked.person, asked.centre, kinship=asked.kinship, stance=asked.stance
        )

    @routes.post("/prompt")
    def prompt(asked: bodies.Asked) -> Json:
        return panels.prompt(brain, asked.speaker, asked.text, asked.present, asked.room)

    @routes.post("/topics")
    def topics(asked: bodies.Company) -> Json:
        return panels.topics(sight(asked))

    @routes.post("/promises")
    def promises(asked: bodies.Company) -> Json:
        return panels.promises(sight(asked))

    @routes.post("/requests")
    def requests() -> Json:
        return panels.requests(brain)

    @routes.post("/duplicates")
    def duplicates() -> list[Duplicate]:
        return brain.duplicates()

    @routes.post("/mood")
    def mood(asked: bodies.Span) -> list[Json]:
        return panels.mood(brain, timedelta(hours=asked.hours), clock())

    @routes.post("/search")
    def search(asked: bodies.Sought) -> list[Json]:
        if not (words := asked.text.lower().split()):
            return []
        return [
            row["line"] for row in query(brain, "viewer/search", words=words, count=_MOST_FOUND)
        ]

    @routes.post("/evidence")
    def cards(asked: bodies.Doubted) -> list[Json]:
        return [
            *evidence.of_ids(brain, asked.ids),
            *evidence.of_messages(brain, asked.messages),
            *(evidence.of_line(sight(asked), asked.line) if asked.line else ()),
        ]

    return routes


def edits(brain: Brain) -> APIRouter:
    routes = APIRouter(prefix="/api/edit")

    @routes.post("/retract")
    def retract(asked: bodies.Item) -> None:
        brain.retract(asked.id)

    @routes.post("/correct")
    def correct(asked: bodies.Correction) -> Role:
        return brain.correct_role(asked.id, asked.role, person=asked.person)

    @routes.post("/relate")
    def relate(asked: bodies.NewRole) -> Role:
        audience = EVERYONE if asked.known_to is None else asked.known_to
        return brain.relate(asked.person, asked.role, of=asked.of, audience=audience)

    @routes.post("/merge")
    def merge(asked: bodies.Pair) -> Person:
        return brain.merge(asked.keep, asked.other)

    @routes.post("/unmerge")
    def unmerge(asked: bodies.OfPerson) -> Person:
        return brain.unmerge(asked.person)

    return routes
