from rulesets.spire.fight.preview import preview
from tests.rulesets.spire.fight.staging import end_turn, stage, whole_view


def shown(fight):
    return preview(whole_view(fight))


def test_live_damage_and_block():
    powers = {"Strength": 3, "Weakened": 1, "Frail": 1}
    hand = ["Strike", "Defend", "Whirlwind", "Fiend Fire", "Second Wind"]
    fight = stage(hand, powers=powers, energy=2, against="3 Cultists", relics=["Chemical X"])
    fight.present[1].set_power("Vulnerable", 1)
    strike, defend, whirlwind, fiend_fire, second_wind = shown(fight).hand
    assert (strike.damage, strike.damage_to, strike.hits) == (6, (6, 10, 6), 1)
    assert (strike.text(1), defend.text()) == ("Deal 10 damage.", "Gain 3 Block.")
    assert (whirlwind.hits, fiend_fire.hits, second_wind.block_times) == (4, 4, 1)


def test_why_a_card_cannot_be_played():
    fight = stage(["Bash", "Wound", "Clash", "Secret Weapon", "Defend"], energy=1)
    assert [(card.playable, card.why_not) for card in shown(fight).hand] == [
        (False, "Not enough energy."),
        (False, "It is Unplayable."),
        (False, "Your hand is not all Attacks."),
        (False, "Your draw pile has no Attack."),
        (True, ""),
    ]


def test_hp_lost_counts_all_that_happens_before_the_next_turn():
    powers = {"Metallicize": 3, "Brutality": 1}
    fight = stage(["Burn"], powers=powers, against="Jaw Worm", relics=["Nilry's Codex"])
    assert shown(fight)[1:] == (11, 2 + 11 - 3, False)
    fight.hero.hp = 10
    assert shown(fight)[1:] == (11, 10, True)


def test_hidden_intents_add_nothing():
    fight = stage(["Burn"], against="Jaw Worm", relics=["Runic Dome"])
    assert shown(fight)[1:] == (0, 2, False)
    assert end_turn(fight).hero.hp == 80 - 13
