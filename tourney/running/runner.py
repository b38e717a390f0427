"""Play a stored tournament's remaining games, and store each as it becomes ready."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial, reduce
from itertools import chain
from time import monotonic
from typing import Final, NamedTuple

from players.base import HaltError, OutageError
from tourney.core.record import GameRecord, LegRecord
from tourney.core.referee import play_legs
from tourney.core.rounds import InRounds
from tourney.core.schedule import Fixture, Plan, fixtures
from tourney.core.spending import Limits, Spend
from tourney.core.undo import UndoQueue
from tourney.core.updates import GameStored, LegId, Listener, Notice, Progress, SeatStatus, Update
from tourney.planning.estimate import estimate, total
from tourney.planning.player_files import note_key_variables
from tourney.planning.reuse import Reuse, find_reuse
from tourney.running.budget import Budget
from tourney.running.journalling_referee import JournallingReferee
from tourney.running.queues import BotQueue, CostlyQueue, GameQueue, Job, Played
from tourney.running.reporter import Reporter, play_and_report
from tourney.running.reusing import reused_leg
from tourney.running.rule_changes import is_unchanged, playable
from tourney.running.status_files import LegStatus, StatusFiles
from tourney.running.undoing import TakenBack
from tourney.store import (
    Store,
    calls,
    fair_play,
    imported_runs,
    locks,
    results,
    rounds,
    tournaments,
)
from tourney.store.journal import Journal
from tourney.util.errors import TourneyError
from tourney.util.saves import Saves
from tourney.util.stopping import Stop
from tourney.util.text import counted
from tourney.util.workers import WorkerPool, Workers, default_workers

# Windows delivers Ctrl+C only between waits.
_LONGEST_WAIT: Final = 0.25
# A game may well take this many times the model calls of the longest so far.
_LONGER: Final = 1.5


class StoppedElsewhereError(TourneyError):
    """Another process has paused or cancelled the tournament."""


class RunOptions(NamedTuple):
    """How a plan is played, which is no part of the plan and changes none of its games."""

    workers: int | None = None
    scheduler: str | None = None  # a Dask cluster's address
    limits: Limits = Limits()  # those that the user gave


def open_workers(count: int | None, scheduler: str | None, ruleset: str) -> Workers:
    if scheduler is None:
        return WorkerPool(count or default_workers())
    from tourney.running.cluster import ClusterPool

    return ClusterPool(scheduler, ruleset)


class Runner:
    """`run` blocks, so the app calls it in a thread. `stop` may come from any other."""

    _budget: Budget  # read once the tournament's lock is held

    def __init__(
        self,
        store: Store,
        tournament: int,
        plan: Plan,
        *,
        workers: int | None = None,
        scheduler: str | None = None,
        listener: Listener = lambda update: None,
    ) -> None:
        self._store = store
        self._tournament = tournament
        self._plan = plan
        self._workers = workers or default_workers()
        self._scheduler = scheduler
        self._listener = listener
        self._stop = Stop()
        self._status_files = StatusFiles(locks.status_folder(store, tournament), plan.seed)
        self._done = self._done_before = 0
        self._round_follows = 0  # so many games, if this runner drew the round that is in play
        self._reuse = Reuse()
        self._began = monotonic()
        self._reported: Progress | None = None
        # The calls and the cost that a game may take, going by those finished in this session.
        self._largest_game: tuple[float, float] | None = None

    def stop(self) -> None:
        """Make `run` return at once. Everything stored or journalled is there for a resume."""
        self._stop.request()

    def run(self) -> bool:
        """Whether the tournament is now finished, as it is unless `stop` was called."""
        note_key_variables(Saves(self._store.path.parent))
        with (
            locks.holding(self._store, self._tournament),
            self._status_files.in_use(),
            closing(Reporter(self._status_files)) as reporter,
            closing(open_workers(self._workers, self._scheduler, self._plan.ruleset)) as workers,
            # These are apart, so that a bot in a costly game never queues behind whole games.
            closing(WorkerPool(self._workers)) as move_workers,
        ):
            tournaments.refuse_if_cancelled(self._store, self._tournament)
            stored = tournaments.get(self._store, self._tournament)
            self._done = self._done_before = stored.done
            self._budget = Budget(
                self._store, self._tournament, self._stop, lambda text: self._listener(Notice(text))
            )
            costly_queues: list[CostlyQueue] = []
            try:
                for _ in self._rounds(stored):
                    self._begin_round()
                    bot_games = self._remaining(lambda f: not f.is_costly)
                    bot_queue = BotQueue(bot_games, workers, partial(self._submit, workers))
                    costly_queues = self._costly_queues(workers, move_workers, reporter)
                    self._drive([bot_queue, *costly_queues])
            except (HaltError, OutageError) as error:
                raise TourneyError(str(error)) from error
            finally:
                stopped = self._stop.requested
                self.stop()
                self._report()
        left = self._plan.total_games - self._done
        outages = [queue.outage for queue in costly_queues if queue.outage]
        if outages and not stopped:
            raise TourneyError(f"{counted(left, 'game')} could not be finished: {outages[0]}")
        return left == 0

    def _rounds(self, stored: tournaments.Tournament) -> Iterator[None]:
        """Yields whenever the plan has games to play: just once, unless it is in rounds."""
        design = stored.design
        if not isinstance(design, InRounds):
            yield
            return
        if design.players != len(self._plan.entrants):
            raise TourneyError(f"tournament {stored.id} has just had a late entry; resume it again")
        from tourney.running.drawing import Drawing  # which loads NumPy

        drawing = Drawing(self._store, stored, design, self._plan.people)
        may_go_on = is_unchanged(stored, self._plan)
        while True:
            self._plan = replace(self._plan, design=design)
            if self._done < design.drawn_games:
                yield
            is_due = self._done == design.drawn_games < design.total_games
            if self._stop.requested or not (is_due and may_go_on):
                return
            design, self._round_follows = drawing.next_round(), self._done
            rounds.save(self._store, stored.id, design)

    def _begin_round(self) -> None:
        # A game that is never rated hides no other on its seed.
        if self._plan.has_person and not self._plan.starts:
            peoples_games = self._remaining(lambda f: f.has_person)
            fair_play.reserve(self._store, self._tournament, peoples_games)
        self._reuse = find_reuse(self._store, self._plan, self._tournament, self._round_follows)
        self._report()

    def _drive(self, queues: list[GameQueue]) -> None:
        with suppress(CancelledError):
            while not self._stop.requested:
                awaited = [each for queue in queues for each in queue.advance()]
                if not awaited:
                    return
                if self._status_files.asked_to_stop:
                    cancelled = tournaments.is_cancelled(self._store, self._tournament)
                    raise StoppedElsewhereError(
                        f"tournament {self._tournament} was"
                        f" {'cancelled' if cancelled else 'paused'} from another process"
                    )
                self._stop.wait_for_any(awaited, _LONGEST_WAIT)
                for queue in queues:
                    self._commit(queue.collect())
                self._report()

    def _commit(self, games: list[GameRecord]) -> None:
        if not games:
            return
        games = [imported_runs.joined_by_run(self._store, game) for game in games]
        game_ids = results.add_games(self._store, self._tournament, games)
        self._status_files.remove_games({game.fixture.number for game in games})
        self._done += len(games)
        for game, game_id in zip(games, game_ids, strict=True):
            if game.fixture.is_costly:
                self._note_spending(game.fixture.number)
                self._listener(GameStored(game.fixture.number, game_id))
        self._report()

    def _report(self) -> None:
        spend = self._budget.spend
        progress = Progress(
            self._done, self._plan.total_games, spend.calls, spend.cost, spend.currency
        )
        if progress != self._reported:
            if not self._reported or progress.done != self._reported.done:
                self._status_files.write_end_time(self._likely_end())
            self._reported = progress
            self._listener(progress)

    def _likely_end(self) -> float | None:
        """Going by the pace of this session. There is none with people, who take their time."""
        played, now = self._done - self._done_before, monotonic()
        if not played or self._plan.has_person:
            return None
        return now + (now - self._began) / played * (self._plan.total_games - self._done)

    def _submit(self, workers: Workers, job: Job) -> Played:
        if self._scheduler:  # its workers share no disk with the status files
            return workers.submit(play_legs, [fixture.legs[leg] for fixture, leg in job])
        legs = [(LegId(self._tournament, each.number, leg), each.legs[leg]) for each, leg in job]
        return workers.submit(play_and_report, self._status_files, legs)

    def _costly_queues(
        self, workers: Workers, move_workers: Workers, reporter: Reporter
    ) -> list[CostlyQueue]:
        def listen(update: Update) -> None:
            if isinstance(update, SeatStatus):
                reporter.note_wait(update)
            self._listener(update)

        def play(fixture: Fixture, leg: int) -> LegRecord:
            began, record = monotonic(), play_leg(fixture, leg)
            (entrant, *others) = fixture.legs[leg].entrants
            if fixture.has_person and not (others or entrant.is_person):
                # The person follows a rival by this file, and a quick or reused run has none yet.
                place, actions = LegId(self._tournament, fixture.number, leg), record.actions
                about = place, fixture.seed, (entrant.name,), False, began
                self._status_files.write(LegStatus(*about, tuple(actions.splitlines()), over=True))
            return record

        def play_leg(fixture: Fixture, leg: int) -> LegRecord:
            if not fixture.legs[leg].is_costly:
                (record,), _ = self._stop.result_of(self._submit(workers, [(fixture, leg)]))
                return record
            if source := self._reuse.sources.get((fixture.number, leg)):
                return reused_leg(self._store, fixture.legs[leg], source)
            leg_id = LegId(self._tournament, fixture.number, leg)
            Journal(self._store, leg_id).open(fixture)
            undos = (
                UndoQueue() if any(each.is_person for each in fixture.legs[leg].entrants) else None
            )

            def open_leg() -> JournallingReferee:
                journal, budget = Journal(self._store, leg_id), self._budget
                return JournallingReferee(
                    fixture, journal, listen, self._stop, budget, move_workers, undos=undos
                )

            referee = open_leg()
            if referee.notice:
                listen(Notice(referee.notice))
            while True:
                with suppress(TakenBack):
                    return reporter.play(leg_id, referee)
                referee = open_leg()

        costly = {each.identity: each for each in self._plan.entrants if each.is_costly}.values()
        queues = []
        if self._plan.has_person:
            queues.append(CostlyQueue(self._remaining(lambda f: f.has_person), 1, play))
        if at_once := sum(each.concurrency for each in costly if not each.is_person):
            unattended = self._remaining(lambda f: f.is_costly and not f.has_person)
            queues.append(CostlyQueue(unattended, at_once, play, self._affords))
        return queues

    def _affords(self, games: int) -> bool:
        """Whether the limits leave enough to finish that many more games with a model in them."""
        if not self._budget.limits.are_set:
            return True
        game_calls, game_cost = self._largest_game or self._estimated_game
        return self._budget.covers(games * game_calls, games * game_cost)

    @cached_property
    def _estimated_game(self) -> tuple[float, float]:
        """The calls and the cost of one game, at the most."""
        whole = total(estimate(self._store, self._plan, reuse=self._reuse))
        games = len(set(chain(*self._reuse.to_play.values()))) or self._plan.total_games
        return whole.calls.high / games, whole.cost.high / games

    def _note_spending(self, number: int) -> None:
        by_player = calls.spend_in_game(self._store, self._tournament, number).values()
        if (spend := reduce(Spend.plus, by_player, Spend())).calls:
            game = _LONGER * spend.calls, _LONGER * spend.known_cost
            self._largest_game = max(game, self._largest_game or game)

    def _remaining(self, wanted: Callable[[Fixture], bool]) -> Iterator[Fixture]:
        resumed = self._done > self._round_follows
        if self._round_follows:
            scheduled = fixtures(self._plan, self._round_follows)
        else:
            scheduled = playable(self._store, self._tournament, self._plan)
        return (
            fixture
            for fixture in filter(wanted, scheduled)
            if not (resumed and results.has_game(self._store, self._tournament, fixture.number))
        )
