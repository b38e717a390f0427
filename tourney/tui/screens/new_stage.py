"""Ask for a final or a late entry of a tournament."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Static

from players.files.user_files import full_path, is_folder
from rulesets.errors import InputError, name_key
from rulesets.settings import Setting
from tourney.core.rounds import FINAL, KNOCKOUT, LATE
from tourney.planning import stages
from tourney.planning.experiment import GAMES
from tourney.planning.submissions.entering import try_submissions
from tourney.planning.submissions.late import read_late_entry
from tourney.results.stages.wording import on_stage
from tourney.results.standings.tables import Standings
from tourney.running.later_stages import MakeWork, final_work, late_work
from tourney.running.starting import Work
from tourney.store import Store
from tourney.store.tournaments import Tournament
from tourney.tui.forms.lineup import Lineup
from tourney.tui.forms.settings import SettingRow, SettingsSection
from tourney.tui.shell.dialogs import Dialog, plain
from tourney.util.text import some_of

_USUAL: Final = "; blank for the usual"
_TOP: Final = stages.TOP._replace(help=f"how many play{_USUAL}")
_DESIGN: Final = stages.DESIGN._replace(
    choices=(stages.ROUND_ROBIN, KNOCKOUT), default=stages.ROUND_ROBIN
)
_FOLDER: Final = Setting("folder", str, "of submissions, if any")
_ROUNDS: Final = stages.ROUNDS._replace(help=f"for each{_USUAL}")


class StageDialog(Dialog[MakeWork]):
    """It returns what makes the work, which is too slow for the interface's thread."""

    HEADING: ClassVar[str]
    AUTO_FOCUS = "Choice, TextField, Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("ctrl+s", "start", "Start"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, tournament: Tournament, settings: Iterable[Setting]) -> None:
        super().__init__(classes="form")
        self._tournament = tournament
        each = "seeds a round" if tournament.pool.rules.is_race else "at each table"
        games = GAMES._replace(help=each + _USUAL, default=None)
        self._schedule = SettingsSection("Schedule", [*settings, games], {})

    def above(self) -> list[Widget]:
        return []

    def asked(self) -> tuple[MakeWork, str]:
        """With what that would play, in words. Raises `InputError` for a field that is wrong."""
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as box:
            box.border_title = f"{self.HEADING} of tournament {self._tournament.id}"
            box.border_subtitle = "^s start · esc close"
            yield from self.above()
            yield self._schedule
            with HorizontalGroup():
                yield Static(id="outlook")
                yield Button("Start", id="start", compact=True)

    def on_mount(self) -> None:
        self.on_edited()

    def on_edited(self) -> None:
        try:
            outlook = plain(self.asked()[1])
        except InputError as error:
            outlook = plain(f"✗ {error}").stylize("bold $text-error")
        self.query_one("#outlook", Static).update(outlook)

    def on_button_pressed(self) -> None:
        self.action_start()

    def action_start(self) -> None:
        try:
            self.close(self.asked()[0])
        except InputError:
            self.app.bell()  # the outlook already says why


class FinalDialog(StageDialog):
    HEADING = "Final"

    def __init__(self, tournament: Tournament, standings: Standings) -> None:
        super().__init__(tournament, [_TOP, _DESIGN])
        self._best = standings.rows

    def asked(self) -> tuple[MakeWork, str]:
        keys: dict[str, Any] = self._schedule.values()
        design = stages.with_stage(self._tournament.design, {"kind": FINAL, **keys}, seed=0)
        final = design.stages[-1]
        who = some_of([row.label for row in self._best[: final.players[0]]])
        if not self._tournament.finished:
            who = "The games that are left come first"
        return partial(final_work, asked=keys), f"{on_stage(final, design.seats)}\n{who}."


class LateEntryDialog(StageDialog):
    HEADING = "Late entry"

    def __init__(self, tournament: Tournament, summaries: Mapping[str, str]) -> None:
        super().__init__(tournament, [_ROUNDS])
        self._entered = set(map(name_key, tournament.names))
        # Those that have not entered come first, so that they are the ones added.
        offered = dict(sorted(summaries.items(), key=lambda e: name_key(e[0]) in self._entered))
        first = [] if tournament.is_competition else list(offered)[:1]
        self._folder = SettingRow([_FOLDER], {})
        self._lineup = Lineup(
            "Newcomers", offered, first, noun="entrant", fixed=False, above=[self._folder]
        )

    def above(self) -> list[Widget]:
        return [self._lineup]

    def asked(self) -> tuple[MakeWork, str]:
        names, keys = self._lineup.entrants(), self._schedule.values()
        typed = self._folder.values().get(_FOLDER.name)
        folder = full_path(Path(typed)) if typed else None
        if not (names or folder):
            raise InputError("add an entrant, or name a folder of submissions")
        if folder and not is_folder(folder):
            raise InputError(f"there is no folder {folder}")
        for at, name in enumerate(names):
            if name_key(name) in self._entered or name in names[:at]:
                raise InputError(f"{name} has entered already")

        def make(store: Store, tournament: Tournament) -> Work:
            entry = try_submissions(read_late_entry(store, tournament, names, folder))
            return late_work(store, tournament, entry, keys)

        if folder:
            return make, "Each new bot in the folder is checked first, and plays in the sandbox."
        design = stages.with_stage(self._tournament.design, {"kind": LATE, **keys}, 0, len(names))
        return make, on_stage(design.stages[-1], design.seats)
