"""The Spire's content as rows of plain data, keyed by the ids that views use."""

from typing import Any, TypeAlias

from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS, card_name, card_text, new_card
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.fight_view import Card
from rulesets.spire.monsters.base import MONSTERS, MoveDef
from rulesets.spire.monsters.steps import Attack
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.acts import ACTS

__all__ = ["cards", "encounters", "monsters", "potions", "relics"]

_Rows: TypeAlias = list[dict[str, Any]]


def cards() -> _Rows:
    """A row for each card, and another for its upgrade. The numbers are the printed ones."""
    return [
        _card(new_card(id, upgrades))
        for id, kind in CARDS.items()
        for upgrades in range(min(kind.most_upgrades, 1) + 1)
    ]


def relics() -> _Rows:
    return [
        {"id": id, "name": each.name, "character": _owner(id), "tier": each.tier, "text": each.text}
        for id, each in RELICS.items()
    ]


def potions() -> _Rows:
    return [
        {
            "id": id,
            "name": each.name,
            "character": _owner(id),
            "rarity": each.rarity,
            "text": each.text(each.potency),
        }
        for id, each in POTIONS.items()
    ]


def monsters(ascension: int = 0) -> _Rows:
    """A move's `damage` and `hits` are None where the fight decides them."""
    level = RULESET.settle_options({"ascension": ascension})["ascension"]
    return [
        {
            "id": id,
            "name": each.name,
            "boss": each.boss,
            "least_hp": each.lowest_hp[level],
            "most_hp": each.highest_hp[level],
            "powers": {power: amounts[level] for power, amounts in each.powers.items()},
            "moves": [_move(move, level) for move in each.moves.values()],
        }
        for id, each in MONSTERS.items()
    ]


def encounters() -> _Rows:
    """Those that an act's rooms draw from. `pool` is weak, strong, elite or boss."""
    return [
        {"name": name, "act": number, "pool": pool}
        for number, act in ACTS.items()
        for pool, names in (
            ("weak", act.weak),
            ("strong", [name for name, _ in act.strong]),
            ("elite", act.elites),
            ("boss", act.bosses),
        )
        for name in names
    ]


def _owner(id: str) -> str | None:
    return owner_of(id) or None


def _card(card: Card) -> dict[str, Any]:
    kind, upgrades = CARDS[card.id], card.upgrades
    return {
        "id": card.id,
        "upgrades": upgrades,
        "name": card_name(card),
        "character": _owner(card.id),
        "colour": kind.colour,
        "rarity": kind.rarity,
        "type": kind.type,
        "cost": card.cost,
        "target": kind.target(upgrades),
        "damage": kind.damage(card),
        "hits": kind.hits(card),
        "block": kind.block(card),
        "exhaust": kind.exhausts(upgrades),
        "ethereal": kind.ethereal(upgrades),
        "innate": kind.innate(upgrades),
        "text": card_text(card),
    }


def _move(move: MoveDef, level: int) -> dict[str, Any]:
    plain = [step.printed(level) for step in move.steps if type(step) is Attack]
    other = (None, None) if "attack" in move.intent.lower() else (0, 0)
    damage, hits = plain[0] if len(plain) == 1 else other
    return {"id": move.id, "name": move.name, "intent": move.intent, "damage": damage, "hits": hits}
