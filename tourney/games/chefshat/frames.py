"""Every position of a Chef's Hat game, worked out from its log. No move is checked."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, Final, NamedTuple

from rulesets.chefshat.cards import (
    EMPTY_BOARD,
    JOKER,
    POINTS_BY_PLACE,
    ROLE_NAMES,
    SEATS,
    Cards,
    card_text,
    without,
)
from rulesets.chefshat.exchange import partner_of, swap_in_place
from rulesets.chefshat.positions import position_before_deal
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import EXCHANGE, GAME_OVER, MATCH_OVER, PLAY, SPECIAL, Event, View
from tourney.results.replay.frames import Frame, Outline, Span
from tourney.util.text import counted

CHAPTER: Final = "match"
_SPECIAL_ACTIONS: Final = ("dinner is served", "food fight", "decline")
# The kinds of event that are a seat's action. The others follow from one.
_ACTIONS: Final = ("play", "pass", "resign", *_SPECIAL_ACTIONS)
_NO_CARDS: Final[tuple[Cards, ...]] = ((),) * SEATS


class Position(NamedTuple):
    """The table with nothing hidden."""

    public: View  # as the seat to move knows it, less its cards
    hands: tuple[Cards, ...] = _NO_CARDS  # as they lie
    gave: tuple[Cards, ...] = _NO_CARDS
    received: tuple[Cards, ...] = _NO_CARDS
    golden: int | None = None  # the seat that holds it

    def view(self, seat: int) -> View:
        """What the engine showed that seat, except that `blocked` is always empty."""
        view = self.public._replace(
            seat=seat,
            hand=self.hands[seat],
            holds_golden=seat == self.golden,
            gave=self.gave[seat],
            received=self.received[seat],
        )
        if seat == view.to_move:
            return view
        if view.phase in (SPECIAL, EXCHANGE):
            return view._replace(phase=EXCHANGE, to_move=None)
        return view._replace(refusals=0)


def read_frames(log: Mapping[str, Any]) -> list[Frame]:
    table, frames = _Table(log["options"]), []
    for match in log["matches"]:
        is_first = not table.view.match
        if not is_first:
            frames.append(table.frame(table.view.finished[-1], "deal"))
        table.deal(match)
        if is_first and log.get("position"):
            table.go_to(log["position"])
        frames += table.play(match)
    if log["to_move"] is None:
        table.change(phase=GAME_OVER)
    return [*frames, table.frame(log["to_move"])]


def read_outlines(log: Mapping[str, Any]) -> list[Outline]:
    seen: Any = log["position"]["view"] if log.get("position") else {"match": 1, "history": ()}
    outlines: list[Outline] = []
    for index, match in enumerate(log["matches"]):
        number, skipped = seen["match"] + index, 0 if index else len(seen["history"])
        if index:
            outlines.append((number - 1, log["matches"][index - 1]["order"][-1], "deal"))
        # An aside comes before the event at its place.
        steps = [*match["asides"]]
        for place, (kind, seat, cards) in enumerate(match["events"][skipped:], start=skipped):
            if kind in _ACTIONS:
                steps.append((place, seat, _action_text(kind, *cards)))
        outlines += [(number, seat, text) for _, seat, text in sorted(steps, key=itemgetter(0))]
    return outlines


@cache
def _action_text(kind: str, *cards: int) -> str:
    return " ".join([kind, *map(card_text, cards)])


def view_at(frames: Sequence[Frame], step: int) -> View | None:
    position: Position = frames[step].position
    seat = position.public.to_move
    if seat is None:
        return None
    view = position.view(seat)
    stalled = max(view.pass_streaks[seat], view.refusals)
    is_drawn = view.phase == PLAY and stalled >= VARIANTS[view.variant].draws_move_after
    return None if is_drawn or seat in view.resigned else view


def spans(frames: Sequence[Frame]) -> list[Span]:
    found = []
    for match, of_match in groupby(range(len(frames)), lambda step: frames[step].chapter):
        steps = list(of_match)
        first, last = (frames[step].position.public for step in (steps[0], steps[-1]))
        opening = position_before_deal(first) if _is_just_dealt(first) else None
        losers = last.finished[-1:] if last.phase in (MATCH_OVER, GAME_OVER) else ()
        if first.phase != MATCH_OVER:
            found.append(Span("match", f"match {match}", steps[0], steps[-1], opening, losers))
    return found


def _is_just_dealt(view: View) -> bool:
    """A log that begins at a position may begin later in a match."""
    return all(event.kind in ("deal", "start") for event in view.history)


def cards_of(action: str) -> Cards:
    """Those that a text form plays or gives."""
    kind, *names = action.split() or [""]
    if kind not in ("play", "give"):
        return ()
    return tuple(JOKER if name == card_text(JOKER) else int(name) for name in names)


class _Table:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.rules = VARIANTS[options["variant"]]
        blank = View._make([()] * len(View._fields))
        self.position = Position(
            blank._replace(**options, match=0, last_discarder=0, points=(0,) * SEATS)
        )

    @property
    def view(self) -> View:
        return self.position.public

    def change(self, **fields: Any) -> None:
        self.position = self.position._replace(public=self.view._replace(**fields))

    def frame(self, seat: int | None, action: str = "", secret: bool = False) -> Frame:
        view = self.view._replace(
            phase=SPECIAL if action in _SPECIAL_ACTIONS else self.view.phase,
            to_move=None if self.view.phase in (MATCH_OVER, GAME_OVER) else seat,
            hand_sizes=tuple(map(len, self.position.hands)),
        )
        words = f"{action} (refused)" if secret and view.phase == PLAY else action
        position = self.position._replace(public=view)
        return Frame(position, view.match, view.pizza, seat, action, words, secret)

    def play(self, match: Mapping[str, Any]) -> Iterator[Frame]:
        yield from self._asides(match)
        for kind, seat, cards in match["events"][len(self.view.history) :]:
            if kind in _ACTIONS:
                yield self.frame(seat, _action_text(kind, *cards))
            self._follow(Event(kind, seat, tuple(cards)), match)
            yield from self._asides(match)

    def _asides(self, match: Mapping[str, Any]) -> Iterator[Frame]:
        for events_before, actor, action in match["asides"]:
            if events_before == len(self.view.history):
                yield self.frame(actor, action, secret=True)
                self._follow_aside(actor, action)

    def go_to(self, position: Mapping[str, Any]) -> None:
        """A log's first match goes on from its position, with the hands as they were there."""
        seen = {name: _as_tuples(value) for name, value in position["view"].items()}
        private = dict.fromkeys(("seat", "hand", "holds_golden", "gave", "received", "blocked"), ())
        seen["history"] = tuple(Event(**event) for event in seen["history"])
        seen["phase"] = EXCHANGE if seen["phase"] == SPECIAL else seen["phase"]
        self.change(**seen | private)
        gave, received = _as_tuples(position["gave"]), _NO_CARDS
        if Event("exchange") in self.view.history:
            received = tuple(gave[partner_of(seat, self.view.roles)] for seat in range(SEATS))
        self.position = self.position._replace(gave=gave, received=received)

    def deal(self, match: Mapping[str, Any]) -> None:
        golden = match["golden"] if match["golden"] >= 0 else None
        self.position = Position(self.view, tuple(map(tuple, match["hands"])), golden=golden)
        self._clear_board()
        before = self.view.past_orders[-1] if self.view.past_orders else ()
        self.change(
            match=self.view.match + 1,
            pizza=1,
            phase=EXCHANGE,
            opening=True,
            pass_streaks=(0,) * SEATS,
            finished=(),
            roles=tuple(map(before.index, sorted(before))),
            refusals=0,
            history=(),
        )

    def _follow_aside(self, seat: int, action: str) -> None:
        if self.view.phase == PLAY:
            self.change(refusals=self.view.refusals + 1)
        else:
            gave = _with(self.position.gave, seat, cards_of(action))
            self.position = self.position._replace(gave=gave)

    def _follow(self, event: Event, match: Mapping[str, Any]) -> None:
        self.change(history=(*self.view.history, event))
        view = self.view
        match event:
            case Event("play" | "pass", int(seat), cards):
                streak = 0 if cards else view.pass_streaks[seat] + 1
                self.change(
                    opening=False,
                    refusals=0,
                    passed=_with(view.passed, seat, not cards),
                    pass_streaks=_with(view.pass_streaks, seat, streak),
                )
                if cards:
                    self._discard(seat, cards)
            case Event("pizza"):
                self._clear_board()
                self.change(pizza=view.pizza + 1)
            case Event("out", seat):
                self.change(finished=(*view.finished, seat))
            case Event("resign", seat):
                self.change(resigned=(*view.resigned, seat))
            case Event("food fight"):
                self.change(roles=tuple(match["roles"]))
            case Event("exchange"):
                self._exchange(tuple(map(tuple, match["gave"])))
            case Event("start", seat):
                self.change(phase=PLAY)
                if self.position.golden is not None:
                    self.position = self.position._replace(golden=seat)
            case Event("match over"):
                self._score(tuple(match["order"]))

    def _exchange(self, gave: tuple[Cards, ...]) -> None:
        received = tuple(gave[partner_of(seat, self.view.roles)] for seat in range(SEATS))
        hands = tuple(map(swap_in_place, self.position.hands, gave, received))
        if self.rules.sorts_after_exchange:
            hands = tuple(tuple(sorted(hand)) for hand in hands)
        self.position = self.position._replace(hands=hands, gave=gave, received=received)

    def _discard(self, seat: int, cards: Cards) -> None:
        hand = self.position.hands[seat]
        left = without(hand, cards)
        self.change(
            board=without(hand[::-1], left)[::-1],  # in the order in which they lay
            board_value=self.rules.lone_joker_value if cards == (JOKER,) else cards[0],
            last_discarder=seat,
        )
        hands = _with(self.position.hands, seat, tuple(sorted(left)))
        self.position = self.position._replace(hands=hands, golden=None)

    def _clear_board(self) -> None:
        self.change(board=(), board_value=EMPTY_BOARD, passed=(False,) * SEATS)

    def _score(self, order: tuple[int, ...]) -> None:
        won = [POINTS_BY_PLACE[order.index(seat)] for seat in range(SEATS)]
        self.change(
            phase=MATCH_OVER,
            finished=order,
            past_orders=(*self.view.past_orders, order),
            points=tuple(map(sum, zip(self.view.points, won, strict=True))),
        )


