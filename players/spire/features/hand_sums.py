"""What the cards that could still be paid for after a move add up to, by their shown numbers.

These are sums. Only the move's own Strength, Vulnerable and Weak change them, and they know
nothing of draws, triggers or the order of the other cards.
"""

from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

import numpy as np

from players.spire.features.columns import Row
from players.spire.features.standoff import Effect, Standoff
from players.trained.checkpoint import Floats
from rulesets.spire.actions import NONE
from rulesets.spire.fight.terms import HAND_LIMIT

# Damage dealt is set against HP lost at each of these rates, and the network chooses among them.
_RATES: Final = np.array([0.02, 0.25, 0.6, 2.0], np.float32)
_TRADES: Final = [f"trade {place}" for place in range(len(_RATES))]
_PLAIN: Final = ("damage", "loss", "kills", "wins", "dies")
_UNITS: Final = np.array([*2 + 3 * _RATES, 8, 4, 1, 1, 1], np.float32)[:, None]
_NAMES: Final = (
    *[f"sum edge in {name}" for name in (*_TRADES, *_PLAIN)],
    *[f"sum best in {name}" for name in _TRADES],
    *[f"sum {name}" for name in _PLAIN],
)
_NEVER: Final = np.float32(1e6)


class Opening(NamedTuple):
    effect: Effect
    card: int  # its place in the hand, or NONE
    target: int
    ends_turn: bool = False


@cache
def _sets_of(count: int) -> Floats:
    return (np.arange(1 << count)[:, None] >> np.arange(count) & 1).astype(np.float32)


def hand_sums(now: Standoff, playable: Sequence[int], openings: Sequence[Opening]) -> list[Row]:
    """A row for each opening. Arrays run by opening, then set of cards, then monster."""
    affordable, damage, block = _totals(now, playable, openings)
    hp, shield, blows = np.array(
        [(now.monsters[p].hp, now.monsters[p].block, now.blows[p]) for p in now.standing],
        np.float32,
    ).T
    # Aimed cards all go at one monster, so this has an axis for that one, and one for the victim.
    dealt = np.minimum(np.maximum(damage - shield, 0), hp)
    killed = dealt >= hp
    weakening = np.array([_fresh(now, each, "Weakened") for each in openings], np.float32)
    threat = (~killed * (blows * (1 - weakening / 4))[:, None, None]).sum(3)
    kills, dealt = killed.sum(3), dealt.sum(3)
    loss = np.maximum(threat - block[:, :, None] - now.cover, 0) * (kills < len(hp))

    count = len(openings)
    barred = np.where(affordable, 0, _NEVER)[:, :, None]
    loss, dealt = (loss + barred).reshape(count, -1), (dealt - barred).reshape(count, -1)
    kills = (kills - barred).reshape(count, -1).max(1)
    traded = (_RATES[:, None, None] * dealt - loss).max(2)
    most, least = dealt.max(1), loss.min(1)
    wins, dies = kills == len(hp), least >= now.view.hp
    sums = np.array([*traded, most, -least, kills, wins, ~dies])
    # A potion is compared with what the cards can do alone, and may come out ahead.
    alone = [each.card != NONE or each.ends_turn for each in openings]
    edges = sums - sums[:, alone].max(1, keepdims=True) if any(alone) else 0 * sums
    table = [
        *edges / _UNITS,
        *(edges[: len(_RATES)] >= 0),
        most / 20,
        least / 10,
        kills,
        wins,
        dies,
    ]
    return [dict(zip(_NAMES, row, strict=True)) for row in np.array(table).T.tolist()]


def _totals(
    now: Standoff, playable: Sequence[int], openings: Sequence[Opening]
) -> tuple[Floats, Floats, Floats]:
    """For each opening and each set of other cards: can it be paid for, its damage, its Block."""
    counted = [p for p in playable if _counts(now.hand[p])][:HAND_LIMIT]
    cards = [now.hand[place] for place in counted]
    numbers = np.array(
        [(c.cost, c.block, c.hits, *[c.damage[p] for p in now.standing]) for c in cards], np.float32
    ).reshape(len(cards), 3 + len(now.standing))
    energy = np.array([now.fight.energy - each.effect.cost for each in openings], np.float32)
    sets = _sets_of(len(cards))
    sets = sets[sets @ numbers[:, 0] <= energy.max()]
    totals = sets @ numbers
    taken = [[each.ends_turn or each.card == place for place in counted] for each in openings]
    clashes = np.array(taken, np.float32).reshape(len(openings), len(cards)) @ sets.T
    affordable = (totals[:, 0] <= np.maximum(energy, 0)[:, None]) & (clashes == 0)

    area = (sets * np.array([not card.aimed for card in cards], np.float32)) @ numbers[:, 3:]
    focus = np.eye(len(now.standing), dtype=np.float32)
    later = area[:, None] + (totals[:, 3:] - area)[:, None] * focus
    own = np.array([each.effect.aimed_at(each.target) for each in openings], np.float32)
    block, strength = np.array(
        [(each.effect.block, each.effect.extras.strength) for each in openings], np.float32
    ).T
    exposing = np.array([_fresh(now, each, "Vulnerable") for each in openings], np.float32)
    stronger = later + (strength[:, None] * totals[:, 2])[:, :, None, None] * focus
    damage = own[:, None, None, now.standing] + stronger * (1 + exposing / 2)[:, None, None]
    return affordable, damage, block[:, None] + totals[:, 1]


def _counts(card: Effect) -> bool:
    return card.cost < 0 or card.block > 0 or card.hits > 0


def _fresh(now: Standoff, opening: Opening, debuff: str) -> list[bool]:
    """For each standing monster, whether this gives it the debuff for the first time."""
    extras = opening.effect.extras
    amount = extras.weak if debuff == "Weakened" else extras.vulnerable
    return [
        amount > 0
        and opening.target in (NONE, place)
        and not now.enemy_powers[place].keys() & (debuff, "Artifact")
        for place in now.standing
    ]
