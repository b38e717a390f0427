"""Challenges that a person has played, and the clock that decides the dailies."""

from datetime import UTC, datetime

from rulesets import get_ruleset
from tests.support.people import first_choice, play
from tourney.planning.experiment import make_plan
from tourney.results.challenges.attempts import attempt_in
from tourney.results.challenges.challenge import Challenge
from tourney.store import games, tournaments
from tourney.util.saves import Saves


def challenge(ruleset, seed, rivals, seat=0, **options):
    return Challenge(ruleset, get_ruleset(ruleset).settle_options(options), seed, rivals, seat)


RUN = challenge("spire", 3, ("random",), acts=1)
TABLE = challenge("chefshat", 5, ("random", "larger-value", "random"), 2, matches=1)


def resign(question):
    question.resign()


def begin(store, wanted, name="Ada"):
    return tournaments.create(store, make_plan(wanted.for_person(name), Saves(store.path.parent)))


def played(store, wanted, name="Ada", respond=first_choice):
    """That person's attempt at it."""
    play(store, tournament := begin(store, wanted, name), respond=respond)
    return attempt_in(store, *games.latest_of(store, tournament, 1))


def set_clock(monkeypatch, time):
    """As in "2027-03-01T23:30-05:00"."""

    class Fixed(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.fromisoformat(time).astimezone(tz or UTC)

    monkeypatch.setattr("tourney.store.connection.datetime", Fixed)
