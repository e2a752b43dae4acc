"""Every error that graphbrain raises. Each message names the cause and the fix."""


class GraphbrainError(Exception):
    """The root of all graphbrain errors."""


class InvalidInputError(GraphbrainError, ValueError):
    """An argument or file is malformed, over a limit, or contradicts what is stored."""


class NotFoundError(GraphbrainError, LookupError):
    """No room, person, memory, role, rating, hint or signal has that id."""


class DatabaseError(GraphbrainError):
    """Neo4j could not be fetched, started or reached, or it refused a query."""


class SchemaError(DatabaseError):
    """The database cannot be used by this version of graphbrain. It was left untouched."""
