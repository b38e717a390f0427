"""The Watcher's rules that recorded fights cannot show."""

from collections import Counter

import pytest

from rulesets.rng import Rng
from rulesets.spire.actions import DONE
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.watcher.skills import foreign_attacks
from rulesets.spire.fight.piles import create, draw_cards
from rulesets.spire.fight.preview import preview
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.turns import run
from rulesets.spire.luck.independent_fight import luck
from tests.rulesets.spire.fight import staging
from tests.rulesets.spire.fight.staging import (
    card,
    dealt,
    drink,
    end_turn,
    game_luck,
    names,
    pick,
    play,
    playable,
    whole_view,
)

BOTH_LUCKS = pytest.mark.parametrize("luck", [luck, game_luck])
DUPLICATION, REALITY = {"DuplicationPower": 1}, {"MasterRealityPower": 1}
WOUNDS = ["Wound"] * 10


def stage(*piles, **others):
    return staging.stage(*piles, character="watcher", **others)


def done(fight):
    fight.apply(DONE)
    return fight


def with_enemy_power(fight, power, amount):
    fight.present[0].set_power(power, amount)
    return fight


# Stances.


def test_a_replay_hits_in_the_new_stance():
    assert dealt(play(stage(["Eruption"], powers=DUPLICATION), "Eruption")) == 9 + 18


def test_rushdown_can_draw_the_card_that_entered_wrath():
    assert names(play(stage(["Eruption"], powers={"Adaptation": 2}), "Eruption").hand) == [
        "Eruption"
    ]


def test_flurry_of_blows_returns_on_a_change_at_the_start_of_a_turn_after_the_draw():
    fight = stage([], WOUNDS, ["Flurry of Blows"], powers={"WrathNextTurnPower": 1})
    assert names(end_turn(fight).hand) == [*WOUNDS[:5], "Flurry of Blows"]


def test_flurry_of_blows_stays_shuffled_in_if_the_turns_draw_took_the_discard_pile():
    for seed in range(5):
        fight = stage([], WOUNDS[:4], ["Flurry of Blows", *WOUNDS], seed=seed)
        fight.stance = "Divinity"
        assert (len(end_turn(fight).hand), fight.stance) == (5, "Neutral")


@pytest.mark.parametrize(("held", "after"), [({}, (0, 0)), ({"Mantra": 3}, (5, 12))])
def test_devotion_of_ten_or_more(held, after):
    fight = end_turn(stage(powers={"DevotionPower": 12, **held}))
    mantra = (fight.hero.amount("Mantra"), fight.memory.get("Mantra gained", 0))
    assert (fight.stance, fight.energy, mantra) == ("Divinity", 6, after)


@pytest.mark.parametrize(
    ("help", "hp"),
    [
        ({}, 0),
        ({"powers": {"Buffer": 1}}, 80),
        ({"powers": {"IntangiblePlayer": 1}}, 0),
        ({"powers": {"IntangiblePlayer": 2}}, 79),
        ({"potions": ["FairyPotion"]}, 24),
        ({"relics": ["Lizard Tail"]}, 40),
    ],
)
def test_surviving_blasphemer(help, hp):
    fight = end_turn(play(stage(["Blasphemy"], **help), "Blasphemy"))
    assert fight.hero.hp == hp and "EndTurnDeath" not in fight.hero.powers


def test_incense_burner_is_in_time_for_blasphemer():
    fight = stage(["Blasphemy"], relics=["Incense Burner"])
    fight.hero.relics["Incense Burner"] = 5
    assert end_turn(play(fight, "Blasphemy")).hero.hp == 79


@pytest.mark.parametrize(
    ("name", "power", "hp", "block"),
    [
        ("Crescendo", "Controlled", 80, 2),
        ("Indignation", "Controlled", 78, 4),
        ("Cut Through Fate", "Nirvana", 80, 2),
    ],
)
def test_block_from_a_stance_or_a_scry_against_beat_of_death(name, power, hp, block):
    """It is queued before the finishing step resolves, unless the change itself is Late."""
    fight = play(with_enemy_power(stage([name], powers={power: 4}), "BeatOfDeath", 2), name)
    assert (fight.hero.hp, fight.hero.block) == (hp, block)


