"""What the two kinds of private copy of a bot's files share: a snapshot, and a sandbox's copy."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path

from players.files.pinned_files import pinned
from players.outside.bot_files import is_text
from players.outside.commands import digest_of
from players.outside.layout import Layout
from rulesets.errors import InputError


class PrivateCopy(ABC):
    """It serves one process, until `release`."""

    # Where the bot runs.
    folder: Path

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._versions: dict[str, tuple[int, int, int] | None] = {}

    @abstractmethod
    def path_of(self, original: Path) -> Path:
        """Where the bot finds that file."""

    @abstractmethod
    def release(self) -> None:
        """Once the bot's process has ended."""

    def redirect(self, text: str) -> str:
        """The text, with each absolute path to one of the bot's files leading to its copy."""
        targets = self._layout.redirects
        if not any(each in text for each in targets):
            return text
        either = "|".join(map(re.escape, targets))
        return re.sub(
            rf"(?<![\w./-])(?:{either})(?=/?(?![\w./-])|/[\w.-]*[*{{$%])",
            lambda found: self.path_of(Path(targets[found[0]])).as_posix(),
            text,
        )

    def _first_contents(self) -> Iterator[tuple[Path, bytes]]:
        for path, digest in self._layout.copies.items():
            content = pinned(Path(path), digest)
            if self._layout.redirects and is_text(content):
                text = self.redirect(content.decode(errors="surrogateescape"))
                content = text.encode(errors="surrogateescape")
            yield Path(path), content

    def _check_files_in_place(self) -> None:
        for path, digest in self._layout.in_place.items():
            version = _version(path)
            if not version or self._versions.get(path) != version:
                if digest_of(Path(path)) != digest:
                    raise InputError(f"{path} has changed since the tournament began; put it back")
                self._versions[path] = version


def _version(path: str) -> tuple[int, int, int] | None:
    try:
        status = Path(path).stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_ctime_ns
