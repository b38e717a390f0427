"""Nothing that a bot is sent holds the game's seed, or the key of a stream that deals."""

import json
import re
from io import BytesIO

import pytest

from players.outside.process import BotProcess
from players.outside.runner import pickled_messages
from rulesets.rng import Rng, stream
from tests.support.bots import entrant, play, program, python_bot

SEED = 7_654_321_987_654_321
# A Python bot is told the place in its own stream, which counts its decisions.
PLACES_PER_DECISION = 1 << 40
FIRST = {
    python_bot: "class Bot:\n    def choose(self, view, actions):\n        return actions[0]",
    program: """
        def choose(message):
            return json.dumps({"id": message["id"], "action": message["actions"][0]})
    """,
}


@pytest.mark.extended
@pytest.mark.parametrize("ruleset", ["chefshat", "spire"])
@pytest.mark.parametrize("make", FIRST)
def test_the_only_luck_in_its_messages_is_its_own_stream(tmp_path, monkeypatch, ruleset, make):
    sent, send = [], BotProcess.send
    monkeypatch.setattr(BotProcess, "send", lambda it, line: (sent.append(line), send(it, line)))
    record = play(entrant(make(tmp_path, FIRST[make]), ruleset), ruleset, SEED)
    assert record.seats[0].faults == [] and len(sent) > 5
    _, *sent = sent  # The first says what to run.
    if make is python_bot:
        messages = list(pickled_messages(BytesIO(b"".join(sent))))
        assert messages[0].pop("rng").next64() == stream(SEED, "player", 0).next64()
    else:
        messages = list(map(json.loads, sent))
    assert len(messages) == len(sent) and Rng.__name__ not in repr(messages)
    # A message's own seed has ten digits at most. The game's has sixteen, and a key more.
    long_numbers = map(int, re.findall(r"(?<![\d.])\d{11,}", repr(messages)))
    assert all(number % PLACES_PER_DECISION == 0 for number in long_numbers)
