"""Who plays: a row for each opponent or entrant."""

from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Final

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Label

from players.entrant import clean_name
from players.roster import HUMAN
from rulesets.errors import InputError
from tourney.planning.experiment import MAX_ENTRANTS
from tourney.tui.forms.controls import Choice, Edited, Section, TextField
from tourney.tui.shell.dialogs import searchable
from tourney.util.text import printable

_NAME_WIDTH: Final = 14


class PlayerRow(HorizontalGroup):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete,backspace", "remove", "Remove")]

    def __init__(self, summaries: Mapping[str, str], entrant: str, removable: bool) -> None:
        super().__init__(classes="row")
        prefix, _, name = entrant.partition(":")
        self.label = Label(classes="label")
        self.player = Choice(_options(summaries), HUMAN if prefix == HUMAN else entrant)
        self._name_entry = TextField(printable(name) if prefix == HUMAN else "", "their name")
        self._removable = removable

    def compose(self) -> ComposeResult:
        yield self.label
        yield self.player
        yield self._name_entry
        if self._removable:
            yield _Cross(" ✕ ", classes="remove")
        self.on_edited()

    def on_edited(self) -> None:
        self._name_entry.display = self.player.text == HUMAN

    def entrant(self) -> str:
        if self.player.text != HUMAN:
            return self.player.text
        if not self._name_entry.text:
            raise InputError(f"give the person at {self.label.content} a name")
        return f"{HUMAN}:{clean_name(self._name_entry.text)}"

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        # In an open list, Backspace is meant for what has been typed.
        return action != "remove" or (self._removable and not self.player.expanded)

    def action_remove(self) -> None:
        self.query_ancestor(Lineup).take_out(self)


class Lineup(Section):
    """`noun` labels the rows. Unless it is `fixed`, rows can be added and removed."""

    def __init__(
        self,
        title: str,
        summaries: Mapping[str, str],
        entrants: Sequence[str],
        *,
        noun: str,
        fixed: bool,
        above: Sequence[Widget] = (),
    ) -> None:
        self._summaries = summaries
        self._withheld: Collection[str] = ()
        self._noun = noun
        self.rows = [PlayerRow(summaries, each, not fixed) for each in entrants]
        self._add = Button(f"+ add {noun}", compact=True)
        super().__init__(title, *above, *self.rows, *([] if fixed else [self._add]))
        self._renumber()

    def entrants(self) -> list[str]:
        return [row.entrant() for row in self.rows]

    def withhold(self, names: Collection[str]) -> None:
        """Stop offering these players. A row keeps the one that it has until another is chosen."""
        self._withheld = names
        for row in self.rows:
            offered = self._offered(row.player.text)
            if row.player.is_mounted and [*offered, HUMAN] != row.player.values:
                row.player.offer(_options(offered))

    def _offered(self, chosen: str = "") -> dict[str, str]:
        return {
            name: summary
            for name, summary in self._summaries.items()
            if name == chosen or name not in self._withheld
        }

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        """Add the first player that is not in yet, so that pressing again and again adds all."""
        event.stop()
        taken = [row.player.text for row in self.rows]
        offered = self._offered()
        row = PlayerRow(offered, min(offered, key=taken.count), removable=True)
        self.rows.append(row)
        self._renumber()
        await self.mount(row, before=self._add)
        self.call_after_refresh(self._add.scroll_visible, animate=False)
        self.post_message(Edited())

    def take_out(self, row: PlayerRow) -> None:
        if row not in self.rows:
            return
        index = self.rows.index(row)
        self.rows.remove(row)
        self.screen.set_focus(self.rows[index].player if self.rows[index:] else self._add)
        row.remove()
        self._renumber()
        self.post_message(Edited())

    def _renumber(self) -> None:
        for number, row in enumerate(self.rows, start=1):
            row.label.update(f"{self._noun} {number}")
        self._add.disabled = len(self.rows) >= MAX_ENTRANTS


class _Cross(Label):
    """The mouse's way to remove a row."""

    ALLOW_SELECT = False

    def on_click(self) -> None:
        self.query_ancestor(PlayerRow).action_remove()


def _options(summaries: Mapping[str, str]) -> list[tuple[Text, str]]:
    options = [(_option(each, summary), each) for each, summary in summaries.items()]
    return [*options, (_option("a person", "at this keyboard"), HUMAN)]


def _option(name: str, summary: str) -> Text:
    shown = searchable(name)
    gap = " " * (2 + max(0, _NAME_WIDTH - shown.cell_len))
    return Text.assemble(shown, gap, (printable(" ".join(summary.split())), "dim"))
