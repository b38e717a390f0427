"""Work that was stored when `veteran` was called `champion`, and `monte-carlo` was `search`."""

from datetime import date

import pytest

from players.chefshat import BUILTINS
from tests.support.commands import command
from tests.support.scenes import stored
from tourney.planning.player_files import add_player, saved_roster
from tourney.results.challenges.codes import code_of, read_code
from tourney.results.challenges.daily import daily
from tourney.store import games


@pytest.mark.extended
def test_an_unfinished_tournament_ends_as_it_would_have(store, saves, capsys, monkeypatch):
    add_player(saves, "quick", {"kind": "builtin", "player": "Search", "nodes": 200})
    table = ["champion", "quick", "random", "larger-value"]
    with monkeypatch.context() as then:
        for now in ("veteran", "monte-carlo"):
            then.setitem(BUILTINS, BUILTINS[now].formerly, BUILTINS[now]._replace(formerly=""))
        whole, _ = stored(saves, store, table, games=4)
        unfinished, _ = stored(saves, store, table, games=4, played=1)
    assert command(capsys, "resume", unfinished, "--workers", 1).status == 0

    def played(tournament):
        ids = [games.id_of(store, tournament, number) for number in range(1, 5)]
        return [
            (games.leg(store, each, 0)[0], [s.fingerprint for s in games.get(store, each).seats])
            for each in ids
        ]

    assert played(unfinished) == played(whole)


def test_an_earlier_code_gives_the_same_rivals_and_todays_gives_todays():
    todays = daily("chefshat", date(2026, 12, 31))
    earlier = todays._replace(rivals=("apprentice", "larger-value", "veteran"))
    assert read_code("CHEFSHAT-DCG9-88H3-K6J4-8ZA6-C") == read_code(code_of(earlier)) == earlier
    assert read_code(code_of(todays)) == todays != earlier


def test_a_user_who_had_the_new_name_keeps_it(saves):
    saves.folder.mkdir(exist_ok=True)
    saves.players_file.write_text('[players.veteran]\nkind = "builtin"\nplayer = "random"\n')
    assert saved_roster(saves, "chefshat").entrant("veteran").settings == {"player": "random"}
