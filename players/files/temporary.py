"""One temporary folder for each process, for copies that must not outlast it by long."""

import atexit
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Final

if TYPE_CHECKING:
    from filelock import BaseFileLock

_PREFIX: Final = "tourney-files-"
_IN_USE: Final = "in-use"

_made: "list[tuple[Path, BaseFileLock]]" = []
_making = Lock()


def temporary_folder() -> Path:
    """It is made on first use, and the folders of processes that were killed are then removed."""
    from filelock import FileLock

    with _making:
        if not _made:
            place = _suitable_place()
            for lock_file in place.glob(f"{_PREFIX}*/{_IN_USE}"):
                # The lock's owner may have made its file and not yet taken it.
                if (lock_file.parent / "ready").exists():
                    with suppress(OSError), FileLock(lock_file, timeout=0):
                        shutil.rmtree(lock_file.parent, ignore_errors=True)
            folder = Path(tempfile.mkdtemp(prefix=_PREFIX, dir=place)).resolve()
            lock = FileLock(folder / _IN_USE, thread_local=False)
            lock.acquire()
            (folder / "ready").touch()
            _made.append((folder, lock))
        return _made[0][0]


@atexit.register
def remove_temporary_folder() -> None:
    for folder, lock in _made:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def _suitable_place() -> Path:
    """A bot's copy must be able to run, and a read of a file must show in its access time."""
    usual = tempfile.gettempdir()
    if sys.platform == "linux":
        for place in (usual, "/var/tmp", "/dev/shm"):
            unfit = os.ST_NOATIME | os.ST_NOEXEC
            if os.access(place, os.W_OK) and not os.statvfs(place).f_flag & unfit:
                return Path(place)
    return Path(usual)
