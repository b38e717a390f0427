"""An unofficial simulator of Slay the Spire's Ironclad run."""

import rulesets.spire.content  # noqa: F401 - so that the registries are never seen half full
from rulesets.spire.ruleset import RULESET

__all__ = ["RULESET"]
