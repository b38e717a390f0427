"""What a stored comparison's games say so far."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, cycle
from statistics import fmean
from typing import Any

from tourney.core.schedule import PairedComparison, SeatOrders
from tourney.stats.intervals import Measurement
from tourney.stats.sequential import Evidence, StoppingRule, Verdict
from tourney.store import Store, seats
from tourney.store.tournaments import Tournament


@dataclass(frozen=True)
class Comparison:
    tournament: Tournament
    games: int  # that it rests on: those of the whole rounds up to its last look
    next_look: int | None  # how many games that needs, or None if it has ended
    verdict: Verdict
    means: tuple[float, float]
    difference: Measurement  # the first mean less the second
    margin: float

    @property
    def within_margin(self) -> bool:
        return -self.margin <= self.difference.low and self.difference.high <= self.margin

    @property
    def answer(self) -> str:
        a, b = self.tournament.names[:2]
        slightly = f", by less than {self.margin:g}" if self.within_margin else ""
        return {
            Verdict.BETTER: f"{a} is better than {b}{slightly}.",
            Verdict.WORSE: f"{b} is better than {a}{slightly}.",
            Verdict.EQUIVALENT: f"{a} and {b} are within {self.margin:g} of each other.",
            Verdict.UNDECIDED: f"Undecided: neither {a} nor {b} is shown to be better.",
        }[self.verdict]

    @property
    def figures(self) -> str:
        # An end that has only just cleared zero must not be rounded onto it.
        nearest = min(abs(self.difference.low), abs(self.difference.high))
        places = next((places for places in range(2, 5) if round(nearest, places)), 5)
        difference, low, high = (f"{each:+z.{places}f}" for each in self.difference)
        score = self.tournament.pool.scoring.name
        return f"difference in mean {score} {difference}, 95% interval {low} to {high}"

    def to_json(self) -> dict[str, Any]:
        a, b, *field = self.tournament.names
        return {
            "a": a,
            "b": b,
            "against": field,
            "seed": self.tournament.shown_seed,
            "verdict": self.verdict.value,
            **self.difference.to_json("difference"),
            "mean_a": self.means[0],
            "mean_b": self.means[1],
            "margin": self.margin,
            "within_margin": self.within_margin,
            "max_games": self.tournament.games,
        }


def read_comparison(store: Store, tournament: Tournament) -> Comparison:
    """Before its first whole round, both means are the least score and nothing is ruled out."""
    pool, design = tournament.pool, tournament.design
    assert isinstance(design, PairedComparison)
    margin, round_, games_a_seed = design.margin, design.round, design.games_a_seed
    span, sign = pool.scale.span, pool.scale.sign
    rule = StoppingRule(span, margin, len(round_), tournament.games // games_a_seed)
    pairs = list(paired_scores(round_, seats.mean_scores(store, tournament.id)))
    # The test needs bounds, which a rare score can pass, as when a fight raises the most HP.
    differences = [max(-span, min(span, sign * (a - b))) for a, b in pairs]
    look = rule.last_look(differences)
    seeds = min(look, len(pairs) - len(pairs) % rule.round)
    evidence = Evidence(differences[:seeds], span)
    counted = pairs[:seeds] or [(pool.scale.bottom, pool.scale.bottom)]
    mean_a, mean_b = (fmean(side) for side in zip(*counted, strict=True))
    return Comparison(
        tournament,
        seeds * games_a_seed,
        look * games_a_seed if look > seeds else None,
        evidence.verdict(margin),
        (mean_a, mean_b),
        Measurement(mean_a - mean_b, *sorted(sign * end for end in evidence.interval())),
        margin,
    )


def paired_scores(
    round_: SeatOrders, scores: Mapping[int, Sequence[float]]
) -> Iterator[tuple[float, float]]:
    """The two players' means on each seed, up to the first game that is missing.

    `scores` are by game number and seat. Seats tell the two apart, as either may be in the field.
    """
    numbers = count(1)
    for orders in cycle(round_):
        games = [(order, scores.get(next(numbers), ())) for order in orders]
        if not all(by_seat for _, by_seat in games):
            return
        a, b = (
            fmean(by_seat[order.index(side)] for order, by_seat in games if side in order)
            for side in (0, 1)
        )
        yield a, b
