import pytest

from rulesets.chefshat.cards import CARD_NAMES, JOKER, card_text
from tourney.display.names import seat_names, shortened
from tourney.games.chefshat.tui.cards import Fan, faces_of

WIDEST_HAND = (*range(1, JOKER + 1), 10, 10, 11, 11, 11)


def test_the_widest_hand_fits_80_columns_and_every_card_shows_and_takes_clicks():
    fan = Fan(faces_of(WIDEST_HAND), 78, large=False)
    assert fan.width <= 78
    values = fan.picture(dark=True)[1].plain.replace("│", " ").split()
    assert values == [card_text(card) for card in sorted(WIDEST_HAND)]
    assert {fan.index_at(x) for x in range(fan.width)} == set(range(17))


@pytest.mark.parametrize("room", [5, 6, 7, 8, 10, 12])
def test_a_card_bears_the_beginning_of_its_one_name_at_every_width(room):
    for value, name in CARD_NAMES.items():
        label = Fan(faces_of((value,)), room, large=True).picture(dark=True)[-2].plain
        assert name.startswith(shown := label.strip("│ .")) and len(shown) >= 2


def test_long_names_that_differ_at_the_end_stay_apart():
    names = seat_names(["x" * 40, "Ada", "x" * 40, "寿" * 40])
    short = ["xxxxxxxx… #1", "Ada", "xxxxxxxx… #2", "寿寿…寿寿寿"]
    assert [shortened(name, 12) for name in names] == short
