"""Keeping the hero's potions as near to the player's as a history allows.

The game logs that a potion was used, and only Run History Plus logs which. Potions matter to the
seed in two ways: Entropic Brew and Alchemize draw new ones, and We Meet Again draws only if there
is one.
"""

from typing import Final

from rulesets.spire.actions import USE_POTION, move
from rulesets.spire.fight.state import Fight
from rulesets.spire.relics.base import NO_NEW_POTIONS
from tourney.games.spire.histories.follower import Follower, without
from tourney.games.spire.histories.guesses import BREW_OUTSIDE_FIGHT, OF_POTIONS, THIS_FLOOR

_BREW: Final = "EntropicBrew"
_FAIRY: Final = "FairyPotion"
_MORE_PLAYS: Final = 3  # of Alchemize in one fight, beyond the likeliest number


def belt(follower: Follower) -> list[str]:
    return [id for id in follower.hero.potions if id is not None]


def are_certain(follower: Follower) -> bool:
    return not belt(follower) or (follower.history.is_detailed and not follower.maybe_held)


def may_have_drunk(follower: Follower, id: str) -> bool:
    """Since the file last gave the hero's figures, which it does not on Neow's floor."""
    if follower.history.is_detailed:
        at_neow = follower.history.floors[0].drunk if follower.floor.number == 1 else ()
        return id in follower.floor.drunk + at_neow
    return id in (*follower.hero.potions, *follower.maybe_held)


def make_room(follower: Follower) -> bool:
    """Free a slot for one more potion. Returns whether the hero can then take it."""
    if follower.run.has(NO_NEW_POTIONS):
        return False
    drink_brews(follower)
    held = belt(follower)
    if None not in follower.hero.potions:
        spent = [id for id in follower.pending.spent_potions if id in held]
        if spent:
            _spend(follower, spent[0])
        else:
            _drop(follower, held[0])
    follower.game.advance()
    return True


def use_in_fight(follower: Follower, fight: Fight) -> None:
    """All that the floor logs, as far as the hero has them yet."""
    _use_those_held(follower)
    plays = _plays_of_alchemize(follower)
    may_brew = plays and may_have_drunk(follower, _BREW)
    if not may_brew or follower.guess_whether("brew first", OF_POTIONS):
        drink_brews(follower)
    for _ in range(plays):
        _use_those_held(follower)
        _alchemize(follower, fight)
    if plays:
        drink_brews(follower)
    _use_those_held(follower)


def _plays_of_alchemize(follower: Follower) -> int:
    copies = sum(card.id == "Venomology" for card in follower.hero.deck)
    if not copies:
        return 0
    # A potion for which there was no room is drawn, but not logged.
    is_logged = follower.history.is_detailed
    likeliest = len(follower.pending.alchemized) if is_logged else copies
    counts = range(likeliest + _MORE_PLAYS + 1)
    by_odds = sorted(counts, key=lambda count: abs(count - likeliest))
    return follower.guess("alchemize", by_odds, OF_POTIONS)


def _alchemize(follower: Follower, fight: Fight) -> None:
    (id,) = fight.luck.potions(follower.hero.character, 1, 1, "Fruit Juice")
    if not follower.run.has(NO_NEW_POTIONS) or id in follower.pending.alchemized:
        _gain_made(follower, id, follower.pending.alchemized)


def use_the_rest(follower: Follower) -> None:
    if follower.game.actions and follower.run.fight is None:
        drink_brews(follower)
    _use_those_held(follower)
    for id in follower.pending.spent_potions:
        if follower.check("potion", id in follower.maybe_held, f"{id} used", belt(follower)):
            _take_back(follower, id)
    if follower.pending.brewed:
        follower.check("potion", False, follower.pending.brewed, "others from Entropic Brew")
    if follower.pending.alchemized:
        follower.check("potion", False, follower.pending.alchemized, "others from Alchemize")


def guess_whether_any_is_held(follower: Follower) -> None:
    held = belt(follower)
    if follower.history.is_detailed and not follower.maybe_held:
        # Which one is asked for depends on their slots.
        follower.maybe_held = tuple(held) if len(set(held)) > 1 else ()
    elif (held or follower.maybe_held) and follower.guess_whether("potions", THIS_FLOOR):
        for id in held:
            _drop(follower, id)
        if not held:
            follower.hero.potions[0] = follower.maybe_held[-1]


def drink_brews(follower: Follower) -> None:
    while _BREW in (*follower.hero.potions, *follower.maybe_held) and _drinks_brew(follower):
        _drink_brew(follower)


def _drinks_brew(follower: Follower) -> bool:
    floor, seen = follower.floor, follower.seen
    if not follower.history.is_detailed:
        # Some ways of using a potion are not logged at all.
        return follower.guess_whether("brew", OF_POTIONS, not floor.potions_used)
    if floor.drunk.count(_BREW) <= seen.brews:
        return False
    return follower.run.fight is None or not follower.assumes(BREW_OUTSIDE_FIGHT, OF_POTIONS)


def _drink_brew(follower: Follower) -> None:
    hero, pending = follower.hero, follower.pending
    if _BREW in hero.potions:
        hero.potions[hero.potions.index(_BREW)] = None
    else:
        _take_back(follower, _BREW)
    if _BREW in pending.spent_potions:
        pending.spent_potions.remove(_BREW)
    follower.seen.brews += 1

    # With every slot empty, the engine shows all that it draws.
    others, hero.potions = hero.potions, [_BREW, *[None] * (len(hero.potions) - 1)]
    follower.game.offer_actions()
    if move(USE_POTION, 0) in follower.game.actions:
        follower.game.apply(move(USE_POTION, 0))
    made, hero.potions = belt(follower), others
    for id in made:
        _gain_made(follower, id, pending.brewed)
    follower.game.offer_actions()


def _gain_made(follower: Follower, id: str, logged: list[str]) -> None:
    hero = follower.hero
    if id in logged:
        follower.matched("potion")
        logged.remove(id)
    elif follower.history.is_detailed and follower.floor.number:
        return
    if None in hero.potions:
        hero.potions[hero.potions.index(None)] = id
    else:
        follower.maybe_held += (id,)


def _use_those_held(follower: Follower) -> None:
    pending = follower.pending
    for id in pending.spent_potions.copy():
        is_to_drink = id == _BREW and follower.floor.drunk.count(id) > follower.seen.brews
        if id in follower.hero.potions and not is_to_drink:
            _spend(follower, id)
    if not follower.history.is_detailed:
        usable = [id for id in belt(follower) if id != _FAIRY]
        for id in usable[: pending.unnamed_potions]:
            _drop(follower, id)
            pending.unnamed_potions -= 1


def _spend(follower: Follower, id: str) -> None:
    follower.matched("potion")
    follower.pending.spent_potions.remove(id)
    follower.hero.potions[follower.hero.potions.index(id)] = None


def _drop(follower: Follower, id: str) -> None:
    follower.maybe_held += (id,)
    follower.hero.potions[follower.hero.potions.index(id)] = None


def _take_back(follower: Follower, id: str) -> None:
    follower.maybe_held = tuple(without(follower.maybe_held, [id]))
