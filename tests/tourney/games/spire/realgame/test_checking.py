"""`verify` replays a live run from its seed, and tells our faults from every other difference."""

import json
import zlib

import pytest

from players.spire.baseline import Baseline
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, USE_POTION, move
from rulesets.spire.luck.profile import DEFAULT, Profile
from tests.reference import spire_traces
from tests.support.commands import command
from tests.tourney.games.spire.realgame.comparing import entering
from tests.tourney.games.spire.realgame.sessions import cut_off, driving, sit
from tests.tourney.games.spire.realgame.stand_in import DirectWire, StandIn
from tourney.games.spire.realgame.checking.check import check_run
from tourney.games.spire.realgame.checking.follower import Follower
from tourney.games.spire.realgame.checking.replay import Replay
from tourney.games.spire.realgame.driver import Driver, start_run
from tourney.games.spire.realgame.link import Link, Message
from tourney.games.spire.realgame.transcript import read_exchange, write_exchange
from tourney.results.verify import verify


@pytest.fixture
def idle(monkeypatch):
    """`baseline` never plays a card, and so dies on the first floor."""
    monkeypatch.setattr(
        Baseline, "choose", lambda self, view, moves: END_TURN if END_TURN in moves else moves[0]
    )


def checked(store):
    found = verify(store)
    assert found.problems == []
    (check,) = found.real_runs.values()
    assert (found.proved, found.not_checkable) == ((0, 1) if check.difference else (1, 0))
    return check


def once(when, change):
    """A stand-in that changes its run unseen, before the first command at which `when` holds."""
    left = [change]

    def meddle(game, command):
        if left and game.game and when(game.game.view()):
            left.pop()(game.game.run)

    return StandIn(meddle=meddle, profile=DEFAULT)


def in_turn_two(view):
    return view.fight is not None and view.fight.turn == 2


@pytest.mark.extended
@pytest.mark.parametrize("acts", [3, 4])
def test_a_run_is_proved_whether_or_not_the_profile_has_the_keys(saves, store, acts):
    (game,) = sit(saves, ["random"], "B", StandIn(acts, profile=DEFAULT)).game.finished
    assert checked(store)[1:] == (game.view().floor, (), None)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "ascension"), [("A", 0), ("B", 0), ("C", 10), ("D", 20)])
def test_long_runs_are_proved(saves, store, seed, ascension):
    sit(saves, seeds=seed, game=StandIn(4, profile=DEFAULT), ascension=ascension)
    assert checked(store).difference is None


def test_a_difference_is_reported_and_can_be_sent_in(saves, store, idle, capsys, tmp_path):
    def heal(run):
        run.fight.present[0].hp += 1

    sit(saves, game=once(in_turn_two, heal))
    (listed,) = command(capsys, "verify", "--json").json["real_runs"]
    difference = listed["difference"]
    step, real = difference["step"], difference["real"]
    assert (listed["game"], listed["matched"]) == (1, step - 1)
    assert [difference[key] for key in ("cause", "floor", "command", "field", "ours")] == [
        *("simulator", 1, "end", "monster 1's HP", real - 1)
    ]
    values = f"monster 1's HP: the real game has {real}, and ours has {real - 1}"
    verdict = command(capsys, "verify")
    assert verdict.status == 0 and "verify --out" in verdict.err
    assert f"floor 1, step {step}, after `end`" in verdict.out and values in verdict.out

    file = str(tmp_path / "runs.jsonl.gz")
    assert "Wrote 1 run" in command(capsys, "verify", "--out", file).err
    assert spire_traces.main([file]) == 1
    assert values in capsys.readouterr().out


def test_nothing_is_written_if_nothing_differs(saves, idle, capsys, tmp_path):
    sit(saves, game=StandIn(profile=DEFAULT))
    verdict = command(capsys, "verify", "--out", str(tmp_path / "runs.jsonl.gz"))
    assert "our engine agrees with all" in verdict.out and "was not written" in verdict.err
    assert not (tmp_path / "runs.jsonl.gz").exists()


@pytest.mark.parametrize(
    ("profile", "fact"),
    [
        (Profile(unmet_bosses=("The Guardian",)), "the profile had not yet met The Guardian"),
        (Profile(short_neow=True), "Neow made his offer of two options"),
    ],
)
def test_the_profile_is_found(saves, store, idle, profile, fact):
    sit(saves, seeds="TEST", game=StandIn(profile=profile))
    assert checked(store)[2:] == ((fact,), None)


@pytest.mark.extended
def test_other_cards_in_the_first_reward_are_put_down_to_the_profile(saves, store):
    def shift(run):
        run.luck.waste("card")

    sit(saves, ["random"], "B", once(lambda view: view.screen == "map", shift))
    difference = checked(store).difference
    assert (difference.cause, difference.field) == ("profile", "cards offered")


def test_a_persons_move_is_no_fault_of_ours(saves, store, monkeypatch):
    game = StandIn(profile=DEFAULT)
    wire, clicks = DirectWire(game), ["end"]

    def slowly(self, view, moves):
        if view.fight and clicks:
            wire.lines += game.obey(clicks.pop())
        return END_TURN if END_TURN in moves else moves[0]

    monkeypatch.setattr(Baseline, "choose", slowly)
    sit(saves, game=game, wire=wire)
    assert checked(store).difference[:2] == ("person", 1)


@pytest.mark.parametrize("is_at_neow", [False, True])
def test_a_takeover_is_checked_only_from_neow(saves, store, idle, is_at_neow):
    game = StandIn(profile=DEFAULT)
    game.answer("start ironclad 0 XYZ")
    while not (is_at_neow or game.game.view().fight):
        game.game.apply(game.game.legal_actions()[0])
    sit(saves, seeds=None, game=game)
    difference = checked(store).difference
    assert difference is None if is_at_neow else difference.cause == "takeover"


