"""Moves taken back, as the referee and the store see it."""

from itertools import count

import pytest

from rulesets.spire import RULESET as SPIRE
from tests.support import bots
from tests.support.model_server import Server, completion
from tests.support.people import FIRST_CASUAL, play, questions
from tourney.core.start import Start, open_game
from tourney.core.undo import Undo, UndoQueue
from tourney.core.updates import LegId, LegOpened, Question
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.player_files import add_player
from tourney.planning.resuming import restore_plan
from tourney.results.verify import verify
from tourney.running.runner import Runner
from tourney.store import calls, exports, games, positions, tournaments
from tourney.store.journal import Journal

LEG = LegId(FIRST_CASUAL, 1, 0)
TABLE = ("human:Ada", "larger-value", "most-highest", "random")
UNDO, RESTART, LEAVE = "undo", "restart", "leave"


def create(store, saves, ruleset="chefshat", entrants=TABLE, seed=3, **more):
    options = {"matches": 1} if ruleset == "chefshat" else {"acts": 1}
    experiment = Experiment(ruleset, entrants, 1, seed, options, casual=True, **more)
    return tournaments.create(store, make_plan(experiment, saves))


def sit(store, script, then=0):
    """Each entry answers a question: with the action at that index, or by undoing or leaving."""
    script, updates = iter(script), []

    def listen(update):
        updates.append(update)
        if isinstance(update, Question):
            undos = next(each.undos for each in updates if isinstance(each, LegOpened))
            entry = next(script, then)
            if entry == LEAVE:
                runner.stop()
            elif isinstance(entry, int):
                update.answer(update.actions[entry])
            else:
                for each in entry.split():
                    assert undos.put(Undo(update.seat, each == RESTART))

    plan = restore_plan(tournaments.get(store, FIRST_CASUAL))
    runner = Runner(store, FIRST_CASUAL, plan, workers=1, listener=listen)
    runner.run()
    return updates


def openings(updates):
    return [each for each in updates if isinstance(each, LegOpened)]


def test_an_undone_move_leaves_no_trace_but_the_reason_not_to_rate(store, saves):
    create(store, saves)
    updates = sit(store, [0, 0, -1, -1, UNDO, UNDO])
    views = questions(updates)
    assert (views[5], views[6]) == (views[3], views[2]) and views[2] != views[3]
    assert [each.unrated_because for each in openings(updates)[:2]] == [
        None,
        "a move was taken back",
    ]
    undone = games.get(store, 1)
    assert undone.unrated_because == "a move was taken back"
    assert store.value("SELECT count(*) FROM ratings") == 0

    play(store, create(store, saves))
    assert games.legs(store, 1) == games.legs(store, 2)
    found = verify(store)
    assert (found.proved, found.problems) == (2, [])


def test_undos_that_are_typed_ahead_all_count_and_stop_at_the_beginning(store, saves):
    create(store, saves)
    views = questions(sit(store, [0, 0, 0, "undo undo", 0, "undo " * 5, LEAVE]))
    assert (views[4], views[6]) == (views[1], views[0])


def test_a_game_with_nothing_to_take_back_stays_rated(store, saves):
    create(store, saves)
    sit(store, [UNDO])
    assert games.get(store, 1).unrated_because is None


def test_restarting_goes_to_the_turns_first_decision_and_then_to_the_turn_before(store, saves):
    create(store, saves, "spire", ["human:Ada"])
    views = questions(sit(store, [0] * 12 + [RESTART, RESTART, LEAVE]))
    turns = [(view.floor, view.fight.turn if view.fight else 0) for view in views]
    first = turns.index(turns[11])
    assert turns[11][1] > 1 and first < 11
    assert views[13] == views[first]
    assert views[14] == views[turns.index(turns[first - 1])]


def test_a_stop_just_after_an_undo_resumes_at_the_undone_position_with_its_log(store, saves):
    create(store, saves, "spire", ["human:Ada", "random"])
    before = sit(store, [0] * 8 + [UNDO, LEAVE])
    view = questions(before)[7]
    assert positions.get(store, LEG).latest == SPIRE.position_of(view)
    after = sit(store, [LEAVE])
    assert questions(after) == [view]
    assert openings(after)[0].past == openings(before)[1].past
    assert openings(after)[0].unrated_because == "a move was taken back"


