"""A new field of a fight fails here until the search's key has it, or it is listed below."""

from players.spire.search.positions import fingerprint
from rulesets.spire.fight_view import Orb
from tests.rulesets.spire.fight.fields import FIELDS, base_fight, changed
from tests.rulesets.spire.fight.staging import play, stage

# By reason. A key compares the positions that one turn of one fight can reach.
LEFT_OUT = {
    "it is the same in all of them": """
        Fight.encounter Fight.room Fight.logging Hero.character Hero.ascension Hero.orb_slots
        Hero.in_fight Enemy.kind Card.bottled
    """,
    "it is at rest whenever the player chooses a play": """
        Fight.phase Fight.playing Fight.fate Fight.to_act Fight.queue Fight.line Fight.asking
    """,
    "it has no bearing on the rest of the fight": """
        Fight.events Fight.places Fight.last_uid Hero.last_uid Card.uid Hero.gold Hero.gold_gained
        Hero.deck Tally.actions Tally.hp_lost Tally.damaged Tally.biggest_hit Tally.killer
        Tally.most_cards_in_turn Tally.gold_recovered Tally.timed_out Tally.healed_after
    """,
    "a player cannot know it": "Fight.luck",
    "it changes along with HP, powers, a pile or the cards played, which the key has": """
        Fight.result Fight.enemies Hero.alive Hero.max_hp Hero.relics Tally.times_hurt
        Tally.known_bottom Enemy.alive Enemy.left Enemy.max_hp Enemy.past Enemy.done Enemy.memory
        Enemy.held
    """,
}
# The Ironclad's ratings rest on a key without these.
LEFT_OUT_FOR_THE_IRONCLAD = """
    Fight.turn Fight.cards_played Fight.attacks_played Fight.skills_played Fight.discarded
    Fight.powers_played Fight.last_played Fight.memory Fight.orbs Fight.next_turn_cards
    Tally.known_top Hero.extras Enemy.extras Card.cost Card.free Card.growth Card.retained
"""


def missed(character):
    base = fingerprint(base_fight(character))
    return {field for field in FIELDS if fingerprint(changed(field, character)) == base}


def test_the_key_tells_apart_every_field_that_is_not_listed():
    assert missed("silent") == set(" ".join(LEFT_OUT.values()).split())


def test_the_ironclads_key_is_coarser():
    coarser = missed("ironclad") - missed("silent")
    assert coarser == set(LEFT_OUT_FOR_THE_IRONCLAD.split())


def test_the_order_of_orbs_and_a_dark_orbs_store_count():
    fight, keys = stage(character="defect"), set()
    for orbs in ([("Frost",), ("Dark", 6)], [("Dark", 6), ("Frost",)], [("Dark", 12), ("Frost",)]):
        fight.orbs = tuple(Orb(*each) for each in orbs)
        keys.add(fingerprint(fight))
    assert len(keys) == 3


def test_the_order_of_plays_counts_only_while_a_card_in_hand_asks_for_it():
    def keys(held):
        fights = [stage(["Strike", "Defend", held], character="watcher") for _ in range(2)]
        play(fights[0], "Strike", "Defend")
        play(fights[1], "Defend", "Strike")
        return {fingerprint(fight) for fight in fights}

    assert (len(keys("Eruption")), len(keys("Follow-Up"))) == (1, 2)
