"""What a Chef's Hat move gave up, from only what its player could know. docs/review.md says how."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import Final, NamedTuple

from players.chefshat.trials import Trial, try_moves
from players.judge import Judgement, Line
from players.trained.shipped import CHAMPION, opinions
from rulesets.chefshat import RULESET, Move, View
from rulesets.chefshat.cards import JOKER, POINTS_BY_PLACE, Cards, card_text, without
from rulesets.chefshat.discards import jokers_in, playable_sets
from rulesets.chefshat.moves import parse_move
from rulesets.chefshat.sampling import sample_game
from rulesets.chefshat.view import EXCHANGE, PLAY, SPECIAL, unseen_cards
from rulesets.errors import InputError, UnreadableActionError
from rulesets.rng import stream

_CANDIDATES: Final = 3
# Before the endgame, a move with less of the champion's preference is not tried as the best.
_LEAST_SHARE: Final = 0.1
# The endgame begins when the hand has this few values, or all hands this few cards.
_ENDGAME_VALUES: Final = 3
_ENDGAME_CARDS: Final = 20
_DEALS_TO_CHOOSE: Final = 20
# Each further batch is dealt only while it is unclear whether the move was a mistake.
_DEALS_TO_MEASURE: Final = (32, 32, 64, 64)
_DEALS_FOR_A_HINT: Final = 64
_STANDARD_ERRORS: Final = 2.5
# Stopping as soon as a loss passes the noise would keep the lucky estimates.
_SETTLED: Final = 1.5
# A line tells of a next discard, or of a place, only if this share of the deals had it.
_LEAST_TOLD: Final = 0.2
_PLACES: Final = ("first", "second", "third")


class _Gain(NamedTuple):
    """Of one move over another, on the same deals."""

    mean: float
    error: float  # the mean's standard error
    deals: int

    @classmethod
    def of(cls, better: Sequence[Trial], worse: Sequence[Trial]) -> "_Gain":
        gains = [a.points - b.points for a, b in zip(better, worse, strict=True)]
        mean = fmean(gains)
        # As if one more deal had differed by a place, since a few deals can all agree by chance.
        squares = sum((gain - mean) ** 2 for gain in gains) + 1
        return cls(mean, sqrt(squares) / len(gains), len(gains))

    @property
    def noise(self) -> float:
        return _STANDARD_ERRORS * self.error

    @property
    def is_clear(self) -> bool:
        return self.mean > _SETTLED * self.noise

    @property
    def is_slight(self) -> bool:
        """It is unlikely to get beyond the noise, even with all the deals to come."""
        return self.mean + self.error < self.noise * sqrt(self.deals / sum(_DEALS_TO_MEASURE))


class ChefsHatJudge:
    name = CHAMPION
    version = 2
    unit = "points"
    blunder = 0.5
    meaning = (
        "A loss is the points of the match that a move gives up if the champion then plays every "
        "seat, over deals that fit what the player could see. It explains a score and never "
        "replaces one: losses do not add up to it, and need not rank players as their results do."
    )

    def judge(self, view: View, action: str) -> Judgement | None:
        actions, blocked = _choices(view)
        if not actions or action in [move.text for move in blocked]:
            return None
        played = _legal_move(action, actions)
        best, trials = _choose(view, actions)
        if best is played:
            line = _line(view, played, trials, _place_in_reach(view, trials))
            return Judgement(_context(view), _situation(view), line, line, 0.0, 0.0)
        gain, with_best, with_played = _measure(view, best, played)
        place = _place_in_reach(view, with_best if gain.mean > 0 else with_played)
        line = _line(view, played, with_played, place)
        better = _line(view, best, with_best, place) if gain.mean > 0 else line
        # No deal can favour another move over a certain one, so one deal that it loses is proof.
        is_certain = _goes_out(view, best) or _goes_out_next(view, best)
        loss, noise = max(gain.mean, 0.0), 0.0 if is_certain else gain.noise
        return Judgement(_context(view), _situation(view), line, better, loss, noise)

    def lines(self, view: View) -> list[Line]:
        actions, _ = _choices(view)
        if not actions:
            return []
        best, _ = _choose(view, actions)
        liked = [each.action for each in opinions(RULESET.name, view, actions)]
        moves = [best, *[move for move in liked if move is not best]][:_CANDIDATES]
        trials = try_moves(view, moves, _DEALS_FOR_A_HINT, stream(0, "hint"))
        place = _place_in_reach(view, trials[0])
        first, *rest = (_line(view, *each, place) for each in zip(moves, trials, strict=True))
        return [first, *sorted(rest, key=lambda line: -line.value)]


def _choices(view: View) -> tuple[Sequence[Move], Sequence[Move]]:
    """The legal moves and the blocked ones, or neither where the seat has no choice."""
    game = sample_game(view, stream(0, "judge"))
    is_choice = view.to_move == view.seat and len(game.actions) > 1
    return (game.actions, game.blocked) if is_choice else ((), ())


def _legal_move(action: str, actions: Sequence[Move]) -> Move:
    try:
        move = parse_move(action)
    except UnreadableActionError as error:
        raise InputError(str(error)) from error
    if move not in actions:
        raise InputError(f"today's rules would not allow '{action}' there")
    return move


def _choose(view: View, actions: Sequence[Move]) -> tuple[Move, list[Trial]]:
    """The champion's move, unless another that it likes does clearly better."""
    liked, endgame = opinions(RULESET.name, view, actions), _is_endgame(view)
    moves = [move for move, share in liked[:_CANDIDATES] if endgame or share >= _LEAST_SHARE]
    # Going out takes the best place that is still open, so nothing does better.
    certain = [move for move in actions if _goes_out(view, move)]
    certain = certain or [move for move, _ in liked if _goes_out_next(view, move)]
    moves = certain[:1] or moves or [liked[0].action]
    trials = try_moves(view, moves, _DEALS_TO_CHOOSE, stream(0, "choose"))
    gains = [_Gain.of(each, trials[0]) for each in trials]
    best = max(
        range(len(moves)), key=lambda at: gains[at].mean * (gains[at].mean > gains[at].noise)
    )
    return moves[best], trials[best]


