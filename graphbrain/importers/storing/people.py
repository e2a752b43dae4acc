"""Gives the people of an export their names, and those of an address book their relations."""

import re
from collections.abc import Collection, Iterable

from graphbrain.brain import Brain
from graphbrain.importers.accounts import told_apart
from graphbrain.importers.events import Contact, Relation
from graphbrain.importers.vcard import handle
from graphbrain.types.models import Person

_ACCOUNT = re.compile(r"(telegram|discord|slack):.+")


def known_as(contacts: Iterable[Contact], people: Collection[Person]) -> dict[str, str]:
    """Other ids for those who were imported under another name, or whose name is taken."""
    owners = {a: person.id for person in people for a in person.aliases if _ACCOUNT.fullmatch(a)}
    taken = {(account.partition(":")[0], id) for account, id in owners.items()}
    ids = {}
    for contact in contacts:
        app, _, number = (contact.account or "").partition(":")
        if contact.account in owners:
            ids[contact.id] = owners[contact.account]
        elif owners.get(f"{app}:{number.partition('/')[0]}") == contact.id:
            continue  # a webhook that an earlier release stored under this one of its names
        elif (app, contact.id) in taken:
            ids[contact.id] = told_apart(contact.id, number)
    return {old: new for old, new in ids.items() if old != new}


def introduce(brain: Brain, contacts: Iterable[Contact], people: Collection[Person]) -> None:
    """Name the users of an app. A name that somebody already has is kept."""
    known = {person.id: person for person in people}
    for contact in contacts:
        old = known.get(contact.id)
        name = contact.name if old is None or old.name == old.id else old.name
        aliases = [contact.account] if contact.account else []
        if old is None or name != old.name or not set(aliases) <= set(old.aliases):
            brain.person(contact.id, name, aliases=aliases)


def bearers(cards: Iterable[Contact], people: Collection[Person]) -> dict[str, list[str]]:
    """The ids that each card names: those that are its numbers and addresses, or else its own."""
    ids = {id for person in people for id in (person.id, *person.merged)}
    by_handle = {key: id for id in sorted(ids) if (key := handle(id)) and not key.isdigit()}
    found = {}
    for card in cards:
        exact = [by_handle[key] for key in card.handles or () if key in by_handle]
        found[card.id] = list(dict.fromkeys(exact + [card.id] * (card.id in ids))) or [card.id]
    return found


def file_card(brain: Brain, card: Contact, ids: Iterable[str]) -> None:
    name = None if handle(card.name) else card.name  # a bare address must not replace a name
    for id in ids:
        brain.person(id, name, aliases=card.aliases, gender=card.gender)


def relate(brain: Brain, relation: Relation, also: Iterable[str]) -> None:
    """Nobody heard an address book, but two people know what they are to each other."""
    audience = [relation.person, relation.of, *also]
    brain.relate(relation.person, relation.role, of=relation.of, audience=audience)
