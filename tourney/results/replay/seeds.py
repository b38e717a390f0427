"""A replay shows a seed's luck, which must not help a person in a rated game."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from players.roster import HUMAN, Roster
from rulesets.errors import InputError
from tourney.core.start import Start
from tourney.core.updates import LegId
from tourney.store import Store, fair_play, games, pools, starts, tournaments
from tourney.store.connection import UnwritableError
from tourney.store.games import StoredGame


def reveal(store: Store, game: StoredGame, viewer: str) -> None:
    refuse_if_hidden(store, game)
    for pool, each in _with_origins(store, game):
        reveal_seed(store, pool, each.seed, LegId(each.tournament_id, each.number, 0), viewer)


def refuse_if_hidden(store: Store, game: StoredGame) -> None:
    for pool, each in _with_origins(store, game):
        fair_play.refuse_if_reserved(store, pool.ruleset, each.seed)


def refuse_hidden_starts(store: Store, shown: Sequence[Start]) -> None:
    for start in shown:
        fair_play.refuse_if_reserved(store, start.ruleset, start.seed)
    for game in _origins(store, shown):
        refuse_if_hidden(store, game)


def reveal_starts(store: Store, shown: Sequence[Start]) -> None:
    """Even with fresh luck, a start shows some of its game's, such as the map or a hand."""
    for game in _origins(store, shown):
        reveal(store, game, "")


def _origins(store: Store, shown: Sequence[Start]) -> list[StoredGame]:
    return [games.get(store, each) for each in {s.origin.game for s in shown if s.origin}]


def _with_origins(store: Store, game: StoredGame) -> Iterator[tuple[pools.Pool, StoredGame]]:
    """The game, the one that its start was taken from, and so on."""
    yield pools.get(store, game.pool_id), game
    while game.start is not None and (origin := starts.of_game(store, game).origin):
        game = games.get(store, origin.game)
        yield pools.get(store, game.pool_id), game


def reveal_seed(store: Store, pool: pools.Pool, seed: int, shown: LegId, viewer: str) -> None:
    """Call this before showing a game. `viewer` is the name that the person here last played under.

    It refuses a seed that a person has yet to finish. Any other counts from now on as seen by
    everyone who plays here, since nothing tells which of them is looking.
    """
    pool.require_game()
    fair_play.refuse_if_reserved(store, pool.ruleset, seed)
    # Results in a read-only folder or on a full disk can still be looked at.
    with suppress(UnwritableError), store.writing():
        with suppress(InputError):  # a name that nobody can play under
            name = f"{HUMAN}:{viewer}" if viewer.strip() else HUMAN
            tournaments.player_id(store, Roster(pool.ruleset).entrant(name))
        fair_play.mark_seen(store, pool.ruleset, seed, shown)
