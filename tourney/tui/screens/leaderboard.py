"""The ratings of one pool at a time, or the standings of one of its tournaments."""

from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import Select, Static

from tourney.results.standings.notes import ORDER_MATTERS
from tourney.results.standings.tables import Standings, standings_of
from tourney.stats.intervals import FEWEST_SEEDS
from tourney.store import pools, totals, tournaments
from tourney.store.pools import WHOLE_POOL, Scope
from tourney.tui.screens.head_to_head import HeadToHeadPage
from tourney.tui.screens.player_page import PlayerPage
from tourney.tui.shell.page import NEW_GAME, NEW_TOURNAMENT, Page, when_empty
from tourney.tui.widgets.chooser import Chooser
from tourney.tui.widgets.standings import StandingsTable, bar_legend, cautions
from tourney.util.text import counted

COLUMNS_HELP = f"""\
- **rating** is TrueSkill's μ − 3σ: the skill that the player very likely has at least. μ is the
  best guess and σ its uncertainty, which shrinks with every game.
- **strength** decides the order when the players have met different opponents. It is the lead in
  score over the average player, worked out from the games that each pair has shared.
- **group** appears when no chain of games links some players. Each group is ranked by itself.
- **95%** is the interval of the mean score in a match. It is `?` until the player has played on
  {FEWEST_SEEDS} game seeds, since with fewer it would be mostly luck.
- The sign sets a player beside the next only, in the games that both played: **>** it did better,
  by more than luck; **≈** they are not separable yet; **<** it did worse; **?** they have met on
  too few seeds, or never.
- **wins** is the share of matches won.
- **faults** counts answers that were unreadable, illegal, cut off or late. **!** flags a player
  that had over a tenth of its moves replaced by random ones, so its result says little about it.
- **time** is what it spent on its decisions in a game, and **cost** what its model calls came to.
- **=** marks a shared rank, and **#** after a name tells apart two versions of a player.
"""


class Board(NamedTuple):
    # What there is to choose from, each as its title by its id.
    pools: dict[int, str]
    tournaments: dict[int, str]
    standings: Standings | None


class Leaderboard(Page[Board]):
    HEADING = "Leaderboard"
    HELP = f"""\
Each game and set of rules is a pool with ratings of its own. If its players have all met equally
often, they are ranked by rating, or in one tournament by mean score. Enter opens a player's page.

{COLUMNS_HELP}
A mean depends on whom the player has met. To compare players on equal terms, run a tournament.
"""
    CSS_PATH = "leaderboard.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous pool", show=False, priority=True),
        Binding("right", "turn(1)", "Pool", tooltip="Next pool", priority=True),
        Binding("o", "choose", "Tournament", tooltip="Show one tournament's games"),
        Binding("h", "head_to_head", "Head to head"),
        Binding("p", "player", "Player", tooltip="Open the page of the player in this row"),
        Binding("n", "app.go('new game')", "New game", show=False),
        Binding("t", "app.go('new tournament')", "New tournament", show=False),
    ]

    def __init__(self, tournament: int | None = None) -> None:
        super().__init__()
        self._pool_id: int | None = None
        self._tournament = tournament
        self._pools = Chooser("pool")
        self._tournaments = Chooser("tournament")

    def body(self) -> ComposeResult:
        with Vertical(id="choices", classes="when-filled"):
            yield Horizontal(self._pools, Static(id="place"))
            yield Horizontal(self._tournaments, Static(id="count"))
        yield StandingsTable().add_class("when-filled")
        yield Static(classes="legend when-filled")
        advice = "Finish a game or run a tournament, and its players appear here."
        yield from when_empty("Nobody is rated yet.", advice, NEW_GAME, NEW_TOURNAMENT)

    def load(self) -> Board:
        store, tournament = self.app.store, self._tournament
        held = totals.tournaments_played(store)
        known = {each.id: each for each in pools.played(store)}
        for pool_id in {each["pool_id"] for each in held} - set(known):
            known[pool_id] = pools.get(store, pool_id)
        pool = known.get(self._pool_id) or next(iter(known.values()), None)
        if tournament is not None:
            pool = tournaments.get(store, tournament).pool
            known[pool.id] = pool
        if pool is None:
            return Board({}, {}, None)
        titles = {WHOLE_POOL: "All rated games"} | {
            each["id"]: f"Tournament {each['id']}: {each['names']}"
            for each in held
            if each["pool_id"] == pool.id
        }
        if tournament is not None:
            titles.setdefault(tournament, f"Tournament {tournament}")
        return Board(
            dict(sorted((each.id or 0, each.title) for each in known.values())),
            titles,
            standings_of(store, Scope(pool, tournament)),
        )

    def show(self, data: Board) -> None:
        standings = data.standings
        self.show_empty(not standings)
        if standings:
            pool_id = standings.pool.id or 0
            self._pool_id = self._pool_id or pool_id
            self._pools.offer(data.pools, pool_id)
            self._tournaments.offer(data.tournaments, standings.tournament or WHOLE_POOL)
            self.query_one("#place", Static).update(f"pool {self._pools.place}")
            noun = "game" if standings.tournament else "rated game"
            self.query_one("#count", Static).update(counted(standings.games, noun))
            legend = [bar_legend(standings) + "   ≈ too close to call"]
            legend += cautions(standings) or [Content(ORDER_MATTERS)]
            self.query_one(".legend", Static).update(Content("\n").join(legend))
            self.query_one(StandingsTable).show(standings)
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        standings = self.data and self.data.standings
        return {
            "turn": len(self._pools.titles) > 1,
            "choose": len(self._tournaments.titles) > 1,
            "player": bool(standings and standings.rows),
            "head_to_head": bool(standings and len(standings.rows) > 1),
        }.get(action, True)

    def action_turn(self, step: int) -> None:
        self._pools.turn(step)

    def action_choose(self) -> None:
        self._tournaments.action_show_overlay()

    def action_head_to_head(self) -> None:
        table = self.query_one(StandingsTable)
        if table.standings:
            row = table.standings.rows[table.rows.highlighted or 0]
            self.app.push_screen(HeadToHeadPage(table.standings, row))

    def action_player(self) -> None:
        table = self.query_one(StandingsTable)
        if table.standings:
            row = table.standings.rows[table.rows.highlighted or 0]
            self.app.push_screen(PlayerPage(table.standings, row))

    def on_option_list_option_selected(self) -> None:
        self.action_player()

    def on_select_changed(self, event: Select.Changed) -> None:
        if not isinstance(event.value, int) or event.value < 0:
            return
        if event.select is self._pools:
            self._pool_id, self._tournament = event.value, None
        else:
            self._tournament = event.value or None
        self.query_one(StandingsTable).rows.focus()
        self.reload()
