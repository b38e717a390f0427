"""The cheap player that the fit measures decks with."""

from players.spire.search.positions import (
    MOST_CARDS_IN_A_TURN,
    is_searched,
    luck_used,
    routine_pick,
    sensible_moves,
)
from players.spire.search.turn import TurnSearch
from rulesets.rng import Rng
from rulesets.spire.actions import END_TURN
from rulesets.spire.fight.state import Fight


def play_quickly(fight: Fight, rng: Rng, nodes: int) -> None:
    """Play a fight to its end, without potions. Even under Runic Dome it sees the intents."""
    while not fight.result:
        asking = fight.asking
        if asking is not None and not is_searched(asking.pick):
            fight.apply(routine_pick(asking))
        elif asking is None and fight.cards_played >= MOST_CARDS_IN_A_TURN:
            fight.apply(END_TURN)
        else:
            _follow_the_best_line(fight, rng, nodes)


def _follow_the_best_line(fight: Fight, rng: Rng, nodes: int) -> None:
    """Found in one sample, and followed only until it meets chance."""
    guess = fight.clone()
    rng.shuffle(guess.draw)
    guess.luck.chance = Rng(rng.next64())
    guess.luck.shuffles = Rng(rng.next64())
    line = TurnSearch(guess, sensible_moves(guess, False), nodes, 0.0).lines[0]
    before = luck_used(fight)
    for each in line.moves:
        fight.apply(each)
        if fight.result or luck_used(fight) != before:
            return
    if fight.asking is None and fight.turn == guess.turn:
        fight.apply(END_TURN)
