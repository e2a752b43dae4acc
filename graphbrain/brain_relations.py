"""The part of a `Brain` through which the host states roles, ratings and topics to avoid."""

from collections.abc import Iterable
from datetime import datetime

from graphbrain.connection import Connection
from graphbrain.graph.store import WriteTx
from graphbrain.social import relations
from graphbrain.social.relations import Source
from graphbrain.types import inputs
from graphbrain.types.models import (
    Everyone,
    Hint,
    Place,
    Rating,
    Role,
)


class BrainRelations(Connection):
    def relate(
        self,
        a: str,
        role: str,
        *,
        of: str,
        audience: Iterable[str] | Place | Everyone,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Role:
        """State that one person has a role toward another, such as sister or boss.

            brain.relate("ana", "sister", of="ben", audience=EVERYONE)

        The role also reads from the other side, so Ben is now Ana's sibling. To end a role, state
        it again with `until`. To remove a mistake, give its id to `retract`.

        Args:
            a: The id of the person who holds the role.
            role: Any word. Common English ones for family, friends and work also have an inverse
                and take part in `kinship`'s inferences.
            of: The id of the other person.
            audience: Who may know this: a list of ids, `EVERYONE`, or a `Room`, which stands for
                those who would hear a message said there now.
            since: When the role began, if that is known.
            until: When it ended or will end.

        Raises:
            InvalidInputError: If `a` and `of` are equal, or `until` is not later than `since`.
        """
        a, of = inputs.identifier(a, "a"), inputs.identifier(of, "of")
        role = inputs.identifier(role, "role").strip()
        since, until = inputs.utc(since, "since"), inputs.utc(until, "until")
        heard_by, now = self._runtime.audience(audience), self._runtime.time()

        def write(tx: WriteTx) -> Role:
            source = Source("host", heard_by(tx), now, tx.next_seq())
            return relations.relate(tx, a, role, of, source, since=since, until=until)

        return self._runtime.write(write)

    def correct_role(self, id: str, role: str, *, person: str | None = None) -> Role:
        """Replace a wrong role with the right one, for exactly those who knew the wrong one.

        If it was read from messages, the right one rests on them too. It goes when they are
        deleted, edited or taken into confidence. Other words for the pair, such as "boyfriend"
        beside "fiance", are left as they are.

            wrong = brain.kinship("charlie", to="ross")[0].steps[0]
            brain.correct_role(wrong.id, "girlfriend", person="charlie")

        Args:
            id: The wrong role's id. It is retracted, and is not read from its messages again.
            role: The right word, as for `relate`.
            person: Which of the two people holds the right role. By default, the same one.

        Raises:
            NotFoundError: If there is no such role.
            InvalidInputError: If `person` is neither of the two.
        """
        id, role = inputs.identifier(id, "id"), inputs.identifier(role, "role").strip()
        person = None if person is None else inputs.identifier(person, "person")
        return self._runtime.write(lambda tx: relations.correct(tx, id, role, person))

    def rate(
        self,
        a: str,
        b: str,
        value: float,
        *,
        audience: Iterable[str] | Place | Everyone,
        at: datetime | None = None,
    ) -> Rating:
        """Record how one person feels about another, overruling what their talk suggests.

            brain.rate("ana", "ben", -0.8, audience=["ana"])

        Of several ratings, a read uses the latest that everybody present may know.

        Args:
            a: The id of the person who has the feeling.
            b: The id of the person whom it is about.
            value: From -1 (hostile) to 1 (devoted).
            audience: Who may know this: a list of ids, `EVERYONE`, or a `Room`, which stands for
                those who would hear a message said there now.
            at: When they felt so, which decides the latest rating. By default, now.

        Raises:
            InvalidInputError: If `a` and `b` are equal.
        """
        a, b = inputs.identifier(a, "a"), inputs.identifier(b, "b")
        value, when = inputs.number(value, "value", -1, 1), self._runtime.time(at)
        heard_by = self._runtime.audience(audience)
        return self._runtime.write(
            lambda tx: relations.rate(
                tx, a, b, value, Source("host", heard_by(tx), when, tx.next_seq())
            )
        )

    def avoid(self, topic: str, *, around: str, audience: Iterable[str] | Place | Everyone) -> Hint:
        """Ask the agent to keep off a topic when a certain person is present.

            brain.avoid("the divorce", around="ben", audience=["ana", "ben"])

        The hint names the topic in the prompt, so it is shown only if everybody present, `around`
        included, is in `audience`. Otherwise `Room.check` still flags a draft that gives the topic
        away. `retract` takes the hint's id.

        Args:
            topic: A few words, as the model is to read them.
            around: The id of the person in whose presence to avoid it.
            audience: Who may know this: a list of ids, `EVERYONE`, or a `Room`, which stands for
                those who would hear a message said there now.
        """
        topic = inputs.identifier(topic, "topic").strip()
        around = inputs.identifier(around, "around")
        heard_by = self._runtime.audience(audience)
        return self._runtime.write(lambda tx: relations.avoid(tx, topic, around, heard_by(tx)))
