"""What was seen to happen between two decisions. The mod reports only states, so this is brief."""

from rulesets.spire.actions import CHOOSE, DONE, END_TURN, NONE, PLAY, USE_POTION, Move
from rulesets.spire.cards.base import card_name
from rulesets.spire.creature import HERO, NOBODY
from rulesets.spire.events import EVENTS
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.narration import Event, new_event
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Option, View


def narrate(before: View, move: Move, after: View) -> tuple[Event, ...]:
    events = []
    if move is not DONE:
        type, name, monster = action_parts(before, move)
        events.append(new_event(type, name, 0, move.target if monster else HERO, HERO, 0, monster))
    events += _monsters_moves(before, after)
    for unit, change in (("HP", after.hp - before.hp), ("gold", after.gold - before.gold)):
        if change:
            events.append(new_event("gain" if change > 0 else "lose", unit, abs(change)))
    if after.floor != before.floor and not after.result:
        place = EVENTS[after.event].name if after.event else after.room_name or after.room
        events.append(new_event("floor", place or "unknown", after.floor))
    if after.fight and (before.fight is None or before.fight.turn != after.fight.turn):
        events.append(new_event("turn", amount=after.fight.turn))
    return tuple(events)


def _monsters_moves(before: View, after: View) -> list[Event]:
    """Those of the monsters that lived through the round. They have no `source`."""
    if not (before.fight and after.fight) or after.fight.turn != before.fight.turn + 1:
        return []
    were, are = ([each.past_moves for each in it.monsters] for it in (before.fight, after.fight))
    if were == are:  # their turn was skipped
        return []
    shown = {(each.id, each.intent) for each in before.fight.monsters}
    events = []
    for monster in after.fight.monsters:
        kind = MONSTERS[monster.id]
        for made in [kind.moves[id] for id in monster.past_moves[-1:]]:
            # The last in its history may be an intent that was replaced, and never performed.
            if shown & {(kind.id, made.intent), (kind.id, "NONE")}:
                events.append(new_event("move", made.name, 0, NOBODY, source_name=kind.name))
    return events


def action_parts(view: View, move: Move) -> tuple[str, str, str]:
    """The type of the move's event, the name of what it uses, and that of any monster aimed at."""
    if move is END_TURN:
        return "end turn", "", ""
    if move.kind == CHOOSE:
        return "choose", option_name(view.options[move.index]).rstrip(".") + ".", ""
    monster = ""
    if view.fight is not None and move.target != NONE:
        monster = MONSTERS[view.fight.monsters[move.target].id].name
    if view.fight is not None and move.kind == PLAY:
        return "play", card_name(view.fight.hand[move.index]), monster
    potion = POTIONS[view.potions[move.index] or ""].name
    return "use" if move.kind == USE_POTION else "discard", potion, monster


def option_name(option: Option) -> str:
    if option.node is not None:
        return f"the {option.node.room} room in column {option.node.column + 1}"
    if option.kind in ("relic", "potion"):
        return RELICS[option.id].name if option.kind == "relic" else POTIONS[option.id].name
    if option.kind == "card" and option.card is not None:
        return card_name(option.card)
    return option.text or f"{option.amount or option.id} {option.kind}".strip().replace("_", " ")
