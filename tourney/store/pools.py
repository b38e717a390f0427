"""Rating pools: one for each ruleset, rules version and set of options.

A pool that was stored before an option existed has that option's default.
Runs of a real game, played outside our engine, have pools of their own. So have games
that begin at a start, which are never rated.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Final, NamedTuple

from rulesets import get_ruleset
from rulesets.errors import InputError, name_key
from rulesets.game import AnyRuleset, Options, Scoring
from rulesets.seeds import NUMBERS, SeedFormat
from tourney.stats.intervals import Scale
from tourney.store.connection import Store, insert_sql
from tourney.store.missing_game import MissingGame, facts_of

# In the tables of totals, this tournament id stands for all the rated games of the pool.
WHOLE_POOL: Final = 0
# In SQL, on `seats` joined with `games`. At a table from a start, only the open seat counts.
COUNTED_SEAT: Final = "seat = coalesce(open_seat, seat)"


@dataclass(frozen=True)
class Pool:
    id: int | None  # None until something has been played in it
    ruleset: str
    rules_version: int
    options: Options
    is_real: bool = False
    # From `facts_of`. Release 0.1.0, which had only its own two games, stored none.
    facts: Mapping[str, Any] | None = field(default=None, compare=False)
    # For games from starts: where they end, and their scoring, whose range the starts decide.
    until: str = ""
    own_scoring: Scoring | None = None

    @property
    def has_starts(self) -> bool:
        return self.own_scoring is not None

    @property
    def scoring(self) -> Scoring:
        return self.own_scoring or self.rules.scoring(self.options)

    @cached_property
    def rules(self) -> AnyRuleset:
        """Today's ruleset, or what the pool has kept of it if its game cannot be loaded."""
        try:
            return get_ruleset(self.ruleset)
        except InputError as error:
            if self.facts is None or self.facts["ruleset"]["name"] != self.ruleset:
                raise
            return MissingGame(self.facts, error)

    @property
    def missing(self) -> MissingGame | None:
        return self.rules if isinstance(self.rules, MissingGame) else None

    def require_game(self) -> None:
        """Call this before playing or showing a game. The error says which package is missing."""
        if self.missing:
            self.missing.refuse()

    @property
    def has_todays_rules(self) -> bool:
        return self.rules.version_for(self.options) == self.rules_version

    @property
    def seed_format(self) -> SeedFormat:
        return self.rules.seed_format(self.options, self.is_real)

    @property
    def options_text(self) -> str:
        return self.rules.options_text(self.options)

    @property
    def title(self) -> str:
        older = "" if self.has_todays_rules else f" · rules v{self.rules_version}"
        note = f" · needs the package {self.missing.package}" if self.missing else older
        real = " · real game" if self.is_real else ""
        part = f" · one {self.until}" if self.until else " · from a start" * self.has_starts
        return f"{self.rules.title}{real}{part} · {self.options_text}{note}"

    def title_with(self, seed: int | None) -> str:
        """Of one game. A seed is worth showing where it means the same in the real game."""
        if seed is None or self.seed_format is NUMBERS:
            return self.title
        return f"{self.title} · seed {self.seed_format.text(seed)}"

    @property
    def scale(self) -> Scale:
        return Scale.of(self.rules, self.options, self.own_scoring)

    def has_options(self, given: Options) -> bool:
        """Those that a user gave. The others need not be at their defaults."""
        settled = self.rules.settle_options(given) if given else {}
        return all(settled.get(key) == self.options.get(key) for key in map(name_key, given))


class Scope(NamedTuple):
    """A pool's rated games, or all the games of one of its tournaments."""

    pool: Pool
    tournament: int | None = None

    @property
    def keys(self) -> tuple[int | None, int]:
        """Its `pool_id` and `tournament_id` in the tables of totals."""
        return self.pool.id, self.tournament or WHOLE_POOL

    @property
    def condition(self) -> str:
        """In SQL, on the table `games`."""
        if self.tournament is not None:
            return f"games.tournament_id = {self.tournament:d}"
        return f"games.pool_id = {self.pool.id or 0:d} AND games.unrated_because IS NULL"

    @property
    def each_run_once(self) -> str:
        """In SQL, on the table `seats`. A pool leaves out the copies of runs that it has."""
        return "NOT counted_before" if self.tournament is None else "1"

    def seats_of(self, player_id: int) -> str:
        """SQL to follow FROM. The cross join keeps to the index of a player's seats."""
        return (
            "seats CROSS JOIN games ON games.id = game_id"
            f" WHERE player_id = {player_id:d} AND {self.condition} AND {COUNTED_SEAT}"
        )


