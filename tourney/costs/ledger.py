"""The ledger that stores each model call as it happens, and gives it back on a resume."""

import json
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from hashlib import sha256
from time import monotonic
from typing import TypeAlias, TypeVar

from players.llm.calls import BROKEN, Call, Request
from players.llm.ledger import Ledger
from players.llm.model import Model
from tourney.costs.budget import Budget
from tourney.stopping import Stop
from tourney.store import Store, calls
from tourney.store.calls import Place

T = TypeVar("T")

# Why a call is waiting and until which `time.monotonic()`, and then None twice.
StatusListener: TypeAlias = Callable[[str | None, float | None], object]


class StoredLedger(Ledger):
    """The calls of one decision or one question, made by one thread."""

    def __init__(
        self,
        store: Store,
        place: Place,
        player_id: int,
        budget: Budget,
        stop: Stop,
        on_status: StatusListener = lambda text, until: None,
    ) -> None:
        self._store = store
        self._place = place
        self._player_id = player_id
        self._budget = budget
        self._stop = stop
        self._on_status = on_status
        self._earlier: list[tuple[str, Call]] | None = None
        self._wait_accounted = 0.0
        # Seconds of this sitting that were not the model's thinking.
        self.waited = 0.0
        # The calls of an earlier sitting that have been given back.
        self.replayed: list[Call] = []

    def obtain(self, model: Model, request: Request, send: Callable[[], Call]) -> Call:
        digest = sha256(json.dumps(model.body(request), sort_keys=True).encode()).hexdigest()[:32]
        if stored := self._replay(digest):
            return stored
        bound = model.cost_bound(request)
        began = monotonic()

        def send_and_store() -> Call:
            call = send()
            waited = self.waited + max(0.0, monotonic() - began - call.seconds)
            call = call._replace(waited=waited - self._wait_accounted)
            self._wait_accounted = waited
            calls.add(self._store, self._place, self._player_id, digest, call, bound)
            return call

        thought = 0.0
        try:
            call = self._budget.spend_on(model, bound, send_and_store)
            thought = call.seconds
        finally:
            self.waited += max(0.0, monotonic() - began - thought)
        return call

    def result_of(self, future: "Future[T]") -> T:
        return self._stop.result_of(future)

    def pause(self, cause: str, attempt: int, seconds: float) -> None:
        began = monotonic()
        self._on_status(f"{cause} · attempt {attempt}", began + seconds)
        self._stop.wait_for_any([], seconds)
        self._on_status(None, None)
        self.waited += monotonic() - began
        if self._stop.requested:
            raise CancelledError

    def _replay(self, digest: str) -> Call | None:
        """Each only once, as a player may put the same request twice and mean two samples."""
        if self._earlier is None:
            self._earlier = calls.at(self._store, self._place)
        for position, (earlier, call) in enumerate(self._earlier):
            if earlier == digest and call.finish_reason != BROKEN:
                del self._earlier[position]
                self.replayed.append(call)
                return call
        return None
