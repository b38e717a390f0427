"""The daily run. It has the real game's luck, so that its seed can be played there too."""

from datetime import date
from typing import Final

from rulesets.game import Options
from rulesets.spire.characters.base import DEFECT, IRONCLAD, SILENT, WATCHER
from rulesets.spire.luck.profile import GAME

_IN_TURN: Final = (IRONCLAD, SILENT, DEFECT, WATCHER)
_AN_IRONCLAD_DAY: Final = date(2026, 12, 31)


def setup(day: date) -> tuple[Options, tuple[str, ...]]:
    character = _IN_TURN[(day - _AN_IRONCLAD_DAY).days % len(_IN_TURN)]
    return {"character": character, "luck": GAME}, ("baseline", "search")
