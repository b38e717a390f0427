"""The player's decisions in a fight: which are legal, and taking one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulesets.errors import IllegalActionError
from rulesets.spire.actions import (
    CHOOSE,
    DISCARD_POTION,
    DONE,
    END_TURN,
    NONE,
    PLAY,
    USE_POTION,
    Move,
    move,
)
from rulesets.spire.cards.base import CARDS, ENEMY, card_name
from rulesets.spire.creature import NOBODY
from rulesets.spire.fight.picks import choose, finish_pick
from rulesets.spire.fight.playing import (
    affordable,
    card_obstacle,
    hand_obstacle,
    obstacle,
    play_from_hand,
)
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.terms import HAND_LIMIT, MOST_ACTIONS
from rulesets.spire.fight.turns import end_turn, run, time_out
from rulesets.spire.potions.base import POTIONS

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

_MOST_TARGETS: Final = 9
_PLAYS: Final = [move(PLAY, position) for position in range(HAND_LIMIT)]
_AIMED_PLAYS: Final = [
    [move(PLAY, position, target) for target in range(_MOST_TARGETS)]
    for position in range(HAND_LIMIT)
]


def legal_moves(fight: Fight) -> list[Move]:
    if fight.result:
        return []
    asking = fight.asking
    if asking is not None:
        picks = [move(CHOOSE, position) for position in range(len(asking.cards))]
        return picks if asking.pick.least else [*picks, DONE]
    targets: list[int] = []
    for position, enemy in enumerate(fight.present):
        if enemy.alive:
            targets.append(position)
    moves: list[Move] = []
    watched = False
    for position, card in enumerate(fight.hand):
        kind = CARDS[card.id]
        if kind.watches:
            watched = True
        if not affordable(fight, card) or card_obstacle(fight, card, kind):
            continue
        if kind.aimed and kind.target(card.upgrades) == ENEMY:
            aimed = _AIMED_PLAYS[position]
            for target in targets:
                moves.append(aimed[target])
        else:
            moves.append(_PLAYS[position])
    if watched and hand_obstacle(fight):
        moves.clear()
    moves.append(END_TURN)
    for slot, potion in enumerate(fight.hero.potions):
        if potion is not None:
            if POTIONS[potion].usable(fight):
                aims = targets if POTIONS[potion].targeted else [NONE]
                moves += [move(USE_POTION, slot, target) for target in aims]
            moves.append(move(DISCARD_POTION, slot))
    return moves


def apply_move(fight: Fight, chosen: Move) -> None:
    if fight.result:
        raise IllegalActionError(f"cannot {chosen.text}: the fight is over")
    asking = fight.asking
    if asking is not None:
        _answer(fight, asking, chosen)
    elif chosen.kind == PLAY:
        _play_card(fight, chosen)
    elif chosen is END_TURN:
        if fight.logging:
            fight.events = []
            fight.note("You end your turn.", "action")
        end_turn(fight)
    elif chosen.kind in (USE_POTION, DISCARD_POTION):
        _spend_potion(fight, chosen)
    else:
        raise _refusal(chosen, "There is nothing to pick.")
    fight.tally.actions += 1
    run(fight)
    if fight.tally.actions >= MOST_ACTIONS and not fight.result:
        time_out(fight)
        run(fight)


def _refusal(chosen: Move, reason: str) -> IllegalActionError:
    return IllegalActionError(f"{chosen.text!r} is not legal now. {reason}")


def _target_of(fight: Fight, chosen: Move, aimed: bool) -> int:
    """The index of the enemy that the move is aimed at, or NOBODY."""
    if not aimed:
        if chosen.target != NONE:
            raise _refusal(chosen, "It takes no target.")
        return NOBODY
    if not (0 <= chosen.target < len(fight.present) and fight.present[chosen.target].alive):
        raise _refusal(chosen, "It needs a living monster as its target.")
    return fight.present[chosen.target].index


def _aim(fight: Fight, target: int) -> None:
    if target != NOBODY:
        for power in fight.hero.hooks.target_chosen:
            power.target_chosen(fight, fight.hero, fight.enemies[target])


def _play_card(fight: Fight, chosen: Move) -> None:
    if not 0 <= chosen.index < len(fight.hand):
        raise _refusal(chosen, "The hand has no such card.")
    card = fight.hand[chosen.index]
    kind = CARDS[card.id]
    reason = obstacle(fight, card, kind)
    if reason:
        raise _refusal(chosen, reason)
    target = _target_of(fight, chosen, kind.aimed and kind.target(card.upgrades) == ENEMY)
    if fight.logging:
        fight.events = []
    _aim(fight, target)
    play_from_hand(fight, chosen.index, kind, target)


def _spend_potion(fight: Fight, chosen: Move) -> None:
    hero = fight.hero
    potion = hero.potions[chosen.index] if 0 <= chosen.index < len(hero.potions) else None
    if potion is None:
        raise _refusal(chosen, "There is no potion in that slot.")
    kind = POTIONS[potion]
    used = chosen.kind == USE_POTION
    if used and not kind.usable(fight):
        raise _refusal(chosen, f"{kind.name} cannot be used here.")
    target = _target_of(fight, chosen, used and kind.targeted)
    hero.potions[chosen.index] = None
    if fight.logging:
        fight.events = []
        at = "" if target == NOBODY else f" at {fight.enemies[target].name}"
        fight.note(f"You {'use' if used else 'discard'} {kind.name}{at}.", "action")
    if used:
        _aim(fight, target)
        kind.use(fight, hero.potency(potion), target)
        for relic in hero.relic_hooks.all:
            relic.potion_used(hero, fight)


def _answer(fight: Fight, asking: Asking, chosen: Move) -> None:
    if chosen is DONE and not asking.pick.least:
        if fight.logging:
            fight.events = []
        finish_pick(fight, asking.pick)
    elif chosen.kind == CHOOSE and 0 <= chosen.index < len(asking.cards):
        if fight.logging:
            fight.events = []
            fight.note(f"You pick {card_name(asking.cards[chosen.index])}.", "action")
        choose(fight, asking, chosen.index)
    else:
        raise _refusal(chosen, f"Pick one of the {len(asking.cards)} cards.")
