"""What stands before every route: the checks of Host, Origin, token and size, and error replies."""

import hmac
import re
from collections.abc import Collection, Mapping

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from graphbrain import DatabaseError, GraphbrainError, InvalidInputError, NotFoundError

MAX_BODY = 4 * 2**20  # bytes
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_PORT = re.compile(r":\d+$")
_TOKEN = re.compile(r"[!-~]{16,}")
_STATUSES = {InvalidInputError: 422, NotFoundError: 404, DatabaseError: 503}


class Problem(BaseModel):
    error: str


def problem(status: int, text: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": text.encode(errors="replace").decode()}, status, headers)


def guarded(
    app: ASGIApp,
    *,
    tokens: Mapping[str, str],
    open_paths: Collection[str] = (),
    hosts: Collection[str] = (),
) -> ASGIApp:
    """`tokens` gives each token's tenant, which a route finds in `request.state.tenant`.

    `open_paths` need no token. `hosts` are the names that it answers to, beside loopback's.
    """
    allowed = {*_LOOPBACK, *(_PORT.sub("", host.lower()) for host in hosts)}
    for token, tenant in tokens.items():
        if not (isinstance(token, str) and _TOKEN.fullmatch(token)):
            raise InvalidInputError(
                f"The token of tenant {tenant!r} must be 16 or more ASCII characters and no space"
            )

    def refusal(scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _PORT.sub("", host) not in allowed:  # a page that has rebound its name to this machine
            return problem(403, "This Host is not served: use 127.0.0.1, or see --allow-host")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            return problem(403, "Requests from another site's pages are not served")
        if scope["path"] in open_paths:
            return None
        if (tenant := _tenant(headers.get("authorization", ""), tokens)) is None:
            text = "Send the header Authorization: Bearer TOKEN, with this server's token"
            return problem(401, text, {"WWW-Authenticate": "Bearer"})
        scope["state"] = scope.get("state", {}) | {"tenant": tenant}
        return None

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await app(scope, receive, send)
        elif scope["type"] == "http":
            await (refusal(scope) or app)(scope, _limited(receive), send)

    return serve


def explain_errors(app: FastAPI) -> None:
    """Every error becomes a `Problem`."""

    @app.exception_handler(GraphbrainError)
    def ours(_: Request, error: GraphbrainError) -> JSONResponse:
        statuses = (status for kind, status in _STATUSES.items() if isinstance(error, kind))
        return problem(next(statuses, 400), str(error))

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> JSONResponse:
        if "json" not in request.headers.get("content-type", ""):
            return problem(422, "Send a JSON object, with Content-Type: application/json")
        causes = (f"{'.'.join(map(str, e['loc']))[:100]}: {e['msg']}" for e in error.errors()[:5])
        return problem(422, "; ".join(causes))

    @app.exception_handler(HTTPException)
    def other(_: Request, error: HTTPException) -> JSONResponse:
        return problem(error.status_code, str(error.detail), error.headers)


def _tenant(authorization: str, tokens: Mapping[str, str]) -> str | None:
    scheme, _, given = authorization.partition(" ")
    found = [
        t for token, t in tokens.items() if hmac.compare_digest(token.encode(), given.encode())
    ]
    return found[0] if found and scheme.lower() == "bearer" else None


def _limited(receive: Receive) -> Receive:
    """It counts what arrives, since a Content-Length may be missing."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY:
            raise HTTPException(413, f"The body is over {MAX_BODY:,} bytes: send it in parts")
        return message

    return counted
