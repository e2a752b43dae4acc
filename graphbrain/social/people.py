"""People, and the names that they are found by."""

import uuid
from collections.abc import Iterable

from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.perception import names
from graphbrain.social import identity, taglines
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.models import Gender, Person

_SEAT = "graphbrain:seat:"
_GENDERS: dict[str, Gender] = {
    "female": "female",
    "woman": "female",
    "f": "female",
    "male": "male",
    "man": "male",
    "m": "male",
    "nonbinary": "nonbinary",
    "non-binary": "nonbinary",
}


def new_seat() -> str:
    """An id for a nameless member who takes an erased person's place, and hears as they did."""
    return f"{_SEAT}{uuid.uuid4().hex}"


def unlisted_seat(room: str) -> str:
    """The id of the nameless member who stands for a partial room's unknown listeners."""
    return f"{_SEAT}{digest(room)}"


def without_seats(ids: Iterable[str]) -> list[str]:
    return [id for id in ids if not id.startswith(_SEAT)]


def parse_gender(word: object) -> Gender:
    try:
        return _GENDERS[inputs.identifier(word, "gender").casefold()]
    except KeyError:
        raise InvalidInputError(
            f"gender must be 'female', 'male' or 'nonbinary', or left out, not {word!r}"
        ) from None


def create(tx: Tx, ids: Iterable[str]) -> None:
    """Make sure that these people exist."""
    if rows := [row(id) for id in sorted(set(ids))]:
        tx.rows("social/people/create", people=rows)


def row(id: str, introduced_as: str | None = None) -> Row:
    """A new person, known by their id or else by the name under which a message introduces them."""
    name = introduced_as or id
    found_by = _names(id, name, by_id=introduced_as is None)
    return {"id": id, "name": name, "names": found_by, "introduced": introduced_as is not None}


def get(tx: Tx, id: str) -> Person:
    return Person(**tx.rows("social/people/get", id=id)[0])


def declare(
    tx: WriteTx, id: str, name: str | None, aliases: tuple[str, ...], gender: Gender | None
) -> Person:
    """Create or update a person. What is not given stays, and aliases add up."""
    create(tx, [id])
    old = get(tx, id)
    name, gender = name or old.name, gender or old.gender
    aliases = inputs.identifiers(
        dict.fromkeys(old.aliases + aliases).keys(), "aliases", inputs.MAX_ALIASES
    )
    found_by = _names(id, name, aliases)
    tx.rows(
        "social/people/declare", id=id, name=name, aliases=aliases, gender=gender, names=found_by
    )
    identity.absorb(tx, [id])
    if (name, gender) != (old.name, old.gender):
        taglines.withdraw(tx, renamed=[id])
    return old.model_copy(update={"name": name, "aliases": aliases, "gender": gender})


def everybody(tx: Tx) -> list[Person]:
    return [Person(**row) for row in tx.rows("social/people/all") if without_seats([row["id"]])]


def _names(id: str, name: str, aliases: Iterable[str] = (), *, by_id: bool = True) -> list[Row]:
    return [
        {"id": digest(id, *words), "key": names.key(words), "words": words}
        for words in sorted(names.forms(id if by_id else name, name, aliases))
    ]
