"""Who stands in each encounter. The names are those of the game's run histories."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.rng import Rng

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


class Encounter:
    """Making one registers it."""

    def __init__(self, name: str, *monsters: str) -> None:
        self.name = name
        self.monsters = monsters
        ENCOUNTERS[name] = self

    def line_up(self, rng: Rng) -> list[str]:
        """Monster ids, left to right."""
        return list(self.monsters)

    def prepare(self, fight: Fight) -> None:
        """The monsters have arrived, and have not picked their first moves."""


ENCOUNTERS: Final[dict[str, Encounter]] = {}

Encounter("Cultist", "Cultist")
