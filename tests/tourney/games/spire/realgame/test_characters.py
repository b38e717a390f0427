"""The Silent, the Defect and the Watcher in the real game, with what the mod does not send."""

import pytest

from rulesets.spire.actions import CHOOSE, END_TURN, NONE, PLAY, move
from rulesets.spire.cards.base import CARDS, ENEMY
from rulesets.spire.luck.profile import DEFAULT
from rulesets.spire.run.travel import open_room
from tests.reference.communicationmod import position_in
from tests.rulesets.spire.fight.staging import card, names
from tests.tourney.games.spire.realgame.comparing import mighty, walk, with_own_content
from tests.tourney.games.spire.realgame.sessions import faults, frail, sit, stored_steps
from tests.tourney.games.spire.realgame.stand_in import DirectWire, StandIn
from tourney.games.spire.realgame.checking.check import check_run
from tourney.games.spire.realgame.driver import Driver, start_run
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.games.spire.realgame.link import Link
from tourney.games.spire.realgame.narration import narrate
from tourney.games.spire.realgame.reader import Reader
from tourney.games.spire.realgame.transcript import write_exchange

OTHERS = pytest.mark.parametrize("character", ["silent", "defect", "watcher"])


@OTHERS
@pytest.mark.parametrize(
    "seeds",
    [
        pytest.param(range(4), marks=pytest.mark.extended),
        pytest.param(range(100, 200), marks=pytest.mark.slow),
    ],
)
def test_random_fights_are_seen_as_in_the_simulator(character, seeds):
    def is_long(view):
        return view.fight is None or view.fight.turn > 7

    walks = [walk(n, with_own_content(n), until=is_long, character=character) for n in seeds]
    assert sum(compared["fight"] for _, compared in walks) > 20 * len(seeds)
    assert not any(stand_in.refusals for stand_in, _ in walks)


