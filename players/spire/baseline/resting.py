"""Rest sites: rest below half HP, and otherwise upgrade."""

from typing import Final

from players.spire.baseline.deck import is_junk
from players.spire.baseline.offers import Offers, best, health, owns
from rulesets.spire.actions import Move
from rulesets.spire.view import View

_REST_BELOW: Final = 0.5
_OTHERWISE: Final = ("smith", "lift", "dig", "toke", "recall", "rest")
_LAST_CHANCE_FOR_RUBY: Final = 49  # the floor before the third boss


def choose_rest_option(view: View, offers: Offers) -> Move | None:
    order = [*_urgent(view), *_OTHERWISE]
    return best(offers, lambda option: -order.index(option.id) if option.id in order else -99)


def _urgent(view: View) -> list[str]:
    urgent = {
        "recall": view.floor >= _LAST_CHANCE_FOR_RUBY,
        "rest": health(view) < _REST_BELOW and not owns(view, "Mark of the Bloom"),
        "toke": any(map(is_junk, view.deck)),
    }
    return [id for id, holds in urgent.items() if holds] + ["recall"] * (view.act == 3)
