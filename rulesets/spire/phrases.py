"""Numbers in the texts of cards, powers and monsters, as a person would say them."""


def filled(wording: str, n: int | str, extra: int = 0) -> str:
    """Besides `{n}` and `{extra}`, a wording may have these, which are shown for 1 and for 2.

    | `{a} card{s}` | a card | 2 cards |
    | `the next {many}card{s}` | the next card | the next 2 cards |
    | `Hit{times}` | Hit | Hit twice |

    A letter in place of the number counts as several.
    """
    if n == 1:
        return wording.format(n=n, extra=extra, a="a", many="", s="", times="")
    return wording.format(n=n, extra=extra, a=n, many=f"{n} ", s="s", times=how_often(n))


def how_often(count: int | str) -> str:
    """To follow a verb's phrase. Once goes without saying."""
    return "" if count == 1 else " twice" if count == 2 else f" {count} times"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOU" else f"a {noun}"