@OTHERS
@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 104))
def test_whole_runs_of_random_play(character, seed):
    stand_in, _ = walk(seed, mighty, 3 + seed % 2, 20 * (seed // 2 % 2), character=character)
    assert stand_in.game.over and not stand_in.refusals


@OTHERS
@pytest.mark.extended
def test_a_session_starts_as_the_chosen_character(saves, store, character):
    game = sit(saves, ["random"], game=StandIn(prepare=frail), character=character).game
    assert game.commands[0] == f"start {character} 0 A" and game.finished
    assert {step.view.character for step in stored_steps(store)} == {character}
    assert faults(store) == []


def test_a_run_of_another_character_is_left_alone(saves):
    game = StandIn()
    game.obey("start defect 0 A")
    with pytest.raises(CannotFollowError, match=r"of the Defect.*give -o character=defect"):
        sit(saves, game=game)
    assert game.commands == []


class Table:
    """A fight of the stand-in with a given hand, played by card name through a driver."""

    def __init__(self, character, hand, draw=(), relics=(), against="Champ"):
        def prepare(run):
            run.screens, run.floor, run.hero.deck = (), 1, []
            for name in (*hand, *draw):
                run.hero.add_card(card(name, character))
            for id in relics:
                run.hero.add_relic(id)
            open_room(run, "monster", against)
            run.fight.hand = run.hero.deck[: len(hand)]
            run.fight.draw = run.hero.deck[len(hand) :][::-1]
            run.fight.energy = 9

        self.game = StandIn(prepare=prepare)
        link = Link(DirectWire(self.game), 1, print)
        start_run(link, character, 0, 1)
        self.driver = Driver(link, 3, print)
        self.position = self.driver.next_decision()

    def make(self, action):
        assert self.driver.carry_out(self.position, action)
        self.position = self.driver.next_decision()
        return self

    def play(self, *played):
        for name in played:
            at = names(self.fight.hand).index(name)
            aimed = CARDS[self.fight.hand[at].id].target(0) == ENEMY
            self.make(move(PLAY, at, 0 if aimed else NONE))
        return self

    @property
    def fight(self):
        return self.position.view.fight

    def joined(self):
        """What a new session makes of the latest message alone."""
        return position_in(self.game.message()).view


def test_the_stance_follows_a_card_that_is_played_off_the_draw_pile():
    table = Table("watcher", ["Havoc"], ["Vigilance", *["Strike"] * 9]).play("Havoc")
    assert table.fight.stance == "Calm"


def test_a_made_card_keeps_its_number_of_hits():
    table = Table("watcher", ["Conjure Blade", "Conjure Blade+"])
    table.play("Conjure Blade", "Conjure Blade+").make(END_TURN)
    assert sorted(each.growth for each in table.fight.hand if each.id == "Expunger") == [1, 9]
    assert [c.growth for c in table.fight.hand] == [
        c.growth for c in table.game.game.run.fight.hand
    ]


def test_a_scry_lists_the_top_in_order_and_what_stays_is_known():
    table = Table("watcher", ["Third Eye"], ["Tantrum", "Defend", "Halt", "Strike", "Wish"])
    view = table.play("Third Eye").position.view
    assert names(each.card for each in view.options) == ["Tantrum", "Defend", "Halt"]
    assert (table.joined().pick, table.joined().fight.draw_top) == (view.pick, view.fight.draw_top)
    table.make(move(CHOOSE, 1))
    assert names(table.fight.draw_top) == ["Tantrum", "Halt"]
    assert "Defend" not in names(table.fight.draw)


def test_no_round_of_the_monsters_is_counted_or_told_after_a_vault():
    table = Table("watcher", ["Vault"], ["Strike"] * 4, against="Cultist").make(END_TURN)
    table.make(END_TURN)
    before = table.position.view
    table.play("Vault")
    assert table.fight.monsters[0].past_moves == before.fight.monsters[0].past_moves
    assert "move" not in [e.type for e in narrate(before, END_TURN, table.position.view)]


def test_the_orbs_of_a_chaos_are_counted_as_they_came():
    table = Table("defect", ["Capacitor+", "Chaos+", "Chaos+"])
    table.play("Capacitor+", "Chaos+", "Chaos+")
    true = table.game.game.view().fight
    assert (table.fight.memory, table.fight.orbs) == (true.memory, true.orbs)
    assert (len(true.orbs), table.fight.orb_slots) == (5, 6)


def test_what_is_inferred_of_a_fight_that_is_joined():
    hand = ["Eruption", "Prostrate", "Deva Form", "Deva Form"]
    fight = Table("watcher", hand, against="Jaw Worm").play(*hand).joined().fight
    assert (fight.stance, fight.powers_played, fight.memory) == (
        "Wrath",
        2,
        (("Mantra gained", 2),),
    )
    assert ("DevaForm", 2, 2) in fight.powers
    assert Table("watcher", ["Strike"], relics=["TeardropLocket"]).joined().fight.stance == "Calm"

    hand = ["Glacier", "Genetic Algorithm"]
    view = Table("defect", hand).play(*hand).joined()
    assert view.fight.memory == (("Frost channelled", 2), ("Lightning channelled", 1))
    assert view.fight.exhaust[0].growth == view.deck[1].growth == 2


def test_a_session_that_goes_on_from_its_latest_view_keeps_what_it_knew():
    table = Table("watcher", ["Conjure Blade", "Vigilance"]).play("Vigilance")
    before, action = table.position.view, move(PLAY, 0)
    reader = Reader(3)
    reader.go_on_from(before, action)
    fight = reader.read(table.make(action).driver.link.latest).view.fight
    assert (fight.stance, fight.draw[0].growth) == ("Calm", 7)


def test_nightmares_and_wraith_form_are_read_as_ours():
    table = Table("silent", ["Wraith Form", "Nightmare", "Bane"], ["Slice"])
    table.game.game.run.fight.next_turn_cards = (card("Slice"),)
    table.game.game.run.hero.set_power("Night Terror", 3)
    fight = table.play("Wraith Form", "Nightmare").joined().fight
    assert {("Night Terror", 6, 0), ("Wraith Form v2", 1, 0)} <= set(fight.powers)
    assert names(fight.next_turn_cards) == ["Slice", "Bane"]


@OTHERS
@pytest.mark.extended
def test_a_run_is_proved_from_its_seed_and_a_wrong_orb_is_found(character):
    link, lines = Link(DirectWire(StandIn(profile=DEFAULT)), 1, print), []
    link.on_change = lambda *exchange: lines.append(write_exchange(*exchange))
    start_run(link, character, 0, 5)
    driver = Driver(link, 3, print)
    while (position := driver.next_decision()).view.floor < 2:
        driver.carry_out(position, next(iter(position.commands)))
    options = {"ascension": 0, "character": character}
    check = check_run(lines, 5, options)
    assert (check.matched, check.difference) == (len(lines), None)
    if character == "defect":
        wrong = check_run([each.replace(b'"Lightning"', b'"Frost"') for each in lines], 5, options)
        assert wrong.difference.field == "orbs"
