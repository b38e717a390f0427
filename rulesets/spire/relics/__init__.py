"""The relics. `base` has the registry and the hooks."""
