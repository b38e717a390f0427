"""Further features, of what the Silent, the Defect and the Watcher have and the Ironclad lacks."""

from typing import Final

from players.spire.features.columns import Row, add
from rulesets.spire.actions import CHOOSE, PLAY, Move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.fight.orbs import orb_numbers
from rulesets.spire.fight.preview import preview
from rulesets.spire.fight.terms import DRAW_TOP
from rulesets.spire.fight_view import FightView
from rulesets.spire.powers.common import FOCUS
from rulesets.spire.view import View

# What cards count in `FightView.memory`.
COUNTS: Final = ("Lightning channelled", "Frost channelled", "Mantra gained")


def position_row(view: View) -> Row:
    row: Row = {f"character {view.character}": 1, "orb slots": view.orb_slots / 3}
    if (fight := view.fight) is None:
        return row
    # The Ironclad's sums know nothing of Frost or Poison, so the engine plays the round out.
    ending = preview(view)
    memory = dict(fight.memory)
    row |= {
        "hp lost by ending the turn": ending.hp_lost / 10,
        "dies by ending the turn": ending.lethal,
        f"stance {fight.stance}": 1,
        "discarded": fight.discarded / 2,
        "powers played": fight.powers_played / 2,
        f"last played {fight.last_played or 'nothing'}": 1,
        **{name: memory.get(name, 0) / 4 for name in COUNTS},
    }
    for place, card in enumerate(fight.draw_top):
        add(row, f"top:{card.id}", 1 / (1 + place))
    for card in fight.next_turn_cards:
        add(row, f"top:{card.id}", 1)
    return row | _orbs(fight)


def action_row(view: View, action: Move) -> Row:
    row: Row = {}
    if action.kind == PLAY and view.fight is not None:
        card = view.fight.hand[action.index]
    elif action.kind == CHOOSE and (offered := view.options[action.index].card):
        card = offered
        if view.pick is not None and view.pick.source == DRAW_TOP:
            row["place in the pile"] = (1 + action.index) / 2
    else:
        return row
    return row | {"stays in hand": card.retained or CARDS[card.id].retains(card.upgrades)}


def _orbs(fight: FightView) -> Row:
    focus = sum(power.amount for power in fight.powers if power.id == FOCUS)
    row: Row = {
        "orb slots": fight.orb_slots / 3,
        "empty orb slots": (fight.orb_slots - len(fight.orbs)) / 3,
    }
    for place, orb in enumerate(fight.orbs, 1):
        passive, evoked = orb_numbers(orb, focus)
        row[f"orb {place} {orb.id}"] = 1
        row[f"orb {place} evoked"] = evoked / 8
        add(row, f"{orb.id} each turn", passive / 4)
    return row
