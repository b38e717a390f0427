"""Whatever the game does, the run goes on, or stops with a reason and stays stored."""

import json

import pytest

from players.spire.baseline import Baseline
from rulesets.spire.actions import CHOOSE, DONE, move
from rulesets.spire.run.loot import gain_relic
from rulesets.spire.view import Option
from tests.tourney.games.spire.realgame.comparing import entering
from tests.tourney.games.spire.realgame.sessions import (
    actions_of,
    doomed,
    driving,
    faults,
    sit,
    stored_steps,
)
from tests.tourney.games.spire.realgame.stand_in import DirectWire, StandIn
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.util.saves import Saves

REFUSAL = json.dumps({"error": "Not now", "ready_for_command": True})
BUSY = json.dumps({"available_commands": ["state", "wait"], "ready_for_command": False})


def every_third(trouble):
    def meddle(game, command):
        game.orders = getattr(game, "orders", 0) + (command.split()[0] not in ("state", "wait"))
        if game.orders % 3 == 0 and command.split()[0] not in ("state", "wait"):
            return trouble(game, command)
        return None

    return StandIn(prepare=doomed, meddle=meddle)


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    return sit(Saves(tmp_path_factory.mktemp("undisturbed"))).game.finished[0]


class Edited(StandIn):
    def __init__(self, edit):
        super().__init__(prepare=doomed)
        self.edit = edit

    def line(self):
        message = self.message()
        if "game_state" in message:
            self.edit(message["game_state"])
        return json.dumps(message)


@pytest.mark.parametrize(
    "trouble",
    [
        pytest.param(lambda game, command: [REFUSAL], id="refused once"),
        pytest.param(lambda game, command: [], id="command lost"),
        pytest.param(lambda game, command: game.obey(command)[:0], id="reply lost"),
        pytest.param(lambda game, command: [game.line(), *game.obey(command)], id="stale state"),
        pytest.param(lambda game, command: game.obey(command) * 3, id="repeated state"),
        pytest.param(lambda game, command: [BUSY, "", *game.obey(command)], id="not ready"),
        pytest.param(lambda game, command: [game.obey(command)[0][:50]], id="broken line"),
    ],
)
def test_a_passing_trouble_changes_nothing(saves, store, undisturbed, trouble):
    game = sit(saves, game=every_third(trouble)).game
    assert actions_of(game.finished[0]) == actions_of(undisturbed)
    assert [step.action for step in stored_steps(store)[1:]] == actions_of(undisturbed)
    assert game.refusals == faults(store) == []


@pytest.mark.parametrize("room", ["shop", "boss chest", "monster"])
def test_what_is_skipped_is_not_offered_again(room):
    game = StandIn(prepare=entering(room, "Cultist" * (room == "monster")))
    (driver, _), left = driving(game), []
    while (position := driver.next_decision()).view.screen != "map":
        left += [position.view.screen] * (DONE in position.commands)
        driver.carry_out(
            position, DONE if DONE in position.commands else next(iter(position.commands))
        )
    assert left == [{"shop": "shop", "boss chest": "boss relic", "monster": "rewards"}[room]]


def test_a_game_that_hangs_on_a_command_is_woken_by_wait(saves):
    def meddle(game, command):
        if command == "end" and "wait 30" not in game.commands:
            game.obey(command)
            return []
        return [BUSY] if command == "state" else None

    assert sit(saves, game=StandIn(prepare=doomed, meddle=meddle)).game.finished


def test_a_move_that_is_always_refused_is_withdrawn_and_counted(saves, store):
    def meddle(game, command):
        return (
            [REFUSAL]
            if game.game and game.game.view().floor == 1 and command.startswith("play 1")
            else None
        )

    assert sit(saves, game=StandIn(prepare=doomed, meddle=meddle)).game.finished
    assert {(kind, message[:24]) for kind, message, _ in faults(store)} == {
        ("refused", "the game refused 'play 1")
    }


def test_a_move_is_not_sent_once_a_person_has_clicked(saves, store, monkeypatch):
    game = StandIn(prepare=doomed)
    wire, choose, clicks = DirectWire(game), Baseline.choose, ["end"]

    def slowly(self, view, actions):
        if view.fight and clicks:
            wire.lines += game.obey(clicks.pop())
        return choose(self, view, actions)

    monkeypatch.setattr(Baseline, "choose", slowly)
    sit(saves, game=game, wire=wire)
    assert [kind for kind, *_ in faults(store)] == ["overtaken"]
    assert game.finished and not game.refusals


def test_a_silent_game_stops_the_sitting(saves):
    game = StandIn(meddle=lambda game, command: [] if game.game else None)
    with pytest.raises(CannotFollowError, match="stopped answering"):
        sit(saves, game=game)


def test_modded_things_are_left_out_said_and_counted_once(saves, store):
    def add(state):
        state["deck"].append({"id": "mod:Zap", "uuid": "z"})
        state["relics"].append({"id": "mod:Ring", "counter": -1})
        if combat := state.get("combat_state"):
            combat["hand"].append({"id": "mod:Zap", "uuid": "z", "cost": 0, "is_playable": True})

    session = sit(saves, game=Edited(add))
    assert session.game.finished and not session.game.refusals
    assert faults(store) == [
        ("unknown", "our rules do not have the card 'mod:Zap'", 0),
        ("unknown", "our rules do not have the relic 'mod:Ring'", 0),
    ]
    assert sum("mod:Zap" in line for line in session.said) == 1


