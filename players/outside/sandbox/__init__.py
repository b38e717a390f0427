"""Confine a bot with bubblewrap. docs/sandbox.md says what that stops, and what it does not.

A sandbox holds a supervisor, and serves one bot after another. `runtime` chooses what it sees,
`files` puts each bot's own there in turn, `bubblewrap` and `syscalls` build it, and
`players.outside.confinement` keeps order within it.
"""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Final

from players.entrant import Entrant
from players.outside.confinement import MOST_OPEN_FILES, MOST_TASKS, SCRATCH, SCRATCH_MB
from players.outside.process import Launch
from players.outside.sandbox import runtime
from players.outside.sandbox.files import ReadOnlyCopy
from players.outside.supervision import Request, Setup, Supervisor
from rulesets.errors import InputError

_WITHOUT: Final = (
    "To run bots that you trust without it, give --no-sandbox for submissions, or leave"
    " sandbox = true out of a bot's table"
)
_ENVIRONMENT: Final = {
    "HOME": str(SCRATCH),
    "TMPDIR": str(SCRATCH),
    "USER": "bot",
    "LANG": "C.UTF-8",
    "OMP_NUM_THREADS": "1",
}
_PROBE_MB: Final = 1000
# How the kernel's refusals read in most languages, and what is behind each.
_ADVICE: Final = {
    r"MemoryError|out of memory|bad_alloc|allocation failed": "has {memory_mb:,} MB of memory",
    r"No space left|ENOSPC": f"has {SCRATCH_MB} MB of disk",
    r"temporarily unavailable|EAGAIN|(?:can't|cannot) (?:start new thread|fork)": (
        f"has at most {MOST_TASKS} processes and threads"
    ),
    r"Too many open files|EMFILE": f"has at most {MOST_OPEN_FILES} open files in each process",
    r"Read-only file system|EROFS": f"can write only in {SCRATCH}",
    r"family not supported|EAFNOSUPPORT|name resolution|EAI_AGAIN": "has no network",
    r"No such file|ENOENT|No module named|Cannot find module": (
        "sees only its runtime, the installed libraries and the files that were entered with it"
    ),
}


def require_sandbox() -> None:
    """Raise `InputError`, with what to do about it, unless bots can be confined here."""
    if sys.platform != "linux":
        raise InputError(
            "the sandbox needs bubblewrap, which runs only on Linux; install it in a Linux"
            f" virtual machine or in WSL 2. {_WITHOUT}"
        )
    from players.outside.sandbox.bubblewrap import BUBBLEWRAP

    if not runtime.which(BUBBLEWRAP):
        cause = "which is not installed"
    elif problem := _try_sandbox(runtime.which(BUBBLEWRAP)):
        cause = f"which does not work here ({problem.strip()}). It needs user namespaces"
    else:
        return
    raise InputError(
        f"the sandbox needs bubblewrap 0.8 or later, {cause}. Install it with"
        " `sudo apt install bubblewrap`, `sudo dnf install bubblewrap` or"
        f" `conda install -c conda-forge bubblewrap`. {_WITHOUT}"
    )


def any_is_confined(entrants: Iterable[Entrant]) -> bool:
    return any(
        each.settings.get("sandbox")
        or any_is_confined(Entrant(**part) for part in each.settings.get("parts", ()))
        for each in entrants
    )


def confined_launch(
    settings: Mapping[str, Any], files: ReadOnlyCopy, request: Request, defaults: Mapping[str, str]
) -> Launch:
    require_sandbox()
    ruleset = request.runner["ruleset"] if request.runner else ""
    needs, import_path = runtime.of_python(ruleset)
    if request.command:
        program, *arguments = request.command
        program, further = runtime.of_program(program, files.first_line_of(program))
        request, needs = request._replace(command=[program, *arguments]), needs + further
    mounts = runtime.mounts((*needs, *files.libraries), settings["folder"])
    listed = {name: os.environ[name] for name in settings["env"] if name in os.environ}
    environment = {**defaults, **_ENVIRONMENT, "PATH": runtime.search_path(needs), **listed}
    setup = Setup(
        tuple(environment.items()),
        ruleset,
        runtime.installed(tuple(settings["libraries"])) if ruleset else (),
        import_path,
        mounts,
        settings["memory_mb"],
    )
    return Launch(request, setup, copy=files)


def advice_on(fault: str, settings: Mapping[str, Any]) -> str:
    """A line to add to a confined bot's fault, if the sandbox may be its cause."""
    for sign, advice in _ADVICE.items():
        if re.search(sign, fault, re.IGNORECASE):
            return f"\nIn the sandbox, a bot {advice.format_map(settings)}."
    return ""


@cache
def _try_sandbox(bubblewrap: str | None) -> str:
    """What is wrong with the one at that path, if anything."""
    needs, import_path = runtime.of_python("")
    try:
        Supervisor(Setup((), "", (), import_path, runtime.mounts(needs, "/"), _PROBE_MB)).close()
    except OSError as error:
        return str(error)
    return ""
