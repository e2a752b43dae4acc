"""Reads who is what to whom from English sentences. A wrong role costs more than a missed one."""

from graphbrain.perception.rules.relations.assertion import asserts
from graphbrain.perception.rules.relations.loss import deaths
from graphbrain.perception.rules.relations.reading import statements
from graphbrain.perception.rules.relations.records import Addressee, RoleWord, Statement, Who
from graphbrain.perception.rules.relations.relatives import role_words

__all__ = [
    "Addressee",
    "RoleWord",
    "Statement",
    "Who",
    "asserts",
    "deaths",
    "role_words",
    "statements",
]
