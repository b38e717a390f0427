"""What a private copy of a bot's folders holds, as it was decided when the bot was seated."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice, takewhile
from pathlib import Path
from typing import Final

from players.files.pinned_files import pin_content, pinned
from players.files.user_files import exists, is_file, is_folder
from players.outside.outputs import is_written_by
from players.outside.sources import OUR_PACKAGES

# Each placeholder is looked at after every answer, so their number is bounded.
MOST_IN_A_FOLDER: Final = 2000
_MOST_IN_SUBFOLDERS: Final = 300
_ENVIRONMENT_MARKS: Final = ("pyvenv.cfg", "conda-meta")
_TOOL_FOLDERS: Final = (".git", ".hg", ".svn", ".cache", ".config", ".local", ".ssh", ".aws")
_SECRET_NAME: Final = re.compile(
    r"^\.env|\.env$|^\.(?:netrc|npmrc|pypirc|pgpass)$|^id_(?:rsa|dsa|ecdsa|ed25519)"
    r"|\.(?:pem|p12|pfx)$"
    r"|(?:^|[._-])(?:key|api.?keys?|token|secrets?|credentials?|passwords?)(?:\.[a-z]{3,4})?$",
    re.IGNORECASE,
)


@dataclass
class Layout:
    """All paths are those of the originals, and absolute."""

    # The bot's own folders. In any other folder, what is not copied is a link to the original.
    homes: list[str] = field(default_factory=list)
    # Digests by path. What is too large to copy, or must keep its place, is used `in_place`.
    copies: dict[str, str] = field(default_factory=dict)
    in_place: dict[str, str] = field(default_factory=dict)
    # The absolute paths in its code and settings, as written there, that must lead to the copy.
    redirects: dict[str, str] = field(default_factory=dict)
    # The rest of its folders: links to libraries and secrets, and placeholders for all else.
    links: list[str] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    other_files: list[str] = field(default_factory=list)
    other_folders: list[str] = field(default_factory=list)

    def pin(self) -> str:
        return pin_content(json.dumps(asdict(self), sort_keys=True).encode())

    @classmethod
    def pinned(cls, digest: str) -> "Layout":
        return cls(**json.loads(pinned(Path(digest), digest)))

    def add_the_rest(self, used_folders: Iterable[Path], player: str) -> None:
        """Note what lies beside the bot's files, so that adding to it later changes nothing."""
        homes = [Path(home) for home in self.homes]
        large = [path for path in self.in_place if not is_installed(Path(path), homes)]
        wanted = [*used_folders, *(Path(path).parent for path in (*self.copies, *large))]
        opened = {*homes} | {
            each for path in wanted for each in (path, *path.parents) if is_within(each, homes)
        }
        room = _MOST_IN_SUBFOLDERS
        unlisted = sorted(opened)
        for folder in unlisted:
            self.folders.append(str(folder))
            for path in entries(folder)[:MOST_IN_A_FOLDER]:
                if path in opened or str(path) in self.copies or str(path) in self.in_place:
                    continue
                if is_library(path) or has_secret_name(path):
                    self.links.append(str(path))
                elif is_file(path):
                    if not is_written_by(player, path):
                        self.other_files.append(str(path))
                elif not is_folder(path):
                    self.links.append(str(path))
                elif folder not in opened:
                    unlisted.append(path)
                elif (size := len(list(islice(all_below(path), room + 1)))) <= room:
                    room -= size
                    unlisted.append(path)
                elif any(is_written_by(player, each) for each in entries(path)[-room - 1 :]):
                    self.folders.append(str(path))
                else:
                    self.other_folders.append(str(path))


def entries(folder: Path) -> list[Path]:
    try:
        return sorted((path for path in folder.iterdir() if path.name != "__pycache__"), key=str)
    except OSError:
        return []


def all_below(folder: Path) -> Iterator[Path]:
    """A loop of links ends where the system refuses to follow it further."""
    for path in entries(folder):
        yield path
        if is_folder(path) and not is_library(path):
            yield from all_below(path)


def is_within(path: Path, folders: Iterable[Path]) -> bool:
    return any(map(path.is_relative_to, folders))


def is_library(path: Path) -> bool:
    """Installed packages and tools' folders, which are no more a part of a bot than Python is."""
    if not is_folder(path):
        return False
    if path.name in OUR_PACKAGES and is_file(path.parent / "rulesets" / "game.py"):
        return True
    return (
        path.name in _TOOL_FOLDERS
        or path.suffix in (".egg-info", ".dist-info")
        or "node_modules" in (path.name, path.parent.name)
        or is_environment(path)
        or exists(path / "CACHEDIR.TAG")
    )


def is_environment(folder: Path) -> bool:
    return any(exists(folder / mark) for mark in _ENVIRONMENT_MARKS)


def is_installed(file: Path, homes: Sequence[Path]) -> bool:
    """Whether it lies in an environment, such as `.venv`, within one of the bot's folders."""
    folders = takewhile(lambda folder: folder not in homes, file.parents)
    return any(each.name == "node_modules" or is_environment(each) for each in folders)


def has_secret_name(path: Path) -> bool:
    return bool(_SECRET_NAME.search(path.name)) and path.suffix not in (".py", ".js")
