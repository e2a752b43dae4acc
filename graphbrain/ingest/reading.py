"""Step 1, perceive: everything that is read from a text by itself, before any transaction opens."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, TypeVar

from graphbrain.endpoints.vectors import Vector
from graphbrain.graph import search
from graphbrain.perception.names import Text
from graphbrain.perception.rules.perceiver import default_perceiver
from graphbrain.perception.rules.relations import RoleWord, role_words
from graphbrain.social.facts.statements import Statement
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import (
    AffectFinding,
    FactFinding,
    Finding,
    Perceiver,
    RequestFinding,
    RoleFinding,
    StanceFinding,
    Utterance,
)

MOST_FINDINGS = 100
_FROM_HOSTS = (AffectFinding, RoleFinding, StanceFinding, FactFinding, RequestFinding)

F = TypeVar("F", bound=Finding)


@dataclass(frozen=True)
class Reading:
    """One perceiver's findings in one text, with what linking and search need of that text."""

    findings: tuple[Finding, ...] = ()
    by: Literal["rules", "llm"] = "rules"
    """A host's perceiver takes the place of the rules, and is stored under their name."""
    words: Text = field(default_factory=lambda: Text(""))
    relatives: tuple[RoleWord, ...] = ()
    """Words such as "my sister" and "Mum"."""
    terms: str = ""
    vector: Vector | None = None
    importance: float | None = None
    """The host's own figure, which replaces both salience and importance."""
    cited: Mapping[int, str] = field(default_factory=dict)
    """The nodes of the messages that an LLM was shown, by the numbers that it cites them by."""
    known: Sequence[Statement] = ()
    """The facts that an LLM was shown."""

    def of(self, kind: type[F]) -> list[F]:
        return [finding for finding in self.findings if isinstance(finding, kind)]

    @property
    def affect(self) -> AffectFinding:
        """The last one found, so that a host's perceiver can correct the default one."""
        *_, affect = AffectFinding(), *self.of(AffectFinding)
        if self.importance is None:
            return affect
        return affect.model_copy(update={"salience": self.importance})


def perceive(
    utterance: Utterance, vector: Vector | None, importance: float | None, config: Config
) -> Reading:
    """Read a text with the brain's perceiver. It raises whatever a host's perceiver raises."""
    text, own = utterance.text, config.perceiver
    return Reading(
        findings=_checked(own, utterance) if own else tuple(default_perceiver(utterance)),
        words=Text(text),
        relatives=tuple(role_words(text)),
        terms=search.indexed(text, utterance.at),
        vector=vector,
        importance=importance,
    )


def _checked(perceiver: Perceiver, utterance: Utterance) -> tuple[Finding, ...]:
    given: object = perceiver(utterance)
    if not isinstance(given, Iterable) or isinstance(given, Finding):
        raise InvalidInputError(
            "A perceiver must yield findings or return a list, which may be empty"
        )
    findings = tuple(islice(given, MOST_FINDINGS + 1))
    if len(findings) > MOST_FINDINGS:
        raise InvalidInputError(f"A perceiver may give {MOST_FINDINGS} findings for one text")
    for finding in findings:
        if not isinstance(finding, _FROM_HOSTS):
            raise InvalidInputError(
                f"A perceiver gave a {type(finding).__name__}: give one of "
                + ", ".join(kind.__name__ for kind in _FROM_HOSTS)
            )
        is_quoted = finding.quote.strip() and finding.quote in utterance.text
        if not (is_quoted or isinstance(finding, AffectFinding)):
            raise InvalidInputError(
                f"The quote of a {type(finding).__name__} is not in its text: "
                "copy the words that show it exactly"
            )
    return findings
