from importlib import metadata

from tests.releases.interface import interface
from tests.releases.samples import FOLDER


def test_no_released_flag_name_or_json_key_is_gone(saves):
    records = list(FOLDER.glob("*.txt"))
    assert FOLDER / f"{metadata.version('tourney')}.txt" in records
    released = {name for each in records for name in each.read_text("utf-8").splitlines()}
    assert released - interface(saves) == set()
