"""Reads who is what to whom from English sentences. A wrong role costs more than a missed one."""

from graphbrain.perception.rules.assertion import asserts
from graphbrain.perception.rules.relations.loss import deaths
from graphbrain.perception.rules.relations.reading import stated_roles
from graphbrain.perception.rules.relations.records import RoleWord
from graphbrain.perception.rules.relations.relatives import role_words

__all__ = ["RoleWord", "asserts", "deaths", "role_words", "stated_roles"]
