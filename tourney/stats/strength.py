"""Which players can be ranked together, and a strength that allows for whom each of them met.

Where players met different opponents, a mean flatters whoever met the weakest. So does TrueSkill,
which rates each game once and never passes on what later games show about an earlier opponent.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import inf
from statistics import fmean
from typing import Final, NamedTuple, TypeAlias

from tourney.stats.intervals import BlockSums, Scale

# The sums of one player's lead over another, by the two players' ids. The second may also be
# the id of something that players have been set beside, such as the average of a race.
Leads: TypeAlias = Mapping[tuple[int, int], BlockSums]

# At a table, a lead of this share of the scale shows that a player is far better, and a larger
# one shows no more: weak players lose by about as much to a fair player as to a great one.
DECISIVE_SHARE: Final = 0.4
_PLACES: Final = 6  # to round to, so that equal results share a rank


class Strength(NamedTuple):
    value: float  # the lead over the group's average player that its games have shown
    withheld: float  # the part of its lead that it got only from far weaker players

    def may_pass(self, other: "Strength") -> bool:
        """Whether it is below the other only because of what is withheld."""
        return (
            self.value < other.value and self.value + self.withheld > other.value + other.withheld
        )


class _Link(NamedTuple):
    rival: int
    lead: float
    weight: float
    is_measured: bool  # on enough seeds for an interval


def linked_groups(players: Iterable[int], pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """The players that chains of games link. The largest group is first, and then the newest."""
    rivals = defaultdict(set)
    for one, other in pairs:
        rivals[one].add(other)
        rivals[other].add(one)
    groups, left = [], set(players)
    while left:
        group = [left.pop()]
        for player in group:
            reached = rivals[player] & left
            left -= reached
            group += reached
        groups.append(sorted(group))
    return sorted(groups, key=lambda group: (len(group), group[-1]), reverse=True)


def met_evenly(
    group: list[int], matches: Mapping[int, int], shared: Callable[[int, int], int]
) -> bool:
    """Whether every pair has met equally often, as in a whole round robin or a race.

    `shared` gives the matches in which two met. A player that takes two seats has twice the
    matches, and meets each rival twice as often.
    """
    shares = set()
    for one, other in combinations(group, 2):
        shares.add(Fraction(shared(one, other), matches[one] * matches[other]))
        if 0 in shares or len(shares) > 1:
            return False
    return True


def strengths(
    group: Sequence[int], matches: Mapping[int, int], leads: Leads, scale: Scale
) -> dict[int, Strength]:
    """The strength of each player in one linked group."""
    links = _links(group, leads, scale)
    fitted = _fit(links)
    # In a race a score does not depend on the rivals, so every lead counts in full.
    withheld = _withheld(links, fitted, inf if scale.is_race else DECISIVE_SHARE * scale.span)
    # As if each had lost one more match by the whole scale, so that a lucky game leads no board.
    shown = {
        each: fitted[each] - withheld[each] - scale.span / (matches[each] + 1) for each in group
    }
    average = fmean(shown.values())
    return {each: Strength(round(shown[each] - average, _PLACES), withheld[each]) for each in group}


def _links(group: Sequence[int], leads: Leads, scale: Scale) -> dict[int, list[_Link]]:
    links: dict[int, list[_Link]] = {player: [] for player in group}
    for (one, other), lead in leads.items():
        if one in links:
            weight = _weight(lead, scale)
            links[one].append(_Link(other, lead.mean, weight, lead.gives_interval))
            links.setdefault(other, []).append(_Link(one, -lead.mean, weight, lead.gives_interval))
    return links


def _weight(lead: BlockSums, scale: Scale) -> float:
    """In matches. At a table a lead also depends on who else sat there, and a large one is cut
    short by the end of the scale. No number of matches averages that out."""
    table_error = 0 if scale.is_race else 1 / 50 + (lead.mean / scale.span) ** 2 / 2
    return 1 / (1 / lead.matches + table_error)


def _fit(links: Mapping[int, list[_Link]]) -> dict[int, float]:
    """The numbers whose differences are nearest to the leads, by weighted least squares.

    It is solved by conjugate gradients: importing NumPy would slow every board by a quarter.
    """
    fitted = dict.fromkeys(links, 0.0)
    residual = {each: sum(link.weight * link.lead for link in links[each]) for each in links}
    direction, size = residual, sum(each**2 for each in residual.values())
    close_enough = 1e-22 * sum(link.weight**2 for own in links.values() for link in own)
    for _ in range(10 * len(links)):
        if size <= close_enough:
            break
        pull = {
            each: sum(weight * (direction[each] - direction[rival]) for rival, _, weight, _ in own)
            for each, own in links.items()
        }
        step = size / sum(direction[each] * pull[each] for each in links)
        fitted = {each: fitted[each] + step * direction[each] for each in links}
        residual = {each: residual[each] - step * pull[each] for each in links}
        before, size = size, sum(each**2 for each in residual.values())
        direction = {each: residual[each] + size / before * direction[each] for each in links}
    return {each: round(value, _PLACES + 2) for each, value in fitted.items()}


def _withheld(
    links: Mapping[int, list[_Link]], fitted: Mapping[int, float], decisive: float
) -> dict[int, float]:
    """From the weakest up: nobody stands more than `decisive` above the best that it has beaten."""
    withheld: dict[int, float] = {}
    for player in sorted(links, key=fitted.__getitem__):
        beaten = [link for link in links[player] if link.rival in withheld]
        # A game or two beside a near rival does not outweigh many against weak ones.
        beaten = [link for link in beaten if link.is_measured] or beaten
        withheld[player] = min(
            (
                withheld[link.rival] + max(0, fitted[player] - fitted[link.rival] - decisive)
                for link in beaten
            ),
            default=0.0,
        )
    return withheld