def find(store: Store, ruleset: str, options: Options, is_real: bool = False) -> Pool:
    """The pool of these settled options under today's rules."""
    version = get_ruleset(ruleset).version_for(options)
    return _stored(store, Pool(None, ruleset, version, options, is_real))


def latest(store: Store, ruleset: str, options: Options, is_real: bool = False) -> Pool:
    """The same, or until that has a rated game, under the newest rules that have one."""
    todays = find(store, ruleset, options, is_real)
    rated = [each for each in versions(store, todays) if rated_games(store, each)]
    return max(rated, key=lambda each: each.rules_version, default=todays)


def versions(store: Store, pool: Pool) -> list[Pool]:
    """The stored pools that differ from this one in nothing but their rules version."""
    return [
        each
        for each in by_id(store).values()
        if replace(each, id=pool.id, rules_version=pool.rules_version) == pool
    ]


def _stored(store: Store, wanted: Pool) -> Pool:
    """That pool, with its id if it is stored."""
    rows = store.rows("SELECT * FROM pools WHERE ruleset = ? ORDER BY id", [wanted.ruleset])
    return next((pool for pool in map(_pool, rows) if replace(pool, id=None) == wanted), wanted)


def ensure(
    store: Store,
    ruleset: str,
    options: Options,
    is_real: bool = False,
    until: str = "",
    own_scoring: Scoring | None = None,
) -> Pool:
    version = get_ruleset(ruleset).version_for(options)
    return add(store, Pool(None, ruleset, version, options, is_real, None, until, own_scoring))


def add(store: Store, wanted: Pool) -> Pool:
    """That pool, of any version of the rules, with the id that it has or now gets here."""
    with store.writing() as connection:
        pool = _stored(store, replace(wanted, id=None))
        if pool.id is not None:
            return pool
        facts = json.dumps(facts_of(pool.rules, pool.options))
        scoring = json.dumps(pool.own_scoring._asdict()) if pool.own_scoring else ""
        rules = pool.ruleset, pool.rules_version, json.dumps(pool.options)
        added = connection.execute(
            insert_sql("pools", "ruleset, rules_version, options, is_real, game, until, scoring"),
            [*rules, pool.is_real, facts, pool.until, scoring],
        )
        return replace(pool, id=added.lastrowid)


def get(store: Store, pool_id: int) -> Pool:
    (row,) = store.rows("SELECT * FROM pools WHERE id = ?", [pool_id])
    return _pool(row)


def by_id(store: Store) -> dict[int, Pool]:
    return {row["id"]: _pool(row) for row in store.rows("SELECT * FROM pools")}


def played(store: Store) -> list[Pool]:
    """The pools that have ratings, the most recently played first."""
    rows = store.rows(
        """
        SELECT pools.* FROM pools JOIN tournaments ON tournaments.pool_id = pools.id
        WHERE pools.id IN (SELECT pool_id FROM ratings)
        GROUP BY pools.id
        ORDER BY max((SELECT max(id) FROM games WHERE tournament_id = tournaments.id)) DESC
        """
    )
    return [_pool(row) for row in rows]


def rated_games(store: Store, pool: Pool) -> int:
    sql = "SELECT count(*) FROM games WHERE pool_id = ? AND unrated_because IS NULL"
    return int(store.value(sql, [pool.id]))


def _pool(row: dict[str, Any]) -> Pool:
    options = json.loads(row["options"])
    # Under older rules, a pool may have had a value that is no longer offered.
    with suppress(InputError):
        options = get_ruleset(row["ruleset"]).settle_options(options)
    facts = json.loads(row["game"] or "null")
    scoring = Scoring(**json.loads(row["scoring"])) if row["scoring"] else None
    identity = row["id"], row["ruleset"], row["rules_version"], options, bool(row["is_real"])
    return Pool(*identity, facts, row["until"], scoring)
