"""Leaderboards and tournament tables."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, partial
from heapq import nsmallest
from itertools import combinations, groupby, pairwise, permutations
from pathlib import Path
from typing import Any, Final

from players.entrant import rated_name
from rulesets.errors import InputError, name_key, pick
from tourney.core.rejection import Rejection
from tourney.core.served import Served, changes_in
from tourney.core.spending import SPEND_COLUMNS, Spend
from tourney.display.commands import shell_command
from tourney.results.stages.reading import Placing, Stages, read_stages
from tourney.results.standings.head_to_head import HeadToHead, Separation
from tourney.results.standings.introductions import run_arguments
from tourney.results.standings.mean_intervals import MeanIntervals
from tourney.stats.field_size import is_large
from tourney.stats.intervals import Measurement, Scale
from tourney.stats.ratings import Rating
from tourney.stats.strength import Strength, linked_groups, met_evenly, strengths
from tourney.store import Store, copies, meetings, served, submissions, totals, tournaments
from tourney.store.meetings import MeetingsByPair, PairTotals
from tourney.store.pools import Pool, Scope, rated_games
from tourney.util.saves import Saves
from tourney.util.text import money, with_version

# With more of its moves replaced than this, a result says too little about the player itself.
FLAGGED_SHARE: Final = 0.1
# The players of a large board that are shown together, where all would be too many.
FEW: Final = 10


class Order(StrEnum):
    """What a board is ranked by. The first two are fair only if all have met equally often."""

    RATING = "rating"
    MEAN = "mean"
    STRENGTH = "strength"


@dataclass(frozen=True)
class Standing:
    rank: int  # within its group, from 1; equal players share one
    player_id: int
    player: str
    label: str  # the name, with the start of the fingerprint where two rows share a name
    fingerprint: str
    is_person: bool
    games: int
    matches: int
    score: Measurement  # the mean score of a match
    win_rate: float
    rating: Rating  # the present one in the pool, also in a tournament's table
    faults: int
    faults_by_kind: Mapping[str, int] = field(default_factory=dict)
    replaced: int = 0  # moves for which it had no usable answer
    replaced_share: float = 0.0  # of its decisions
    spend: Spend = field(default_factory=Spend)
    kind: str = ""
    seats: int = 1  # one for each game, unless it took several at a table
    seconds: float = field(default=0.0, compare=False)  # on its decisions
    forfeits: int = 0  # of its seats
    # How it did beside the player in the next row. None in the last row.
    beside_next: Separation | None = None
    games_for_interval: int | None = None  # None if it has one
    group: int = 1  # of the players that chains of games link, from 1
    strength: float | None = None  # only on a board that is ranked by it
    # Whether it would be listed higher if its lead over far weaker players counted in full.
    may_be_higher: bool = False
    served: Sequence[Served] = ()
    reused: int = 0  # of its seats in a tournament: those that were played for an earlier one
    placing: Placing | None = None  # only in a tournament that has begun its rounds

    def merit(self, order: Order) -> float:
        if order is Order.STRENGTH:
            assert self.strength is not None
            return self.strength
        return self.mean if order is Order.MEAN else self.rating.conservative

    @property
    def mean(self) -> float:
        return self.score.value

    @property
    def flagged(self) -> bool:
        return self.replaced_share > FLAGGED_SHARE or self.forfeits > 0

    @property
    def separable_from_next(self) -> bool | None:
        return None if self.beside_next is None else self.beside_next is Separation.AHEAD

    @property
    def seconds_per_game(self) -> float:
        return self.seconds / self.seats

    @property
    def cost_per_game(self) -> float | None:
        return None if self.spend.cost is None else self.spend.cost / self.seats

    @property
    def cost_per_game_text(self) -> str:
        return money(self.cost_per_game, self.spend.currency)

    @property
    def served_changed(self) -> bool:
        return bool(changes_in(self.served))

    def to_json(self) -> dict[str, Any]:
        """Without its time, so that the same games always print the same."""
        keys = ("player", "rank", "fingerprint", "games", "matches")
        return {key: getattr(self, key) for key in keys} | {
            **self.score.to_json(),
            "win_rate": self.win_rate,
            "mu": self.rating.mu,
            "sigma": self.rating.sigma,
            "faults": self.faults,
            "faults_by_kind": dict(self.faults_by_kind),
            "replaced": self.replaced,
            "flagged": self.flagged,
            "forfeits": self.forfeits,
            **self.spend.to_json(),
            "cost_per_game": self.cost_per_game,
            "separable_from_next": self.separable_from_next,
            "group": self.group,
            "strength": self.strength,
            "may_be_higher": self.may_be_higher,
            "games_for_interval": self.games_for_interval,
            "served": [each._asdict() for each in self.served],
            "served_changed": self.served_changed,
            "reused": self.reused,
            **(self.placing.to_json() if self.placing else {}),
        }


@dataclass(frozen=True)
class Standings:
    pool: Pool
    tournament: int | None
    games: int
    rows: list[Standing]  # by group, and within it the best first
    order: Order
    meetings: MeetingsByPair = field(default_factory=PairTotals, repr=False)
    # The arguments of commands, or none: one that would link the groups, and one that would set
    # the first player that may be higher beside the best.
    to_link: Sequence[str] = ()
    to_place: Sequence[str] = ()
    saves_folder: Path | None = None  # only if those commands would not find it
    has_chosen_seeds: bool = False  # so that more games would bring no new ones
    stages: Stages | None = field(default=None, repr=False)
    rejected: Sequence[Rejection] | None = None  # None unless they are a competition's

    @cached_property
    def scale(self) -> Scale:
        return self.pool.scale

    @cached_property
    def groups(self) -> list[list[Standing]]:
        return [list(rows) for _, rows in groupby(self.rows, lambda row: row.group)]

    @property
    def is_large(self) -> bool:
        return is_large(len(self.rows))

    @property
    def is_by_rounds(self) -> bool:
        """Whether its rows have their places and strengths from a tournament's rounds."""
        return bool(self.stages and self.stages.placings)

    @property
    def scope(self) -> Scope:
        return Scope(self.pool, self.tournament)

    @property
    def title(self) -> str:
        return "Leaderboard" if self.tournament is None else f"Tournament {self.tournament}"

    def find(self, given: str) -> Standing:
        """By its label, or by its name alone."""
        given = rated_name(given)
        namesakes = [row for row in self.rows if name_key(row.player) == name_key(given)]
        if len(namesakes) > 1:
            labels = ", ".join(repr(row.label) for row in namesakes)
            raise InputError(f"{given!r} has played in several versions; choose from {labels}")
        by_label = {row.label: row for row in self.rows}
        return by_label[pick("player in these standings", given, by_label)]

    def head_to_head(self, row: Standing, rival: Standing) -> HeadToHead | None:
        """None if they never met."""
        one, other = row.player_id, rival.player_id
        met = self.meetings.get((min(one, other), max(one, other)))
        return met and HeadToHead.of(met if one < other else met.turned(), self.scale)

    def rivals_of(self, row: Standing) -> list[tuple[Standing, HeadToHead]]:
        """Those whom it has met, best first."""
        return [(rival, met) for rival in self.rows if (met := self.head_to_head(row, rival))]

    def any_met(self, rows: Sequence[Standing]) -> bool:
        return any(self.head_to_head(*pair) for pair in combinations(rows, 2))

    def place_of(self, row: Standing) -> int:
        """Its index among the rows."""
        return self._places[row.player_id]

    @cached_property
    def _places(self) -> dict[int, int]:
        return {row.player_id: index for index, row in enumerate(self.rows)}

    def nearest(self, row: Standing, among: Iterable[Standing], most: int) -> list[Standing]:
        """Those that are listed nearest to it, best first."""
        own = self.place_of(row)
        found = nsmallest(most, among, lambda each: abs(self.place_of(each) - own))
        return sorted(found, key=self.place_of)

    def command(self, arguments: Sequence[str]) -> str:
        return shell_command(list(arguments), self.saves_folder) if arguments else ""

    def for_publishing(self) -> "Standings":
        """Without a path of this machine."""
        return replace(self, saves_folder=None)

    def pairs_json(self, rows: Sequence[Standing] = ()) -> Iterator[dict[str, Any]]:
        """Each pair that has met, from both sides: among those rows, or else among all."""
        return (
            {"player": row.label, "rival": rival.label, **met.to_json()}
            for row, rival in permutations(rows or self.rows, 2)
            if (met := self.head_to_head(row, rival))
        )

    def to_json(self) -> dict[str, Any]:
        rejected = [each.to_json() for each in self.rejected or ()]
        return {
            "tournament": self.tournament,
            "ruleset": self.pool.ruleset,
            "options": self.pool.options,
            "games": self.games,
            "link_command": self.command(self.to_link) or None,
            "standings": [row.to_json() for row in self.rows],
            **({"stages": self.stages.to_json()} if self.stages else {}),
            **({} if self.rejected is None else {"rejected": rejected}),
        }


