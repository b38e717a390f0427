"""Features of the position, which are the same for all its actions."""

from typing import Final

from players.spire.features.columns import Row, add
from players.spire.features.paths import paths_onward
from players.spire.features.plays import power_amount
from players.spire.features.standoff import Standoff
from players.spire.features.traits import total_traits
from rulesets.spire.view import View

FLOORS_IN_AN_ACT: Final = 17
_KEYS: Final = ("ruby", "sapphire", "emerald")
_LEAST_TURN_DAMAGE: Final = 4


def state_row(view: View, now: Standoff | None) -> Row:
    health = view.hp / max(1, view.max_hp)
    row: Row = {
        f"screen {view.screen}": 1,
        f"act {view.act}": 1,
        "last act": view.act >= view.acts,
        "floor in act": view.floor / FLOORS_IN_AN_ACT - view.act + 1,
        "ascension": view.ascension / 10,
        "hp": view.hp / 40,
        "max hp": view.max_hp / 80,
        "health": 2 * health,
        "hp missing": (view.max_hp - view.hp) / 20,
        "low hp": max(0, 30 - view.hp) / 15,
        "belt full": None not in view.potions,
        "potions": (len(view.potions) - view.potions.count(None)) / 2,
        "relics": len(view.relics) / 10,
    }
    for relic in view.relics:
        row[f"relic:{relic.id}"] = 0.5
    if view.pick is not None:
        row[f"pick {view.pick.purpose}"] = 1
        row["picks left"] = view.pick.most / 3
    return row | (_between_fights(view) if now is None else _in_a_fight(now))


def _between_fights(view: View) -> Row:
    row = total_traits("deck", view.deck, 4 / max(1, len(view.deck)))
    for card in view.deck:
        add(row, f"deck:{card.id}", 0.5)
    row |= {
        f"boss:{view.boss}": 1,
        "cards": len(view.deck) / 15,
        "gold": view.gold / 150,
        "floors left": (FLOORS_IN_AN_ACT * view.acts - view.floor) / 20,
    }
    row |= {f"needs {key}": view.acts == 4 and key not in view.keys for key in _KEYS}
    return row | paths_onward(view)


def _in_a_fight(now: Standoff) -> Row:
    view, fight = now.view, now.fight
    cards = fight.hand + fight.draw + fight.discard
    row = total_traits("all", cards, 4 / max(1, len(cards)))
    row |= total_traits("hand", fight.hand, 0.5)
    turn_damage = max(_LEAST_TURN_DAMAGE, 12 * row.get("all damage", 0))
    turn_damage += 2 * max(0, now.powers.get("Strength", 0))
    row |= {
        f"{fight.room} fight": 1,
        "last fight": fight.room == "boss" and view.act >= view.acts,
        "turn": fight.turn / 4,
        "first turn": fight.turn == 1,
        "energy": fight.energy / 2,
        "block": fight.block / 10,
        "incoming": now.incoming / 15,
        "unblocked": now.unblocked / 10,
        "safe": not now.unblocked,
        "share of hp at risk": 2 * now.unblocked / max(1, view.hp),
        "lethal": now.unblocked >= view.hp,
        "enemy hp": now.enemy_hp / 60,
        "turns to win": now.enemy_hp / turn_damage / 2,
        "monsters": len(now.standing) - 1,
        "hand": len(fight.hand) / 4,
        "draw": len(fight.draw) / 10,
        "discard": len(fight.discard) / 10,
        "exhaust": len(fight.exhaust) / 5,
        "cards played": fight.cards_played / 3,
        f"attacks in three {fight.attacks_played % 3}": 0.5,
    }
    for card in fight.hand:
        add(row, f"hand:{card.id}", 0.5)
    for id, amount in now.powers.items():
        row[f"power:{id}"] = power_amount(amount)
    for place in now.standing:
        monster = fight.monsters[place]
        add(row, f"monster:{monster.id}", 1)
        add(row, f"intent {monster.intent}", 0.5)
        add(row, "hits coming", monster.hits / 3)
        add(row, "enemy block", monster.block / 15)
        for id, amount in now.enemy_powers[place].items():
            add(row, f"enemy power:{id}", power_amount(amount))
    return row
