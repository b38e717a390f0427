"""A person's games of Chef's Hat, for their profile."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import fmean
from typing import Any, Final

from rulesets.chefshat.cards import ROLE_NAMES
from tourney.display.blocks import Table
from tourney.results.career.base import Career, Panel, best
from tourney.results.replay.frames import Frame
from tourney.store.people import Played
from tourney.util.text import counted, ordinal

_MOST_RIVALS: Final = 6


class ChefsHatCareer(Career):
    def outcome(self, game: Played) -> str:
        points = counted(sum(each.score for each in game.matches), "point")
        hats = sum(each.won for each in game.matches)
        return f"{ordinal(game.rank)} · {points} · Chef in {hats} of {len(game.matches)}"

    def bests(self, games: Sequence[Played]) -> Iterator[tuple[str, str]]:
        yield from super().bests(games)
        yield "Best points a match", best(games, _points_a_match, ".1f")
        yield "Most times Chef in a row", best(games, _hats_in_a_row)

    def panels(self, games: Sequence[Played]) -> Iterator[Panel]:
        yield from super().panels(games)
        roles = Counter(role for game in games for role in _roles(game))
        rows = [
            [role, f"{roles[role]:,}", f"{roles[role] / roles.total():.0%}"] for role in ROLE_NAMES
        ]
        yield Panel("How your matches ended", Table(["as", ">matches", ">share"], rows))
        met = Counter(rival.name for game in games for rival in game.rivals)
        beaten = Counter(
            rival.name for game in games for rival in game.rivals if rival.rank > game.rank
        )
        rows = [
            [name, f"{beaten[name]:,} of {times:,}", f"{beaten[name] / times:.0%}"]
            for name, times in met.most_common(_MOST_RIVALS)
        ]
        yield Panel("Your rivals", Table(["rival", ">you beat", ">rate"], rows))

    def account(self, game: Played, frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
        yield "Match by match", ", ".join(_roles(game))
        yield from super().account(game, frames)

    def progress(self, position: Any) -> str:
        of = f" of {position['matches']}" if position["matches"] else ""
        points = counted(position["points"][position["seat"]], "point")
        return f"match {position['match']}{of}, {points}"


def _roles(game: Played) -> list[str]:
    """A match gives the Dishwasher no point, and each role above it one more."""
    return [ROLE_NAMES[-1 - each.score] for each in game.matches]


def _points_a_match(game: Played) -> float:
    return fmean(each.score for each in game.matches)


def _hats_in_a_row(game: Played) -> int:
    rows = groupby(each.won for each in game.matches)
    return max((len([*row]) for won, row in rows if won), default=0)
