"""Putting a run in a chosen place, and playing it by names instead of numbers."""

from collections import Counter

from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DONE, move
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.fight import turns
from rulesets.spire.luck.profile import DEFAULT
from rulesets.spire.run.game import Spire
from rulesets.spire.run.loot import gain_relic
from rulesets.spire.run.travel import enter_floor, lay_out_act, new_run, open_room
from rulesets.spire.view import Visit

STARTERS = CHARACTERS[IRONCLAD].deck


def new_game(seed=1, logging=False, **options):
    return RULESET.new_game(RULESET.settle_options(options), seed, logging)


def staged(
    seed=1,
    ascension=0,
    acts=3,
    act=1,
    floor=None,
    hp=50,
    max_hp=80,
    gold=200,
    deck=None,
    relics=(),
    potions=(),
    logging=False,
    luck="independent",
    profile=DEFAULT,
    character=IRONCLAD,
):
    """A game between rooms, with no screen open. A card is its id, with a + if upgraded."""
    run = new_run(ascension, acts, seed, logging, luck, profile, character)
    run.close()
    run.room, run.room_name, run.visit = "", "", Visit()
    if act > 1:
        run.act = act
        lay_out_act(run)
    run.floor = 17 * (act - 1) if floor is None else floor
    hero = run.hero
    hero.hp, hero.max_hp, hero.gold, hero.deck = hp, max_hp, gold, []
    hero.set_relics({})
    for card in CHARACTERS[character].deck if deck is None else deck:
        hero.add_card(new_card(card.rstrip("+"), card.count("+")))
    for relic in relics:
        hero.add_relic(relic)
    hero.potions[: len(potions)] = potions
    return Spire(run)


def enter(game, node):
    """Go to a node of this kind, from wherever the game is."""
    game.run.screens = game.run.agenda = ()
    game.run.path = (game.run.map[0].column,)
    enter_floor(game.run, node)
    game.advance()
    return game


def room(node, **setup):
    return enter(staged(**setup), node)


def event(id, **setup):
    game = staged(**setup)
    open_room(game.run, "event", id)
    game.advance()
    return game


def pick_up(relic, **setup):
    game = staged(**setup)
    game.run.room = "chest"
    gain_relic(game.run, relic)
    game.advance()
    return game


def name_of(option):
    return option.card.id if option.card and option.kind == "card" else option.id or option.kind


def offered(game, kind=None):
    return [name_of(o) for o in game.view().options if kind in (None, o.kind)]


def enabled(game):
    return [name_of(option) for option in game.view().options if option.enabled]


def options(game, kind):
    return [option for option in game.view().options if option.kind == kind]


def choose(game, *names):
    """Take the first option with each name in turn: its id, its card's id or its kind."""
    for name in names:
        found = [i for i, o in enumerate(game.view().options) if name in (name_of(o), o.kind)]
        assert found, f"{name} is not among {offered(game)}"
        game.apply(move(CHOOSE, found[0]))
    return game


def done(game):
    game.apply(DONE)
    return game


def win(game):
    """End the fight as if the last enemy had just died."""
    fight = game.run.fight
    fight.present.clear()
    fight.asking = None
    turns.run(fight)
    game.advance()
    return game


def cards(game):
    return Counter(card.id + "+" * card.upgrades for card in game.view().deck)


def relics(game):
    return [relic.id for relic in game.view().relics]


def counter(game, relic):
    return game.run.hero.relics[relic]


def near(count, trials, chance):
    """Within four standard deviations of what that chance gives."""
    return abs(count - trials * chance) <= 4 * (trials * chance * (1 - chance)) ** 0.5
