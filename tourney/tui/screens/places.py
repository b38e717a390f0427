"""Where a user can go. Home's menu, its keys and the command palette are all made from this."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Final

from textual.binding import Binding

from rulesets import get_ruleset, ruleset_names
from rulesets.errors import PluginError
from rulesets.plugins import load_part
from tourney.results.career.base import career_of
from tourney.results.career.levels import quick_game
from tourney.results.challenges.daily import daily_games
from tourney.tui.profile.page import ProfilePage
from tourney.tui.puzzles.page import PuzzleList
from tourney.tui.replay.games import GamesScreen
from tourney.tui.screens import tutorial
from tourney.tui.screens.challenge import ChallengePage, daily_status, open_daily
from tourney.tui.screens.home import OWN_BINDINGS
from tourney.tui.screens.leaderboard import Leaderboard
from tourney.tui.screens.new_game import NewGame
from tourney.tui.screens.new_tournament import NewTournament
from tourney.tui.screens.players import Players
from tourney.tui.screens.tournament_list import TournamentList
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp, Group, Place
from tourney.tui.shell.page import Page


def _page(page: Callable[[], Page[Any]]) -> Callable[[BaseApp], object]:
    return lambda app: app.show(page())


def _play_quickly(ruleset: str, app: BaseApp) -> None:
    async def begin() -> None:
        with app.showing_errors():
            app.play(await in_background(quick_game, app.store, app.preferences.person, ruleset))

    app.go_home()
    app.run_worker(begin(), group="seating")


def _quick_status(ruleset: str, app: BaseApp) -> str:
    # Starting the game reports a part that cannot be loaded.
    with suppress(PluginError):
        career = career_of(ruleset)
        if level := career.quick(app.store, app.preferences.person).title:
            return f"a rated {career.noun} against bots · {level}"
    return ""


_COMMON: Final = {
    "new game": Place(
        "n", "New game", "choose a character, rivals and rules", _page(NewGame), group=Group.PLAY
    ),
    "challenge": Place(
        "e", "Challenge", "enter a friend's code or result", _page(ChallengePage), group=Group.PLAY
    ),
    "profile": Place(
        "o",
        "Profile",
        "your bests, streaks and history",
        _page(ProfilePage),
        only_looks=True,
        group=Group.YOU,
    ),
    "games": Place("g", "Games", "replay any finished game", _page(GamesScreen), group=Group.YOU),
    "leaderboard": Place(
        "l",
        "Leaderboard",
        "the ratings of bots and people",
        _page(Leaderboard),
        only_looks=True,
        group=Group.YOU,
    ),
    "puzzles": Place(
        "z",
        "Puzzles",
        "find the better line, and see what it gains",
        _page(PuzzleList),
        group=Group.LEARN,
    ),
    "new tournament": Place(
        "t", "New tournament", "find out which player is the best", _page(NewTournament)
    ),
    "tournaments": Place("r", "Results", "every tournament so far", _page(TournamentList)),
    "players": Place("p", "Players", "add a language model, check or remove one", _page(Players)),
}
_RESERVED_KEYS: Final = [each.key for each in Binding.make_bindings(OWN_BINDINGS)]


def find_places() -> dict[str, Place]:
    """By name, in the order of the menu. A game's place loses its key if that is in use."""
    games = ruleset_names()
    places = {f"quick {game}": _quick_game(game, at + 1) for at, game in enumerate(games)}
    places |= _dailies() | _tutorials(games) | _COMMON
    for game in games:
        # A game whose places cannot be loaded must not keep the app from starting.
        with suppress(PluginError):
            for name, place in (load_part(game, "places") or {}).items():
                is_taken = place.key in [*_RESERVED_KEYS, *(each.key for each in places.values())]
                places[f"{game} {name}"] = place._replace(key="") if is_taken else place
    return {name: each for group in Group for name, each in places.items() if each.group is group}


def _dailies() -> dict[str, Place]:
    """The first race and the first table get the keys."""
    places, unused = {}, {True: ("d", "Daily run"), False: ("a", "Daily table")}
    for game in daily_games():
        ruleset = get_ruleset(game)
        key, title = unused.pop(ruleset.is_race, ("", f"Daily {ruleset.title}"))
        summary = f"today's {ruleset.title}, the same for everyone"
        visit, status = partial(open_daily, game), partial(daily_status, game)
        places[f"daily {game}"] = Place(key, title, summary, visit, group=Group.PLAY, status=status)
    return places


def _tutorials(games: Sequence[str]) -> dict[str, Place]:
    places: dict[str, Place] = {}
    for game in games:
        with suppress(PluginError):
            if load_part(game, "tutorial"):
                summary = f"a short guided game of {get_ruleset(game).title}"
                visit = partial(tutorial.begin, game)
                key = "" if places else "h"
                places[f"learn {game}"] = Place(
                    key, "How to play", summary, visit, group=Group.LEARN
                )
    return places


def _quick_game(game: str, number: int) -> Place:
    ruleset = get_ruleset(game)
    return Place(
        str(number) if number <= 9 else "",
        f"Play {ruleset.title}",
        f"a rated {'run' if ruleset.is_race else 'game'} against bots",
        lambda app: tutorial.offer_first(game, app, partial(_play_quickly, game, app)),
        group=Group.PLAY,
        status=partial(_quick_status, game),
    )
