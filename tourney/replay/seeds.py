"""A replay shows a seed's luck, which must not help a person in a rated game."""

from contextlib import suppress

from players.roster import HUMAN, Roster
from rulesets.errors import InputError
from tourney.errors import TourneyError
from tourney.resuming import restore_plan
from tourney.schedule import fixtures
from tourney.store import Store, games, tournaments
from tourney.store.games import StoredGame
from tourney.store.tournaments import Tournament


def reveal(store: Store, game: StoredGame, viewer: str) -> None:
    """Call this before showing a game. `viewer` is the name that the person here last played under.

    It refuses a seed that a person has yet to finish. Any other counts from now on as seen by
    everyone who plays here, since nothing tells which of them is looking.
    """
    own = tournaments.get(store, game.tournament_id)
    if own.pool.is_real:
        return
    for other in tournaments.unfinished(store):
        if person := _person_yet_to_play(store, other, own, game.seed):
            where = "a game" if other.casual else f"tournament {other.id}"
            raise InputError(
                f"game {game.id} would give away the seed of {where} that {person} has yet to"
                " finish; finish or resign that first"
            )
    # A database that cannot be written to cannot rate a game either.
    with suppress(TourneyError), store.writing() as connection:
        with suppress(InputError):  # a name that nobody can play under
            name = f"{HUMAN}:{viewer}" if viewer.strip() else HUMAN
            tournaments.player_id(store, Roster(own.pool.ruleset).entrant(name))
        connection.execute(
            "INSERT OR IGNORE INTO seen_seeds SELECT id, ?, ?, ?, ? FROM players WHERE is_person",
            (own.pool.ruleset, game.seed, game.tournament_id, game.number),
        )


def _person_yet_to_play(store: Store, other: Tournament, own: Tournament, seed: int) -> str | None:
    # A game's seed is a hash of its tournament's, and within one tournament a person's is unique.
    alike = (other.pool.ruleset, other.seed) == (own.pool.ruleset, own.seed)
    if alike and other.has_person and other.id != own.id:
        with suppress(InputError):  # it can no longer be played
            for fixture in fixtures(restore_plan(other)):
                if fixture.seed == seed and games.id_of(store, other.id, fixture.number) is None:
                    return next((each.name for each in fixture.entrants if each.is_person), None)
    return None
