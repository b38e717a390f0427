"""What recorded fights leave out: interruptions, deaths, returns and late moves."""

from collections import Counter

import pytest

from rulesets.spire.actions import USE_POTION, move
from rulesets.spire.fight.applying import apply_power
from rulesets.spire.fight.damage import hit_is_fatal
from rulesets.spire.powers.base import POWERS
from tests.rulesets.spire.fight.staging import card, end_turn, names, play
from tests.rulesets.spire.monsters.facing import (
    HERO_HP,
    attack,
    face,
    force,
    give,
    hp_lost_in_turn,
    intent,
    line_up,
    meet,
    moves_over,
    slay,
    strike,
    wait,
)


def all_cards(fight):
    return Counter(names(fight.hand + fight.draw + fight.discard))


def with_thorns(fight, amount):
    fight.hero.set_power("Thorns", amount)
    return fight


def test_inferno_upgrades_the_burns_and_later_sears_give_upgraded_ones():
    fight = wait(face("Hexaghost"), 8)
    assert (intent(fight.present[0]), all_cards(fight)) == ("Inferno", {"Burn": 3})
    assert all_cards(end_turn(fight)) == {"Burn+": 6}
    assert intent(fight.present[0]) == "Sear"
    assert all_cards(end_turn(fight)) == {"Burn+": 7}


def test_divider_is_fixed_by_the_hp_at_activation():
    fight = end_turn(face("Hexaghost", hp=72))
    fight.hero.hp = 50
    assert attack(fight) == (7, 6)


def test_an_attacker_killed_partway_loses_its_other_hits():
    fight = with_thorns(face("Masked Bandits"), 30)
    assert hp_lost_in_turn(fight) == 5
    assert line_up(fight) == ["Romeo", "Bear"]


def test_a_slime_that_falls_to_half_in_its_own_turn_splits_in_the_next():
    fight = with_thorns(wait(face("Slime Boss"), 2), 70)
    assert intent(end_turn(fight).present[0]) == "Split"
    assert hp_lost_in_turn(fight) == 0
    assert [(each.name, each.hp, each.max_hp, each.powers) for each in fight.present] == [
        ("Spike Slime (L)", 70, 70, {"Split": 1}),
        ("Acid Slime (L)", 70, 70, {"Split": 1}),
    ]


def test_mode_shift_in_the_guardians_own_turn_and_its_rising_threshold():
    fight, guardian = meet("TheGuardian")
    force(guardian, "Whirlwind")
    assert hp_lost_in_turn(with_thorns(fight, 15)) == 20
    fight.hero.drop_power("Thorns")
    assert (guardian.block, guardian.powers) == (20, {})
    assert moves_over(fight, guardian, 4) == [
        "Defensive Mode",
        "Roll Attack",
        "Twin Slam",
        "Whirlwind",
    ]
    assert guardian.powers == {"Mode Shift": 40}
    strike(fight, guardian, 45)
    assert wait(fight, 3).present[0].powers == {"Mode Shift": 50}


def test_sadistic_nature_on_the_card_that_sets_off_mode_shift_meets_its_block():
    fight = play(face("The Guardian", hand=["Sadistic Nature", "Bash"]), "Sadistic Nature")
    guardian = fight.present[0]
    strike(fight, guardian, 25)
    play(fight, "Bash")
    assert (guardian.hp, guardian.block, intent(guardian)) == (240 - 33, 15, "Defensive Mode")


@pytest.mark.parametrize(("hurt_on", "sleeps"), [(1, 0), (3, 2), (None, 3)])
def test_lagavulin_wakes(hurt_on, sleeps):
    fight, lagavulin = meet("Lagavulin")
    strike(fight, lagavulin, 8)
    assert moves_over(fight, lagavulin, sleeps) == ["Sleep"] * sleeps
    if hurt_on:
        strike(fight, lagavulin, 9)
        assert moves_over(fight, lagavulin, 1) == ["Stunned"]
    assert (lagavulin.block, lagavulin.powers) == (0, {})
    assert moves_over(fight, lagavulin, 4) == ["Attack", "Attack", "Siphon Soul", "Attack"]


