"""What a position in a fight is worth, in HP."""

from typing import Final

from players.spire.baseline.potions import POTION_USES, potion_worth
from players.spire.search.race import future_loss
from players.spire.search.yields import PLAIN_YIELDS, yield_of
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight.damage import DIVINITY_FACTOR, WRATH_FACTOR
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.orbs import orb_numbers
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import CALM, DIED, DIVINITY, FLED, FROST, WRATH
from rulesets.spire.fight.turns import will_be_retained
from rulesets.spire.fight_view import Card
from rulesets.spire.relics.recovery import USED_UP

_DEATH: Final = -1000.0
_FLIGHT: Final = -25.0  # the rewards that are left behind
_VICTORY: Final = 2.0
_PER_MAX_HP: Final = 2.5
_PER_GOLD: Final = 0.08
_PER_DECK_CARD: Final = -12.0  # only a curse joins the deck in a fight
_POWER_EXHAUSTED: Final = -4.0
_ASLEEP: Final = 8.0
# Below this much HP, now or expected at the fight's end, each point counts for more.
_LOW_HP: Final = 20.0
_NEAR_DEATH_NOW: Final = 0.03
_NEAR_DEATH_LATER: Final = 0.6
# For each stack, of the powers that the race leaves out.
_PER_STACK: Final = {
    "Artifact": 1.5,
    "Buffer": 8.0,
    "Next Turn Block": 0.6,
    "Vigor": 0.3,
    "Energized": 1.6,
    "EnergizedBlue": 1.6,
    "Draw Card": 0.9,
    "Phantasmal": 6.0,
    "Night Terror": 2.5,
    "Mantra": 1.0,
    "Collect": 2.5,
    "FreeAttackPower": 2.2,
}
_PER_STANCE: Final = {CALM: 3.2, WRATH: -1.5}
# What a card that is retained adds to the next turn.
_RETAINED_DAMAGE: Final = 0.15
_RETAINED_BLOCK: Final = 0.3
_RETAINED_ENERGY: Final = 2.4
_RETAINED_STANCE: Final = 2.5
_PER_DECK_GROWTH: Final = 2.5  # of Block that a card keeps for the run
_PER_DECK_UPGRADE: Final = 6.0
_PER_DAMAGE: Final = 0.4  # that the hand can still deal, in choosing which lines to extend
_POTION_WORTH: Final = {id: float(potion_worth(id)) for id in POTION_USES}
_ANY_POTION: Final = 30.0


def worth(fight: Fight, potion_price: float, turn_open: bool) -> float:
    """`potion_price` is in HP for each gold that a potion is worth.

    While the turn is open, the attacks that the monsters intend are still to be paid for.
    """
    hero = fight.hero
    if fight.result == DIED:
        return 2 * _DEATH - _enemy_hp(fight)
    total = _PER_MAX_HP * hero.max_hp + _PER_DECK_CARD * len(hero.deck)
    total += _PER_GOLD * (hero.gold + fight.tally.gold_recovered)
    for potion in hero.potions:
        if potion is not None:
            total += potion_price * _POTION_WORTH.get(potion, _ANY_POTION)
    if hero.relics.get("Lizard Tail", USED_UP) != USED_UP:
        total += 0.5 * hero.max_hp
    if hero.character != IRONCLAD:
        total += _lasting_gains(fight)
    if fight.result:
        return total + hero.hp + (_FLIGHT if fight.result == FLED else _VICTORY)

    hp, block = hero.hp, hero.block
    if turn_open:
        block += _block_to_come(fight) - _incoming(fight)
        if block < 0:
            hp, block = hp + block, 0
    if "EndTurnDeath" in hero.powers:
        total += _DEATH
    future = future_loss(fight, block if _keeps_block(fight) else 0)
    later = hp - future
    # What ends with the fight must never be worth more than ending it.
    total += later + min(_other_assets(fight), 0.7 * future)
    if later < _LOW_HP:
        total -= _NEAR_DEATH_LATER * (_LOW_HP - later)
    if hp <= 0:
        return total + _DEATH
    if hp < _LOW_HP:
        total -= _NEAR_DEATH_NOW * (_LOW_HP - hp) * (_LOW_HP - hp)
    return total


