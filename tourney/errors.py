"""Failures that are not the user's input. For that, see `rulesets.errors.InputError`."""


class TourneyError(Exception):
    """The work could not be done. The message is one line that names the cause."""
