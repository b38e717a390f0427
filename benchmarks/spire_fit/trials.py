"""Simulated fights of realistic decks, each a little changed so that every card gets tried."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from players.spire.baseline import Baseline
from players.spire.baseline.offers import worthiest
from players.spire.search.choices import weigh_outside
from players.spire.search.danger import Model
from players.spire.search.pace import WEIGHTS
from players.spire.search.quick import play_quickly
from rulesets.rng import Rng, stream
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, Move
from rulesets.spire.cards.base import can_upgrade, new_card, upgraded
from rulesets.spire.cards.pools import pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight.terms import DIED
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.luck.independent_fight import luck_of
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.acts import ACTS
from rulesets.spire.view import View
from tourney.games.spire.training.runs import win_unplayed

# Enough to outlast most fights, so that a loss is measured and not cut off by death.
HP, MAX_HP = 170, 200
LOSS_FOR_ENEMY_HP_LEFT = 120
NODES = 24
RANDOM_PICKS = 0.2
NUDGED = (
    "damage",
    "block",
    "choice",
    "tempo",
    "survival",
    "future",
    "growth",
    "vulnerable",
    "weak",
    "poison",
    "orbs",
    "frost",
    "wrath",
)
NUDGE = 1.25
EVENT_CARDS = ("Ghostly", "Bite", "J.A.X.", "RitualDagger")
# These would spoil the measure: no fight at all, or a second life.
LEFT_OUT = ("NeowsBlessing", "Lizard Tail", "PrismaticShard")


class Trial(NamedTuple):
    walk: int
    floor: int
    encounter: str
    deck: list[tuple[str, int]]
    relics: list[str]
    loss: int
    nudges: dict[str, int]  # -1 or 1 for each of the race's weights


def trials_of_walk(character: str, seed: int, model: Model | None) -> Iterator[Trial]:
    rng = stream(seed, "fit")
    for view in walk(character, seed, model, rng):
        deck, relics = changed_deck(view, rng), changed_relics(view, rng)
        encounter, room = some_encounter(view.act, rng)
        with nudged_weights(rng) as nudges:
            loss = hp_lost(character, deck, relics, encounter, room, rng)
        cards = [(card.id, card.upgrades) for card in deck]
        yield Trial(seed, view.floor, encounter, cards, relics, loss, nudges)


@contextmanager
def nudged_weights(rng: Rng) -> Iterator[dict[str, int]]:
    """So that the same fights also show which way each weight should move."""
    usual = {name: getattr(WEIGHTS, name) for name in NUDGED}
    nudges = {name: rng.choice((-1, 1)) for name in NUDGED}
    for name, nudge in nudges.items():
        setattr(WEIGHTS, name, usual[name] * NUDGE**nudge)
    try:
        yield nudges
    finally:
        for name, weight in usual.items():
            setattr(WEIGHTS, name, weight)


def walk(character: str, seed: int, model: Model | None, rng: Rng) -> Iterator[View]:
    """The view at each fight of a run in which fights are won without being played."""
    game = RULESET.new_game(RULESET.settle_options({"character": character}), seed, logging=False)
    while not game.over:
        view, fight = game.view(0), game.run.fight
        if fight is None:
            game.apply(walking_choice(view, game.legal_actions(), model, rng))
            continue
        yield view
        win_unplayed(game, fight, fight.hero.max_hp * rng.between(55, 95) // 100)


def walking_choice(view: View, actions: tuple[Move, ...], model: Model | None, rng: Rng) -> Move:
    if view.screen in ("rewards", "boss relic") and rng.random() < RANDOM_PICKS:
        offers = [action for action in actions if action.kind == CHOOSE]
        if offers and all(view.options[each.index].kind in ("card", "relic") for each in offers):
            return rng.choice(offers)
    # Planning a route costs more than it adds to a deck's realism.
    judged = view.screen not in ("map", "rest", "event")
    worths = weigh_outside(model, view, actions) if model is not None and judged else {}
    return worthiest(worths) if worths else Baseline().choose(view, actions)


def changed_deck(view: View, rng: Rng) -> list[Card]:
    deck = [new_card(card.id, card.upgrades) for card in view.deck]
    for _ in range(rng.below(3)):
        deck.pop(rng.below(len(deck)))
    pools = (
        [pool(CHARACTERS[view.character].colour)] * 15
        + [pool("colorless")] * 3
        + [pool("curse"), EVENT_CARDS]
    )
    for _ in range(rng.below(5)):
        card = new_card(rng.choice(rng.choice(pools)))
        deck.append(upgraded(card) if can_upgrade(card) and rng.random() < 0.3 else card)
    for _ in range(rng.below(3)):
        place = rng.below(len(deck))
        card = deck[place]
        deck[place] = upgraded(card) if can_upgrade(card) else new_card(card.id)
    return deck


def changed_relics(view: View, rng: Rng) -> list[str]:
    relics = [relic.id for relic in view.relics if rng.random() > 0.12]
    relics += [rng.choice(sorted(found_by(view.character, RELICS))) for _ in range(rng.below(3))]
    return [id for id in dict.fromkeys(relics) if id not in LEFT_OUT]


def some_encounter(act: int, rng: Rng) -> tuple[str, str]:
    pools, roll = ACTS[act], rng.random()
    if roll < 0.42:
        return rng.choice(pools.bosses), "boss"
    if roll < 0.75:
        return rng.choice(pools.elites), "elite"
    return rng.choice(pools.strong)[0], "normal"


def hp_lost(
    character: str, deck: list[Card], relics: list[str], encounter: str, room: str, rng: Rng
) -> int:
    hero = Hero(HP, MAX_HP, character=character)
    hero.deck = [card._replace(uid=uid) for uid, card in enumerate(deck, 1)]
    hero.last_uid = len(deck)
    hero.set_relics({id: RELICS[id].counter for id in relics})
    fight = start_fight(hero, encounter, room, luck_of(rng.next64()))
    play_quickly(fight, rng, NODES)
    left, whole = fight.enemy_hp()
    return HP - hero.hp + (LOSS_FOR_ENEMY_HP_LEFT * left // whole if fight.result == DIED else 0)
