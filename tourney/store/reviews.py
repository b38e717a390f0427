"""Stored reviews. Each mistake is kept whole, and the other decisions are only counted."""

import json
from collections.abc import Iterator, Mapping, Sequence
from sqlite3 import Connection
from typing import Any, Final, NamedTuple

from players.judge import Judge, Judgement, Line
from rulesets.errors import InputError
from rulesets.plugins import load_part
from tourney.store import games, pools
from tourney.store.connection import Store, insert_sql
from tourney.store.exports import NOT_HIDDEN
from tourney.store.games import StoredGame, StoredSeat
from tourney.store.pools import Pool, Scope

# The `from_step` of a seat that has not been reviewed at all. That of a finished review is 0.
NOT_BEGUN: Final = 1 << 62


class Selection(NamedTuple):
    """Some seats of one pool's games. It never takes in a game whose seed a person has yet to play.

    Nor does it take in an imported run, which has no moves.
    `_replace` narrows it to some `games`, `players` (by id) or `seats` (as the game numbers them).
    """

    scope: Scope
    games: Sequence[int] | None = None
    players: Sequence[int] | None = None
    seats: Sequence[int] | None = None

    @classmethod
    def of_game(cls, store: Store, game: StoredGame) -> "Selection":
        return cls(Scope(pools.get(store, game.pool_id), game.tournament_id), [game.id])

    @property
    def pool(self) -> Pool:
        return self.scope.pool

    @property
    def judge(self) -> Judge:
        self.pool.require_game()
        judge: Judge | None = load_part(self.pool.ruleset, "judge")
        if judge is None:
            raise InputError(f"{self.pool.rules.title} has no judge, so it cannot be reviewed")
        return judge

    @property
    def has_judge(self) -> bool:
        return not self.pool.missing and load_part(self.pool.ruleset, "judge") is not None

    @property
    def judged_by(self) -> str:
        """A judge plays moves out by today's rules, whatever the game's own were."""
        rules = self.pool.rules.version_for(self.pool.options)
        return f"{self.judge.name} v{self.judge.version}, rules v{rules}"

    @property
    def condition(self) -> str:
        """In SQL, on the tables `games` and `seats`. It holds for hidden games too."""
        chosen = {"games.id": self.games, "player_id": self.players, "seats.seat": self.seats}
        lists = [
            f"{column} IN ({', '.join(f'{each:d}' for each in values)})"
            for column, values in chosen.items()
            if values is not None
        ]
        scope = self.scope
        return " AND ".join([scope.condition, scope.each_run_once, "imported_from IS NULL", *lists])


class Finding(NamedTuple):
    """A mistake."""

    game: int
    leg: int
    seat: int  # as the game numbers them, so in a race it is the leg
    step: int  # the leg's actions before it, which is the index of its frame
    chapter: int  # the match or the floor
    player: str
    action: str
    judgement: Judgement
    player_id: int


class Judged(NamedTuple):
    """A decision as it comes back from the judge."""

    step: int
    chapter: int
    action: str
    judgement: Judgement | None  # None if there was no choice, or after a failure
    failure: str | None = None


class Loss(NamedTuple):
    context: str
    loss: float  # 0 if it was within the judge's noise
    is_opinion: bool


class OpenSeat(NamedTuple):
    """A seat whose review is unfinished."""

    seat: int
    decisions: int
    from_step: int


class Coverage(NamedTuple):
    games: int
    reviewed: int  # games whose chosen seats have all been reviewed to the end
    in_part: int  # games of which only some has been reviewed
    hidden: int  # further games, whose seed a person has yet to finish
    decisions_left: int  # in the seats whose review is unfinished
    unjudged: int  # moves that the judge could not take
    unjudged_because: str | None  # the cause for one of them


def game_ids(store: Store, selection: Selection, unreviewed: bool = False) -> list[int]:
    """The latest first."""
    left = "AND from_step IS NOT 0" if unreviewed else ""
    sql = f"SELECT DISTINCT games.id FROM {_seats(selection)} {left} ORDER BY 1 DESC"
    return store.column(sql, [selection.judged_by])


def any_in(store: Store, scope: Scope) -> bool:
    """By any judge. Asking this first spares loading the judge where nothing has been reviewed."""
    sql = f"SELECT 1 FROM reviews CROSS JOIN games ON games.id = game_id WHERE {scope.condition}"
    return bool(store.value(sql))


def has_review(store: Store, game_id: int) -> bool:
    """The same for one game."""
    return bool(store.value("SELECT 1 FROM reviews WHERE game_id = ?", [game_id]))


def of_game_if_any(store: Store, game_id: int) -> Selection | None:
    """None if the game has no review that can be read."""
    if not has_review(store, game_id):
        return None
    selection = Selection.of_game(store, games.get(store, game_id))
    return selection if selection.has_judge else None


def losses_in(store: Store, game_id: int) -> dict[tuple[int, int], Loss]:
    """The `losses` of all its seats, if it has any."""
    selection = of_game_if_any(store, game_id)
    return losses(store, selection, game_id) if selection else {}


