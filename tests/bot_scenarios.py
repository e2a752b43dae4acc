"""What the bot must do on every platform. Each test_bot_*.py runs these on its own `World`."""

import json
import signal
import subprocess
import sys
import threading
from datetime import UTC, datetime

import pytest
from bot_world import until
from scripted_llm import completion
from support import environment, texts

from graphbrain import OpenAIModel
from graphbrain.agents.bots.speaking import APOLOGY, OFFER


def asked(endpoint):
    """All that the model was last sent."""
    return json.dumps(endpoint.requests[-1]["messages"], ensure_ascii=False)


def hold(endpoint, word):
    """Make the model wait, whenever the last message has that word, until the event is set."""
    released = threading.Event()

    def answer(chat):
        if word in chat[-1]["content"]:
            assert released.wait(30)
        return completion("Fine.")

    endpoint.answer = answer
    return released


class Fixtures:
    World = None

    @pytest.fixture
    def brain(self, new_brain):
        return new_brain(honour_requests=True)

    @pytest.fixture
    def model(self, endpoint):
        endpoint.answer = lambda _: completion("Fine.")
        return OpenAIModel("any", base_url=endpoint.url)

    @pytest.fixture
    def unstarted(self, clock, monkeypatch, model):
        world = self.World(clock)
        world.point_at_loopback(monkeypatch)
        yield world
        world.close()

    @pytest.fixture
    def world(self, unstarted, brain, model):
        unstarted.start(brain, model, instructions="Be kind.")
        return unstarted


