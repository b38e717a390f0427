"""The games, as pure rules: no I/O, clock, threads or global randomness."""

from importlib import import_module
from typing import Final

from rulesets.errors import pick
from rulesets.game import AnyRuleset

RULESET_NAMES: Final = ("chefshat", "spire")


def get_ruleset(name: str) -> AnyRuleset:
    """The ruleset of that name, imported on first use so that each game costs only its users."""
    module = import_module(f"rulesets.{pick('ruleset', name, RULESET_NAMES)}")
    ruleset: AnyRuleset = module.RULESET
    return ruleset
