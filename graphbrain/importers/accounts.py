"""Readable ids for an app's users, under which no two of them become one person."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from graphbrain.importers.events import Contact

_LONGEST = 100


class Accounts:
    """Add everybody before asking for an id."""

    def __init__(self, app: str) -> None:
        self._app = app
        self._names: dict[str, tuple[str, str]] = {}

    def __contains__(self, account: object) -> bool:
        return account in self._names

    def add(self, account: str, handle: object, name: object = None) -> None:
        """The last names given for an account count."""
        label = tidy(handle) or tidy(name) or tidy(account)
        self._names[account] = label, tidy(name) or label

    def id(self, account: str) -> str:
        return self._ids.get(account, account)

    def name(self, account: str) -> str:
        return self._names[account][1] if account in self._names else account

    def contacts(self) -> Iterator[Contact]:
        for account, (label, name) in self._names.items():
            lasting = None if label == account else f"{self._app}:{tidy(account)}"
            yield Contact(self.id(account), name, account=lasting)

    @cached_property
    def _ids(self) -> dict[str, str]:
        bearers = Counter(label for label, _ in self._names.values())
        return {
            account: label if bearers[label] == 1 else told_apart(label, tidy(account))
            for account, (label, _) in self._names.items()
        }


def persona(account: object, name: object) -> str:
    """The account of one of the people who post through a webhook or a bridge."""
    return f"{account}/{tidy(name)}"


def told_apart(label: str, mark: object) -> str:
    return f"{label} ({mark})"


def tidy(name: object) -> str:
    """A name on one line, short enough for an id."""
    return " ".join(str(name or "").split())[:_LONGEST]
