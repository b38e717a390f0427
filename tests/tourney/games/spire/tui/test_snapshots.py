"""Pictures of the run. After a deliberate change: `pytest --snapshot-update`, and look."""

import pytest

from tests.support.driving import LARGE, SMALL, until_shown
from tests.tourney.games.spire.tui.seated import make_app, put
from tests.tourney.games.spire.tui.views import VIEWS


@pytest.mark.parametrize(
    ("name", "size", "theme"),
    [
        ("fight", LARGE, "dark"),
        ("crowd", SMALL, "dark"),
        ("ten-orbs", SMALL, "dark"),
        ("ten-orbs", SMALL, "light"),
        ("map", SMALL, "dark"),
        ("shop", SMALL, "light"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value[0]),
)
@pytest.mark.extended
def test_screen(snap_compare, saves, monkeypatch, name, size, theme):
    monkeypatch.delenv("NO_COLOR", raising=False)
    app, plan = make_app(saves)
    app.theme = f"tourney-{theme}"

    async def sit_down(pilot):
        await put(pilot, plan, VIEWS[name])
        await until_shown(pilot, "p potion")

    assert snap_compare(app, terminal_size=size, run_before=sit_down)
