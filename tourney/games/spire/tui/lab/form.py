"""Set up a fight, and play it by hand or have players play it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar, Final

from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Button, Label, Static

from rulesets.errors import InputError
from rulesets.settings import Setting, check_value
from rulesets.spire import RULESET
from rulesets.spire.cards.base import card_text, new_card
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight_setup import MOST_HP, new_setup
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from tourney.core.start import Start
from tourney.games.spire.lab import lists
from tourney.games.spire.lab.changes import VERBS, changes_in
from tourney.games.spire.lab.encounters import NAMES, POOLS, title_of
from tourney.games.spire.lab.trial import Trial, setup_of
from tourney.games.spire.tui.lab.field import ListField
from tourney.games.spire.tui.lab.results import LabResults
from tourney.planning.experiment import GAMES, Experiment, person_called
from tourney.planning.player_list import ListedPlayer, listed_players
from tourney.tui.forms.controls import Choice, Section, Sheet, TextField
from tourney.tui.shell.background import EXPLAINED
from tourney.tui.shell.dialogs import plain, refusal
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.util.text import counted, printable

_MEMORY: Final = "fight lab"
_FIRST: Final = {"character": IRONCLAD, "encounter": "act 1 elites", "players": "baseline"}
# Each list's placeholder.
_LISTS: Final = {
    "encounter": "Gremlin Nob, or a pool: act 1 elites",
    "deck": "the starter deck",
    "relics": "none",
    "potions": "none",
    "add": "cards, relics or potions, each tried on its own",
    "remove": "likewise",
    "upgrade": "likewise",
    "players": "who fights when you press Run",
}
_NUMBERS: Final = {
    "HP": ("full", Setting("HP", int, "", low=1, high=MOST_HP)),
    "max HP": ("usual", Setting("max HP", int, "", low=1, high=MOST_HP)),
    "ascension": ("0", RULESET.options[0]),
    "fights": ("~100", GAMES._replace(name="fights")),
}


class FightLab(Page[list[ListedPlayer]]):
    HEADING = "Fight lab"
    HELP = """\
Try any deck against an encounter, or against an act's pool such as `act 1 elites` or `act 2`.
**Run** has the players fight it many times on the same luck. **By hand** lets you fight it once,
with the deck as it is given. Neither is rated.

- Changing the character also changes a starter deck or relic. Cards of any colour can be added.
- Put commas between names. As you type, the matches appear below: **Enter** takes the first, and
  a click takes any.
- Write cards as `Strike*5`, `Bash+`, `Searing Blow+3` or `Bash (bottled)`, and a relic's counter as
  `Pen Nib (9)`. A relic is already held, so what it does on pickup is not applied.
- Each name under **Try a change** is an alternative, as on a card reward. It is played on the same
  luck as the deck without it, and the results say whether it is better. `Inflame & Limit Break`
  is one change of two cards.

