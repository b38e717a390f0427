"""Which entry of the compendium is about a spot on the board."""

from rulesets.spire.cards.base import CARDS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight_view import NEUTRAL
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Option
from tourney.games.spire.tui.compendium.entries import Entry, entry_for
from tourney.games.spire.tui.scene import Scene, Spot, card_at, node_at


def subject_of(scene: Scene, spot: Spot) -> Entry | None:
    view, fight = scene.view, scene.view.fight
    if card := card_at(scene, spot):
        return entry_for("card", card.id)
    if (node := node_at(scene, spot)) and node.room == "boss":
        met = ENCOUNTERS[view.boss].possible_monsters()
        return entry_for("monster", min(id for id in met if MONSTERS[id].boss))
    match spot.kind:
        case "option":
            return _offered(view.options[spot.at])
        case "relic":
            return entry_for("relic", view.relics[spot.at].id)
        case "potion" if potion := view.potions[spot.at]:
            return entry_for("potion", potion)
        case "monster" if fight:
            return entry_for("monster", fight.monsters[spot.at].id)
        case "hero" if fight and fight.stance != NEUTRAL:
            return entry_for("keyword", fight.stance)
        case "hero" if fight and fight.powers:
            return entry_for("power", fight.powers[0].id)
        case "orb" if fight:
            is_empty = spot.at >= len(fight.orbs)
            return entry_for("keyword", "Channel" if is_empty else fight.orbs[spot.at].id)
    return None


def _offered(option: Option) -> Entry | None:
    """The relic or the potion itself, or the first thing that an event's option names."""
    if option.kind in ("relic", "potion"):
        return entry_for(option.kind, option.id)
    for outcome in option.outcomes:
        for section, registry in (("card", CARDS), ("relic", RELICS), ("potion", POTIONS)):
            if outcome.id in registry:
                return entry_for(section, outcome.id)
    return None
