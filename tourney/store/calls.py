"""Model calls. Their messages form a tree, so that an opening which many share is stored once."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from sqlite3 import Connection
from typing import Any, Final, NamedTuple, TypeAlias

from players.llm.calls import USD, Call, Message, Usage
from tourney.core.spending import MIXED, Spend
from tourney.core.updates import LegId
from tourney.store.connection import Store, insert_sql, now

# What calls are budgeted under: a tournament's id, or the name of a batch outside any game.
Account: TypeAlias = int | str

_OF_ACCOUNT: Final = "tournament_id IS ? AND batch IS ?"
_OF_LEG: Final = f"{_OF_ACCOUNT} AND number = ? AND leg = ?"
# In the order of `Spend`.
SPEND_SUMS: Final = """
    count(*), coalesce(sum(prompt_tokens), 0), coalesce(sum(completion_tokens), 0), total(cost),
    count(*) - count(prompt_tokens), count(*) - count(cost)
"""
_SPEND: Final = f"""
    {SPEND_SUMS},
    CASE WHEN min(currency) < max(currency) THEN '{MIXED}' ELSE coalesce(min(currency), '{USD}') END
"""

# The calls of each copied leg's source, with the place of the copy.
CALLS_OF_COPIES: Final = """
    SELECT calls.id, copy.tournament_id, copy.number, copied_legs.leg, source_game,
        player_id, prompt_tokens, completion_tokens, cost
    FROM games AS copy JOIN copied_legs ON game_id = copy.id
    CROSS JOIN games AS source ON source.id = source_game
    CROSS JOIN calls ON calls.tournament_id = source.tournament_id AND batch IS NULL
        AND calls.number = source.number AND calls.leg = source_leg
"""
# The same for every leg. A sum over it is what results cost, and not what was spent.
CALLS_OF_LEGS: Final = f"""(
    SELECT id, tournament_id, number, leg, NULL AS source_game,
        player_id, prompt_tokens, completion_tokens, cost FROM calls WHERE batch IS NULL
    UNION ALL {CALLS_OF_COPIES}
)"""


class Place(NamedTuple):
    """Which decision a call was for. A batch numbers its questions as it likes."""

    account: Account
    number: int
    leg: int = 0
    step: int = 0  # the leg's actions before it
    seat: int = 0  # within the leg


class StoredCall(NamedTuple):
    step: int
    seat: int
    call: Call


def add(
    store: Store, place: Place, player_id: int, request: str, call: Call, cost_bound: float | None
) -> None:
    tournament_id, batch = _keys(place.account)
    row = {
        "tournament_id": tournament_id,
        "batch": batch,
        "player_id": player_id,
        "request": request,
        "cost_bound": cost_bound,
        "made_at": now(),
        **place._asdict(),
        **call._asdict(),
        **(call.usage._asdict() if call.usage else {}),
    }
    del row["account"], row["messages"], row["usage"]
    with store.writing() as connection:
        row["message_id"] = add_messages(connection, call.messages)
        connection.execute(insert_sql("calls", ", ".join(row)), list(row.values()))
    store.flush(call.seconds)


def at(store: Store, place: Place) -> list[tuple[str, Call]]:
    """In the order made, each with the digest of its request."""
    rows = store.rows(
        f"SELECT * FROM calls WHERE {_OF_LEG}"
        " AND step = ? AND seat = ? AND undone_after IS NULL ORDER BY id",
        (*_keys(place.account), *place[1:]),
    )
    return [(row["request"], _call(store, row)) for row in rows]


def of_leg(store: Store, leg: LegId, steps: range | None = None) -> list[StoredCall]:
    """In the order made, whether or not the game is finished, less those that were set aside."""
    first, end = (0, 1 << 62) if steps is None else (steps.start, steps.stop)
    leg = _where_played(store, leg)
    rows = store.rows(
        f"SELECT * FROM calls WHERE {_OF_LEG}"
        " AND step >= ? AND step < ? AND undone_after IS NULL ORDER BY step, id",
        (*_keys(leg.tournament), leg.number, leg.leg, first, end),
    )
    return [StoredCall(row["step"], row["seat"], _call(store, row)) for row in rows]


def _where_played(store: Store, leg: LegId) -> LegId:
    with store.reading() as connection:
        source = connection.execute(
            "SELECT source.tournament_id, source.number, source_leg FROM games AS copy"
            " JOIN copied_legs ON game_id = copy.id JOIN games AS source ON source.id = source_game"
            " WHERE copy.tournament_id = ? AND copy.number = ? AND leg = ?",
            leg,
        ).fetchone()
    return LegId(*source) if source else leg


def legs_with_any(store: Store, tournament_id: int) -> list[tuple[int, int]]:
    """The number of the game and the index of each leg that has made a call."""
    sql = f"SELECT DISTINCT number, leg FROM calls WHERE {_OF_ACCOUNT}"
    return store.tuples(sql, _keys(tournament_id))


def set_aside(store: Store, leg: LegId, first_step: int, history: Callable[[int], str]) -> None:
    """For moves that are taken back. Their calls still count, and keep their step's `history`."""
    standing, of_leg = f"{_OF_LEG} AND undone_after IS NULL", (*_keys(leg.tournament), *leg[1:])
    with store.writing() as connection:
        sql = f"SELECT DISTINCT step FROM calls WHERE {standing} AND step >= ?"
        for (step,) in connection.execute(sql, (*of_leg, first_step)).fetchall():
            sql = f"UPDATE calls SET undone_after = ? WHERE {standing} AND step = ?"
            connection.execute(sql, (history(step), *of_leg, step))


