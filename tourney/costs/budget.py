"""Let model calls go only as fast as each player allows, and only as far as the limits do."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError
from functools import reduce
from threading import Condition

from players.base import HaltError
from players.llm.calls import Call
from players.llm.model import Model
from tourney.costs.spending import Limits, Spend
from tourney.stopping import Stop
from tourney.store import Store, calls
from tourney.store.calls import Account
from tourney.text import counted, money


class BudgetError(HaltError):
    """A limit is reached. Every call that was made is stored, so a resume loses nothing."""


class Budget:
    """Shared by all the threads of one sitting.

    A call in flight counts at the most that it can cost, and so for good does one whose usage
    never becomes known. That is how a limit holds at any concurrency.
    """

    def __init__(
        self,
        store: Store,
        account: Account,
        limits: Limits,
        stop: Stop,
        on_warning: Callable[[str], object] = lambda text: None,
        shared_with: Sequence[Account] = (),
    ) -> None:
        """What the accounts in `shared_with` have spent counts too."""
        accounts = [account, *shared_with]
        self.spend = reduce(Spend.plus, [calls.spend(store, each) for each in accounts])
        self._limits = limits
        self._stop = stop
        self._on_warning = on_warning
        self._warned: set[str] = set()
        charges = [calls.charged(store, each) for each in accounts]
        self._charged = sum(cost for cost, _ in charges)
        self._unpriced = sum(unpriced for _, unpriced in charges)
        # By endpoint, since players that share a model share what its server can take.
        self._in_flight: Counter[tuple[str, str]] = Counter()
        self._reserved = 0.0
        self._exhausted: str | None = None
        self._changed = Condition()
        stop.on_request(self._wake)

    def spend_on(self, model: Model, bound: float | None, send: Callable[[], Call]) -> Call:
        """Wait for room, and make a call that costs at most `bound`."""
        self._admit(model, bound)
        call = None
        try:
            call = send()
        finally:
            self._settle(model, bound or 0.0, call)
        if call.warning:
            self._warn_once(f"player {model.player!r}: {call.warning}")
        return call

    def _admit(self, model: Model, bound: float | None) -> None:
        if self._limits.max_cost is not None:
            if bound is None:
                raise HaltError(needs_prices(model))
            if self._unpriced:
                raise HaltError(
                    f"--max-cost cannot count {counted(self._unpriced, 'earlier call')} made"
                    " without prices; use --max-calls"
                )
        with self._changed:
            while True:
                if self._stop.requested:
                    raise CancelledError
                obstacle = self._exhausted or self._limit_in_the_way(bound or 0.0)
                # Calls in flight may leave room, and are paid for, so they are seen to the end.
                if obstacle and not self._in_flight.total():
                    self._exhausted = obstacle
                    self._changed.notify_all()
                    raise BudgetError(obstacle)
                if (
                    not obstacle
                    and self._in_flight[model.base_url, model.model] < model.concurrency
                ):
                    break
                self._changed.wait()
            self._in_flight[model.base_url, model.model] += 1
            self._reserved += bound or 0.0

    def _settle(self, model: Model, bound: float, call: Call | None) -> None:
        with self._changed:
            self._in_flight[model.base_url, model.model] -= 1
            self._reserved = self._reserved - bound if self._in_flight.total() else 0.0
            if call:
                self.spend = self.spend.plus(Spend.of(call))
                self._charged += bound if call.cost is None else call.cost
            self._changed.notify_all()

    def _limit_in_the_way(self, bound: float) -> str | None:
        max_cost, max_calls = self._limits
        advice = "resume with a higher limit, or none"
        if max_calls is not None and self.spend.calls + self._in_flight.total() >= max_calls:
            return f"--max-calls {max_calls} is reached; {advice}"
        if max_cost is not None and self._charged + self._reserved + bound > max_cost:
            unknown = counted(self.spend.calls_without_cost, "call")
            so_far = f"{money(self._charged)} is spent"
            if self.spend.calls_without_cost:
                so_far = f"up to {so_far}, with {unknown} of unknown usage counted at the most"
            return f"the next call could pass --max-cost {max_cost:g}: {so_far}; {advice}"
        return None

    def _warn_once(self, text: str) -> None:
        with self._changed:
            if text in self._warned:
                return
            self._warned.add(text)
        self._on_warning(text)

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()


def needs_prices(model: Model) -> str:
    return (
        f"--max-cost needs input_price and output_price for player {model.player!r}"
        " (0 for a free model); or use --max-calls"
    )
