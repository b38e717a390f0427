"""A running tournament's tables or runs: those in play, then those that have just ended."""

from time import monotonic
from typing import Final

from textual.content import Content
from textual.widgets.option_list import Option

from tourney.running.spectating import BEST_RUNS, WatchedLeg
from tourney.tui.llm.waits import Wait
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows
from tourney.util.text import counted

_STATE_WIDTH: Final = len("1,000 moves · 10 min")


class TableList(Rows):
    def __init__(self) -> None:
        super().__init__(compact=True)
        self._tables: list[WatchedLeg] = []

    @property
    def chosen(self) -> WatchedLeg | None:
        return None if self.highlighted is None else self._tables[self.highlighted]

    def show_tables(self, tables: list[WatchedLeg], is_race: bool, is_large: bool = False) -> None:
        self._tables = tables
        game, leg = ("race", "run") if is_race else ("game", "table")
        playing = sum(each.status is not None for each in tables)
        self.border_title = f"{counted(playing, leg)} in play" if playing else "Just played"
        if is_race and is_large:
            self.border_title += f" · the best {BEST_RUNS} runs of each finished race"
        self.border_subtitle = "w watch" if tables else ""
        titles = [f"{game} {each.leg.number:,}" for each in tables]
        width = max(map(len, titles), default=0)
        self.show(
            [
                Option(_line(title.ljust(width), each), id=str(each.leg))
                for title, each in zip(titles, tables, strict=True)
            ]
        )


def duration(seconds: float) -> str:
    """A stretch of time, as roughly as someone who waits needs it."""
    if seconds < 90:
        return f"{max(1, round(seconds))} s"
    minutes = round(seconds / 60)
    return f"{minutes} min" if minutes < 90 else f"{minutes // 60:,} h {minutes % 60} min"


def _line(title: str, table: WatchedLeg) -> Content:
    """Each state has a sign of its own, for a terminal without colour."""
    status, players = table.status, ", ".join(table.names)
    if status is None:
        # The best come first, since a narrow screen cuts the line short.
        seats = sorted(zip(table.names, table.scores, strict=True), key=lambda seat: -seat[1])
        scores = ", ".join(f"{name} {score}" for name, score in seats)
        return plain(f"✓ {title}  {scores}").stylize(MUTED)
    if status.has_person:
        sign, state, style = "◆", "a person's game", "$text-accent"
    elif table.hidden:
        sign, state, style = "◇", "hidden for now", MUTED
    else:
        moves, age = counted(len(status.actions), "move"), duration(monotonic() - status.began)
        sign, state, style = "▶", f"{moves} · {age}", "$text-success"
    if status.waiting and (wait := Wait.of(status.waiting)):
        sign, state, style = "!", wait.countdown, "$text-warning"
        players = f"{table.names[status.waiting.seat]} waits: {wait.cause}"
    return Content.assemble(
        (f"{sign} ", style),
        (f"{title}  ", "bold"),
        (f"{state:{_STATE_WIDTH}}  ", style),
        plain(players),
    )
