"""The potions. `base` has the registry."""
