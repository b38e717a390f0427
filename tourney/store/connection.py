"""Open the database safely, and share it among threads and processes."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, Final, Self

from tourney.errors import TourneyError

if TYPE_CHECKING:
    from sqlite_utils import Database

# The number of steps in `migrations`.
SCHEMA_VERSION: Final = 1
# Marks a file as ours in SQLite's header: "trny".
APPLICATION_ID: Final = 0x74726E79
_BUSY_SECONDS: Final = 60


class Store:
    """One connection, which threads take turns on. Every failure is a `TourneyError`."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        """Without `create`, a missing file reads as an empty database and stays missing."""
        self.path = path
        self._lock = RLock()
        with self._explaining():
            on_disk = create or path.exists()
            if create:
                path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                path if on_disk else ":memory:", _BUSY_SECONDS, check_same_thread=False
            )
            try:
                self._bring_up_to_date(on_disk)
            except BaseException:
                self._connection.close()
                raise

    @cached_property
    def db(self) -> "Database":
        """Loaded on first use: the library imports NumPy, which reading need not wait for."""
        from sqlite_utils import Database

        return Database(self._connection, execute_plugins=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that has the write lock from its start, so what it reads stays true."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent picture across several queries."""
        with self._transaction("BEGIN") as connection:
            yield connection

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[dict[str, Any]]:
        with self._query(sql, parameters) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None."""
        with self._query(sql, parameters) as cursor:
            row = cursor.fetchone()
        return row[0] if row else None

    @contextmanager
    def _query(self, sql: str, parameters: Sequence[Any]) -> Iterator[sqlite3.Cursor]:
        with self._lock, self._explaining(), closing(self._connection.cursor()) as cursor:
            yield cursor.execute(sql, parameters)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        connection = self._connection
        with self._lock, self._explaining():
            if connection.in_transaction:
                yield connection
                return
            try:
                connection.execute(begin)
                yield connection
                connection.commit()
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise TourneyError(f"cannot use the database {self.path}: {error}") from error
        except OSError as error:
            raise TourneyError(f"cannot use the database {self.path}: {error.strerror}") from error

    def _bring_up_to_date(self, on_disk: bool) -> None:
        with self.reading():
            version = self.value("PRAGMA user_version")
            foreign = self.value("PRAGMA application_id") != APPLICATION_ID
            if foreign and self.value("SELECT count(*) FROM sqlite_master"):
                raise TourneyError(f"{self.path} is another program's database, not tourney's")
        if version > SCHEMA_VERSION:
            raise TourneyError(
                f"{self.path} is from a newer release (schema {version}, and this one reads up"
                f" to {SCHEMA_VERSION}); upgrade tourney to open it"
            )
        if version < SCHEMA_VERSION:
            from filelock import FileLock

            from tourney.store.migrations import MIGRATIONS

            if on_disk:
                # SQLite does not wait its turn for this one change, so racing openers must.
                with FileLock(self.path.parent / "locks" / "database.lock"):
                    self.db.enable_wal()
            with self.writing() as connection:
                MIGRATIONS.apply(self.db)
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        self._connection.execute("PRAGMA synchronous = NORMAL")
        self._connection.execute("PRAGMA foreign_keys = ON")


def now() -> str:
    """The time as the tables hold it."""
    return datetime.now(UTC).isoformat(timespec="seconds")
