"""The compendium's page: sections, a search, the list, and the article under the cursor."""

from typing import ClassVar, Final, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Button, Input, Select
from textual.widgets.option_list import Option

from rulesets.spire.monsters.base import LEVELS
from tourney.games.spire.tui.compendium.articles import article
from tourney.games.spire.tui.compendium.entries import SECTIONS, Entry, entries, search
from tourney.tui.play.drawing import as_content
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.chooser import Chooser
from tourney.tui.widgets.rows import Rows, heading
from tourney.tui.widgets.scrolled_text import FittedText
from tourney.util.text import counted

_NOTHING_FOUND: Final = "Nothing has all of those words. Esc clears the search."


class Compendium(Page[None]):
    HEADING = "Compendium"
    HELP = """\
Every card, relic, potion, power, keyword and monster in the Spire, as these rules play them. It
tells nothing about your run, so looking is not a hint.

**← →** turn to another section, and **g** goes to its next group, such as the next character's
cards. **Page Up** and **Page Down** scroll a long article.

**/** searches all the sections, in names and in texts. Every word must be found, so
`silent rare poison` gives the Silent's rare cards that mention Poison.

A monster is shown at one Ascension level, which **+** and **-** change. Its damage is given before
Strength and other powers. To find its next move, read its rules from the top, and take the first
that applies. It picks each move as its previous turn ends.
"""
    CSS_PATH = "compendium.tcss"
    RELOAD_SECONDS = None
    AUTO_FOCUS = "Rows"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Search", tooltip="Search names and texts", priority=True),
        Binding("left", "turn(-1)", show=False, priority=True),
        Binding("right", "turn(1)", "Section", key_display="←→", priority=True),
        Binding("g", "next_group", "Group", show=False, tooltip="Go to the next group"),
        Binding("minus", "ascend(-1)", show=False),
        Binding("plus,equals_sign", "ascend(1)", "Ascension", key_display="+-"),
        Binding("pageup", "scroll_article(-1)", show=False, priority=True),
        Binding("pagedown", "scroll_article(1)", "Scroll", priority=True),
        Binding("up", "step(-1)", show=False),
        Binding("down", "step(1)", show=False),
    ]

    def __init__(self, entry: Entry | None = None, ascension: int = 0) -> None:
        super().__init__()
        self.entry: Entry | None = entry or entries()[0]  # None while a search finds nothing
        self._section = self.entry.section
        self._ascension = ascension
        self._by_key = {each.key: each for each in entries()}
        self._rows = Rows()
        self._article = FittedText()
        self._finder = Input(placeholder="/ search", compact=True, select_on_focus=False)
        self._groups = Chooser("group")
        self._levels = Chooser("ascension")

    def body(self) -> ComposeResult:
        with Horizontal(id="sections"):
            for section in SECTIONS:
                button = Button(f"{section.title()}s", id=section, compact=True)
                button.can_focus = False
                yield button
        with Horizontal(id="tools"):
            yield self._finder
            yield self._groups
            yield self._levels
        with Horizontal(id="panes"):
            yield self._rows
            yield self._article

    def load(self) -> None:
        """All of it comes from the rules."""

    def on_mount(self) -> None:
        self._levels.offer({n: f"Ascension {n}" for n in range(LEVELS)}, self._ascension)
        self._list()
        self.call_after_refresh(self._centre_cursor)

    def _centre_cursor(self) -> None:
        above = (self._rows.highlighted or 0) - self._rows.size.height // 2
        self._rows.scroll_to(y=above, animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return not self._finder.has_focus
        if action == "ascend":
            return self.entry is not None and self.entry.section == "monster"
        return action != "next_group" or self._groups.display

    def action_find(self) -> None:
        self.set_focus(self._finder)  # at once, unlike `focus`, since words may be typed ahead
        self._finder.select_all()

    def action_turn(self, step: int) -> None:
        self._open(SECTIONS[(SECTIONS.index(self._section) + step) % len(SECTIONS)])

    def action_next_group(self) -> None:
        self._groups.turn(1)

    def action_ascend(self, step: int) -> None:
        self._ascension = max(0, min(self._ascension + step, LEVELS - 1))
        self._levels.value = self._ascension

    def action_scroll_article(self, direction: int) -> None:
        self._article.turn_page(direction)

    def action_step(self, down: int) -> None:
        """The arrows work while the search has the keys."""
        (self._rows.action_cursor_down if down > 0 else self._rows.action_cursor_up)()

    def action_back(self) -> None:
        if self._finder.has_focus or self._finder.value:
            self._open(self._section)
        else:
            super().action_back()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._open(str(event.button.id))

    def on_input_changed(self) -> None:
        if self._finder.value.strip():
            self.entry = None
        self._list()

    def on_input_submitted(self) -> None:
        self._rows.focus()

    def on_option_list_option_highlighted(self) -> None:
        # The list may have changed since the message was sent.
        option = self._rows.highlighted_option
        self._show(self._by_key[option.id] if option and option.id else None)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select is self._levels:
            self._ascension = cast(int, self._levels.value)
            self._show(self.entry)
        elif self.entry and self._groups.display and self._groups.value != self.entry.group:
            group = (self._section, self._groups.value)
            self._go_to(next(each for each in entries() if (each.section, each.group) == group))
            self._rows.scroll_to(y=(self._rows.highlighted or 1) - 1, animate=False)
        if not self._finder.has_focus:
            self._rows.focus()

    def _open(self, section: str) -> None:
        self._section = section
        with self.prevent(Input.Changed):
            self._finder.value = ""
        self._list()
        self.set_focus(self._rows)

    def _list(self) -> None:
        """What the search finds, or else the section. The cursor stays on its entry if it can."""
        options = []
        if query := self._finder.value.strip():
            listed = search(query)
            self.set_heading(self.HEADING, f"{len(listed)} found")
            for each in listed:
                kind = each.group.lower() if each.section == "card" else each.section
                options.append(Option(Content.assemble(each.name, (f" {kind}", MUTED)), each.key))
        else:
            listed = [each for each in entries() if each.section == self._section]
            self.set_heading(self.HEADING, counted(len(listed), self._section))
            group = ""
            for each in listed:
                options += [heading(each.group)] * (each.group != group)
                options.append(Option(Content(each.name), each.key))
                group = each.group
        self._rows.set_options(options)
        if listed:
            self._go_to(self.entry if self.entry and self.entry in listed else listed[0])
        else:
            self._show(None)

    def _go_to(self, entry: Entry) -> None:
        self._rows.highlighted = self._rows.get_option_index(entry.key)
        self._show(entry)

    def _show(self, entry: Entry | None) -> None:
        self.entry = entry
        self._levels.display = entry is not None and entry.section == "monster"
        self._groups.display = bool(entry and entry.group and not self._finder.value.strip())
        if entry is None:
            self._article.fit(lambda _: Content.styled(_NOTHING_FOUND, MUTED))
        else:
            self._section = entry.section
            groups = {each.group: each.group for each in entries() if each.section == entry.section}
            if entry.group:
                self._groups.offer(groups, entry.group)
            self._article.fit(lambda width: as_content(article(entry, self._ascension, width)))
        for button in self.query(Button):
            button.set_class(button.id == self._section, "-current")
        self.refresh_bindings()
