"""Where a user's data lives."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from players.files.user_files import full_path
from players.secrets.folders import note_private_folder


@dataclass(frozen=True)
class Saves:
    """The saves folder. Nothing is created until there is something to write."""

    folder: Path

    def __post_init__(self) -> None:
        note_private_folder(self.folder)

    @classmethod
    def find(cls, given: Path | None = None) -> "Saves":
        """`given`, else `TOURNEY_SAVES`, else `./saves` if it exists, else the user data folder."""
        named = given or os.environ.get("TOURNEY_SAVES")
        if named:
            return cls(full_path(named))
        if Path("saves").is_dir():
            return cls(Path("saves").resolve())
        return cls(user_data_path("tourney", appauthor=False))

    @property
    def folder_to_name(self) -> Path | None:
        """For a command to paste: the folder, unless that would find it without `--saves`."""
        return None if self == Saves.find() else self.folder

    @property
    def database(self) -> Path:
        return self.folder / "tourney.db"

    @property
    def players_file(self) -> Path:
        return self.folder / "players.toml"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"
