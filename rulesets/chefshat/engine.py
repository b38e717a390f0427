"""The Chef's Hat state machine, for both variants."""

from typing import Any, Final

from mypy_extensions import mypyc_attr

from rulesets.chefshat.cards import (
    CHEF,
    DECK,
    DISHWASHER,
    EMPTY_BOARD,
    HAND_SIZE,
    HIGHEST,
    JOKER,
    JOKERS_IN_DECK,
    POINTS_BY_PLACE,
    SEATS,
    SOUS_CHEF,
    WAITER,
    Cards,
)
from rulesets.chefshat.discards import (
    after_discard,
    in_slot_order,
    jokers_in,
    opening_sets,
    playable_sets,
)
from rulesets.chefshat.exchange import (
    GIFT_SIZE_BY_ROLE,
    opposite_role,
    partner_of,
    possible_gifts,
    swap_in_place,
)
from rulesets.chefshat.moves import (
    DEAL,
    DECLINE,
    DINNER_IS_SERVED,
    FOOD_FIGHT,
    LONE_JOKER,
    MOVES_BY_INDEX,
    PASS,
    Move,
)
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import EXCHANGE, GAME_OVER, MATCH_OVER, PLAY, SPECIAL, Event, View
from rulesets.errors import IllegalActionError
from rulesets.game import Game, MatchResult, SeatResult, as_json
from rulesets.override import override
from rulesets.rng import Rng, stream

NOBODY: Final = -1
LOG_FORMAT: Final = 2

# By seat and move index. Sharing them saves making an event on every turn.
_TURN_EVENTS: Final = [
    [Event(move.kind, seat, move.cards) for move in MOVES_BY_INDEX] for seat in range(SEATS)
]
_PIZZA_EVENTS: Final = [Event("pizza", seat) for seat in range(SEATS)]
_OUT_EVENTS: Final = [Event("out", seat) for seat in range(SEATS)]
_DEAL_EVENT: Final = Event("deal")
_EXCHANGE_EVENT: Final = Event("exchange")
_START_EVENTS: Final = [Event("start", seat) for seat in range(SEATS)]
_END_EVENT: Final = Event("match over")
_ONLY_PASS: Final[tuple[Move, ...]] = (PASS,)
# A set of seats is a number with a bit for each.
_ALL_SEATS: Final = (1 << SEATS) - 1
_BY_SEAT: Final[list[tuple[bool, ...]]] = [
    tuple([bool(seats >> seat & 1) for seat in range(SEATS)]) for seats in range(_ALL_SEATS + 1)
]
_RESULT_BY_PLACE: Final = [
    MatchResult(points, place == 0) for place, points in enumerate(POINTS_BY_PLACE)
]
# Calling `View` itself runs interpreted code, which would be a third of what a view costs.
_new_record: Final[Any] = tuple.__new__


