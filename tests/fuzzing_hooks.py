"""Points schemathesis at a room and people that exist, so that it gets past the first check."""

import schemathesis

KNOWN = {"room": "home", "viewer": "ana", "speaker": "ben", "person": "ana", "ego": "ana"}


def grounded(value, key=None):
    if isinstance(value, dict):
        return {key: grounded(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [grounded(item) for item in value] or ["ana"] * (key in ("audience", "present"))
    return KNOWN.get(key, value if value.strip() else "ben") if isinstance(value, str) else value


@schemathesis.hook
def map_body(context, body):
    return grounded(body)


@schemathesis.hook
def map_query(context, query):
    return {}  # the agent that has the room
