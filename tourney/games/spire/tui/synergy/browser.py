"""The card browser: the synergy map, the pair under its cursor, and a card's partners."""

from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static
from textual.widgets.option_list import Option

from players.spire.synergy.fit import Partner, partners_of
from players.spire.synergy.verdict import LABEL_WORDS
from rulesets.errors import name_key
from rulesets.spire.cards.base import ATTACK, CARDS, POWER, SKILL, card_text, new_card
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.fight_view import UNPLAYABLE, X_COST
from tourney.games.spire.synergy.cards import Pair, cards_of, name_of
from tourney.games.spire.tui.pictures.styles import rules_text
from tourney.games.spire.tui.synergy.measuring import Measuring
from tourney.games.spire.tui.synergy.pair_map import STRONG, PairMap
from tourney.games.spire.tui.synergy.wording import STYLES, partner_line
from tourney.tui.shell.page import Page
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.rows import Rows

# From this width, a partner's line has room for what was measured.
_WIDE: Final = 120
_TYPES: Final = (ATTACK, SKILL, POWER)


class CardBrowser(Page[None]):
    HEADING = "Card synergy"
    HELP = f"""\
Which of a character's cards work together in the Spire. The simulator plays the row's card and
then the column's, each alone, and neither, on the same luck, and measures what the pair adds
**beyond the sum** of its cards. **C** goes on to the next character.

That is weighed in points of damage. `+` is a gain and `-` a loss; from {STRONG} points they are
`#` and `=`. `·` is no clear difference, and a blank is yet to be measured. The first visit takes a
minute or two, and what has been measured is kept.

Below the map are the best and worst partners of the row's card. **Tab** reaches them, and
**Enter** or a click goes to that pair on the map.
"""
    CSS_PATH = "synergy.tcss"
    RELOAD_SECONDS = None
    AUTO_FOCUS = "PairMap"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Find", tooltip="Go to a card by its name", priority=True),
        Binding("c", "next_character", "Hero", tooltip="Show the next character's cards"),
    ]

    def __init__(self, character: str = IRONCLAD) -> None:
        super().__init__()
        self._character = character
        self._cards = sorted(
            cards_of(character), key=lambda card: (_TYPES.index(CARDS[card].type), name_of(card))
        )

    def body(self) -> ComposeResult:
        self._measuring = Measuring(self.app.saves, _pairs_of(self._cards))
        self._map = PairMap(self._cards, self._measuring.verdicts)
        self._finder = Input(placeholder="a card's name", compact=True)
        self._listed: dict[str, list[Partner]] = {}
        yield self._map
        yield Static(id="pair")
        with Horizontal(id="partners"):
            yield Rows(id="best")
            yield Rows(id="worst")
        yield self._measuring
        yield self._finder

    def load(self) -> None:
        """The verdicts come through `Measuring`, a few at a time."""

    def on_mount(self) -> None:
        title = f"{self.HEADING} · {CHARACTERS[self._character].name}"
        self.set_heading(title, "+ gain  # large gain  - loss  = large loss")
        self._show_pair()

    def on_measuring_advanced(self) -> None:
        self._map.refresh()
        self._show_pair()

    def on_resize(self) -> None:
        self._show_pair()

    def on_pair_map_moved(self) -> None:
        self._show_pair()

    def on_option_list_option_selected(self, event: Rows.OptionSelected) -> None:
        partner = self._listed[event.option_list.id or ""][event.option_index]
        card, _ = self._map.pair
        self._map.go_to(*((partner.card, card) if partner.leads else (card, partner.card)))
        self._map.focus()

    def action_next_character(self) -> None:
        ids = list(CHARACTERS)
        self.app.switch_screen(CardBrowser(ids[(ids.index(self._character) + 1) % len(ids)]))

    def action_find(self) -> None:
        self._finder.value = ""
        self._finder.display = True
        self.set_focus(self._finder)  # at once, unlike `focus`, since the name may be typed ahead

    def on_input_changed(self, event: Input.Changed) -> None:
        typed = name_key(event.value)
        places = {card: name_key(name_of(card)).find(typed) for card in self._cards}
        found = [card for card in self._cards if places[card] >= 0]
        self._finder.set_class(not found, "-unknown")
        if typed and found:
            best = min(found, key=lambda card: (places[card], len(name_of(card))))
            self._map.go_to(best, self._map.pair[1])

    def on_input_submitted(self) -> None:
        self._map.focus()

    def on_input_blurred(self) -> None:
        self._finder.display = False

    def action_back(self) -> None:
        if self._finder.has_focus:
            self._map.focus()
        else:
            super().action_back()

    def _show_pair(self) -> None:
        first, second = self._map.pair
        verdict = self._measuring.verdicts.get((first, second))
        finding = Content.styled("Not measured yet.", MUTED)
        if verdict is not None:
            label = f"{LABEL_WORDS[verdict.label].capitalize()}. "
            finding = Content.assemble((label, f"bold {STYLES[verdict.label]}"), verdict.reason)
        lines = [_card_line(first), _card_line(second), finding]
        self.query_one("#pair", Static).update(Content("\n").join(lines))
        self._listed = partners_of(first, self._cards, self._measuring.verdicts)._asdict()
        is_wide = self.size.width >= _WIDE
        for side, partners in self._listed.items():
            rows = self.query_one(f"#{side}", Rows)
            rows.border_title = f"{name_of(first)}: {side} partners ({len(partners)})"
            rows.show(
                [Option(partner_line(each, is_wide), f"{first} {each.card}") for each in partners]
            )


def _pairs_of(cards: list[str]) -> list[Pair]:
    """A card's row and column together, so that its partners are known before the next card's."""
    pairs = [(card, other) for card in cards for other in cards]
    return list(dict.fromkeys(order for pair in pairs for order in (pair, pair[::-1])))


def _card_line(id: str) -> Content:
    card = new_card(id)
    cost = {X_COST: "X", UNPLAYABLE: "-"}.get(card.cost, card.cost)
    return Content.assemble(
        (name_of(id), "bold"), (f" ({cost}) ", MUTED), rules_text(card_text(card))
    )