# This makes it picklable when compiled. With `serializable` alone, a call from Python would skip
# `__init__` in mypyc 2.5.
@mypyc_attr(allow_interpreted_subclasses=True)
class ChefsHat(Game[View, Move]):
    """A game of several matches. It stands before its first deal until `deal` is called."""

    def __init__(
        self, variant: str, matches: int | None, target: int | None, seed: int, logging: bool
    ) -> None:
        super().__init__()
        self.rules = VARIANTS[variant]
        self.matches = matches
        self.target = target
        self.seed = seed
        self.logging = logging
        self.until = ""  # "match" when the game ends with the next match to end
        self.first_position: dict[str, Any] | None = None  # where the log begins, if not at a seed
        self.match_logs: tuple[dict[str, Any], ...] = ()
        self.match = 0
        self.points: tuple[int, ...] = (0,) * SEATS
        self.past_orders: tuple[tuple[int, ...], ...] = ()
        self.roles: tuple[int, ...] = ()
        self.resigned: tuple[int, ...] = ()
        self.last_discarder = 0  # outlives the match: in gym it leads after four passes

        self.phase = MATCH_OVER
        self.dealt: tuple[Cards, ...] = ()
        self.dealt_golden = NOBODY
        # For the log, the actions that leave no event: (events so far, seat, text).
        self.asides: tuple[tuple[int, int, str], ...] = ()
        self.hands: list[Cards] = []  # always sorted
        self.unsorted: list[Cards] = []  # a hand as it lies after the exchange, or empty
        self.gave: list[Cards] = []
        self.received: list[Cards] = []
        self.golden_holder = NOBODY
        self.drawn_starter = 0  # where the search for a joker holder begins
        self.luck = Rng(0)  # for moves drawn at random
        self.opening = True
        self.pizza = 1
        self.board: Cards = ()
        self.board_value = EMPTY_BOARD
        self.acted = 0  # a set of seats, as is the next
        self.passed = 0
        self.pass_streaks: list[int] = []
        self.finished: tuple[int, ...] = ()
        self.history: list[Event] = []
        self.recent_from = 0

        self.actions: tuple[Move, ...] = ()
        self.blocked: tuple[Move, ...] = ()
        self.refusals = 0

    @override
    def legal_actions(self) -> tuple[Move, ...]:
        return self.actions

    @override
    def apply(self, action: Move) -> None:
        if not _is_among(action, self.actions) and action not in self.blocked:
            raise IllegalActionError(f"'{action}' is not legal now")
        self.recent_from = len(self.history)
        if self.phase == PLAY:
            self._take_turn(action)
        elif self.phase == EXCHANGE:
            self._log_aside(action)
            self.gave[self.seat] = action.cards
            self.continue_exchange()
        elif self.phase == SPECIAL:
            self._take_special(action)
        else:
            self.deal()
        self.offer_actions()

    @override
    def resign(self) -> None:
        self.recent_from = len(self.history)
        self.resigned += (self.seat,)
        self.history.append(Event("resign", self.seat))
        self.offer_actions()

    @override
    def end_after(self, until: str) -> None:
        self.until = until

    # Before the first move

    def deal(self) -> None:
        """Shuffle and begin the next match. Its cards depend on the seed and its number alone."""
        rng = stream(self.seed, "deal", self.match + 1)
        deck = list(DECK)
        rng.shuffle(deck)
        elevens = [position for position, card in enumerate(deck) if card == HIGHEST]
        hands = [
            tuple(sorted(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])) for seat in range(SEATS)
        ]
        self.begin_match(hands, rng.choice(elevens) // HAND_SIZE, rng.below(SEATS))

    def begin_match(self, hands: list[Cards], golden_holder: int, drawn_starter: int) -> None:
        self.match += 1
        self.luck = stream(self.seed, "drawn moves", self.match)
        self.dealt = tuple(hands)
        self.hands = hands
        self.unsorted = [()] * SEATS
        self.gave = [()] * SEATS
        self.received = [()] * SEATS
        self.golden_holder = golden_holder if self.rules.golden_eleven else NOBODY
        self.dealt_golden = self.golden_holder
        self.asides = ()
        self.drawn_starter = drawn_starter
        self.opening = True
        self.pizza = 1
        self._clear_board()
        self.pass_streaks = [0] * SEATS
        self.finished = ()
        self.history = [_DEAL_EVENT]
        self.recent_from = 0
        if not self.past_orders:
            self._begin_play()
            return
        self.roles = tuple([self.past_orders[-1].index(seat) for seat in range(SEATS)])
        for seat in range(SEATS):
            if self.rules.special_actions and hands[seat].count(JOKER) == JOKERS_IN_DECK:
                self.phase = SPECIAL
                self.seat = seat
                return
        self.continue_exchange()

    def _take_special(self, move: Move) -> None:
        if move is DECLINE:
            self._log_aside(move)
        else:
            self.history.append(Event(move.kind, self.seat))
        if move is DINNER_IS_SERVED:
            self._begin_play()
            return
        if move is FOOD_FIGHT:
            self.roles = tuple([opposite_role(role) for role in self.roles])
        self.continue_exchange()

    def continue_exchange(self) -> None:
        """Ask whoever has yet to choose. No card moves until both have, so neither can peek."""
        for role in (CHEF, SOUS_CHEF):
            if not self.gave[self.roles.index(role)]:
                self.phase = EXCHANGE
                self.seat = self.roles.index(role)
                return
        for role in (WAITER, DISHWASHER):
            seat = self.roles.index(role)
            self.gave[seat] = self.hands[seat][: GIFT_SIZE_BY_ROLE[role]]
        holder = self.golden_holder
        if holder != NOBODY and self.gave[holder].count(HIGHEST) == self.hands[holder].count(
            HIGHEST
        ):
            self.golden_holder = partner_of(holder, self.roles)
        for seat in range(SEATS):
            self.received[seat] = self.gave[partner_of(seat, self.roles)]
            slots = swap_in_place(self.hands[seat], self.gave[seat], self.received[seat])
            self.hands[seat] = tuple(sorted(slots))
            if not self.rules.sorts_after_exchange:
                self.unsorted[seat] = slots
        self.history.append(_EXCHANGE_EVENT)
        self._begin_play()

    def _begin_play(self) -> None:
        self.phase = PLAY
        if self.rules.golden_eleven:
            self.seat = self.golden_holder
        else:
            self.seat = self.drawn_starter
            while JOKER not in self.hands[self.seat]:
                self.seat = (self.seat + 1) % SEATS
        self.history.append(_START_EVENTS[self.seat])

    # What the seat to move may do

    def offer_actions(self) -> None:
        """Work out the legal actions, once for each decision."""
        self.blocked = ()
        if self.phase == PLAY:
            self.actions = self.turn_moves()
            if self.move_is_drawn():
                self.actions = (self.luck.choice(self.actions),)
            elif self.rules.blocks_two_jokers:
                self.blocked = self.blocked_moves()
        elif self.phase == EXCHANGE:
            size = GIFT_SIZE_BY_ROLE[self.roles[self.seat]]
            self.actions = possible_gifts(self.hands[self.seat], size)
        elif self.phase == SPECIAL:
            special = FOOD_FIGHT if self.roles[self.seat] == DISHWASHER else DINNER_IS_SERVED
            self.actions = (special, DECLINE)
        else:
            self.actions = () if self.over else (DEAL,)
        if self.resigned and self.seat in self.resigned:
            # The last action is the one that does least: pass, decline, or the weakest cards.
            self.actions = self.actions[-1:]
            self.blocked = ()

    def turn_moves(self) -> tuple[Move, ...]:
        """The plays in index order, then the pass."""
        hand = self.hands[self.seat]
        jokers = jokers_in(hand)
        if self.opening:
            moves = opening_sets(hand, jokers)
        else:
            usable = 1 if jokers > 1 and self.rules.blocks_two_jokers else jokers
            moves = playable_sets(hand, usable, self.board_value, len(self.board))
            if jokers and not self.board:
                moves += (LONE_JOKER,)
        if self.board or self.rules.leader_may_pass:
            moves += _ONLY_PASS
        return moves

    def blocked_moves(self) -> tuple[Move, ...]:
        hand = self.hands[self.seat]
        if self.opening or jokers_in(hand) < JOKERS_IN_DECK:
            return ()
        moves = playable_sets(hand, JOKERS_IN_DECK, self.board_value, len(self.board))
        return tuple([move for move in moves if move.jokers == JOKERS_IN_DECK])

    def move_is_drawn(self) -> bool:
        limit = self.rules.draws_move_after
        return self.pass_streaks[self.seat] >= limit or self.refusals >= limit

    # Playing

    def _take_turn(self, move: Move) -> None:
        if self.blocked and move in self.blocked:
            self._log_aside(move)
            self.refusals += 1
            return
        seat = self.seat
        self.refusals = 0
        self.opening = False
        self.acted |= 1 << seat
        self.history.append(_TURN_EVENTS[seat][move.index])
        if move is PASS:
            self.passed |= 1 << seat
            self.pass_streaks[seat] += 1
        else:
            self._discard(seat, move)
        if self._pizza_is_done():
            self._clear_board()
            self.pizza += 1
            self.seat = self._first_still_in(self.last_discarder)
            self.history.append(_PIZZA_EVENTS[self.seat])
        else:
            self.seat = self._first_still_in(seat + 1)
        if len(self.finished) == SEATS - 1:
            self._end_match()

    def _discard(self, seat: int, move: Move) -> None:
        self.board = move.cards
        if self.unsorted[seat]:
            self.board = in_slot_order(self.unsorted[seat], move)
            self.unsorted[seat] = ()
        self.board_value = self.rules.lone_joker_value if move is LONE_JOKER else move.value
        self.hands[seat] = after_discard(self.hands[seat], move)
        self.pass_streaks[seat] = 0
        self.last_discarder = seat
        self.golden_holder = NOBODY  # it went out with the match's first set
        if not self.hands[seat]:
            self.finished += (seat,)
            self.history.append(_OUT_EVENTS[seat])

    def _pizza_is_done(self) -> bool:
        still_in = _ALL_SEATS ^ self.passed
        for seat in self.finished:
            still_in &= ~(1 << seat)
        if still_in & (still_in - 1):  # two or more
            return False
        if self.rules.last_cards_are_answered:
            return not still_in & ~(1 << self.last_discarder)
        return not still_in & ~self.acted

    def _first_still_in(self, seat: int) -> int:
        """Clockwise from `seat` itself, the first that has cards and has not passed."""
        seat %= SEATS
        while self.passed >> seat & 1 or not self.hands[seat]:
            seat = (seat + 1) % SEATS
        return seat

    def _clear_board(self) -> None:
        self.board = ()
        self.board_value = EMPTY_BOARD
        self.acted = 0
        self.passed = 0

    def _end_match(self) -> None:
        order = (*self.finished, self.seat)
        self.finished = order
        self.past_orders += (order,)
        self.points = tuple(
            [self.points[seat] + POINTS_BY_PLACE[order.index(seat)] for seat in range(SEATS)]
        )
        self.history.append(_END_EVENT)
        if self.logging:
            self.match_logs += (self._match_log(),)
        self.over = bool(self.until) or self.has_run_its_course()
        self.phase = GAME_OVER if self.over else MATCH_OVER

    def has_run_its_course(self) -> bool:
        if self.target is not None:
            return max(self.points) >= self.target
        return self.matches is not None and self.match >= self.matches

    # Looking at the game

    @override
    def view(self, seat: int) -> View:
        hands = self.hands
        phase = self.phase
        deciding = seat == self.seat
        to_move: int | None = self.seat
        if phase != PLAY and not (deciding and phase in (SPECIAL, EXCHANGE)):
            to_move = None
            phase = EXCHANGE if phase == SPECIAL else phase
        fields = (
            seat,
            self.rules.name,
            self.matches,
            self.target,
            self.match,
            self.pizza,
            phase,
            to_move,
            self.unsorted[seat] or hands[seat],
            seat == self.golden_holder,
            self.opening,
            self.board,
            self.board_value,
            self.last_discarder,
            (len(hands[0]), len(hands[1]), len(hands[2]), len(hands[3])),
            _BY_SEAT[self.passed],
            tuple(self.pass_streaks),
            self.finished,
            self.resigned,
            self.roles,
            self.points,
            self.past_orders,
            self.gave[seat],
            self.received[seat],
            tuple([move.text for move in self.blocked]) if deciding and self.blocked else (),
            self.refusals if deciding else 0,
            tuple(self.history),
        )
        view: View = _new_record(View, fields)
        return view

    @override
    def recent_events(self) -> list[Event]:
        return self.history[self.recent_from :]

    @override
    def results(self) -> list[SeatResult]:
        orders = self.past_orders[-1:] if self.until else self.past_orders
        results = []
        for seat in range(SEATS):
            places = [order.index(seat) for order in orders]
            matches = tuple([_RESULT_BY_PLACE[place] for place in places])
            points = matches[0].score if self.until else self.points[seat]
            # Whoever resigns ranks below all who played on for longer.
            stayed = self.resigned.index(seat) if seat in self.resigned else SEATS
            tie_break = 0 if self.target is None else -places[-1]
            results.append(SeatResult(points, (stayed, points, tie_break), matches))
        return results

    @override
    def log(self) -> dict[str, Any]:
        """With the match under way, if there is one, so that a game can be watched."""
        under_way = self.logging and self.phase not in (MATCH_OVER, GAME_OVER)
        return {
            "format": LOG_FORMAT,
            "options": {"variant": self.rules.name, "matches": self.matches, "target": self.target},
            "until": self.until,
            "position": self.first_position,
            "matches": self.match_logs + ((self._match_log(),) if under_way else ()),
            "to_move": None if self.over else self.seat,
        }

    def begin_log_here(self) -> None:
        """The first match's `hands` are then those of now, and its earlier events are no steps."""
        self.dealt = tuple([self.unsorted[seat] or self.hands[seat] for seat in range(SEATS)])
        self.dealt_golden = self.golden_holder
        self.asides = ()
        self.recent_from = 0
        self.match_logs = (self._match_log(),) if self.phase == MATCH_OVER else ()
        self.first_position = {"view": as_json(self.view(self.seat)), "gave": tuple(self.gave)}

    def _match_log(self) -> dict[str, Any]:
        return {
            "hands": self.dealt,
            "golden": self.dealt_golden,
            "roles": self.roles,
            "gave": tuple(self.gave),
            "events": tuple(self.history),
            "asides": self.asides,
            "order": self.finished,
        }

    def _log_aside(self, move: Move) -> None:
        if self.logging:
            self.asides += ((len(self.history), self.seat, move.text),)

    @override
    def clone(self) -> "ChefsHat":
        twin = ChefsHat(self.rules.name, self.matches, self.target, self.seed, self.logging)
        twin.until = self.until
        twin.seat = self.seat
        twin.over = self.over
        twin.first_position = self.first_position
        twin.match_logs = self.match_logs
        twin.match = self.match
        twin.points = self.points
        twin.past_orders = self.past_orders
        twin.roles = self.roles
        twin.resigned = self.resigned
        twin.last_discarder = self.last_discarder
        twin.phase = self.phase
        twin.dealt = self.dealt
        twin.dealt_golden = self.dealt_golden
        twin.asides = self.asides
        twin.hands = self.hands.copy()
        twin.unsorted = self.unsorted.copy()
        twin.gave = self.gave.copy()
        twin.received = self.received.copy()
        twin.golden_holder = self.golden_holder
        twin.drawn_starter = self.drawn_starter
        twin.luck = self.luck.clone()
        twin.opening = self.opening
        twin.pizza = self.pizza
        twin.board = self.board
        twin.board_value = self.board_value
        twin.acted = self.acted
        twin.passed = self.passed
        twin.pass_streaks = self.pass_streaks.copy()
        twin.finished = self.finished
        twin.history = self.history.copy()
        twin.recent_from = self.recent_from
        twin.actions = self.actions
        twin.blocked = self.blocked
        twin.refusals = self.refusals
        return twin


def _is_among(move: Move, moves: tuple[Move, ...]) -> bool:
    """Compiled, `in` would ask each of the others whether it is equal."""
    for each in moves:  # noqa: SIM110
        if each is move:
            return True
    return False