@pytest.mark.parametrize("goes_on", [False, True], ids=["started again", "joined again"])
def test_an_interrupted_run_is_proved(saves, store, idle, goes_on):
    game = StandIn(profile=DEFAULT)
    cut_off(saves, game, 8)
    sit(saves, game=game if goes_on else StandIn(profile=DEFAULT))
    assert checked(store).difference is None


def test_a_command_that_is_refused_once_is_played_once(saves, store, idle):
    refusals = [[json.dumps({"error": "Not now", "ready_for_command": True})]]

    def meddle(game, command):
        return refusals.pop() if refusals and command == "end" else None

    sit(saves, game=StandIn(meddle=meddle, profile=DEFAULT))
    assert checked(store).difference is None and not refusals


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE real_runs SET transcript = substr(transcript, 1, 99)", "transcript is damaged"),
        (f"UPDATE real_runs SET transcript = x'{zlib.compress(b'{').hex()}'", "is damaged"),
        ("UPDATE games SET seed = seed + 1", "of another seed"),
        ("UPDATE seats SET score = 9; UPDATE matches SET score = 9", "what its transcript gives"),
    ],
)
def test_damage_is_a_problem_and_no_difference(saves, store, idle, statement, problem):
    sit(saves, game=StandIn(profile=DEFAULT))
    with store.writing() as connection:
        for each in statement.split("; "):
            connection.execute(each)
    found = verify(store)
    assert problem in found.problems[0] and found.real_runs == {}


def test_the_luck_option_makes_no_second_pool(saves, idle):
    assert sit(saves).tournament == sit(saves, luck="game").tournament


def test_a_note_and_its_card_are_found():
    game = StandIn(profile=Profile(note=True, note_card="Bash+"))
    link, transcript = Link(DirectWire(game), 1, print), []
    link.on_change = lambda *exchange: transcript.append(write_exchange(*exchange))
    start_run(link, "ironclad", 1, 258)
    driver = Driver(link, 3, print)
    while (position := driver.next_decision()).view.floor < 3:
        driver.carry_out(position, next(iter(position.commands)))
    facts = ("the profile had unlocked a higher Ascension", "the profile's note held Bash+")
    assert check_run(transcript, 258, {"ascension": 1})[2:] == (facts, None)


def recorded(prepare, *moves):
    """A follower and a transcript. A move may be a function, which changes the game instead."""
    game = StandIn(prepare=prepare, profile=DEFAULT)
    driver, _ = driving(game)
    follower, transcript = Follower(game.game.run.clone()), [write_exchange("", driver.link.latest)]
    driver.link.on_change = lambda *exchange: transcript.append(write_exchange(*exchange))
    for each in moves:
        position = driver.next_decision()
        each(game.game) if callable(each) else driver.carry_out(position, each)
    return follower, transcript


def stop_in(prepare, *moves):
    follower, transcript = recorded(prepare, *moves)
    return Replay(transcript, 1).follow(follower)


def test_the_portal_needs_no_map_on_the_way_to_the_boss():
    follower, lines = recorded(entering("event", "SecretPortal"), move(CHOOSE, 0), move(CHOOSE, 0))
    assert read_exchange(lines.pop(-2)).message.screen == "MAP"
    assert Replay(lines, 1).follow(follower) is None and follower.run.room == "boss"


def test_the_screen_that_only_shows_cards_is_clicked_through():
    follower, (line,) = recorded(entering("shop"))
    shop = read_exchange(line).message
    shown = dict.fromkeys(("selected_cards", "for_upgrade", "for_transform", "for_purge"), False)
    state = {"screen_type": "GRID", "screen_state": shown | {"confirm_up": True}}
    lines = [write_exchange("", Message(("confirm",), shop.state | state))]
    assert Replay([*lines, write_exchange("confirm", shop)], 1).follow(follower) is None


@pytest.mark.parametrize("cancels", [False, True])
def test_a_removal_that_is_cancelled_costs_nothing(cancels):
    removal = move(CHOOSE, 13)
    follower, lines = recorded(entering("shop"), removal)
    shop, grid = (read_exchange(line).message for line in lines[-2:])
    lines[-1] = write_exchange("choose 0", grid._replace(commands=(*grid.commands, "cancel")))
    lines.append(write_exchange("cancel" if cancels else "state", shop))
    assert (Replay(lines, 1).follow(follower) is None) == cancels


@pytest.mark.parametrize(("wasted", "cause"), [(0, None), (57, None), (5000, "clock")])
def test_the_draws_that_a_discovery_wastes_are_found(wasted, cause):
    def prepare(run):
        entering("boss", "Hexaghost", ["Snecko Eye"], potion="AttackPotion")(run)

    def waste(game):
        game.run.fight.luck.waste_effect_draws(wasted)

    stop = stop_in(prepare, move(USE_POTION, 0), move(CHOOSE, 0), waste, END_TURN, END_TURN)
    assert (stop and stop.cause) == cause


@pytest.mark.parametrize(("then", "cause"), [(DONE, None), (move(CHOOSE, 0), "clock")])
def test_the_couriers_new_card_matters_only_if_it_is_bought(then, cause):
    def restock_otherwise(game):
        apply = game.apply

        def and_swap(action):
            apply(action)
            if game.view().screen == "shop":
                first, second, *rest = game.view().options
                game.run.show([first._replace(card=second.card), second, *rest])

        game.apply = and_swap

    prepare = entering("shop", relics=["The Courier"])
    stop = stop_in(prepare, restock_otherwise, move(CHOOSE, 0), then)
    assert (stop and stop.cause) == cause
