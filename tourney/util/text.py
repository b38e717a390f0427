"""Wording and number formats that the command line and the app share."""

import re
from collections.abc import Sequence
from typing import Final

# Control characters other than the line break, and those that reorder the text around them.
_UNPRINTABLE: Final = re.compile(
    "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)


def printable(text: str) -> str:
    """Someone else's text, made unable to steer a terminal. It still must not be read as markup."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r\n", "\n").expandtabs(4))


def counted(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{'' if number == 1 else plural}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it keeps the capitals of "HP" and of names."""
    return text[:1].upper() + text[1:]


def some_of(items: Sequence[str], between: str = ", ", most: int = 8) -> str:
    """The first of them, and how many more there are."""
    more = len(items) - most
    return between.join([*items[:most], *[f"and {more:,} more"] * (more > 0)])


def with_version(name: str, fingerprint: str) -> str:
    """A name that tells a player from its other versions."""
    return f"{name} #{fingerprint[:6]}"


def thinking_time(seconds: float) -> str:
    """From a heuristic's microseconds to a model's minutes."""
    if seconds < 0.001:
        return f"{seconds * 1e6:.0f} μs"
    if seconds < 1:
        return f"{seconds * 1000:.{int(seconds < 0.01)}f} ms"
    return f"{seconds:.1f} s" if seconds < 100 else f"{seconds / 60:,.1f} min"


def ordinal(number: int) -> str:
    ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def money(amount: float | None, currency: str = "USD") -> str:
    """Dollars are the default, and go unnamed. A small cost must not pass for none."""
    if amount is None:
        return "unknown"
    figure = f"{amount:,.2f}" if amount >= 1 or amount == 0 else f"{max(amount, 0.0001):.4f}"
    return figure if currency == "USD" else f"{figure} {currency}"
