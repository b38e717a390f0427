from dataclasses import replace

import pytest

from tests.support.driving import LARGE, click_on, line_with, screen_text, until_on, until_shown
from tests.support.scenes import AWKWARD, BOTS, define_awkward, stored
from tourney.results.standings.tables import leaderboard, tournament_standings
from tourney.stats.intervals import Measurement
from tourney.store import pools
from tourney.store.game_list import Filter
from tourney.tui.app import TourneyApp
from tourney.tui.screens.head_to_head import HeadToHeadPage
from tourney.tui.screens.leaderboard import Leaderboard
from tourney.tui.screens.new_tournament import NewTournament
from tourney.tui.screens.tournament import TournamentScreen
from tourney.tui.widgets.bars import interval_bar
from tourney.tui.widgets.standings import table_lines


async def test_an_empty_leaderboard_leads_somewhere(saves):
    async with TourneyApp(saves).run_test() as pilot:
        await pilot.press("l")
        await until_shown(pilot, "Nobody is rated yet.")
        await click_on(pilot, "New tournament")
        await until_on(pilot, NewTournament)


async def test_it_shows_each_pools_figures_and_keeps_its_place_on_resizing(saves, store):
    define_awkward(saves)
    stored(saves, store, [AWKWARD, *BOTS[:3]], games=4, options={"variant": "gym", "matches": 1})
    stored(saves, store, games=20)
    latest, earlier = (leaderboard(store, pool) for pool in pools.played(store))
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await pilot.press("l")
        await until_on(pilot, Leaderboard)
        await until_shown(pilot, "20 rated games")
        for row in latest.rows:
            words = line_with(app, f" {row.player} ").split()
            assert words[:3] == [str(row.rank), row.player, f"{row.rating.conservative:z.1f}"]
            mean, interval = f"{row.mean:.2f}", f"{row.score.low:.2f}–{row.score.high:.2f}"
            assert words[-4:] == [mean, interval, f"{row.win_rate:.0%}", "0"]
        assert "20 games · " in screen_text(app)
        assert "TrueSkill depends on the order of the games" in screen_text(app)

        await until_shown(pilot, "→ Pool")
        await until_shown(pilot, "p Player")  # the footer is not cut short
        await pilot.press("right")
        await until_shown(pilot, "4 rated games")
        assert "variant=gym" in screen_text(app)
        await pilot.press(*["down"] * earlier.rows.index(earlier.find(AWKWARD)))
        await until_shown(pilot, f"{AWKWARD} · 4 games")
        await pilot.resize_terminal(*LARGE)
        await until_shown(pilot, f"  {AWKWARD}  ")
        assert f"{AWKWARD} · 4 games" in screen_text(app)
        assert f"{earlier.rows[0].rating.sigma:.2f}" in line_with(app, earlier.rows[0].player)


@pytest.mark.extended
async def test_a_tournament_leads_to_its_matrix_a_players_page_and_its_games(saves, store):
    define_awkward(saves)
    first, _ = stored(saves, store, [AWKWARD, *BOTS[:3]], games=4)
    stored(saves, store, games=2, seed=2)
    table = tournament_standings(store, first)
    row = table.find(AWKWARD)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        app.push_screen(Leaderboard(tournament=2))
        await until_shown(pilot, " 2 games")
        await pilot.press("o", "down", "enter")
        await until_shown(pilot, f"Tournament {first}: {AWKWARD[:20]}")
        await until_shown(pilot, f"? Too soon to tell: beat {table.rows[1].label[:20]}")

        await pilot.press("h")
        await until_on(pilot, HeadToHeadPage)
        await pilot.press("left", *["down"] * table.rows.index(row))
        met = table.head_to_head(row, table.rows[0])
        await until_shown(pilot, f"{met.ahead} ahead, {met.level} level, {met.behind} behind")
        assert line_with(app, AWKWARD[:20]).split()[-4] == f"{met.share:.0%}"

        await pilot.press("enter")
        await until_shown(pilot, f"{row.kind} {row.fingerprint}")
        assert AWKWARD in line_with(app, "tourney ")
        await until_shown(pilot, "┤")
        await pilot.press("g")
        assert app.screen.chosen == Filter(first, row.player_id, hides_spoilers=True)


async def test_enter_on_a_tournaments_standings_opens_the_players_page(saves, store):
    tournament, _ = stored(saves, store, games=1)
    second = tournament_standings(store, tournament).rows[1]
    async with TourneyApp(saves).run_test() as pilot:
        pilot.app.push_screen(TournamentScreen(tournament))
        await until_shown(pilot, "tournament seed 1")
        await pilot.press("down", "enter")
        await until_shown(pilot, f"{second.kind} {second.fingerprint}")


async def test_groups_are_ranked_apart_with_the_command_that_links_them(saves, store):
    stored(saves, store, ["larger-value", "random"], games=1)
    stored(saves, store, ["most-highest", "most-lowest"] * 2, games=1)
    app = TourneyApp(saves)
    async with app.run_test() as pilot:
        await pilot.press("l")
        await until_shown(pilot, "No games link these 2 groups")
        assert line_with(app, "  larger-value  ").split()[:3] == ["2", "1", "larger-value"]
        assert "-p larger-value" in line_with(app, "tourney run chefshat")


@pytest.mark.parametrize("width", [75, 131])
def test_the_largest_figures_shared_ranks_and_namesakes_fit(saves, store, width):
    stored(saves, store)
    standings = leaderboard(store, pools.played(store)[0])
    name = "名" * 40
    twins = [
        replace(standings.rows[0], player=name, label=f"{name} #{mark}", games=10**5, faults=10**4)
        for mark in ("abc123", "def456")
    ]
    lines = table_lines(replace(standings, rows=[*twins, standings.rows[2]]), width)
    assert {line.cell_length for line in lines} == {width}
    assert [line.plain.split()[0] for line in lines] == ["#", "=1", "=1", "3"]
    assert "#abc123" in lines[1].plain and "#def456" in lines[2].plain


@pytest.mark.parametrize(
    ("measured", "bar"),
    [
        (Measurement(6, 4, 8), "▆▆▆▆──●──  "),
        (Measurement(10, 9.9, 10.1), "▆▆▆▆▆▆▆▆▆▆●"),
        (Measurement(2, -5, 30), "──●────────"),
    ],
)
def test_bars_are_to_scale(measured, bar):
    assert interval_bar(measured, 0, 10, 11).plain == bar
