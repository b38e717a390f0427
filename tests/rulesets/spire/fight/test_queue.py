import pickle

import pytest

from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import QueuedPower, gain_energy
from rulesets.spire.fight.damage import QueuedBlock, QueuedEnemyHit, QueuedHit
from rulesets.spire.fight.piles import QueuedDraw
from rulesets.spire.fight.queue import AnyEffect, Queue
from rulesets.spire.fight.turns import settle
from tests.rulesets.spire.fight.staging import stage, whole_view


def numbers(queue):
    return [number for _, (number,) in queue.calls()]


def numbered(number):
    return AnyEffect(gain_energy, (number,))


@pytest.mark.parametrize("position", range(3))
def test_an_entry_goes_in_where_it_is_put_and_later_ones_still_go_last(position):
    queue, expected = Queue(), [0, 1, 3]
    queue.append(numbered(0))
    queue.append(numbered(1))
    queue.insert(position, numbered(2))
    queue.append(numbered(3))
    expected.insert(position, 2)
    assert numbers(queue) == numbers(pickle.loads(pickle.dumps(queue))) == expected
    assert len(queue) == 4


def test_a_very_long_queue_can_be_cleared_and_used_again():
    queue = Queue()
    for number in range(50_000):
        queue.insert(0, numbered(number))
    queue.clear()
    queue.append(numbered(7))
    assert numbers(queue) == [7]


@pytest.mark.parametrize(
    ("kind", "arguments"),
    [
        (QueuedHit, (0, 5)),
        (QueuedEnemyHit, (0, 7)),
        (QueuedBlock, (HERO, 4)),
        (QueuedPower, (HERO, 0, "Weakened", 2)),
        (QueuedDraw, (2,)),
    ],
)
def test_an_entry_of_its_own_class_does_the_same_in_a_clone(kind, arguments):
    fight = stage(["Strike"], ["Bash", "Defend", "Defend"])
    before = whole_view(fight)
    fight.queue.append(kind(*arguments))
    twin = fight.clone()
    settle(fight)
    settle(twin)
    assert whole_view(twin) == whole_view(fight) != before
