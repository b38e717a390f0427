"""Stored seeds must mean the same for ever, so a change to any pinned value here is a break."""

import pickle
from collections import Counter
from itertools import permutations

import pytest

from rulesets.rng import Rng, derive, stream

# Outputs of Sebastiano Vigna's splitmix64.c.
SPLITMIX64 = {
    0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F],
    1234567: [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
        4593380528125082431,
        16408922859458223821,
    ],
}


@pytest.mark.parametrize("key", SPLITMIX64)
def test_the_published_splitmix64_vectors(key):
    rng = Rng(key)
    assert [rng.next64() for _ in SPLITMIX64[key]] == SPLITMIX64[key]


def test_a_draw_depends_on_key_and_counter_alone():
    assert Rng(1234567, 3).next64() == SPLITMIX64[1234567][3]


def test_pinned_keys():
    assert [derive(0), derive(1, "deal", 1), derive(7, "player", 3)] == [
        9523843951405948789,
        7426426379715191552,
        3463591926608390084,
    ]


def test_pinned_stream():
    rng = stream(1, "deal", 1)
    assert [rng.below(100) for _ in range(6)] == [39, 35, 47, 36, 52, 49]


def test_pinned_shuffle():
    items = list(range(10))
    stream(7, "shuffle").shuffle(items)
    assert items == [3, 7, 6, 1, 2, 5, 8, 0, 4, 9]


def test_each_kind_of_draw_scales_the_same_number():
    # The first output for this key is 0.350079... of 2**64.
    assert Rng(1234567).random() == pytest.approx(0.3500795420214)
    assert Rng(1234567).below(1000) == 350
    assert Rng(1234567).between(-100, 899) == 250
    assert Rng(1234567).choice("abcdefghij") == "d"


def test_between_includes_both_ends():
    rng = Rng(1)
    assert {rng.between(2, 4) for _ in range(100)} == {2, 3, 4}


def test_every_order_is_shuffled_equally_often():
    rng, orders = Rng(2), Counter()
    for _ in range(6000):
        items = [0, 1, 2]
        rng.shuffle(items)
        orders[tuple(items)] += 1
    assert all(900 < orders[order] < 1100 for order in permutations(range(3)))


def test_copies_go_on_alike_and_apart():
    rng = Rng(0)
    rng.next64()
    copies = [rng.clone(), pickle.loads(pickle.dumps(rng)), rng]
    assert [copy.next64() for copy in copies] == [SPLITMIX64[0][1]] * 3
