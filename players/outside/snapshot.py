"""The private copy of its folders that a bot runs in, so that no edit can reach a game.

Every other file that lay beside the bot is there as a placeholder. A read of one shows in its
access time, whatever language the bot is in and whatever it does about the error.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Final

from players.base import HaltError, OutageError
from players.entrant import Entrant, fingerprint
from players.files.temporary import temporary_folder
from players.files.user_files import is_folder
from players.outside.copies import PrivateCopy
from players.outside.idle import IdlePool
from players.outside.layout import MOST_IN_A_FOLDER, Layout, entries, is_within
from players.outside.outputs import Output
from rulesets.errors import InputError

# Both times of each file that is put there. Any read or write sets a later one.
_UNTOUCHED: Final = 10**18
_PLACEHOLDER: Final = b"This file is no part of the bot. List it in `files` to make it one.\n"
_MOST_IDLE: Final = 16

# Copying takes time, so a snapshot is put right after a game and serves the next process too.
_idle: "IdlePool[Snapshot]" = IdlePool(_MOST_IDLE)


class Snapshot(PrivateCopy):
    @classmethod
    def of(cls, entrant: Entrant) -> "Snapshot":
        """Raises `InputError` if a file cannot be had."""
        key = entrant.name, entrant.settings["folder"], entrant.settings["layout"]
        try:
            if snapshot := _idle.take(key):
                snapshot._root.with_suffix(".idle").rename(snapshot._root)
            else:
                snapshot = cls(key)
        except OSError as error:
            raise OutageError(f"cannot copy the files of {entrant.name!r}: {error}") from error
        snapshot._check_files_in_place()
        return snapshot

    def __init__(self, key: tuple[str, str, str]) -> None:
        self._key = key
        self._player, folder, digest = key
        super().__init__(layout := Layout.pinned(digest))
        self._root = Path(tempfile.mkdtemp(dir=temporary_folder()))
        self._lock = RLock()
        self._anchors: list[str] = []
        self._problem = ""
        # By the path in the snapshot: what was put there, and what the bot has written since.
        self._contents: dict[str, bytes] = {}
        self._states: dict[str, tuple[int, int]] = {}
        self._outputs: dict[str, Output] = {}
        # Each placeholder has a second name, which the bot will not remove or replace.
        self._watched: dict[str, tuple[str, str]] = {}
        self.folder = self.path_of(Path(folder))
        folders = {*map(Path, layout.folders), *(Path(each).parent for each in layout.copies)}
        self._folders = {each for path in folders for each in (path, *path.parents)}
        self._first_folders = {str(self.path_of(each)) for each in self._folders}
        self._seen_folders: set[str] = set()
        self._listings: dict[tuple[str, int], tuple[list[str], list[str]]] = {}
        self._fill()

    def path_of(self, original: Path) -> Path:
        """The whole path is repeated in the snapshot, so that relative paths work as they did."""
        if original.anchor not in self._anchors:
            self._anchors.append(original.anchor)
        return self._root.joinpath(str(self._anchors.index(original.anchor)), *original.parts[1:])

    def check(self) -> None:
        """Raise `HaltError` if the bot has played on anything but its own files."""
        with self._lock:
            for copy, (witness, original) in self._watched.items():
                if _was_read(witness):
                    what = f"a file in {original}" if copy == witness else original
                    self._problem = self._problem or (
                        f"it read {what}, which its fingerprint does not cover; add that to"
                        " `files` in its table, and start a new tournament"
                    )
            try:
                self._check_files_in_place()
            except InputError as error:
                self._problem = self._problem or str(error)
            if self._problem:
                raise HaltError(f"player {self._player!r}: {self._problem}")

    def publish(self) -> None:
        """Pass on what the bot has written. Raises as `check` does, and then passes on nothing."""
        with self._lock:
            self.check()
            # A cluster's machine may not have the bot's folder, and its user may have removed it.
            has_home = all(map(is_folder, [self._key[1], *self._layout.homes]))
            present = dict(self._files())
            for copy, status in present.items():
                if self._states.get(copy) != (status.st_size, status.st_mtime_ns):
                    self._states[copy] = status.st_size, status.st_mtime_ns
                    self._publish(copy, status, has_home)
            for copy in self._states.keys() - present.keys():
                self._states.pop(copy)
                if output := self._outputs.pop(copy, None):
                    output.withdraw()
                elif has_home and self._contents[copy] is not _PLACEHOLDER:
                    _remove_if_same(self._original_of(Path(copy)), self._contents[copy])

    def end_game(self) -> None:
        """Whatever a bot does to its own files, its next game begins with them as they were."""
        with self._lock:
            self.publish()
            for path in self._layout.copies:
                copy = str(self.path_of(Path(path)))
                if copy in self._outputs or copy not in self._states:
                    self._put(copy, self._contents[copy])

    def release(self) -> None:
        with self._lock, suppress(HaltError, OSError):
            self.publish()
            for copy in self._outputs.keys() - self._contents.keys():
                Path(copy).unlink()
                del self._outputs[copy], self._states[copy]
            for copy, content in self._contents.items():
                if copy in self._outputs or copy not in self._states:
                    self._put(copy, content)
            for folder in self._seen_folders - self._first_folders:
                shutil.rmtree(folder, ignore_errors=True)
            self._listings = {
                key: each for key, each in self._listings.items() if key[0] in self._first_folders
            }
            self._root.rename(self._root.with_suffix(".idle"))
            _idle.keep(self._key, self)
            return
        shutil.rmtree(self._root, ignore_errors=True)

    def close(self) -> None:
        """Remove it, while it is idle."""
        shutil.rmtree(self._root.with_suffix(".idle"), ignore_errors=True)

    def _fill(self) -> None:
        layout, homes = self._layout, [Path(home) for home in self._layout.homes]
        for folder in self._folders:
            self.path_of(folder).mkdir(parents=True, exist_ok=True)
        for original, content in self._first_contents():
            self._put(str(self.path_of(original)), content)
        for path in layout.other_files:
            self._put(str(self.path_of(Path(path))), _PLACEHOLDER)
        # Windows lets few users make links, and there a bot has only its own files.
        with suppress(OSError, NotImplementedError):
            for path in layout.other_folders:
                link = self.path_of(Path(path))
                link.symlink_to(self._root / "nowhere")
                os.utime(link, ns=(_UNTOUCHED, _UNTOUCHED), follow_symlinks=False)
                self._watched[str(link)] = str(link), path
            around = [entries(folder) for folder in self._folders if not is_within(folder, homes)]
            outside = [path for each in around if len(each) <= MOST_IN_A_FOLDER for path in each]
            for original in [*map(Path, [*layout.links, *layout.in_place]), *outside]:
                with suppress(FileExistsError, FileNotFoundError):
                    self.path_of(original).symlink_to(original)

    def _put(self, copy: str, content: bytes) -> None:
        file = Path(copy)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        file.write_bytes(content)
        file.chmod(0o755)
        os.utime(file, ns=(_UNTOUCHED, _UNTOUCHED))
        self._contents[copy], self._states[copy] = content, (len(content), _UNTOUCHED)
        self._outputs.pop(copy, None)
        if content is _PLACEHOLDER:
            witness = self._root / f"watched-{fingerprint(copy)}"
            witness.unlink(missing_ok=True)
            witness.hardlink_to(file)
            self._watched[copy] = str(witness), str(self._original_of(file))

    def _publish(self, copy: str, status: os.stat_result, has_home: bool) -> None:
        if copy not in self._outputs:
            first, file = self._contents.get(copy), Path(copy)
            # A file that it reads and then changes is still a part of it in the next tournament.
            is_input = first not in (None, _PLACEHOLDER) and status.st_atime_ns != _UNTOUCHED
            author = None if is_input else self._player
            self._outputs[copy] = Output(file, self._original_of(file), first, author)
            self._watched.pop(copy, None)
        if has_home:
            with suppress(OSError):
                self._outputs[copy].publish()

    def _original_of(self, copy: Path) -> Path:
        anchor, *parts = copy.relative_to(self._root).parts
        return Path(self._anchors[int(anchor)], *parts)

    def _files(self) -> Iterator[tuple[str, os.stat_result]]:
        unlisted = [str(self._root / str(number)) for number in range(len(self._anchors))]
        for folder in unlisted:
            with suppress(OSError):
                files, folders = self._listing_of(folder)
                unlisted += folders
                for file in files:
                    with suppress(OSError):
                        yield file, os.lstat(file)
        self._seen_folders = set(unlisted)

    def _listing_of(self, folder: str) -> tuple[list[str], list[str]]:
        """Its files and folders. It may hold thousands of links, so it is read only if changed."""
        status = os.lstat(folder)
        key = folder, status.st_ino
        if status.st_mtime_ns != _UNTOUCHED or key not in self._listings:
            os.utime(folder, ns=(_UNTOUCHED, _UNTOUCHED))
            with os.scandir(folder) as listing:
                found = [each for each in listing if not each.is_symlink()]
            self._listings[key] = (
                [each.path for each in found if each.is_file()],
                [each.path for each in found if each.is_dir() and each.name != "__pycache__"],
            )
        return self._listings[key]


def _remove_if_same(file: Path, content: bytes) -> None:
    with suppress(OSError):
        if file.read_bytes() == content:
            file.unlink()


def _was_read(path: str) -> bool:
    try:
        return os.lstat(path).st_atime_ns != _UNTOUCHED
    except OSError:  # The snapshot has been released.
        return False
