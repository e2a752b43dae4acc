"""The named queries: the files of `cypher/cookbook/`, and three that the product itself runs."""

import re
from dataclasses import dataclass
from datetime import datetime

from graphbrain.audiences.audiences import ALL
from graphbrain.graph import queries, raw
from graphbrain.graph.store import Row, Store
from graphbrain.social import circle
from graphbrain.social.kinship import FAMILIES
from graphbrain.social.stance import CLEAR_REGARD
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError

_PRODUCT = {
    "circle": ("social/ties/circle", "Somebody's circle, ranked by closeness."),
    "kinship": ("social/inference/kinship", "The chains of roles from one person to others."),
    "stance": (
        "social/inference/stance",
        "The signed ties around two people, and what they suggest.",
    ),
}
_SCOPE = ("tenant", "agent")


@dataclass(frozen=True)
class Recipe:
    name: str
    file: str
    purpose: str

    @property
    def source(self) -> str:
        return queries.source(self.file)

    @property
    def parameters(self) -> list[str]:
        """The names that the query takes, the tenant and agent aside."""
        names = dict.fromkeys(re.findall(r"\$(\w+)", queries.load(self.file)))
        return [name for name in names if name not in _SCOPE]

    def bind(self, given: Row, config: Config, now: datetime) -> Row:
        """The parameters to run with: those `given`, and the defaults of the others.

        `audiences=None` asks for the operator's view, as `present=None` does on a brain's reads.
        """
        if given.get("audiences", ALL) is None:
            given = given | {"audiences": ALL}
        takes, values = self.parameters, defaults(config, now) | given
        if unknown := sorted(given.keys() - {*takes, *_SCOPE}):
            raise InvalidInputError(
                f"{self.name} has no parameter {unknown[0]!r}: it takes {', '.join(takes)}"
            )
        if missing := [name for name in takes if name not in values]:
            raise InvalidInputError(f"{self.name} needs a value for {' and '.join(missing)}")
        return {name: values[name] for name in takes} | given


def defaults(config: Config, now: datetime) -> Row:
    """For the product's own queries, these are what it runs them with."""
    return {
        "limit": 100,
        "days": 60,
        "now": now,
        "audiences": ALL,
        "present": None,
        "half_lives": config._half_lives,
        "only": None,
        **circle.settings(config),
        "families": FAMILIES,
        "clear": CLEAR_REGARD,
    }


def recipes() -> dict[str, Recipe]:
    found = dict(_PRODUCT)
    for path in (queries.ROOT / "cookbook").glob("*.cypher"):
        file = f"cookbook/{path.stem}"
        found[path.stem] = file, queries.written(file).partition("\n")[0].removeprefix("// ")
    return {name: Recipe(name, *found[name]) for name in sorted(found)}


def find(query: str) -> Recipe | None:
    """The recipe that `query` names, or `None` if it is Cypher: more than one word."""
    if not re.fullmatch(r"[\w-]+", query):
        return None
    known = recipes()
    if recipe := known.get(query.replace("-", "_")):
        return recipe
    raise InvalidInputError(
        f"There is no query named {query!r}: give Cypher, or one of {', '.join(known)}"
    )


def run(store: Store, query: str, given: Row, config: Config, now: datetime) -> list[Row]:
    """Run a caller's Cypher, or the recipe that it names."""
    if recipe := find(query):
        return raw.query(store, queries.load(recipe.file), recipe.bind(given, config, now))
    return raw.query(store, query, given)
