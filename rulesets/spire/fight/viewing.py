"""What the player can see of a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.spire.creature import NOBODY, Creature, Enemy
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.piles import current_cost
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.terms import HAND, REPLAY
from rulesets.spire.fight_view import Card, FightView, Monster, Power, Waiting
from rulesets.spire.relics.base import HIDES_INTENTS, SHOWS_DRAW_ORDER

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


def fight_view(fight: Fight) -> FightView:
    hero = fight.hero
    traits = hero.relic_hooks.traits
    intents = HIDES_INTENTS not in traits
    return FightView(
        fight.turn,
        fight.energy,
        hero.block,
        _powers(hero),
        _with_current_costs(fight, tuple(fight.hand)),
        tuple(fight.draw[::-1] if SHOWS_DRAW_ORDER in traits else sorted(fight.draw)),
        tuple(fight.discard),
        tuple(fight.exhaust),
        tuple([_monster(fight, enemy, intents) for enemy in fight.present]),
        fight.encounter,
        fight.room,
        fight.cards_played,
        fight.attacks_played,
        fight.skills_played,
        fight.tally.times_hurt,
        fight.tally.gold_recovered,
        tuple(sorted(fight.memory.items())),
        fight.phase,
        fight.playing,
        "" if fight.playing is None else fight.fate,
        tuple([_waiting(fight, entry) for entry in fight.line]),
    )


def shown_asking(fight: Fight) -> Asking | None:
    asking = fight.asking
    if asking is None or asking.pick.source != HAND:
        return asking
    return Asking(asking.pick, _with_current_costs(fight, asking.cards))


def _with_current_costs(fight: Fight, cards: tuple[Card, ...]) -> tuple[Card, ...]:
    if not fight.hero.hooks.card_cost:
        return cards
    return tuple([card._replace(turn_cost=current_cost(fight, card)) for card in cards])


def _powers(owner: Creature) -> tuple[Power, ...]:
    if not owner.powers:
        return ()
    return tuple([Power(id, n, owner.extras.get(id, 0)) for id, n in owner.powers.items()])


def _monster(fight: Fight, enemy: Enemy, intents: bool) -> Monster:
    kind = enemy.kind
    damage, hits = intended_attack(fight, enemy) if intents else (0, 0)
    return Monster(
        kind.id,
        enemy.hp,
        enemy.max_hp,
        enemy.block,
        _powers(enemy),
        kind.intent(fight, enemy.move) if intents else "NONE",
        damage,
        hits,
        not enemy.alive,
        enemy.past if intents else enemy.done,
        tuple(sorted(kind.known(enemy, intents).items())),
        enemy.held,
    )


def _waiting(fight: Fight, entry: Waiting) -> Waiting:
    """A replay's target becomes a position. An auto-play's is not known yet."""
    if entry.how == REPLAY:
        for position, enemy in enumerate(fight.present):
            if enemy.index == entry.target:
                return entry._replace(target=position)
    return entry._replace(target=NOBODY)
