"""HTTP through the `openai` package, on one background event loop.

The package's own timeout is for each read, so a dripping reply outlasts it, and a blocked thread
cannot be cancelled. A task can be, and its connection closes with it.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import Future
from functools import cache
from threading import Lock, Thread
from time import perf_counter
from typing import Any, Final, cast
from urllib.parse import urlsplit

import httpx2
import openai

from players.base import HaltError
from players.llm.responses import Response, UnreachableError

MAX_REPLY_BYTES: Final = 16_000_000
_CONNECT_SECONDS: Final = 10.0
_THIS_MACHINE: Final = ("localhost", "127.0.0.1", "::1")
_starting: Final = Lock()


class _Client(openai.AsyncOpenAI):
    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        """All of them: the package would add an organisation and more from the environment."""
        return {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": "tourney",
            "Authorization": f"Bearer {self.api_key}",
        }


class _CappedBody(httpx2.AsyncByteStream):
    """The package reads a body whole, however long the server goes on."""

    def __init__(self, body: httpx2.AsyncByteStream) -> None:
        self._body = body

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for piece in self._body:
            size += len(piece)
            if size > MAX_REPLY_BYTES:
                raise HaltError(
                    f"the server sent over {MAX_REPLY_BYTES:,} bytes in one reply;"
                    " check base_url, token_field and max_tokens"
                )
            yield piece

    async def aclose(self) -> None:
        await self._body.aclose()


async def _cap(response: httpx2.Response) -> None:
    response.stream = _CappedBody(cast(httpx2.AsyncByteStream, response.stream))


def submit(
    base_url: str, key: str | None, path: str, body: Mapping[str, Any] | None, deadline: float
) -> "Future[Response | None]":
    """POST a body, or GET. The result is None if the deadline passes first."""
    with _starting:
        loop, client = _loop(), _client(base_url, key)
    return asyncio.run_coroutine_threadsafe(_exchange(client, path, body, deadline), loop)


async def _exchange(
    client: _Client, path: str, body: Mapping[str, Any] | None, deadline: float
) -> Response | None:
    # A server that cannot be reached must not pass for a slow model, so that clock is the shorter.
    connect = min(_CONNECT_SECONDS, deadline / 2)
    options: openai.RequestOptions = {"timeout": httpx2.Timeout(None, connect=connect)}
    began = perf_counter()
    try:
        async with asyncio.timeout(deadline):
            # Raw, because the package does not validate a 200 and its typed layer costs CPU.
            if body is None:
                raw = await client.get(path, cast_to=httpx2.Response, options=options)
            else:
                raw = await client.post(path, cast_to=httpx2.Response, body=body, options=options)
    except TimeoutError:
        return None
    except openai.APIStatusError as error:
        raw = error.response
    except openai.APIConnectionError as error:
        cause = error.__cause__ or error
        if isinstance(cause, HaltError):
            raise cause from None
        unsent = isinstance(cause, httpx2.ConnectError | httpx2.ConnectTimeout)
        raise UnreachableError(str(cause) or type(cause).__name__, connected=not unsent) from None
    return Response(
        raw.status_code, raw.text, raw.headers.get("retry-after"), perf_counter() - began
    )


@cache
def _loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="model calls", daemon=True).start()
    return loop


@cache
def _client(base_url: str, key: str | None) -> _Client:
    http_client = httpx2.AsyncClient(
        limits=httpx2.Limits(max_connections=None, max_keepalive_connections=None),
        # A proxy named in the environment has no way to a server on this machine.
        trust_env=urlsplit(base_url).hostname not in _THIS_MACHINE,
        follow_redirects=False,
        event_hooks={"response": [_cap]},
    )
    # Given no key, the package would send OPENAI_API_KEY to any address.
    return _Client(api_key=key or "none", base_url=base_url, max_retries=0, http_client=http_client)
