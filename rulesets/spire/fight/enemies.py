"""Enemies arriving, picking moves, acting and leaving."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.spire.creature import NO_MOVE, NOBODY, Enemy
from rulesets.spire.fight.damage import enemy_damage
from rulesets.spire.fight.queue import Call, Entry
from rulesets.spire.monsters.base import MONSTERS, Weights

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


def make_enemy(fight: Fight, id: str, hp: int = 0) -> Enemy:
    """The next to arrive. Unless `hp` is given, it is rolled."""
    kind = MONSTERS[id]
    level = fight.hero.ascension
    hp = hp or fight.luck.monster_hp(kind, level)
    enemy = Enemy(len(fight.enemies), kind, hp, hp)
    if kind.lowest_damage:
        low, high = kind.lowest_damage[level], kind.highest_damage[level]
        enemy.memory["damage"] = fight.luck.monster_number(low, high)
    return enemy


def add_enemy(fight: Fight, id: str, position: int, hp: int = 0) -> Enemy:
    """Stand a new monster at that position from the left."""
    enemy = make_enemy(fight, id, hp)
    fight.enemies.append(enemy)
    fight.present.insert(position, enemy)
    fight.places += (enemy.index,)
    return enemy


def summon(fight: Fight, id: str, position: int, hp: int = 0, picks_move: bool = True) -> Enemy:
    """A monster joins in mid-fight, with its starting powers and a first move."""
    enemy = add_enemy(fight, id, position, hp)
    if fight.logging:
        fight.note("appear", target=enemy.index)
    enemy.kind.arrive(fight, enemy)
    announce_arrival(fight, enemy)
    if picks_move:
        pick_move(fight, enemy.index)
    return enemy


def announce_arrival(fight: Fight, enemy: Enemy) -> None:
    for relic in fight.hero.relic_hooks.all:
        relic.enemy_arrived(fight, enemy)


def leave(fight: Fight, index: int) -> None:
    """An effect: the enemy escapes or splits. Nothing reacts."""
    enemy = fight.enemies[index]
    if enemy in fight.present:
        fight.present.remove(enemy)
        enemy.alive = False
        enemy.left = True
        if fight.logging:
            fight.note("leave", target=index)


def next_odds(fight: Fight, enemy: Enemy) -> Weights:
    """Its intent joins the history, and it needs a new one."""
    enemy.intend(NO_MOVE)
    enemy.kind.survey(fight, enemy)
    return enemy.kind.named_odds(fight, enemy)


def pick_move(fight: Fight, index: int, after_turn: bool = False) -> None:
    """Draw a new intent."""
    enemy = fight.enemies[index]
    odds = next_odds(fight, enemy)
    enemy.move = enemy.kind.move_ids[fight.luck.move(fight, enemy, odds, after_turn)]


def force_move(fight: Fight, index: int) -> None:
    """Its state has changed so that only one move is left. Nothing is drawn."""
    enemy = fight.enemies[index]
    (move,) = next_odds(fight, enemy)
    enemy.move = enemy.kind.move_ids[move]


def take_turn(fight: Fight, enemy: Enemy) -> None:
    move = enemy.kind.move(enemy.move)
    if fight.logging:
        fight.note("move", move.name, target=NOBODY, source=enemy.index)
    history = len(enemy.past)
    for step in move.steps:
        step.queue(fight, enemy)
    enemy.done += (move.id,)
    fight.queue.append(_QueuedFollow(enemy.index, history))
    for power in enemy.hooks.turn_ended:
        power.turn_ended(fight, enemy)


def _follow_move(fight: Fight, index: int, history: int) -> None:
    """An intent that was set while the move resolved stands."""
    enemy = fight.enemies[index]
    if len(enemy.past) == history and (enemy.alive or enemy in fight.present):
        pick_move(fight, index, True)
    else:
        fight.luck.waste_move(fight, enemy)


@mypyc_attr(acyclic=True, free_list_len=1)
class _QueuedFollow(Entry):
    def __init__(self, index: int, history: int) -> None:
        super().__init__()
        self.index = index
        self.history = history

    @override
    def call(self) -> Call:
        return _follow_move, (self.index, self.history)

    @override
    def resolve(self, fight: Fight) -> None:
        _follow_move(fight, self.index, self.history)


def intended_attack(fight: Fight, enemy: Enemy) -> tuple[int, int]:
    """The damage of each hit after every modifier, and the hits; or 0 and 0."""
    for step in enemy.kind.move(enemy.move).steps:
        hits = step.hits(fight, enemy)
        if hits:
            return enemy_damage(fight, enemy, step.damage(fight, enemy)), hits
    return 0, 0
