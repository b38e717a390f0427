"""An unofficial simulator of Slay the Spire."""

import rulesets.spire.content  # noqa: F401 - so that the registries are never seen half full
from rulesets.spire.actions import Move
from rulesets.spire.ruleset import RULESET
from rulesets.spire.view import View

__all__ = ["RULESET", "Move", "View"]
