"""Carrying out one outcome of the agenda.

A loss that names no card, relic or potion comes from a view that did not know which. It is drawn.
"""

from typing import Final, cast

from rulesets.spire.cards.base import new_card
from rulesets.spire.fight_view import Card, FightRoom
from rulesets.spire.luck.draws import MISC, POTION
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.run_base import UNSEEN_CARD_REWARD
from rulesets.spire.run import picks
from rulesets.spire.run.card_offers import card_reward
from rulesets.spire.run.changes import (
    change_gold,
    change_hp,
    change_max_hp,
    gain_card,
    remove_card,
    upgrade_card,
)
from rulesets.spire.run.deck import PICK_KINDS, candidates
from rulesets.spire.run.ending import end_run
from rulesets.spire.run.fights import start_fight
from rulesets.spire.run.loot import gain_potion, gain_relic, lose_relic, relic_for
from rulesets.spire.run.rewards import offers, rolled_amount
from rulesets.spire.run.state import Run
from rulesets.spire.view import Outcome

# On the agenda behind a room with which the game ends.
LAST_ROOM: Final = Outcome("other", id="last room")


def carry_out_next(run: Run) -> None:
    if run.agenda[0].offered:
        run.open("rewards", "reward", offers(run, run.take_offered()))
        return
    outcome, run.agenda = run.agenda[0], run.agenda[1:]
    if outcome.chance < 1 and not run.room_draws().chance(outcome.chance):
        return
    if outcome.kind == "curse" and run.agenda and run.agenda[0].among == "screenless":
        _gain_curse_with_relic(run, outcome)
    else:
        carry_out(run, outcome)


def _gain_curse_with_relic(run: Run, curse: Outcome) -> None:
    """The relic comes too late to stop the curse, but in time to act as it joins the deck."""
    hero = run.hero
    cards, relics = len(hero.deck), len(hero.relics)
    carry_out(run, curse)
    added = hero.deck[cards:]
    carry_out_next(run)
    for relic in hero.relic_hooks.all[relics:]:
        for card in added:
            relic.card_added(hero, card)


def carry_out(run: Run, outcome: Outcome) -> None:
    kind, hero = outcome.kind, run.hero
    if kind == "hp":
        change_hp(run, rolled_amount(run, outcome), attack=outcome.among == "attack")
    elif kind == "max_hp":
        change_max_hp(run, rolled_amount(run, outcome))
    elif kind == "gold":
        change_gold(run, rolled_amount(run, outcome))
    elif kind in ("card", "curse"):
        for card in _cards_to_gain(run, outcome):
            gain_card(run, card)
        if run.room == "neow":
            run.luck.order_deck(hero.deck)
    elif kind == "relic":
        gain_relic(run, relic_for(run, outcome))
    elif kind == "potion":
        gain_potion(run, run.room_draws(POTION).any_potion(hero.character))
    elif kind in PICK_KINDS:
        picks.ask(run, outcome)
    elif kind == "upgrade_random":
        cards = candidates(hero.deck, outcome)
        run.room_draws().shuffle(cards)
        for card in cards[: outcome.amount]:
            upgrade_card(run, card)
    elif kind == "lose_card":
        for card in _cards_to_lose(run, outcome):
            remove_card(run, card)
    elif kind == "lose_relic":
        lose_relic(run, outcome.id or run.room_draws().choice(list(hero.relics)))
    elif kind == "lose_potion":
        potion = outcome.id or run.room_draws().choice(
            [id for id in hero.potions if id is not None]
        )
        hero.potions[hero.potions.index(potion)] = None
        run.note("part with", POTIONS[potion].name)
    elif kind == "fight":
        if any(prize.up_to is not None for prize in run.agenda):
            run.luck.set_aside(MISC)
        start_fight(run, outcome.id, cast(FightRoom, outcome.among or "normal"))
    elif kind == "page":
        run.visit = run.visit._replace(page=outcome.amount)
        run.open("event", "event")
    elif outcome == UNSEEN_CARD_REWARD:
        card_reward(run, shown=False)
    elif outcome == LAST_ROOM:
        end_run(run, "won")


def _cards_to_gain(run: Run, outcome: Outcome) -> list[Card]:
    if outcome.card is not None:
        return [outcome.card]
    ids = [outcome.id] * outcome.amount if outcome.id else run.luck.random_cards(run, outcome)
    return [new_card(id) for id in ids]


def _cards_to_lose(run: Run, outcome: Outcome) -> list[Card]:
    if outcome.card is not None:
        return [outcome.card]
    if outcome.id:
        return [card for card in run.hero.deck if card.id == outcome.id][: outcome.amount]
    return [run.room_draws().choice(candidates(run.hero.deck, outcome))]
