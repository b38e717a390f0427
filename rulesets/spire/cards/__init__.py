"""The cards. `base` has the registry and what can be asked of a card."""
