"""Spells out `perspective.toml` as Bloom 2.11 exports a perspective. No schema is published."""

import re
import time
import tomllib
import uuid
from pathlib import Path
from typing import Any

from graphbrain.graph import queries, schema

Json = dict[str, Any]

_COLD, _NEUTRAL, _WARM = "#D6604D", "#D9D9D9", "#35978F"  # told apart with any colour vision
_EDGE = "#848484"
_SCOPE = "-tenant -agent"
_SUGGESTED_BY = {"person": "bloom/person_ids", "topic": "bloom/topic_names"}
_OWN_CAPTION = {"label": "0_CATEGORY_NAME_CAPTION_KEY", "relationship": "0_REL_TYPE_CAPTION_KEY"}


def perspective() -> Json:
    spec = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    now = time.time_ns() // 1_000_000
    stamps = {"createdAt": now, "lastEditedAt": now}
    looks = {
        label: spec["categories"].get(look.get("like"), {}) | look
        for label, look in spec["categories"].items()
    }
    ids = {label: id for id, label in enumerate(looks, 1)}
    return {
        "name": "graphbrain",
        "id": str(uuid.uuid4()),
        "categories": [
            _category(label, ids[label], look) | stamps for label, look in looks.items()
        ],
        "labels": {label: _keys(label, _properties(look, _SCOPE)) for label, look in looks.items()},
        "relationshipTypes": [
            _edge(type, spec["edges"].get(type, {})) for type in sorted(schema.EDGES)
        ],
        "palette": {"colors": sorted({look["base"] for look in looks.values()}), "currentIndex": 0},
        **stamps,
        "templates": [
            phrase
            | _saved(file, now)
            | {"id": f"tmpl:{now + n}", "params": _params(phrase["text"])}
            for n, (file, phrase) in enumerate(spec["phrases"].items())
        ],
        "sceneActions": [
            _saved(file, now)
            | {
                "name": action["name"],
                "id": str(uuid.uuid4()),
                "categories": [ids[label] for label in action["categories"]],
                "relationshipTypes": [],
            }
            for file, action in spec["actions"].items()
        ],
        "hiddenRelationshipTypes": sorted(schema.EDGES.keys() - spec["edges"].keys()),
        "hiddenCategories": [],
        "hideUncategorisedData": True,
        "isAuto": False,
        "parentPerspectiveId": False,
        "metadata": {
            "pathSegments": [],
            "indexes": [],
            "stats": {"labels": {}, "relationshipTypes": {}},
        },
        "version": "2.11.0",
    }


def _properties(look: Json, more: str = "") -> list[Json]:
    words = (word.partition(":") for word in f"{look.get('properties', '')} {more}".split())
    return [
        {"name": name.lstrip("-"), "exclude": name[0] == "-", "dataType": type or "string"}
        for name, _, type in words
    ]


def _keys(owner: str, properties: list[Json]) -> list[Json]:
    return [
        {"propertyKey": p["name"], "type": owner, "dataType": p["dataType"]} for p in properties
    ]


def _category(label: str, id: int, look: Json) -> Json:
    return {
        "id": id,
        "name": label,
        "labels": [label],
        "properties": _properties(look, _SCOPE),
        "color": look["base"],
        "icon": "no-icon",
    } | _style(label, "label", look)


def _edge(type: str, look: Json) -> Json:
    described = {"id": type, "name": type, "properties": _keys(type, _properties(look))}
    return described | {"color": _EDGE} | _style(type, "relationship", look)


def _style(name: str, kind: str, look: Json) -> Json:
    shown = {p["name"]: p["dataType"] for p in _properties(look) if not p["exclude"]}
    caption = look.get("caption", [])
    captions = [(name, kind, not caption), *((key, "property", key in caption) for key in shown)]
    text: Json = {
        "size": 1,
        "textSize": 1,
        "textAlign": "top",
        "captions": [
            {"key": key, "styles": [], "inTooltip": is_on, "isCaption": is_on, "type": type}
            for key, type, is_on in captions
        ],
        "captionKeys": caption or [_OWN_CAPTION[kind]],
    }
    rules = [
        text | _rule(name, aspect, shown, *look[aspect])
        for aspect in ("colour", "size")
        if aspect in look
    ]
    return text | {"styleRules": rules}


def _rule(owner: str, aspect: str, types: Json, key: str, low: float, high: float) -> Json:
    """A scale over a property. Bloom keeps its ends as text."""
    colour = (str(low), f"{(low + high) / 2:g}", str(high)) if aspect == "colour" else ("", "", "")
    size = (str(low), str(high)) if aspect == "size" else ("", "")
    return {
        "id": f"rule:{owner}-{aspect}",
        "type": "range",
        "basedOn": f"{key}_{types[key]}",
        "condition": "between",
        "conditionValue": None,
        "rangeValue": None,
        "applyColor": aspect == "colour",
        "applySize": aspect == "size",
        "applyCaption": False,
        "color": _NEUTRAL,
        "minColor": _COLD,
        "midColor": _NEUTRAL,
        "maxColor": _WARM,
        **dict(zip(("minColorValue", "midColorValue", "maxColorValue"), colour, strict=True)),
        "minSize": 0.5,
        "maxSize": 4,
        **dict(zip(("minSizeValue", "maxSizeValue"), size, strict=True)),
        "minPoint": "unprocessed",
        "maxPoint": "unprocessed",
        "isTimeZoneConvertEnabled": False,
        "selectedTimeZone": "Z",
        "valuesMapper": [],
        "existingValues": [],
    }


def _saved(file: str, now: int) -> Json:
    cypher = queries.load(f"bloom/{file}")
    return {"createdAt": now, "cypher": cypher, "isUpdateQuery": False, "hasCypherErrors": False}


def _params(text: str) -> list[Json]:
    """Brains are suggested from their label, people and topics by a query on the chosen one."""
    return [
        {
            "name": f"${name}",
            "dataType": "String",
            "collapsed": False,
            "suggestionLabel": None if name in _SUGGESTED_BY else "Brain",
            "suggestionProp": None if name in _SUGGESTED_BY else name,
            "suggestionBoolean": False,
            "cypher": queries.load(_SUGGESTED_BY[name]) if name in _SUGGESTED_BY else None,
        }
        for name in re.findall(r"\$(\w+)", text)
    ]
