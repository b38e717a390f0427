"""Visiting an event, and summing up what it did."""

from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import RunRelic
from tests.rulesets.spire.run import staging
from tests.rulesets.spire.run.staging import cards, choose, relics

# With this, rounding down, up and to the nearest differ for most of the percentages.
MAX_HP = 83


def visit(id, **setup):
    """The hero has 50 HP and 200 gold. Random relics are ones that do nothing outside fights."""
    game = staging.event(id, **{"max_hp": MAX_HP} | setup)
    game.run.relics_gone = frozenset(id for id in RELICS if isinstance(RELICS[id], RunRelic))
    return game


def effect(game, *choices):
    """What differs after the choices. The screen is left out if it is the map."""
    before, deck, held = game.view(), cards(game), relics(game)
    after = choose(game, *choices).view()
    found = {
        "hp": after.hp - before.hp,
        "max_hp": after.max_hp - before.max_hp,
        "gold": after.gold - before.gold,
        "gain": sorted((cards(game) - deck).elements()),
        "lose": sorted((deck - cards(game)).elements()),
        "relics": [
            id if RELICS[id].tier == "special" else "?" for id in relics(game) if id not in held
        ],
        "lost_relics": [id for id in held if id not in relics(game)],
        "screen": "" if after.screen == "map" else after.screen,
    }
    return {key: value for key, value in found.items() if value}
