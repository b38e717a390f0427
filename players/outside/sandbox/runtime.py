"""What a sandbox sees of this machine: the system's libraries, Python, and a bot's interpreter.

An installation's folder may hold anything, so only the parts that hold programs and libraries are
mounted. A private folder that lies even within those is covered with an empty one.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

from players.files.user_files import exists, full_path, is_link
from players.outside.confinement import SCRATCH
from players.outside.layout import is_environment
from players.outside.sources import OUR_PACKAGES, module_files
from players.outside.supervision import PACKAGES
from players.secrets.folders import private_folders
from rulesets.plugins import registered

_SYSTEM: Final = ("/", "/usr", "/usr/local")
_SHARED_DATA: Final = ("node*", "perl*", "java*", "ruby*", "lua*", "php*", "julia", "R", "zoneinfo")
_PARTS: Final = (
    *("bin", "lib", "lib32", "lib64", "libexec", "conf", "pyvenv.cfg"),
    *(f"share/{name}" for name in _SHARED_DATA),
)
_SYSTEM_FILES: Final = ("etc/ld.so.cache", "etc/alternatives", "etc/java*", "etc/R", "nix/store")
# Where a runtime that lies in the host's /tmp is mounted. Links in the scratch folder lead there.
_MOVED: Final = Path("/run/runtime")
_MOST_LINKS: Final = 40
# Their names must fit on a command line. A bot imports any others by itself.
_MOST_LIBRARIES: Final = 100
_SHIM_SECONDS: Final = 30


def which(name: str) -> str | None:
    return _which(name, os.environ.get("PATH"))


class Python(NamedTuple):
    """What every sandbox needs for its supervisor, and a Python bot for its game."""

    needs: tuple[str, ...]
    # In place of the user's PYTHONPATH.
    import_path: tuple[str, ...]


def of_python(ruleset: str) -> Python:
    return _python(ruleset, tuple(sys.path))


@lru_cache(maxsize=16)
def _python(ruleset: str, import_path: tuple[str, ...]) -> Python:
    # Any other folder on the import path may be the user's project.
    names = ("site-packages", "dist-packages")
    libraries = [path for path in map(Path, import_path) if path.name in names and exists(path)]
    packages = _packages(ruleset)
    paths = [path for prefix in _SYSTEM for path in _parts(Path(prefix))]
    paths += [path for pattern in _SYSTEM_FILES for path in Path("/").glob(pattern)]
    paths += [*_installation(Path(sys.executable)), *_parts(Path(sys.base_prefix))]
    paths += [Path(sysconfig.get_path("stdlib")), *libraries]
    for package in packages:
        # Beside it are its compiled code, and the entry points by which games are found.
        beside = [*package.parent.glob("*__mypyc*"), *package.parent.glob("*.*-info")]
        paths += [package, *beside]
    folders = dict.fromkeys([*(package.parent for package in packages), *libraries])
    return Python(tuple(map(str, paths)), tuple(map(str, folders)))


def of_program(program: str, first_line: bytes | None) -> tuple[str, tuple[str, ...]]:
    """The path to run, and what it needs. Only a file of the bot's own has a `first_line`."""
    if first_line is None:
        return _interpreter(which(program) or program)
    # A script's author chose this, so it counts only as the name of something on PATH.
    words = first_line.decode(errors="replace").removeprefix("#!").split()
    names = [Path(word).name for word in words if not word.startswith("-")]
    found = first_line.startswith(b"#!") and which(next((n for n in names if n != "env"), ""))
    return program, _interpreter(found)[1] if found else ()


@lru_cache(maxsize=64)
def search_path(needs: tuple[str, ...]) -> str:
    """With the bot's own interpreter first."""
    return os.pathsep.join(dict.fromkeys(each for each in needs[::-1] if each.endswith("/bin")))


@cache
def installed(names: tuple[str, ...]) -> tuple[str, ...]:
    """The modules behind these imports that a supervisor lacks. Nothing is imported here."""
    found = set()
    for name in names:
        top, *rest = name.split(".")
        with suppress(ImportError, ValueError):
            if spec := find_spec(top):
                folders = map(Path, spec.submodule_search_locations or ())
                is_module = any(any(map(exists, module_files(each, rest))) for each in folders)
                found.add(name if is_module else top)
    lacking = [each for each in found if each != "players" and "rulesets" not in each]
    return tuple(sorted(lacking)[:_MOST_LIBRARIES])


