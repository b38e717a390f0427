"""The monsters. `base` has the registry and the parts that moves are made of."""
