"""Referee a leg whose decisions are costly: journal each one, and stop at once when told to."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from players.base import Host, PastDecision
from players.llm.ledger import Ledger
from players.outside.process_cache import ProcessCache
from rulesets import get_ruleset
from rulesets.game import Action, ActionT, AnyGame
from tourney.core.referee import Referee, SeatHost
from tourney.core.schedule import Fixture
from tourney.core.start import RESIGN
from tourney.core.undo import UndoQueue
from tourney.core.updates import LegOpened, Listener, Moved, Question, SeatStatus
from tourney.results.replay.frames import read_frames
from tourney.running.budget import Budget
from tourney.running.call_log import StoredLedger
from tourney.running.rule_changes import SavedLeg
from tourney.running.undoing import TakenBack, history_digest, step_to_reopen_at, take_back
from tourney.store import calls, results, tournaments
from tourney.store.calls import Place
from tourney.store.journal import Decision, Journal
from tourney.util.stopping import Stop
from tourney.util.workers import Workers

T = TypeVar("T")

# The games of one session share a `Stop`. What is learnt of a bot lasts as long as the session.
_process_caches: WeakKeyDictionary[Stop, ProcessCache] = WeakKeyDictionary()


class JournallingHost(Host):
    """Every wait ends as soon as the session is stopped."""

    def __init__(self, referee: "JournallingReferee", stop: Stop, move_workers: Workers) -> None:
        cache = _process_caches.setdefault(stop, ProcessCache())
        super().__init__({Stop: stop, ProcessCache: cache})
        self._referee = referee
        self._stop = stop
        self._move_workers = move_workers

    def ask_person(self, view: Any, actions: Sequence[ActionT]) -> ActionT:
        question = Question(self._referee.journal.leg, self._referee.game.seat, view, actions)
        self._referee.listener(question)
        if undos := self._referee.undos:
            self._stop.wait_for_any([question.reply, undos.arrival])
            if not question.reply.done():
                self._referee.undo_if_asked()
        return cast(ActionT, self._stop.result_of(question.reply))

    def compute(self, job: Callable[..., T], *arguments: Any) -> T:
        return self._stop.result_of(self._move_workers.submit(job, *arguments))


class JournallingReferee(Referee):
    """Bots' decisions are journalled too, so a resumed leg is the same even if a bot is not."""

    def __init__(
        self,
        fixture: Fixture,
        journal: Journal,
        listener: Listener,
        stop: Stop,
        budget: Budget,
        move_workers: Workers,
        game: AnyGame | None = None,
        carry_out: Callable[[], object] = lambda: None,
        undos: UndoQueue | None = None,
    ) -> None:
        """`carry_out` follows each action once it is journalled, for a game played elsewhere.

        With `undos`, its people can take moves back, and `play` then raises `TakenBack`.
        """
        leg = fixture.legs[journal.leg.leg]
        self._saved = SavedLeg(journal, fixture) if fixture.has_person else None
        if self._saved:
            leg = leg._replace(start=self._saved.start)
        super().__init__(leg, JournallingHost(self, stop, move_workers), game, is_followed=True)
        self.fixture = fixture
        self.journal = journal
        self.listener = listener
        self.undos = undos
        self._stop = stop
        self._budget = budget
        self._carry_out = carry_out
        self._player_ids = tournaments.player_ids(journal.store, journal.leg.tournament)
        self._people = [seat for seat, each in enumerate(leg.entrants) if each.is_person]
        self._to_replay = journal.to_replay
        self._opened = False
        self._past: list[tuple[int, Any]] = []
        # By step, the seat of each decision of a person's, and what it saw.
        self._peoples_decisions: dict[int, tuple[int, Any]] = {}

    @property
    def notice(self) -> str:
        """What its people should be told as they sit down, if anything."""
        return self._saved.notice if self._people and self._saved else ""

    def undo_if_asked(self) -> None:
        """Between decisions, so that a reply which is being paid for is stored first."""
        if not (self.undos and self.undos.arrival.done()):
            return
        seats = {step: seat for step, (seat, _) in self._peoples_decisions.items()}
        step = step_to_reopen_at(
            self.undos.take(), seats, lambda: read_frames(self.leg.ruleset, self.game.log())
        )
        if step is not None and self._saved:
            with self.journal.store.writing():
                take_back(self.journal, self.actions, step)
                self._saved.go_back(step, self._peoples_decisions[step][1])
        raise TakenBack

    def decide(self, seat: SeatHost, actions: Sequence[Action]) -> str:
        seen = seat.view() if seat.index in self._people else None
        if self.step in self._to_replay:
            text = self._replay(seat, actions, self._to_replay.pop(self.step))
        else:
            text = self._decide_anew(seat, actions)
        if seat.index in self._people:
            self._peoples_decisions[self.step] = seat.index, seen
        return text

    def _decide_anew(self, seat: SeatHost, actions: Sequence[Action]) -> str:
        self.undo_if_asked()
        if self._stop.requested:
            raise CancelledError
        if (
            self.undos
            and seat.index not in self._people
            and self.leg.entrants[seat.index].is_costly
        ):
            store, leg = self.journal.store, self.journal.leg
            calls.restore(store, leg, self.step, history_digest(self.actions))
        faults, notes, seconds = len(seat.faults), len(seat.notes), seat.seconds
        ledger = self.host.services[Ledger] = self._ledger(seat.index)
        text = super().decide(seat, actions)
        seat.seconds += sum(call.seconds for call in ledger.replayed) - ledger.waited
        waited = sum(call.waited for call in ledger.replayed) + ledger.waited
        seat.waited += waited
        decision = Decision(
            text, seat.seconds - seconds, waited, seat.faults[faults:], seat.notes[notes:]
        )
        with self.journal.store.writing():
            self.journal.add(self.step, seat.index, decision)
            if self._saved:
                self._saved.keep(self.step + 1, self.game)
        return text

    def announce(self, mover: int | None) -> None:
        self._carry_out()
        super().announce(mover)
        if not self._people:
            return
        leg, events = self.journal.leg, tuple(self.game.recent_events())
        if not self._opened:
            self._past += [(self.step, event) for event in events]
        if self._to_replay or self.step < len(self.leg.start.actions):
            return
        if self.undos and self.game.over and not self.undos.close():
            self.undo_if_asked()
        views = {seat: self.game.view(seat) for seat in self._people}
        if not self._opened:
            self._opened = True
            self.listener(self._opening(views))
            if self.game.over:
                self.listener(Moved(leg, views, (), over=True, step=self.step))
        elif events or mover in self._people:
            # Even the news that a rival decided something in secret would give it away.
            self.listener(Moved(leg, views, events, self.game.over, self.step))

    def _opening(self, views: Mapping[int, Any]) -> LegOpened:
        leg, past = self.journal.leg, tuple(self._past)
        if self.undos:
            self.undos.seats = {seat for seat, _ in self._peoples_decisions.values()}
        unrated = results.reason_not_to_rate(self.journal.store, leg.tournament, self.fixture)
        return LegOpened(leg, self.fixture, views, self.step > 0, past, self.undos, unrated)

    def _ledger(self, seat: int) -> StoredLedger:
        leg = self.journal.leg
        return StoredLedger(
            self.journal.store,
            Place(*leg, self.step, seat),
            self._player_ids[self.leg.entrants[seat].identity],
            self._budget,
            self._stop,
            lambda text, until: self.listener(SeatStatus(leg, seat, text, until)),
        )

    def _replay(self, seat: SeatHost, actions: Sequence[Action], decision: Decision) -> str:
        seat.begin_decision()
        seat.seconds += decision.seconds
        seat.waited += decision.waited
        seat.faults += decision.faults
        seat.notes += decision.notes
        if decision.action == RESIGN:
            self.game.resign()
        else:
            action = get_ruleset(self.leg.ruleset).parse_action(decision.action)
            replaced = any(fault.replaced for fault in decision.faults)
            notes = {note.kind: note.value for note in decision.notes}
            seat.player.retrace(PastDecision(seat.view(), actions, action, replaced, notes))
            self.game.apply(action)
        return decision.action
