"""The command palette: the screen's actions, and every place, tournament and left game."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, Final, TypeAlias, cast

from textual.await_complete import AwaitComplete
from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content
from textual.screen import Screen

from tourney.store import games, tournaments
from tourney.store.pools import Scope
from tourney.store.reviews import Selection
from tourney.tui.review.screen import open_review
from tourney.tui.review.subjects import of_tournament
from tourney.tui.screens import listings
from tourney.tui.screens.home import take_up
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED
from tourney.util.text import capitalised

_CURSOR_KEYS: Final = ("left", "right", "up", "down", "pageup", "pagedown", "enter", *"0123456789")
# A title, a summary and a command.
_Entry: TypeAlias = tuple[str, str, Callable[[], object]]


class Palette(CommandPalette):
    """Keys that pile up while the app is busy would each close a screen, and repeat a command."""

    def dismiss(self, result: None = None) -> AwaitComplete:
        return super().dismiss() if self.is_active else AwaitComplete()


class Destinations(Provider):
    """Only those that apply now: no second game can start while one is open."""

    async def startup(self) -> None:
        app = cast(BaseApp, self.app)
        self._has_run = False
        self._entries: list[_Entry] = [
            (place.title, place.summary, partial(app.action_go, name))
            for name, place in app.places.items()
            if place.is_open(app)
        ]
        actions = _actions(self.screen, {each.title for each in app.places.values()} | {"Quit"})
        # At a table, the game's own come first.
        self._entries = actions + self._entries if app.at_table else self._entries + actions
        if not app.at_table:
            self._entries.append(("Home", "the first screen", app.go_home))
        self._entries += [
            ("Theme", "change the colours", app.action_change_theme),
            ("Quit", "games and tournaments can be continued later", app.exit),
        ]
        if app.at_table:
            return
        with suppress(*EXPLAINED):  # Home reports a database that cannot be read
            for each in await in_background(listings.everything, app):
                title = f"Continue {each.title}" if each.tournament.casual else each.title
                self._entries.append((f"{title}: {each.players}", "", partial(take_up, app, each)))
            self._entries += await in_background(_reviews, app)

    def _run_once(self, command: Callable[[], object]) -> None:
        if not self._has_run:
            self._has_run = True
            command()

    async def discover(self) -> Hits:
        for title, summary, command in self._entries:
            yield DiscoveryHit(_entry(title, summary), partial(self._run_once, command), text=title)

    async def search(self, query: str) -> Hits:
        matcher = self.matcher(query)
        for title, summary, command in self._entries:
            if score := matcher.match(title):
                yield Hit(
                    score, _entry(title, summary), partial(self._run_once, command), text=title
                )


def _actions(screen: Screen[Any], listed: set[str]) -> list[_Entry]:
    """What the screen's own keys would do now, less those that only move a cursor."""
    found: dict[str, _Entry] = {}
    for key, (node, binding, is_enabled, _) in screen.active_bindings.items():
        title = capitalised(binding.description)
        is_own = node is screen and (binding.show or binding.tooltip)
        if is_own and is_enabled and key not in _CURSOR_KEYS and title not in ("", *listed):
            summary = f"key {screen.app.get_key_display(binding)}"
            run = partial(screen.app.call_later, screen.app.run_action, binding.action, screen)
            found.setdefault(title, (title, f"{binding.tooltip or title} · {summary}", run))
    return list(found.values())


def _reviews(app: BaseApp) -> list[_Entry]:
    store = app.store
    found: list[_Entry] = []
    for game in games.with_ids(store, [games.latest_id(store)]):
        if Selection.of_game(store, game).has_judge:
            found.append(("Review the latest game", "", partial(app.review, game)))
    for each in tournaments.listed(store):
        if each.done and Selection(Scope(each.pool)).has_judge:
            visit = partial(open_review, app, partial(of_tournament, store, each.id))
            found.append((f"Review tournament {each.id}", "", visit))
    return found


def _entry(title: str, summary: str) -> Content:
    """The palette would read a `help` text, or a title that it highlights, as markup."""
    return Content.assemble(plain(title), (summary and f"\n{summary}", f"not bold {MUTED}"))
