"""Find the installed games by their entry points, and load their parts on first use.

Each entry point names a `tourney.games.plugin.Plugin`. They are found in this lowest layer, by
the names of the parts alone, so that `get_ruleset` also serves players and bots.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Final

from rulesets.errors import InputError, PluginError, pick
from rulesets.game import AnyRuleset

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP: Final = "tourney.games"
# A bot's process is told where its game is, since searching the installed packages is slow.
known_rulesets: dict[str, AnyRuleset] = {}


@cache
def registered() -> dict[str, list["EntryPoint"]]:
    # This import is slow, and `--help` has no need of it.
    from importlib.metadata import entry_points

    found: dict[str, list[EntryPoint]] = {}
    # Ours come first, so that installing a game changes no default and no key in the app.
    for entry in sorted(
        entry_points(group=GROUP), key=lambda each: (not each.module.startswith(GROUP), each.name)
    ):
        found.setdefault(entry.name, []).append(entry)
    return found


def installed_names() -> tuple[str, ...]:
    """The name of every game that a package registers, whether or not it works. None is loaded."""
    return tuple(registered())


@cache
def package_of(name: str) -> str:
    """The name under which an installed game's package is distributed."""
    return _package(registered()[name][0])


def ruleset_names() -> tuple[str, ...]:
    """The games that can be played. This loads the rules and the players of each."""
    return tuple(name for name in installed_names() if name not in failures())


@cache
def failures() -> dict[str, str]:
    """For each installed game that cannot be played, a line that says why."""
    found = {}
    for name in installed_names():
        try:
            get_ruleset(name)
            load_part(name, "players")
        except PluginError as error:
            found[name] = str(error)
    return found


def get_ruleset(name: str) -> AnyRuleset:
    """The ruleset of that name, imported on first use so that each game costs only its users."""
    ruleset: AnyRuleset = known_rulesets.get(name) or load_part(name, "ruleset")
    return ruleset


@cache
def load_part(name: str, part: str) -> Any:
    """What the field `part` of that game's plug-in loads, which is None if the game has none."""
    name = pick("ruleset", name, registered())
    entry, *namesakes = registered()[name]
    if namesakes:
        packages = " and ".join(sorted(map(_package, [entry, *namesakes])))
        raise PluginError(f"the packages {packages} each add a game {name!r}; keep only one")
    with _blaming(entry):
        loaded = getattr(entry.load(), part)()
        if part == "ruleset" and loaded.name != name:
            raise InputError(f"its ruleset is named {loaded.name!r}")
    return loaded


@contextmanager
def _blaming(entry: "EntryPoint") -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise PluginError(
            f"the game {entry.name!r} of the package {_package(entry)} cannot be loaded:"
            f" {type(error).__name__}: {' '.join(str(error).split())}"
        ) from error


def _package(entry: "EntryPoint") -> str:
    return entry.dist.name if entry.dist else entry.module
