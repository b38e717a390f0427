import pytest

from tourney.saves import Saves
from tourney.store import Store


@pytest.fixture(autouse=True)
def saves(tmp_path, monkeypatch):
    """Each test has a saves folder of its own, which its child processes find too."""
    folder = tmp_path / "saves"
    monkeypatch.setenv("TOURNEY_SAVES", str(folder))
    return Saves(folder)


@pytest.fixture
def store(saves):
    with Store(saves.database) as opened:
        yield opened
