"""Reads who is what to whom from English sentences. A wrong role costs more than a missed one."""

from graphbrain.perception.statements.assertion import asserts
from graphbrain.perception.statements.loss import deaths
from graphbrain.perception.statements.reading import statements
from graphbrain.perception.statements.records import Addressee, RoleWord, Statement, Who
from graphbrain.perception.statements.relatives import role_words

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
