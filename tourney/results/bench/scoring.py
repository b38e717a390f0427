"""Compute the item scores of a bench's games on all cores, and store each as it comes."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import closing, suppress

from players.entrant import fingerprint
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.errors import InputError
from tourney.core.suite import Suite
from tourney.results.bench.design import PlayedItem, design_of, item_score
from tourney.store import Store, benches, games, tournaments
from tourney.store.benches import PlayedSeat
from tourney.util.stopping import Stop
from tourney.util.workers import WorkerPool, default_workers


def refuse_if_changed(suite: Suite) -> None:
    """Only if this release plays and scores its items as they were for its reference results."""
    design, roster = design_of(suite.ruleset), Roster(suite.ruleset)
    rivals = {name for item in suite.items for name in item.start.rivals}
    changed = [
        f"the built-in {name!r}"
        for name in sorted({*rivals, *design.scoring_players})
        if roster.entrant(name).fingerprint != suite.fingerprints.get(name)
    ]
    if suite.scoring_version != design.scoring_version:
        changed.insert(0, "the scoring of items")
    if suite.rules_version != get_ruleset(suite.ruleset).version_for(suite.options):
        changed.insert(0, "the version of the rules")
    if changed:
        raise InputError(
            f"{changed[0]} has changed since the suite {suite.title} was made, so new results"
            " would not compare with its old ones; make a new suite with make-suite"
        )


class Scorer:
    """It works beside the play, so that a model's waits hide the time that scoring takes."""

    def __init__(self, store: Store, tournament: int, suite: Suite, workers: int | None) -> None:
        self._store = store
        self._tournament = tournament
        self._suite = suite
        self._pool = WorkerPool(workers or default_workers())
        self._latest_game = 0
        self._jobs: deque[tuple[PlayedSeat, str, Future[float]]] = deque()
        self._by_key: dict[str, Future[float]] = {}

    def close(self) -> None:
        self._pool.close()

    def advance(self) -> None:
        """Begin on the games that are new, and store what is ready. It does not wait."""
        for seat in benches.played_seats(self._store, self._tournament, self._latest_game):
            self._latest_game = max(self._latest_game, seat.game)
            if seat.score is None:
                self._submit(seat)
        self._store_ready()

    def finish(self, listen: Callable[[int, int], object], stop: Stop) -> bool:
        """Whether all is scored. `listen` hears how many seats are done, and of how many."""
        self.advance()
        total = len(self._jobs)
        with suppress(CancelledError):
            while self._jobs:
                listen(total - len(self._jobs), total)
                stop.result_of(self._jobs[0][2])
                self._store_ready()
        return not self._jobs

    def _submit(self, seat: PlayedSeat) -> None:
        suite, played = self._suite, self._played(seat)
        key = fingerprint(suite.digest, seat.item, played.actions, played.forfeited)
        if key not in self._by_key:
            if (known := benches.known_score(self._store, key)) is None:
                self._by_key[key] = self._pool.submit(item_score, played)
            else:
                self._by_key[key] = Future()
                self._by_key[key].set_result(known)
        self._jobs.append((seat, key, self._by_key[key]))

    def _played(self, seat: PlayedSeat) -> PlayedItem:
        start, section, *_ = self._suite.items[seat.item]
        leg = seat.seat // get_ruleset(start.ruleset).seats
        actions = games.leg(self._store, seat.game, leg)[0][len(start.actions) :]
        matches = games.matches(self._store, seat.game)[seat.seat]
        return PlayedItem(start, section, actions, matches, bool(seat.forfeited), seat.decisions)

    def _store_ready(self) -> None:
        ready = []
        while self._jobs and self._jobs[0][2].done():
            seat, key, job = self._jobs.popleft()
            ready.append((seat.game, seat.seat, key, job.result()))
        if ready:
            benches.add_scores(self._store, ready)


def score_the_rest(
    store: Store,
    tournament_id: int,
    workers: int | None = None,
    listen: Callable[[int, int], object] = lambda done, total: None,
) -> None:
    """Those of a bench's games that were stored, or imported, without their item scores."""
    if all(seat.score is not None for seat in benches.played_seats(store, tournament_id)):
        return
    suite = tournaments.suite_of(store, tournaments.get(store, tournament_id))
    refuse_if_changed(suite)
    store.write_to_a_copy_if_unwritable()
    with closing(Scorer(store, tournament_id, suite, workers)) as scorer:
        scorer.finish(listen, Stop())
