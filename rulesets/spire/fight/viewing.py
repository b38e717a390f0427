"""What the player can see of a fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.spire.creature import AT_RANDOM, NOBODY, Creature, Enemy
from rulesets.spire.fight.effects import waiting_effects
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.piles import current_cost
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.terms import COMBO, ENEMIES_TO_ACT, ENEMY_TURN, HAND, OVERKILL, REPLAY
from rulesets.spire.fight_view import Card, Effect, FightView, Gone, Monster, Power, Waiting
from rulesets.spire.relics.base import HIDES_INTENTS, SHOWS_DRAW_ORDER

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


def fight_view(fight: Fight) -> FightView:
    hero = fight.hero
    traits = hero.relic_hooks.traits
    intents = HIDES_INTENTS not in traits
    tally, draw, shows_order = fight.tally, fight.draw, SHOWS_DRAW_ORDER in traits
    top, bottom = (0, 0) if shows_order else (tally.known_top, tally.known_bottom)
    gone = _gone(fight)
    return FightView(
        fight.turn,
        fight.energy,
        hero.block,
        _powers(hero),
        _with_current_costs(fight, tuple(fight.hand)),
        tuple(draw[::-1] if shows_order else sorted(draw)),
        tuple(fight.discard),
        tuple(fight.exhaust),
        tuple([_monster(fight, enemy, intents) for enemy in fight.present]),
        fight.encounter,
        fight.room,
        fight.cards_played,
        fight.attacks_played,
        fight.skills_played,
        tally.times_hurt,
        tally.gold_recovered,
        tuple(sorted(fight.memory.items())),
        fight.phase,
        fight.playing,
        "" if fight.playing is None else fight.fate,
        tuple([_waiting(fight, entry) for entry in fight.line]),
        () if fight.asking is None else _effects(fight, gone),
        tuple(draw[-top:][::-1]) if top else (),
        tuple(draw[:bottom][::-1]) if bottom else (),
        tuple([each for each, _ in gone]),
        tally.damaged,
        tally.biggest_hit >= OVERKILL,
        tally.most_cards_in_turn >= COMBO,
        fight.discarded,
        fight.powers_played,
        fight.last_played,
        fight.stance,
        fight.orbs,
        fight.orb_slots,
        fight.next_turn_cards,
    )


def _gone(fight: Fight) -> list[tuple[Gone, int]]:
    """Each with its index."""
    if len(fight.enemies) == len(fight.present):
        return []
    absent = [enemy for enemy in fight.enemies if enemy not in fight.present]
    return sorted([(Gone(each.kind.id, each.max_hp, each.left), each.index) for each in absent])


def _effects(fight: Fight, gone: list[tuple[Gone, int]]) -> tuple[Effect, ...]:
    present = [enemy.index for enemy in fight.present]
    order = present + [index for _, index in gone]
    effects = waiting_effects(fight, order)
    if fight.phase != ENEMY_TURN:
        return effects
    return (*effects, Effect(ENEMIES_TO_ACT, tuple([order.index(each) for each in fight.to_act])))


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
    if entry.target == AT_RANDOM:
        return entry
    if entry.how == REPLAY:
        for position, enemy in enumerate(fight.present):
            if enemy.index == entry.target:
                return entry._replace(target=position)
    return entry._replace(target=NOBODY)
