"""Open the database safely, and share it among threads and processes."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, Final, Self

from tourney.util.errors import TourneyError, trying_to

if TYPE_CHECKING:
    from sqlite_utils import Database

# The number of steps in `migrations`.
SCHEMA_VERSION: Final = 4
# Marks a file as ours in SQLite's header: "trny".
APPLICATION_ID: Final = 0x74726E79
_BUSY_SECONDS: Final = 60
# A flush takes milliseconds, and what took less than this is as cheap to do again.
_WORTH_FLUSHING_SECONDS: Final = 0.1
_READ_ONLY: Final = "it or its folder is read-only; allow writing, or work on a copy with --saves"
# By SQLite's primary result code.
_OBSTACLES: Final = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space",
    # A full disk gives this too, as does a quota.
    sqlite3.SQLITE_IOERR: "the disk is full or failing; free some space",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "it is not a file that you may open, or its folder is read-only",
}
_OTHER_CAUSES: Final = {
    sqlite3.SQLITE_NOTADB: "file is not a database; move it away, or give another --saves",
    sqlite3.SQLITE_CORRUPT: "it is damaged; put a copy in its place, or give another --saves",
    sqlite3.SQLITE_BUSY: "another program keeps it locked; close that",
}


class UnwritableError(TourneyError):
    """The disk or the permissions are in the way, and the database itself may be sound."""


class Store:
    """One connection, which threads take turns on. Every failure is a `TourneyError`."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        """Without `create`, a missing file reads as an empty database and stays missing.

        One on a full disk or in a read-only folder can then be read too, until `writing` is tried.
        """
        self.path = path
        self._create = create
        self._lock = RLock()
        # Why it is open for reading alone, and when the file had last changed by then.
        self._frozen: tuple[UnwritableError, int] | None = None
        with trying_to(f"open the database {path}"):
            try:
                self._open()
            except UnwritableError as obstacle:
                if create or not path.is_file() or _has_log(path):
                    raise
                # Even a reader makes files beside the database, unless it does without locks.
                self._frozen = obstacle, path.stat().st_mtime_ns
                self._connect(f"{path.absolute().as_uri()}?immutable=1")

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
        if self._frozen:
            raise self._frozen[0]
        with self._transaction("BEGIN IMMEDIATE") as connection:
            # A newer release may have migrated the file since it was opened here.
            self._refuse_if_newer()
            yield connection

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent picture across several queries."""
        with self._transaction("BEGIN") as connection:
            yield connection

    def write_to_a_copy_if_unwritable(self) -> UnwritableError | None:
        """For work that is worth doing even if it cannot be kept. It returns the obstacle."""
        with self._lock, self._explaining():
            if self._frozen is None:
                return None
            self._copy_to_memory()
            self._refuse_if_outdated()
            (obstacle, _), self._frozen = self._frozen, None
            self._connection.execute("PRAGMA foreign_keys = ON")
            return obstacle

    def flush(self, seconds_of_work: float) -> None:
        """Make the commits so far outlast a power cut, if the last took that much work to make.

        `synchronous = FULL` would do so for every fast game too, and under the write lock.
        """
        if seconds_of_work >= _WORTH_FLUSHING_SECONDS and _has_log(self.path):
            with trying_to(f"write {self.path}"), _log_of(self.path).open("r+b") as log:
                os.fsync(log)

    def rows(self, sql: str, parameters: Sequence[Any] = ()) -> list[dict[str, Any]]:
        with self._query(sql, parameters) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in cursor]

    def tuples(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        with self._query(sql, parameters) as cursor:
            return cursor.fetchall()

    def column(self, sql: str, parameters: Sequence[Any] = ()) -> list[Any]:
        """The first of each row."""
        return [row[0] for row in self.tuples(sql, parameters)]

    def value(self, sql: str, parameters: Sequence[Any] = ()) -> Any:
        """The first column of the first row, or None."""
        with self._query(sql, parameters) as cursor:
            row = cursor.fetchone()
        return row[0] if row else None

    @contextmanager
    def _query(self, sql: str, parameters: Sequence[Any]) -> Iterator[sqlite3.Cursor]:
        with self._lock, self._explaining(), closing(self._connection.cursor()) as cursor:
            yield cursor.execute(sql, parameters)
            self._refuse_if_outdated()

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
                self._refuse_if_outdated()
            except BaseException:
                connection.rollback()
                raise

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise _explained(self.path, error) from error

    def _open(self) -> None:
        path, create = self.path, self._create
        if any(each.is_file() for each in path.parents):
            raise TourneyError(f"cannot open the database {path}: {path.parent} is not a folder")
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
        # SQLite would go on, and leave read-only files beside it that stop all later writing.
        if path.exists() and not os.access(path, os.W_OK) and not _has_log(path):
            raise _unwritable(path, _READ_ONLY)
        self._connect(path if create or path.exists() else ":memory:")

    def _connect(self, target: Path | str) -> None:
        with self._explaining():
            self._connection = sqlite3.connect(
                target, _BUSY_SECONDS, check_same_thread=False, uri=bool(self._frozen)
            )
            try:
                self._bring_up_to_date(may_write_file=isinstance(target, Path))
            except BaseException:
                self._connection.close()
                raise

    def _bring_up_to_date(self, may_write_file: bool) -> None:
        with self.reading():
            version, owner = self.value("PRAGMA user_version"), self.value("PRAGMA application_id")
            is_used = owner or version or self.value("SELECT count(*) FROM sqlite_master")
            if is_used and owner != APPLICATION_ID:
                raise TourneyError(f"{self.path} is another program's database, not tourney's")
            self._refuse_if_newer()
        if version < SCHEMA_VERSION:
            if not version and may_write_file:
                from filelock import FileLock

                # SQLite does not wait its turn for this one change, so racing openers must.
                with FileLock(self.path.parent / "locks" / "database.lock"):
                    self.db.enable_wal()
            try:
                with self.writing():
                    self._migrate()
            except UnwritableError as obstacle:
                if self._create:
                    raise
                self._read_a_migrated_copy(obstacle)
        self._connection.execute("PRAGMA synchronous = NORMAL")
        self._connection.execute("PRAGMA foreign_keys = ON")

    def _migrate(self) -> None:
        from tourney.store.migrations import MIGRATIONS

        MIGRATIONS.apply(self.db)
        self._connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        self._connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")

    def _read_a_migrated_copy(self, obstacle: UnwritableError) -> None:
        """An earlier release's file must be readable even where it cannot be changed."""
        self._copy_to_memory()
        self._frozen = self._frozen or (obstacle, self.path.stat().st_mtime_ns)
        with self._transaction("BEGIN"):
            self._migrate()

    def _copy_to_memory(self) -> None:
        with closing(self._connection) as original:
            self._connection = sqlite3.connect(":memory:", check_same_thread=False)
            original.backup(self._connection)
        vars(self).pop("db", None)

    def _refuse_if_newer(self) -> None:
        if (version := self.value("PRAGMA user_version")) > SCHEMA_VERSION:
            raise TourneyError(
                f"{self.path} is from a newer release (schema {version}, and this one reads up"
                f" to {SCHEMA_VERSION}); upgrade tourney to open it"
            )

    def _refuse_if_outdated(self) -> None:
        """Without locks, what was read while another process wrote may be wrong."""
        if self._frozen and self._frozen[1] != self.path.stat().st_mtime_ns:
            raise TourneyError(f"{self.path} changed while it was being read; try again")


def _unwritable(path: Path, cause: str) -> UnwritableError:
    return UnwritableError(f"cannot write to the database {path}: {cause}")


def _explained(path: Path, error: sqlite3.Error) -> TourneyError:
    """Why the database cannot be used, in words that say what to do about it."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code in _OBSTACLES:
        return _unwritable(path, _OBSTACLES[code])
    return TourneyError(f"cannot use the database {path}: {_OTHER_CAUSES.get(code, error)}")


def _log_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-wal")


def _has_log(path: Path) -> bool:
    """Whether its latest changes are still beside it, as in use and after a kill."""
    log = _log_of(path)
    return log.exists() and log.stat().st_size > 0


@cache
def insert_sql(table: str, columns: str, on_conflict: str = "ABORT") -> str:
    """An INSERT with a placeholder for each of the columns, which commas separate."""
    marks = ", ".join("?" for _ in columns.split(","))
    return f"INSERT OR {on_conflict} INTO {table} ({columns}) VALUES ({marks})"


def now() -> str:
    """The time as the tables hold it."""
    return datetime.now(UTC).isoformat(timespec="seconds")
