"""Gathers what those present may know, and turns it into a `Context`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from graphbrain.audiences import presence
from graphbrain.audiences.presence import Presence, survey
from graphbrain.endpoints.vectors import Vector
from graphbrain.envelope import agent, memories, minds
from graphbrain.envelope.candidates import candidates_for
from graphbrain.envelope.context import Context
from graphbrain.envelope.explanation import explain
from graphbrain.envelope.inferences import infer
from graphbrain.envelope.markup import distinct_labels
from graphbrain.envelope.social_world import SocialWorld
from graphbrain.graph.store import Later, Tx
from graphbrain.ingest.records import node_id
from graphbrain.memory.recall import MOST, Found, Query, recall
from graphbrain.orchestrators import mental_model, strategy, user_model
from graphbrain.runtime import Runtime
from graphbrain.social import dyads, situations, taglines
from graphbrain.social.circle import circle
from graphbrain.types import inputs
from graphbrain.types.config import Budget, Config
from graphbrain.types.errors import InvalidInputError

_TOKENS_EACH = 20  # of a short memory


@dataclass(frozen=True)
class Request:
    room: str | None
    viewer: str
    others: tuple[str, ...]
    with_members: bool
    text: str | None
    exclude: tuple[str, ...]
    budget: Budget
    now: datetime
    vector: Vector | None


def context(
    runtime: Runtime,
    room: str | None,
    viewer: str,
    text: str | None,
    *,
    others: Iterable[str],
    with_members: bool,
    at: datetime | None,
    budget: Budget | None,
    exclude: Iterable[str],
) -> Context:
    """Check a caller's arguments, and assemble their prompt in one transaction."""
    if not isinstance(budget, Budget | None):
        raise InvalidInputError("budget must be a Budget, as in budget=Budget(social=150)")
    text = None if text is None else inputs.text(text)
    budget = budget or runtime.config.budget
    request = Request(
        room=room,
        viewer=inputs.identifier(viewer, "viewer"),
        others=inputs.identifiers(others, "present"),
        with_members=with_members,
        text=text,
        exclude=inputs.identifiers(exclude, "exclude"),
        budget=budget,
        now=runtime.time(at),
        vector=runtime.embed([text])[0] if text and budget.memories else None,
    )
    return runtime.store.read(lambda tx: assemble(tx, request, runtime.config))


def assemble(tx: Tx, request: Request, config: Config) -> Context:
    """At most three statements: the scene, all that rests on it, and what is between people."""
    budget, now, text = request.budget, request.now, request.text
    state = Later.known(agent.Inner())
    if budget.agent or (budget.memories and text):
        state = agent.inner(tx, now, config, with_traits=bool(budget.agent))
    scene = survey(
        tx,
        request.room,
        request.viewer,
        text,
        now,
        config,
        with_talk=True,
        others=request.others,
        with_members=request.with_members,
    )
    viewer, inner = scene.viewer or request.viewer, state.get()
    in_mind = _minds(tx, request, scene, config)
    recalled = _memories(tx, request, scene, inner)
    advice = Later.known(strategy.Advice())
    if budget.agent:  # the situation may rule it out, but waiting to know costs a round trip
        advice = strategy.advice(tx, scene.viewer, config)
    profiles = []
    if budget.social:
        profiles = circle(tx, viewer, scene.audiences, now, config, only=scene.names).get()

    candidates = (
        candidates_for(scene, profiles, viewer, tx.agent, text, now, config)
        if budget.social
        else []
    )
    names = scene.names | {profile.person: profile.name for profile in profiles}
    world = SocialWorld(viewer, tx.agent, scene, names, budget.social, config)
    company = (role for p in profiles if p.person in scene.present for role in p.roles)
    current = situations.current(scene.talk, text, company, now, config)
    if len(scene.present) == 1 and not scene.public:
        current = situations.one_to_one(current, config)

    shortlist = world.shortlist(candidates)
    people = [candidate.person for candidate in shortlist]
    minds_section = in_mind.get()
    held_back_by = presence.held_back_by(tx, scene)
    between = dyads.among(tx, [viewer, *people], scene.audiences, now)
    asked_after = shortlist if config.max_inferences else []
    inferences = infer(tx, viewer, asked_after, profiles, between, scene.audiences, now)
    described = taglines.visible(
        tx, people if scene.has_taglines else (), scene.audiences, now, config
    )
    pairs, inferred = between.get(), inferences.get()
    world.fill(current, shortlist, described, pairs, inferred)

    quoted, shown = recalled.get()
    manner = strategy.manner(tx, advice.get(), scene, current, request.room, now, config)
    own = agent.section(
        inner, manner, is_private=len(scene.listeners or ()) == 1, budget=budget.agent
    )
    sections = minds_section(world.labels), quoted, own
    account = partial(explain, world, scene, held_back_by.get(), candidates, pairs, inferred, shown)
    return Context._of(world.render(), sections, current, account)


def _minds(
    tx: Tx, request: Request, scene: Presence, config: Config
) -> Later[Callable[[Mapping[str, str]], str]]:
    """Asks for what `<minds>` needs. The section is made once `<social_world>` has its labels."""
    budget, now, viewer = request.budget.minds, request.now, scene.viewer or request.viewer
    if not budget:
        return Later.known(lambda _: "")
    surveyed, profile = Later.known(Later.known(mental_model.Survey([], [], {}))), None
    if config.mental_model:
        surveyed = mental_model.survey(tx, scene, now, config)
    if config.user_model:
        profile = user_model.profile(tx, viewer, scene.audiences, now, config, with_topics=False)

    def section(survey: Later[mental_model.Survey], taken: Mapping[str, str]) -> str:
        found, text = survey.get(), request.text or ""
        labels = distinct_labels(found.names | {viewer: scene.names[viewer]}) | dict(taken)
        labels[tx.agent] = "you"
        known = profile.get() if profile else None
        return minds.section(found, known, labels, viewer, text, request.exclude, now, budget)

    return surveyed.then(lambda survey: partial(section, survey))


def _memories(
    tx: Tx, request: Request, scene: Presence, inner: agent.Inner
) -> Later[tuple[str, list[Found]]]:
    budget, text = request.budget.memories, request.text
    if not (budget and text):
        return Later.known(("", []))
    skip = [node_id(room, id) for id in request.exclude for room in (request.room, None)]
    query = Query(text, request.vector, skip=skip, for_prompt=True, mood=inner.feeling)
    return recall(tx, scene, query, min(max(budget // _TOKENS_EACH, 10), MOST)).then(
        lambda found: memories.section(found, text, tx.agent, budget)
    )
