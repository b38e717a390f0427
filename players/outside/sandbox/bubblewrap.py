"""Start a command in namespaces of its own, as process 1, with nothing but what is mounted."""

import json
import os
import platform
import re
import subprocess
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, Final

from players.outside.confinement import MEGABYTE, SCRATCH, SCRATCH_MB, may_become_nobody
from players.outside.sandbox.files import SLOT
from players.outside.sandbox.runtime import which
from players.outside.sandbox.syscalls import syscall_filter

BUBBLEWRAP: Final = "bwrap"
# Before it, the limit on processes counted all of a user's, outside the sandbox too.
_OLDEST_LINUX: Final = [5, 14]
_ALWAYS: Final = (
    *("--unshare-all", "--unshare-user", "--as-pid-1", "--hostname", "sandbox"),
    *("--cap-drop", "ALL", "--proc", "/proc", "--remount-ro", "/proc"),
    *("--size", str(SCRATCH_MB * MEGABYTE), "--tmpfs", str(SCRATCH)),
    *("--dir", "/dev", "--dev-bind", "/dev/null", "/dev/null"),
    *("--dev-bind", "/dev/urandom", "/dev/urandom", "--symlink", "urandom", "/dev/random"),
    # This gives zeros too, but cannot be mapped, which would be memory that nothing counts.
    *("--dev-bind", "/dev/full", "/dev/zero"),
    *("--symlink", str(SCRATCH), "/dev/shm", "--symlink", "/proc/self/fd", "/dev/fd"),
    *("--symlink", "fd/0", "/dev/stdin", "--symlink", "fd/1", "/dev/stdout"),
    *("--symlink", "fd/2", "/dev/stderr"),
)
# The supervisor gives them up, with root's identity, before it does anything else.
_FOR_ROOT: Final = ("--cap-add", "CAP_CHOWN", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_SETUID")


def start_confined(
    command: Sequence[str], mounts: Sequence[str], slot: Path, options: dict[str, Any]
) -> "subprocess.Popen[bytes]":
    """`options` are `Popen`'s. If bubblewrap fails, it says why on its output and exits."""
    if [int(each) for each in re.findall(r"\d+", platform.release())[:2]] < _OLDEST_LINUX:
        raise OSError("Linux is older than 5.14")
    slot.chmod(0o755)
    is_root = may_become_nobody()
    with ExitStack() as files:
        (rules, to_rules), (info, to_info), (held, go_on) = (_pipe(files) for _ in range(3))
        with to_rules:
            to_rules.write(syscall_filter())
        passed = {"--seccomp": rules, "--info-fd": to_info}
        passed["--userns-block-fd" if is_root else "--block-fd"] = held
        arguments = [
            *_ALWAYS,
            *_FOR_ROOT * is_root,
            *mounts,
            *("--dir", str(SLOT), "--ro-bind", str(slot), str(SLOT), "--remount-ro", "/"),
            *[word for flag, file in passed.items() for word in (flag, str(file.fileno()))],
        ]
        process = subprocess.Popen(
            [which(BUBBLEWRAP) or BUBBLEWRAP, *arguments, "--", *command],
            pass_fds=[file.fileno() for file in passed.values()],
            **options,
        )
        to_info.close()
        with suppress(OSError, ValueError):
            child = Path("/proc", str(json.load(info)["child-pid"]))
            # Every user keeps their number, so that the supervisor can become another.
            for name in ("uid_map", "gid_map") * is_root:
                ranges = map(str.split, Path("/proc/self", name).read_text().splitlines())
                (child / name).write_text("".join(f"{a} {a} {count}\n" for a, _, count in ranges))
            # If the machine runs out of memory, the kernel ends a bot and not the host.
            (child / "oom_score_adj").write_text("1000")
        go_on.close()
    return process


def _pipe(files: ExitStack) -> tuple[IO[bytes], IO[bytes]]:
    ends = os.pipe()
    return files.enter_context(os.fdopen(ends[0], "rb")), files.enter_context(
        os.fdopen(ends[1], "wb")
    )
