"""Stand-ins for a model, which show how much of an agent's play is its option order and code."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final

from players.llm.calls import Call, Request
from rulesets.rng import Rng

CONTROLS: Final[Mapping[str, Callable[[Sequence[str], Rng], str]]] = {
    "first": lambda samples, rng: samples[0],
    "random": lambda samples, rng: rng.choice(samples),
}


def control_call(control: str, request: Request, rng: Rng) -> Call:
    reply = CONTROLS[control](request.samples or [""], rng)
    return Call(f"control: {control}", request.messages, reply, finish_reason="stop")
