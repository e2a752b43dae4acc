"""Every error that graphbrain raises. Each message names the cause and the fix."""


class GraphbrainError(Exception):
    """The base of all graphbrain errors. Each message names the cause and the fix.

    It is raised itself where no subclass fits, as when a model's endpoint fails.
    """


class InvalidInputError(GraphbrainError, ValueError):
    """An argument or file is malformed, over a limit, or contradicts what is stored."""


class NotFoundError(GraphbrainError, LookupError):
    """No room, person, message, role or other stored item has the id that was given."""


class DatabaseError(GraphbrainError):
    """Neo4j could not be fetched, started or reached, it refused a query, or the brain is closed.

    If the connection broke during a commit, the write may have been stored. A message with an `id`
    is safe to send again.
    """


class SchemaError(DatabaseError):
    """The database cannot be used by this version of graphbrain. It was left untouched."""
