"""The board's colours, and the styling of rules text and HP bars."""

import re
from typing import Final

from textual.content import Content

from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.view import View
from tourney.games.spire.tui import facts
from tourney.tui.play.drawing import Picture

MUTED: Final = "$foreground 70%"
FAINT: Final = "$foreground 40%"
BAD: Final = "$text-error"
GOOD: Final = "$text-success"
BLOCK: Final = "$text-primary"
GOLD: Final = "$text-accent"
MAGIC: Final = "$text-secondary"
# Reverse video marks the cursor where there is no colour.
CURSOR: Final = "bold reverse $accent"
PICKED: Final = f"bold reverse {GOOD}"
# By the colour of a character and its cards.
CARD_COLOURS: Final = {"red": BAD, "green": GOOD, "blue": BLOCK, "purple": MAGIC}

_NUMBER: Final = re.compile(r"\d+")


def at_most(lines: Picture, count: int, width: int) -> Picture:
    """An ellipsis shows that there was more."""
    if len(lines) <= count or count < 1:
        return lines[: max(count, 0)]
    last = lines[count - 1] + Content.styled("…", MUTED)
    return [*lines[: count - 1], last.truncate(width, ellipsis=True)]


def rules_text(text: str, printed: str = "") -> Content:
    """Keywords stand out, as do numbers that are better or worse than in the `printed` text."""
    usual = [int(number) for number in _NUMBER.findall(printed)]
    comparable = len(usual) == len(_NUMBER.findall(text))
    line = []
    for at, part in enumerate(re.split(r"(\d+)", text)):
        if at % 2:
            change = int(part) - usual[at // 2] if comparable else 0
            line.append((part, f"bold {GOOD if change > 0 else BAD if change else ''}".strip()))
        else:
            words = enumerate(facts.KEYWORD.split(part))
            line += [(word, GOLD if place % 2 else "") for place, word in words]
    return Content.assemble(*line)


def hero_colour(view: View) -> str:
    return CARD_COLOURS[CHARACTERS[view.character].colour]


def hp_colour(hp: int, max_hp: int) -> str:
    return "$success" if hp * 2 > max_hp else "$warning" if hp * 4 > max_hp else "$error"


def bar(
    hp: int, max_hp: int, width: int, colour: str, at_risk: int = 0, risk_colour: str = "$error"
) -> Content:
    """`at_risk` is the part that is about to be lost. Any HP at all shows."""

    def cells(amount: int) -> int:
        return min(width, -(-max(amount, 0) * width // max(max_hp, 1)))

    full, safe = cells(hp), cells(hp - at_risk)
    return Content.assemble(
        ("█" * safe, colour),
        ("▒" * (full - safe), risk_colour),
        ("░" * (width - full), FAINT),
    )
