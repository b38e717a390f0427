"""What a supervisor does in a sandbox: it holds each bot to the caps, and leaves no trace of it.

It is process 1 there, and has the same user as its bots. `players.outside.sandbox` builds the rest.
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Final

MEGABYTE: Final = 1_000_000
MOST_TASKS: Final = 64
MOST_OPEN_FILES: Final = 256
SCRATCH_MB: Final = 100
MOST_SCRATCH_FILES: Final = 10_000
LOOK_SECONDS: Final = 0.05
SCRATCH: Final = Path("/tmp")
# Who a bot is when tourney runs as root, whom the kernel holds to no limit on processes.
NOBODY: Final = 65534

# The kernel's limit counts memory that is only reserved, as for each thread's stack.
_RESERVE_MB: Final = 1000
_PR_SET_DUMPABLE: Final = 4


def prctl(option: int, value: int) -> None:
    import ctypes

    if ctypes.CDLL(None).prctl(option, value, 0, 0, 0):
        raise OSError(f"prctl({option}) failed")


def may_become_nobody() -> bool:
    """Root cannot in a container that has only one user."""
    if os.getuid():
        return False
    ranges = [line.split() for line in Path("/proc/self/uid_map").read_text().splitlines()]
    return any(0 <= NOBODY - int(first) < int(count) for first, _, count in ranges)


class Confinement:
    def __init__(self, memory_mb: int) -> None:
        import resource

        # Anywhere else, `clean_up` would end the user's processes and empty their /tmp.
        if os.getpid() != 1:
            sys.exit("this is not a sandbox")
        self._memory_mb = memory_mb
        self._links = {link: link.readlink() for link in SCRATCH.iterdir() if link.is_symlink()}
        self._page_bytes = resource.getpagesize()
        if may_become_nobody():
            os.chown(SCRATCH, NOBODY, NOBODY)
            os.setgroups([])
            os.setgid(NOBODY)
            os.setuid(NOBODY)
            if not all(os.access(each, os.R_OK) for each in (__file__, os.__file__)):
                sys.exit("tourney runs as root, so every user must be allowed to read its code")
        # So no bot can read or change this process's memory and descriptors.
        prctl(_PR_SET_DUMPABLE, 0)
        for kind, most in {
            resource.RLIMIT_NPROC: MOST_TASKS + 1,
            resource.RLIMIT_DATA: (memory_mb + _RESERVE_MB) * MEGABYTE,
            resource.RLIMIT_NOFILE: MOST_OPEN_FILES,
            resource.RLIMIT_CORE: 0,
        }.items():
            with suppress(ValueError):  # the user's own limit is lower
                resource.setrlimit(kind, (most, most))
        self._mode = SCRATCH.stat().st_mode
        self._looked_at = monotonic()

    def cap_passed(self) -> str:
        """The kernel can count neither the memory of several processes, nor empty files."""
        if monotonic() - self._looked_at < LOOK_SECONDS:
            return ""
        self._looked_at = monotonic()
        tasks = pages = 0
        for process in os.listdir("/proc"):  # noqa: PTH208
            if process.isdigit() and process != "1":
                with suppress(OSError):
                    threads = os.listdir(f"/proc/{process}/task")  # noqa: PTH208
                    tasks += len(threads)
                    # They share their memory, but one that has exited shows none.
                    pages += next(filter(None, map(_own_pages, threads)), 0)
        if pages * self._page_bytes > self._memory_mb * MEGABYTE:
            return f"{self._memory_mb:,} MB of memory (memory_mb)"
        if tasks > MOST_TASKS:
            return f"{MOST_TASKS} processes and threads"
        scratch = os.statvfs(SCRATCH)
        if scratch.f_files - scratch.f_ffree > MOST_SCRATCH_FILES:
            return f"{MOST_SCRATCH_FILES:,} files in {SCRATCH}"
        return ""

    def clean_up(self) -> bool:
        """End every other process and empty the scratch folder. Return whether it is as new."""
        with suppress(ProcessLookupError):
            os.kill(-1, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                os.wait()
        try:
            for entry in SCRATCH.iterdir():
                if entry.is_symlink() or not entry.is_dir():
                    entry.unlink()
                else:
                    import shutil

                    shutil.rmtree(entry)
            for link, target in self._links.items():
                link.symlink_to(target)
            os.utime(SCRATCH)
            # A security module's label is not the bot's doing.
            notes = [name for name in os.listxattr(SCRATCH) if not name.startswith("security.")]
            return SCRATCH.stat().st_mode == self._mode and not notes
        except (OSError, RecursionError):
            return False


def _own_pages(thread: str) -> int:
    """Without those of files: the kernel can drop a library's, and scratch has its own cap."""
    try:
        _, resident, of_files, *_ = Path(f"/proc/{thread}/statm").read_bytes().split()
    except (OSError, ValueError):
        return 0
    return int(resident) - int(of_files)
