"""Writing a file that a command has made."""

from pathlib import Path

from graphbrain import Brain, InvalidInputError


def require_people(brain: Brain) -> None:
    """A mistyped option must not replace a file with nothing."""
    if not brain.people():
        raise InvalidInputError(
            f"Agent {brain.agent!r} in tenant {brain.tenant!r} holds nothing: "
            "check --agent and --tenant"
        )


def write(file: Path, content: bytes) -> None:
    """A new file can be read only by its owner."""
    path = file.expanduser()
    try:
        if not path.exists():
            path.touch(mode=0o600)
        path.write_bytes(content)
    except OSError as error:
        raise InvalidInputError(f"Cannot write {file}: {error.strerror}. Check the path.") from None
