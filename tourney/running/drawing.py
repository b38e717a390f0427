"""Draw the rounds of a stored tournament, from its stored games."""

from collections.abc import Set

from tourney.core.pairing import Pairing
from tourney.core.rounds import InRounds
from tourney.results.standings.tables import tournament_standings
from tourney.store import Store, rounds
from tourney.store.tournaments import Tournament


class Drawing:
    """It reads each game once, however many rounds it draws, and writes nothing."""

    def __init__(
        self, store: Store, tournament: Tournament, design: InRounds, people: Set[int]
    ) -> None:
        self._store = store
        self._tournament = tournament.id
        self._board = rounds.scoreboard(store, tournament, design)
        self._pairing = Pairing(self._board, people)
        self._games_read = 0

    def next_round(self) -> InRounds:
        """The design with one more. All the games of the rounds before must be stored."""
        design = self._board.design
        self._board.add(rounds.scores(self._store, self._tournament, self._games_read))
        self._games_read = design.drawn_games
        follows_opening = design.opening and not design.rounds and design.stages[0].decides_places
        return self._pairing.draw(self._places_shown() if follows_opening else None)

    def _places_shown(self) -> dict[int, int]:
        """Those who qualify must be the ones whom the round robin's own standings have on top."""
        ranks = {
            row.player_id: row.rank
            for row in tournament_standings(self._store, self._tournament).rows
        }
        ids = rounds.player_ids(self._store, self._tournament)
        return {position: ranks[player] for position, player in enumerate(ids) if player in ranks}
