"""Counter-based randomness: cheap to clone, and the same on every Python version."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, TypeVar

from mypy_extensions import i64, mypyc_attr

T = TypeVar("T")

_WORD: Final = 1 << 64
_LOW_HALF: Final = (1 << 32) - 1


def as_word(number: int) -> i64:
    """The same 64 bits as a signed number."""
    if 0 <= number <= _LOW_HALF:  # as for a clone, which then needs no long integers
        return number
    return (number + (_WORD >> 1)) % _WORD - (_WORD >> 1)


# Compiled, an i64 wraps by itself, which is far quicker than Python's long integers.
# As plain Python it is an int, and this mask does the wrapping.
IS_COMPILED: Final = not hasattr(as_word, "__code__")
WRAP: Final[i64] = -1 if IS_COMPILED else _WORD - 1
_GAMMA: Final[i64] = as_word(0x9E3779B97F4A7C15)
_FIRST_MIX: Final[i64] = as_word(0xBF58476D1CE4E5B9)
_SECOND_MIX: Final[i64] = as_word(0x94D049BB133111EB)


def derive(seed: int, *names: str | int) -> int:
    """A 64-bit key for the named purpose. It is one-way: a key does not give the seed back."""
    path = "/".join([str(part) for part in (seed, *names)])
    return int.from_bytes(blake2b(path.encode(), digest_size=8).digest(), "big")


@mypyc_attr(serializable=True, acyclic=True)
class Rng:
    """The SplitMix64 sequence: draw number `counter` is a pure function of it and the key."""

    def __init__(self, key: int, counter: int = 0) -> None:
        self._key: i64 = as_word(key)
        self.counter: i64 = counter

    def clone(self) -> "Rng":
        twin = Rng(0, self.counter)
        twin._key = self._key
        return twin

    def _draw(self) -> i64:
        # The masks after the shifts clear the sign bits that a compiled shift brings in.
        self.counter += 1
        z = (self._key + self.counter * _GAMMA) & WRAP
        z = ((z ^ (z >> 30 & 0x3FFFFFFFF)) * _FIRST_MIX) & WRAP
        z = ((z ^ (z >> 27 & 0x1FFFFFFFFF)) * _SECOND_MIX) & WRAP
        return z ^ (z >> 31 & 0x1FFFFFFFF)

    def next64(self) -> int:
        return int(self._draw()) % _WORD

    def below(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`."""
        if not IS_COMPILED:
            return int(self._draw()) * bound >> 64
        if bound >> 31:
            return (self.next64() * bound) >> 64
        # The same top half of the product, from two that fit in a machine word.
        z, small = self._draw(), i64(bound)
        return ((z >> 32 & _LOW_HALF) * small + ((z & _LOW_HALF) * small >> 32)) >> 32

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.below(high - low + 1)

    def random(self) -> float:
        """A real number from 0 up to, but not including, 1."""
        return float(self._draw() >> 11 & 0x1FFFFFFFFFFFFF) / 9007199254740992.0

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: list[T]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]


def stream(seed: int, *names: str | int) -> Rng:
    """The named stream of a seed. Drawing from one stream never shifts another."""
    return Rng(derive(seed, *names))
