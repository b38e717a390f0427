"""What the app remembers between runs. Losing it costs nothing, so no fault here is an error."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from players.files.whole_files import write_whole
from players.roster import HUMAN
from tourney.util.saves import Saves


@dataclass
class Preferences:
    file: Path
    theme: str = "tourney-dark"
    speed: str = "normal"
    name: str = ""  # of the person at the keyboard
    ruleset: str = ""  # the one last set up
    latest: int = 0  # the tournament, or casual game, that the app last played
    # The rulesets whose guided game has been offered or begun, so that it is offered only once.
    introduced: list[str] = field(default_factory=list)
    # What each form last held, by form and ruleset. A form checks what it takes from here.
    setups: dict[str, Any] = field(default_factory=dict)
    # The rooms marked on the maps of the latest Spire runs.
    routes: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._as_saved: dict[str, Any] = {}

    @classmethod
    def load(cls, saves: Saves) -> Self:
        return cls._read(saves.folder / "preferences.json")

    @classmethod
    def _read(cls, file: Path) -> Self:
        """A value that is missing or damaged keeps its default."""
        preferences = cls(file)
        with suppress(OSError, ValueError, RecursionError):
            stored = json.loads(file.read_bytes())
            for key, default in preferences._values().items():
                if isinstance(stored, dict) and type(stored.get(key)) is type(default):
                    setattr(preferences, key, stored[key])
        preferences._as_saved = preferences._values()
        return preferences

    @property
    def given_name(self) -> str | None:
        return self.name.strip() or None

    @property
    def person(self) -> str:
        """The name that their games are stored under."""
        return self.given_name or HUMAN

    def save(self) -> None:
        """Only what was changed here, since another window may have changed the rest."""
        own, merged = self._values(), self._read(self.file)._values()
        merged |= {key: value for key, value in own.items() if value != self._as_saved.get(key)}
        with suppress(OSError):
            self.file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(self.file, f"{json.dumps(merged, indent=2)}\n".encode())
            self._as_saved = own

    def _values(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if key != "file"}