def test_a_darkling_that_falls_in_its_own_turn_regrows_and_returns_clean():
    fight = face("3 Darklings", relics=["Philosopher's Stone"])
    first, *others = fight.present
    force(first, "Chomp").set_power("Weakened", 9)
    first.hp = 1
    for other in others:
        force(other, "Harden")
    assert hp_lost_in_turn(with_thorns(fight, 1)) == 6
    assert (first.alive, first.powers) == (False, {})
    assert moves_over(fight, first, 2) == ["Regrow", "Reincarnate"]
    assert (first.hp, first.powers) == (first.max_hp // 2, {"Life Link": 1, "Strength": 1})


def test_only_the_last_darkling_is_fatal_and_wins():
    fight = face("3 Darklings")
    assert [hit_is_fatal(fight, index, 99) for index in range(3)] == [False, False, True]
    assert end_turn(fight).result == "won"


def test_a_fallen_awakened_one_is_beyond_harm_and_keeps_only_its_buffs():
    fight = face(
        "Awakened One", 4, hand=["Combust", "Shockwave", "Shockwave", "Double Tap", "Ritual Dagger"]
    )
    awakened = fight.present[2]
    play(fight, "Combust", "Shockwave", "Double Tap")
    awakened.hp = 1
    play(fight, "Ritual Dagger", "Shockwave", at=2)
    assert [each.growth for each in fight.exhaust] == [0, 0, 0]
    slay(fight, *fight.present[:2])
    assert (fight.result, awakened.powers) == ("", {"Regenerate": 10, "Strength": 3})
    assert moves_over(fight, awakened, 1) == ["Rebirth"]
    assert (awakened.hp, intent(awakened)) == (300, "Dark Echo")


def test_the_cultists_flee_at_the_awakened_ones_second_death():
    fight = face("Awakened One")
    slay(fight, fight.present[2])
    slay(end_turn(fight), fight.present[2])
    assert (fight.result, [each.left for each in fight.enemies]) == ("won", [True, True, False])


@pytest.mark.parametrize("encounter", ["Awakened One", "Time Eater"])
def test_a_waiting_replay_is_dropped_by_a_fall_or_by_time_warp(encounter):
    fight = play(face(encounter, hand=["Double Tap", "Cleave"]), "Double Tap")
    boss, first = fight.present[-1], fight.present[0]
    if encounter == "Time Eater":
        boss.set_power("Time Warp", 11)
    else:
        boss.hp = 1
    play(fight, "Cleave")
    assert first.max_hp - first.hp == 8
    assert fight.turn == (2 if encounter == "Time Eater" else 1)


def test_angry_needs_a_wound_and_thorns_does_not():
    fight, gremlin = meet("GremlinWarrior")
    gremlin.block = 5
    strike(fight, gremlin, 5)
    assert gremlin.amount("Strength") == 0
    strike(fight, gremlin, 1)
    assert gremlin.amount("Strength") == 1
    fight, spiker = meet("Spiker")
    strike(fight, spiker, 0)
    assert fight.hero.hp == HERO_HP - 3


def test_summoned_gremlins_are_minions_with_their_usual_powers_and_odds():
    found = Counter()
    for seed in range(200):
        fight = face("Gremlin Leader", 17, seed)
        slay(fight, *fight.present[:2])
        force(fight.present[0], "Rally")
        assert hp_lost_in_turn(fight) == 0
        for gremlin in fight.present[:2]:
            found[gremlin.name] += 1
            assert gremlin.powers == {"Minion": 1} | (
                {"Angry": 2} if gremlin.name == "Mad Gremlin" else {}
            )
    expected = {
        "Mad Gremlin": 100,
        "Sneaky Gremlin": 100,
        "Fat Gremlin": 100,
        "Shield Gremlin": 50,
        "Gremlin Wizard": 50,
    }
    assert found == pytest.approx(expected, abs=26)


@pytest.mark.parametrize(
    ("encounter", "level", "dead", "summons", "order"),
    [
        ("Gremlin Leader", 0, [0], "Rally", [4, 3, 1, 2]),
        ("Gremlin Leader", 0, [1], "Rally", [4, 0, 3, 2]),
        ("Reptomancer", 0, [], "Summon", [0, 1, 3, 2]),
        ("Reptomancer", 18, [], "Summon", [4, 0, 1, 3, 2]),
        ("Reptomancer", 0, [0, 2], "Summon", [1, 3]),
        ("Automaton", 0, [], "Spawn Orbs", [1, 0, 2]),
        ("Collector", 0, [], "Spawn", [2, 1, 0]),
    ],
)
def test_summons_fill_the_lowest_empty_places(encounter, level, dead, summons, order):
    fight = face(encounter, level)
    force(next(each for each in fight.present if "Minion" not in each.powers), summons)
    slay(fight, *[fight.enemies[index] for index in dead])
    assert [each.index for each in end_turn(fight).present] == order


@pytest.mark.parametrize("encounter", ["Gremlin Leader", "Reptomancer", "Automaton", "Collector"])
def test_minions_do_not_outlast_their_leader(encounter):
    fight = end_turn(face(encounter))
    minions = [each for each in fight.present if "Minion" in each.powers]
    slay(fight, *[each for each in fight.present if each not in minions])
    assert fight.result == "won"
    assert {each.left for each in minions} == {encounter == "Gremlin Leader"}


def test_a_lone_centurion_defends_himself_and_then_never_defends():
    fight, centurion = meet("Centurion")
    force(centurion, "Defend")
    slay(fight, fight.present[1])
    assert end_turn(fight).present[0].block == 15
    assert set(moves_over(fight, centurion, 20)) == {"Slash", "Fury"}


def test_a_shield_gremlin_bashes_after_protecting_itself():
    fight, gremlin = meet("GremlinTsundere")
    assert end_turn(fight).enemies[gremlin.index].block == 0
    slay(fight, *[each for each in fight.present if each is not gremlin])
    assert (moves_over(fight, gremlin, 1), gremlin.block) == (["Protect"], 7)
    assert moves_over(fight, gremlin, 3) == ["Shield Bash"] * 3


def test_artifact_stops_only_the_first_of_a_moves_debuffs():
    fight = face("Lagavulin Event")
    fight.hero.set_power("Artifact", 1)
    assert end_turn(fight).hero.powers == {"Strength": -1}


def test_a_back_attack_is_rounded_twice():
    fight = face("Shield and Spear", hand=["Strike"])
    play(fight, "Strike", at=0).present[1].set_power("Weakened", 1)
    assert attack(fight) == (4, 2)  # 5 x 0.75 is 3, and 3 x 1.5 is 4; rounded once it would be 5


def test_a_potion_turns_the_hero_and_an_auto_play_does_not():
    for seed in range(6):
        fight = face("Shield and Spear", seed=seed, hand=["Havoc"])
        fight.draw = [card("Strike")]
        play(fight, "Havoc")
        assert ["BackAttack" in each.powers for each in fight.present] == [True, False]
    fight.hero.potions[0] = "Fire Potion"
    fight.apply(move(USE_POTION, 0, 0))
    assert ["BackAttack" in each.powers for each in fight.present] == [False, True]
    slay(fight, fight.present[0])
    assert (fight.hero.powers, fight.present[0].powers) == ({}, {"Artifact": 1})


def test_shifting_returns_any_amount_of_strength():
    fight, transient = meet("Transient")
    strike(fight, transient, 300)
    assert (transient.amount("Strength"), transient.amount("Shackled")) == (-300, 300)
    assert hp_lost_in_turn(fight) == 0
    assert attack(fight) == (40, 1)


@pytest.mark.parametrize(("level", "lost"), [(0, 250), (17, 390)])
def test_the_transient_attacks_as_it_fades(level, lost):
    fight = face("Transient", level)
    while not fight.result:
        end_turn(fight)
    assert (fight.result, fight.all_fled(), HERO_HP - fight.hero.hp) == ("won", False, lost)


@pytest.mark.parametrize(
    ("draw", "discard", "taken"),
    [
        (["Strike", "Anger", "Inflame", "Bludgeon"], [], "Bludgeon"),
        (["Strike", "Anger", "Inflame"], ["Bludgeon"], "Inflame"),
        (["Strike", "Wound", "Injury"], [], "Wound"),
        ([], ["Strike"], "Strike"),
    ],
)
def test_stasis_takes_the_rarest_card(draw, discard, taken):
    fight, orb = meet("BronzeOrb")
    fight.draw, fight.discard = [card(name) for name in draw], [card(name) for name in discard]
    force(orb, "Stasis")
    force(fight.present[1], "Boost")
    assert taken not in all_cards(end_turn(fight))
    assert names([orb.held]) == [taken]


@pytest.mark.parametrize(("source", "turns"), [("Combust", 1), ("The Bomb", 3)])
def test_a_stasis_card_freed_as_the_turn_ends_stays_in_hand(source, turns):
    fight, orb = meet("BronzeOrb")
    force(fight.present[1], "Boost")
    force(orb, "Beam").set_power("Stasis", 1)
    orb.held = card("Bludgeon")
    wait(play(give(fight, source), source), turns - 1)
    orb.hp = 1
    fight.draw, fight.discard, fight.hand = [card("Strike")] * 9, [], []
    assert names(end_turn(fight).hand) == ["Bludgeon"] + ["Strike"] * 5


def test_a_byrd_halves_all_of_the_card_that_grounds_it():
    fight, byrd = meet("Byrd")
    slay(fight, *fight.present[1:])
    play(give(fight, "Sword Boomerang+"), "Sword Boomerang+")
    assert byrd.max_hp - byrd.hp == 4
    assert moves_over(fight, byrd, 3) == ["Stunned", "Headbutt", "Fly"]
    assert byrd.powers == {"Flight": 3}


def test_spot_weakness_counts_wither_as_an_attack():
    fight = face("Writhing Mass", hand=["Spot Weakness"])
    force(fight.present[0], "Wither")
    assert play(fight, "Spot Weakness").hero.amount("Strength") == 3


def test_a_dead_thief_gives_back_what_it_took_and_one_that_escapes_does_not():
    fight = face("2 Thieves", 17)
    fight.hero.gold = 50
    slay(wait(fight, 2), fight.present[1])
    while not fight.result:
        end_turn(fight)
    assert (fight.hero.gold, fight.tally.gold_recovered, fight.all_fled()) == (0, 20, False)


def test_haste_cleanses_and_heals_to_half_only_once():
    fight, eater = meet("TimeEater", 19)
    strike(fight, eater, 300)
    end_turn(fight)
    for power, amount in {"Strength": -4, "Shackled": 4, "Vulnerable": 5}.items():
        apply_power(fight, -1, eater.index, power, amount)
    assert moves_over(fight, eater, 1) == ["Haste"]
    assert (eater.hp, eater.block, eater.powers) == (240, 32, {"Time Warp": 0})
    strike(fight, eater, 100)
    assert "Haste" not in moves_over(fight, eater, 6)


def test_the_hearts_buffs_and_its_limit():
    fight, heart = meet("CorruptHeart", 19)
    strike(fight, heart, 500)
    strike(fight, heart, 500)
    assert heart.hp == 600
    heart.set_power("Strength", -7)
    assert [wait(fight, turns).present[0].amount("Strength") for turns in (4, 3, 3, 3, 3, 3)] == [
        2,
        4,
        6,
        18,
        70,
        122,
    ]
    assert heart.powers == {
        "Invincible": 200,
        "BeatOfDeath": 3,
        "Strength": 122,
        "Artifact": 2,
        "Painful Stabs": 1,
    }


def test_numbers_that_grow_with_the_fight():
    head = face("Giant Head", 18)
    assert [attack(wait(head, turns))[0] for turns in (3, 1, 5, 1)] == [40, 45, 70, 70]
    book = wait(face("Book of Stabbing", 18), 5)
    force(book.present[0], "Multi-Stab")
    assert attack(book) == (7, 7)


def test_the_shield_and_spear_at_ascension_18():
    fight = face("Shield and Spear", 18)
    fight.draw = [card("Strike")] * 9
    force(fight.present[0], "Smash")
    assert names(end_turn(fight).hand) == ["Burn"] * 2 + ["Strike"] * 3
    assert fight.present[0].block == 99


def test_a_burning_bonus_goes_to_all_at_the_start_and_to_no_summon():
    bonuses = set()
    for seed in range(24):
        plain, fight = (face("Reptomancer", 0, seed, burning_act=act) for act in (0, 3))
        (bonus,) = {
            tuple(burning.powers.items() - usual.powers.items())
            or burning.hp == int(usual.hp * 1.25 + 0.5)
            for usual, burning in zip(plain.present, fight.present, strict=True)
        }
        bonuses.add(bonus)
        summoned = end_turn(fight).enemies[-1]
        assert (summoned.powers, summoned.hp <= 25) == ({"Minion": 1}, True)
    assert bonuses == {True, (("Strength", 4),), (("Metallicize", 8),), (("Regenerate", 7),)}


def test_a_burning_lagavulin_keeps_its_own_metallicize_on_waking():
    fights = (face("Lagavulin", seed=seed, burning_act=1) for seed in range(40))
    fight = next(each for each in fights if each.present[0].amount("Metallicize") == 12)
    assert moves_over(fight, fight.present[0], 4) == ["Sleep"] * 3 + ["Attack"]
    assert fight.present[0].powers == {"Metallicize": 4}


def test_a_powers_text_has_its_amount():
    assert POWERS["Fading"].text(1) == "Dies after 1 more turn."
    assert POWERS["Curl Up"].text(7) == "Gains 7 Block after the first attack that costs it HP."
