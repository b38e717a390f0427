"""The challenge that a date gives, and a person's streak of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Final, NamedTuple, TypeAlias

from rulesets import get_ruleset, ruleset_names
from rulesets.errors import InputError, PluginError
from rulesets.game import Options
from rulesets.plugins import load_part
from rulesets.rng import derive
from tourney.results.challenges.challenge import Challenge
from tourney.store import Store, challenges, connection
from tourney.util.text import counted

# A daily's seed is public, so it may as well be short to type into the real game.
_SEEDS: Final = 1 << 30
_DAY: Final = timedelta(days=1)

# A game's `daily` part: the options and the built-in rivals for a date.
DailySetup: TypeAlias = Callable[[date], tuple[Options, Sequence[str]]]


class Streak(NamedTuple):
    days: int  # in a row, up to today, or up to yesterday while today's is still to be played
    longest: int
    has_today: bool

    def __str__(self) -> str:
        longest = f" (longest {self.longest})" if self.longest > self.days else ""
        return (
            f"streak of {counted(self.days, 'day')}{longest}" if self.longest else "no streak yet"
        )


def today() -> date:
    """In UTC, by the clock that dates the stored games."""
    return day_of(connection.now())


def daily_games() -> list[str]:
    found = []
    for name in ruleset_names():
        with suppress(PluginError):  # one broken part must not keep the app from starting
            found += [name] if load_part(name, "daily") else []
    return found


def daily(ruleset: str, day: date) -> Challenge:
    rules = get_ruleset(ruleset)
    setup: DailySetup | None = load_part(rules.name, "daily")
    if setup is None:
        raise InputError(f"{rules.title} has no daily game")
    options, rivals = setup(day)
    seed = _seed(rules.name, day)
    return Challenge(rules.name, rules.settle_options(options), seed, tuple(rivals))


def is_daily(challenge: Challenge, day: date) -> bool:
    ruleset = challenge.ruleset
    return ruleset in daily_games() and challenge.is_same_game(daily(ruleset, day))


def title_of(challenge: Challenge, when: date | None = None) -> str:
    """With its date if it is the daily of today or of `when`, and else with its own options."""
    title = challenge.rules.title
    for day in (today(), when or today()):
        if is_daily(challenge, day):
            return f"{title} daily {day}"
    options = ", ".join(f"{name} {value}" for name, value in challenge.own_options.items())
    return f"{title} ({options})" if options else title


def streak(store: Store, day: date, name: str | None = None) -> Streak:
    """A day counts once a game on its daily seed, begun on that day, has been finished.

    Without a `name`, the games of everyone who plays here count.
    """
    days = {
        begun
        for ruleset, seed, created_at in challenges.seeds_finished(store, name, _SEEDS)
        if (begun := day_of(created_at)) <= day and seed == _seed(ruleset, begun)
    }
    lengths: dict[date, int] = {}
    for each in sorted(days):
        lengths[each] = lengths.get(each - _DAY, 0) + 1
    current = lengths.get(day) or lengths.get(day - _DAY, 0)
    return Streak(current, max(lengths.values(), default=0), day in days)


def _seed(ruleset: str, day: date) -> int:
    """Streaks are worked out from it, so it must never change."""
    return derive(day.toordinal(), "daily", ruleset) % _SEEDS


def day_of(stored_time: str) -> date:
    return date.fromisoformat(stored_time[:10])