# Ending the turn by card.


def test_ending_the_turn_cancels_a_replay():
    fight = play(stage(["Conclude"], powers=DUPLICATION), "Conclude")
    assert (dealt(fight), fight.turn) == (12, 2)


def test_vault_skips_the_enemies_turn_and_every_tick():
    fight = stage(["Vault"], powers={"Frail": 1, "WaveOfTheHandPower": 1}, against="Jaw Worm")
    fight.present[0].block = 7
    play(with_enemy_power(fight, "Poison", 3), "Vault")
    assert (fight.turn, fight.hero.hp, dealt(fight), fight.present[0].block) == (2, 80, 0, 7)
    assert fight.hero.powers == {"Frail": 1, "WaveOfTheHandPower": 1}


def test_monsters_do_not_count_an_extra_turn():
    fight = end_turn(end_turn(play(stage(["Vault"], against="Lagavulin"), "Vault")))
    assert (fight.turn, fight.view().monsters[0].intent) == (4, "SLEEP")
    sample = sample_fight(whole_view(fight), Rng(0))
    assert end_turn(sample).view().monsters[0].intent == "ATTACK"


# Omniscience.


def foresee(name, others=(), **settings):
    return pick(
        play(stage(["Omniscience", *others], [name, "Wound"], **settings), "Omniscience"), name
    )


@pytest.mark.parametrize(
    ("name", "damage", "exhausted"),
    [
        ("Rampage", 8 + 8, True),  # the copy does not share its growth
        ("Whirlwind", 2 * 5 * 5, True),  # X is the energy left, and none is spent
        ("Tantrum", 9 + 18, True),
        ("Conclude", 12, True),
        ("Deus Ex Machina", 0, True),
        ("Mental Fortress", 0, False),
    ],
)
def test_omniscience(name, damage, exhausted):
    fight = foresee(name)
    assert (dealt(fight), names(fight.exhaust)) == (damage, ["Omniscience", *[name] * exhausted])
    assert name not in names(fight.hand + fight.draw + fight.discard)


def test_only_the_original_of_omniscience_is_replayed():
    assert dealt(foresee("Strike", powers={"Double Tap": 2})) == 3 * 6


def test_signature_move_is_illegal_beside_an_attack_however_it_is_played():
    assert dealt(foresee("Signature Move", ["Strike"])) == 0
    assert dealt(foresee("Signature Move", ["Defend"])) == 60
    assert playable(stage(["Signature Move", "Signature Move"])) == []


@BOTH_LUCKS
def test_each_play_of_omniscience_picks_a_living_enemy(luck):
    for seed in range(6):
        fight = stage(["Omniscience"], ["Strike"], against="3 Louse", seed=seed, luck=luck)
        for enemy in fight.present:
            enemy.hp = 1
        assert len(play(fight, "Omniscience").present) == 1


def test_a_sample_within_omniscience_still_plays_the_copy():
    fight = stage(["Omniscience"], ["Cut Through Fate", *WOUNDS])
    sample = sample_fight(whole_view(pick(play(fight, "Omniscience"), "Cut Through Fate")), Rng(0))
    assert (dealt(done(done(sample))), len(sample.hand)) == (14, 2)


# Single cards.


def test_mark_ignores_block_and_is_cut_by_intangible():
    fight = stage(["Pressure Points"] * 2)
    fight.present[0].block = 20
    assert dealt(play(fight, "Pressure Points")) == 8
    assert dealt(play(with_enemy_power(fight, "Intangible", 1), "Pressure Points")) == 9


def test_judgment_ignores_every_defence():
    fight = with_enemy_power(stage(["Judgment"] * 2), "Intangible", 1)
    fight.present[0].hp, fight.present[0].block = 31, 9
    assert play(fight, "Judgment").present[0].hp == 31
    fight.present[0].hp = 30
    assert play(fight, "Judgment").result == "won"


