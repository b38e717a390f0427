"""One player's page: where it stands, how it got there, and how it plays."""

from collections.abc import Callable, Mapping
from itertools import zip_longest
from typing import Any, Final, NamedTuple, TypeAlias

from rulesets.plugins import load_part
from tourney.display.blocks import Table
from tourney.display.charts import Curve, Figure, HeatMap, Shares
from tourney.results.review import wording as review_wording
from tourney.results.review.account import Account, account_if_any
from tourney.results.standings import notes, wording
from tourney.results.standings.tables import Standing, Standings
from tourney.stats.ratings import Rating
from tourney.store import Store, imported_runs, meetings, seats
from tourney.store.pools import Scope
from tourney.store.reviews import Selection
from tourney.util.text import counted, ordinal, thinking_time

_RATING_POINTS: Final = 200
# On a large board. The rivals are as many as a player meets there at Chef's Hat by default.
_NEIGHBOURS: Final = 7
_NEAREST_RIVALS: Final = 24
# In large races, the first place of each band in which placings are counted.
_BANDS: Final = (1, 2, 4, 11, 26, 51, 101, 251)

# A game's own figures for the player with that id.
DrawFigures: TypeAlias = Callable[[Store, Scope, int], list[Figure]]


class Profile(NamedTuple):
    standings: Standings
    row: Standing
    figures: list[Figure]
    # Of this player alone. It lists no decision, since that would show some of a seed's luck.
    review: Account | None = None
    imported: int = 0  # of its games
    unraced: int = 0  # of those

    def facts(self) -> list[str]:
        row, rules = self.row, self.standings.pool.rules
        mu, sigma = row.rating
        part = self.standings.pool.until or ("run" if rules.is_race else "match")
        groups = self.standings.groups
        cost = f" and cost {row.cost_per_game_text}" if row.spend.calls else ""
        lines = [
            f"{ordinal(row.rank)} of {len(groups[row.group - 1])}"
            f"{f' in group {row.group}' if len(groups) > 1 else ''}"
            f"{'' if row.strength is None else f' · strength {wording.strength_of(row)}'}"
            f" · rating {row.rating.conservative:z.1f} (μ {mu:z.2f}, σ {sigma:.2f})"
            f" · {'a person' if row.is_person else f'{row.kind} {row.fingerprint}'}",
            f"{self.standings.pool.scoring.name} {row.mean:z.2f}"
            f" (95%: {wording.interval_of(self.standings, row)})"
            f" · won {row.win_rate:.0%} of"
            f" {counted(row.matches, part)}"
            f" in {counted(row.games, 'game')}",
            f"{thinking_time(row.seconds_per_game)}{cost} a game"
            f" · faults: {wording.faults_of(row)}",
        ]
        if self.imported:
            unraced = f" · {self.unraced:,} never raced, as their rooms do not fit their seeds"
            lines += [f"{counted(self.imported, 'imported run')}{unraced * bool(self.unraced)}"]
        lines += [str(row.spend)] if row.spend.calls else []
        lines += [review_wording.of_player(self.review)] if self.review else []
        lines += notes.on_few_seeds(self.standings, [row]) + notes.on_weak_rivals([row])
        return lines + wording.flags(self.standings, [row])

    def neighbours(self) -> Table | None:
        """Its part of a board that is too large to find it on at a glance."""
        standings = self.standings
        if not standings.is_large:
            return None
        whole = wording.table(standings, standings.nearest(self.row, standings.rows, _NEIGHBOURS))
        kept = whole.headings.index(">95%") + 1
        return Table(whole.headings[:kept], [row[:kept] for row in whole.rows])

    def rivals(self) -> tuple[Table, str]:
        """With a caption, if some are left out."""
        standings, caption = self.standings, ""
        rivals = standings.rivals_of(self.row)
        if standings.is_large and len(rivals) > _NEAREST_RIVALS:
            caption = f"Of {len(rivals):,} rivals, the {_NEAREST_RIVALS} that are listed nearest."
            near = standings.nearest(self.row, (rival for rival, _ in rivals), _NEAREST_RIVALS)
            rivals = [(rival, met) for rival, met in rivals if rival in near]
        rows = [
            [rival.label, *(f"{each:,}" for each in met[:3]), met.lead_text, met.separation.value]
            for rival, met in rivals
        ]
        lead = f">lead in {standings.pool.scoring.name}"
        return Table(["rival", ">ahead", ">level", ">behind", lead, "verdict"], rows), caption

    def losses(self) -> tuple[Table, str] | None:
        """By context, with a caption, if any of its games has been reviewed."""
        if self.review is None:
            return None
        judge = self.review.judge
        table = review_wording.contexts_table(judge, self.review.players, named=False)
        return table, f"{review_wording.legend(judge)} {judge.meaning}"

    def to_json(self) -> dict[str, Any]:
        return {
            **self.row.to_json(),
            "seconds_per_game": self.row.seconds_per_game,
            "imported": self.imported,
            "head_to_head": [
                {"rival": rival.label, **met.to_json()}
                for rival, met in self.standings.rivals_of(self.row)
            ],
            "review": self.review
            and self.review.players[0].to_json()
            | {"unit": self.review.judge.unit, "reviewed": self.review.coverage.reviewed},
            "figures": {
                each.key or each.title.lower().replace(" ", "_"): _data(each.chart)
                for each in self.figures
            },
        }


