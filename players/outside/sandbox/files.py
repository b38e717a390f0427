"""The copy of its files that a confined bot reads. It cannot write there, so nothing comes back."""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Final

from players.base import OutageError
from players.entrant import Entrant
from players.files.temporary import temporary_folder
from players.files.user_files import is_folder, is_link
from players.outside.copies import PrivateCopy
from players.outside.idle import IdlePool
from players.outside.layout import Layout

# Where a sandbox has its supervisor's slot.
SLOT: Final = PurePosixPath("/run/sandbox")
_NAME: Final = "bot"
_MOST_IDLE: Final = 64
_LONGEST_FIRST_LINE: Final = 256

_idle: "IdlePool[ReadOnlyCopy]" = IdlePool(_MOST_IDLE)


class ReadOnlyCopy(PrivateCopy):
    @classmethod
    def of(cls, entrant: Entrant) -> "ReadOnlyCopy":
        """Raises `InputError` if a file cannot be had."""
        digest = entrant.settings["layout"]
        try:
            copy = _idle.take(digest) or cls(digest)
        except OSError as error:
            raise OutageError(f"cannot copy the files of {entrant.name!r}: {error}") from error
        copy._check_files_in_place()
        return copy

    def __init__(self, digest: str) -> None:
        super().__init__(layout := Layout.pinned(digest))
        self._digest = digest
        self._top = Path(os.path.commonpath([*layout.folders, *layout.copies]))
        self._home = self._root = Path(tempfile.mkdtemp(dir=temporary_folder()))
        self._first_lines: dict[str, bytes] = {}
        self.folder = self.path_of(Path(layout.folders[0]))
        self._place_of(Path(layout.folders[0])).mkdir(parents=True, exist_ok=True)
        for original, content in self._first_contents():
            file = self._place_of(original)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
            self._first_lines[str(self.path_of(original))] = content[:_LONGEST_FIRST_LINE]
        for path in (self._root, *self._root.rglob("*")):
            path.chmod(0o755)
        # Installed packages are a part of its runtime, and are mounted where they are.
        self.libraries: list[str] = []
        for packages in {Path(each, "node_modules") for each in layout.folders}:
            if is_folder(packages) and not is_link(packages):
                with suppress(OSError):  # Some of them may be listed, and so copied.
                    self._place_of(packages).symlink_to(packages)
                    self.libraries.append(str(packages))

    def path_of(self, original: Path) -> Path:
        return Path(SLOT, _NAME, original.relative_to(self._top))

    def first_line_of(self, path: str) -> bytes | None:
        """None unless it is the path of one of these files."""
        start = self._first_lines.get(path)
        return start and start.partition(b"\n")[0]

    def move_to(self, slot: Path) -> None:
        self._root = self._root.rename(slot / _NAME)

    def release(self) -> None:
        with suppress(FileNotFoundError):  # Its sandbox has gone, and the copy with it.
            self._root = self._root.rename(self._home)
            _idle.keep(self._digest, self)

    def close(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)

    def _place_of(self, original: Path) -> Path:
        return self._root / original.relative_to(self._top)
