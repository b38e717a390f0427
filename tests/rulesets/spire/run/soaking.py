"""Random runs under watch, for the tests and for benchmarks/spire_soak.py."""

import gc
import json
import pickle
from types import BuiltinFunctionType, FunctionType, ModuleType

from rulesets.errors import IllegalActionError
from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, END_TURN, move
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.run.log import read_log, view_from_json, view_to_json
from rulesets.spire.view import CONTEXTS, View

MOST_STEPS = 60_000
UNKILLABLE_HP = 5000
# Instances of these never change, so a clone may share them.
IMMUTABLE = ("Def", "Hooks", "Move")


def settings(seed):
    """Each seed has its own options, so that a range of seeds covers them all."""
    rng = stream(seed, "soak options")
    return {"ascension": rng.choice([0, 0, 15, 20, rng.below(21)]), "acts": rng.between(1, 4)}


def soak(seed, unkillable=False, thoroughness=0.02, luck="independent", character=IRONCLAD):
    """Play one run, and check it deeply at about that share of its steps. Returns the game."""
    options = settings(seed) | {"luck": luck, "character": character}
    options |= {"acts": 4} if unkillable else {}
    logging = seed % 8 == 0
    game, rng = RULESET.new_game(options, seed, logging), stream(seed, "soak")
    twin, record = None, [("", game.recent_events(), game.view())]
    for _ in range(MOST_STEPS):
        if game.over:
            break
        view, actions = game.view(), game.legal_actions()
        check_choice(view, actions)
        rare_screen = view.screen not in ("fight", "map", "rewards")
        if rng.random() < thoroughness * (10 if rare_screen else 1):
            check_refusal(game, view)
            check_sample(view, actions, rng)
            twin = game.clone()
            assert not mutable_parts(game) & mutable_parts(twin), "a clone shares state"
        action = pick_action(view, actions, rng, unkillable)
        assert RULESET.parse_action(action.text) is action
        for each in (game, twin) if twin else (game,):
            if unkillable:
                protect(each)
            each.apply(action)
        if twin:
            assert (twin.view(), twin.legal_actions()) == (game.view(), game.legal_actions())
            twin = twin if rng.random() < 0.97 else None
        if logging:
            record.append((action.text, game.recent_events(), game.view()))
    assert game.over, "the run does not end"
    assert not game.legal_actions()
    final = game.view()
    assert RULESET.sample(final, rng).view() == final
    assert [floor.number for floor in final.history] == list(range(final.floor + 1))
    json.dumps(game.results()[0].matches[0].details)
    if logging:
        assert read_log(json.loads(json.dumps(game.log()))) == record
    return game


def check_choice(view, actions):
    assert actions and len(set(actions)) == len(actions)
    assert view.context in CONTEXTS
    assert 0 < view.hp <= view.max_hp and view.gold >= 0
    assert bool(view.options) == (view.screen != "fight")
    chosen = [action.index for action in actions if action.kind == CHOOSE]
    assert chosen == [index for index, option in enumerate(view.options) if option.enabled]


def check_refusal(game, view):
    try:
        game.apply(move(CHOOSE, len(view.options)))
    except IllegalActionError:
        assert game.view() == view
    else:
        raise AssertionError("an option that is not there was accepted")


def check_sample(view, actions, rng):
    assert view_from_json(json.loads(json.dumps(view_to_json(view)))) == view
    sample = RULESET.sample(view, rng)
    assert sample.view() == view
    assert sample.legal_actions() == actions
    bare = RULESET.sample(without_defaults(view), rng)
    assert bare.view()[:14] == view[:14]
    for game in (pickle.loads(pickle.dumps(sample)), bare):
        for _ in range(12):
            if not game.over:
                game.apply(rng.choice(game.legal_actions()))


def without_defaults(view):
    """The view with only what tells the present decision, as the real game might give it."""
    return View(*view[:14], ascension=view.ascension, character=view.character)


def mutable_parts(game):
    found, visited, waiting = set(), set(), [game]
    while waiting:
        part = waiting.pop()
        if id(part) in visited or isinstance(
            part, str | int | float | type | ModuleType | FunctionType | BuiltinFunctionType | View
        ):
            continue
        visited.add(id(part))
        if part is None or any(kind.__name__.endswith(IMMUTABLE) for kind in type(part).__mro__):
            continue
        if not isinstance(part, tuple | frozenset):
            found.add(id(part))
        waiting += gc.get_referents(part)
        if not gc.is_tracked(part):  # Compiled, an acyclic class hides its parts from `gc`.
            waiting += (part.__getstate__() or {}).values()
    return found


def protect(game):
    """Keep the hero alive, and after a few turns make it strong enough to finish any fight."""
    hero, fight = game.run.hero, game.run.fight
    hero.hp = hero.max_hp = UNKILLABLE_HP
    hero.drop_power("EndTurnDeath")  # Blasphemy's
    if fight is not None and fight.turn > 2:
        hero.set_power("Strength", min(999, 4**fight.turn // 4))


def pick_action(view, actions, rng, seek_keys):
    if seek_keys:
        wanted = [i for i, option in enumerate(view.options) if leads_to_key(view, option)]
        if wanted:
            return move(CHOOSE, rng.choice(wanted))
    # Purely random play throws its potions away and dies in Act 1, and would test little.
    keen = [a for a in actions if a not in (END_TURN, DONE) and a.kind != DISCARD_POTION]
    return rng.choice(keen if keen and rng.random() < 0.93 else actions)


def leads_to_key(view, option):
    if option.node is None:
        return option.kind in ("key", "open") or option.id == "recall"
    reachable = {(option.node.row, option.node.column)}
    for node in view.map:
        if (node.row, node.column) in reachable:
            if node.burning:
                return True
            reachable |= {(node.row + 1, column) for column in node.exits}
    return False
