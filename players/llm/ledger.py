"""The host's side of model calls."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from players.llm.calls import Call, Request

if TYPE_CHECKING:
    from players.llm.model import Model

T = TypeVar("T")


class Ledger:
    """This base keeps nothing and limits nothing. `tourney.costs.ledger` has the one that does."""

    def obtain(self, model: "Model", request: Request, send: Callable[[], Call]) -> Call:
        """The stored call for this very request, or else what `send` gives, once it may go."""
        call = send()
        self.witness(call)
        return call

    def witness(self, call: Call) -> None:
        """Told of a call that need not be stored, such as a control's."""

    def result_of(self, future: "Future[T]") -> T:
        """Wait for a reply. A host that is stopped raises `CancelledError`."""
        return future.result()

    def pause(self, cause: str, attempt: int, seconds: float) -> None:
        """Wait before that attempt, and show why."""
        time.sleep(seconds)