def test_undo_stops_at_a_starts_own_step(store, saves):
    start = Start("spire", {"acts": 1, "ascension": 0}, 3)
    game, actions = open_game(start), []
    for _ in range(6):
        actions.append(game.legal_actions()[0].text)
        game.apply(game.legal_actions()[0])
    create(store, saves, "spire", ["human:Ada"], starts=[start._replace(actions=actions)])
    updates = sit(store, [0, 0, "undo undo undo restart", LEAVE])
    assert questions(updates)[0] == questions(updates)[-1] != questions(updates)[1]
    assert openings(updates)[-1].past == openings(updates)[0].past != ()
    assert openings(updates)[-1].undos.seats == set()


def test_each_person_at_a_table_goes_back_to_a_decision_of_their_own(store, saves):
    create(store, saves, entrants=("human:Ada", "human:Bo", "random", "random"))
    views = questions(sit(store, [0, 0, UNDO, LEAVE]))
    assert views[0].seat == views[2].seat != views[1].seat
    assert views[3] == views[0]


def test_a_request_keeps_the_leg_open_until_it_is_taken():
    undos = UndoQueue()
    assert undos.put(Undo(0)) and not undos.close()
    assert undos.take() == [Undo(0)] and not undos.arrival.done()
    assert undos.close() and not undos.put(Undo(0))


@pytest.mark.extended
def test_a_models_reply_serves_its_own_position_once_and_every_call_counts(store, saves):
    numbers = count(1)
    with Server(then=lambda seen: completion(f"Reply {next(numbers)}. Answer: [A]")) as server:
        add_player(saves, "llm", server.player())
        create(store, saves, entrants=("human:Ada", "llm", "llm", "llm"), seed=4)

        def standing():
            return [each.call.reply for each in calls.of_leg(store, LEG)]

        sit(store, [LEAVE])
        at_first = standing()
        sit(store, [0, LEAVE])
        one_way = standing()
        sit(store, [UNDO, LEAVE])
        assert standing() == at_first != one_way
        sit(store, [1, LEAVE])
        other_way = standing()
        assert set(other_way) & set(one_way) == set(at_first) != set(other_way)

        paid = len(server.requests)
        sit(store, [UNDO, 0, LEAVE])
        assert (standing(), len(server.requests)) == (one_way, paid)
        sit(store, [])
        assert calls.spend(store, FIRST_CASUAL).calls == len(server.requests)

    columns, rows = exports.of_calls(store, None)
    taken_back = {row[columns.index("reply")] for row in rows if row[columns.index("taken_back")]}
    assert taken_back == set(other_way) - set(at_first)
    assert verify(store).problems == []


@pytest.mark.extended
def test_a_models_notes_go_back_with_the_moves(store, saves):
    numbers = count(1)
    with Server(then=lambda seen: f"Notes: Number {next(numbers)}.\nAnswer: [A]") as server:
        add_player(saves, "llm", server.player(agent="notes"))
        add_player(saves, "team", {"kind": "hybrid", "default": "human", "fight": "llm"})
        create(store, saves, "spire", ("team", "baseline"))
        while not server.requests:
            sit(store, [0, LEAVE])
        asked = len(server.requests)
        sit(store, [UNDO, LEAVE])
    undone, again = server.requests[asked - 1 :]
    assert f"Number {asked - 1}." in again.question and again.body == undone.body


@pytest.mark.extended
def test_an_outside_bot_is_told_only_the_history_that_stands(store, saves, tmp_path):
    source = """
        class Bot:
            def __init__(self):
                self.heard = []
            def observe(self, event):
                self.heard.append(event)
            def choose(self, view, actions):
                assert tuple(self.heard) == view.history
                return actions[0]
    """
    add_player(saves, "bot", bots.python_bot(tmp_path, source))
    create(store, saves, entrants=("human:Ada", "bot", "random", "random"))
    sit(store, [0, 0, 0, "undo undo", -1])
    assert store.value(
        "SELECT decisions FROM seats JOIN players ON id = player_id AND name = 'bot'"
    )
    assert store.value("SELECT count(*) FROM faults") == 0


def test_a_failure_while_the_journal_is_cut_changes_nothing(store, saves, monkeypatch):
    def die(*_):
        raise OSError("the disk is full")

    create(store, saves)
    sit(store, [0, 0, LEAVE])
    before = Journal(store, LEG).decisions()
    with monkeypatch.context() as patch, pytest.raises(OSError, match="full"):
        patch.setattr(positions, "save", die)
        sit(store, [UNDO])
    assert Journal(store, LEG).decisions() == before
    sit(store, [])
    assert games.get(store, 1).unrated_because is None
