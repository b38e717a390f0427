"""The powers. `base` has the registry and the hooks."""