def restore(store: Store, leg: LegId, step: int, history: str) -> None:
    """Play has come to this step in the same way again, so its calls stand once more."""
    with store.writing() as connection:
        connection.execute(
            f"UPDATE calls SET undone_after = NULL WHERE {_OF_LEG}"
            " AND step = ? AND undone_after = ?",
            (*_keys(leg.tournament), *leg[1:], step, history),
        )


def spend(store: Store, account: Account) -> Spend:
    """All of it, that of unfinished games too."""
    with store.reading() as connection:
        sql = f"SELECT {_SPEND} FROM calls WHERE {_OF_ACCOUNT}"
        return Spend(*connection.execute(sql, _keys(account)).fetchone())


def highest_token_limit(store: Store, account: Account, player_id: int, model: str) -> int:
    """The highest token limit that a player's model has been sent, or 0."""
    sql = f"SELECT max(max_tokens) FROM calls WHERE {_OF_ACCOUNT} AND player_id = ? AND model = ?"
    return store.value(sql, (*_keys(account), player_id, model)) or 0


def any_in(store: Store, account: Account) -> bool:
    return bool(store.value(f"SELECT 1 FROM calls WHERE {_OF_ACCOUNT}", _keys(account)))


def spend_in_game(store: Store, tournament_id: int, number: int) -> dict[int, Spend]:
    """By player."""
    rows = store.tuples(
        f"SELECT player_id, {SPEND_SUMS} FROM calls WHERE {_OF_ACCOUNT} AND number = ?"
        " GROUP BY player_id",
        (*_keys(tournament_id), number),
    )
    return {player: Spend(*sums) for player, *sums in rows}


def spend_on_legs(store: Store, tournament_id: int, number: int) -> list[tuple[int, int, Spend]]:
    """What a game cost, its copied legs too, by leg and player."""
    rows = store.tuples(
        f"SELECT leg, player_id, {SPEND_SUMS} FROM {CALLS_OF_LEGS}"
        " WHERE tournament_id = ? AND number = ? GROUP BY leg, player_id",
        (tournament_id, number),
    )
    return [(leg, player, Spend(*sums)) for leg, player, *sums in rows]


def spend_up_to(store: Store, tournament_id: int, number: int) -> dict[int, Spend]:
    """By player, what the games up to that number of the schedule cost, their copied legs too."""
    rows = store.tuples(
        f"SELECT player_id, {_SPEND} FROM calls WHERE id IN ("
        f" SELECT id FROM {CALLS_OF_LEGS} WHERE tournament_id = ? AND number <= ?"
        ") GROUP BY player_id",
        (tournament_id, number),
    )
    return {player: Spend(*sums) for player, *sums in rows}


def _keys(account: Account) -> tuple[int | None, str | None]:
    return (account, None) if isinstance(account, int) else (None, account)


def add_messages(connection: Connection, messages: Sequence[Message]) -> int | None:
    """The id of the last."""
    parent: int | None = None
    for role, content in messages:
        digest = blake2b(f"{parent} {role} {content}".encode(), digest_size=16).digest()
        found = connection.execute("SELECT id FROM messages WHERE digest = ?", [digest]).fetchone()
        if found:
            parent = found[0]
        else:
            sql = insert_sql("messages", "parent_id, role, content, digest")
            parent = connection.execute(sql, (parent, role, content, digest)).lastrowid
    return parent


def messages_up_to(store: Store, last: int) -> tuple[Message, ...]:
    rows = store.rows(
        """
        WITH RECURSIVE chain AS (
            SELECT * FROM messages WHERE id = ?
            UNION SELECT messages.* FROM messages JOIN chain ON messages.id = chain.parent_id
        )
        SELECT role, content FROM chain ORDER BY id
        """,
        [last],
    )
    return tuple(Message(**row) for row in rows)


def _call(store: Store, row: dict[str, Any]) -> Call:
    usage = None if row["prompt_tokens"] is None else Usage(*(row[key] for key in Usage._fields))
    messages = messages_up_to(store, row["message_id"])
    values: dict[str, Any] = row | {"messages": messages, "usage": usage}
    return Call(*(values[key] for key in Call._fields))
