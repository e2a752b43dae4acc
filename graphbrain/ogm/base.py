"""What all the classes share."""

from typing import Any

from neomodel import (
    ArrayProperty,
    DateTimeNeo4jFormatProperty,
    RelationshipFrom,
    RelationshipTo,
    StringProperty,
    StructuredNode,
    StructuredRel,
)
from neomodel.properties import Property, validator

from graphbrain.types.errors import InvalidInputError

TimeProperty = DateTimeNeo4jFormatProperty  # neomodel's DateTimeProperty is a float


class ValueProperty(Property[Any]):
    """A value that has more than one type, as it was stored."""

    @validator
    def inflate(self, value: Any) -> Any:
        return value

    @validator
    def deflate(self, value: Any) -> Any:
        return value


def strings() -> ArrayProperty:
    return ArrayProperty(StringProperty())


def _refuse() -> None:
    raise InvalidInputError("graphbrain.ogm is for reading: change the graph through a Brain")


class Node(StructuredNode):
    __abstract_node__ = True

    tenant = StringProperty()
    agent = StringProperty()
    uid = StringProperty(db_property="id")  # neomodel keeps the name `id` for itself

    def pre_save(self) -> None:
        _refuse()

    def pre_delete(self) -> None:
        _refuse()


class Edge(StructuredRel):
    """Where an end has been merged into another person, the id that it had is kept."""

    start_as = StringProperty()
    end_as = StringProperty()

    def pre_save(self) -> None:
        _refuse()


def to(label: str, type: str, model: type[Edge] = Edge) -> Any:
    return RelationshipTo(f"graphbrain.ogm.{label}", type, model=model)


def back(label: str, type: str, model: type[Edge] = Edge) -> Any:
    return RelationshipFrom(f"graphbrain.ogm.{label}", type, model=model)
