"""Judge each move by playing the match out over deals that agree with the view."""

from typing import Final

from rulesets.chefshat.cards import POINTS_BY_PLACE
from rulesets.chefshat.engine import ChefsHat
from rulesets.chefshat.moves import PASS, Move
from rulesets.chefshat.sampling import sample_game
from rulesets.chefshat.view import SPECIAL, View
from rulesets.rng import Rng

# Sampling a deal takes about as long as this many moves.
_NODES_FOR_A_DEAL: Final = 40


def best_move(view: View, actions: list[Move], rng: Rng, nodes: int) -> Move:
    """Sequential halving: each round spends an equal share of `nodes`, and drops the worse half.

    A node is one move applied. All moves meet the same deals, so luck cancels among them.
    """
    # Sorting is stable, so a tie goes to what Larger Value would do.
    moves = sorted(actions, key=_larger_value_rank)
    points = dict.fromkeys(moves, 0)
    rounds_left = (len(moves) - 1).bit_length()
    while len(moves) > 1:
        share = nodes // rounds_left
        spent = 0
        while spent == 0 or spent < share:
            deal = sample_game(view, rng)
            spent += _NODES_FOR_A_DEAL
            for move in moves:
                game = deal.clone()
                game.apply(move)
                spent += 1 + _play_out(game, view.seat)
                points[move] += POINTS_BY_PLACE[game.finished.index(view.seat)]
        nodes -= spent
        rounds_left -= 1
        moves.sort(key=lambda move: -points[move])
        del moves[(len(moves) + 1) // 2 :]
    return moves[0]


def _larger_value_rank(move: Move) -> tuple[bool, int, int]:
    return move is PASS, -move.index, -sum(move.cards)


def _play_out(game: ChefsHat, seat: int) -> int:
    """Everyone plays as Larger Value until the seat's place is known. Returns the moves made."""
    made = 0
    while seat not in game.finished:
        actions = game.actions
        last = len(actions) - 1
        if game.phase == SPECIAL:
            last = 0
        elif last and actions[last] is PASS:
            last -= 1
        game.apply(actions[last])
        made += 1
    return made
