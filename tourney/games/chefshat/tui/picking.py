"""Choosing a move: what is selected, how keys and clicks change it, and why they cannot.

Cards are counted by their index in the sorted hand.
"""

from collections.abc import Sequence
from typing import NamedTuple

from players.trained.shipped import opinions
from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import CHEF, HIGHEST, JOKER, SOUS_CHEF, Cards, without
from rulesets.chefshat.moves import DECLINE, GIFTS, LONE_JOKER, PASS, Move
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import View
from tourney.games.chefshat.tui.cards import Look
from tourney.games.chefshat.tui.wording import plural, set_in_words
from tourney.util.text import counted


class Refusal(Exception):
    """The message tells the person why not."""


class Offer(NamedTuple):
    """A button. It has no move while there is more to choose."""

    label: str
    move: Move | None


class Picker:
    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self.view = view
        self.moves = moves
        self.hand = tuple(sorted(view.hand))
        self.current = 0  # which of the offers Enter takes

    def instruction(self) -> str:
        raise NotImplementedError

    def offers(self) -> list[Offer]:
        raise NotImplementedError

    def looks(self) -> dict[int, Look]:
        raise NotImplementedError

    def step(self, direction: int) -> None:
        """Left or right."""
        raise NotImplementedError

    def resize(self, direction: int) -> None:
        """Up or down."""

    def jump(self, value: int) -> None:
        """A card's value was typed."""

    def click(self, index: int) -> None:
        """A card in the hand was clicked."""

    def confirm(self) -> Move | None:
        """Enter: the move, once it is complete."""
        return self.offers()[self.current].move

    def _require_held(self, value: int) -> None:
        if value not in self.hand:
            raise Refusal(f"You have no {plural(value)}.")


def raised(hand: Cards, cards: Cards) -> dict[int, Look]:
    """Of each value in the sorted hand, those on top."""
    return {
        hand.index(value) + hand.count(value) - 1 - depth: Look.RAISED
        for value in set(cards) & set(hand)
        for depth in range(min(cards.count(value), hand.count(value)))
    }


def raised_to_give(hand: Cards, cards: Cards, holds_golden: bool) -> dict[int, Look]:
    """The golden 11, which lies on top, is given away only as a hand's last 11."""
    kept = holds_golden and cards.count(HIGHEST) < hand.count(HIGHEST)
    return {i - (kept and hand[i] == HIGHEST): look for i, look in raised(hand, cards).items()}


