"""A brain that a forked process inherits."""

import multiprocessing

import pytest

from graphbrain import DatabaseError


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_is_told_to_open_its_own_brain_and_the_parents_goes_on(brain):
    def child():
        with pytest.raises(DatabaseError, match="before a fork"):
            brain.person("ben")
        brain.close()

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join(60)
    assert process.exitcode == 0
    brain.person("ana")
    assert [person.id for person in brain.people()] == ["ana", "juno"]
