"""The Spire by seeded random choices, so that no built-in player has a say in it.

Random play alone would see little of the game, so a setup can help it along:

| Key | |
|---|---|
| `immortal` | the hero survives everything, seeks the keys, and wins fights that drag on |
| `slow_turns` | for so many turns of a fight it plays one card a turn, so enemies show more |
| `cards`, `relics` | given at the start; `Bash+` is upgraded |
| `potions` | one is given at each visit to the map |
| `fights`, `events` | entered from the map, each in a room of its own between two floors |
| `resign_at` | the number of the action at which the player gives up |
"""

from collections import Counter
from itertools import groupby

from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, END_TURN, PLAY, USE_POTION
from rulesets.spire.cards.base import new_card
from rulesets.spire.events import EVENTS
from rulesets.spire.run.log import state_changes
from rulesets.spire.run.loot import gain_relic
from rulesets.spire.run.travel import open_room
from tests.playthroughs.digests import with_digest
from tests.rulesets.spire.run.soaking import leads_to_key

_FAIR_TURNS = 6
_DETAILS = ("result", "floor", "score", "killed_by", "enemy_hp", "enemy_max_hp")


def lines(setup, options, log_format, in_full):
    steps, result = play(setup, options)
    # A room ends when the history gains it.
    for _, of_room in groupby(steps, lambda step: len(step[0].history)):
        room = list(of_room)
        first, last = room[0][0], room[-1][3]
        states = [
            [[each.text for each in legal], text, state_changes(before, after, log_format)]
            for before, legal, text, after in room
        ]
        if first is steps[0][0]:
            states.insert(0, state_changes(None, first, log_format))
        yield from with_digest(_summary(first, last, len(room)), states, in_full)
    details = result.matches[0].details
    yield ", ".join(f"{key} {details[key]!r}" for key in _DETAILS)
    yield f"merit {result.merit}"


def play(setup, options):
    """Each step as (the view before, the legal actions, the action, the view after); the result."""
    game = RULESET.new_game(options, setup["seed"], logging=False)
    rng, steps = stream(setup["seed"], "playthrough"), []
    immortal, before = setup.get("immortal", False), game.view()
    slow_turns = setup.get("slow_turns", 0)
    potions = list(setup.get("potions", []))
    rooms = [("monster", name) for name in setup.get("fights", [])]
    rooms += [("event", id) for id in setup.get("events", [])]
    rng.shuffle(rooms)
    _give(game, setup)
    while not game.over:
        if game.view().screen == "map":
            _prepare_room(game, potions, rooms)
        view, actions = game.view(), game.legal_actions()
        if len(steps) + 1 == setup.get("resign_at"):
            text = "resign"
            game.resign()
        else:
            action = _choose(view, actions, rng, immortal, slow_turns)
            text = action.text
            if immortal:
                game = _survive(game, action, slow_turns or _FAIR_TURNS)
            else:
                game.apply(action)
        after = game.view()
        steps.append((before, actions, text, after))
        before = after
    return steps, game.results()[0]


def content_met(steps):
    """The ids that had an effect, by kind. A card's or potion's counts only if it was used."""
    met = {kind: set() for kind in ("card", "potion", "relic", "power", "monster", "room")}
    for view, _, text, after in steps:
        met["relic"] |= {relic.id for relic in after.relics}
        met["room"] |= {floor.name for floor in after.history[-1:]}
        if fight := after.fight:
            met["room"].add(fight.encounter)
            met["card"] |= {card.id for card in fight.hand + fight.exhaust if card.cost < -1}
            met["monster"] |= {monster.id for monster in fight.monsters}
            met["power"] |= {each.id for who in (fight, *fight.monsters) for each in who.powers}
        if view.fight and text != "resign":
            action = RULESET.parse_action(text)
            if action.kind == PLAY:
                met["card"].add(view.fight.hand[action.index].id)
            elif action.kind == CHOOSE and view.pick.purpose == "choose":
                met["card"] |= {option.card.id for option in view.options}
            elif action.kind == USE_POTION:
                met["potion"].add(view.potions[action.index])
            elif action is END_TURN:  # one that saves a life uses itself
                met["potion"] |= set(view.potions) - set(after.potions)
    return met


def _give(game, setup):
    for card in setup.get("cards", []):
        game.run.hero.add_card(new_card(card.rstrip("+"), card.count("+")))
    for relic in setup.get("relics", []):
        gain_relic(game.run, relic)
    game.advance()


def _prepare_room(game, potions, rooms):
    run, view = game.run, game.view()
    if potions and None in view.potions:
        run.hero.potions[view.potions.index(None)] = potions.pop(0)
    for room, name in rooms:
        condition = EVENTS[name].when if room == "event" else None
        if condition is None or condition(view):
            rooms.remove((room, name))
            run.close()
            open_room(run, room, name)
            break
    game.advance()


def _survive(game, action, fair_turns):
    """A step that would be the hero's death is taken again with more HP, so low HP is met too."""
    hero, fight = game.run.hero, game.run.fight
    if fight is not None and fight.turn > fair_turns:
        hero.set_power("Strength", min(999, 4 ** (fight.turn - fair_turns + 1)))
    while True:
        trial = game.clone()
        trial.apply(action)
        if trial.run.result != "died" or trial.run.hero.hp > 0:
            return trial
        if hero.hp == hero.max_hp:
            hero.max_hp += 50
        hero.hp = hero.max_hp


def _choose(view, actions, rng, seeks_keys, slow_turns):
    fight = view.fight
    if fight and fight.turn <= slow_turns and fight.cards_played and END_TURN in actions:
        return END_TURN
    if seeks_keys and view.acts == 4:
        wanted = [
            action
            for action in actions
            if action.kind == CHOOSE and leads_to_key(view, view.options[action.index])
        ]
        if wanted:
            return rng.choice(wanted)
    keen = [
        each for each in actions if each not in (END_TURN, DONE) and each.kind != DISCARD_POTION
    ]
    return rng.choice(keen if keen and rng.random() < 0.95 else actions)


def _summary(first, last, actions):
    room = last.history[len(first.history)]
    had, has = _holdings(first), _holdings(last)
    changes = [f"+{each}" for each in (has - had).elements()]
    changes += [f"-{each}" for each in (had - has).elements()]
    place = f"{room.number} {room.room} {room.name}".rstrip()
    state = [f"actions {actions}", f"HP {last.hp}/{last.max_hp}", f"gold {last.gold}"]
    return f"{place}: {', '.join(state + changes)}"


def _holdings(view):
    cards = [card.id + "+" * card.upgrades for card in view.deck]
    return Counter([*cards, *(relic.id for relic in view.relics), *view.keys])
