"""The odds that recorded fights cannot vouch for: the doubtful ones and high Ascensions."""

import pytest

from tests.rulesets.spire.fight.staging import end_turn
from tests.rulesets.spire.monsters.facing import (
    face,
    intent,
    meet,
    moves_over,
    odds_after,
    slay,
    strike,
    wait,
)

SPIT, TACKLE, LICK = "Corrosive Spit", "Tackle", "Lick"
DOUBLE, STRIKE, BITE = "Double Strike", "Snake Strike", "Big Bite"
QUICK, SPORES = "Quick Tackle", "Enfeebling Spores"
STANCE, SLAP, SLASH = "Defensive Stance", "Face Slap", "Heavy Slash"

ODDS = [
    ("SlaverRed", 0, [], {"Stab": 100}),
    ("SlaverRed", 0, ["Stab", "Scrape"], {"Entangle": 25, "Scrape": 75}),
    ("SlaverRed", 0, ["Stab", "Scrape", "Scrape"], {"Entangle": 25, "Stab": 75}),
    ("SlaverRed", 0, ["Stab", "Entangle", "Scrape", "Stab"], {"Stab": 45, "Scrape": 55}),
    ("SlaverRed", 0, ["Stab", "Entangle", "Stab", "Stab"], {"Scrape": 100}),
    ("SlaverRed", 0, ["Stab", "Entangle", "Scrape", "Scrape"], {"Stab": 100}),
    ("SlaverRed", 17, ["Stab", "Scrape"], {"Entangle": 25, "Stab": 75}),
    ("SlaverRed", 17, ["Stab", "Entangle", "Scrape"], {"Stab": 100}),
    ("Shelled Parasite", 16, [], {DOUBLE: 50, "Suck": 50}),
    ("Shelled Parasite", 17, [], {"Fell": 100}),
    ("Shelled Parasite", 0, ["Suck", "Fell"], {DOUBLE: 50, "Suck": 50}),
    ("Shelled Parasite", 0, ["Suck", "Stunned"], {DOUBLE: 50, "Suck": 50}),
    ("Shelled Parasite", 0, ["Suck", "Suck"], {"Fell": 20, DOUBLE: 80}),
    ("Healer", 16, ["Attack"], {"Attack": 60, "Buff": 40}),
    ("Healer", 17, ["Attack"], {"Buff": 100}),
    ("Healer", 0, ["Attack", "Attack"], {"Buff": 100}),
    ("Healer", 0, ["Buff", "Buff"], {"Attack": 100}),
    ("Nemesis", 0, [], {"Attack": 50, "Burns": 50}),
    ("Nemesis", 0, ["Attack", "Scythe"], {"Attack": 50, "Burns": 50}),
    ("Nemesis", 0, ["Burns", "Scythe", "Attack"], {"Scythe": 30, "Attack": 35, "Burns": 35}),
    ("Nemesis", 0, ["Attack", "Attack"], {"Scythe": 47.5, "Burns": 52.5}),
    ("Nemesis", 0, ["Burns"], {"Scythe": 47.5, "Attack": 52.5}),
    ("Reptomancer", 0, [], {"Summon": 100}),
    ("Reptomancer", 0, ["Summon"], {STRIKE: 33, "Summon": 33, BITE: 34}),
    ("Reptomancer", 0, ["Summon", STRIKE], {"Summon": 3300 / 67, BITE: 3400 / 67}),
    ("Reptomancer", 0, ["Summon", BITE], {STRIKE: 50, "Summon": 50}),
    ("Reptomancer", 0, ["Summon", "Summon"], {STRIKE: 66, BITE: 34}),
    ("Serpent", 16, [], {QUICK: 50, "Constrict": 50}),
    ("Serpent", 17, [], {"Constrict": 100}),
    ("Serpent", 0, [QUICK, QUICK], {"Constrict": 100}),
    ("Serpent", 17, ["Constrict"], {QUICK: 50, "Smash": 50}),
    ("WrithingMass", 0, [], {"Multi-Strike": 33, "Flail": 33, "Wither": 34}),
    ("FuzzyLouseNormal", 16, ["Grow"], {"Bite": 75, "Grow": 25}),
    ("FuzzyLouseNormal", 17, ["Grow"], {"Bite": 100}),
    ("FuzzyLouseDefensive", 17, ["Spit Web"], {"Bite": 100}),
    ("AcidSlime_S", 16, [], {TACKLE: 50, LICK: 50}),
    ("AcidSlime_M", 16, [], {SPIT: 30, TACKLE: 40, LICK: 30}),
    ("AcidSlime_M", 17, [TACKLE], {SPIT: 40, TACKLE: 40, LICK: 20}),
    ("AcidSlime_M", 17, [SPIT, SPIT], {TACKLE: 60, LICK: 40}),
    ("AcidSlime_M", 17, [TACKLE, TACKLE], {SPIT: 60, LICK: 40}),
    ("AcidSlime_M", 17, [LICK], {SPIT: 48, TACKLE: 52}),
    ("AcidSlime_L", 17, [TACKLE], {SPIT: 40, TACKLE: 30, LICK: 30}),
    ("AcidSlime_L", 17, [SPIT, SPIT], {TACKLE: 54, LICK: 46}),
    ("AcidSlime_L", 17, [TACKLE, TACKLE], {SPIT: 58, LICK: 42}),
    ("AcidSlime_L", 17, [LICK], {SPIT: 52, TACKLE: 48}),
    ("SpikeSlime_M", 16, [LICK], {"Flame Tackle": 30, LICK: 70}),
    ("SpikeSlime_M", 17, [LICK], {"Flame Tackle": 100}),
    ("SpikeSlime_L", 17, [LICK], {"Flame Tackle": 100}),
    ("SlaverBlue", 16, ["Rake"], {"Stab": 60, "Rake": 40}),
    ("SlaverBlue", 17, ["Rake"], {"Stab": 100}),
    ("GremlinNob", 17, ["Bellow"], {"Skull Bash": 33, "Rush": 67}),
    ("SnakePlant", 16, [SPORES, "Chomp"], {"Chomp": 65, SPORES: 35}),
    ("SnakePlant", 17, [SPORES, "Chomp"], {"Chomp": 100}),
    ("SnakePlant", 17, [SPORES, "Chomp", "Chomp"], {SPORES: 100}),
    ("Chosen", 16, [], {"Poke": 100}),
    ("Chosen", 17, [], {"Hex": 100}),
    ("Chosen", 17, ["Hex"], {"Debilitate": 50, "Drain": 50}),
    ("Chosen", 17, ["Hex", "Drain"], {"Zap": 40, "Poke": 60}),
    ("Champ", 18, [], {STANCE: 16, "Gloat": 15, SLAP: 25, SLASH: 44}),
    ("Champ", 19, [], {STANCE: 31, SLAP: 25, SLASH: 44}),
    ("Champ", 19, [SLAP], {STANCE: 31, SLASH: 69}),
    ("GiantHead", 17, ["Glare", "Count", "Glare"], {"Glare": 50, "Count": 50}),
    ("GiantHead", 18, ["Glare", "Count", "Glare"], {"It Is Time": 100}),
]


