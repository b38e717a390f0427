"""Hold every way of looking at the stored games against the others."""

from collections import Counter

from tests.support.commands import command
from tests.support.exports import lines
from tourney.store import Store


def assert_all_agree(capsys, tournament):
    """The list, the exports, both kinds of standings and the latest replay. Returns the count."""
    scope = ("--tournament", tournament)
    listed = command(capsys, "games", *scope, "--json").json
    table = command(capsys, "leaderboard", *scope, "--json").json
    assert table["games"] == len(listed)
    played = Counter(name for game in listed for name in set(game["seats"]))
    assert {row["player"]: row["games"] for row in table["standings"] if row["games"]} == played
    assert all(game["rated"] for game in listed)
    seats = {game["id"]: len(game["seats"]) for game in listed}
    assert Counter(row["game"] for row in lines(capsys, "games", *scope)) == seats
    points = Counter()
    for row in lines(capsys, "matches", *scope):
        points[row["game"]] += row["score"]
    assert dict(points) == {game["id"]: sum(game["scores"]) for game in listed}
    if listed:
        pool = command(capsys, "leaderboard", "--json").json
        assert pool["games"] == len(listed)
        assert command(capsys, "replay", listed[-1]["id"]).status == 0
    return len(listed)


def outcome(saves):
    """By scheduled game, since those with a costly player are stored as they end."""
    queries = [
        "SELECT number, seed, unrated_because, leg, actions, log FROM legs {} ORDER BY number, leg",
        "SELECT number, seat, score, rank, decisions FROM seats {} ORDER BY number, seat",
        "SELECT number, seat, step, kind, replaced FROM faults {} ORDER BY 1, 2, 3, 4, 5",
        "SELECT number, seat, step, kind, value FROM notes {} ORDER BY 1, 2, 3, 4, 5",
        "SELECT number, player_id FROM rating_changes {} ORDER BY 1, 2",
        "SELECT number, leg, step, request, reply FROM calls ORDER BY number, leg, id",
        "SELECT number, seat, key, score FROM item_scores {} ORDER BY 1, 2",
        "SELECT * FROM journal",
    ]
    with Store(saves.database) as store:
        return [store.rows(each.format("JOIN games ON games.id = game_id")) for each in queries]