def leaderboard(store: Store, pool: Pool) -> Standings:
    """A pool's rated games."""
    with store.reading():
        games = rated_games(store, pool)
        source = tournaments.sole_source(store, pool, games)
        return _standings(store, Scope(pool), source, games, Order.RATING)


def tournament_standings(store: Store, tournament_id: int) -> Standings:
    """All of a tournament's games, rated or not."""
    with store.reading():
        tournament = tournaments.get(store, tournament_id)
        scope = Scope(tournament.pool, tournament_id)
        design, stages = tournament.design, read_stages(store, tournament)
        table = _standings(store, scope, tournament, tournament.done, Order.MEAN, stages)
        if tournament.is_competition:
            table = replace(table, rejected=submissions.rejected(store, tournament_id))
        return replace(table, has_chosen_seeds=bool(design.seeds or design.lineups))


def standings_of(store: Store, scope: Scope) -> Standings:
    if scope.tournament is None:
        return leaderboard(store, scope.pool)
    return tournament_standings(store, scope.tournament)


def _standings(
    store: Store,
    scope: Scope,
    source: tournaments.Tournament | None,
    games: int,
    order: Order,
    stages: Stages | None = None,
) -> Standings:
    """`order` is used if it is fair."""
    sums, intervals = totals.of_players(store, scope), MeanIntervals(store, scope, source)
    namesakes = Counter(name_key(row["name"]) for row in sums)
    seated = source.stored_versions if source and scope.tournament else frozenset()
    rows = [
        _standing(row, intervals, namesakes[name_key(row["name"])] > 1 or version in seated)
        for row in sums
        for version in [with_version(row["name"], row["fingerprint"])]
    ]
    rows = [_with_sources(store, scope, row) if row.spend.calls else row for row in rows]
    table = Standings(*scope, games, rows, order, meetings.of_scope(store, scope), stages=stages)
    table = _judged(
        _placed(table, stages.placings) if stages and stages.placings else _ranked(table)
    )
    # A tournament's own games may still bring its players together.
    is_unfinished = scope.tournament and source and not source.finished
    return table if is_unfinished or scope.pool.has_starts else _with_commands(store, table)