class Scenarios(Fixtures):
    def test_it_answers_only_when_addressed_and_stores_what_it_sent(self, world, brain, endpoint):
        world.say("ben", "Hello all")
        world.say("ana", "{ben} the key is in the shed")
        world.say("ana", "   ")
        assert world.posts == []
        world.say("ana", "{juno} where is the key?")
        assert world.sent() == [("group", "Fine.")]
        assert "Ana: @Ben the key is in the shed" in asked(endpoint)
        assert "Ana: @juno where is the key?" in asked(endpoint)
        assert "Be kind." in asked(endpoint)
        _, aside, question, reply = brain.room(world.room("group")).recent()
        assert (aside.addressed, question.addressed) == ((world.person("ben"),), ("juno",))
        assert (reply.speaker, reply.id) == ("juno", world.posts[0].id)
        assert reply.addressed == (world.person("ana"),)
        world.say("ben", "Thanks", reply_to=world.posts[0])
        assert len(world.posts) == 2

    def test_a_surprise_stays_out_of_the_group_and_is_offered_in_private(self, world, endpoint):
        world.say("ben", "Hello all")
        world.say("ana", "The birthday surprise for Ben is a zebra ride", "ana")
        world.say("ana", "{juno} what is the birthday surprise?")
        assert "zebra" not in asked(endpoint)
        assert world.sent() == [("ana", "Fine."), ("group", "Fine."), ("ana", OFFER)]
        world.say("ana", "What is the birthday surprise?", "ana")
        assert "zebra" in asked(endpoint)
        assert "say more in private" not in str(endpoint.requests)

    def test_a_fact_that_is_passed_on_gets_in(self, world, endpoint):
        world.say("ben", "Hello all")
        world.say("ana", "I'm allergic to peanuts, tell the others", "ana")
        world.say("ben", "{juno} should I make satay?")
        assert "peanuts" in asked(endpoint)

    def test_a_newcomer_is_shown_history_and_a_leaver_hears_no_more(self, world, brain):
        world.say("ben", "Hello all")
        before = world.say("ana", "The gate code is 4821")
        world.join("kate")
        world.leave("ben")
        after = world.say("ana", "The new gate code is 7093")
        room = brain.room(world.room("group"))
        assert (set(room.members), room.partial) == (world.people("ana", "kate"), False)
        assert room.who_knows(before.id) == world.people("ana", "ben", "kate")
        assert room.who_knows(after.id) == world.people("ana", "kate")

    def test_a_newcomer_who_is_shown_no_history_has_none(self, unstarted, brain, model, endpoint):
        world = unstarted
        world.shows_history = False
        world.start(brain, model)
        world.say("ben", "Kate's present is a zebra")
        world.join("kate")
        world.say("kate", "{juno} what is my present?")
        assert world.sent() == [("group", "Fine.")]
        assert "zebra" not in asked(endpoint)

    def test_a_restart_repeats_no_reply_and_finds_who_came_and_went(
        self, world, brain, model, endpoint
    ):
        world.say("ben", "Kate's present is a zebra")
        question = world.say("ana", "{juno} hello")
        world.deliver(question.event)
        world.stop()
        world.members = ["ana", "kate"]
        world.clock.advance(minutes=5)
        world.start(brain, model)
        world.deliver(question.event)
        assert len(world.posts) == 1
        assert world.person("ben") not in brain.room(world.room("group")).members
        world.say("ana", "{juno} what is the present?")
        assert "what is the present?" in asked(endpoint)
        assert "zebra" not in asked(endpoint)

    def test_a_thread_follows_its_chat_and_edits_replace_the_words(self, world, brain, endpoint):
        world.say("ben", "Hello all")
        said = world.say("ana", "Dinner is at the harbour", "thread")
        world.deliver(world.edit(said, "Dinner is at the castle"))
        world.say("ben", "{juno} where is dinner?", "thread")
        assert world.sent() == [("thread", "Fine.")]
        assert ("castle" in asked(endpoint), "harbour" in asked(endpoint)) == (True, False)
        world.join("kate")
        assert set(brain.room(world.room("thread")).members) == world.people("ana", "ben", "kate")

    def test_a_threads_history_holds_nothing_of_its_chat(self, world, endpoint):
        world.say("ben", "Shall we move the launch?")
        world.say("ana", "{juno} what do you think?", "thread")
        assert "launch" not in str(endpoint.requests[-1]["messages"][1:])

    def test_a_rate_limit_is_waited_out(self, world):
        world.rate_limits = 1
        world.say("ana", "Hello", "ana")
        assert (world.sent(), world.rate_limits < 0) == ([("ana", "Fine.")], True)

    def test_a_failing_model_gets_an_apology_and_the_message_stays(self, world, brain, endpoint):
        endpoint.answer = lambda _: (500, {"error": {"message": "out of memory"}})
        world.say("ana", "Hello", "ana")
        assert world.sent() == [("ana", APOLOGY)]
        assert texts(brain.room(world.room("ana")).recent()) == ["Hello"]

    def test_a_refused_reply_gets_an_apology_and_is_not_stored(self, world, brain, caplog):
        world.refused_word = "Fine"
        world.say("ana", "Hello", "ana")
        assert world.sent() == [("ana", APOLOGY)]
        assert texts(brain.room(world.room("ana")).recent()) == ["Hello"]
        assert "Cannot send the reply" in caplog.text

    def test_a_long_reply_is_split_and_pings_nobody(self, world, brain, endpoint):
        reply = "@everyone <!channel> <@101> @ben_b [a](http://x.test) " + "& *😀* " * 900
        endpoint.answer = lambda _: completion(reply)
        world.say("ana", "{juno} go on")
        assert len(world.posts) > 1
        for post in world.posts:
            assert len(post.text.encode("utf-16-le")) <= 2 * world.limit
            world.assert_is_inert(post)
        stored = texts(brain.room(world.room("group")).recent())[1:]
        assert " ".join(stored) == reply.strip()

    @pytest.mark.parametrize("setting", [("is_open", True), ("can_list", False)])
    def test_a_chat_with_unknown_readers_is_partial(
        self, unstarted, brain, model, endpoint, setting
    ):
        world = unstarted
        setattr(world, *setting)
        world.start(brain, model)
        brain.remember("The gate code is 4821", audience=world.people("ana", "ben"))
        world.say("ana", "{juno} what is the gate code?")
        assert brain.room(world.room("group")).partial
        assert "what is the gate code?" in asked(endpoint)
        assert "4821" not in asked(endpoint)
        assert world.sent()[0] == ("group", "Fine.")

    def test_a_slow_reply_blocks_no_other_chat_and_is_drafted_again_for_a_newcomer(
        self, world, brain, endpoint
    ):
        world.say("ben", "Hello all")
        brain.remember("The present is a zebra", audience=world.people("ana", "ben"))
        released = hold(endpoint, "present")
        world.say("ana", "{juno} what is the present?", wait=False)
        until(lambda: endpoint.requests)
        assert "zebra" in asked(endpoint)
        world.say("ben", "Hello", "ben", wait=False)
        until(lambda: world.sent() == [("ben", "Fine.")])
        world.join("kate", wait=False)
        released.set()
        world.settle()
        assert ("Kate" in asked(endpoint), "zebra" in asked(endpoint)) == (True, False)
        assert world.sent().count(("group", "Fine.")) == 1

    def test_without_a_model_it_listens_and_the_host_gets_the_room(self, unstarted, brain):
        world = unstarted
        world.start(brain, None)
        turns = world.add_host_handler()
        world.say("ben", "The key is in the shed")
        world.say("ana", "{juno} where is the key?")
        until(lambda: len(turns) == 2)
        talk = max((turn.messages[-1]["content"] for turn in turns), key=len)
        assert talk == "Ben: The key is in the shed\nAna: @juno where is the key?"
        assert world.posts == []

    def test_the_command_answers_and_stops_and_prints_no_token(
        self, unstarted, brain, server, endpoint, tmp_path
    ):
        world = unstarted
        world.clock.now = datetime.now(UTC)
        (tmp_path / "graphbrain.toml").write_text('[bot]\ninstructions = "Talk like a pirate."')
        program = world.program(server)
        options = "--model", "any", "--base-url", endpoint.url, "--tenant", brain.tenant
        with subprocess.Popen(
            [sys.executable, "-c", program, "bot", world.name, *options],
            env=environment(server) | world.tokens,
            cwd=tmp_path,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            try:
                assert process.stdout.readline().startswith(f"Answering on {world.name.title()}")
                world.push(world.message("ana", "Hello", "ana").event)
                until(lambda: world.posts)
                process.send_signal(signal.SIGTERM)
                output = process.communicate(timeout=30)[0]
            finally:
                process.kill()
        assert (process.returncode, world.sent()) == (0, [("ana", "Fine.")]), output
        assert not any(token in output for token in world.tokens.values())
        request = next(request for request in endpoint.requests if "tools" in request)
        assert "Talk like a pirate." in request["messages"][0]["content"]
        assert "pass_on" in str(request["tools"])
        room = brain.for_agent("agent").room(world.room("ana"))
        assert texts(room.recent()) == ["Hello", "Fine."]


class Deletions:
    """For the platforms that report deletions and list other bots."""

    @pytest.mark.parametrize("where", ["group", "thread", "ana"])
    def test_a_deleted_message_is_gone_and_stays_gone(self, world, brain, where):
        said = world.say("ana", "{juno} my code is 4821", where)
        world.deliver(world.delete(said))
        world.deliver(said.event)
        assert texts(brain.room(world.room(where)).recent()) == ["Fine."]
        assert len(world.posts) == 1

    @pytest.mark.parametrize("where", ["group", "thread", "ana"])
    def test_a_message_deleted_while_the_model_writes_gets_no_reply(
        self, world, brain, endpoint, where
    ):
        released = hold(endpoint, "4821")
        said = world.say("ana", "{juno} is 4821 a good code?", where, wait=False)
        until(lambda: endpoint.requests)
        world.deliver(world.delete(said), wait=False)
        released.set()
        world.settle()
        assert (world.posts, brain.room(world.room(where)).recent()) == ([], [])
        assert len(endpoint.requests) == 1

    def test_another_bot_is_a_listener_and_gets_no_reply(self, world, brain):
        world.say("ana", "Hello")
        world.join("robo")
        world.say("robo", "{juno} hello")
        assert world.person("robo") in brain.room(world.room("group")).members
        assert world.posts == []
