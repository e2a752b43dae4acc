"""ChatGPT's conversations.json. Each conversation is a tree, of which one branch is current."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import PurePosixPath

from graphbrain.importers import documents, turns
from graphbrain.importers.archives import Folder
from graphbrain.importers.documents import Entry
from graphbrain.importers.events import WORDLESS, Chat, Event, Options, Tally, said
from graphbrain.importers.source import Source
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest

_FILE = re.compile(r"conversations(-\d+)?\.json")
_CITATION = re.compile("\ue200(?:file)?cite\ue202[^\ue201]*\ue201")
_ABANDONED = Tally("Messages passed over because they were edited or regenerated")


def recognises(source: Source) -> bool:
    for place, kind, _ in documents.tokens(source):
        if place.startswith("item.mapping.") and place.endswith((".parent", ".children")):
            return True
        if (place, kind) == ("item", "end_map"):
            break
    return False


def find_files(folder: Folder) -> list[Source]:
    names = (name for name in folder.names if _FILE.fullmatch(PurePosixPath(name).name))
    sources = list(map(folder.source, names))
    if not any(map(recognises, sources)):
        return []
    if len({source.path.parent for source in sources}) > 1:
        raise InvalidInputError(
            f"{folder.path} holds several ChatGPT exports, which may be different people's: "
            "import them one at a time"
        )
    return sources


class ChatGPT:
    format = "ChatGPT"

    def __init__(self, sources: Sequence[Source], options: Options) -> None:
        self._sources, self._options = sources, options
        self._user = options.user or turns.USER

    def events(self) -> Iterator[Event]:
        for source in self._sources:
            for number, (_, entry) in enumerate(documents.walk(source, {"item"}), 1):
                yield from documents.guarded(source, number, self._conversation(entry))

    def _conversation(self, entry: Entry) -> Iterator[Event]:
        nodes, branch = entry["mapping"], _current_branch(entry)
        key = entry.get("conversation_id") or entry.get("id") or digest(*branch[:3])[:16]
        members = self._user, self._options.agent
        chat = Chat.keyed(entry.get("title"), f"chatgpt-{key}", members=members, kind="direct")
        yield chat
        yield from (_ABANDONED for id in nodes.keys() - branch if nodes[id].get("message"))
        seconds = 0.0
        for id in branch:
            if message := nodes[id].get("message"):
                time = message.get("create_time") or seconds or entry["create_time"]
                seconds = max(seconds, _seconds(time))  # an answer never comes before its question
                yield from self._message(message, chat.room, id, seconds)

    def _message(self, message: Entry, room: str, id: str, seconds: float) -> Iterator[Event]:
        role, content = turns.keyword(message["author"]["role"]), message["content"]
        if (
            role not in ("user", "assistant")
            or (message.get("metadata") or {}).get("is_visually_hidden_from_conversation")
            or message.get("recipient") not in (None, "all")
            or content.get("content_type", "text") not in ("text", "multimodal_text")
        ):
            yield turns.UNSPOKEN
            return
        text, passed_over = turns.split(content["parts"])
        if not (text := _CITATION.sub("", text).strip()):
            yield WORDLESS
            return
        yield from passed_over
        if role == "user" and not self._options.user:
            yield turns.UNNAMED
        speaker = self._user if role == "user" else self._options.agent
        at = datetime.fromtimestamp(seconds, UTC)
        yield from said(text, room=room, speaker=speaker, id=id, at=at)


def _seconds(time: str | float) -> float:
    """A Unix time that would be after the year 5000 in seconds is in milliseconds."""
    return float(time) / 1000 if float(time) > 1e11 else float(time)


def _current_branch(entry: Entry) -> list[str]:
    """The ids of the nodes from the root to `current_node`, or else to the last leaf."""
    nodes = entry["mapping"]
    parents = {node.get("parent") for node in nodes.values()}
    leaves = (id for id in reversed(nodes) if id not in parents)
    id = entry.get("current_node") or next(leaves, None)
    branch: dict[str, None] = {}
    while id is not None:
        if id in branch or id not in nodes:
            raise InvalidInputError(f"its chain of messages is broken at {id!r}: export it again")
        branch[id] = None
        id = nodes[id].get("parent")
    return list(reversed(branch))