@BOTH_LUCKS
def test_lesson_learned_upgrades_any_card_of_the_deck_that_can_be(luck):
    decks = set()
    for seed in range(12):
        fight = stage(["Lesson Learned"], seed=seed, luck=luck)
        fight.hero.deck = [card(name) for name in ("Halt", "Pray+", "Regret", "Wish")]
        fight.present[0].hp = 10
        decks.add(" ".join(names(play(fight, "Lesson Learned").hero.deck)))
    assert decks == {"Halt+ Pray+ Regret Wish", "Halt Pray+ Regret Wish+"}


def test_lesson_learned_learns_nothing_from_a_minion():
    fight = with_enemy_power(stage(["Lesson Learned"], against="2 Louse"), "Minion", 1)
    fight.hero.deck, fight.present[0].hp = [card("Halt")], 1
    assert names(play(fight, "Lesson Learned").hero.deck) == ["Halt"]


def test_meditate_retains_an_ethereal_card_once():
    fight = play(stage(["Meditate"], WOUNDS, ["Deva Form"]), "Meditate")
    assert names(fight.hand)[0] == "Deva Form"
    assert names(end_turn(fight).exhaust) == ["Deva Form"]


def test_deus_ex_machina_acts_before_the_shuffle_within_its_draw():
    """As a real run shows: its Miracles fill the hand, and the spare one is shuffled in."""
    fight = stage(["Scrawl", *WOUNDS[:8]], ["Deus Ex Machina+"], ["Halt"])
    play(fight, "Scrawl")
    assert names(fight.hand[8:]) == ["Miracle"] * 2
    assert sorted(names(fight.draw)) == ["Halt", "Miracle"]


@pytest.mark.parametrize(("name", "damage"), [("Wheel Kick", 15), ("Whirlwind", 2 * 5 * 3)])
def test_necronomicon_ignores_a_free_attack_unless_it_costs_x(name, damage):
    fight = stage([name], powers={"FreeAttackPower": 1}, relics=["Necronomicon"], energy=3)
    assert (dealt(play(fight, name)), fight.energy, fight.hero.powers) == (damage, 3, {})


def test_a_preview_has_the_live_numbers():
    hand = ["Halt", "Spirit Shield", "Brilliance", "Bowling Bash"]
    fight = stage(hand, powers={"Dexterity": 1}, against="2 Louse")
    fight.stance, fight.memory["Mantra gained"] = "Wrath", 5
    halt, shield, brilliance, bash = preview(whole_view(fight)).hand
    assert (halt.block, shield.block, brilliance.damage) == (4 + 10, 3 * 3 + 1, 34)
    assert (bash.damage, bash.hits) == (14, 2)


# Making cards.


def test_foreign_influence_has_the_attacks_of_every_colour():
    assert [(percent, len(ids)) for percent, ids in foreign_attacks()] == [
        (55, 43),
        (30, 48),
        (15, 15),
    ]


@BOTH_LUCKS
def test_foreign_influence_rolls_its_rarities(luck):
    streams = luck(1)
    drawn = Counter(CARDS[streams.card_by_rarity(foreign_attacks())].rarity for _ in range(4000))
    assert drawn == pytest.approx({"common": 2200, "uncommon": 1200, "rare": 600}, abs=100)


@pytest.mark.parametrize("name", ["Foreign Influence", "Foreign Influence+"])
def test_foreign_influence_is_free_only_when_upgraded_and_can_be_skipped(name):
    fight = play(stage([name]), name)
    offered = max(fight.pending().cards, key=lambda each: each.cost)
    assert not done(fight.clone()).hand and offered.cost > 0
    (taken,) = pick(fight, *names([offered])).hand
    assert taken.turn_cost == (0 if name.endswith("+") else offered.cost)


