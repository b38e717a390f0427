"""When to drink, and which potions to keep."""

from collections.abc import Sequence
from typing import Final

from players.spire.baseline.offers import health, owns
from players.spire.baseline.situation import Situation
from rulesets.spire.actions import DISCARD_POTION, NONE, USE_POTION, Move, move
from rulesets.spire.view import View

# When a potion is at its best.
_AT_ONCE: Final = "at once"  # it lasts, so the sooner the better
_UNDER_ATTACK: Final = "under attack"
_WITH_ATTACKS: Final = "with attacks in hand"
_WHEN_HURT: Final = "when hurt"
_LAST_RESORT: Final = "as a last resort"

# Each with its worth in gold.
POTION_USES: Final = {
    "FairyPotion": (130, _LAST_RESORT),
    "Fruit Juice": (90, _AT_ONCE),
    "HeartOfIron": (95, _AT_ONCE),
    "CultistPotion": (90, _AT_ONCE),
    "EntropicBrew": (85, _AT_ONCE),
    "BloodPotion": (70, _WHEN_HURT),
    "Regen Potion": (70, _WHEN_HURT),
    "Strength Potion": (65, _AT_ONCE),
    "Dexterity Potion": (60, _AT_ONCE),
    "EssenceOfSteel": (60, _AT_ONCE),
    "Fire Potion": (58, _AT_ONCE),
    "Block Potion": (56, _UNDER_ATTACK),
    "PowerPotion": (55, _AT_ONCE),
    "LiquidBronze": (50, _AT_ONCE),
    "DistilledChaos": (50, _UNDER_ATTACK),
    "Weak Potion": (45, _UNDER_ATTACK),
    "FearPotion": (45, _WITH_ATTACKS),
    "Explosive Potion": (45, _AT_ONCE),
    "AttackPotion": (45, _AT_ONCE),
    "DuplicationPotion": (40, _WITH_ATTACKS),
    "Energy Potion": (40, _UNDER_ATTACK),
    "SteroidPotion": (40, _WITH_ATTACKS),
    "SkillPotion": (38, _UNDER_ATTACK),
    "ColorlessPotion": (35, _AT_ONCE),
    "SpeedPotion": (35, _UNDER_ATTACK),
    "Swift Potion": (30, _UNDER_ATTACK),
    "SmokeBomb": (30, _LAST_RESORT),
    "BlessingOfTheForge": (28, _AT_ONCE),
    "Ancient Potion": (25, _AT_ONCE),
    "SneckoOil": (25, _UNDER_ATTACK),
    "LiquidMemories": (25, _UNDER_ATTACK),
    "GamblersBrew": (15, _UNDER_ATTACK),
    "ElixirPotion": (10, _UNDER_ATTACK),
    "GhostInAJar": (110, _UNDER_ATTACK),
    "FocusPotion": (80, _AT_ONCE),
    "EssenceOfDarkness": (70, _AT_ONCE),
    "Ambrosia": (85, _WITH_ATTACKS),
    "Poison Potion": (50, _AT_ONCE),
    "CunningPotion": (50, _AT_ONCE),
    "PotionOfCapacity": (45, _AT_ONCE),
    "BottledMiracle": (45, _AT_ONCE),
    "StancePotion": (40, _UNDER_ATTACK),
}
_UNKNOWN: Final = (20, _UNDER_ATTACK)
_HEAVY_BLOW: Final = 10
_LOW_HEALTH: Final = 0.3
_HURT: Final = 0.75
_ENEMY_HP_WORTH_A_POTION: Final = 30


def potion_worth(id: str) -> int:
    return POTION_USES.get(id, _UNKNOWN)[0]


def potion_in_fight(now: Situation, actions: Sequence[Move], loss: int) -> Move | None:
    """`loss` is the HP that this turn would cost after the cards that are planned."""
    view = now.view
    dying = loss >= view.hp
    hard_fight = now.fight.room != "normal" or view.hp - loss < _LOW_HEALTH * view.max_hp
    # With a full belt the next drop would be wasted, so the poorest potion is spent freely.
    spare = _poorest_slot(view) if now.fight.turn <= 2 else None
    for action in actions:
        if action.kind != USE_POTION or action.target not in (NONE, now.target):
            continue
        when = POTION_USES.get(view.potions[action.index] or "", _UNKNOWN)[1]
        worthwhile = (hard_fight or action.index == spare) and _is_time(now, when, loss)
        if dying or (worthwhile and now.enemy_hp >= _ENEMY_HP_WORTH_A_POTION):
            return action
    return None


def _is_time(now: Situation, when: str, loss: int) -> bool:
    if when == _UNDER_ATTACK:
        return loss >= _HEAVY_BLOW
    if when == _WITH_ATTACKS:
        return not now.asleep and sum(card.playable and card.hits > 0 for card in now.hand) >= 2
    if when == _WHEN_HURT:
        return health(now.view) < _HURT
    return when == _AT_ONCE


def potion_between_fights(view: View, actions: Sequence[Move]) -> Move | None:
    for action in actions:
        id = view.potions[action.index] if action.kind == USE_POTION else None
        if id == "Fruit Juice" or (id == "BloodPotion" and health(view) < _LOW_HEALTH):
            return action
    return None


def make_room(view: View) -> Move | None:
    """Throw away the poorest potion if a better one lies among the rewards."""
    slot = _poorest_slot(view)
    if slot is None or owns(view, "Sozu"):
        return None
    found = [potion_worth(option.id) for option in view.options if option.kind == "potion"]
    better = max(found, default=0) > potion_worth(view.potions[slot] or "")
    return move(DISCARD_POTION, slot) if better else None


def _poorest_slot(view: View) -> int | None:
    """None unless every slot is taken."""
    held = [potion_worth(id) for id in view.potions if id is not None]
    return held.index(min(held)) if held and len(held) == len(view.potions) else None
