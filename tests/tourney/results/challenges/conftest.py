import pytest

from tourney.store import Store


@pytest.fixture(autouse=True)
def _in_threads(no_processes):
    pass


@pytest.fixture
def theirs(tmp_path):
    """A friend's database."""
    with Store(tmp_path / "friend" / "tourney.db") as opened:
        yield opened