def open_seats(store: Store, selection: Selection, game_id: int) -> list[OpenSeat]:
    rows = store.rows(
        f"SELECT seats.seat, decisions, coalesce(from_step, {NOT_BEGUN}) AS from_step"
        f" FROM {_seats(selection._replace(games=[game_id]))} AND from_step IS NOT 0 ORDER BY 1",
        [selection.judged_by],
    )
    return [OpenSeat(**row) for row in rows]


def coverage(store: Store, selection: Selection) -> Coverage:
    with store.reading():
        (row,) = store.rows(
            f"""
            SELECT count(*) AS games, total(is_whole) AS reviewed, total(open) AS open,
                total(is_begun AND NOT is_whole) AS in_part,
                total(unjudged) AS unjudged, min(because) AS because
            FROM (
                SELECT min(from_step IS 0) AS is_whole, count(from_step) AS is_begun,
                    sum(decisions * (from_step IS NOT 0)) AS open,
                    sum(unjudged) AS unjudged, min(unjudged_because) AS because
                FROM {_seats(selection)} GROUP BY games.id
            )
            """,
            [selection.judged_by],
        )
        hidden = store.value(
            "SELECT count(DISTINCT games.id) FROM games CROSS JOIN seats ON game_id = games.id"
            f" WHERE {selection.condition} AND NOT {NOT_HIDDEN}"
        )
    counts = row["games"], row["reviewed"], row["in_part"], hidden, row["open"], row["unjudged"]
    total, reviewed, in_part, hidden, left, unjudged = map(int, counts)
    return Coverage(total, reviewed, in_part, hidden, left, unjudged, row["because"])


def add(
    store: Store,
    selection: Selection,
    key: tuple[int, int],
    made: Sequence[Judged],
    from_step: int,
    to_step: int = NOT_BEGUN,
) -> None:
    """Extend the review of a game's seat back over those steps, unless another process has."""
    judged_by, of_seat = selection.judged_by, "game_id = ? AND seat = ?"
    with store.writing() as connection:
        reached = store.value(
            f"SELECT from_step FROM reviews WHERE {of_seat} AND judged_by = ?", [*key, judged_by]
        )
        reached = NOT_BEGUN if reached is None else reached
        if reached > to_step:  # another version's review has replaced the later steps meanwhile
            return
        if reached == NOT_BEGUN:
            connection.execute(f"DELETE FROM reviews WHERE {of_seat}", key)
            columns = "game_id, seat, judged_by, from_step, unjudged"
            connection.execute(insert_sql("reviews", columns), [*key, judged_by, reached, 0])
        new = [each for each in made if each.step < reached]
        failures = [each.failure for each in new if each.failure]
        connection.execute(
            "UPDATE reviews SET from_step = min(from_step, ?), unjudged = unjudged + ?,"
            f" unjudged_because = coalesce(unjudged_because, ?) WHERE {of_seat}",
            [from_step, len(failures), min(failures, default=None), *key],
        )
        for each in new:
            _add_decision(connection, key, each, selection.judge.blunder)


def _add_decision(
    connection: Connection, key: tuple[int, int], made: Judged, blunder: float
) -> None:
    step, chapter, action, judgement, _ = made
    if judgement is None:
        return
    is_mistake, is_opinion = bool(judgement.is_mistake), bool(judgement.is_opinion)
    loss = float(judgement.loss) if is_mistake else 0.0
    is_blunder = loss >= blunder and not is_opinion
    connection.execute(
        """
        INSERT INTO review_totals
            (game_id, seat, context, is_opinion, decisions, mistakes, blunders, loss, steps)
        VALUES (?, ?, ?, ?, 1, ?, ?, ?, ?)
        ON CONFLICT (game_id, seat, context, is_opinion) DO UPDATE SET
            decisions = decisions + 1, mistakes = mistakes + excluded.mistakes,
            blunders = blunders + excluded.blunders, loss = loss + excluded.loss,
            steps = steps || ' ' || excluded.steps
        """,
        [*key, judgement.context, is_opinion, is_mistake, is_blunder, loss, str(step)],
    )
    if is_mistake:
        text = json.dumps(judgement_fields(judgement), separators=(",", ":"), default=float)
        columns = "game_id, seat, step, chapter, action, loss, is_opinion, judgement"
        row = [*key, step, chapter, action, loss, is_opinion, text]
        connection.execute(insert_sql("mistakes", columns), row)


def worst(store: Store, selection: Selection, most: int, opinions: bool = False) -> list[Finding]:
    """The costliest first: of the losses that were measured, or else of the judge's opinions."""
    return _findings(
        store,
        selection,
        f"""
        SELECT * FROM mistakes WHERE rowid IN (
            SELECT mistakes.rowid FROM {_reviewed(selection, "mistakes")}
                AND is_opinion = {opinions:d}
            ORDER BY loss DESC, games.id DESC, step DESC, seats.seat LIMIT {min(most, NOT_BEGUN):d}
        )
        ORDER BY loss DESC, game_id DESC, step DESC, seat
        """,
    )


