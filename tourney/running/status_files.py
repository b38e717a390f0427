"""What a running tournament tells other processes: its pace, and the moves of each leg in play.

It is a folder of small files beside the lock, so that workers can write without the database. A
session begins by emptying it, and it means nothing once the lock is free.
"""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple, TypeVar

import msgspec

from players.files.whole_files import write_whole
from rulesets.rng import derive
from tourney.core.updates import LegId, SeatStatus

T = TypeVar("T")

_END_TIME: Final = "end.json"
_STOP_REQUEST: Final = "stop"


class LegStatus(NamedTuple):
    """A leg that is in play."""

    leg: LegId
    seed: int
    names: tuple[str, ...]  # by seat
    has_person: bool
    began: float  # by `time.monotonic()`
    actions: tuple[str, ...] = ()
    over: bool = False
    waiting: SeatStatus | None = None  # while a seat waits for its server


class StatusFiles:
    """No result depends on them, so a file that cannot be written or read now is passed over."""

    def __init__(self, folder: Path, tournament_seed: int = 0) -> None:
        """The games' seeds are masked with the tournament's, which only their readers need."""
        self._folder = folder
        self._key = tournament_seed

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keep the folder for a session. Only the holder of the tournament's lock may do so."""
        shutil.rmtree(self._folder, ignore_errors=True)
        self._folder.mkdir(exist_ok=True)
        try:
            yield
        finally:
            shutil.rmtree(self._folder, ignore_errors=True)

    def write_end_time(self, ends_at: float | None) -> None:
        self._write(self._folder / _END_TIME, ends_at)

    def end_time(self) -> float | None:
        """When it is likely to end, by `time.monotonic()`, which all processes share."""
        return _read(self._folder / _END_TIME, float)

    def write(self, status: LegStatus) -> None:
        self._write(self._file(status.leg), self._masked(status))

    def read(self, leg: LegId) -> LegStatus | None:
        status = _read(self._file(leg), LegStatus)
        return status and self._masked(status)

    def read_all(self) -> list[LegStatus]:
        """Those of all the legs in play, in schedule order."""
        found = (_read(file, LegStatus) for file in self._leg_files())
        return sorted(map(self._masked, filter(None, found)), key=lambda each: each.leg)

    def remove_games(self, numbers: Collection[int]) -> None:
        """Remove the files of those games' legs."""
        for file in self._leg_files():
            if int(file.stem.partition("-")[0]) in numbers:
                with suppress(OSError):
                    file.unlink()

    def ask_to_stop(self) -> None:
        with suppress(FileNotFoundError):
            (self._folder / _STOP_REQUEST).touch()

    @property
    def asked_to_stop(self) -> bool:
        return (self._folder / _STOP_REQUEST).exists()

    def _masked(self, status: LegStatus) -> LegStatus:
        """Doing it again undoes it."""
        mask = derive(self._key, "status file", status.leg.number) >> 1
        return status._replace(seed=status.seed ^ mask)

    def _file(self, leg: LegId) -> Path:
        return self._folder / f"{leg.number}-{leg.leg}.leg"

    def _leg_files(self) -> list[Path]:
        with suppress(OSError):
            return list(self._folder.glob("[0-9]*.leg"))  # macOS may add a ._ twin of each
        return []

    def _write(self, file: Path, content: LegStatus | float | None) -> None:
        with suppress(OSError):
            write_whole(file, msgspec.json.encode(content))


def _read(file: Path, kind: type[T]) -> T | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(file.read_bytes(), type=kind)
    return None
