"""`graphbrain tick`, `graphbrain worker` and `graphbrain status`."""

import signal
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from graphbrain import Brain, GraphbrainError, InvalidInputError, Status, Tick
from graphbrain.cli.options import (
    Agent,
    BaseUrl,
    EmbedderName,
    Folder,
    Json,
    Model,
    Tenant,
    load_models,
    open_brain,
)
from graphbrain.cli.output import counted, progress, show, show_json, show_table

if TYPE_CHECKING:
    from graphbrain.endpoints.embedders import Embedder

_EVERY_BRAIN = 10**9  # the most that `pending` takes


def tick(
    limit: Annotated[
        int | None, typer.Option(min=1, help="At most this much of each kind of work.")
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Every brain that has work waiting, in any tenant.")
    ] = False,
    reread: Annotated[
        bool,
        typer.Option("--reread", help="Have the LLM read again what an earlier release stored."),
    ] = False,
    model: Model = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Do the work that waits: taglines, the LLM's reading, and embedding."""
    models, watched = load_models(model, embedder, base_url), None
    if reread and "llm" not in models:
        raise InvalidInputError("--reread needs an LLM to do the reading: give --model")
    if "embedder" in models:
        watched = models["embedder"] = _Watched(models["embedder"])
    reports: list[dict[str, Any]] = []
    failures: list[str] = []
    with open_brain(path, agent, tenant, **models) as opened:
        brains = [opened]
        if every:
            brains = [opened.for_agent(p.agent, p.tenant) for p in opened.pending(_EVERY_BRAIN)]
        for brain in brains:
            try:
                queued = brain.reread() if reread else None
                done, left = _tick(brain, limit, watched), brain.status()
            except GraphbrainError as error:
                if not every:
                    raise
                opened.pending(1)  # raises if the fault is the server's and not this brain's
                failures.append(f"Agent {brain.agent!r} in tenant {brain.tenant!r}: {error}")
                continue
            names = {"tenant": brain.tenant, "agent": brain.agent}
            asked = {} if queued is None else {"reread": queued}
            reports.append(names | asked | done.model_dump() | {"status": left.model_dump()})
            if not as_json:
                show(f"Agent {brain.agent!r} in tenant {brain.tenant!r}")
                if queued is not None:
                    show(f"Queued {counted(queued, 'message')} to read again.")
                show(in_words(done))
                _show_status(left)
    if as_json:
        show_json(reports if every else reports[0])
    elif not brains:
        show("No brain has work waiting.")
    if failures:
        raise GraphbrainError("\n".join(["These brains could not be ticked:", *failures]))
    if watched and any(report["status"]["embedder_error"] for report in reports):
        raise GraphbrainError("The embedder failed, so its work still waits: fix it and tick again")


def worker(
    every: Annotated[
        float,
        typer.Option(min=0.01, max=86_400, metavar="SECONDS", help="How often to look for work."),
    ] = 5,
    reflect_after: Annotated[
        float,
        typer.Option(min=0, metavar="SECONDS", help="How long new messages wait for reflect."),
    ] = 86_400,
    all_brains: Annotated[bool, typer.Option("--all", help="Every brain, in any tenant.")] = False,
    model: Model = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Tick and reflect whenever there is work, until stopped."""
    stopped = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopped.set())
    with (
        open_brain(path, agent, tenant, **load_models(model, embedder, base_url)) as brain,
        brain.worker(every=every, reflect_after=reflect_after, all_brains=all_brains),
    ):
        print("Working. Ctrl-C stops it after the tick in hand.", flush=True)
        while not stopped.wait(1):  # Windows delivers no signal during a wait
            pass


def status(
    model: Model = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Say what a tick with these models has left to do, and what has failed."""
    with open_brain(path, agent, tenant, **load_models(model, embedder, base_url)) as brain:
        left = brain.status()
    if as_json:
        show_json(left.model_dump())
    else:
        _show_status(left)


class _Watched:
    """An embedder that reports its progress."""

    def __init__(self, embedder: "Embedder") -> None:
        self._embedder = embedder
        self.name = getattr(embedder, "name", None)
        self.advance: Callable[[int], None] = lambda done: None

    def __call__(self, texts: list[str]) -> Sequence[Sequence[float]]:
        vectors = self._embedder(texts)
        self.advance(len(texts))
        return vectors


def _tick(brain: Brain, limit: int | None, watched: _Watched | None) -> Tick:
    if watched is None:
        return brain.tick(limit)
    waiting = brain.status().unembedded
    with progress("Embedding", min(waiting, limit or waiting)) as watched.advance:
        return brain.tick(limit)


def in_words(tick: Tick) -> str:
    counts = [f"{name} {n:,}" for name, n in tick if n]
    return f"Done: {', '.join(counts) or 'nothing'}."


def _show_status(status: Status) -> None:
    show(
        f"Waiting: {counted(status.backlog, 'message')} to read, "
        f"{counted(status.taglines_due, 'tagline')} to refresh, "
        f"{counted(status.unembedded, 'memory', 'memories')} to embed."
    )
    if status.llm_calls:
        show(
            f"LLM so far: {counted(status.llm_calls, 'call')}, "
            f"{status.llm_input_tokens:,} tokens in and {status.llm_output_tokens:,} out."
        )
    if status.embedder_error:
        show(f"The embedder last failed with: {status.embedder_error}")
    if status.errors:
        show_table(
            ("failed at", "room", "messages", "attempts", "error"),
            ((e.at, e.room, e.messages, e.attempts, e.error) for e in status.errors),
        )
