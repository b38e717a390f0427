"""Runs in which every view is compared with the game that is sampled from it."""

import json
from collections import Counter

from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.cards.pools import ANY_COLOUR, pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.creature import AT_RANDOM
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.events import EVENTS
from rulesets.spire.fight.picks import PICKERS
from rulesets.spire.fight.terms import AUTO, AUTO_EXHAUST, ENEMIES_TO_ACT
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.travel import open_room
from tests.rulesets.spire.run.soaking import pick_action, protect, settings

ASKING_CARDS, ASKING_RELICS = ([id for id in PICKERS if id in each] for each in (CARDS, RELICS))
MOVING_CARDS = ["Headbutt", "Headbutt", "Forethought", "Wild Strike", "Violence", "Havoc"]
DECK_CARDS = [id for id, kind in CARDS.items() if not kind.is_option]
POWER_CARDS = [id for id in DECK_CARDS if CARDS[id].type == "power"]


def rich_run(seed):
    """A run with many picks, and much that reacts to them."""
    options = settings(seed) | {"character": list(CHARACTERS)[seed // 2 % len(CHARACTERS)]}
    game, rng = RULESET.new_game(options, seed, seed % 2 == 0), stream(seed, "content")
    hero = game.run.hero
    del hero.deck[3:]
    for ids, count in ((DECK_CARDS, 8), (ASKING_CARDS, 5), (MOVING_CARDS, 4), (POWER_CARDS, 3)):
        for _ in range(count):
            id = rng.choice(ids)
            hero.add_card(new_card(id, rng.below(min(CARDS[id].most_upgrades, 1) + 1)))
    for id in [rng.choice(ASKING_RELICS), *[rng.choice(list(RELICS)) for _ in range(30)]]:
        hero.add_relic(id)
    game.advance()
    return game


def own_run(seed, character):
    """A run with little but one character's cards and relics, and picks at any moment."""
    options = settings(seed) | {"character": character}
    game, rng = RULESET.new_game(options, seed, seed % 3 == 0), stream(seed, "content")
    hero = game.run.hero
    del hero.deck[:-3]
    own = pool(hero.colour)
    asking = [id for id in ASKING_CARDS if id in own or id in pool("colorless")]
    for ids, count in ((own, 14), (asking, 2), (pool(ANY_COLOUR), 3)):
        for _ in range(count):
            hero.add_card(new_card(rng.choice(ids), rng.below(2)))
    relics = [id for id in RELICS if owner_of(id) == character]
    for ids, count in ((relics, 5), (ASKING_RELICS, 2), (list(RELICS), 8)):
        for _ in range(count):
            hero.add_relic(rng.choice(ids))
    # Together they put a scry in the middle of nearly anything.
    for id in ("Melange", "Runic Cube", "Gremlin Horn"):
        if rng.random() < 0.4:
            hero.add_relic(id)
    game.advance()
    return game


def enter_any_room(game, rng):
    run = game.run
    event = EVENTS[rng.choice(sorted(EVENTS.keys() - {"Neow Event"}))]
    run.hero.potions = [rng.choice(list(POTIONS)) for _ in run.hero.potions]
    run.close()
    if rng.random() < 0.3 and (event.when is None or event.when(game.view())):
        open_room(run, "event", event.id)
    else:
        open_room(run, "monster", rng.choice(list(ENCOUNTERS)))
    game.advance()


def tell_secrets(sample, game):
    """Give the sample all that a player cannot know, and nothing else."""
    ours, true = sample.run, game.run.clone()
    for name in ("seed", "luck", "odds", "relics_gone", "secret"):
        setattr(ours, name, getattr(true, name))
    # The uids of cards that are yet to be made are only labels.
    ours.hero.last_uid = true.hero.last_uid
    if true.fight is None:
        return
    ours, true = ours.fight, true.fight
    ours.luck, ours.last_uid = true.luck, true.last_uid
    top, bottom = len(game.view().fight.draw_top), len(game.view().fight.draw_bottom)
    unknown = slice(bottom, len(true.draw) - top)
    assert Counter(ours.draw[unknown]) == Counter(true.draw[unknown])
    ours.draw[unknown] = true.draw[unknown]
    for enemy, real in zip(ours.present, true.present, strict=True):
        enemy.move = real.move
        if "Runic Dome" in true.hero.relics:
            enemy.past, enemy.memory = real.past, real.memory
        elif "damage" in real.memory and "shown" not in real.memory:
            enemy.memory["damage"] = real.memory["damage"]
    if "Corruption" in true.hero.powers:  # it hides the Skills' own costs, and never wears off
        ours.hand, ours.asking = true.hand, true.asking
    for at, entry in enumerate(true.line):
        if entry.how in (AUTO, AUTO_EXHAUST) and entry.target != AT_RANDOM:
            places = {enemy.index: place for place, enemy in enumerate(true.present)}
            ours.line[at] = ours.line[at]._replace(target=places.get(entry.target, -2))


def differences(ours, true, path="view"):
    if ours == true:
        return []
    if not (isinstance(ours, tuple) and isinstance(true, tuple) and len(ours) == len(true)):
        return [(path, ours, true)]
    names = getattr(true, "_fields", range(len(true)))
    parts = zip(names, ours, true, strict=True)
    return [each for name, a, b in parts for each in differences(a, b, f"{path}.{name}")]


def compare_run(seed, steps, rich=True, character=""):
    """Each step is also taken in a game opened just before it, and in one opened longer ago.

    Returns the views that were compared.
    """
    if character:
        game = own_run(seed, character)
    else:
        game = rich_run(seed) if rich else RULESET.new_game(settings(seed), seed)
    rng, views, older = stream(seed, "differential"), [], []
    while not game.over and len(views) < steps:
        fight = game.run.fight
        if rich and game.view().screen == "map" and rng.random() < 0.7:
            enter_any_room(game, rng)
            older = []
            continue
        if game.run.hero.hp < 30 or (fight and fight.turn > 6):
            protect(game)
            game.advance()
            older = []
        view, actions = game.view(), game.legal_actions()
        views.append(view)
        if fight:
            listed = [each for each in view.fight.effects if each.name != ENEMIES_TO_ACT]
            assert len(listed) == len(fight.queue), fight.queue
        sample = RULESET.sample(view, rng)
        opened = RULESET.game_from(json.loads(json.dumps(RULESET.position_of(view))), seed)
        for each in (sample, opened):
            assert not (found := differences(each.view(), view)), (seed, len(views), found)
            assert each.legal_actions() == actions
        tell_secrets(opened, game)
        action = pick_action(view, actions, rng, seek_keys=False)
        for each in (game, opened, *older):
            each.apply(action)
            assert not (found := differences(each.view(), game.view())), (seed, len(views), found)
        older = older if older and rng.random() < 0.9 else [opened]
    return views