@pytest.mark.parametrize(("id", "level", "past", "odds"), ODDS)
def test_odds(id, level, past, odds):
    assert odds_after(*meet(id, level), *past) == pytest.approx(odds)


C, BLAST = "Charging", "Ultimate Blast"
AGONY, CROSS = "Agonizing Slash", "Cross Slash"
TO_BEAM = ["Spawn Orbs", "Flail", "Boost", "Flail", "Boost", "Hyper Beam"]


@pytest.mark.parametrize(
    ("id", "level", "moves"),
    [
        ("AcidSlime_S", 17, [LICK, TACKLE, LICK, TACKLE]),
        ("GremlinWizard", 16, [C, C, BLAST, C, C, C, BLAST, C, C, C, BLAST]),
        ("GremlinWizard", 17, [C, C, BLAST, BLAST, BLAST]),
        ("GremlinNob", 18, ["Bellow", *["Skull Bash", "Rush", "Rush"] * 2]),
        ("BanditLeader", 16, ["Mock", AGONY, CROSS, AGONY]),
        ("BanditLeader", 17, ["Mock", AGONY, CROSS, CROSS, AGONY]),
        ("BronzeAutomaton", 18, [*TO_BEAM, "Stunned", "Flail"]),
        ("BronzeAutomaton", 19, [*TO_BEAM, "Boost", "Flail"]),
    ],
)
def test_fixed_sequences(id, level, moves):
    assert moves_over(*meet(id, level), len(moves)) == moves


