"""The viewer's routes: static files that hold no data, and reads that need the token."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Request, Response
from pydantic import BaseModel, Field
from starlette.types import ASGIApp

from graphbrain import Brain
from graphbrain.http import guard
from graphbrain.types import inputs
from graphbrain.viewer import panels, rings
from graphbrain.viewer.visibility import Json, Sight, query

_STATIC = Path(__file__).parent / "static"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}

Id = Annotated[str, Field(min_length=1, max_length=inputs.MAX_ID_LENGTH)]


class InRoom(BaseModel):
    room: Id


class Company(BaseModel):
    room: Id | None = None
    present: Annotated[list[Id], Field(max_length=inputs.MAX_PEOPLE)] = []


class Centred(Company):
    centre: Id


class Selected(Centred):
    person: Id
    kinship: bool = True
    stance: bool = True


class Asked(Company):
    speaker: Id
    text: str = ""


class Span(BaseModel):
    hours: Annotated[int, Field(ge=1, le=24 * 31)]


def create_app(
    brain: Brain, token: str, *, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
) -> ASGIApp:
    """The viewer of one brain, as an ASGI app. Give `clock` if the brain has one."""
    app = FastAPI(openapi_url=None)
    guard.explain_errors(app)

    @app.middleware("http")
    async def restrict(
        request: Request, respond: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await respond(request)
        response.headers.update(_HEADERS)
        return response

    def sight(company: Company) -> Sight:
        return Sight(brain, company.present, company.room)

    # Every read is a POST, because a list of those present does not fit in a URL.
    @app.post("/api/brain")
    def directory() -> Json:
        (row,) = query(brain, "viewer/people")
        return row | {"agent": brain.agent, "tenant": brain.tenant}

    @app.post("/api/listeners")
    def listeners(asked: InRoom) -> Json:
        return query(brain, "viewer/listeners", room=brain.room(asked.room).id)[0]

    @app.post("/api/rings")
    def drawn(asked: Centred) -> Json:
        return rings.rings(sight(asked), asked.centre, clock())

    @app.post("/api/inferred")
    def inferred(asked: Centred) -> list[Json]:
        return rings.inferred(sight(asked), asked.centre)

    @app.post("/api/person")
    def person(asked: Selected) -> Json:
        return panels.person(
            sight(asked), asked.person, asked.centre, kinship=asked.kinship, stance=asked.stance
        )

    @app.post("/api/prompt")
    def prompt(asked: Asked) -> Json:
        return panels.prompt(brain, asked.speaker, asked.text, asked.present, asked.room)

    @app.post("/api/mood")
    def mood(asked: Span) -> list[Json]:
        return panels.mood(brain, timedelta(hours=asked.hours), clock())

    files = {f"/{file.name}": file for file in _STATIC.iterdir() if file.suffix in _TYPES}
    files["/"] = files.pop("/index.html")
    for path, file in files.items():
        app.get(path)(_serving(file))
    return guard.guarded(app, tokens={token: brain.tenant}, open_paths=tuple(files))


def _serving(file: Path) -> Callable[[], Response]:
    return lambda: Response(file.read_bytes(), media_type=_TYPES[file.suffix])
