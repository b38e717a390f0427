"""`kind = "llm"`: one of a ruleset's agents, on a model behind an OpenAI-compatible endpoint."""

import json
from collections.abc import Mapping
from typing import Any, Final

from players.base import AnyPlayer
from players.chefshat.strategies import STRATEGIES
from players.entrant import Definition, Entrant, fingerprint
from players.kinds import Lookup
from players.kinds.builtin import builtins_of
from players.llm.agent import Agent, PromptedModel
from players.llm.caller import list_models
from players.llm.model import PREFILL, TEXT, TOOL, Model
from players.llm.prompting import Prompts, read_templates
from players.llm.settings import (
    CALL_SETTINGS,
    ENDPOINT_SETTINGS,
    settle_model,
    what_decides_replies,
)
from players.llm.tables import agents_in, agents_of, for_game, refuse_any_keys
from players.secrets.settings import refuse_secrets
from players.support import full_support
from rulesets.errors import InputError
from rulesets.settings import Setting

__all__ = [
    "AGENT_SETTINGS",
    "SETTINGS",
    "agents_of",
    "list_models",
    "make",
    "model_of",
    "prepare",
    "with_templates",
]

# Raise it whenever asking or reading changes in a way that could change a move.
_VERSION: Final = 1

# Each is for the agents that name it among their `parameters`.
AGENT_SETTINGS: Final = (
    Setting("strategy", str, "what to tell the model", "most-highest", choices=tuple(STRATEGIES)),
    Setting("memory", int, "how many past moves the model is told of", 10, low=0, high=1000),
    Setting(
        "notes_length", int, "the characters of its notes that are kept", 600, low=1, high=4000
    ),
    Setting(
        "command", str, "what turns words into a move", "auto", choices=("auto", "parse", "model")
    ),
    Setting("hide_names", bool, "show cards under codes", False),
    Setting("synergy", bool, "say how offered cards fit the deck", False),
)
SETTINGS: Final = (
    Setting("agent", str, "how the model is asked for a move"),
    *ENDPOINT_SETTINGS,
    *AGENT_SETTINGS,
    *CALL_SETTINGS,
    Setting("prompts", str, "a folder of templates that replace ours"),
)


def model_of(entrant: Entrant) -> Model:
    return Model.of(entrant.name, entrant.settings)


def prepare(definition: Definition, roster: Lookup) -> Entrant:
    refuse_any_keys(definition.table)
    settings = settle_model(SETTINGS, for_game(definition.table, roster.ruleset))
    try:
        json.dumps(definition.table)  # as it is stored, with the other games' keys
    except TypeError as error:
        raise InputError("put its dates and times in quotes") from error
    name = settings["agent"] = roster.pick("agent", settings["agent"], agents_of)
    agent = agents_of(roster.ruleset)[name]
    for setting in AGENT_SETTINGS:
        if setting.name not in agent.parameters and settings.pop(setting.name) != setting.default:
            raise InputError(f"the agent {name!r} has no {setting.name}")
    if settings.get("command") == "model" and settings["answer"] != TEXT:
        raise InputError("command = 'model' needs answer = 'text': a letter needs no translating")
    if "notes_length" in settings and settings["answer"] == PREFILL:
        raise InputError(f"the agent {name!r} cannot write its notes with answer = 'prefill'")
    ours = agents_in(roster.ruleset).prompts
    theirs = definition.locate(settings["prompts"]) if "prompts" in settings else None
    needed = (*agent.templates, *_aids(agent, settings), *[TOOL] * (settings["answer"] == TOOL))
    settings["templates"] = read_templates(ours, needed, theirs)
    if theirs and not definition.is_stored:
        refuse_secrets({"prompts": settings["templates"]})
    return _entrant(definition.name, roster.ruleset, settings)


def with_templates(entrant: Entrant, ruleset: str, templates: Mapping[str, str]) -> Entrant:
    """The same player with other prompts, and so with another fingerprint."""
    return _entrant(entrant.name, ruleset, {**entrant.settings, "templates": templates})


def _aids(agent: Agent, settings: Mapping[str, Any]) -> dict[str, str]:
    return {aid.name: aid.version for aid in agent.aids if settings[aid.name]}


def _entrant(name: str, ruleset: str, settings: Mapping[str, Any]) -> Entrant:
    agent = agents_of(ruleset)[settings["agent"]]
    parameters = _parameters(agent, settings)
    for aid in agent.aids:
        del parameters[aid.name]
    digest = fingerprint(
        _VERSION,
        settings["agent"],
        agent.version,
        parameters | _aids(agent, settings),
        settings["templates"],
        what_decides_replies(settings),
        *[builtins_of(ruleset)[each].version for each in agent.builtins],
    )
    return Entrant(
        name,
        "llm",
        settings,
        digest,
        is_costly="control" not in settings,
        concurrency=settings["concurrency"],
        support=full_support(ruleset),
    )


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    agent = agents_of(ruleset)[entrant.settings["agent"]]
    llm = PromptedModel(model_of(entrant), Prompts(entrant.settings["templates"]))
    return agent.make(llm, **_parameters(agent, entrant.settings))


def _parameters(agent: Agent, settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: settings[name] for name in agent.parameters}
