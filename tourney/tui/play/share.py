"""What a person sends to a friend: a line with the challenge's code, and a result file."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Static

from rulesets.errors import InputError
from tourney.results.challenges import result_files
from tourney.results.challenges.attempts import (
    Attempt,
    attempt_in,
    friends_at,
    joined_by,
    share_line,
)
from tourney.store import Store
from tourney.store.games import StoredGame
from tourney.tui.shell.background import EXPLAINED, in_background
from tourney.tui.shell.base import BaseApp
from tourney.tui.shell.dialogs import Dialog, plain


class Sharing(NamedTuple):
    """What a result has to do with friends. A game with no code has only `shown`."""

    shown: StoredGame  # a race with friends' runs among its seats
    attempt: Attempt | None = None
    line: str = ""
    other_tables: Sequence[Attempt] = ()  # friends' games on the same deals


def sharing_of(store: Store, game: StoredGame, seat: int) -> Sharing:
    with suppress(InputError):
        attempt = attempt_in(store, game, seat)
        line, friends = share_line(store, attempt), friends_at(store, attempt.challenge)
        if attempt.challenge.rules.is_race:
            return Sharing(joined_by(store, game, friends), attempt, line)
        return Sharing(game, attempt, line, friends)
    return Sharing(game)


class ShareDialog(Dialog[None]):
    CSS_PATH = "share.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,enter", "close", "Close")]

    app: BaseApp

    def __init__(self, attempt: Attempt, line: str) -> None:
        super().__init__()
        self._attempt = attempt
        self._line = line

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title, dialog.border_subtitle = "Challenge a friend", "esc close"
            yield Static("Send this line. It is on your clipboard, if your terminal allows that.")
            yield Static(plain(self._line.replace(": tourney", ":\ntourney")), classes="text")
            yield Static(id="advice")
            yield Static(id="file", classes="text")

    async def on_mount(self) -> None:
        self.app.copy_to_clipboard(self._line)
        file = self.app.saves.folder / "results" / result_files.file_name(self._attempt)
        try:
            file.parent.mkdir(exist_ok=True)
            await in_background(result_files.write, self.app.store, self._attempt, file)
        except EXPLAINED as error:
            self.query_one("#advice", Static).update(plain(f"No result file: {error}."))
            return
        advice = "Or send this result file, and your friend sees your game beside theirs."
        self.query_one("#advice", Static).update(advice)
        self.query_one("#file", Static).update(plain(str(file)))

    def action_close(self) -> None:
        self.close()
