"""The app behind `graphbrain serve`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp

from graphbrain import Brain, DatabaseError
from graphbrain.http import guard, routes

_LIMIT = 1_000  # of each kind of work in one tick, so that no brain holds up the others
_log = logging.getLogger("graphbrain.serve")


def create(
    root: Brain,
    tokens: Mapping[str, str],
    *,
    hosts: Collection[str] = (),
    tick_every: float | None = None,
) -> ASGIApp:
    """`tokens` gives each token's tenant. `root` lends its connection, models and default agent."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        ticking = tick_every and asyncio.create_task(_keep_up(root, {*tokens.values()}, tick_every))
        yield
        if ticking:
            ticking.cancel()

    # FastAPI's own pages for the schema would load scripts from another host.
    app = FastAPI(
        title="graphbrain",
        version=version("graphbrain-social"),
        docs_url=None,
        redoc_url=None,
        lifespan=lifespan,
    )
    guard.explain_errors(app)
    app.include_router(routes.router(root), dependencies=[Depends(HTTPBearer(auto_error=False))])

    @app.head("/health", include_in_schema=False)
    @app.get("/health", responses={503: {"model": guard.Problem}})
    def health() -> dict[str, str]:
        """Whether Neo4j answers. It needs no token."""
        try:
            root.pending(1)
        except DatabaseError as error:
            _log.warning("Neo4j does not answer: %s", error)
            raise DatabaseError("Neo4j does not answer: see the server's log") from None
        return {"status": "ok"}

    return guard.guarded(app, tokens=tokens, open_paths=("/health", "/openapi.json"), hosts=hosts)


async def _keep_up(root: Brain, tenants: set[str], seconds: float) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            for waiting in await asyncio.to_thread(root.pending, 10**9):
                if waiting.tenant in tenants:
                    await asyncio.to_thread(_tick, root.for_agent(waiting.agent, waiting.tenant))
        except Exception:
            _log.exception("Could not look for work")


def _tick(brain: Brain) -> None:
    try:
        brain.tick(_LIMIT)
    except Exception:  # one brain's fault must not stop the others' ticks
        _log.exception("The tick of %r failed", brain)