class SetPicker(Picker):
    """The selection is always a legal set. It is raised unless Pass is the current offer."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        super().__init__(view, moves)
        self._sets = [move for move in moves if move is not PASS]
        self._values = sorted({move.value for move in self._sets})
        # The weakest set that needs no joker is offered first, and whenever Pass is current.
        plain = [move.value for move in self._sets if not move.jokers]
        self.selected = self._weakest = self._whole_set(max(plain or self._values))
        # Jokers that were added on purpose stay in as the set shrinks.
        self.jokers_asked_for = 0
        # To play that set every time is a strong strategy, which Enter alone should not be.
        self.current = int(PASS in moves and len(self.selected.cards) < len(self.hand))

    def instruction(self) -> str:
        if self.current:
            return "Your turn: ↑ raises a set."
        return "Your turn." if self.view.board else "Your lead."

    def offers(self) -> list[Offer]:
        play = Offer(f"Play {set_in_words(self.selected.cards)}", self.selected)
        return [play, Offer("Pass", PASS)] if PASS in self.moves else [play]

    def looks(self) -> dict[int, Look]:
        usable = {card for move in self._sets for card in move.cards}
        looks = {index: Look.DIMMED for index, card in enumerate(self.hand) if card not in usable}
        return looks if self.current else looks | raised(self.hand, self.selected.cards)

    def step(self, direction: int) -> None:
        stops = len(self._values) + (PASS in self.moves)
        here = len(self._values) if self.current else self._values.index(self.selected.value)
        there = (here + direction) % stops
        if self.current and direction < 0:
            self._select(self._weakest)  # as the button on the left says
        elif there == len(self._values):
            self.selected, self.current = self._weakest, 1
        else:
            self._select(self._whole_set(self._values[there]))

    def resize(self, direction: int) -> None:
        """Jokers join only once every card of the value is in."""
        if self.current:
            self.current = 0
            return
        move = self.selected
        wanted = len(move.cards) + direction
        sized = [each for each in self._of_value(move.value) if len(each.cards) == wanted]
        if sized:
            kept = [each for each in sized if each.jokers >= self.jokers_asked_for]
            self.selected = min(kept or sized, key=lambda each: each.jokers)
        elif direction < 0:
            raise Refusal(f"It takes at least {counted(len(move.cards), 'card')}.")
        elif move is LONE_JOKER or move.jokers < self.hand.count(JOKER):
            raise Refusal(self._why_no_more_jokers())
        else:
            raise Refusal(f"You have no more {plural(move.value)}.")

    def jump(self, value: int) -> None:
        self._require_playable(value)
        self._select(self._whole_set(value))

    def click(self, index: int) -> None:
        """The clicked card and those on top of it; or more, if the pizza needs more."""
        value = self.hand[index]
        if value == JOKER:
            self.cycle_jokers()
            return
        self._require_playable(value)
        count = self.hand[index:].count(value)
        enough = [move for move in self._of_value(value) if move.count >= count]
        self._select(min(enough, key=lambda move: (move.jokers, move.count)))

    def cycle_jokers(self) -> None:
        """One more joker, or else as few as will do."""
        self._require_held(JOKER)
        move = self.selected
        if move is LONE_JOKER:
            raise Refusal("Choose a set for the joker to join.")
        if self.current and move.jokers:
            self._select(move)
            return
        options = self._of_value(move.value)
        counts = sorted({each.jokers for each in options})
        if len(counts) == 1:
            needed = move.jokers == self.hand.count(JOKER)
            raise Refusal(
                "This set is too small without." if needed else self._why_no_more_jokers()
            )
        jokers = counts[(counts.index(move.jokers) + 1) % len(counts)]
        fitting = [each for each in options if each.jokers == jokers]
        self._select(min(fitting, key=lambda each: abs(each.count - move.count)))
        self.jokers_asked_for = jokers

    def passing(self) -> Move:
        if PASS not in self.moves:
            raise Refusal("Whoever leads must play.")
        return PASS

    def _select(self, move: Move) -> None:
        self.selected = move
        self.current = self.jokers_asked_for = 0

    def _of_value(self, value: int) -> list[Move]:
        return [move for move in self._sets if move.value == value]

    def _whole_set(self, value: int) -> Move:
        """Every card of the value, and no joker that is not needed."""
        return max(self._of_value(value), key=lambda move: (move.count, -move.jokers))

    def _require_playable(self, value: int) -> None:
        self._require_held(value)
        if value in self._values:
            return
        if self.view.opening:
            raise Refusal("A match opens with 11s.")
        if value >= self.view.board_value:
            raise Refusal(f"{value} is not below {self.view.board_value}.")
        if any(text.startswith(f"play {value} ") for text in self.view.blocked):
            raise Refusal(self._why_no_more_jokers())
        held = set_in_words((value,) * self.hand.count(value))
        raise Refusal(f"It takes {len(self.view.board)} cards; you have only {held}.")

    def _why_no_more_jokers(self) -> str:
        if self.selected is not LONE_JOKER and VARIANTS[self.view.variant].blocks_two_jokers:
            return "Gym rules refuse a set with both jokers."
        return "Without a set, a joker goes alone."


def best_gifts_first(view: View, gifts: Sequence[Move]) -> list[Move]:
    """As the champion ranks them, since a review would fault the gifts of any rule of thumb."""
    return [each.action for each in opinions(RULESET.name, view, gifts)]


class GiftPicker(Picker):
    """The cursor leads to the first of the moves that has the cards chosen so far."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        super().__init__(view, moves)
        self._size = len(moves[0].cards)
        self._values = sorted(set(self.hand))
        self.chosen: Cards = ()
        self._cursor = self._next_card()

    def _next_card(self) -> int:
        gift = next(move.cards for move in self.moves if set(self.chosen) <= set(move.cards))
        return max(without(gift, self.chosen))

    def instruction(self) -> str:
        left = self._size - len(self.chosen)
        if not left:
            return "Ready to give."
        return f"Choose {counted(left, 'more card' if self.chosen else 'card')} to give."

    def offers(self) -> list[Offer]:
        if len(self.chosen) < self._size:
            return [Offer(f"Choose {set_in_words((self._cursor,))}", None)]
        return [Offer(f"Give {set_in_words(self.chosen)}", GIFTS[tuple(sorted(self.chosen))])]

    def looks(self) -> dict[int, Look]:
        looks = {i: Look.POINTED_AT for i, card in enumerate(self.hand) if card == self._cursor}
        return looks | raised_to_give(self.hand, self.chosen, self.view.holds_golden)

    def step(self, direction: int) -> None:
        here = self._values.index(self._cursor)
        self._cursor = self._values[(here + direction) % len(self._values)]

    def resize(self, direction: int) -> None:
        value = self._cursor
        if direction < 0:
            if not self.chosen:
                raise Refusal("No card is chosen yet.")
            # With none of this value raised, the latest choice is taken back.
            self.chosen = without(
                self.chosen, (value if value in self.chosen else self.chosen[-1],)
            )
        elif self.chosen.count(value) == self.hand.count(value):
            raise Refusal(f"You have no more {plural(value)}.")
        else:
            self.chosen = (*self.chosen, value)[-self._size :]

    def jump(self, value: int) -> None:
        self._require_held(value)
        self._cursor = value

    def click(self, index: int) -> None:
        lowering = self.looks().get(index) is Look.RAISED
        self._cursor = self.hand[index]
        self.resize(-1 if lowering else 1)

    def confirm(self) -> Move | None:
        if len(self.chosen) == self._size:
            return super().confirm()
        self.resize(1)
        if len(self.chosen) < self._size:  # so that Enter alone can finish the choice
            self._cursor = self._next_card()
        return None


class SpecialPicker(Picker):
    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        super().__init__(view, moves)
        # These two gain by the exchange, so Enter alone does not cancel it.
        self.current = int(view.roles[view.seat] in (CHEF, SOUS_CHEF))

    def instruction(self) -> str:
        return "Call it, or keep your jokers secret?"

    def offers(self) -> list[Offer]:
        special = self.moves[0]
        return [Offer(f"{special.kind.capitalize()}!", special), Offer("Keep quiet", DECLINE)]

    def looks(self) -> dict[int, Look]:
        return {} if self.current else raised(self.hand, (JOKER, JOKER))

    def step(self, direction: int) -> None:
        self.current = 1 - self.current
