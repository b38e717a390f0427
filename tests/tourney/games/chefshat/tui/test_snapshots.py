"""Pictures of the table. After a deliberate change: `pytest --snapshot-update`, and look."""

import pytest

from rulesets.chefshat.view import EXCHANGE
from tests.support.driving import LARGE, SMALL, until_shown
from tests.tourney.games.chefshat.tui.seated import press, set_table, until_wanted
from tourney.tui.play.session import Session

AWKWARD = [f"human:{name}" for name in ("W" * 40, "寿司職人" * 10, "[/INST]", "[b")]
SCENES = {
    "turn": ({"seed": 2}, []),
    "later": ({"seed": 7, "skip_to": lambda view: view.match == 3 and view.pizza == 2}, []),
    "gift": ({"seed": 5, "skip_to": lambda view: view.phase == EXCHANGE}, ["enter", "up"]),
    "names": ({"seed": 4, "entrants": AWKWARD, "skip_to": lambda view: view.board}, ["enter"]),
}


@pytest.mark.parametrize(
    ("scene", "size", "theme"),
    [
        ("turn", SMALL, "dark"),
        ("later", LARGE, "dark"),
        ("gift", LARGE, "light"),
        ("names", SMALL, "light"),
    ],
    ids=lambda value: value if isinstance(value, str) else str(value[0]),
)
@pytest.mark.extended
def test_table(snap_compare, saves, monkeypatch, scene, size, theme):
    monkeypatch.delenv("NO_COLOR", raising=False)
    table, keys = SCENES[scene]
    app, tournament, plan = set_table(saves, **table)
    app.theme = f"tourney-{theme}"

    async def sit_down(pilot):
        Session(app, tournament, plan).start()
        await until_wanted(pilot)
        await press(pilot, *keys)
        await until_shown(pilot, "h hint")

    assert snap_compare(app, terminal_size=size, run_before=sit_down)
