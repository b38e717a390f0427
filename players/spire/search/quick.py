"""The cheap player that the fit measures decks with, and the judge plays fights out with."""

from players.spire.search.positions import (
    MOST_CARDS_IN_A_TURN,
    is_branched,
    luck_used,
    routine_pick,
    sensible_moves,
)
from players.spire.search.turn import TurnSearch, collector_paused
from rulesets.rng import Rng
from rulesets.spire.actions import END_TURN
from rulesets.spire.fight.state import Fight
from rulesets.spire.luck.independent_fight import own_streams


def play_quickly(fight: Fight, rng: Rng, nodes: int) -> None:
    """Play a fight to its end, without potions. Even under Runic Dome it sees the intents."""
    while not fight.result:
        play_cards(fight, rng, nodes, 0.0)
        if not fight.result:
            fight.apply(END_TURN)


def play_cards(fight: Fight, rng: Rng, nodes: int, potion_price: float) -> None:
    """Until the fight is over or the turn should be ended. It uses potions if they have a price."""
    while not fight.result:
        asking = fight.asking
        if asking is not None and not is_branched(asking.pick):
            fight.apply(routine_pick(fight, asking))
            continue
        too_long = asking is None and fight.cards_played >= MOST_CARDS_IN_A_TURN
        if too_long or _follow_the_best_line(fight, rng, nodes, potion_price):
            return


def _follow_the_best_line(fight: Fight, rng: Rng, nodes: int, potion_price: float) -> bool:
    """Found in one sample, and followed only until it meets chance. Returns whether that is all."""
    guess = fight.clone()
    rng.shuffle(guess.draw)
    streams = own_streams(guess)
    streams.chance = Rng(rng.next64())
    streams.shuffles = Rng(rng.next64())
    openings = sensible_moves(guess, potion_price > 0)
    with collector_paused():
        line = TurnSearch(guess, openings, nodes, potion_price).lines[0]
    before = luck_used(fight)
    for each in line.moves:
        # Luck can leave no trace in the counts, as when Havoc plays a Headbutt.
        if each not in fight.legal_actions():
            return False
        fight.apply(each)
        if fight.result or luck_used(fight) != before:
            return False
    return fight.asking is None and fight.turn == guess.turn
