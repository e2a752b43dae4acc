"""A room's reads that draw on the services as well as on the field and the memories."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from graphbrain.audiences.presence import Presence
from graphbrain.envelope.agent import inner
from graphbrain.graph.store import Tx
from graphbrain.memory.question import understand
from graphbrain.memory.recall import Query, recall
from graphbrain.orchestrators import mental_model, user_model
from graphbrain.social import hub
from graphbrain.types.config import Config
from graphbrain.types.minds import Hub
from graphbrain.types.models import Recollection


def recollections(
    tx: Tx,
    look: Callable[[], Presence],
    text: str,
    query: Query,
    count: int,
    now: datetime,
    config: Config,
) -> list[Recollection]:
    state = inner(tx, now, config, with_traits=False)  # first, so that it is sent with the scene
    scene = look()
    question = understand(text, scene, now, tx.agent)
    query = replace(query, mood=state.get().feeling)
    return [found.memory for found in recall(tx, scene, question, query, count).get().best]


def about(tx: Tx, scene: Presence, who: str, now: datetime, config: Config) -> Hub:
    """Somebody unheard of gets the same empty hub as nobody does."""
    found = hub.about(tx, scene, who, now, config)
    if found is None:
        found = Hub(person=who, name=who)
        if who not in scene.present:
            return found
    terms = tx, found.person, scene.audiences, now, config
    profile = user_model.profile(*terms).get() if config.user_model else None
    mind = mental_model.mind(*terms, scene.present) if config.mental_model else None
    return found.model_copy(update={"profile": profile, "mind": mind})
