"""Make sense of what a server sent: a reply, a reason to wait, or a setting to fix."""

import json
import re
from contextlib import suppress
from email.utils import parsedate_to_datetime
from time import time
from typing import Any, Final, NamedTuple

from players.base import HaltError
from players.llm.calls import BROKEN, Call, Request, Usage
from players.llm.keys import without_key, without_key_shapes
from players.llm.model import Model

_LONGEST_QUOTE: Final = 200
_MOST_TOKENS: Final = 10**9
# English prose averages about four.
_MOST_CHARACTERS_PER_TOKEN: Final = 6
_WORTH_WAITING: Final = (408, 409, 425, 429)
_NO_QUOTA: Final = re.compile(r"insufficient_quota|insufficient (?:credit|balance)|credit balance")
_TOO_LONG: Final = re.compile(r"context[ _](?:length|size|window)|prompt is too long")
# What a refusal may mention, and the setting to look at.
_HINTS: Final = (
    (r"max_(?:completion_)?tokens", "token_field and max_tokens"),
    (r"temperature", "temperature"),
    (r"response_format|schema|prefill", "answer"),
    (r"(?:unknown|invalid|valid|such) model|model.*(?:not found|not exist)", "model"),
)


class Response(NamedTuple):
    status: int
    text: str
    retry_after: str | None
    seconds: float


class BusyError(Exception):
    """The server did not take the request on, and may later."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class UnreachableError(BusyError):
    def __init__(self, cause: str, *, connected: bool) -> None:
        super().__init__(cause)
        self.connected = connected


def checked_json(response: Response, key: str | None) -> Any:
    """The document of a success, or None if it is cut short. An error may come in a 200 too."""
    try:
        document = json.loads(response.text)
    except (ValueError, RecursionError):
        document = None
    status, error = response.status, _at(document, "error")
    if status // 100 == 2:
        if document is None and response.text.lstrip().startswith("<"):
            raise BusyError("a web page in place of a reply; is base_url right?")
        if not error or _at(document, "usage"):
            return document
        code = _at(error, "code")
        status = code if isinstance(code, int) and code >= 400 else 502
    message = _at(error, "message") or error or _at(document, "message") or _at(document, "detail")
    said = quoted(str(message or ""), key)
    clues = f"{_at(error, 'code')} {_at(error, 'type')} {message}".lower()
    if fix := _fix(status, clues):
        # The reply to a wrong key often holds a part of it.
        raise HaltError(f"{fix} (HTTP {status}{f': {said}' if said and status != 401 else ''})")
    raise BusyError(f"HTTP {status}{f': {said}' if said else ''}", _seconds(response.retry_after))


def quoted(text: str, key: str | None) -> str:
    """One short line. The key goes first, since a cut could leave half of it."""
    safe = without_key_shapes(without_key(_encodable(text), key, however_short=True))
    return " ".join(safe.split())[:_LONGEST_QUOTE]


def read_call(model: Model, request: Request, response: Response, key: str | None) -> Call:
    document = checked_json(response, key)
    usage = _usage(_at(document, "usage"))
    choice = _at(document, "choices", 0)
    message = _at(choice, "message")

    def text(*values: Any) -> str:
        return without_key(_encodable(next(filter(None, map(_text, values)), "")), key)

    reply = text(_at(message, "content"), _at(message, "refusal"))
    reasoning = text(_at(message, "reasoning"), _at(message, "reasoning_content"))
    thoughts, reply = _split_thoughts(reply)
    finish_reason = text(_at(choice, "finish_reason")) or None
    if not isinstance(message, dict) or finish_reason == "error" or _at(choice, "error"):
        finish_reason = BROKEN
    return Call(
        model=model.model,
        messages=request.messages,
        reply=reply,
        reasoning="\n".join(filter(None, (reasoning, thoughts))),
        finish_reason=finish_reason,
        usage=usage,
        cost=model.cost(usage),
        seconds=response.seconds,
        warning=usage and _warning(model, request, usage),
    )


def _fix(status: int, clues: str) -> str | None:
    """What the user must do, where waiting would not help."""
    if status == 402 or _NO_QUOTA.search(clues):
        return "the account has no quota left; add credit, or name another key in api_key_env"
    if status == 401 or "invalid_api_key" in clues:
        return "the server refused the key; check api_key_env and the variable that it names"
    if status == 413 or (status != 429 and _TOO_LONG.search(clues)):
        return "the prompt is too long; enlarge the server's context, or lower memory or max_tokens"
    if status == 404 or "model_not_found" in clues:
        return "the server does not know that model or address; check model and base_url"
    if status in _WORTH_WAITING or status >= 500:
        return None
    if status == 403:
        return "the server refused access; check api_key_env and model"
    if status < 400:
        return "the server has another address; check base_url"
    hints = (settings for pattern, settings in _HINTS if re.search(pattern, clues))
    return f"the server refused the request; check {next(hints, 'extra_body, answer and model')}"


def _usage(reported: Any) -> Usage | None:
    def count(*path: str) -> int | None:
        value = _at(reported, *path)
        return value if type(value) is int and 0 <= value < _MOST_TOKENS else None

    prompt, completion = count("prompt_tokens"), count("completion_tokens")
    # No prompt is empty, so a server that reports zero is not counting.
    if not prompt or completion is None:
        return None
    cached = count("prompt_tokens_details", "cached_tokens")
    if cached is None:
        cached = count("prompt_cache_hit_tokens")
    return Usage(
        prompt,
        # Some servers count reasoning in the total alone.
        max(completion, (count("total_tokens") or 0) - prompt),
        cached and min(cached, prompt),
        count("completion_tokens_details", "reasoning_tokens"),
    )


def _warning(model: Model, request: Request, usage: Usage) -> str | None:
    if usage.prompt_tokens * _MOST_CHARACTERS_PER_TOKEN < request.characters:
        return "the server counted too few prompt tokens, so it may be cutting the prompt short"
    # Servers differ by a token or two in whether the end of a reply counts.
    if usage.completion_tokens > request.max_tokens + 2:
        return f"the server ignores {model.token_field}; try the other token_field"
    return None


def _split_thoughts(content: str) -> tuple[str, str]:
    """Some servers leave reasoning in the content, with or without its opening or closing tag."""
    thoughts, _, rest = content.rpartition("</think>")
    reply, _, unfinished = rest.partition("<think>")
    return (thoughts.replace("<think>", "") + unfinished).strip(), reply


def _text(value: Any) -> str:
    if isinstance(value, list):
        parts = [part for part in value if _at(part, "type") in (None, "text", "output_text")]
        texts = (_at(part, "text") or part for part in parts)
        return "".join(text for text in texts if isinstance(text, str))
    return value if isinstance(value, str) else ""


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no file or database can hold."""
    return text.encode(errors="replace").decode()


def _seconds(retry_after: str | None) -> float | None:
    if retry_after is None:
        return None
    if re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]+)?", retry_after):
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time())
    return None


def _at(document: Any, *path: str | int) -> Any:
    try:
        for step in path:
            document = document[step]
    except (LookupError, TypeError):
        return None
    return document