def findings(store: Store, selection: Selection) -> Iterator[Finding]:
    """All of them, opinions too, in the order played. They are read a game at a time."""
    sql = f"SELECT DISTINCT games.id FROM {_reviewed(selection, 'mistakes')} ORDER BY 1"
    for game in store.column(sql, [selection.judged_by]):
        sql = f"SELECT mistakes.* FROM {_reviewed(selection._replace(games=[game]), 'mistakes')}"
        yield from sorted(_findings(store, selection, sql), key=lambda each: (each.leg, each.step))


def losses(store: Store, selection: Selection, game_id: int) -> dict[tuple[int, int], Loss]:
    """By seat and step, for each judged decision of one game."""
    of_game, judged_by = selection._replace(games=[game_id]), [selection.judged_by]
    with store.reading():
        sql = f"SELECT mistakes.seat, step, loss FROM {_reviewed(of_game, 'mistakes')}"
        lost = {(row["seat"], row["step"]): row["loss"] for row in store.rows(sql, judged_by)}
        sql = f"SELECT review_totals.* FROM {_reviewed(of_game, 'review_totals')}"
        return {
            key: Loss(row["context"], lost.get(key, 0.0), bool(row["is_opinion"]))
            for row in store.rows(sql, judged_by)
            for key in [(row["seat"], int(step)) for step in row["steps"].split()]
        }


def totals_by_context(store: Store, selection: Selection) -> list[dict[str, Any]]:
    """For each player, with the measured contexts before the opinions, and the costliest first."""
    return store.rows(
        f"""
        SELECT summed.*, name, fingerprint, player_id IN (
            SELECT player_id FROM entrants
            WHERE tournament_id = {selection.scope.tournament or 0:d} AND is_stored_version
        ) AS is_stored_version
        FROM (
            SELECT player_id, context, is_opinion, sum(review_totals.decisions) AS decisions,
                sum(mistakes) AS mistakes, sum(blunders) AS blunders, total(loss) AS loss
            FROM {_reviewed(selection, "review_totals")} GROUP BY player_id, context, is_opinion
        ) AS summed JOIN players ON players.id = player_id
        ORDER BY player_id, is_opinion, loss DESC, context
        """,
        [selection.judged_by],
    )


def totals_by_seed(store: Store, selection: Selection) -> Iterator[tuple[int, float, int]]:
    """A player's id, and its measured loss and decisions in the games of one seed."""
    with store.reading() as connection:
        yield from connection.execute(
            "SELECT player_id, total(loss), sum(review_totals.decisions)"
            f" FROM {_reviewed(selection, 'review_totals')} AND NOT is_opinion"
            " GROUP BY player_id, games.seed ORDER BY player_id",
            [selection.judged_by],
        )


def _seats(selection: Selection) -> str:
    """SQL to follow FROM: the chosen seats, each with any review. It takes `judged_by`."""
    return (
        "games CROSS JOIN seats ON seats.game_id = games.id LEFT JOIN reviews"
        " ON reviews.game_id = games.id AND reviews.seat = seats.seat AND judged_by = ?"
        f" WHERE {selection.condition} AND {NOT_HIDDEN}"
    )


def _reviewed(selection: Selection, table: str) -> str:
    """The same for the rows of a table. It begins from `reviews`, as most games have none."""
    return (
        "reviews CROSS JOIN games ON games.id = reviews.game_id"
        " CROSS JOIN seats ON seats.game_id = games.id AND seats.seat = reviews.seat"
        f" CROSS JOIN {table} ON {table}.game_id = games.id AND {table}.seat = reviews.seat"
        f" WHERE judged_by = ? AND {selection.condition} AND {NOT_HIDDEN}"
    )


def _findings(store: Store, selection: Selection, sql: str) -> list[Finding]:
    rows = store.rows(sql, [selection.judged_by])
    found = {game: games.get(store, game) for game in {row["game_id"] for row in rows}}
    return [_finding(selection, row, found[row["game_id"]].seats[row["seat"]]) for row in rows]


def check_row(row: dict[str, Any]) -> None:
    """That a row of a review's tables can be read. It is from another database."""
    if "judgement" in row:
        judgement_from(json.loads(row["judgement"]))
    for step in row.get("steps", "").split():
        int(step)


def judgement_fields(judgement: Judgement) -> dict[str, Any]:
    lines = {"played": judgement.played._asdict(), "best": judgement.best._asdict()}
    return judgement._asdict() | lines


def judgement_from(given: Mapping[str, Any]) -> Judgement:
    fields = dict(given)
    for name in ("played", "best"):
        line = Line(**fields[name])
        fields[name] = line._replace(actions=tuple(line.actions), words=tuple(line.words))
    return Judgement(**fields)


def _finding(selection: Selection, row: dict[str, Any], seat: StoredSeat) -> Finding:
    return Finding(
        row["game_id"],
        row["seat"] // selection.pool.rules.seats,
        row["seat"],
        row["step"],
        row["chapter"],
        seat.name,
        row["action"],
        judgement_from(json.loads(row["judgement"])),
        seat.player_id,
    )
