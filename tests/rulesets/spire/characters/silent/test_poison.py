"""Poison, Choked and Corpse Explosion, where the recorded fights do not reach."""

from collections import Counter

import pytest

from rulesets.spire.fight.enemies import summon
from rulesets.spire.luck.independent_fight import luck
from tests.rulesets.spire.characters.silent.staging import poison, poisoned, stage
from tests.rulesets.spire.fight.staging import dealt, end_turn, game_luck, names, play
from tests.rulesets.spire.run.staging import near


def test_intangible_cuts_poison_and_choked_to_1():
    fight = stage(["Choke", "Deflect"], against="Nemesis")
    fight.present[0].set_power("Intangible", 2)
    assert dealt(play(fight, "Choke", "Deflect")) == 2
    assert (dealt(end_turn(poisoned(fight, 20))), poison(fight)) == (3, [19])


def test_choked_ignores_block_and_ends_before_the_monsters_move():
    fight = play(stage(["Choke", "Deflect"]), "Choke")
    fight.present[0].block = 9
    assert (dealt(play(fight, "Deflect")), fight.present[0].block) == (15, 9)
    assert not end_turn(fight).present[0].amount("Choked")


def test_poison_weakens_the_transients_attack_of_the_same_round():
    fight = end_turn(poisoned(stage(against="Transient"), 12))
    assert (fight.tally.hp_lost, fight.present[0].amount("Strength")) == (30 - 12, 0)


def test_poison_uses_up_the_allowance_that_must_last_through_the_next_turn():
    heart = end_turn(poisoned(stage(against="The Heart"), 350)).present[0]
    assert (heart.hp, heart.amount("Invincible"), heart.amount("Poison")) == (200, 0, 349)


def test_every_tick_comes_before_any_move():
    fight = stage(against="Centurion and Healer")
    centurion, mystic = fight.present
    mystic.kind.intend(mystic, "Heal")
    mystic.hp = 5
    end_turn(poisoned(fight, 20, 5))
    assert (fight.present, centurion.hp) == ([centurion], 480)


def test_poison_changes_the_move_of_the_same_round():
    guardian = end_turn(poisoned(stage(against="The Guardian"), 30)).present[0]
    assert (guardian.block, guardian.amount("Sharp Hide")) == (20, 3)
    fight = end_turn(poisoned(stage(against="Slime Boss"), 250))
    assert [(each.hp, each.amount("Poison")) for each in fight.present] == [(250, 0)] * 2
    fight = end_turn(poisoned(stage(against="Lagavulin"), 1))
    assert (fight.tally.hp_lost, fight.view().monsters[0].intent) == (0, "ATTACK")


def test_poison_has_no_cap():
    assert poison(play(poisoned(stage(["Catalyst+"]), 400), "Catalyst+")) == [1200]


def test_a_poison_kill_of_the_last_monster_wins_before_it_moves():
    fight = end_turn(poisoned(stage(against="Jaw Worm"), 500))
    assert (fight.result, fight.turn, fight.tally.hp_lost) == ("won", 1, 0)


def test_spore_cloud_skips_a_tick_after_a_poison_kill_but_not_after_a_kill_on_your_turn():
    fight = end_turn(poisoned(stage(against="2 Fungi Beasts"), 500))
    assert fight.hero.amount("Vulnerable") == 2
    fight = stage(["Slice"], against="2 Fungi Beasts")
    fight.present[0].hp = 1
    assert end_turn(play(fight, "Slice")).hero.amount("Vulnerable") == 1


def test_each_application_meets_artifact_sadistic_and_snecko_skull_on_its_own():
    fight = stage(["Bouncing Flask", "Catalyst"], powers={"Sadistic": 5}, relics=["Snake Skull"])
    fight.present[0].set_power("Artifact", 1)
    assert (poison(play(fight, "Bouncing Flask")), dealt(fight)) == ([8], 10)
    assert poison(play(fight, "Catalyst")) == [17]
    assert poison(play(stage(["Catalyst"], relics=["Snake Skull"]), "Catalyst")) == [0]


def test_envenom_counts_what_the_boot_adds_and_not_what_is_blocked():
    for block, amount in ((6, 0), (5, 1)):
        fight = stage(["Slice"], powers={"Envenom": 1}, relics=["Boot"])
        fight.present[0].block = block
        assert (poison(play(fight, "Slice")), dealt(fight)) == ([amount], 5 * amount)


@pytest.mark.parametrize("encounter", ["Gremlin Leader", "Reptomancer"])
def test_a_leader_that_dies_of_poison_takes_its_minions_with_it(encounter):
    fight = stage(against=encounter, relics=["The Specimen"])
    poisoned(fight, *[0 if enemy.amount("Minion") else 500 for enemy in fight.present])
    assert (end_turn(fight).result, fight.tally.hp_lost) == ("won", 0)


def test_a_minion_explodes_and_passes_its_poison_on():
    fight = stage(["Corpse Explosion"], against="Collector", relics=["The Specimen"])
    minion = summon(fight, "TorchHead", 0)
    minion.hp, minion.max_hp = 6, 40
    collector = fight.present[1]
    end_turn(play(fight, "Corpse Explosion"))
    # The Poison is what the minion had before its last tick, and is too late to tick this round.
    assert (minion.alive, collector.hp, collector.amount("Poison")) == (False, 460, 6)


def test_explosions_chain():
    fight = stage(["Corpse Explosion"] * 3 + ["Slice"], against="3 Cultists")
    for enemy, hp in zip(fight.present, (5, 10), strict=False):
        enemy.hp = enemy.max_hp = hp
    play(play(fight, "Corpse Explosion", at=1), "Corpse Explosion", "Corpse Explosion", "Slice")
    assert [enemy.hp for enemy in fight.present] == [500 - 2 * 5 - 10]


def test_the_awakened_ones_fall_explodes_and_clears_its_debuffs():
    fight = stage(["Corpse Explosion"], against="Awakened One", relics=["The Specimen"])
    first, second, boss = fight.present
    boss.hp, boss.max_hp = 6, 300
    end_turn(play(fight, "Corpse Explosion", at=2))
    assert (first.hp, second.hp, sorted(poison(fight)[:2])) == (200, 200, [0, 6])
    # It fell before the monsters moved, so it has already returned.
    assert (boss.hp, boss.amount("Poison"), boss.amount("CorpseExplosionPower")) == (300, 0, 0)


def test_a_darkling_that_falls_passes_its_poison_on_and_keeps_none():
    fight = poisoned(stage(["Slice"], against="3 Darklings", relics=["The Specimen"]), 7)
    fight.present[0].hp = 1
    assert poison(play(fight, "Slice")) in ([0, 7, 0], [0, 0, 7])


def test_a_poison_kill_draws_for_gremlin_horn_and_the_card_is_kept():
    fight = stage([], ["Bane"] + ["Slice"] * 5, against="2 Louse", relics=["Gremlin Horn"])
    assert names(end_turn(poisoned(fight, 500)).hand) == ["Bane"] + ["Slice"] * 5


@pytest.mark.parametrize("kind_of_luck", [luck, game_luck])
def test_the_specimen_picks_each_living_enemy_equally_often(kind_of_luck):
    start = poisoned(stage(["Slice"], against="3 Cultists", relics=["The Specimen"]), 9)
    start.present[0].hp = 1
    found = Counter()
    for seed in range(400):
        fight = start.clone()
        fight.luck = kind_of_luck(seed)
        found[tuple(poison(play(fight, "Slice")))] += 1
    assert set(found) == {(9, 0), (0, 9)} and near(found[9, 0], 400, 1 / 2)
