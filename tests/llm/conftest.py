import pytest

from players.llm import caller


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    """Pauses that the server does not ask for are short, and no port has answered before."""
    monkeypatch.setattr(caller, "_LONGEST_PAUSE", 0.01)
    monkeypatch.setattr(caller, "_reached", set())