def profile(store: Store, standings: Standings, row: Standing) -> Profile:
    scope = standings.scope
    figures = []
    if history := seats.rating_history(store, scope, row.player_id, _RATING_POINTS):
        figures += _rating_figures(history)
    # A run of the real game has no rivals in its game.
    if not scope.pool.is_real and (ranks := seats.placings(store, scope, row.player_id)):
        places = range(1, max(*ranks, scope.pool.rules.seats, 2) + 1)
        counts = {ordinal(place): ranks.get(place, 0) for place in places}
        if meetings.has_large_race(store, scope):
            counts = _in_bands(ranks)
        shares = Shares(counts, is_ordered=True)
        figures.append(Figure("Placings", "By game. A draw takes the better place.", shares))
    draw: DrawFigures | None
    # A game's own figures are of whole games.
    has_figures = not (scope.pool.missing or scope.pool.has_starts)
    if has_figures and (draw := load_part(scope.pool.ruleset, "figures")):
        figures += draw(store, scope, row.player_id)
    review = account_if_any(store, Selection(scope, players=[row.player_id]), 0)
    imported = imported_runs.count_in(store, scope, row.player_id) if row.is_person else ()
    return Profile(standings, row, figures, review, *imported)


def _in_bands(ranks: Mapping[int, int]) -> dict[str, int]:
    counts = {}
    for first, beyond in zip_longest(_BANDS, _BANDS[1:]):
        if first <= max(ranks):
            rest = f"–{ordinal(beyond - 1)}" * (beyond > first + 1) if beyond else " or worse"
            places = range(first, beyond or max(ranks) + 1)
            counts[ordinal(first) + rest] = sum(ranks.get(place, 0) for place in places)
    return counts


def _rating_figures(history: Mapping[int, Rating]) -> list[Figure]:
    rating = Curve(list(history), [each.conservative for each in history.values()])
    as_shown = "After each rated game, as results and leaderboards give it: μ − 3σ."
    bands = [(mu, mu - sigma, mu + sigma) for mu, sigma in history.values()]
    means, lows, highs = zip(*bands, strict=True)
    skill = Curve(list(history), means, lows, highs, from_zero=False)
    guess = "The best guess behind the rating, TrueSkill's μ, with σ to either side."
    return [
        Figure("Rating", as_shown, rating, ("rated games", "rating")),
        Figure("Estimated skill", guess, skill, ("rated games", "μ"), "rating_history"),
    ]


def _data(chart: Curve | Shares | HeatMap) -> dict[str, Any]:
    if isinstance(chart, Curve):
        return {key: values for key in ("x", "y", "low", "high") if (values := getattr(chart, key))}
    return dict(chart.counts if isinstance(chart, Shares) else chart.rows)
