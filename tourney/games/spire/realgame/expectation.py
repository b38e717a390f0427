"""Our own rules play a move in a fight, to learn what it does to all that the mod leaves out."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Final, NamedTuple

from rulesets.rng import Rng
from rulesets.spire.actions import CHOOSE, PLAY, USE_POTION, Move
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card, FightView, Pick
from rulesets.spire.view import View

_MOST_SAMPLES: Final = 4


class Unshown(NamedTuple):
    """What a fight's message tells beyond its view. It is lost when a session ends."""

    cards: Mapping[str, Card] = MappingProxyType({})  # by the game's uuid
    draw: tuple[int, ...] = ()  # the draw pile's uids, with the next card last


def after_fight_move(view: View, move: Move, unshown: Unshown) -> View:
    """The turn and the monsters stay as they were, to be compared with the next message.

    Its `pick` is the one to expect, if any.
    """
    before = view.fight
    assert before is not None
    cause = before.hand[move.index].id if move.kind == PLAY else ""
    if move.kind == USE_POTION:
        cause = view.potions[move.index] or ""
    pick = Pick("", "", 0, 0, cause) if cause else view.pick if move.kind == CHOOSE else None
    fight = _played_on(view, move, unshown)
    if fight is None:
        played = before.cards_played + (move.kind == PLAY)
        return view._replace(fight=before._replace(cards_played=played, effects=()), pick=pick)
    pick = pick if fight.asking is None else fight.asking.pick
    return view._replace(fight=_comparable(before, fight), pick=pick)


def _played_on(view: View, move: Move, unshown: Unshown) -> Fight | None:
    """A course in which the fight goes on, since no other leaves anything to remember."""
    for key in range(_MOST_SAMPLES):
        fight = sample_fight(view, Rng(key))
        if move not in fight.legal_actions():
            break
        # So that it draws, and plays off the pile, the very cards that a person would see.
        if sorted(unshown.draw) == sorted(card.uid for card in fight.draw):
            fight.draw.sort(key=lambda card: unshown.draw.index(card.uid))
        fight.apply(move)
        if not fight.result:
            return fight
    return None


def _comparable(before: FightView, fight: Fight) -> FightView:
    after = fight.view()
    # After a Vault the new turn stands, so that no round of the monsters is counted.
    pairs = zip(before.monsters, fight.enemies, strict=False)
    if after.turn != before.turn and any(seen.past_moves != each.done for seen, each in pairs):
        after = after._replace(
            turn=before.turn,
            cards_played=before.cards_played,
            attacks_played=before.attacks_played,
            skills_played=before.skills_played,
        )
    if len(after.monsters) != len(before.monsters):  # these name monsters by their places
        after = after._replace(effects=(), waiting=())
    return after._replace(monsters=before.monsters, gold_recovered=before.gold_recovered)
