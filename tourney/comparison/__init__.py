"""Is A better than B? Paired games, played until a sequential test has an answer."""
