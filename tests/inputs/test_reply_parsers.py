"""Whatever a model, a bot or the real game says gives a value or the parser's own error."""

import json
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from hypothesis import strategies as st

from players.base import FaultError, HaltError, Host, Seat
from players.entrant import Entrant
from players.kinds import make_player
from players.llm.calls import Message, Request
from players.llm.choices import Menu, Option
from players.llm.errors import BusyError
from players.llm.model import Model
from players.llm.responses import Response, read_call
from players.outside.process_cache import ProcessCache
from players.spire.llm.command import Commands, final_words
from players.spire.llm.names import CardNames
from players.spire.llm.orders import orders_of
from rulesets import get_ruleset, ruleset_names
from rulesets.chefshat.moves import ALL_MOVES
from rulesets.errors import UnreadableActionError
from rulesets.rng import Rng
from rulesets.spire import actions as spire
from tests.inputs.generating import altered, edited, for_all, retyped, texts, values
from tests.players.spire.llm.playing import fight
from tests.support.model_server import completion
from tests.tourney.games.spire.realgame.comparing import mighty
from tests.tourney.games.spire.realgame.stand_in import DirectWire, StandIn
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.games.spire.realgame.link import Link
from tourney.games.spire.realgame.position import Position
from tourney.games.spire.realgame.reader import Reader
from tourney.games.spire.synergy.replies import read_json, read_text, write_reply

WORDS = ("Answer:", "[A]", "[ZZ]", "B", "play", "pass", "7", "J", "at", "choose", "**", "{", ".")
MENU = Menu(
    [Option("play 7 7", "two Salami"), Option("play 7 J"), Option("pass")],
    r"play(?: (?:\d+|j))+|pass",
)
SPIRE_MOVES = st.one_of(
    st.sampled_from([spire.END_TURN, spire.DONE]),
    st.builds(
        spire.move, st.sampled_from([spire.CHOOSE, spire.DISCARD_POTION]), st.integers(0, 998)
    ),
    st.builds(
        spire.move,
        st.sampled_from([spire.PLAY, spire.USE_POTION]),
        st.integers(0, 9),
        st.integers(-1, 8),
    ),
)
json_values = values("text", "type", "error", "message", "\ud800") | st.none()


@for_all(st.sampled_from(ALL_MOVES), SPIRE_MOVES, st.data())
def test_an_actions_text_reads_back_however_it_is_typed(at_table, in_spire, data):
    for ruleset, move in (("chefshat", at_table), ("spire", in_spire)):
        assert get_ruleset(ruleset).parse_action(data.draw(retyped(move.text))) is move


@for_all(texts(*WORDS), st.sampled_from(ruleset_names()))
def test_any_text_is_the_action_that_it_spells_or_none(text, ruleset):
    with suppress(UnreadableActionError):
        assert get_ruleset(ruleset).parse_action(text).text.lower().split() == text.lower().split()


@for_all(texts(*WORDS), st.integers(0, 2))
def test_a_choice_is_the_one_that_the_reply_ends_on(reasoning, position):
    with suppress(FaultError):
        assert MENU.read(reasoning) in range(3)
    with suppress(FaultError):
        assert MENU.read_prefilled(reasoning) in (None, 0, 1, 2)
    assert MENU.read(f"{reasoning}\nAnswer: {MENU.line(position)}") == position


@cache
def spire_commands():
    view, actions = fight(("Strike_R", "Bash+", "Defend_R"), ("Cultist", "JawWorm"))
    return Commands(view, orders_of(view, actions, CardNames()), CardNames())


@for_all(texts(*WORDS, "Bash", "Strike", "on", "Cultist", "end turn", "option", "99"), st.data())
def test_a_spire_order_is_the_one_that_the_reply_ends_on(reasoning, data):
    commands = spire_commands()
    with suppress(FaultError):
        assert commands.parse(final_words(reasoning)) in [each.move for each in commands.orders]
    order = data.draw(st.sampled_from(commands.orders))
    reply = f"{reasoning}\nAnswer: {data.draw(retyped(order.phrase))}"
    assert commands.parse(final_words(reply)) is order.move


