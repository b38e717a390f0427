"""What a card does in a word or two for each effect, for where its text has no room."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Final, NamedTuple

from tourney.games.spire.tui.pictures import styles
from tourney.tui.play.drawing import Picture

SENTENCE: Final = re.compile(r"\S.*?(?:\.(?= )|$)")
_UNITS: Final = {"hit": ("damage", "dmg"), "block": ("Block", "blk")}
_REPEATS: Final = re.compile(r"(?:damage|Block)[^.]* (?:twice|(\w) times)\.")
# By the numbers, or by the card's edge.
_ALREADY_TOLD: Final = re.compile(
    r"(Deal \d+ damage|Gain \d+ Block)( to a random enemy| to all enemies)?( twice| \w times)?\."
    r"|Retain\.|Unplayable\."
)
# What a sentence may have around its effect, and the mark that stands for it.
_SETTINGS: Final = (
    (r"(?:If|Right after|Against) [^,]+, (.+)", "?"),
    (r"(.+) if .+", "?"),
    (r"As each turn \w+, (.+)", "\nper turn"),
    (r"(.+)", ""),
)
# Each effect with its short forms, from the longest.
_EFFECTS: Final = (
    (r"(?i:enter) (\w+)", r"\1"),
    (r"Leave your stance", "No stance", "Leave"),
    (r"End your turn", "Ends turn", "End"),
    (r"(?i:draw) (\d+)(?: cards?)?", r"Draw \1", r"Draw\1"),
    (r"Discard (\d+) cards?", r"Discard \1", r"Disc \1"),
    (r"(Scry|Heal) (\d+)(?: HP)?", r"\1 \2", r"\1\2"),
    (r"Lose (\d+) (HP|Focus)", r"-\1 \2"),
    (r"(?i:gain) (\d+) energy", r"+\1 energy", r"+\1 en"),
    (r"(?i:apply|gain) (\d+) (Vuln)(erable)", r"\1 \2\3", r"\1 \2"),
    (r"(?i:apply|gain) (\d+) (Str|Dex)(ength|terity)", r"\1 \2\3", r"\1 \2"),
    (r"(?i:apply|gain|channel) (\d+|X) ([A-Z][\w-]+)", r"\1 \2"),
    (r"(?i:add|put) an? (?:new )?([A-Z][\w ]+|copy) (?:in)?to your [\w ]+", r"+\1"),
    (r"Add (\d+ [A-Z]\w+) to your hand", r"+\1"),
    (r"(Exhaust|Ethereal|Innate)", r"\1"),
)


class Gist(NamedTuple):
    lines: Picture
    is_whole: bool  # or else they stop at the first sentence that has no short form


def gist_of(text: str, numbers: Sequence[tuple[str, int]], width: int) -> Gist:
    """`numbers` are its damage and Block, which show however the text is worded."""
    repeats = _REPEATS.search(text)
    times = f"×{repeats[1] or 2}" if repeats else ""
    forms = [
        [*(f"{n}{times} {unit}" for unit in _UNITS[role]), f"{n}{times}"] for role, n in numbers
    ]
    others = [each for each in SENTENCE.findall(text) if not _ALREADY_TOLD.fullmatch(each)]
    effects = [_short_forms(each.removesuffix(".")) for each in others]
    told = list(takewhile(bool, effects))
    forms = [each for each in forms if [f"{each[0]}?"] not in told]
    return Gist([line for each in forms + told for line in _fitted(each, width)], all(effects))


def _short_forms(sentence: str) -> list[str]:
    for setting, mark in _SETTINGS:
        inner = re.fullmatch(setting, sentence)
        for pattern, *forms in _EFFECTS:
            if inner and (effect := re.fullmatch(pattern, inner[1])):
                return [effect.expand(form) + mark for form in forms]
    return []


def _fitted(forms: Sequence[str], width: int) -> Picture:
    """A cut leaves the mark of a condition in sight."""
    words = next((each for each in forms if len(each.splitlines()[0]) <= width), forms[-1])
    mark = "?" * words.endswith("?")
    lines = map(styles.rules_text, words.removesuffix(mark).splitlines())
    return [line.truncate(width - len(mark), ellipsis=True) + mark for line in lines]
