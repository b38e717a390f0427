"""Fields for `Setting`s."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Label

from rulesets.settings import Setting, check_value
from tourney.tui.forms.controls import Choice, Section, TextField
from tourney.util.text import printable


class SettingRow(HorizontalGroup):
    """A setting, or several that exclude each other, in which case the label chooses one."""

    def __init__(self, settings: Sequence[Setting], values: Mapping[str, Any]) -> None:
        super().__init__(classes="row")
        self._settings = {each.name: each for each in settings}
        self.controls = {each.name: _control(each, values.get(each.name)) for each in settings}
        given = next((name for name in self._settings if name in values), None)
        self._which = Choice(((Text(name), name) for name in self._settings), given, "label")
        self._help = Label(classes="help", markup=False)

    def compose(self) -> ComposeResult:
        yield self._which if len(self._settings) > 1 else Label(self._which.text, classes="label")
        for control in self.controls.values():
            yield control.add_class("value")
        yield self._help
        self.on_edited()

    def on_edited(self) -> None:
        for name, control in self.controls.items():
            control.display = name == self._which.text
        self._help.update(self._settings[self._which.text].help)

    def fill(self, name: str, text: str) -> None:
        self._which.value, self.controls[name].value = name, text

    def values(self) -> dict[str, Any]:
        """Checked. A field left blank is left out, unless the label was set to ask for it."""
        setting = self._settings[self._which.text]
        text = self.controls[setting.name].text
        return {setting.name: check_value(setting, text)} if text or setting.instead_of else {}


class SettingsSection(Section):
    def __init__(
        self, title: str, settings: Sequence[Setting], values: Mapping[str, Any], *below: Widget
    ) -> None:
        self._rows = [SettingRow(group, values) for group in _alternatives(settings)]
        super().__init__(title, *self._rows, *below)

    def values(self) -> dict[str, Any]:
        """Raises `InputError` for the first field that is wrong."""
        shown = [row for row in self._rows if row.display]
        return {name: value for row in shown for name, value in row.values().items()}

    def hide(self, names: Collection[str]) -> None:
        """Only these settings, which then have no value."""
        for row in self._rows:
            row.display = not any(each in names for each in row.controls)

    def text_of(self, name: str) -> str:
        return next(row.controls[name].text for row in self._rows if name in row.controls)

    def fill(self, name: str, text: str) -> None:
        for row in self._rows:
            if name in row.controls:
                row.fill(name, text)


def _alternatives(settings: Sequence[Setting]) -> Iterable[list[Setting]]:
    groups: dict[str, list[Setting]] = {}
    for setting in settings:
        groups.setdefault(setting.instead_of or setting.name, []).append(setting)
    return groups.values()


def _control(setting: Setting, value: Any) -> Choice | TextField:
    start = next(
        (each for each in (value, setting.default, setting.suggested) if each is not None), ""
    )
    if setting.type is bool:
        return Choice(((Text(each), each) for each in ("false", "true")), str(start).lower())
    if setting.choices:
        unset = [] if start or setting.required or setting.instead_of else [(Text("unset"), "")]
        return Choice([*unset, *((Text(each), each) for each in setting.choices)], start)
    placeholder = "" if setting.default is None else str(setting.default)
    return TextField(printable(str(start)), placeholder, numeric=setting.type in (int, float))
