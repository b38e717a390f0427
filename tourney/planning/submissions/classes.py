"""Find the class that plays among an entry's Python files, by reading them."""

import ast
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Final, NamedTuple

from players.outside.sources import parse
from rulesets.errors import InputError

USUAL_FILE: Final = "bot.py"
USUAL_CLASS: Final = "Bot"
_MOST_NAMED: Final = 4


class FoundClass(NamedTuple):
    file: PurePosixPath
    name: str
    bases: frozenset[str]
    defines_choose: bool
    # Whether a base is imported from `players`, as `Player` and the built-ins are.
    extends_ours: bool


def playing_class(sources: Mapping[PurePosixPath, bytes]) -> FoundClass | None:
    """None if no class has `choose`. It raises `InputError` if the choice would be a guess."""
    found: list[FoundClass] = []
    unreadable = {}
    for file, source in sources.items():
        try:
            found += _classes_in(file, parse(Path(file), source))
        except InputError as error:
            unreadable[file] = error
    players = _with_choose(found)
    usual = [each for each in players if each.file.name == USUAL_FILE]
    # The class that was meant may be in a file that cannot be read.
    for file, cause in unreadable.items():
        if file.name == USUAL_FILE or not (usual or (players and b"class" not in sources[file])):
            raise cause
    return _the_one(usual or players) if players else None


def _classes_in(file: PurePosixPath, tree: ast.Module) -> Iterator[FoundClass]:
    ours = {
        alias.asname or alias.name.partition(".")[0]
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
        if (getattr(node, "module", None) or alias.name).partition(".")[0] == "players"
    }
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            bases = [_dotted(each) for each in node.bases]
            yield FoundClass(
                file,
                node.name,
                frozenset(each[-1] for each in bases),
                any(isinstance(e, ast.FunctionDef) and e.name == "choose" for e in node.body),
                any(each[0] in ours for each in bases),
            )


def _dotted(base: ast.expr) -> list[str]:
    """The names in `players.Player[View, Move]`, up to the bracket."""
    return ast.unparse(base).partition("[")[0].split(".")


def _with_choose(found: Sequence[FoundClass]) -> list[FoundClass]:
    players: list[FoundClass] = []
    while True:
        names = {each.name for each in players}
        more = [e for e in found if e.defines_choose or e.extends_ours or e.bases & names]
        if len(more) == len(players):
            return players
        players = more


def _the_one(players: list[FoundClass]) -> FoundClass:
    # Of two classes of one name in one file, Python keeps the later.
    players = list({(each.file, each.name): each for each in players}.values())
    bases = {base for each in players for base in each.bases - {each.name}}
    preferences: list[Callable[[FoundClass], object]] = [
        lambda each: not each.file.name.startswith("test"),
        lambda each: each.name not in bases,
        lambda each: each.name == USUAL_CLASS,
        lambda each: not each.name.startswith("_"),
        lambda each: each.extends_ours or each.bases & bases - {"object", "ABC"},
    ]
    for is_preferred in preferences:
        players = list(filter(is_preferred, players)) or players
    if len(players) == 1:
        return players[0]
    named = ", ".join(f"{each.name} in {each.file}" for each in players[:_MOST_NAMED])
    raise InputError(
        f"it has {len(players)} classes that could play ({named}); call the one that does"
        f" {USUAL_CLASS}, or name it in bot.toml"
    )
