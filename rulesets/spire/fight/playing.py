"""Playing a card: from the hand, as a replay, or off the draw pile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from rulesets.override import override
from rulesets.spire.cards.base import (
    ATTACK,
    CARDS,
    ENEMY,
    FORBIDDERS,
    PLAY_WATCHERS,
    POWER,
    POWER_WATCHERS,
    SKILL,
    CardDef,
    Play,
    card_name,
)
from rulesets.spire.creature import AT_RANDOM, HERO, NOBODY
from rulesets.spire.fight.damage import OUTLASTING, random_enemy
from rulesets.spire.fight.effects import NUMBER, can_wait
from rulesets.spire.fight.piles import (
    current_cost,
    exhaust_card,
    put,
    reshuffle,
    take,
    take_from,
    tell_piles,
    with_new_uid,
)
from rulesets.spire.fight.queue import Call, Entry
from rulesets.spire.fight.terms import (
    AUTO,
    AUTO_EXHAUST,
    DISCARD,
    DRAW,
    DRAW_TOP,
    EXHAUST,
    FROM_HAND,
    LINGER,
    REPLAY,
    VANISH,
)
from rulesets.spire.fight_view import UNPLAYABLE, X_COST, Card, Waiting

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


def hand_obstacle(fight: Fight) -> str:
    """Why a card in hand lets no card be played, or ""."""
    for held in fight.hand:
        if held.id in FORBIDDERS:
            reason = CARDS[held.id].forbids(fight)
            if reason:
                return reason
    return ""


def card_obstacle(fight: Fight, card: Card, kind: CardDef) -> str:
    """Why the card cannot be played, leaving aside energy, targets and `hand_obstacle`; or ""."""
    hero = fight.hero
    if card.cost == UNPLAYABLE and not _permitted(fight, kind):
        return "It is Unplayable."
    for power in hero.hooks.forbids:
        reason = power.forbids(kind)
        if reason:
            return reason
    for relic in hero.relic_hooks.forbids:
        reason = relic.forbids(fight, kind)
        if reason:
            return reason
    return kind.obstacle(fight, card) if kind.conditional else ""


def _permitted(fight: Fight, kind: CardDef) -> bool:
    for relic in fight.hero.relic_hooks.permits:  # noqa: SIM110 - a generator would cost more
        if relic.permits(kind):
            return True
    return False


def obstacle(fight: Fight, card: Card, kind: CardDef) -> str:
    """Why the card cannot be played from the hand, leaving aside targets; or ""."""
    reason = card_obstacle(fight, card, kind) or hand_obstacle(fight)
    if reason or affordable(fight, card):
        return reason
    return "Not enough energy."


def affordable(fight: Fight, card: Card) -> bool:
    energy = fight.energy
    return card.turn_cost <= energy or is_free(fight, card) or current_cost(fight, card) <= energy


def is_free(fight: Fight, card: Card) -> bool:
    """Whether its next play takes no energy, whatever cost it shows."""
    for power in fight.hero.hooks.waives_cost:
        if power.waives_cost(CARDS[card.id]):
            return True
    return card.free


def x_value(fight: Fight, energy: int) -> int:
    for relic in fight.hero.relic_hooks.all:
        energy = relic.x_value(energy)
    return energy


def play_from_hand(fight: Fight, position: int, kind: CardDef, target: int) -> None:
    card = fight.hand[position]
    cost = 0 if card.free else card.turn_cost
    if cost and fight.hero.hooks.limit_plays:
        cost = 0 if is_free(fight, card) else current_cost(fight, card)
    if _play(fight, card, kind, FROM_HAND, target, fight.energy).unpaid:
        cost = 0
    fight.hand.pop(position)
    if cost > 0:
        fight.energy -= cost
    elif cost == X_COST:
        fight.energy = 0


def _play(fight: Fight, card: Card, kind: CardDef, how: str, target: int, x: int) -> Play:
    hero = fight.hero
    if fight.logging:
        _announce(fight, card, kind, how, target)
    fight.cards_played += 1
    if kind.type == ATTACK:
        fight.attacks_played += 1
    elif kind.type == SKILL:
        fight.skills_played += 1
    if kind.grows and not card.uid:
        card = with_new_uid(fight, card)
    play = Play(card, kind, how, target, x)
    for step in kind.steps:
        step.queue(fight, play)
    fight.last_played = kind.type
    for power in hero.hooks.card_played:
        power.card_played(fight, hero, play)
    for relic in hero.relic_hooks.card_played:
        relic.card_played(fight, play)
    if kind.type == POWER:
        fight.powers_played += 1
        tell_piles(fight, POWER_WATCHERS, "power_played")
    for enemy in fight.present:
        for power in enemy.hooks.card_played:
            power.card_played(fight, enemy, play)
    fight.playing = card
    usual = how == FROM_HAND and not play.exhausts and kind.always_discarded
    fight.fate = DISCARD if usual else fate_of(card, kind, how, play.exhausts)
    if play.rebounds and fight.fate in (DISCARD, DRAW):
        fight.fate = DRAW_TOP
    fight.queue.append(_QueuedFinish())
    for power in hero.hooks.card_queued:
        power.card_queued(fight, hero)
    for held in fight.hand:
        if held.id in PLAY_WATCHERS:
            # Of identical copies, only one is the card being played.
            if how == FROM_HAND and held == card:
                how = ""
            else:
                CARDS[held.id].other_played(fight)
    return play


def _announce(fight: Fight, card: Card, kind: CardDef, how: str, target: int) -> None:
    type = "play" if how == FROM_HAND else "replay" if how == REPLAY else "auto play"
    aimed = kind.target(card.upgrades) == ENEMY
    fight.note(type, card_name(card), target=target if aimed else NOBODY, source=HERO)


def fate_of(card: Card, kind: CardDef, how: str, exhausts: bool) -> str:
    if how == REPLAY or kind.type == POWER:
        return VANISH
    if exhausts or how == AUTO_EXHAUST or kind.exhausts(card.upgrades):
        return EXHAUST
    return DRAW if kind.shuffled_in else DISCARD


def finish_card(fight: Fight) -> None:
    # The enemy whose death won the fight still reacts to the card that killed it.
    for enemy in fight.present or fight.enemies:
        for power in enemy.hooks.card_finished:
            power.card_finished(fight, enemy)
    card = fight.playing
    if card is not None:
        fight.playing = None
        if fight.fate == DISCARD and card.turn_cost == card.cost and not card.free:
            fight.discard.append(card)
        else:
            _put_away(fight, card, fight.fate)


@mypyc_attr(acyclic=True, free_list_len=1)
class _QueuedFinish(Entry):
    @override
    def call(self) -> Call:
        return finish_card, ()

    @override
    def resolve(self, fight: Fight) -> None:
        finish_card(fight)


OUTLASTING.add(finish_card)


def _put_away(fight: Fight, card: Card, fate: str) -> None:
    if card.free:
        card = card._replace(free=False)
    if fate == EXHAUST and not _spared(fight):
        exhaust_card(fight, card)
    elif fate != VANISH:
        put(fight, card, DISCARD if fate == EXHAUST else fate)


def _spared(fight: Fight) -> bool:
    return any(relic.spares_from_exhaust(fight) for relic in fight.hero.relic_hooks.all)


def replay(fight: Fight, play: Play) -> None:
    """From a `card_played` hook: have a copy played next. Check `play.how != REPLAY` first."""
    fight.line.insert(0, Waiting(play.card, REPLAY, play.target, play.x))


def auto_play(fight: Fight, count: int) -> None:
    """An effect: take cards off the draw pile, to be played in turn once the queue is empty."""
    line_up_top_cards(fight, count, AUTO)


def line_up_top_cards(fight: Fight, count: int, how: str) -> None:
    for taken in range(count):
        if not fight.draw:
            if not fight.discard:
                fight.luck.waste_effect_draws(count - taken if fight.living() else 0)  # targets
                return
            reshuffle(fight)
        card = take(fight, fight.draw, len(fight.draw) - 1)
        fight.line.append(Waiting(card, how, random_enemy(fight)))


def act_next_in_line(fight: Fight) -> None:
    card, how, target, x = fight.line.pop(0)
    kind = CARDS[card.id]
    if how == LINGER:
        held = take_from(fight.hand, card)
        if held is not None:
            if fight.logging:
                fight.note("linger", card_name(held))
            kind.linger(fight, held, x)
            fight.later(put, held, DISCARD)
        return
    if target == AT_RANDOM:
        target, x = random_enemy(fight), fight.energy
    aimless = kind.target(card.upgrades) == ENEMY and (
        target == NOBODY or not fight.enemies[target].alive
    )
    if aimless or card_obstacle(fight, card, kind) or hand_obstacle(fight):
        _skip(fight, card, how)
    else:
        _play(fight, card, kind, how, target, x if how == REPLAY else fight.energy)


def _skip(fight: Fight, card: Card, how: str) -> None:
    if fight.logging:
        fight.note("unplayable", card_name(card))
    _put_away(fight, card, fate_of(card, CARDS[card.id], how, False))


def drop_waiting_plays(fight: Fight) -> None:
    """Replays are lost, and cards taken off the draw pile leave unplayed."""
    waiting = fight.line
    fight.line = [entry for entry in waiting if entry.how == LINGER]
    for entry in waiting:
        if entry.how != LINGER:
            _skip(fight, entry.card, entry.how)


can_wait("auto play", auto_play, NUMBER)
can_wait("finish card", finish_card)
