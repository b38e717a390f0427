"""One player's model: where it is, how it is asked, and what that costs."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Final

from players.llm.calls import Request, Usage

TEXT: Final = "text"
SCHEMA: Final = "schema"
PREFILL: Final = "prefill"

DEFAULT_TOKEN_LIMIT: Final = 1024
# A label and its closing bracket, which shows that a letter was not the start of a sentence.
PREFILL_TOKEN_LIMIT: Final = 4

_PER_MILLION: Final = 1e-6
# Generous room for what a server's chat template adds around each message.
_TEMPLATE_TOKENS: Final = 64


@dataclass(frozen=True)
class Model:
    """The fields after `player` are the settings of those names, checked."""

    player: str
    answer: str
    token_field: str
    shuffle: bool
    retries: int
    concurrency: int
    deadline: float
    patience: float
    model: str = ""
    base_url: str = ""
    api_key_env: str | None = None
    control: str | None = None
    max_tokens: int | None = None
    temperature: float | None = None
    extra_body: Mapping[str, Any] = field(default_factory=dict, hash=False)
    input_price: float | None = None
    cached_price: float | None = None
    output_price: float | None = None

    @classmethod
    def of(cls, player: str, settings: Mapping[str, Any]) -> "Model":
        names = [each.name for each in fields(cls)]
        return cls(player, **{name: settings[name] for name in names if name in settings})

    def body(self, request: Request) -> dict[str, Any]:
        """The JSON that is posted. What is not set is left out, as some servers refuse a null."""
        body: dict[str, Any] = {
            "model": self.model,
            "messages": [message._asdict() for message in request.messages],
            self.token_field: request.max_tokens,
        }
        if self.temperature is not None:
            body["temperature"] = self.temperature
        if request.schema:
            schema = {"name": "answer", "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        return {**body, **self.extra_body}

    def cost(self, usage: Usage | None) -> float | None:
        if usage is None or self.input_price is None or self.output_price is None:
            return None
        cached = usage.cached_tokens or 0
        cached_price = self.input_price if self.cached_price is None else self.cached_price
        return _PER_MILLION * (
            (usage.prompt_tokens - cached) * self.input_price
            + cached * cached_price
            + usage.completion_tokens * self.output_price
        )

    def cost_bound(self, request: Request) -> float | None:
        """The most that a call can cost: no token is shorter than a byte."""
        prompt = sum(len(each.content.encode()) + _TEMPLATE_TOKENS for each in request.messages)
        return self.cost(Usage(prompt + len(json.dumps(request.schema)), request.max_tokens))
