"""The files of a bot written in Python, found by reading them and never by running them."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from players.pinned_files import pin, pinned
from rulesets.errors import InputError

# In a checkout these lie beside a bot, and are no part of it.
_OUR_PACKAGES: Final = ("players", "rulesets", "tourney")


def pin_sources(main: Path, class_name: str, further: Sequence[Path]) -> dict[str, str]:
    """The digests of `main`, of what it imports from its folder and of `further`, by path there."""
    folder = main.parent
    digests: dict[Path, str] = {}
    unread = [*further, main]
    while unread:
        file = unread.pop()
        if file in digests:
            continue
        if not file.is_relative_to(folder):
            raise InputError(f"{file} must be in the bot's folder, {folder}, or below it")
        digests[file] = pin(file)
        if file == main or file.suffix == ".py":
            tree = _parse(file, pinned(file, digests[file]))
            unread += _imported_files(tree, file, folder)
            if file == main:
                _check_defines(tree, class_name, main)
    return {file.relative_to(folder).as_posix(): digest for file, digest in digests.items()}


def copies_needed(folder: Path, digests: Mapping[str, str]) -> dict[str, bytes]:
    """Nothing if the folder is here and as it was pinned, and otherwise all that it held."""
    contents = {path: pinned(folder / path, digest) for path, digest in digests.items()}
    with suppress(OSError):
        if all((folder / path).read_bytes() == content for path, content in contents.items()):
            return {}
    return contents


def _parse(file: Path, source: bytes) -> ast.Module:
    try:
        return ast.parse(source, file)
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise InputError(f"{file}{line}: not valid Python: {error.msg}") from error
    except ValueError as error:
        raise InputError(f"{file}: not valid Python; save it as UTF-8 text") from error


def _imported_files(tree: ast.Module, file: Path, folder: Path) -> Iterator[Path]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            base, names = folder, [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = file.parents[min(node.level, len(file.parents)) - 1] if node.level else folder
            names = [f"{node.module or ''}.{alias.name}".lstrip(".") for alias in node.names]
        else:
            continue
        for parts in (name.split(".") for name in names):
            if base.is_relative_to(folder) and not (base == folder and parts[0] in _OUR_PACKAGES):
                yield from filter(Path.is_file, module_files(base, parts))


def module_files(base: Path, parts: Sequence[str]) -> Iterator[Path]:
    """Where importing a dotted name would look, outermost first."""
    for part in parts:
        yield base / f"{part}.py"
        base /= part
        yield base / "__init__.py"


def _check_defines(tree: ast.Module, name: str, file: Path) -> None:
    """It errs on the side of the bot: any mention of the name will do."""
    nodes = list(ast.walk(tree))
    classes = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
    mentioned = {getattr(node, key, None) for node in nodes for key in ("name", "asname", "id")}
    if name not in mentioned and "*" not in mentioned:
        has = f"it has {', '.join(classes)}" if classes else "it has none"
        raise InputError(f"{file} has no class {name!r}; {has}")
