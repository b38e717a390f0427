"""What a review is of. Call these off the UI thread."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rulesets.errors import InputError
from tourney.display.names import seat_names
from tourney.results.replay.run_comparison import can_compare
from tourney.results.replay.seeds import reveal
from tourney.results.review import choosing
from tourney.results.review.wording import NO_MOVES
from tourney.results.standings.tables import Standing, Standings, tournament_standings
from tourney.store import Store, imported_runs, reviews, tournaments
from tourney.store.games import StoredGame
from tourney.store.pools import Pool
from tourney.store.reviews import Selection

RECENT_GAMES: Final = 20


class Subject(NamedTuple):
    """A seat of one game, one player in many games, or all the players of those."""

    name: str
    selection: Selection
    seat: int | None = None  # in a review of one game


class Review(NamedTuple):
    title: str
    subjects: Sequence[Subject]
    first: int = 0  # the subject to begin with
    game: StoredGame | None = None  # if it is of only one
    compares_runs: bool = False

    @property
    def pool(self) -> Pool:
        return self.subjects[0].selection.pool


def of_game(store: Store, game: StoredGame, seat: int, viewer: str) -> Review:
    whole = choosing.of_game(store, game)
    reveal(store, game, viewer)
    names = seat_names([each.name for each in game.seats])
    subjects = [Subject(name, whole._replace(seats=[at]), at) for at, name in enumerate(names)]
    return Review(
        f"Game {game.id} · {whole.pool.title_with(tournaments.shown_seed(store, game))}",
        subjects,
        seat,
        game,
        can_compare(store, game),
    )


def of_tournament(store: Store, tournament: int) -> Review:
    whole = choosing.of_tournament(store, tournament)
    standings = tournament_standings(store, tournament)
    players = [
        Subject(row.label, whole._replace(players=[row.player_id])) for row in standings.rows
    ]
    subjects = [Subject("everyone", whole), *players] if len(players) > 1 else players
    return Review(f"{standings.title} · {whole.pool.title}", subjects)


def of_player(store: Store, standings: Standings, row: Standing) -> Review:
    """Its latest games in those standings, with all of them as a second subject."""
    own = Selection(standings.scope, players=[row.player_id])
    played = reviews.game_ids(store, own)
    if not played and row.player_id in imported_runs.people(store).values():
        raise InputError(NO_MOVES)
    subjects = [Subject(f"all {len(played):,} games", own)]
    if len(played) > RECENT_GAMES:
        subjects.insert(
            0, Subject(f"latest {RECENT_GAMES}", own._replace(games=played[:RECENT_GAMES]))
        )
    return Review(f"{row.label} · {standings.title} · {own.pool.title}", subjects)
