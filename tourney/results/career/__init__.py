"""A person's games taken together: how they are doing, and what they should play next."""
