"""TrueSkill, with the care that ties, people, large races and a player in several seats need."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence, Set
from itertools import accumulate, pairwise, product
from math import fsum, hypot
from statistics import NormalDist
from typing import Final, NamedTuple, TypeAlias, TypeVar

from tourney.stats.field_size import is_large
from tourney.stats.ranking import MODEL, Message, evidence_of

PlayerT = TypeVar("PlayerT", bound=Hashable)


class Rating(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def conservative(self) -> float:
        """What a leaderboard sorts by: the skill that the player very likely has at least."""
        return self.mu - 3 * self.sigma


# People learn, so their uncertainty grows by this much before each game.
_HUMAN_DRIFT: Final = 25.0 / 300
# A large race's performances are followed in so many steps, to so many deviations beyond them all.
_STEPS: Final = 128
_REACH: Final = 6
# In deviations. Beyond this the library's normal distribution rounds to zero.
_GREATEST_SURPRISE: Final = 30

# A rank, with the rating that a seat had before it.
_Place: TypeAlias = tuple[int, Rating]
_Evidence: TypeAlias = dict[_Place, Message]


def rate(
    seats: Sequence[PlayerT],
    ranks: Sequence[int],
    before: Mapping[PlayerT, Rating],
    people: Set[PlayerT] = frozenset(),
) -> dict[PlayerT, Rating]:
    """Each player's rating after a game. The order of the seats makes no difference."""
    priors = {player: before[player] for player in seats}
    for player in priors.keys() & people:
        priors[player] = Rating(priors[player].mu, hypot(priors[player].sigma, _HUMAN_DRIFT))
    places = [(rank, priors[player]) for player, rank in zip(seats, ranks, strict=True)]
    evidence = (_against_the_field if is_large(len(places)) else _against_neighbours)(places)
    by_player = defaultdict(list)
    for player, place in zip(seats, places, strict=True):
        by_player[player].append(evidence[place])
    after = {}
    for player, own in by_player.items():
        # Evidence adds up in natural parameters, so several seats count as several results.
        prior = priors[player]
        precision = prior.sigma**-2 + fsum(gain for gain, _ in own)
        weighted_mean = prior.mu * prior.sigma**-2 + fsum(shift for _, shift in own)
        after[player] = Rating(weighted_mean / precision, precision**-0.5)
    return after


def rate_latecomer(
    player: PlayerT,
    merit: tuple[float, ...],
    earlier: Mapping[PlayerT, tuple[float, ...]],
    before: Mapping[PlayerT, Rating],
) -> dict[PlayerT, Rating]:
    """The ratings after a run meets each earlier run of its seed in turn, given by their merits.

    Those have met each other already, so rating them all as one race would count that again.
    """
    after = {each: before.get(each, Rating()) for each in (player, *earlier)}
    for rival, its_merit in earlier.items():
        after |= rate([player, rival], [1 + (its_merit > merit), 1 + (merit > its_merit)], after)
    return after


def rate_with_returning(
    seats: Sequence[PlayerT],
    ranks: Sequence[int],
    before: Mapping[PlayerT, Rating],
    people: Set[PlayerT],
    returning: Set[PlayerT],
) -> dict[PlayerT, Rating]:
    """As `rate`, where some players have been rated on this seed before, in another game.

    The rest meet each other, and then each of those in turn. That moves a returning player's mean,
    but one run cannot make its rating more certain a second time. In a large race, where so many
    meetings would make anyone certain, the rest are rated by their places and nobody else moves.
    """
    if not returning:
        return rate(seats, ranks, before, people)
    after = {player: before[player] for player in seats}
    if is_large(len(seats)):
        return rate(seats, ranks, before, people) | {each: after[each] for each in returning}
    places = list(zip(seats, ranks, strict=True))
    new = [each for each in places if each[0] not in returning]
    if len(dict(new)) > 1:
        after |= rate([player for player, _ in new], [rank for _, rank in new], after, people)
    for (player, rank), (rival, its_rank) in product(new, places):
        if rival in returning:
            after |= rate([player, rival], [rank, its_rank], after)
            after[rival] = after[rival]._replace(sigma=before[rival].sigma)
    return after


def _against_neighbours(places: list[_Place]) -> _Evidence:
    """TrueSkill's own update.

    It compares list neighbours only, so tied players come out unequal by their position.
    A fixed order, and the average over seats that are alike, undo that.
    """
    ordered = sorted(places)
    messages = evidence_of([rank for rank, _ in ordered], [prior for _, prior in ordered])
    if len(evidence := dict(zip(ordered, messages, strict=True))) == len(ordered):
        return evidence
    changes = defaultdict(list)
    for place, message in zip(ordered, messages, strict=True):
        changes[place].append(message)
    return {
        place: (
            fsum(gain for gain, _ in alike) / len(alike),
            fsum(shift for _, shift in alike) / len(alike),
        )
        for place, alike in changes.items()
    }


def _against_the_field(places: list[_Place]) -> _Evidence:
    """Each seat draws with the band of the field's performances that its rank stands for.

    In one ranking the library keeps every two neighbours a draw's margin apart, which stretches a
    large field until the sums overflow. But among so many, a rank all but gives the performance.
    """
    performances = [NormalDist(mu, hypot(sigma, MODEL.beta)) for _, (mu, sigma) in places]
    sharing = Counter(rank for rank, _ in places)
    worst_first = sorted(sharing, reverse=True)
    edges = _band_edges(performances, list(accumulate(sharing[rank] for rank in worst_first)))
    bands = dict(zip(worst_first, pairwise(edges), strict=True))
    evidence = {}
    for (rank, prior), own in zip(places, performances, strict=True):
        low, high = (own.zscore(edge) for edge in bands[rank])
        margin = (high - low) / 2
        farthest = margin + _GREATEST_SURPRISE
        above = max(-farthest, min(-(low + high) / 2, farthest))
        pull, narrowing = MODEL.v_draw(above, margin), MODEL.w_draw(above, margin)
        gain = narrowing / (own.variance - narrowing * prior.sigma**2)
        mu = prior.mu + pull * prior.sigma**2 / own.stdev
        evidence[rank, prior] = gain, gain * mu + pull / own.stdev
    return evidence


def _band_edges(performances: list[NormalDist], counts: list[int]) -> list[float]:
    """The lowest performance, then the one that each count of the field is expected to be below."""
    lowest = min(each.mean - _REACH * each.stdev for each in performances)
    highest = max(each.mean + _REACH * each.stdev for each in performances)
    step = (highest - lowest) / _STEPS
    below = [fsum(e.cdf(lowest + at * step) for e in performances) for at in range(_STEPS + 1)]
    edges = [lowest]
    for count in counts[:-1]:
        at = bisect_left(below, count) - 1
        edges.append(lowest + step * (at + (count - below[at]) / (below[at + 1] - below[at])))
    return [*edges, highest]
