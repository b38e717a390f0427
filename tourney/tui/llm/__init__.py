"""What the app shows of language models: checks, budgets, waits and reasoning."""
