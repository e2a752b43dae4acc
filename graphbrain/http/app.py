"""The app behind `graphbrain serve`."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from datetime import timedelta
from importlib.metadata import version

from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp

from graphbrain import Brain, DatabaseError
from graphbrain.http import guard, routes
from graphbrain.orchestrators.worker import Worker

_REFLECT_AFTER = timedelta(days=1)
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
        worker = Worker(root._runtime, tick_every or 0, _REFLECT_AFTER, tenants={*tokens.values()})
        if tick_every:
            worker.start()
        yield
        await asyncio.to_thread(worker.stop)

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
