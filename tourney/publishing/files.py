"""Write a file whole, or leave what was there."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO
from uuid import uuid4

from players.user_files import full_path
from rulesets.errors import InputError
from tourney.errors import TourneyError
from tourney.saves import Saves


@contextmanager
def replacing(file: Path, saves: Saves) -> Iterator[TextIO]:
    """A draft, which takes the file's place only if the block ends well."""
    target = full_path(file)
    _check(file, target, saves)
    draft = target.with_name(f".tourney-{uuid4().hex}.draft")
    try:
        try:
            with draft.open("x", encoding="utf-8", newline="") as stream:
                if target.exists():
                    shutil.copymode(target, draft)
                yield stream
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise TourneyError(f"cannot write {file}: {error.strerror}") from error


def _check(file: Path, target: Path, saves: Saves) -> None:
    database = saves.database.resolve()
    journals = [database.with_name(database.name + ending) for ending in ("-wal", "-shm")]
    if target in (database, *journals, saves.players_file.resolve()):
        raise InputError(f"{file} holds your games or players; choose another file")
    if target.exists() and not target.is_file():
        raise InputError(f"{file} is not a file; name one to write")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {file}: there is no folder {target.parent}")