def _as_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _as_tuples(each) for name, each in value.items()}
    return tuple(map(_as_tuples, value)) if isinstance(value, list | tuple) else value


def _with(by_seat: tuple[Any, ...], seat: int, value: Any) -> tuple[Any, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def figures(cards: Cards) -> str:
    return " ".join(map(card_text, sorted(cards)))


def tell(frames: Sequence[Frame], step: int, names: Sequence[str]) -> Iterator[str]:
    frame, earlier = frames[step], frames[step - 1] if step else None
    position: Position = frame.position
    view, width = position.public, max(map(len, names))
    is_new = earlier is None or earlier.chapter != frame.chapter
    if is_new:
        is_dealt = _is_just_dealt(view)
        yield f"\nMatch {view.match}" + ("" if is_dealt else ", from a position")
        for seat, hand in enumerate(position.hands):
            cards = figures(hand) or "no cards"
            role = f"  ({ROLE_NAMES[view.roles[seat]]})" if view.roles else ""
            yield f"  {names[seat]:{width}}  {'is dealt' if is_dealt else 'holds'} {cards}{role}"
    elif earlier and position.received != earlier.position.received:
        for seat, got in enumerate(position.received):
            trade = f"gets {figures(got)} for {figures(position.gave[seat])}"
            yield f"  {names[seat]:{width}}  {trade}"
    if view.phase in (MATCH_OVER, GAME_OVER):
        yield "  Result"
        for place, seat in enumerate(view.finished):
            total = counted(view.points[seat], "point")
            yield f"  {place + 1:>5}.  {names[seat]:{width}}  +{POINTS_BY_PLACE[place]}, {total}"
    elif frame.seat is not None:
        is_fresh = view.history[-1].kind in ("start", "pizza") and not view.refusals
        if view.phase == PLAY and (is_fresh or is_new):
            yield f"  Pizza {view.pizza}" + (f", on {figures(view.board)}" if view.board else "")
        held = figures(position.hands[frame.seat])
        yield f"  {step + 1:>6}  {names[frame.seat]:{width}}  {frame.words:<22}  hand: {held}"
