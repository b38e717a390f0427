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
from rulesets.spire.cards.base import CARDS, ENEMY, FORBIDDERS, card_name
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
from rulesets.spire.fight.terms import HAND_LIMIT, MOST_ACTIONS, MOST_MONSTERS
from rulesets.spire.fight.turns import end_turn, run, time_out
from rulesets.spire.potions.base import POTIONS

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight

_PLAYS: Final = [move(PLAY, position) for position in range(HAND_LIMIT)]


def _aimed_plays(targets: list[int]) -> list[list[Move]]:
    """By position in the hand."""
    return [[move(PLAY, position, at) for at in targets] for position in range(HAND_LIMIT)]


_AIMED_AT_ALL: Final = [_aimed_plays(list(range(count))) for count in range(MOST_MONSTERS + 1)]


def legal_moves(fight: Fight) -> list[Move]:
    if fight.result:
        return []
    asking = fight.asking
    if asking is not None:
        picks = [move(CHOOSE, position) for position in range(len(asking.cards))]
        return picks if asking.pick.least else [*picks, DONE]
    hero = fight.hero
    aims = _AIMED_AT_ALL[len(fight.present)]
    for enemy in fight.present:
        if not enemy.alive:
            aims = _aimed_plays(_targets(fight))
            break
    limited = hero.hooks.limit_plays or bool(hero.relic_hooks.forbids)
    energy = fight.energy
    moves: list[Move] = []
    forbidder = False
    position = -1
    for card in fight.hand:
        position += 1
        cost = card.turn_cost
        if cost > energy and not limited and not card.free:
            continue
        kind = CARDS[card.id]
        if limited or cost < 0 or kind.conditional:
            forbidder = forbidder or card.id in FORBIDDERS
            if card_obstacle(fight, card, kind) or not affordable(fight, card):
                continue
        if kind.aimed and (not card.upgrades or kind.target(card.upgrades) == ENEMY):
            for aimed in aims[position]:  # `extend` would cost more
                moves.append(aimed)
        else:
            moves.append(_PLAYS[position])
    if forbidder and hand_obstacle(fight):
        moves.clear()
    moves.append(END_TURN)
    for potion in hero.potions:
        if potion is not None:
            _add_potion_moves(fight, moves)
            break
    return moves


def _targets(fight: Fight) -> list[int]:
    return [position for position, enemy in enumerate(fight.present) if enemy.alive]


def _add_potion_moves(fight: Fight, moves: list[Move]) -> None:
    for slot, potion in enumerate(fight.hero.potions):
        if potion is not None:
            if POTIONS[potion].usable(fight):
                for target in _targets(fight) if POTIONS[potion].targeted else [NONE]:
                    moves.append(move(USE_POTION, slot, target))
            moves.append(move(DISCARD_POTION, slot))


def apply_move(fight: Fight, chosen: Move) -> None:
    if fight.result:
        raise IllegalActionError(f"cannot {chosen.text}: the fight is over")
    earlier = 0
    if fight.logging:
        earlier, fight.places = len(fight.events), _places(fight)
    asking = fight.asking
    if asking is not None:
        _answer(fight, asking, chosen)
    elif chosen.kind == PLAY:
        _play_card(fight, chosen)
    elif chosen is END_TURN:
        if fight.logging:
            fight.note("end turn")
        end_turn(fight)
    elif chosen.kind in (USE_POTION, DISCARD_POTION):
        _spend_potion(fight, chosen)
    else:
        raise _refusal(chosen, "There is nothing to pick.")
    if earlier:  # not before now, since a refused move must change nothing
        fight.events = fight.events[earlier:]
    fight.tally.actions += 1
    run(fight)
    if fight.tally.actions >= MOST_ACTIONS and not fight.result:
        time_out(fight)
        run(fight)


def _places(fight: Fight) -> tuple[int, ...]:
    """Those that a view shows, and then the dead, whose queued effects may still land."""
    absent = [enemy for enemy in fight.enemies if enemy not in fight.present]
    return tuple([enemy.index for enemy in fight.present + absent])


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
    position = chosen.index
    if not 0 <= position < len(fight.hand):
        raise _refusal(chosen, "The hand has no such card.")
    card = fight.hand[position]
    kind = CARDS[card.id]
    hero = fight.hero
    # Most plays pass these quick tests, and need no search for a reason.
    suspect = kind.conditional or hero.hooks.limit_plays or not 0 <= card.turn_cost <= fight.energy
    for held in fight.hand:
        if held.turn_cost < 0 and held.id in FORBIDDERS:
            suspect = True
    if suspect or hero.relic_hooks.forbids:
        reason = obstacle(fight, card, kind)
        if reason:
            raise _refusal(chosen, reason)
    aimed = kind.aimed and (not card.upgrades or kind.target(card.upgrades) == ENEMY)
    target = _target_of(fight, chosen, aimed)
    if hero.hooks.target_chosen:
        _aim(fight, target)
    play_from_hand(fight, position, kind, target)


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
        fight.note("use" if used else "discard", kind.name, target=target)
    if used:
        _aim(fight, target)
        kind.use(fight, hero.potency(potion), target)
        for relic in hero.relic_hooks.all:
            relic.potion_used(hero, fight)


def _answer(fight: Fight, asking: Asking, chosen: Move) -> None:
    if chosen is DONE and not asking.pick.least:
        finish_pick(fight, asking.pick)
    elif chosen.kind == CHOOSE and 0 <= chosen.index < len(asking.cards):
        if fight.logging:
            fight.note("pick", card_name(asking.cards[chosen.index]))
        choose(fight, asking, chosen.index)
    else:
        raise _refusal(chosen, f"Pick one of the {len(asking.cards)} cards.")
