"""The deck and the roles. A card is its value, and a lower value is rarer and stronger."""

from typing import Final, TypeAlias

Cards: TypeAlias = tuple[int, ...]

SEATS: Final = 4
HAND_SIZE: Final = 17
HIGHEST: Final = 11
JOKER: Final = 12
JOKERS_IN_DECK: Final = 2
# Any set may be put on an empty pizza, so it counts as higher than every card.
EMPTY_BOARD: Final = 13

DECK: Final[Cards] = (
    *[value for value in range(1, HIGHEST + 1) for _ in range(value)],
    *[JOKER] * JOKERS_IN_DECK,
)

CARD_NAMES: Final = {
    1: "Chilli Pepper",
    2: "Shrimp",
    3: "Basil",
    4: "Gorgonzola",
    5: "Bell Pepper",
    6: "Olives",
    7: "Salami",
    8: "Mushroom",
    9: "Onion",
    10: "Tomato",
    11: "Mozzarella",
    JOKER: "Joker",
}

# A role is the finishing place in the match before, counted from 0.
CHEF: Final = 0
SOUS_CHEF: Final = 1
WAITER: Final = 2
DISHWASHER: Final = 3
ROLE_NAMES: Final = ("Chef", "Sous-Chef", "Waiter", "Dishwasher")
POINTS_BY_PLACE: Final = (3, 2, 1, 0)


def card_text(card: int) -> str:
    return "J" if card == JOKER else str(card)


def without(cards: Cards, removed: Cards) -> Cards:
    """`cards` less one copy for each card in `removed`, as far as it has them."""
    rest = list(cards)
    for card in removed:
        if card in rest:
            rest.remove(card)
    return tuple(rest)
