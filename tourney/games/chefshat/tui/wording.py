"""Cards, sets and demands in words."""

from typing import Final

from textual.content import Content

from rulesets.chefshat.cards import JOKER, Cards, card_text
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import View
from tourney.games.chefshat.tui.cards import INGREDIENTS

_COUNTS: Final = "no one two three four five six seven eight nine ten eleven".split()  # noqa: SIM905


def plural(value: int) -> str:
    return "jokers" if value == JOKER else f"{value}s"


def set_in_words(cards: Cards) -> str:
    """`two 9s + a joker`. It gives the values, since the ingredients' names decide nothing."""
    return " + ".join(_some(cards.count(value), value) for value in sorted(set(cards)))


def _some(count: int, value: int) -> str:
    if count > 1:
        return f"{_COUNTS[count]} {plural(value)}"
    return "a joker" if value == JOKER else f"one {value}"


def set_in_figures(cards: Cards) -> str:
    """`9 9 J`, or `5×9 J` where there are many."""
    return " ".join(
        f"{cards.count(value)}×{value}"
        if cards.count(value) > 3
        else " ".join([card_text(value)] * cards.count(value))
        for value in sorted(set(cards))
    )


def tinted(text: str, cards: Cards, dark: bool) -> Content:
    """In the colour of the set's ingredient."""
    return Content.styled(text, INGREDIENTS[min(cards)].colour(dark))


def what_beats(view: View) -> str:
    """What the next set must be."""
    if view.opening:
        golden = VARIANTS[view.variant].golden_eleven
        return "The golden 11 opens" if golden else "Open with 11s, or pass"
    if not view.board:
        return "Any set may lead"
    if view.board_value <= 1:
        return "Nothing beats it"
    size = len(view.board)
    if view.board_value == JOKER:
        return "Beat it: any ingredient will do"
    return f"Beat it: {size} or more, below {view.board_value}"
