"""The four LLM settings of the Slay the Spire agents study. Its fifth is `baseline`."""

from typing import Final

from players.llm.agent import Agent
from players.spire.llm.agents import ADVISED, MemoryAgent, Pipeline, combat, modular

_TEMPLATES: Final = ("rules", "state", "question", "actions", "translator", "translation")
_GENERAL: Final = (*_TEMPLATES, "general")
_SETTINGS: Final = ("command", "hide_names")

AGENTS: Final = {
    "monolithic": Agent("one general prompt for every decision", Pipeline, _GENERAL, _SETTINGS),
    "memory": Agent(
        "monolithic, and told its latest decisions",
        MemoryAgent,
        (*_GENERAL, "memory"),
        ("memory", *_SETTINGS),
    ),
    "combat": Agent(
        "the model in fights, baseline elsewhere",
        combat,
        _GENERAL,
        _SETTINGS,
        builtins=("baseline",),
    ),
    "modular": Agent(
        "a prompt for each context, baseline on the map",
        modular,
        (*_TEMPLATES, *ADVISED),
        _SETTINGS,
        builtins=("baseline",),
    ),
}
