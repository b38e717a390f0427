"""Somebody else's database. It is never opened itself, and nothing in it is taken on trust."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from math import isfinite
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final

from players.files.temporary import temporary_folder
from rulesets.errors import InputError
from tourney.store import integrity
from tourney.store.connection import APPLICATION_ID, Store
from tourney.util.errors import TourneyError, trying_to

_HEADER: Final = b"SQLite format 3\x00"
_MOST_UNPACKED_BYTES: Final = 100_000_000
# Counts and scores are summed and squared. These other columns may use all their bits.
_GREATEST_COUNT: Final = 1 << 31
_UNBOUNDED: Final = ("seed", "from_step")


def is_database(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(len(_HEADER)) == _HEADER
    return False


@contextmanager
def opened_copy(file: Path) -> Iterator[Store]:
    """With today's schema. SQLite would write beside the original even to read it."""
    with ExitStack() as stack:
        with trying_to(f"make a working copy of {file}"):
            copy = Path(stack.enter_context(TemporaryDirectory(dir=temporary_folder())), "other.db")
            shutil.copyfile(file, copy)
            # The latest games are in there while the file is in use, and after a kill.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{file.resolve()}-wal", f"{copy}-wal")
        try:
            _keep_only_data(copy)
            store = stack.enter_context(Store(copy))
            if damage := integrity.damage(store):
                raise TourneyError(f"it is damaged ({damage})")
        except (sqlite3.Error, TourneyError) as error:
            # What the store advises is meant for one's own database.
            cause = str(error).replace(f"cannot use the database {copy}: ", "")
            cause = cause.replace(str(copy), "it").partition("; put a copy")[0]
            raise InputError(f"cannot import {file}: {cause}") from error
        yield store


def _keep_only_data(copy: Path) -> None:
    """Views and triggers are code, which reading or migrating the file would run."""
    with closing(sqlite3.connect(copy)) as connection:
        if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise TourneyError("it is not a database of tourney's")
        sql = "SELECT type, name FROM sqlite_master WHERE type IN ('trigger', 'view') ORDER BY type"
        for kind, name in connection.execute(sql).fetchall():
            quoted = name.replace('"', '""')
            connection.execute(f'DROP {kind} IF EXISTS "{quoted}"')


def checked_rows(
    ours: Store, theirs: Store, table: str, condition: str, values: Sequence[Any]
) -> list[dict[str, Any]]:
    """With the columns that our table has, each of its type. SQLite lets a column hold anything."""
    types = _column_types(ours, table)
    rows = theirs.rows(f"SELECT {', '.join(types)} FROM {table} WHERE {condition}", values)
    for row in rows:
        for column, value in row.items():
            if value is not None and not _fits(column, types[column], value):
                raise ValueError(f"{table}.{column} holds a value that makes no sense")
    return rows


@cache
def _column_types(store: Store, table: str) -> dict[str, str]:
    return {row["name"]: row["type"] for row in store.rows(f"PRAGMA table_info({table})")}


def _fits(column: str, declared: str, value: object) -> bool:
    match declared, value:
        case "INTEGER", int(number):
            return column in _UNBOUNDED or abs(number) < _GREATEST_COUNT
        case "REAL", float(real):
            return isfinite(real)
        case "BLOB", bytes(packed):
            unpacker = zlib.decompressobj()
            with suppress(zlib.error):  # whoever reads it says that it is damaged
                unpacker.decompress(packed, _MOST_UNPACKED_BYTES)
            return not unpacker.unconsumed_tail
    return declared == "TEXT" and isinstance(value, str)
