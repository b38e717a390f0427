"""Follow a tournament's legs from outside, through its status files and its stored games."""

from heapq import nsmallest
from typing import Any, Final, NamedTuple

from rulesets import get_ruleset
from tourney.core.record import unpack_log
from tourney.core.start import apply_stored, open_game
from tourney.core.updates import LegId
from tourney.running.status_files import LegStatus, StatusFiles
from tourney.stats.field_size import is_large
from tourney.store import Store, fair_play, games, locks, starts
from tourney.store.tournaments import Tournament

# Of a large race that has been stored, those that are offered.
BEST_RUNS: Final = 3


class WatchedLeg(NamedTuple):
    """A leg that is in play, or has just been stored."""

    leg: LegId
    seed: int
    names: tuple[str, ...]  # by seat
    hidden: bool  # a person has yet to finish its seed
    status: LegStatus | None = None  # while it is in play
    scores: tuple[int, ...] = ()  # once it is stored


def watched_legs(store: Store, tournament: Tournament, latest: int) -> list[WatchedLeg]:
    """All that are in play in a running tournament, then those of the `latest` stored games."""
    ruleset = tournament.pool.ruleset
    folder, found = locks.status_folder(store, tournament.id), []
    for status in StatusFiles(folder, tournament.seed).read_all():
        if not status.over and games.id_of(store, tournament.id, status.leg.number) is None:
            hidden = fair_play.is_reserved(store, ruleset, status.seed)
            found.append(WatchedLeg(status.leg, status.seed, status.names, hidden, status))
    size = get_ruleset(ruleset).seats
    for game in games.latest_of(store, tournament.id, latest):
        hidden = fair_play.is_reserved(store, ruleset, game.seed)
        legs = list(enumerate(game.seats[at : at + size] for at in range(0, len(game.seats), size)))
        if is_large(len(legs)):
            legs = nsmallest(BEST_RUNS, legs, lambda each: each[1][0].rank)
        for index, seats in legs:
            leg = LegId(tournament.id, game.number, index)
            names, scores = zip(*[(seat.name, seat.score) for seat in seats], strict=True)
            found.append(WatchedLeg(leg, game.seed, names, hidden, scores=scores))
    return found


class Feed:
    """One leg's log so far. The engine repeats its moves, and no player is asked again."""

    def __init__(self, store: Store, tournament: Tournament, watched: WatchedLeg) -> None:
        self._store = store
        self._pool = tournament.pool
        self._watched = watched
        self._start = starts.of_scheduled(store, tournament, watched.leg.number, watched.seed)
        self._ruleset = self._pool.rules
        self._status_files = StatusFiles(locks.status_folder(store, tournament.id))
        self._start_over()

    def fetch(self) -> tuple[Any, bool]:
        """The log, and whether the leg is over. Raises `InputError` if it must stay hidden."""
        leg = self._watched.leg
        fair_play.refuse_if_reserved(self._store, self._pool.ruleset, self._watched.seed)
        if (game_id := games.id_of(self._store, leg.tournament, leg.number)) is not None:
            _, log = games.leg(self._store, game_id, leg.leg)
            return unpack_log(log), True
        if status := self._status_files.read(leg):
            self._catch_up(status.actions)
        return self._log, self._game.over

    def _start_over(self) -> None:
        self._game = open_game(self._start)
        self._applied = tuple(self._start.actions)
        self._log = self._game.log()

    def _catch_up(self, actions: tuple[str, ...]) -> None:
        # After a pause a leg among bots begins again, and an outside bot may then play otherwise.
        if any(ours != theirs for ours, theirs in zip(self._applied, actions, strict=False)):
            self._start_over()
        if new := actions[len(self._applied) :]:
            for text in new:
                apply_stored(self._ruleset, self._game, text)
            self._applied, self._log = actions, self._game.log()
