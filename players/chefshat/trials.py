"""Play moves out on deals that agree with a view, with the champion in every seat.

The network's forecast would be quicker, but it errs by about as much as a typical move loses.
"""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple, cast

from players.base import AnyPlayer
from players.chefshat.policy import ChefsHatPolicy, Decisions
from players.trained.shipped import shipped_policy
from rulesets.chefshat import RULESET, Move, View
from rulesets.chefshat.cards import POINTS_BY_PLACE
from rulesets.chefshat.engine import ChefsHat
from rulesets.chefshat.moves import PLAYS
from rulesets.chefshat.sampling import sample_game
from rulesets.chefshat.view import PLAY
from rulesets.rng import Rng

_CANDIDATES: Final = 4
# With more cards in all the hands, play-outs were found to tell no more than the champion knows.
_MOST_CARDS: Final = 30
# A play-out takes about as long as this many of `monte-carlo`'s nodes for each card still held.
_NODES_FOR_A_CARD: Final = 7
_NODES_FOR_A_PLAY_OUT: Final = 50
# A move's total over the deals starts from its score times this, so that the champion's liking
# decides while the deals are few. Anything from 0.15 to 0.5 did as well.
_POINTS_FOR_A_SCORE: Final = 0.4
_MOST_DEALS_AT_ONCE: Final = 256


class Trial(NamedTuple):
    """What came of one move on one deal."""

    points: int
    follow_up: tuple[Move, ...]  # the seat's further discards, for as long as no rival answered


def best_tried(view: View, actions: Sequence[Move], rng: Rng, nodes: int) -> Move:
    """Sequential halving among the champion's favourites, with equal `nodes` for each round."""
    scores = shipped_policy(RULESET.name).scores(view, actions).tolist()
    points = dict(zip(actions, [_POINTS_FOR_A_SCORE * each for each in scores], strict=True))
    moves = sorted(actions, key=lambda move: -points[move])[:_CANDIDATES]
    if (cards := sum(view.hand_sizes)) > _MOST_CARDS:
        return moves[0]
    rounds = (len(moves) - 1).bit_length()
    cost = _NODES_FOR_A_PLAY_OUT + _NODES_FOR_A_CARD * cards
    for _ in range(rounds):
        deals = nodes // (rounds * len(moves) * cost)
        for done in range(0, deals, _MOST_DEALS_AT_ONCE):
            tried = try_moves(view, moves, min(deals - done, _MOST_DEALS_AT_ONCE), rng)
            for move, trials in zip(moves, tried, strict=True):
                points[move] += sum(trial.points for trial in trials)
        moves.sort(key=lambda move: -points[move])
        del moves[(len(moves) + 1) // 2 :]
    return moves[0]


def try_moves(view: View, moves: Sequence[Move], deals: int, rng: Rng) -> list[list[Trial]]:
    """By move and deal. All moves meet the same deals, so that luck cancels between them."""
    dealt = [sample_game(view, rng) for _ in range(deals)]
    by_move = [[_after(deal, move) for deal in dealt] for move in moves]
    play_out([game for games in by_move for game in games], view.seat, {})
    return [[_trial(game, view) for game in games] for games in by_move]


def _after(deal: ChefsHat, move: Move) -> ChefsHat:
    game = deal.clone()
    game.apply(move)
    return game


def play_out(games: list[ChefsHat], seat: int, seated: Mapping[int, AnyPlayer]) -> None:
    """Until the seat's place is known, with the champion wherever nobody is `seated`.

    All games move in step, since the network is far quicker on many decisions at once.
    """
    champion = cast(ChefsHatPolicy, shipped_policy(RULESET.name))
    while games := [game for game in games if _reaches_a_choice(game, seat, seated)]:
        scores, _ = champion.judge(Decisions.at(games))
        for game, pick in zip(games, scores.argmax(axis=1).tolist(), strict=True):
            game.apply(game.actions[pick])


def _reaches_a_choice(game: ChefsHat, seat: int, seated: Mapping[int, AnyPlayer]) -> bool:
    """Take the moves that need no champion. False once the seat's place is known."""
    while seat not in game.finished:
        if len(game.actions) == 1:
            game.apply(game.actions[0])
        elif player := seated.get(game.seat):
            game.apply(player.choose(game.view(game.seat), game.actions))
        else:
            return True
    return False


def _trial(game: ChefsHat, view: View) -> Trial:
    follow_up = []
    for event in game.history[len(view.history) + 1 :] if view.phase == PLAY else ():
        if event.kind == "play":
            if event.seat != view.seat:
                break
            follow_up.append(PLAYS[event.cards])
    return Trial(POINTS_BY_PLACE[game.finished.index(view.seat)], tuple(follow_up))