def mounts(needs: tuple[str, ...], folder: str) -> tuple[str, ...]:
    """Bubblewrap's arguments, for a bot from that folder."""
    # Its rivals may lie beside it, or beside its folder.
    private = (folder, os.path.dirname(folder), *private_folders())  # noqa: PTH120
    within = _real_starts(needs)
    return _mounts(needs, frozenset(each for each in private if each.startswith(within)))


@lru_cache(maxsize=64)
def _real_starts(needs: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{full_path(each)}/" for each in needs if not is_link(each))


@lru_cache(maxsize=64)
def _mounts(needs: tuple[str, ...], private: frozenset[str]) -> tuple[str, ...]:
    # By its real place, whether each is shown. A link on the way to one is made again.
    places = {Path(each): False for each in private if exists(each)}
    links: dict[Path, Path] = {}
    for need in map(Path, needs):
        for link in filter(is_link, need.parents):
            links[full_path(link.parent) / link.name] = full_path(link)
        place = full_path(need.parent) / need.name
        if is_link(place):  # It may be a stranger's, so it brings in nothing.
            links[place] = place.readlink()
        else:
            places[place] = True

    def is_in_view(place: Path) -> bool:
        return next((places[each] for each in place.parents if each in places), False)

    arguments, covers = [], []
    for place in sorted({*places, *links}):
        inside = str(_MOVED / place.relative_to(SCRATCH) if SCRATCH in place.parents else place)
        if places.get(place, True) == is_in_view(place):
            continue
        # Bubblewrap would make it for its owner alone.
        arguments += ["--dir", os.path.dirname(inside)]  # noqa: PTH120
        if place in links:
            arguments += ["--symlink", str(links[place]), inside]
        elif places[place]:
            arguments += ["--ro-bind", str(place), inside]
        else:
            arguments += ["--tmpfs", inside]
            covers += ["--remount-ro", inside]
    moved = [each.relative_to(SCRATCH) for each in (*places, *links) if SCRATCH in each.parents]
    for name in sorted({each.parts[0] for each in moved}):
        arguments += ["--symlink", str(_MOVED / name), str(SCRATCH / name)]
    return (*arguments, *covers)


@lru_cache(maxsize=256)
def _which(name: str, path: str | None) -> str | None:
    found = shutil.which(name, path=path)
    return found and str(Path(found).absolute())


@lru_cache(maxsize=64)
def _interpreter(path: str) -> tuple[str, tuple[str, ...]]:
    executable = _behind_shim(Path(path))
    return str(executable), tuple(map(str, _installation(executable)))


def _behind_shim(executable: Path) -> Path:
    """pyenv, asdf, mise and their like put a script on PATH that needs the user's home."""
    if executable.parent.name != "shims" or str(executable.parent) not in os.get_exec_path():
        return executable
    root = executable.parent.parent
    tool = root.name.lstrip(".")
    command = [shutil.which(root / "bin" / tool) or tool, "which", executable.name]
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.check_output(command, stderr=subprocess.DEVNULL, timeout=_SHIM_SECONDS)
        return Path(os.fsdecode(said.strip()))
    return executable


def _installation(executable: Path) -> list[Path]:
    """An environment's interpreter is a link to another's, and needs them both."""
    paths: list[Path] = []
    for _ in range(_MOST_LINKS):
        prefix = executable.parent.parent
        is_personal = str(full_path(prefix)) in private_folders() and not is_environment(prefix)
        has_parts = executable.parent.name == "bin" and not is_personal
        paths[:0] = [executable, *(_parts(prefix) if has_parts else ())]
        if not is_link(executable):
            break
        executable = Path(os.path.normpath(full_path(executable.parent) / executable.readlink()))
    return paths


def _parts(prefix: Path) -> list[Path]:
    return [path for pattern in _PARTS for path in prefix.glob(pattern)]


def _packages(ruleset: str) -> list[Path]:
    paths = [Path(PACKAGES, name) for name in OUR_PACKAGES]
    own = registered()[ruleset][0].module.partition(".")[0] if ruleset else OUR_PACKAGES[0]
    if own not in OUR_PACKAGES and (spec := find_spec(own)):
        paths += map(Path, spec.submodule_search_locations or [str(spec.origin)])
    return paths
