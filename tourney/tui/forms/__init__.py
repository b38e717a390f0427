"""The parts of a set-up form, drawn from what a ruleset and the roster say of themselves."""
