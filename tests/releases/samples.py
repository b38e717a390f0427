"""The databases that releases have made, one for each: see `make_database`."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
SAMPLES = sorted(FOLDER.glob("*.db"))
FIRST = FOLDER / "0.1.0.db"


def put_copy(saves, sample=FIRST):
    saves.folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(sample, saves.database)


def rows_in(sample, sql, *parameters):
    """Straight from the file, without our code and without touching it."""
    with closing(sqlite3.connect(f"{sample.as_uri()}?immutable=1", uri=True)) as connection:
        return connection.execute(sql, parameters).fetchall()