@pytest.mark.parametrize(
    "name",
    [
        *("Anger", "Blade Dance", "Chrysalis", "Conjure Blade", "Dual Wield", "Discovery"),
        *("Foreign Influence", "Infernal Blade", "Jack of All Trades", "Nightmare"),
        *("Battle Hymn", "Study", "Creative AI", "Magnetism", "Transmutation"),
    ],
)
def test_master_reality_upgrades_what_any_card_makes(name):
    fight = stage([name, "Smite"], WOUNDS, powers=REALITY, energy=3)
    earlier = fight.last_uid
    play(fight, name)
    if fight.pending():
        fight.apply(fight.legal_actions()[0])
    end_turn(fight)
    made = [each for each in fight.hand + fight.draw + fight.discard if each.uid < earlier]
    assert made and all(each.upgrades == 1 for each in made)


def test_master_reality_with_potions_relics_and_statuses():
    assert names(drink(stage(powers=REALITY, potions=["BottledMiracle"])).hand) == ["Miracle+"] * 2
    fight = play(stage(["Miracle"], powers=REALITY, relics=["Dead Branch"]), "Miracle")
    create(fight, card("Burn"), "hand", 1)
    assert [each.upgrades for each in fight.hand] == [1, 0]


def test_master_reality_upgrades_a_card_freed_from_stasis():
    fight = with_enemy_power(stage(["Strike"], powers=REALITY, against="2 Louse"), "Stasis", 1)
    fight.present[0].held, fight.present[0].hp = card("Halt"), 1
    assert names(play(fight, "Strike").hand) == ["Halt+"]


# Shuffles and scrying.


def test_the_second_empty_shuffle_counts_for_melange_and_the_abacus():
    fight = stage([], ["Halt"], ["Pray"], powers={"Nirvana": 100}, relics=["Melange", "TheAbacus"])
    draw_cards(fight, 3)
    run(fight)
    assert (names(fight.hand), fight.hero.block) == (["Halt", "Pray"], 2 * 100 + 2 * 6)


def test_melange_scries_ahead_of_foresight():
    fight = end_turn(stage([], [], WOUNDS, powers={"WireheadingPower": 4}, relics=["Melange"]))
    assert (len(fight.pending().cards), fight.hand) == (3, [])
    assert (len(done(fight).pending().cards), fight.hand) == (4, [])
    assert len(done(fight).hand) == 5


def test_melange_scries_after_the_rest_of_the_draw():
    fight = end_turn(stage([], WOUNDS[:2], WOUNDS, relics=["Melange"]))
    assert (len(fight.hand), len(fight.pending().cards)) == (5, 3)


def test_a_sample_goes_on_from_a_scry_in_the_enemies_turn():
    relics = ["Melange", "Runic Cube"]
    fight = stage([], [], WOUNDS, relics=relics, against="3 Cultists")
    for enemy in fight.present:
        enemy.move = enemy.kind.move_ids["Dark Strike"]
    view = whole_view(end_turn(fight))
    assert (view.fight.phase, view.hp, view.pick.purpose) == ("enemy turn", 74, "scry")
    sample = sample_fight(view, Rng(0))
    assert whole_view(sample) == view
    assert (done(sample).hero.hp, sample.turn) == (done(fight).hero.hp, 2) == (62, 2)


def test_a_sample_does_not_end_the_turn_twice_after_a_scry():
    relics = ["Melange", "Runic Cube"]
    fight = stage(["Burn"], [], WOUNDS, relics=relics, powers={"Metallicize": 1})
    view = whole_view(end_turn(fight))
    assert (view.fight.phase, view.fight.effects) == ("ending", ())
    assert whole_view(sample_fight(view, Rng(0))) == view


def test_a_scry_in_a_view_without_known_cards_still_has_them_on_top():
    view = whole_view(
        play(stage(["Cut Through Fate"], ["Halt", "Pray", *WOUNDS]), "Cut Through Fate")
    )
    view = view._replace(fight=view.fight._replace(draw_top=(), effects=()))
    assert names(done(pick(sample_fight(view, Rng(0)), "Halt")).hand) == ["Pray"]
