"""An imported run's log and result. The log has a step for each floor, and one for the end."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, Final

from rulesets.game import MatchResult, SeatResult
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight_setup import new_setup, setup_to_json
from rulesets.spire.fight_view import FightRoom
from rulesets.spire.hero import Hero
from rulesets.spire.narration import Event, new_event
from rulesets.spire.run.log import Step, write_log
from rulesets.spire.run.travel import new_hero
from rulesets.spire.view import Floor, View
from tourney.games.spire.floors import floors_of
from tourney.games.spire.frames import ImportedFight, ImportedFloor, read_frames
from tourney.games.spire.histories.floors import ACTS
from tourney.games.spire.histories.following import Followed
from tourney.games.spire.histories.history import BOSS_CHEST_FLOORS, History, LoggedFloor
from tourney.games.spire.imported import story
from tourney.games.spire.imported.holdings import Holdings, holdings_by_floor

_UNKNOWN: Final = Holdings((), ())
_ROOMS: Final[dict[str, FightRoom]] = {"monster": "normal", "elite": "elite", "boss": "boss"}


def log_and_result(history: History, followed: Followed) -> tuple[dict[str, Any], SeatResult]:
    """All that is told comes from the file. The seed adds the map, and some of the decks."""
    held = holdings_by_floor(history) | _followed_holdings(followed)
    views: list[View] = []
    for floor in history.floors:
        view = _on_leaving(history, floor, views, held.get(floor.number, _UNKNOWN))
        for ours in followed.floor_ends[floor.number : floor.number + 1]:
            view = view._replace(act=ours.act, boss=ours.boss, map=ours.map, path=ours.path)
        views.append(view)
    end = views[-1]._replace(screen="over", result=_ending(history), score=history.file.score)
    steps = [Step("", _events(history, floor), views[floor.number]) for floor in history.floors]
    steps.append(Step("", (new_event(end.result, f"floor {end.floor}", end.score),), end))
    # A comparison with another run needs the choices in the engine's own words.
    played = floors_of(read_frames(write_log(followed.steps))) if followed.steps else []
    choices = {floor.number: floor.choices for floor in played}
    floors = [
        ImportedFloor(
            choices.get(floor.number, ()),
            sum(fight.damage for fight in floor.fights) if floor.fights else None,
            tuple(_fights(floor, views[max(floor.number - 1, 0)], followed)),
        )
        for floor in history.floors
    ]
    return write_log(steps) | {"imported": floors}, _result(history, end)


def _followed_holdings(followed: Followed) -> dict[int, Holdings]:
    """On the floors that lie between fights whose decks are certain, or just before such a one."""
    found, first, was_certain = {}, 0, True
    for floor, _, is_certain, _ in followed.fights:
        if is_certain:
            for view in followed.floor_ends[first if was_certain else floor - 1 : floor]:
                found[view.floor] = Holdings(view.deck, view.relics)
        first, was_certain = floor, is_certain
    return found


def _ending(history: History) -> str:
    """The game names a killer only after a fight, and does not tell a run that was given up."""
    if history.file.victory:
        return "won"
    return "died" if history.file.killed_by or history.floors[-1].hp == 0 else "resigned"


def _on_leaving(
    history: History, floor: LoggedFloor, earlier: Sequence[View], held: Holdings
) -> View:
    before = earlier[-1] if earlier else _after_neow(history)
    hp = before.hp if floor.hp is None else floor.hp
    if floor is history.floors[-1] and _ending(history) == "died":
        hp = 0
    max_hp = floor.max_hp or before.max_hp
    gold = before.gold if floor.gold is None else floor.gold
    name = "Neow Event" if floor.room == "neow" else floor.name
    past = earlier[-1].history if earlier else ()
    return View(
        *("map", "map", _act(history, floor), floor.number, hp, max_hp, gold, *held, ()),
        ascension=history.ascension,
        acts=ACTS,
        character=history.character,
        history=(*past, Floor(floor.number, floor.room, name, hp, max_hp)),
    )


def _after_neow(history: History) -> Hero:
    """A file has no HP or gold for floor 0."""
    hero, gift = new_hero(history.ascension, history.character), story.neows_gift(history)
    for kind, amount, *_ in gift.outcomes if gift else ():
        hero.gold += amount * (kind == "gold")
        hero.max_hp += amount * (kind == "max_hp")
        hero.hp += {"hp": amount, "max_hp": max(amount, 0)}.get(kind, 0)
        hero.hp = min(hero.hp, hero.max_hp)
    return hero


def _act(history: History, floor: LoggedFloor) -> int:
    doors = [each.number for each in history.floors if each.room == "door"]
    return 1 + sum(floor.number > last for last in (*BOSS_CHEST_FLOORS, *doors[:1]))


def _events(history: History, floor: LoggedFloor) -> tuple[Event, ...]:
    told = [Event("effect", each) for each in story.sentences(history, floor)]
    return new_event("floor", story.place(floor), floor.number), *told


def _fights(floor: LoggedFloor, before: View, followed: Followed) -> Iterator[ImportedFight]:
    ours = [each for each in followed.fights if each.floor == floor.number]
    logged = [each.enemies for each in floor.fights if each.enemies]
    for place, (enemies, start) in enumerate(zip_longest(logged, ours[: len(logged)])):
        encounter = start.setup.encounter if start else enemies
        if start and start.deck_is_certain:
            setup = start.setup
            slots = setup.potions if start.potions_are_certain else (None,) * len(setup.potions)
            yield ImportedFight(encounter, setup_to_json(setup._replace(potions=slots)))
        else:
            # The file does not say what the first of two fights on a floor left for the second.
            yield ImportedFight(encounter, None if place else _setup(floor, encounter, before))


def _setup(floor: LoggedFloor, encounter: str, before: View) -> Any:
    if not before.deck or encounter not in ENCOUNTERS or before.hp < 1:
        return None
    usual = new_setup(encounter, before.ascension, before.character)
    return setup_to_json(
        usual._replace(
            room=_ROOMS.get(floor.room, usual.room),
            floor=floor.number,
            hp=min(before.hp, before.max_hp),
            max_hp=before.max_hp,
            gold=before.gold,
            deck=before.deck,
            relics=before.relics,
        )
    )


def _result(history: History, end: View) -> SeatResult:
    """As `run.ending.seat_result` has it, less the HP that a killer had left."""
    won = end.result == "won"
    killer = history.file.killed_by or history.floors[-1].name
    details = {
        **{key: getattr(end, key) for key in ("result", "act", "floor", "hp", "max_hp", "gold")},
        "floors": [floor._asdict() for floor in end.history],
        "killed_by": killer if end.result == "died" else "",
        "enemy_hp": 0,
        "enemy_max_hp": 0,
        "deck": list(history.file.master_deck),
        "relics": list(history.file.relics),
        "score": end.score,
    }
    merit = (float(won), float(end.floor), *([float(end.hp)] if won else []))
    return SeatResult(end.floor, merit, (MatchResult(end.floor, won, details),))
