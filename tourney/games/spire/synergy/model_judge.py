"""Any LLM player as a judge: its model and limits, with the benchmark's prompt for its agent's."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from queue import Empty, SimpleQueue
from threading import Lock
from typing import Any, Final

from players.base import FaultError
from players.entrant import Entrant, fingerprint
from players.kinds.llm import model_of
from players.llm.calls import Call, Message, Request
from players.llm.conversation import Conversation
from players.llm.ledger import Ledger
from players.llm.model import DEFAULT_TOKEN_LIMIT
from players.llm.settings import what_decides_replies
from rulesets.rng import Rng, derive, stream
from tourney.core.updates import LegId, Listener, Notice, Progress, SeatStatus
from tourney.games.spire.synergy.cards import STUDY_CARDS, Pair
from tourney.games.spire.synergy.examples import EXAMPLES
from tourney.games.spire.synergy.prompt import Asking, faces, question
from tourney.games.spire.synergy.replies import Reply
from tourney.planning.estimate import Estimate, Range, for_demand
from tourney.planning.rehearsal import Demand
from tourney.running.budget import Budget
from tourney.running.call_log import StoredLedger
from tourney.store import Store, call_history, calls, synergy, tournaments
from tourney.store.calls import Place
from tourney.store.synergy import Answer, Run
from tourney.util.stopping import Stop

# Raise it whenever asking or reading changes in a way that could change an answer.
_VERSION: Final = 1
# They are about a menu of moves, and there is none here.
_ONLY_FOR_GAMES: Final = ("answer", "shuffle")
# About twice a worked example.
_FEW_TOKENS: Final = 300


class ModelJudge:
    def __init__(self, entrant: Entrant, asking: Asking) -> None:
        self.name = entrant.name
        self.switches: dict[str, Any] | None = asdict(asking)
        self._entrant = entrant
        self._model = model_of(entrant)
        self._asking = asking
        self.warning: str | None = None
        if (room := self._model.max_tokens) and room < _FEW_TOKENS and not self._model.control:
            self.warning = f"max_tokens = {room} may cut answers off, which makes them invalid"
        self._check = asking.prompts.render("check")
        settings = what_decides_replies(entrant.settings)
        self.fingerprint = fingerprint(
            _VERSION,
            {key: settings[key] for key in settings if key not in _ONLY_FOR_GAMES},
            self.switches,
            asking.opening,
            self._check,
            [question((card, card)) for card in STUDY_CARDS],
        )

    def estimate(self, store: Store, run: Run | None, pairs: Sequence[Pair]) -> list[Estimate]:
        model, asking = self._model, self._asking
        if model.control:
            return []
        room, demand = model.max_tokens or DEFAULT_TOKEN_LIMIT, Demand()
        messages = (*asking.opening, Message("user", question(pairs[0])))
        demand.add(Request(messages, room), len(pairs))
        if asking.self_check:
            likely = Message("assistant", asking.worked(EXAMPLES[0]))
            demand.add(Request((*messages, likely, Message("user", self._check)), room), len(pairs))
        history = call_history.of_batch(store, run.batch) if run else None
        return [for_demand(model, [demand], Range(1, 1), history)]

    def answer(self, store: Store, run: Run, pairs: Sequence[Pair], listen: Listener) -> None:
        stop, counting = Stop(), Lock()
        budget = Budget(store, run.batch, stop, lambda text: listen(Notice(text)))
        with store.writing():
            player = tournaments.player_id(store, self._entrant)
        waiting: SimpleQueue[Pair] = SimpleQueue()
        # Out of the matrix's order, so that a run which is stopped has a fair sample.
        for pair in sorted(pairs, key=lambda pair: derive(run.seed, "synergy order", *pair)):
            waiting.put(pair)
        done = run.done
        failure: Future[None] = Future()

        def answer_next() -> None:
            nonlocal done
            pair = waiting.get_nowait()
            place = _place(run, pair)

            def on_status(text: str | None, until: float | None) -> None:
                listen(SeatStatus(LegId(run.id, place.number, 0), 0, text, until))

            ledger = StoredLedger(store, place, player, budget, stop, on_status)
            answer = self._ask(pair, ledger, stream(run.seed, "synergy judge", *pair))
            synergy.add_answers(store, run, [answer])
            with counting:
                done += 1
                spend = budget.spend
                listen(Progress(done, run.pairs, spend.calls, spend.cost, spend.currency))

        def work() -> None:
            try:
                with suppress(Empty):
                    while not stop.requested:
                        answer_next()
            except Exception as error:
                # The others fail too once they are stopped, and only the first cause matters.
                with counting:
                    if not stop.requested:
                        failure.set_exception(error)
                        stop.request()

        threads = 1 if self._model.control else min(self._model.concurrency, len(pairs))
        with ThreadPoolExecutor(threads) as pool:
            try:
                workers = [pool.submit(work) for _ in range(threads)]
                while not stop.requested and (busy := [w for w in workers if not w.done()]):
                    stop.wait_for_any(busy)
            finally:
                stop.request()
        if failure.done():
            failure.result()

    def _ask(self, pair: Pair, ledger: Ledger, rng: Rng) -> Answer:
        asking = self._asking
        talk = Conversation(
            self._model, asking.prompts, asking.opening, ledger, rng, lambda kind, why: None
        )
        replies: list[Reply] = []
        fault = None
        try:
            for text in (question(pair), self._check)[: 1 + asking.self_check]:
                replies.append(
                    talk.ask(text, asking.read, samples=asking.bare_replies, schema=asking.schema)
                )
        except FaultError as error:
            fault = f"{error.kind}: {error.message}"
        if not replies:
            return Answer(*pair, None, fault=fault)
        # Where the check fails, the first answer stands.
        reply = replies[-1]
        return Answer(
            *pair,
            reply.score,
            reply.text,
            unchecked=replies[0].score if len(replies) > 1 else None,
            misdescribed=reply.misdescribes(faces(pair)),
            skipped=reply.skips_a_section,
            fault=fault,
        )


def calls_for(store: Store, run: Run, pair: Pair) -> list[Call]:
    """Every try, in order. The simulator and the controls make none."""
    return [call for _, call in calls.at(store, _place(run, pair))]


def _place(run: Run, pair: Pair) -> Place:
    """Pairs are numbered from 1, along the rows of the matrix."""
    first, second = map(STUDY_CARDS.index, pair)
    return Place(run.batch, first * len(STUDY_CARDS) + second + 1)