def cost_to_come(fight: Fight) -> float:
    """The HP that `worth` expects the fight to cost, after a turn that the monsters have ended."""
    future = future_loss(fight, fight.hero.block if _keeps_block(fight) else 0)
    return future - min(_other_assets(fight), 0.7 * future)


def stance_promise(fight: Fight) -> float:
    """What `worth` misses in a turn of Wrath or Divinity that is not over."""
    factor = DIVINITY_FACTOR if fight.stance == DIVINITY else WRATH_FACTOR
    damage, way_out = 0.0, False
    for card in fight.hand:
        gives = yield_of(card.id, card.upgrades)
        if card.turn_cost <= fight.energy:
            damage += gives.damage
            extra = gives.extra
            way_out = way_out or (extra is not None and extra.stances > 0 and not extra.wrath)
    damage = min(damage, 10.0 * (fight.energy + 1))
    can_win = factor * damage >= 0.8 * _enemy_hp(fight)
    promise = _PER_DAMAGE * (factor - 1) * damage
    if can_win and "EndTurnDeath" in fight.hero.powers:
        promise -= _DEATH
    if fight.stance == WRATH and (way_out or can_win):
        incoming = _incoming(fight)
        out_of_wrath = incoming / WRATH_FACTOR
        promise += incoming - out_of_wrath
        if out_of_wrath < fight.hero.hp + fight.hero.block <= incoming:
            promise -= _DEATH
    return promise


def _keeps_block(fight: Fight) -> bool:
    return "Barricade" in fight.hero.powers or "Blur" in fight.hero.powers


def _lasting_gains(fight: Fight) -> float:
    """What Self Repair, Genetic Algorithm and Lesson Learned give beyond this fight."""
    hero = fight.hero
    total = float(min(hero.powers.get("Repair", 0), hero.max_hp - hero.hp))
    for card in hero.deck:
        total += _PER_DECK_UPGRADE * card.upgrades
        if card.id == "Genetic Algorithm":
            total += _PER_DECK_GROWTH * card.growth
    return total


def _enemy_hp(fight: Fight) -> int:
    total = 0
    for enemy in fight.present:
        total += enemy.hp
    return total


def _block_to_come(fight: Fight) -> int:
    hero = fight.hero
    block = hero.powers.get("Metallicize", 0) + hero.powers.get("Plated Armor", 0)
    for orb in fight.orbs:
        if orb.id == FROST:
            block += orb_numbers(orb, hero.powers.get("Focus", 0))[0]
    return block + 6 if not hero.block and "Orichalcum" in hero.relics else block


def _incoming(fight: Fight) -> int:
    total = 0
    for enemy in fight.present:
        if enemy.alive and enemy.powers.get("Poison", 0) < enemy.hp:
            damage, hits = intended_attack(fight, enemy)
            total += damage * hits
            if enemy.powers.get("Explosive", 0) == 1:
                total += 30
    return total


def _other_assets(fight: Fight) -> float:
    hero = fight.hero
    total = 0.0
    for power, amount in hero.powers.items():
        if power in _PER_STACK:
            total += _PER_STACK[power] * amount
        elif power == "Regeneration":
            total += min(0.4 * amount * (amount + 1), float(hero.max_hp - hero.hp))
        elif power.startswith("TheBomb"):
            total += min(16.0, 0.15 * _enemy_hp(fight))
    total += _PER_STANCE.get(fight.stance, 0.0)
    for card in fight.hand:
        if will_be_retained(card):
            total += _when_retained(card)
    for card in fight.exhaust:
        if PLAIN_YIELDS[card.id].power:
            total += _POWER_EXHAUSTED
    for enemy in fight.present:
        # A high count cuts the next turn short.
        total -= 2.5 * max(0, enemy.powers.get("Time Warp", 0) - 8)
        if fight.turn < 3 and enemy.alive and enemy.kind.move(enemy.move).intent == "SLEEP":
            total += _ASLEEP
    return total


def _when_retained(card: Card) -> float:
    gives = yield_of(card.id, card.upgrades)
    total = (_RETAINED_DAMAGE * gives.damage + _RETAINED_BLOCK * gives.block) / max(
        0.5, gives.weight
    )
    extra = gives.extra
    if extra is not None:
        total += _RETAINED_STANCE * extra.stances + extra.drawn
        if not card.cost:
            total += _RETAINED_ENERGY * extra.energy * (1 + card.upgrades)
    return total
