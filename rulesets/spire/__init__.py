"""An unofficial simulator of Slay the Spire's Ironclad run."""

import rulesets.spire.content  # noqa: F401 - so that the registries are never seen half full
