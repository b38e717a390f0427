"""What is sent to a model, and what is kept of its reply."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

# Finish reasons. The first is the server's word; the others stand where no reply arrived.
LENGTH: Final = "length"
LATE: Final = "late"
BROKEN: Final = "broken"

# Roughly what tokenisers cut: words, short numbers and the spaces before them, and signs.
_PIECE: Final = re.compile(r"[A-Za-z]+|\d{1,2}| (?=\d)|[^ ]")
_TOKENS_AROUND_A_MESSAGE: Final = 5


class Message(NamedTuple):
    role: str
    content: str


class Request(NamedTuple):
    messages: tuple[Message, ...]
    max_tokens: int
    schema: Mapping[str, Any] | None = None
    # Replies that would be accepted, in the order offered. A control picks one; none is sent.
    samples: Sequence[str] = ()

    @property
    def characters(self) -> int:
        return sum(len(message.content) for message in self.messages)

    @property
    def likely_tokens(self) -> int:
        return sum(
            len(_PIECE.findall(message.content)) + _TOKENS_AROUND_A_MESSAGE
            for message in self.messages
        )


class Usage(NamedTuple):
    """Cached tokens are among the prompt's, and reasoning tokens among the completion's."""

    prompt_tokens: int
    completion_tokens: int
    cached_tokens: int | None = None
    reasoning_tokens: int | None = None


class Call(NamedTuple):
    """One request that a server took on. None means unknown."""

    model: str
    messages: tuple[Message, ...]
    reply: str = ""
    reasoning: str = ""
    finish_reason: str | None = None
    usage: Usage | None = None
    cost: float | None = None
    seconds: float = 0.0
    # Before it: for a free slot, and for a server that was busy or away.
    waited: float = 0.0
    # A sign that the server did not do as it was asked, although it replied.
    warning: str | None = None
