"""Ask a model, read its reply, and after a bad one say what was wrong and ask again."""

import json
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, Final, TypeVar

from players.base import FaultError
from players.llm.caller import call_model
from players.llm.calls import LATE, LENGTH, Call, Message, Request
from players.llm.choices import UNREADABLE, Menu, Option
from players.llm.ledger import Ledger
from players.llm.model import DEFAULT_TOKEN_LIMIT, PREFILL, PREFILL_TOKEN_LIMIT, SCHEMA, Model
from players.llm.prompting import Prompts
from rulesets.rng import Rng

T = TypeVar("T")

TRUNCATED: Final = "truncated"
# A runaway reply is not worth paying for again as part of the next prompt.
_MOST_OF_A_BAD_REPLY: Final = 600


class Conversation:
    """Both questions raise `FaultError` for the last bad answer, and report the earlier ones.

    `messages` is how it opens. Put fixed text there: it is stored once, and servers can cache it.
    """

    def __init__(
        self,
        model: Model,
        prompts: Prompts,
        messages: Sequence[Message],
        ledger: Ledger,
        rng: Rng,
        on_fault: Callable[[str, str], object],
    ) -> None:
        self.messages = tuple(messages)
        self._model = model
        self._prompts = prompts
        self._ledger = ledger
        self._rng = rng
        self._on_fault = on_fault

    def ask(
        self,
        question: str,
        read: Callable[[str], T],
        *,
        samples: Sequence[str] = (),
        schema: Mapping[str, Any] | None = None,
    ) -> T:
        """Free text. `read` raises `FaultError`, and `samples` are good replies for a control."""

        def read_whole(call: Call) -> tuple[T, str]:
            self._check_complete(call, limit)
            return read(call.reply), call.reply

        limit = self._model.max_tokens or DEFAULT_TOKEN_LIMIT
        return self._insist(question, "", Request((), limit, schema, samples), read_whole)

    def choose(self, question: str, options: Sequence[Option], form: str) -> int:
        """The index of the chosen option. For `form`, see `Menu`."""
        model = self._model
        order = list(range(len(options)))
        if model.shuffle:
            self._rng.shuffle(order)
        menu = Menu([options[index] for index in order], form)
        is_prefilled = model.answer == PREFILL
        limit = model.max_tokens or (PREFILL_TOKEN_LIMIT if is_prefilled else DEFAULT_TOKEN_LIMIT)

        def read(call: Call) -> tuple[int, str]:
            # A prefilled reply is meant to be cut off, so only there can half a reply be read.
            position = menu.read_prefilled(call.reply) if is_prefilled else None
            if position is not None:
                return order[position], menu.line(position)
            self._check_complete(call, limit)
            return order[menu.read(call.reply)], call.reply

        lines = [menu.line(position) for position in range(len(options))]
        how = self._prompts.render("options", options=lines, answer=model.answer)
        request = Request(
            (Message("assistant", "["),) if is_prefilled else (),
            limit,
            _schema(menu.labels) if model.answer == SCHEMA else None,
            [_sample(model.answer, label) for label in menu.labels],
        )
        return self._insist(f"{question}\n{how}", how, request, read)

    def _insist(
        self, question: str, reminder: str, ending: Request, read: Callable[[Call], tuple[T, str]]
    ) -> T:
        """`ending` holds what follows the question. Only the accepted reply is remembered."""
        asked = messages = (*self.messages, Message("user", question))
        for retries_used in count():
            request = ending._replace(messages=(*messages, *ending.messages))
            call = call_model(self._model, request, self._ledger, self._rng)
            try:
                answer, said = read(call)
                break
            except FaultError as fault:
                if retries_used == self._model.retries:
                    raise
                self._on_fault(fault.kind, fault.message)
                retry = self._prompts.render(
                    "retry", kind=fault.kind, reason=fault.message, reminder=reminder
                )
                # Some chat templates refuse an empty turn, or two turns of the user's in a row.
                said = call.reply.strip()[-_MOST_OF_A_BAD_REPLY:] or "…"
                messages = (*messages, Message("assistant", said), Message("user", retry))
        self.messages = (*asked, Message("assistant", said))
        return answer

    @staticmethod
    def _check_complete(call: Call, limit: int) -> None:
        if call.finish_reason == LATE:
            raise FaultError(LATE, f"no reply within the deadline of {call.seconds:g} s")
        if call.finish_reason == LENGTH:
            raise FaultError(TRUNCATED, f"the reply was cut off at max_tokens = {limit}")
        if call.finish_reason == "content_filter":
            raise FaultError(UNREADABLE, "the server's content filter stopped the reply")


def _schema(labels: Sequence[str]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {"answer": {"type": "string", "enum": list(labels)}},
        "required": ["answer"],
        "additionalProperties": False,
    }


def _sample(answer: str, label: str) -> str:
    if answer == SCHEMA:
        return json.dumps({"answer": label})
    return f"{label}]" if answer == PREFILL else f"Answer: [{label}]"
