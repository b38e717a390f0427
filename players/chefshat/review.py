"""What a move gave up, in the champion's judgement, from only what its player could know."""

from collections.abc import Sequence
from typing import Final, NamedTuple, cast

import numpy as np

from players.chefshat.policy import ChefsHatPolicy, Decisions
from players.trained.checkpoint import Floats
from players.trained.shipped import shipped_policy
from rulesets.chefshat import RULESET, Move, View
from rulesets.chefshat.cards import POINTS_BY_PLACE
from rulesets.chefshat.engine import ChefsHat
from rulesets.chefshat.sampling import sample_game
from rulesets.errors import InputError
from rulesets.rng import stream

_DEALS: Final = 48


class Judgement(NamedTuple):
    best: Move
    loss: float  # in expected points of the match


def judge(view: View, played: Move) -> Judgement:
    """Both moves meet the same sampled deals, so that luck cancels between them."""
    champion = cast(ChefsHatPolicy, shipped_policy(RULESET.name))
    luck = stream(0, "review")
    first = sample_game(view, luck)
    actions = first.legal_actions()
    if len(actions) == 1 or played in first.blocked:
        return Judgement(played, 0.0)
    if played not in actions:
        raise InputError(f"today's rules would not allow '{played}' there")
    best = actions[int(champion.scores(view, actions).argmax())]
    if best is played:
        return Judgement(played, 0.0)
    deals = [first, *[sample_game(view, luck) for _ in range(_DEALS - 1)]]
    games = [_after(deal, move) for move in (best, played) for deal in deals]
    with_best, with_played = _outlooks(games, view.seat, champion).reshape(2, -1).mean(axis=1)
    loss = float(with_best - with_played)
    return Judgement(best, loss) if loss > 0 else Judgement(played, 0.0)


def _after(deal: ChefsHat, move: Move) -> ChefsHat:
    game = deal.clone()
    game.apply(move)
    return game


def _outlooks(games: Sequence[ChefsHat], seat: int, champion: ChefsHatPolicy) -> Floats:
    """The champion plays the rivals up to the seat's next choice, and foresees its points there."""
    points = np.zeros(len(games), np.float32)
    open_games = dict(enumerate(games))
    while True:
        for index, game in list(open_games.items()):
            while seat not in game.finished and len(game.actions) == 1:
                game.apply(game.actions[0])
            if seat in game.finished:
                points[index] = POINTS_BY_PLACE[open_games.pop(index).finished.index(seat)]
        if not open_games:
            return points
        choices = [(game.view(game.seat), game.actions) for game in open_games.values()]
        scores, forecasts = champion.judge(Decisions.of(choices))
        for row, (index, game) in enumerate(list(open_games.items())):
            if game.seat == seat:
                # No better than the best place still open, and no worse than the last.
                points[index] = np.clip(forecasts[row], 0, POINTS_BY_PLACE[len(game.finished)])
                del open_games[index]
            else:
                game.apply(game.actions[int(scores[row].argmax())])
