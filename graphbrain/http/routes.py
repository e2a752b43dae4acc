"""One route for each call that is served: `POST /v1/OWNER/CALL`, with its arguments as JSON."""

import inspect
from collections.abc import Callable
from typing import Any, get_type_hints

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, TypeAdapter

from graphbrain import Brain, InvalidInputError, Memory, PreparedTurn, Room
from graphbrain.agents.turn import Answering
from graphbrain.http import wire
from graphbrain.http.guard import Problem

# Not served: `cypher` and `pending` see other tenants, and `export` and `restore` reach the disk.
# Nor is `delete`: an empty body with a forgotten `?agent=` would wipe the default agent's brain.
SERVED = {
    "brain": """person people merge unmerge duplicates room rooms relate rate avoid remember retract
        erase erased delete_room circle kinship stance context annotate tick
        reread reflect status about facts evidence correct_role""",
    "room": """join leave observe observe_many context recall recent facts about check edit
        retract who_knows share pass_on confide requests prepare""",
    "turn": "call review finish",
    "user_model": "record profile tick reflect",
    "mental_model": "record state project tick",
    "mood": "record current tick",
    "personality": "record current tick define reset accept",
    "inner_life": "record tick",
    "strategy": "record current subject_insights bound tick reflect",
    "hygiene": "record pin unpin reflections tick reflect",
}
_FOUND_BY = {"room": ("room",), "turn": ("room", "message")}
_PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": Problem} for status in (400, 401, 403, 404, 413, 422, 503)
}


class RoomInfo(BaseModel):
    id: str
    members: tuple[str, ...]
    history: str
    public: bool
    partial: bool


class TurnInfo(BaseModel):
    """Give `message.id` as `message` to the routes of `turn`."""

    message: Memory
    messages: list[dict[str, str]]
    tools: list[dict[str, Any]]
    better_in_private: bool


def router(root: Brain) -> APIRouter:
    routes = APIRouter(prefix="/v1", responses=_PROBLEMS)
    for owner, calls in SERVED.items():
        for call in calls.split():
            _add(routes, root, owner, call)
    return routes


def _add(routes: APIRouter, root: Brain, owner: str, call: str) -> None:
    method = getattr(_class_of(owner), call)
    name = f"{owner}_{call}"
    more = dict.fromkeys(_FOUND_BY.get(owner, ()), (str, ...))
    body_type = wire.body_of(method, f"{name.title().replace('_', '')}Request", **more)
    returns = get_type_hints(method)["return"]
    returns = {
        Room: RoomInfo,
        PreparedTurn: TurnInfo,
        list[Room]: list[RoomInfo],
        set[str]: list[str],
    }.get(returns, returns)
    adapter = TypeAdapter[Any](returns)

    def endpoint(body: wire.Body, request: Request, agent: str = root.agent) -> Response:
        if unknown := request.query_params.keys() - {"agent"}:
            raise InvalidInputError(f"The URL takes only ?agent=, not {min(unknown)[:100]!r}")
        brain = root.for_agent(agent, request.state.tenant)
        given = wire.arguments(body, brain)
        if owner == "room":
            target: object = brain.room(given.pop("room"))
        elif owner == "turn":
            target = Answering(brain.room(given.pop("room")), given.pop("message"))
        else:
            target = brain if owner == "brain" else getattr(brain, owner)
        result = _call(method, target, given)
        return Response(adapter.dump_json(_described(result)), media_type="application/json")

    endpoint.__annotations__["body"] = body_type
    routes.add_api_route(
        f"/{owner}/{call}",
        endpoint,
        methods=["POST"],
        response_model=None if returns is type(None) else returns,
        operation_id=name,
        summary=f"{owner}.{call}",
        description=inspect.getdoc(method),
        tags=[owner],
    )


def _class_of(owner: str) -> Any:
    if known := {"brain": Brain, "room": Room, "turn": Answering}.get(owner):
        return known
    return get_type_hints(getattr(Brain, owner).fget)["return"]


def _call(method: Callable[..., object], target: object, given: dict[str, Any]) -> object:
    """`join`, `leave` and `share` take their people one by one, after any message's id."""
    if "people" not in given:
        return method(target, **given)
    first = [given.pop("id")] if "id" in given else []
    return method(target, *first, *given.pop("people"), **given)


def _described(result: object) -> object:
    if isinstance(result, Room):
        return RoomInfo.model_validate(result, from_attributes=True)
    if isinstance(result, PreparedTurn):
        told = {name: getattr(result, name) for name in ("message", "messages", "tools")}
        return TurnInfo(**told, better_in_private=result.context.better_in_private)
    if isinstance(result, set):
        return sorted(result)
    return [_described(item) for item in result] if isinstance(result, list) else result
