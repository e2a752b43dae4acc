"""neomodel classes for reading every node and edge. They need the extra `ogm`.

Importing this registers their labels with neomodel, for the whole process.
"""

import graphbrain

try:
    import neomodel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "graphbrain.ogm needs neomodel: install graphbrain-social with the extra `ogm`"
    ) from error

from graphbrain.ogm.base import Edge, Node
from graphbrain.ogm.edges import (
    About,
    Addressed,
    Covers,
    Erasing,
    Evidence,
    MemberOf,
    Mentions,
    MergedInto,
    Rated,
    RefersTo,
    Related,
    TalksAbout,
    TalksTo,
)
from graphbrain.ogm.services import (
    Batch,
    Belief,
    Brain,
    Case,
    Desire,
    GraphbrainSchema,
    Guideline,
    Initiative,
    Intention,
    Mood,
    Personality,
    Profile,
    Signal,
    Strategy,
    Temperament,
    Tombstone,
    Topic,
)
from graphbrain.ogm.social import (
    Agent,
    Audience,
    Claim,
    Dyad,
    Epoch,
    Hint,
    Mask,
    Memory,
    Name,
    Person,
    Reflection,
    Request,
    Room,
    Situation,
    Tagline,
)

__all__ = [
    "About",
    "Addressed",
    "Agent",
    "Audience",
    "Batch",
    "Belief",
    "Brain",
    "Case",
    "Claim",
    "Covers",
    "Desire",
    "Dyad",
    "Edge",
    "Epoch",
    "Erasing",
    "Evidence",
    "GraphbrainSchema",
    "Guideline",
    "Hint",
    "Initiative",
    "Intention",
    "Mask",
    "MemberOf",
    "Memory",
    "Mentions",
    "MergedInto",
    "Mood",
    "Name",
    "Node",
    "Person",
    "Personality",
    "Profile",
    "Rated",
    "RefersTo",
    "Reflection",
    "Related",
    "Request",
    "Room",
    "Signal",
    "Situation",
    "Strategy",
    "Tagline",
    "TalksAbout",
    "TalksTo",
    "Temperament",
    "Tombstone",
    "Topic",
    "connect",
]


def connect(brain: graphbrain.Brain) -> None:
    """Point neomodel at a brain's database, until that brain is closed. It sees every tenant."""
    database = brain._runtime.store.database
    neomodel.get_config().database_name = database._name
    neomodel.db.set_connection(driver=database._driver)
