"""What a bot's Python files import and define, found by reading them and never by running them."""

import ast
import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final

from players.files.user_files import is_file
from rulesets.errors import InputError

# In a checkout these lie beside a bot, and are no part of it.
OUR_PACKAGES: Final = ("players", "rulesets", "tourney")
MAX_SOURCE_BYTES: Final = 50_000_000
# Parsing takes about a kilobyte of memory for each term, and next to none for a long string.
MAX_TERMS: Final = 1_000_000
_BETWEEN_TERMS: Final = b"\n,;([{-*<>|&"
_CLASSES_NAMED: Final = 10


def parse(file: Path, source: bytes) -> ast.Module:
    if len(source) > MAX_SOURCE_BYTES or sum(map(source.count, _BETWEEN_TERMS)) > MAX_TERMS:
        raise InputError(f"{file}: it is too large for Python source; keep data in another file")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, file)
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        advice = "; save it as UTF-8 text" * (b"\0" in source)
        raise InputError(f"{file}{line}: not valid Python: {error.msg}{advice}") from error
    except (ValueError, LookupError) as error:
        raise InputError(f"{file}: not valid Python; save it as UTF-8 text") from error
    except (RecursionError, MemoryError) as error:
        raise InputError(
            f"{file}: an expression is too long or too deeply nested for Python; split it up"
        ) from error


def imports(tree: ast.Module) -> list[tuple[int, list[str]]]:
    """Those inside functions too, each as its number of leading dots and its dotted name."""
    found = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            found += [(node.level, f"{node.module or ''}.{alias.name}") for alias in node.names]
    return [(level, name.lstrip(".").split(".")) for level, name in found]


def imported_files(
    imported: Sequence[tuple[int, list[str]]], file: Path, folder: Path
) -> Iterator[Path]:
    """What `file` would load from `folder`, if that were on the import path."""
    for level, parts in imported:
        base = file.parents[min(level, len(file.parents)) - 1] if level else folder
        if base.is_relative_to(folder) and not (base == folder and parts[0] in OUR_PACKAGES):
            yield from filter(is_file, module_files(base, parts))


def module_files(base: Path, parts: Sequence[str]) -> Iterator[Path]:
    """Where importing a dotted name would look, outermost first."""
    for part in parts:
        yield base / f"{part}.py"
        base /= part
        yield base / "__init__.py"


def check_defines(tree: ast.Module, name: str, file: Path) -> None:
    """It errs on the side of the bot: any mention of the name will do."""
    nodes = list(ast.walk(tree))
    classes = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
    mentioned = {getattr(node, key, None) for node in nodes for key in ("name", "asname", "id")}
    if name not in mentioned and "*" not in mentioned:
        has = f"it has {', '.join(classes[:_CLASSES_NAMED])}" if classes else "it has none"
        raise InputError(f"{file} has no class {name!r}; {has}")


def class_constants(tree: ast.Module, name: str) -> dict[str, Any]:
    """The attributes to which that class's own body gives a literal value."""
    classes = [each for each in tree.body if isinstance(each, ast.ClassDef) and each.name == name]
    constants = {}
    for line in classes[-1].body if classes else ():
        match line:
            case (
                ast.Assign(targets=[ast.Name(key)], value=value)
                | ast.AnnAssign(target=ast.Name(key), value=ast.expr() as value)
            ):
                with suppress(ValueError, TypeError):
                    constants[key] = ast.literal_eval(value)
    return constants
