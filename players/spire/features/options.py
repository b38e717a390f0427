"""Features of a screen's options, card picks in a fight included."""

from typing import Final

from players.spire.features.columns import Row, add
from players.spire.features.paths import paths_through
from players.spire.features.standoff import Standoff
from players.spire.features.traits import traits
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, Move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight_view import Card
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Option, Outcome, View

_PARTINGS: Final = ("remove", "transform", "exhaust", "discard", "to_draw_bottom")
_UNITS: Final = {"hp": 10, "max_hp": 5, "gold": 100}


def option_row(view: View, now: Standoff | None, action: Move) -> Row:
    if action.kind == CHOOSE:
        return _choice(view, now, view.options[action.index])
    if action is DONE:
        row: Row = {f"leave {view.screen}": 1}
        return row | {f"leave {each.kind} behind": 1 for each in view.options if each.enabled}
    potion = view.potions[action.index]
    if action.kind != DISCARD_POTION:
        return {"drink outside": 1, f"drink:{potion}": 1}
    row = {action.kind: 1}
    offered = [each.id for each in view.options if each.kind == "potion"]
    for id in offered:
        add(row, f"potion:{id}", 1 / len(offered))
    add(row, f"potion:{potion}", -1)
    return row


def _choice(view: View, now: Standoff | None, option: Option) -> Row:
    row: Row = {f"{option.kind} on {view.screen}": 1}
    if option.price:
        row["price"] = option.price / 100
        row["share of gold"] = option.price / max(1, view.gold)
    if option.kind == "event":
        row[f"event:{view.event}:{option.id}"] = 1
        row["card seen"] = option.card is not None
        for outcome in option.outcomes:
            _add_outcome(row, view, outcome)
    elif option.card is not None:
        row |= _card(view, option.card) if now is None else _card_in_a_fight(now, option.card)
    elif option.node is not None:
        row |= paths_through(view, option.node)
        row |= {f"room {option.node.room}": 1, "burning": option.node.burning}
        row["flight"] = option.amount
    elif option.kind == "relic":
        row |= _relic(option.id)
    elif option.kind == "potion":
        row[f"potion:{option.id}"] = 1
    elif option.id:
        row[f"{option.kind} {option.id}"] = 1
        row["healing"] = min(option.amount, view.max_hp - view.hp) / 15
    return row


def _card(view: View, card: Card) -> Row:
    purpose = "obtain" if view.pick is None else view.pick.purpose
    if purpose == "upgrade":
        return {"upgrade": 1, f"upgrade:{card.id}": 1, **traits("upgrade", card.id, 0)}
    # What a card is worth having, it is worth not losing.
    sign = -1 if purpose in _PARTINGS else 1
    others = sum([each.id == card.id for each in view.deck]) - (sign < 0)
    row = {f"gain:{card.id}": 1.0, **traits("gain", card.id, card.upgrades)}
    row |= {"gain another": others > 0, "gain one of many": others / 2}
    return {name: sign * amount for name, amount in row.items()} | {f"to {purpose}": 1}


def _card_in_a_fight(now: Standoff, card: Card) -> Row:
    pick = now.view.pick
    purpose = "" if pick is None else pick.purpose
    row = {f"to {purpose}": 1.0, **traits("card", card.id, card.upgrades)}
    if purpose == "upgrade":
        row[f"upgrade:{card.id}"] = 0.5
    else:
        parting = purpose in _PARTINGS or (purpose == "to_draw_top" and card in now.fight.hand)
        row[f"keep:{card.id}"] = -1 if parting else 1
    row["picked cost"] = max(0, card.turn_cost) / 2
    row["picked is affordable"] = card.turn_cost <= now.fight.energy
    row["picked block needed"] = min(CARDS[card.id].block(card), now.unblocked) / 6
    return row


def _relic(id: str) -> Row:
    kind = RELICS.get(id)
    if kind is None:
        return {}
    return {f"take:{id}": 1, f"{kind.tier} relic": 1, "relic energy": kind.energy}


def _add_outcome(row: Row, view: View, outcome: Outcome) -> None:
    kind, chance = outcome.kind, outcome.chance
    amount = outcome.amount if outcome.up_to is None else (outcome.amount + outcome.up_to) / 2
    if kind == "hp":
        amount = min(amount, view.max_hp - view.hp)
        add(row, "outcome share of hp", 3 * chance * amount / max(1, view.hp))
        row["outcome near death"] = amount < 0 and view.hp + amount < 10
    add(
        row,
        f"outcome {kind} {'up' if amount > 0 else 'down'}",
        chance * amount / _UNITS.get(kind, 1),
    )
    add(row, "outcome rare", chance * (outcome.rarity == "rare"))
    if kind == "relic" and outcome.id:
        add(row, f"take:{outcome.id}", chance)
    elif kind in ("card", "curse", "lose_card") and outcome.id:
        add(row, f"gain:{outcome.id}", -chance if kind == "lose_card" else chance * amount)