@for_all(
    texts("Final score:", "Analysis:", "-1", "0", '{"score":', "}", "[", "Card 1"),
    st.integers(-1, 1),
)
def test_a_synergy_score_is_the_one_that_was_written(text, score):
    for as_json, read in ((False, read_text), (True, read_json)):
        with suppress(FaultError):
            assert read(text).score in (-1, 0, 1)
        assert read(write_reply([text] * 4, score, as_json)).score == score


@for_all(
    altered(completion("A", usage={"prompt_tokens": 9, "completion_tokens": 1}).body, json_values),
    st.sampled_from([200, 200, 200, 301, 400, 429, 500]),
    st.none() | texts("Fri, 25 Dec", "2026", "16:00:00", "GMT", "1"),
)
def test_a_servers_response_is_a_call_that_can_be_stored_or_a_reason(body, status, retry_after):
    model = Model("llm", "text", "max_tokens", False, 0, 1, 1, 1)
    response = Response(status, json.dumps(body), retry_after, 0.1)
    with suppress(BusyError, HaltError):
        call = read_call(model, Request((Message("user", "Well?"),), 9), response, ())
        assert status == 200 or call.error
        assert call.reply.encode().decode() == call.reply


class Mouthpiece(Host):
    """The host of a program, and its process, which greets and then says one line."""

    def __init__(self, line):
        self.lines = [b'{"protocol": 1}\n', line]
        cache = SimpleNamespace(backoffs=ProcessCache().backoffs, bots=self)
        super().__init__({ProcessCache: cache})

    def take(self, key):
        return self

    def next_line(self, seconds):
        return self.lines.pop(0)

    send = close = take_output = let_exit = check_files = at_exit = excuse = lambda *_: ""


ANSWER = {"id": 1, "action": "pass"}


@for_all(
    edited(json.dumps(ANSWER).encode(), st.binary(max_size=4))
    | altered(ANSWER, json_values | texts(*WORDS)).map(lambda answer: json.dumps(answer).encode())
    | st.just(json.dumps(ANSWER).encode("utf-8-sig") + b"\r\n")
)
def test_a_bots_line_is_the_action_in_it_or_a_fault_that_can_be_stored(line):
    settings = {"start_seconds": 1, "move_seconds": 1}
    player = make_player(Entrant("bot", "program", settings, ""), "chefshat")
    player.start(Seat(0, "chefshat", {}, Rng(1), Mouthpiece(line)))
    try:
        said = player.choose((), ALL_MOVES[:2]).text
    except FaultError as fault:
        assert fault.kind in ("unreadable", "crashed") and fault.message.encode()
    else:
        assert (
            said.lower().split()
            == json.loads(line.decode("utf-8-sig", "replace"))["action"].lower().split()
        )


@cache
def mod_messages():
    """One of each screen in a run's first floors, with what the reader knew before it."""
    game, reader, rng, found = StandIn(prepare=mighty), Reader(3), Rng(2), {}
    link = Link(DirectWire(game), 1, print)
    link.send("start ironclad 0 2")
    while reader.known.floor < 10:
        found.setdefault(link.latest.screen, (json.loads(game.line()), reader.known))
        reading, commands = reader.read(link.latest), None
        if isinstance(reading, Position):
            move = list(reading.commands)[rng.below(len(reading.commands))]
            reader.go_on_from(reading.view, move)
            commands = reading.commands[move]
        for command in commands or [reading]:
            link.send(command)
    return list(found.values())


@for_all(st.data())
def test_a_message_of_the_real_game_is_read_or_cannot_be_followed(data):
    message, known = data.draw(st.sampled_from(mod_messages()))
    lines = [json.dumps(data.draw(altered(message, json_values))), json.dumps(message)]
    wire = SimpleNamespace(send=lambda line: None, receive=lambda seconds: lines.pop(0))
    reader = Reader(3)
    reader.go_on_from(known, None)
    with suppress(CannotFollowError):
        assert isinstance(reader.read(Link(wire, 1, len).latest), Position | str | None)