def _goes_out(view: View, move: Move) -> bool:
    return view.phase == PLAY and len(move.cards) == len(view.hand)


def _goes_out_next(view: View, move: Move) -> bool:
    """No rival can answer it, however the unseen cards lie, and it leaves one set to lead with."""
    if view.phase != PLAY or not move.cards:
        return False
    left, unseen = without(view.hand, move.cards), unseen_cards(view)
    leads = playable_sets(left, jokers_in(left), JOKER, len(left))
    answers = playable_sets(unseen, jokers_in(unseen), move.value, len(move.cards))
    return bool(leads) and not answers


def _measure(view: View, best: Move, played: Move) -> tuple[_Gain, list[Trial], list[Trial]]:
    """On other deals than chose `best`, whose luck would otherwise count as its merit."""
    rng = stream(0, "measure")
    with_best: list[Trial] = []
    with_played: list[Trial] = []
    for deals in _DEALS_TO_MEASURE:
        more = try_moves(view, (best, played), deals, rng)
        with_best += more[0]
        with_played += more[1]
        gain = _Gain.of(with_best, with_played)
        # A few deals can miss the small risk that a move takes with a place that was safe.
        is_safe = _share(with_best, len(view.finished)) == 1
        if gain.is_clear or (gain.is_slight and not is_safe):
            break
    return gain, with_best, with_played


def _line(view: View, move: Move, trials: Sequence[Trial], place: int) -> Line:
    followed = Counter(
        trial.follow_up[:length] for trial in trials for length in range(len(trial.follow_up) + 1)
    )
    likely = [each for each, count in followed.items() if count >= _LEAST_TOLD * len(trials)]
    follow_up = max(likely, key=lambda each: (len(each), followed[each]))
    texts = tuple(each.text for each in (move, *follow_up))
    points = fmean(trial.points for trial in trials)
    return Line(texts, texts, f"{_finish(view, move, trials, place)}; {points:.2f} points", points)


def _share(trials: Sequence[Trial], place: int) -> float:
    return fmean(trial.points >= POINTS_BY_PLACE[place] for trial in trials)


def _place_in_reach(view: View, trials: Sequence[Trial]) -> int:
    """Lines that are shown together all tell of this place, so that they can be compared."""
    places = range(len(view.finished), len(_PLACES))
    return next((each for each in places if _share(trials, each) >= _LEAST_TOLD), places[-1])


def _finish(view: View, move: Move, trials: Sequence[Trial], place: int) -> str:
    if _goes_out(view, move):
        return f"goes out {_PLACES[len(view.finished)]}"
    if not _share(trials, len(_PLACES) - 1):
        return "finishes last in every deal"
    finish = _PLACES[place] + " or better" * (place > len(view.finished))
    return f"finishes {finish} in {_share(trials, place):.0%} of deals"


def _is_endgame(view: View) -> bool:
    few = len(set(view.hand)) <= _ENDGAME_VALUES or sum(view.hand_sizes) <= _ENDGAME_CARDS
    return view.phase == PLAY and few


def _context(view: View) -> str:
    if view.phase != PLAY:
        return {SPECIAL: "special action", EXCHANGE: "exchange"}[view.phase]
    if _is_endgame(view):
        return "endgame"
    return "following" if view.board else "leading"


def _situation(view: View) -> str:
    facing = f"on {_figures(view.board)}" if view.board else "leading"
    return f"{facing if view.phase == PLAY else 'before play'}, holding {_figures(view.hand)}"


def _figures(cards: Cards) -> str:
    return " ".join(map(card_text, sorted(cards)))


JUDGE: Final = ChefsHatJudge()
