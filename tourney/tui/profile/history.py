"""A person's finished games of one ruleset, and the account of one of them."""

from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from rulesets.plugins import load_part
from tourney.results.career.base import HELPED, career_of
from tourney.results.career.summary import Entry
from tourney.results.replay import seeds
from tourney.results.replay.recording import frames_of
from tourney.store import games
from tourney.store.games import StoredGame
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows


class History(Page[Sequence[Entry]]):
    HEADING = "History"
    HELP = f"""\
Your finished games, the latest first. **★** marks a win, and `{HELPED}` a game with a hint or an
undo. Enter opens one.
"""
    RELOAD_SECONDS = None
    AUTO_FOCUS = "Rows"

    def __init__(self, whose: str, entries: Sequence[Entry]) -> None:
        super().__init__()
        self._whose = whose
        self._entries = entries

    def body(self) -> ComposeResult:
        yield Rows(compact=True)

    def load(self) -> Sequence[Entry]:
        return self._entries

    def show(self, data: Sequence[Entry]) -> None:
        self.set_heading(self.HEADING, f"{self._whose} · enter opens one")
        self.query_one(Rows).show([Option(line) for line in lines_of(data)])

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        if self.is_active:
            self.app.push_screen(GameAccount(self._entries[event.option_index]))


class Told(NamedTuple):
    game: StoredGame
    paragraphs: list[tuple[str, str]]


class GameAccount(Page[Told]):
    HEADING = "Game"
    HELP = "How one of your games went. You can replay it, or have its decisions reviewed."
    CSS_PATH = "profile.tcss"
    RELOAD_SECONDS = None
    AUTO_FOCUS = "VerticalScroll"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r", "replay", "Replay"),
        Binding("v", "review", "Review", tooltip="The decisions that cost you the most"),
    ]

    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self._entry = entry
        self._played = entry.game

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(lines_of([self._entry])[0], id="sentences")
            yield Static(id="account")

    def on_mount(self) -> None:
        self.set_heading(f"Game {self._played.game_id}", self._played.pool.title)

    def load(self) -> Told:
        store, pool = self.app.store, self._played.pool
        game = games.get(store, self._played.game_id)
        seeds.reveal(store, game, self.app.preferences.name)
        has_replay = load_part(pool.ruleset, "replay") is not None
        frames = frames_of(store, game, self._played.seat // pool.rules.seats) if has_replay else []
        paragraphs = list(career_of(pool.ruleset).account(self._played, frames))
        unrated = [("Not rated", game.unrated_because)] if game.unrated_because else []
        return Told(game, [*paragraphs, *unrated])

    def show(self, data: Told) -> None:
        paragraphs = [
            Content.assemble((f"{title}\n", "bold $text-primary"), plain(text))
            for title, text in data.paragraphs
        ]
        self.query_one("#account", Static).update(Content("\n\n").join(paragraphs))
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review" and not load_part(self._played.pool.ruleset, "judge"):
            return False
        # Both can lead to practice, and only one game may be open.
        return action not in ("replay", "review") or bool(self.data and not self.app.at_table)

    def action_replay(self) -> None:
        if self.data:
            self.app.replay(self.data.game)

    def action_review(self) -> None:
        if self.data:
            self.app.review(self.data.game, self._played.seat)


def lines_of(entries: Sequence[Entry]) -> list[Content]:
    width = max(plain(each.level).cell_length for each in entries)
    return [
        Content.assemble(
            ("★" if each.is_win else " ", "$text-accent"),
            HELPED if each.game.had_help else " ",
            (f" {_day(each):10}  ", MUTED),
            plain(each.level).truncate(width + 2, pad=True).stylize("bold"),
            plain(each.outcome),
        )
        for each in entries
    ]


def _day(entry: Entry) -> str:
    """An imported run is stored with the day of its import, which is not when it was played."""
    when = datetime.fromisoformat(entry.game.finished_at).astimezone()
    return "imported" if entry.game.is_imported else f"{when:%Y-%m-%d}"
