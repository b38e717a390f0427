"""Following one floor of a history: entering it, each screen in turn, and leaving it."""

from collections.abc import Callable
from typing import Final

from rulesets.spire.luck.profile import GAME
from rulesets.spire.run.game import Spire
from rulesets.spire.run.state import EVENT_ROOMS
from rulesets.spire.run.travel import new_hero, new_run
from tourney.games.spire.histories import events, fights, potions, rewards
from tourney.games.spire.histories.follower import Follower, Pending, Seen
from tourney.games.spire.histories.guesses import SHRINES_REFILLED, THIS_FLOOR
from tourney.games.spire.histories.history import LoggedFloor
from tourney.games.spire.histories.leaving import leave_floor
from tourney.games.spire.histories.picks import follow_pick
from tourney.games.spire.histories.profiles import guess_profile
from tourney.games.spire.histories.routes import take_next_node
from tourney.games.spire.histories.shops import follow_shop

# The keys are optional, so a run of three acts is also one of four in which they were left.
ACTS: Final = 4
_REST_OPTIONS: Final = {"PURGE": "toke"}  # the others are named alike


def follow_floor(follower: Follower, floor: LoggedFloor) -> None:
    """Raises `Differs`."""
    _enter(follower, floor)
    run = follower.run
    while not run.result and run.floor == floor.number and run.screens[-1].name != "map":
        may_stop = follower.is_lost_here and run.fight is None
        if may_stop and follower.guess_whether("give up", THIS_FLOOR, is_long_shot=True):
            break
        if not _follow_screen(follower):
            break
    leave_floor(follower)


def _enter(follower: Follower, floor: LoggedFloor) -> None:
    history = follower.history
    follower.floor = floor
    follower.seen = Seen(
        follower.hero.clone() if floor.number else new_hero(history.ascension, history.character)
    )
    follower.pending = Pending(
        fights=[fight for fight in floor.fights if fight.enemies],
        offers=list(floor.offers),
        relics=list(floor.relics),
        potions=list(floor.potions),
        purchases=list(floor.purchases),
        spent_potions=[*floor.drunk, *floor.discarded],
        unnamed_potions=0 if history.is_detailed else floor.potions_used,
        brewed=list(floor.brewed),
        alchemized=list(floor.alchemized),
        lessons=list(floor.lessons),
        purged=list(floor.purged),
        campfire=floor.campfire,
        boss_relics=floor.boss_relics,
        left_in_shop=floor.left_in_shop,
    )
    if floor.number == 0:
        profile = guess_profile(follower)
        logging = follower.watcher is not None
        follower.game = Spire(
            new_run(
                history.ascension, ACTS, history.seed, logging, GAME, profile, history.character
            )
        )
        follower.run.waits_in_fights = True
        follower.game.advance()
    elif follower.run.floor < floor.number and not follower.run.result:
        _travel(follower)
    run = follower.run
    is_past = run.history and run.history[-1].number == floor.number
    room = run.history[-1].room if is_past else run.room if run.floor == floor.number else ""
    if floor.node == "unknown" and room != "boss":
        follower.compare("'?' room", floor.room, room)
    elif room != floor.room:
        follower.check("path" if floor.node else "ending", False, floor.room, room)
    elif floor.node not in ("", room):  # the second boss is not chosen on the map
        follower.compare("path", floor.node, room)
    if room in EVENT_ROOMS:
        events.arrive(follower)


def _travel(follower: Follower) -> None:
    floor, run = follower.floor, follower.run
    if floor.room == "event" and follower.assumes(SHRINES_REFILLED, ("event",), is_long_shot=True):
        run.profile = run.profile._replace(reloads=(*run.profile.reloads, floor.number))
    if floor.name == "WeMeetAgain":
        potions.guess_whether_any_is_held(follower)
    take_next_node(follower)


def _follow_screen(follower: Follower) -> bool:
    """Take a step. Returns False if the player gave up here."""
    run = follower.run
    if run.fight is not None:
        return _follow_fight(follower)
    name = run.screens[-1].name
    if name == "event":
        return events.choose_option(follower)
    _SCREENS[name](follower)
    return True


def _follow_fight(follower: Follower) -> bool:
    run = follower.run
    assert run.fight is not None
    if follower.watcher is not None:
        follower.watcher.fight_starts(follower, run.fight)
    ending = fights.play_fight(follower, run.fight)
    if not ending:
        return False
    fights.end_fight(follower, ending)
    return True


def _follow_rest_site(follower: Follower) -> None:
    logged, options = follower.pending.campfire, follower.options
    follower.pending.campfire = None
    possible = [option.id for option in options if option.enabled]
    id = _REST_OPTIONS.get(logged.key, logged.key.lower()) if logged else ""
    # Before Act 4 is unlocked there is no key to recall, and every card may be upgraded by now.
    doubtful = {"recall", "smith"} if follower.upgrades_are_unknown else {"recall"}
    is_possible = id in possible if logged else doubtful.issuperset(possible)
    if follower.check("rest site", is_possible, id, " or ".join(possible)) and logged:
        follower.pending.picks = {"upgrade" if id == "smith" else "remove": [logged.data or ""]}
        follower.choose([option.id for option in options].index(id))
    else:
        follower.run.close()
        follower.game.advance()


_SCREENS: Final[dict[str, Callable[[Follower], None]]] = {
    "pick": follow_pick,
    "rewards": rewards.follow_rewards,
    "boss relic": rewards.follow_boss_chest,
    "chest": rewards.follow_chest,
    "shop": follow_shop,
    "rest": _follow_rest_site,
}