@pytest.mark.parametrize(
    ("last", "fresh", "implanted"),
    [
        ("Strong Strike", [0, 33.33, 33.33, 22.22, 11.11], [1.11, 37.08, 37.08, 24.72, 0]),
        ("Multi-Strike", [15.25, 0, 39, 30.5, 15.25], [17.83, 0, 46.11, 36.06, 0]),
        ("Flail", [14.29, 42.86, 0, 28.57, 14.29], [16.51, 50.09, 0, 33.4, 0]),
        ("Wither", [14, 36, 36, 0, 14], [16.13, 41.94, 41.94, 0, 0]),
        ("Implant", [11, 33.375, 33.375, 22.25, 0], [11, 33.375, 33.375, 22.25, 0]),
    ],
)
def test_the_writhing_mass_implants_until_it_has_done_so(last, fresh, implanted):
    fight, mass = meet("WrithingMass")

    def row():
        odds = odds_after(fight, mass, "Implant", last)
        return [odds.get(move.name, 0) for move in mass.kind.moves.values()]

    assert row() == pytest.approx(fresh, abs=0.02)
    mass.move = 4
    end_turn(fight)
    assert [card.id for card in fight.hero.deck] == ["Parasite"]
    assert not fight.hand + fight.draw + fight.discard
    assert row() == pytest.approx(implanted, abs=0.02)


@pytest.mark.parametrize(
    ("level", "missing", "past", "heals"),
    [
        (0, (8, 8), [], True),
        (0, (8, 7), [], False),
        (0, (30, 0), ["Buff", "Heal"], True),
        (0, (30, 0), ["Heal", "Heal"], False),
        (17, (10, 10), [], False),
        (17, (11, 10), [], True),
    ],
)
def test_the_mystic_heals_by_the_total_missing_hp(level, missing, past, heals):
    fight, mystic = meet("Healer", level)
    for enemy, lost in zip(fight.present, missing, strict=True):
        enemy.hp -= lost
    assert odds_after(fight, mystic, *past) == (
        {"Heal": 100} if heals else {"Attack": 60, "Buff": 40}
    )


def test_spire_growth_smashes_once_it_has_a_grip():
    fight, growth = meet("Serpent", 17)
    end_turn(fight)
    assert odds_after(fight, growth, "Constrict", "Smash") == {QUICK: 50, "Smash": 50}
    assert odds_after(fight, growth, "Smash", "Smash") == {QUICK: 100}
    assert odds_after(fight, growth, QUICK, QUICK) == {"Smash": 100}


def test_the_reptomancer_does_not_summon_a_fifth_dagger():
    fight = wait(face("Reptomancer", 18), 1)
    assert odds_after(fight, fight.present[2], "Summon", STRIKE) == pytest.approx(
        {STRIKE: 3300 / 67, BITE: 3400 / 67}
    )


@pytest.mark.parametrize(
    ("dead", "past", "odds"),
    [
        (2, ["Encourage"], {"Rally": 75, "Stab": 25}),
        (2, ["Rally"], {"Stab": 100}),
        (2, ["Stab"], {"Rally": 100}),
        (1, [], {"Rally": 50, "Encourage": 30, "Stab": 20}),
        (1, ["Rally"], {"Encourage": 60, "Stab": 40}),
        (1, ["Encourage"], {"Rally": 50, "Stab": 50}),
        (1, ["Stab"], {"Rally": 62.5, "Encourage": 37.5}),
        (0, ["Rally"], {"Encourage": 66, "Stab": 34}),
    ],
)
def test_the_gremlin_leader_counts_her_gremlins(dead, past, odds):
    fight, leader = meet("GremlinLeader")
    slay(fight, *fight.present[:dead])
    assert odds_after(fight, leader, *past) == pytest.approx(odds)


@pytest.mark.parametrize(
    ("past", "odds"),
    [
        (["Fireball"], {"Revive": 26, "Fireball": 45, "Buff": 29}),
        (["Revive"], {"Fireball": 71, "Buff": 29}),
        (["Buff"], {"Revive": 26, "Fireball": 74}),
        (["Buff", "Buff", "Fireball", "Fireball"], {"Revive": 26, "Buff": 74}),
        (["Fireball", "Buff"], {"Mega Debuff": 100}),
    ],
)
def test_the_collector_with_a_torch_head_dead(past, odds):
    fight = wait(face("Collector"), 1)
    slay(fight, fight.present[0])
    assert odds_after(fight, fight.present[-1], "Spawn", *past) == pytest.approx(odds)


def test_the_champ_angers_once_and_then_executes_every_third_turn():
    fight, champ = meet("Champ")
    strike(fight, champ, 210)
    assert intent(end_turn(fight).present[0]) != "Anger"
    strike(fight, champ, champ.block + 1)
    moves = moves_over(end_turn(fight), champ, 12)
    assert moves[0] == "Anger"
    assert [turn for turn, move in enumerate(moves) if move == "Execute"] == [1, 4, 7, 10]
    assert not {"Anger", "Taunt"} & set(moves[1:])


def test_the_champ_takes_his_stance_twice_at_most():
    fight, champ = meet("Champ", 19)
    assert moves_over(fight, champ, 60).count(STANCE) == 2
    assert odds_after(fight, champ, "Taunt") == {"Gloat": 31, SLAP: 25, SLASH: 44}
