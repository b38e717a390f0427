"""Talking to language models, with no knowledge of any game.

`caller` makes one call, which the host's `ledger` stores, budgets and can cancel. `conversation`
asks, reads and retries on top of it. Only `transport` imports `openai`, and only when it is needed.
"""
