"""What a change to the deck or the relics is worth against the fights still to come.

A gain is a fall in the model's log loss: 0.05 is about 5 HP against a boss that costs 60.
"""

from collections import Counter
from typing import Final

from players.spire.search.danger import (
    Features,
    Head,
    Model,
    Signal,
    card_features,
    features_of,
    log_loss,
    relic_features,
    shifted,
    signal_of,
)
from rulesets.spire.cards.base import upgraded
from rulesets.spire.fight_view import Card
from rulesets.spire.run.acts import ACTS
from rulesets.spire.view import View

LAST_FITTED_ACT: Final = 3
_FLOORS_IN_AN_ACT: Final = 17
# How much each act's fights count, and within an act its boss, elites and ordinary fights.
_THIS_ACT: Final = 1.0
_LATER_ACT: Final = 0.8
_BOSS: Final = 0.6
_ELITES: Final = 0.25
_ORDINARY: Final = 0.15
_ORDINARY_COUNTED: Final = 3  # the commonest
# What the fitted fights, each judged alone, cannot show: it is for each floor still to climb.
_GROWS_WITH_THE_RUN: Final = {"Feed": 0.0015, "RitualDagger": 0.001, "HandOfGreed": 0.0005}


class Judge:
    def __init__(self, model: Model, view: View) -> None:
        self.model = model
        self.view = view
        self.held = Counter(card.id for card in view.deck)
        self.signal = signal_of(model, features_of(view.deck, [each.id for each in view.relics]))
        self._tests = self._fights_to_come()
        self._danger = self._danger_with(self.signal)

    def adding(self, card: Card) -> float:
        floors_left = max(0, _FLOORS_IN_AN_ACT * self.view.acts - self.view.floor)
        growth = 0.0 if self.held[card.id] else _GROWS_WITH_THE_RUN.get(card.id, 0.0)
        joining = card_features(card.id, card.upgrades, self.held[card.id] > 0)
        return self._gain(joining, {}) + growth * floors_left

    def removing(self, card: Card) -> float:
        return self._gain({}, card_features(card.id, card.upgrades, self.held[card.id] > 1))

    def upgrading(self, card: Card) -> float:
        better = card_features(card.id, upgraded(card).upgrades, False)
        return self._gain(better, card_features(card.id, card.upgrades, False))

    def taking(self, relic: str, in_place_of: str = "") -> float:
        return self._gain(relic_features(relic), relic_features(in_place_of) if in_place_of else {})

    def signal_after(self, floors: float) -> Signal:
        """Of this deck with the usual gains of that many floors."""
        return shifted(self.signal, self.model.per_floor, floors)

    def _gain(self, joining: Features, leaving: Features) -> float:
        signal = shifted(self.signal, signal_of(self.model, joining))
        return self._danger - self._danger_with(shifted(signal, signal_of(self.model, leaving), -1))

    def _danger_with(self, signal: Signal) -> float:
        return sum([weight * log_loss(head, signal) for weight, head in self._tests])

    def _fights_to_come(self) -> list[tuple[float, Head]]:
        """Each with its weight, and met by the deck as it will have grown by then."""
        view = self.view
        last = min(max(view.acts, view.act), LAST_FITTED_ACT)
        boss_beaten = view.floor >= _FLOORS_IN_AN_ACT * view.act - 1
        first = min(view.act + boss_beaten, last)
        tests: list[tuple[float, Head]] = []
        for act in range(first, last + 1):
            pools = ACTS[act]
            to_boss = max(0, _FLOORS_IN_AN_ACT * act - 1 - view.floor)
            on_the_way = min(1.0, to_boss / 10)
            midway = max(to_boss / 2, to_boss - 7)
            bosses = (view.boss,) if view.boss in pools.bosses else pools.bosses
            ordinary = tuple([name for name, _ in pools.strong[:_ORDINARY_COUNTED]])
            for names, share, floors in (
                (bosses, _BOSS, to_boss),
                (pools.elites, _ELITES * on_the_way, midway),
                (ordinary if act == first else (), _ORDINARY * on_the_way, midway),
            ):
                weight = share * (_THIS_ACT if act == first else _LATER_ACT)
                for name in names:
                    head = self.model.heads[name]
                    grown = head._replace(bias=shifted(head.bias, self.model.per_floor, floors))
                    tests.append((weight / len(names), grown))
        total = sum([weight for weight, _ in tests])
        return [(weight / total, head) for weight, head in tests]
