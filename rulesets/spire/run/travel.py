"""Getting from room to room and from act to act."""

from typing import Final

from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.events import EVENTS
from rulesets.spire.events.neow import NEOW
from rulesets.spire.fight_view import FightRoom
from rulesets.spire.hero import Hero
from rulesets.spire.luck.draws import MAP
from rulesets.spire.luck.game_run import game_luck
from rulesets.spire.luck.profile import DEFAULT, GAME, INDEPENDENT, Profile
from rulesets.spire.relics.run_base import run_relics
from rulesets.spire.run.acts import ACTS
from rulesets.spire.run.changes import change_hp
from rulesets.spire.run.ending import end_run, record_floor
from rulesets.spire.run.fights import start_fight
from rulesets.spire.run.loot import draw_relic
from rulesets.spire.run.maps import ENDING, make_map
from rulesets.spire.run.outcomes import carry_out
from rulesets.spire.run.rewards import roll_chest_size
from rulesets.spire.run.shop import stock
from rulesets.spire.run.state import EVENT_ROOMS, FRESH_ODDS, NO_VISIT, Run
from rulesets.spire.run.unknown_rooms import draw_event, roll_room
from rulesets.spire.view import Option, Room

_KEYS: Final = 3
_THIRD_BOSS_FLOOR: Final = 50
_BOSS_RELICS: Final = 3
_FIGHT_ROOMS: Final[dict[Room, FightRoom]] = {"monster": "normal", "elite": "elite", "boss": "boss"}
_ROOM_WORDS: Final[dict[Room, str]] = {
    "shop": "a shop",
    "rest": "a rest site",
    "chest": "a chest",
    "boss chest": "the boss's chest",
    "door": "the keys open the door",
    "victory": "the way is clear",
}


def new_hero(ascension: int, character: str = IRONCLAD) -> Hero:
    own = CHARACTERS[character]
    max_hp = own.lowered_max_hp if ascension >= 14 else own.max_hp
    hp = (max_hp * 9 + 5) // 10 if ascension >= 6 else max_hp
    hero = Hero(hp, max_hp, 99, ascension, character)
    for id in own.deck + (("AscendersBane",) if ascension >= 10 else ()):
        hero.add_card(new_card(id))
    hero.add_relic(own.starter_relic)
    hero.potions = [None] * (2 if ascension >= 11 else 3)
    return hero


def new_run(
    ascension: int,
    acts: int,
    seed: int,
    logging: bool,
    luck: str = INDEPENDENT,
    profile: Profile = DEFAULT,
    character: str = IRONCLAD,
) -> Run:
    """The profile counts only with the real game's luck."""
    run = Run(new_hero(ascension, character), acts, seed, logging)
    if luck == GAME:
        run.luck, run.profile = game_luck(seed, character), profile
    run.luck.order_deck(run.hero.deck)
    lay_out_act(run)
    open_room(run, "neow", NEOW)
    return run


def lay_out_act(run: Run) -> None:
    run.luck.begin_act(run)
    burning = run.acts == 4 and "emerald" not in run.keys
    run.map = (
        ENDING if run.act == 4 else make_map(run.draws("map", MAP), run.hero.ascension, burning)
    )
    run.boss = run.luck.boss(run, ())
    run.path = ()


def map_options(run: Run) -> list[Option]:
    row = len(run.path)
    ahead = [node for node in run.map if node.row == row + 1]
    here = [node for node in run.map if node.row == row and node.column == run.path[-1]]
    exits = here[0].exits if here else tuple([node.column for node in ahead])
    wings = [relic for relic in run_relics(run.hero) if relic.flights(run.hero) > 0]
    return [
        Option("node", node=node)
        if node.column in exits
        else Option("node", text=f"Takes a charge of {wings[0].name}.", node=node, amount=1)
        for node in ahead
        if wings or node.column in exits
    ]


