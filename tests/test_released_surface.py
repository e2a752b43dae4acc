"""Code written for the first release keeps working. See released/README.md."""

from copy import deepcopy

import pytest
from released import store, surface
from support import environment


def test_code_written_for_the_release_still_fits(brain, driver, server):
    now = surface.current(brain, driver, environment(server))
    broken = list(surface.breaks(dict(store.lines("surface.jsonl")), now))
    assert not broken, "The released surface has changed:\n" + "\n".join(broken)


@pytest.mark.parametrize(
    ("argument", "facts", "complaint"),
    [
        ("since", {"default": None, "keyword": True}, None),
        ("text", {"default": "", "position": 0, "keyword": True}, None),
        ("since", {"required": True, "keyword": True}, "now requires since"),
        ("k", None, "no longer takes k"),
        ("k", {"default": 5, "position": 1, "keyword": True}, "default from 10 to 5"),
        ("k", {"default": 10, "position": 2, "keyword": True}, "position from 1 to 2"),
    ],
)
def test_only_a_change_that_breaks_a_caller_is_reported(argument, facts, complaint):
    released = dict(store.lines("surface.jsonl"))
    now = deepcopy(released)
    now["Room.recall"]["takes"].pop(argument, None)
    now["Room.recall"]["takes"] |= {argument: facts} if facts else {}
    reported = list(surface.breaks(released, now))
    assert [complaint in line for line in reported] == ([True] if complaint else [])
