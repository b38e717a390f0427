"""A fight with chosen relics, potions and cards, against enemies that outlast the test."""

from rulesets.spire.actions import CHOOSE, END_TURN, PLAY, USE_POTION, move
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight.damage import enemy_hit, kill
from rulesets.spire.fight.piles import with_new_uid
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight.turns import run
from rulesets.spire.hero import Hero
from rulesets.spire.luck.independent_fight import luck

ENEMY_HP = 500


def card(name):
    """Its id, with a + if it is upgraded."""
    return new_card(name.rstrip("+"), name.count("+"))


def hero_with(
    *relics,
    hp=50,
    max_hp=80,
    deck=("Defend_R",) * 20,
    potions=(),
    counters=None,
    character=IRONCLAD,
):
    hero = Hero(hp, max_hp, character=character)
    for name in deck:
        hero.add_card(card(name))
    for relic in relics:
        hero.add_relic(relic)
    hero.relics.update(counters or {})
    hero.potions[: len(potions)] = potions
    return hero


def begin(hero, encounter="Cultist", room="normal", seed=0):
    return start_fight(hero, encounter, room, luck(seed), logging=True)


def arena(*relics, hand=None, draw=None, discard=(), energy=None, place=(), seed=0, **hero):
    """`place` is the encounter and the room. The draw pile is given with its top card first."""
    fight = begin(hero_with(*relics, **hero), *place, seed=seed)
    for enemy in fight.present:
        enemy.hp = enemy.max_hp = ENEMY_HP
    for pile, names in ((fight.hand, hand), (fight.draw, draw and draw[::-1])):
        if names is not None:
            pile[:] = [with_new_uid(fight, card(name)) for name in names]
    fight.discard += [with_new_uid(fight, card(name)) for name in discard]
    if energy is not None:
        fight.energy = energy
    return fight


def _take(fight, kind, index):
    """At the first enemy, if it needs one."""
    fight.apply(next(m for m in fight.legal_actions() if (m.kind, m.index) == (kind, index)))
    return fight


def play(fight, *names):
    for name in names:
        _take(fight, PLAY, ids(fight.hand).index(name))
    return fight


def playable(fight):
    return {fight.hand[each.index].id for each in fight.legal_actions() if each.kind == PLAY}


def drink(fight, slot=0):
    return _take(fight, USE_POTION, slot)


def pick(fight, *names):
    for name in names:
        fight.apply(move(CHOOSE, ids(fight.asking.cards).index(name)))
    return fight


def end_turn(fight, times=1):
    for _ in range(times):
        fight.apply(END_TURN)
    return fight


def do(fight, effect, *arguments):
    fight.later(effect, *arguments)
    run(fight)
    return fight


def struck(fight, damage):
    return do(fight, enemy_hit, 0, damage)


def win(fight):
    for enemy in fight.living():
        do(fight, kill, enemy.index)
    assert fight.result == "won"
    return fight.hero


def ids(cards):
    return [each.id for each in cards]


def dealt(fight):
    return ENEMY_HP - fight.enemies[0].hp