def _with_sources(store: Store, scope: Scope, row: Standing) -> Standing:
    sources = served.of_player(store, scope, row.player_id)
    spend = row.spend._replace(currency=sources.currency)
    reused = copies.reused_by(store, scope, row.player_id)
    return replace(row, served=sources.served, spend=spend, reused=reused)


def _ranked(table: Standings) -> Standings:
    by_id = {row.player_id: row for row in table.rows}
    matches = {player: row.matches for player, row in by_id.items()}
    groups = linked_groups(by_id, table.meetings.links())

    def shared(one: int, other: int) -> int:
        met = table.meetings.get((one, other))
        return met.lead.matches if met else 0

    # Every entrant plays the same starts, whoever else sits at their tables.
    is_even = table.pool.has_starts or all(
        met_evenly(table.meetings.representatives(each), matches, shared) for each in groups
    )
    leads = {} if is_even else table.meetings.leads()
    order = table.order if is_even else Order.STRENGTH
    place = partial(_place, order, table.scale.sign)
    ranked = []
    for number, group in enumerate(groups, start=1):
        rows = [replace(by_id[player], group=number) for player in group]
        if not is_even:
            rows = _with_strengths(rows, strengths(group, matches, leads, table.scale))
        rows.sort(key=lambda row: (place(row), name_key(row.player), row.fingerprint))
        places = list(map(place, rows))
        ranked += [replace(row, rank=bisect_left(places, place(row)) + 1) for row in rows]
    return replace(table, rows=ranked, order=order)


