"""The viewer as an app: static files that hold no data, and routes that need the token."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.types import ASGIApp

from graphbrain import Brain
from graphbrain.http import guard
from graphbrain.types import inputs
from graphbrain.viewer import routes

_STATIC = Path(__file__).parent / "static"
_ONLY_READS = "This viewer only reads: start it with `graphbrain view --edit` to change the brain"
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


def create_app(
    brain: Brain,
    token: str,
    *,
    clock: Callable[[], datetime] = lambda: datetime.now(UTC),
    edit: bool = False,
) -> ASGIApp:
    """The viewer of one brain, as an ASGI app. Open it at `/#token=` and the token.

    Args:
        brain: The brain to show.
        token: The secret that every request for data must carry, of 16 characters or more.
        clock: The brain's own clock, if it has one.
        edit: Let the page retract, correct and merge. Otherwise no route changes anything.

    Raises:
        InvalidInputError: If the token is too short, or is not plain ASCII.
    """
    may_edit = bool(inputs.flag(edit, "edit"))
    app = FastAPI(openapi_url=None)
    guard.explain_errors(app)

    @app.middleware("http")
    async def restrict(
        request: Request, respond: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await respond(request)
        response.headers.update(_HEADERS)
        return response

    app.include_router(routes.reads(brain, clock, may_edit=may_edit))
    if may_edit:
        app.include_router(routes.edits(brain))
    else:
        app.post("/api/edit/{action}")(lambda: guard.problem(403, _ONLY_READS))

    files = {f"/{file.name}": file for file in _STATIC.iterdir() if file.suffix in _TYPES}
    files["/"] = files.pop("/index.html")
    for path, file in files.items():
        app.get(path)(_serving(file))
    return guard.guarded(app, tokens={token: brain.tenant}, open_paths=tuple(files))


def _serving(file: Path) -> Callable[[], Response]:
    return lambda: Response(file.read_bytes(), media_type=_TYPES[file.suffix])
