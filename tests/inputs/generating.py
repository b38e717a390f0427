"""Seeded inputs for property tests. Pure noise would never get past a parser's first check."""

from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

_SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate, Phase.shrink],
    suppress_health_check=list(HealthCheck),
)
_SIZES = [pytest.param(12, id="few"), pytest.param(300, id="many", marks=pytest.mark.slow)]
_ODD = (
    "",
    " ",
    "\n",
    "\r\n",
    "\t",
    "\0",
    "\ufeff",
    "\u00a0",
    "²",
    "٣",
    "İ",
    "ß",
    "ſ",
    "名",
    "9" * 5000,
)
# `st.text` would first take seconds to index all of Unicode.
_CODES = st.integers(0, 0x7F) | st.integers(0, 0xD7FF) | st.integers(0xE000, 0x10FFFF)
_NOISE = st.lists(_CODES.map(chr), max_size=4).map("".join)


def for_all(*strategies):
    """A test of a few drawn inputs, and a slow one of many."""

    def make_test(check):
        @pytest.mark.parametrize("examples", _SIZES)
        def test(examples):
            # It would draw on constants in whichever modules earlier tests happened to import.
            with patch.object(
                providers, "_get_local_constants", lambda: providers._local_constants
            ):
                settings(_SEEDED, max_examples=examples)(given(*strategies)(check))()

        return test

    return make_test


def texts(*words):
    """Made of a parser's own words, odd characters and anything else."""
    piece = st.sampled_from(words) | st.sampled_from(_ODD) | _NOISE
    return st.builds(str.join, st.sampled_from(["", " "]), st.lists(piece, max_size=10))


def values(*words):
    """Whatever JSON or TOML can hold."""
    word = st.sampled_from(words)
    plain = word | st.sampled_from([*_ODD, 10**400, -1]) | st.booleans() | st.integers(0, 12)
    return st.recursive(
        plain | st.floats() | _NOISE,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(word, inner, max_size=3),
        max_leaves=5,
    )


@st.composite
def edited(draw, sound, pieces):
    """Text or bytes, with a few stretches replaced."""
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(sound)))
        sound = sound[:start] + draw(pieces) + sound[start + draw(st.integers(0, 8)) :]
    return sound


@st.composite
def altered(draw, document, replacements):
    """JSON data with one part, at any depth, replaced or left out."""
    if not (isinstance(document, dict | list) and document) or draw(st.integers(0, 7)) == 7:
        return draw(replacements)
    copy = document.copy()
    key = draw(st.sampled_from(list(copy) if isinstance(copy, dict) else range(len(copy))))
    if draw(st.integers(0, 7)) == 7:
        del copy[key]
    else:
        copy[key] = draw(altered(copy[key], replacements))
    return copy


@st.composite
def retyped(draw, text):
    """In other letter cases, with other spacing."""
    words = [draw(st.sampled_from([str.upper, str.lower, str.title]))(w) for w in text.split()]
    return draw(st.sampled_from([" ", "  ", "\t"])).join(["", *words, ""])