def test_an_event_in_unknown_words_is_put_to_the_player_as_the_game_has_it(saves, store):
    def translate(state):
        for number, button in enumerate(state["screen_state"].get("options", ())):
            button["text"] = f"Angebot {number}"

    sit(saves, game=Edited(translate))
    assert [o.text for o in stored_steps(store)[0].view.options] == [
        f"Angebot {n}" for n in range(4)
    ]
    assert faults(store) == [
        ("unknown", "our rules do not have the page of the event 'Neow Event'", 0)
    ]


def _mod_monster(state):
    for monster in state.get("combat_state", {}).get("monsters", ()):
        monster["id"] = "mod:Ogre"


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda state: state.update({"class": "THE_HERMIT"}), "character, THE_HERMIT"),
        (lambda state: state.update(screen_type="MOD_MENU"), "new to us: 'MOD_MENU'"),
        (lambda state: state.pop("deck"), "not as expected"),
        (_mod_monster, "the monster 'mod:Ogre'"),
    ],
)
def test_it_stops_at_what_it_cannot_follow_and_can_go_on_later(saves, store, edit, reason):
    game = Edited(edit)
    with pytest.raises(CannotFollowError, match=reason):
        sit(saves, game=game)
    game.edit = lambda state: None
    assert sit(saves, game=game).tournament == 1
    assert (game.starts, len(game.finished)) == (1, 1)


def test_it_leaves_a_run_of_another_seed_alone(saves):
    game = StandIn()
    game.obey("start ironclad 0 XYZ")
    with pytest.raises(CannotFollowError, match="another run, of the seed XYZ"):
        sit(saves, game=game)
    assert game.commands == []


def test_a_player_that_fails_loses_only_that_move(saves, store, monkeypatch):
    choose = Baseline.choose
    monkeypatch.setattr(
        Baseline,
        "choose",
        lambda self, view, moves: choose(self, view, moves) if view.floor else {}[0],
    )
    assert sit(saves).game.finished
    assert set(faults(store)) == {("crashed", "KeyError(0)", 1)}


def ignoring(*commands):
    return lambda game, command: [] if command in commands else None


def test_each_ignored_move_is_withdrawn_and_no_potion_is_spent_for_want_of_another():
    game = StandIn(prepare=entering("event", "Big Fish"))
    driver, _ = driving(game)
    position = driver.next_decision()
    game.meddle = ignoring("choose 0", "choose 1", "choose 2")
    for index in range(2):
        assert not driver.carry_out(position, move(CHOOSE, index))
        position = driver.next_decision()
        assert [option.enabled for option in position.view.options] == [False, not index, True]
    driver.carry_out(position, move(CHOOSE, 2))
    with pytest.raises(CannotFollowError, match="no move gets past the game's EVENT screen"):
        driver.next_decision()
    assert game.commands[-12:].count("choose 1") == 2


def test_a_card_that_the_game_will_not_hand_over_is_withdrawn():
    def prepare(run):
        entering("chest")(run)
        run.screens = ()
        gain_relic(run, "Orrery")

    game = StandIn(prepare=prepare)
    driver, _ = driving(game)
    position = driver.next_decision()
    game.meddle = lambda game, command: [] if game.inside and command == "choose 1" else None
    assert not driver.carry_out(position, move(CHOOSE, 1))
    assert set(position.commands) - set(driver.next_decision().commands) == {move(CHOOSE, 1)}


@pytest.mark.parametrize("takes_all", [False, True])
@pytest.mark.parametrize("relic", ["Orrery", "Cauldron", "DollysMirror", "Bottled Flame"])
def test_the_shop_goes_on_after_a_purchase_that_opens_a_screen(relic, takes_all):
    def prepare(run):
        entering("shop")(run)
        shop = run.screens[-1]
        run.screens = (shop._replace(options=(Option("relic", relic, price=9), *shop.options)),)

    game = StandIn(prepare=prepare)
    driver, _ = driving(game)
    position = driver.next_decision()
    (place,) = [at for at, option in enumerate(position.view.options) if option.price == 9]
    driver.carry_out(position, move(CHOOSE, place))
    while (position := driver.next_decision()).view.screen in ("rewards", "pick"):
        assert position.view.behind[0].name == "shop"
        first = next(iter(position.commands))
        driver.carry_out(position, first if takes_all or DONE not in position.commands else DONE)
    assert position.view.screen == "shop"
    assert position.view.relics[-1].id == relic


def test_a_run_of_another_seed_than_was_asked_for_is_not_played(saves):
    game = StandIn(meddle=lambda game, _: game.obey("start ironclad 0 XYZ"))
    with pytest.raises(CannotFollowError, match="started the seed XYZ in place of A"):
        sit(saves, game=game)
    assert len(game.commands) == 1