A language model's calls are estimated first. You are asked if the estimate is large, and play
stops at the top of it.
"""
    CSS_PATH = "lab.tcss"
    RELOAD_SECONDS = None
    AUTO_FOCUS = "ListField"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+s", "start", "Run"),
        Binding("ctrl+t", "start(True)", "By hand"),
        Binding("up", "app.focus_previous", "Previous field", show=False),
        Binding("down", "app.focus_next", "Next field", show=False),
    ]

    def __init__(self, start: Start | None = None) -> None:
        """It opens on the fight of `start`, or else as it was last left."""
        super().__init__()
        self.add_class("form")
        self._start = start
        self._from_start = _texts_of(start) if start else {}
        self._is_starting = False

    def body(self) -> ComposeResult:
        texts = _FIRST | _remembered(self.app.preferences.setups.get(_MEMORY)) | self._from_start
        choices = [(Text(each.name), id) for id, each in CHARACTERS.items()]
        self.character = Choice(choices, texts["character"])
        self._filled_for = self.character.text
        texts = _starters(self._filled_for) | texts
        self.lists = {
            name: ListField(
                texts.get(name, ""), hint, has_counts=name not in ("encounter", "players")
            )
            for name, hint in _LISTS.items()
        }
        self.numbers = {
            name: TextField(texts.get(name, ""), hint, numeric=True)
            for name, (hint, _) in _NUMBERS.items()
        }
        self._offer_names()
        with Sheet():
            hero = map(self._row, ("character", "encounter", "deck", "relics", "potions"))
            yield Section("The fight", *hero, self._row("HP", "max HP", "ascension"))
            yield Section("Try a change", *map(self._row, VERBS))
            yield self._row("players", "fights").add_class("outside")
        yield Static(id="matches")
        with HorizontalGroup(id="start-bar"):
            yield Static(id="outlook")
            yield Button("By hand", action="screen.start(True)", compact=True)
            yield Button("Run", id="start", action="screen.start", compact=True)

    @property
    def _fields(self) -> dict[str, Choice | ListField | TextField]:
        return {"character": self.character, **self.lists, **self.numbers}

    def _row(self, *names: str) -> Widget:
        fields = self._fields
        parts = [part for name in names for part in (Label(name, classes="label"), fields[name])]
        return HorizontalGroup(*parts, classes="row -wraps")

    def load(self) -> list[ListedPlayer]:
        listed = listed_players(self.app.saves)
        return [each for each in listed if RULESET.name in (each.rulesets or [RULESET.name])]

    def show(self, data: list[ListedPlayer]) -> None:
        self._offer_players(data)

    def _offer_players(self, listed: list[ListedPlayer]) -> None:
        options = {"character": self.character.text}
        able = [each for each in listed if each.plays(RULESET.name, options)]
        self.lists["players"].notes = {each.name: each.summary for each in able}

    def on_mount(self) -> None:
        if self._start:
            self.set_heading(self.HEADING, self._start.name)
        self.on_edited()

    def on_unmount(self) -> None:
        self._remember()

    def _remember(self) -> None:
        texts = {name: each.text for name, each in self._fields.items()}
        self.app.preferences.setups[_MEMORY] = texts
        self.app.preferences.save()

    def _number(self, name: str) -> int | None:
        text = self.numbers[name].text
        number: int | None = check_value(_NUMBERS[name][1], text) if text else None
        return number

    def _trial(self) -> Trial:
        texts = {name: field.text.strip() for name, field in self.lists.items()}
        return Trial(
            texts["encounter"],
            texts["deck"] or lists.STARTER,
            texts["relics"],
            texts["potions"],
            self._number("HP"),
            self._number("max HP"),
            {"ascension": self._number("ascension") or 0, "character": self.character.text},
            [each for verb in VERBS if texts[verb] for each in changes_in(verb, texts[verb])],
            self._start,
        )

    def _players(self) -> list[str]:
        return lists.items_of(self.lists["players"].text)

    def _offer_names(self) -> None:
        for name, notes in _notes(self.character.text).items():
            self.lists[name].notes = notes

    def _follow_character(self) -> None:
        """What was typed stays, and what the last character began with is replaced."""
        before, self._filled_for = _starters(self._filled_for), self.character.text
        for name, text in _starters(self._filled_for).items():
            field = self.lists[name]
            if f"{field.text},".startswith(f"{before[name]},"):
                field.text = text + field.text.removeprefix(before[name])
                field.move_cursor(field.document.end)
        self._offer_names()
        self._offer_players(self.data or [])

    def on_edited(self) -> None:
        if self.character.text != self._filled_for:
            self._follow_character()
        try:
            trial = self._trial()
            outlook = plain(" ".join([self._describe(trial), *trial.remarks()]))
        except InputError as error:
            outlook = refusal(error)
        self.query_one("#outlook", Static).update(outlook)
        self.report("")
        self._show_matches()

    def _describe(self, trial: Trial) -> str:
        self._number("fights")
        hero, changes = trial.hero, len(trial.heroes) - 1
        text = (
            f"{counted(len(hero.deck), 'card')}, {hero.hp} HP against {title_of(trial.encounters)}"
        )
        return text + f"; {counted(changes, 'change')}" * bool(changes) + "."

    def on_list_field_moved(self) -> None:
        self._show_matches()

    def on_descendant_focus(self) -> None:
        self._show_matches()

    def _show_matches(self) -> None:
        field, text = self.focused, Content()
        if isinstance(field, ListField) and (matches := field.matches()):
            links = [
                plain(name).stylize(Style.from_meta({"@click": f"screen.complete({at})"}))
                for at, name in enumerate(matches)
            ]
            links[0] = links[0].stylize("bold")
            note = plain(" ".join(field.notes[matches[0]].split())).stylize(MUTED)
            text = Content.assemble(Content("  ").join(links), "\n", note)
        self.query_one("#matches", Static).update(text)

    def action_complete(self, at: int) -> None:
        if isinstance(field := self.focused, ListField):
            with suppress(IndexError):
                field.complete(field.matches()[at])

    def action_start(self, by_hand: bool = False) -> None:
        if self._is_starting:
            return
        if self.app.is_mid_game:
            self.report("A game is still open. Leave it first; the lab remembers this setup.")
            return
        try:
            experiment = self._by_hand() if by_hand else self._by_players()
        except InputError as error:
            self.query_one("#outlook", Static).update(refusal(error))
            self.app.bell()
            return
        self._is_starting = True
        self._remember()
        self._begin(experiment)

    def _by_hand(self) -> Experiment:
        person = person_called(self.app.preferences.given_name)
        return replace(self._trial(), changes=()).experiment([person])

    def _by_players(self) -> Experiment:
        if not (players := self._players()):
            raise InputError("name at least one player, such as baseline")
        return self._trial().experiment(players, self._number("fights"))

    @work(group="seating")
    async def _begin(self, experiment: Experiment) -> None:
        try:
            tournament, plan = await self.app.enter(experiment)
        except EXPLAINED as error:
            self.call_later(self.report, str(error))
        else:
            self.app.begin(tournament, plan, page=LabResults(tournament))
        finally:
            self._is_starting = False


def _remembered(stored: Any) -> dict[str, str]:
    items = stored.items() if isinstance(stored, dict) else ()
    return {name: printable(text) for name, text in items if isinstance(text, str)}


def _starters(character: str) -> dict[str, str]:
    hero = new_setup("Cultist", 0, character)
    return {"deck": lists.deck_text(hero.deck, character), "relics": lists.relics_text(hero.relics)}


def _texts_of(start: Start) -> dict[str, str]:
    hero = setup_of(start)
    return dict.fromkeys(VERBS, "") | {
        "character": hero.character,
        "encounter": hero.encounter,
        "deck": lists.deck_text(hero.deck, hero.character),
        "relics": lists.relics_text(hero.relics),
        "potions": lists.potions_text(hero.potions),
        "HP": str(hero.hp),
        "max HP": str(hero.max_hp),
        "ascension": str(hero.ascension),
    }


def _notes(character: str) -> dict[str, Mapping[str, str]]:
    """For each field, the names that it completes and what is said of each."""

    def own_first(registry: Mapping[str, Any], note: Callable[[Any], str]) -> dict[str, str]:
        own = found_by(character, registry)
        notes: dict[str, str] = {}
        for kind in sorted(registry.values(), key=lambda kind: (kind.id not in own, kind.name)):
            notes.setdefault(kind.name, note(kind))
        return notes

    cards = own_first(lists.DECK_CARDS, lambda kind: card_text(new_card(kind.id)))
    relics = own_first(RELICS, lambda kind: kind.text)
    potions = own_first(POTIONS, lambda kind: kind.text(kind.potency))
    encounters = {name: ", ".join(POOLS.get(name, ())) for name in NAMES.shown}
    lone = {"encounter": encounters, "relics": relics, "potions": potions}
    anything = cards | relics | potions
    return lone | {"deck": cards, "upgrade": cards, "add": anything, "remove": anything}