def _placed(table: Standings, placings: Mapping[int, Placing]) -> Standings:
    rows = [
        replace(row, rank=own.place, strength=own.strength.value, placing=own)
        for row in table.rows
        for own in [placings[row.player_id]]
    ]
    rows.sort(key=lambda row: (row.rank, name_key(row.player), row.fingerprint))
    return replace(table, rows=rows, order=Order.STRENGTH)


def _place(order: Order, sign: int, row: Standing) -> tuple[bool, float, float]:
    """A forfeit gets the worst score, as the weakest play can too, and must still rank below it."""
    return row.forfeits == row.seats, -sign * row.merit(order), row.forfeits / row.seats


def _with_strengths(rows: list[Standing], found: Mapping[int, Strength]) -> list[Standing]:
    return [
        replace(
            row,
            strength=own.value,
            may_be_higher=own.withheld > 0 and any(own.may_pass(other) for other in found.values()),
        )
        for row in rows
        for own in [found[row.player_id]]
    ]


def _judged(table: Standings) -> Standings:
    met = [table.head_to_head(row, below) for row, below in pairwise(table.rows)]
    judged = [
        replace(row, beside_next=each.separation if each else Separation.UNMET)
        for row, each in zip(table.rows, met, strict=False)
    ]
    return replace(table, rows=judged + table.rows[-1:])


def _with_commands(store: Store, table: Standings) -> Standings:
    if len(table.groups) > 1:
        table = replace(table, to_link=run_arguments(store, table.pool, table.groups))
    if doubted := next((row for row in table.rows if row.may_be_higher), None):
        others = [row for row in table.groups[doubted.group - 1] if row is not doubted]
        table = replace(table, to_place=run_arguments(store, table.pool, [[doubted], others]))
    return replace(table, saves_folder=Saves(store.path.parent).folder_to_name)


def _standing(row: dict[str, Any], intervals: MeanIntervals, shows_version: bool) -> Standing:
    sums = totals.block_sums(row)
    name = row["name"]
    by_kind = {each["kind"]: each["faults"] for each in row["faults"]}
    replaced = sum(each["replaced"] for each in row["faults"])
    return Standing(
        rank=0,
        player_id=row["player_id"],
        player=name,
        label=with_version(name, row["fingerprint"]) if shows_version else name,
        fingerprint=row["fingerprint"],
        is_person=bool(row["is_person"]),
        games=row["games"],
        matches=sums.matches,
        score=intervals.of(row["player_id"], sums),
        win_rate=row["wins"] / sums.matches,
        rating=Rating() if row["mu"] is None else Rating(row["mu"], row["sigma"]),
        faults=sum(by_kind.values()),
        faults_by_kind=by_kind,
        replaced=replaced,
        replaced_share=replaced / max(row["decisions"], 1),
        spend=Spend(*(row[name] for name in SPEND_COLUMNS)),
        kind=row["kind"],
        seats=row["seats"],
        seconds=row["seconds"],
        forfeits=row["forfeits"],
        games_for_interval=intervals.games_for_one(sums, row["seats"], bool(row["is_person"])),
    )
