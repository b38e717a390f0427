"""One call, from messages to a reply, waiting out a busy server."""

import random
from collections.abc import Mapping
from itertools import count
from time import monotonic
from typing import Any, Final

from players.base import HaltError, OutageError
from players.llm.calls import BROKEN, LATE, Call, Request
from players.llm.controls import control_call
from players.llm.keys import read_key, refuse_keys, without_key
from players.llm.ledger import Ledger
from players.llm.model import Model
from players.llm.responses import (
    BusyError,
    Response,
    UnreachableError,
    checked_json,
    quoted,
    read_call,
)
from players.llm.settings import clean_address
from rulesets.rng import Rng

_LONGEST_PAUSE: Final = 60.0
_SHORTEST_PAUSE: Final = 0.05

# Addresses that have answered. One that never has is more likely mistyped than restarting.
_reached: set[str] = set()


def call_model(model: Model, request: Request, ledger: Ledger, rng: Rng) -> Call:
    """A reply, or a call that was `LATE`. Raises `OutageError` or `HaltError` for the server."""
    if model.control:
        call = control_call(model.control, request, rng)
        ledger.witness(call)
        return call
    try:
        return _call_patiently(model, request, ledger)
    except OutageError as error:
        raise OutageError(f"player {model.player!r}: {error}") from None


def list_models(base_url: str, api_key_env: str | None = None, deadline: float = 10) -> list[str]:
    """The names that a server offers. Raises `InputError`, `HaltError` or `OutageError`."""
    refuse_keys({"base_url": base_url, "api_key_env": api_key_env or ""})
    base_url = clean_address(base_url)
    key = read_key(base_url, api_key_env)
    try:
        response = _exchange(base_url, key, "/models", None, deadline, Ledger())
        document: Any = response and checked_json(response, key)
    except BusyError as error:
        raise OutageError(f"{base_url}: {error}") from None
    if response is None:
        raise OutageError(f"{base_url} did not answer within {deadline:g} s")
    try:
        return sorted(without_key(str(each["id"]), key) for each in document["data"] or [])
    except (LookupError, TypeError):
        raise OutageError(f"{base_url} gave no list of models; check base_url") from None


def _call_patiently(model: Model, request: Request, ledger: Ledger) -> Call:
    failing_since = None
    for attempt in count(1):
        try:
            call = ledger.obtain(model, request, lambda: _send(model, request, ledger))
            if call.finish_reason != BROKEN:
                break
            trouble = BusyError("a broken reply")
        except BusyError as error:
            trouble = error
        failing_since = failing_since or monotonic()
        left = model.patience - (monotonic() - failing_since)
        if isinstance(trouble, UnreachableError) and model.base_url not in _reached:
            raise OutageError(f"{model.base_url}: {trouble}; start the server, or check base_url")
        if left <= 0 or (trouble.retry_after or 0) > left:
            raise OutageError(f"{model.base_url} is still unavailable (patience): {trouble}")
        ledger.pause(str(trouble), attempt + 1, min(left, _pause(trouble, attempt)))
    return call


def _pause(trouble: BusyError, attempt: int) -> float:
    if trouble.retry_after is not None:
        return max(trouble.retry_after, _SHORTEST_PAUSE * attempt)
    # Uneven, so that games which were refused together do not return together.
    return min(_LONGEST_PAUSE, 2.0 ** min(attempt - 1, 10)) * random.uniform(0.75, 1)


def _send(model: Model, request: Request, ledger: Ledger) -> Call:
    try:
        key = read_key(model.base_url, model.api_key_env)
        body = model.body(request)
        response = _exchange(model.base_url, key, "/chat/completions", body, model.deadline, ledger)
        if response is None:
            return Call(model.model, request.messages, finish_reason=LATE, seconds=model.deadline)
        return read_call(model, request, response, key)
    except HaltError as error:
        raise HaltError(f"player {model.player!r}: {error}") from None


def _exchange(
    base_url: str,
    key: str | None,
    path: str,
    body: Mapping[str, Any] | None,
    deadline: float,
    ledger: Ledger,
) -> Response | None:
    from players.llm.transport import submit

    future = submit(base_url, key, path, body, deadline)
    try:
        response = ledger.result_of(future)
    except UnreachableError as error:
        if error.connected:
            _reached.add(base_url)
        what = "connection lost" if error.connected else "cannot connect"
        cause = f"{what} ({quoted(str(error), key)})"
        raise UnreachableError(cause, connected=error.connected) from None
    finally:
        future.cancel()
    _reached.add(base_url)
    return response