def go_to(run: Run, option: Option) -> None:
    node = option.node
    assert node is not None
    run.close()
    if option.amount:
        wings = next(relic for relic in run_relics(run.hero) if relic.flights(run.hero) > 0)
        wings.use_charge(run.hero)
    run.path += (node.column,)
    enter_floor(run, node.room)


def enter_floor(run: Run, node: Room) -> None:
    run.floor += 1
    run.luck.enter_floor(run)
    room = node
    if node == "unknown":
        run.feats = run.feats._replace(unknown_nodes=run.feats.unknown_nodes + 1)
        room = roll_room(run)
    # These come first because gold or HP from them can decide which event is possible.
    before = len(run.events)
    for relic in run_relics(run.hero):
        for outcome in relic.floor_entered(run.hero, node, room):
            carry_out(run, outcome)
    effects, run.events = run.events[before:], run.events[:before]

    name = draw_event(run) if room == "event" else ""
    if room == "monster" or (room == "event" and not name):
        room, name = "monster", run.luck.fight(run, run.met_this_act("monster"))
    elif room == "elite":
        name = run.luck.elite(run, run.met_this_act("elite"))
    elif room == "boss":
        name = run.boss
    words = EVENTS[name].name if room == "event" else name or _ROOM_WORDS[room]
    run.note("floor", words, run.floor)
    run.events += effects
    open_room(run, room, name)


def open_room(run: Run, room: Room, name: str) -> None:
    run.room, run.room_name = room, name
    if room in _FIGHT_ROOMS:
        start_fight(run, name, _FIGHT_ROOMS[room])
    elif room in EVENT_ROOMS:
        arrive = EVENTS[name].arrive
        visit = NO_VISIT if arrive is None else arrive(run)
        run.visit = visit._replace(max_hp=run.hero.max_hp)
        roll_secret(run)
        run.open("event", "event")
    elif room == "shop":
        run.open("shop", "shop", stock(run))
    elif room == "rest":
        run.open("rest", "rest")
    elif room == "chest":
        run.open("chest", "reward", [Option("open", roll_chest_size(run))])
    elif room == "boss chest":
        relics = [Option("relic", draw_relic(run, "boss"), group=1) for _ in range(_BOSS_RELICS)]
        run.open("boss relic", "reward", relics)
    elif room == "victory":
        end_run(run, "won")


def roll_secret(run: Run) -> None:
    hide = EVENTS[run.room_name].hide
    run.secret = () if hide is None else hide(run)


def leave_room(run: Run) -> None:
    room = run.room
    record_floor(run)
    if room == "boss":
        enter_floor(run, _after_boss(run))
        return
    if room in ("boss chest", "door"):
        _begin_next_act(run)
    options = map_options(run)
    if not options:  # in a run that was sampled from a view with a floor beyond its act
        raise ValueError(f"the map has no way on from floor {run.floor}")
    run.open("map", "map", options)


def _after_boss(run: Run) -> Room:
    # Secret Portal brings both bosses to earlier floors.
    was_first = run.floor <= _THIRD_BOSS_FLOOR and len(run.met_this_act("boss")) < 2
    if run.act == 3 and was_first and run.hero.ascension >= 20:
        run.boss = run.luck.boss(run, (run.boss,))
        return "boss"
    if run.act >= run.acts or (run.act == 3 and len(run.keys) < _KEYS):
        return "victory"
    return "door" if run.act == 3 else "boss chest"


def _begin_next_act(run: Run) -> None:
    run.act += 1
    run.odds = FRESH_ODDS._replace(rare_offset=run.odds.rare_offset)
    run.counted_odds = FRESH_ODDS._replace(rare_offset=run.counted_odds.rare_offset)
    lay_out_act(run)
    run.note("act", ACTS[run.act].name, run.act)
    missing = run.hero.max_hp - run.hero.hp
    change_hp(run, (missing * 75 + 50) // 100 if run.hero.ascension >= 5 else missing)
