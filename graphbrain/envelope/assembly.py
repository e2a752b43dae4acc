"""Gathers what those present may know, and turns it into a `Context`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import chain

from graphbrain.audiences import presence
from graphbrain.audiences.presence import Presence, survey
from graphbrain.endpoints.vectors import Vector
from graphbrain.envelope import agent, fact_ranking, memories, minds, sources
from graphbrain.envelope.candidates import candidates_for
from graphbrain.envelope.context import Context
from graphbrain.envelope.explanation import explain
from graphbrain.envelope.fact_ranking import Ranked
from graphbrain.envelope.inferences import infer
from graphbrain.envelope.markup import distinct_labels
from graphbrain.envelope.minds import Minds
from graphbrain.envelope.social_world import SocialWorld
from graphbrain.graph import search
from graphbrain.graph.store import Later, Tx
from graphbrain.ingest.records import node_id
from graphbrain.memory import in_private, passed_on
from graphbrain.memory.follow_up import followed_up
from graphbrain.memory.question import Question, understand
from graphbrain.memory.recall import MOST, Query, Recalled, recall
from graphbrain.orchestrators import mental_model, strategy, user_model
from graphbrain.runtime import Runtime
from graphbrain.social import dyads, situations, taglines
from graphbrain.social.circle import circle
from graphbrain.social.facts import statements
from graphbrain.social.facts.current import current as current_facts
from graphbrain.social.facts.statements import Statements
from graphbrain.types import inputs
from graphbrain.types.config import Budget, Config
from graphbrain.types.errors import InvalidInputError

_Minds = Callable[[Mapping[str, str]], Minds]
"""Makes the section from people's labels."""

_TOKENS_EACH = 15  # of a short message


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
    """With the offset that the host gave, if any."""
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
        now=runtime.now() if at is None else inputs.moment(at),
        vector=runtime.embed([text])[0] if text and (budget.memories or budget.minds) else None,
    )
    return runtime.store.read(lambda tx: assemble(tx, request, runtime.config))


def assemble(tx: Tx, request: Request, config: Config) -> Context:
    """At most three statements: the scene, all that rests on it, and what is between people."""
    budget, now, text = request.budget, request.now.astimezone(UTC), request.text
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
    question = understand(text or "", scene, request.now, tx.agent)
    in_mind = _minds(tx, request, scene, question, config)
    recalled = _memories(tx, request, scene, question, inner)
    errands = passed_on.untold(tx, scene, request.room, now)
    beats = in_private.is_better(tx, scene, question)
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
    world = SocialWorld(viewer, tx.agent, scene, names, budget.social, question.now, config)
    company = (role for p in profiles if p.person in scene.present for role in p.roles)
    current = situations.current(scene.talk, text, company, now, config)
    if len(scene.present) == 1 and not scene.public:
        current = situations.one_to_one(current, config)

    shortlist = world.shortlist(candidates)
    people = [candidate.person for candidate in shortlist]
    minds_section, exchanges = in_mind.get(), recalled.get()
    held_back_by = presence.held_back_by(tx, scene)
    between = dyads.among(tx, [viewer, *people], scene.audiences, now)
    asked_after = shortlist if config.max_inferences else []
    inferences = infer(tx, viewer, asked_after, profiles, between, scene.audiences, now)
    described = taglines.visible(
        tx, people if scene.has_taglines else (), scene.audiences, now, config
    )
    pairs, inferred = between.get(), inferences.get()
    world.fill(current, shortlist, described, pairs, inferred)

    thoughts = minds_section(world.labels)
    remembered, quoted = memories.section(
        exchanges.get(), errands.get(), question, thoughts, tx.agent, budget.memories
    )
    manner = strategy.manner(tx, advice.get(), scene, current, request.room, now, config)
    own = agent.section(
        inner, manner, is_private=len(scene.listeners or ()) == 1, budget=budget.agent
    )
    sections = thoughts.section, remembered, own
    shown = sorted(chain.from_iterable(quoted.values()), key=lambda f: (f.memory.at, f.seq))
    lines = partial(sources.prompt_lines, world=world, scene=scene, minds=thoughts, quoted=quoted)
    account = partial(
        explain, world, scene, held_back_by.get(), candidates, pairs, inferred, shown, lines
    )
    told = [found.memory.text for found in shown] + [*thoughts.section.splitlines(), *thoughts.more]
    return Context._of(world.render(), sections, current, account, beats(told))


def _minds(
    tx: Tx, request: Request, scene: Presence, question: Question, config: Config
) -> Later[_Minds]:
    """Asks for what `<minds>` needs. The section is made once `<social_world>` has its labels."""
    budget, viewer = request.budget.minds, scene.viewer or request.viewer
    if not budget:
        return Later.known(lambda _: Minds())
    now, stated, profile = request.now.astimezone(UTC), Later.known(Statements([], {})), None
    if config.mental_model:
        stated = statements.candidates(
            tx,
            scene.audiences,
            now,
            config,
            terms=[*question.terms, *search.about_days(question.days)],
            people={viewer, *question.people},
            promises=question.wants_promises,
            vector=request.vector if question.terms else None,
        )
    if config.user_model:
        profile = user_model.profile(tx, viewer, scene.audiences, now, config, with_topics=False)

    def ask_who_heard(found: Statements) -> _Minds:
        outdated = mental_model.outdated(tx, found, scene, now, config)
        facts = fact_ranking.ranked(
            [*current_facts(found, now, config)], found.alike, question, scene
        )
        if not request.budget.memories:
            facts = Ranked(facts.sure + facts.possible, [])

        def section(taken: Mapping[str, str]) -> Minds:
            behind, names = outdated.get()
            labels = distinct_labels(names | {viewer: scene.names[viewer]}) | dict(taken)
            labels[tx.agent] = "you"
            known = profile.get() if profile else None
            exclude = {(room, id) for id in request.exclude for room in (request.room, None)}
            return minds.section(facts, behind, known, labels, viewer, question, exclude, budget)

        return section

    return stated.then(ask_who_heard)


def _memories(
    tx: Tx, request: Request, scene: Presence, question: Question, inner: agent.Inner
) -> Later[Later[Recalled]]:
    """The matches come with the second statement, and what became of them with the third."""
    if not (request.budget.memories and question.text):
        return Later.known(Later.known(Recalled()))
    skip = [node_id(room, id) for id in request.exclude for room in (request.room, None)]
    query = Query(request.vector, skip=skip, for_prompt=True, mood=inner.feeling)
    count = min(max(request.budget.memories // _TOKENS_EACH, 10), MOST)
    found = recall(tx, scene, question, query, count)
    return found.then(partial(followed_up, tx, scene, question, query, count))
