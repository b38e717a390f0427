"""`search` outside fights, and the fit behind it."""

import json

import numpy as np
import pytest

from benchmarks.spire_fit import training
from benchmarks.spire_fit.trials import Trial, trials_of_walk
from players.spire.search.appraisal import Appraiser
from players.spire.search.danger import (
    LOSS_OFFSET,
    deck_features,
    fitted,
    log_loss,
    model_from,
)
from rulesets.spire.actions import CHOOSE, DONE, move
from rulesets.spire.cards.base import new_card
from rulesets.spire.cards.pools import pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.run.acts import ACTS
from rulesets.spire.view import Node, Option
from tests.players.spire.racing import seated
from tests.rulesets.spire.run.staging import STARTERS, name_of, room, staged


def chosen(view, *options, may_leave=True):
    view = view._replace(options=options or view.options)
    actions = [move(CHOOSE, place) for place, each in enumerate(view.options) if each.enabled]
    action = seated("search").choose(view, actions + [DONE] * may_leave)
    return view.options[action.index] if action.kind == CHOOSE else None


def screen(name, **setup):
    return staged(**setup).view()._replace(screen=name)


def offer(id, price=0):
    return Option("card", card=new_card(id), group=1, price=price)


@pytest.mark.parametrize("character", CHARACTERS)
def test_the_model_knows_every_card_on_offer_and_every_hard_fight(character):
    model = fitted(character)
    assert {*pool(CHARACTERS[character].colour), *pool("colorless")} <= set(model.features)
    for act in (1, 2, 3):
        pools = ACTS[act]
        assert {*pools.bosses, *pools.elites, *dict(pools.strong)} <= set(model.heads)


def test_it_takes_a_strong_card_and_skips_a_bad_one():
    view = screen("rewards", floor=3)
    assert name_of(chosen(view, offer("Havoc"), offer("Immolate"))) == "Immolate"
    assert chosen(view, offer("Strike_R"), offer("Regret")) is None


def test_a_card_is_judged_for_the_deck_as_it_is():
    def gain(*deck):
        view = screen("rewards", act=2, deck=(*STARTERS, *deck))
        return Appraiser(fitted("ironclad"), view).adding(new_card("Demon Form"))

    assert gain() > gain("Demon Form", "Demon Form") + 0.01


def test_in_a_shop_it_pays_to_be_rid_of_a_curse():
    view = screen("shop", floor=5, gold=80, deck=(*STARTERS, "Regret"))
    assert chosen(view, offer("Havoc", 50), Option("removal", price=75)).kind == "removal"
    assert chosen(view, offer("Strike_R", 50)) is None


@pytest.mark.parametrize(("hp", "wanted"), [(12, "rest"), (80, "smith")])
def test_it_rests_only_when_it_needs_to(hp, wanted):
    assert chosen(room("rest", hp=hp).view()).id == wanted


def test_it_meets_an_elite_only_when_it_is_fit_to():
    elite, unknown = Node(1, 0, "elite", (0,)), Node(1, 1, "unknown", (0,))
    rests = [Node(row, 0, "rest", (0,)) for row in (2, 3, 4)]
    deck = (*STARTERS, "Immolate+", "Carnage+", "Shrug It Off", "Impervious", "Inflame+")

    def entered(hp):
        view = screen("map", hp=hp, deck=deck)._replace(map=(elite, unknown, *rests))
        options = [Option("node", node=node) for node in (elite, unknown)]
        return chosen(view, *options, may_leave=False).node

    assert (entered(80), entered(10)) == (elite, unknown)


def test_the_fit_recovers_a_planted_effect_and_stores_what_it_predicts(monkeypatch):
    monkeypatch.setattr(training, "STEPS", 300)
    monkeypatch.setattr(training, "PENALTY", {})
    decks = [[("Bash", 0), (other, 0)] for other in ("Cleave", "Anger")]
    trials = [Trial(0, n, "Champ", decks[n % 2], [], (20, 60)[n % 2], {}) for n in range(40)]
    table = training.tabulate(trials)
    network = training.Network(table)
    model = model_from(json.dumps(network.stored(table)))
    signals = [
        model.signal(model.holding(deck_features([new_card(*c) for c in deck]), 2, {}))
        for deck in decks
    ]
    predicted = [log_loss(model.heads["Champ"], signal) for signal in signals]
    assert predicted == pytest.approx(np.log([20 + LOSS_OFFSET, 60 + LOSS_OFFSET]), abs=0.03)
    assert predicted == pytest.approx(network.predict(table)[:2], abs=0.005)


def test_trials_repeat():
    first, again = (next(trials_of_walk("ironclad", 1, fitted("ironclad"))) for _ in range(2))
    assert first == again
    assert first.encounter in fitted("ironclad").heads
