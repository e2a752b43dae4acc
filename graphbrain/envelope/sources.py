"""What each element of a prompt was made from."""

import re
from collections.abc import Iterator, Mapping, Sequence

from graphbrain.audiences.presence import Presence
from graphbrain.envelope import header
from graphbrain.envelope.markup import escaped
from graphbrain.envelope.minds import Minds
from graphbrain.envelope.social_world import SocialWorld
from graphbrain.memory.recall import Found
from graphbrain.types.evidence import PromptLine
from graphbrain.types.models import MemoryRef

# Stored text is escaped, so every "<" opens a tag. Sections and their parts are not elements here.
_ELEMENT = re.compile(
    r"<(?!(?:social_world|participants|dynamics|minds|memories|self)\b)(\w+)[^>]*?(?:/>|>.*?</\1>)",
    re.DOTALL,
)


def prompt_lines(
    prompt: str,
    world: SocialWorld,
    scene: Presence,
    minds: Minds,
    quoted: Mapping[str, Sequence[Found]],
) -> Iterator[PromptLine]:
    people = {line.rstrip(): about for line, about in world.people_by_line()}
    for element in _ELEMENT.finditer(prompt):
        text, tag = element[0], element[1]
        ids, about = minds.facts.get(f"{text}\n", ()), people.get(text, ())
        if tag == "guidance":
            asked = scene.hints[: header.MOST_HINTS]
            hints = (h for h in asked if escaped(header.host_hint(h, world.labels)) in text)
            strains = (
                d for d in world.dyads if escaped(header.strain_hint(d, world.labels)) in text
            )
            ids, about = [hint.id for hint in hints], next(((d.a, d.b) for d in strains), ())
        elif tag in ("person", "guideline", "request") and scene.viewer:
            about = (scene.viewer,)
        messages = (found.memory for found in quoted.get(f"{text}\n", ()))
        yield PromptLine(
            text=text,
            tag=tag,
            ids=tuple(ids),
            messages=tuple(MemoryRef(room=memory.room, id=memory.id) for memory in messages),
            people=about,
        )
