"""The order of a fight: running the queue, and moving from phase to phase when it is empty."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulesets.spire.cards.base import CARDS, LINGERERS, MAYBE_ETHEREAL, MAYBE_INNATE, MAYBE_RETAINED
from rulesets.spire.creature import NOBODY, Creature
from rulesets.spire.fight.damage import OUTLASTING
from rulesets.spire.fight.effects import can_wait
from rulesets.spire.fight.enemies import take_turn
from rulesets.spire.fight.orbs import turn_ending_passives, turn_start_passives
from rulesets.spire.fight.piles import (
    QueuedDraw,
    at_rest,
    draw_cards,
    exhaust_from_hand,
    forget_discards,
)
from rulesets.spire.fight.playing import act_next_in_line, drop_waiting_plays
from rulesets.spire.fight.stances import enter_stance
from rulesets.spire.fight.terms import (
    ARRIVING,
    CAP,
    CUT_SHORT,
    DIED,
    DISCARDING,
    DIVINITY,
    ENDING,
    ENEMY_TURN,
    EXTRA_TURN,
    EXTRA_TURNS_TAKEN,
    FIRST_DRAW,
    FLED,
    LINGER,
    MOST_EFFECTS,
    MOST_TURNS,
    OPENING,
    PLAYING,
    TURN_DRAW,
    TURN_ENERGY,
    WON,
)
from rulesets.spire.fight_view import NEUTRAL, Card, Waiting
from rulesets.spire.relics.base import KEEPS_ENERGY, KEEPS_HAND

if TYPE_CHECKING:
    from rulesets.spire.fight.state import Fight


def run(fight: Fight) -> None:
    """Resolve everything up to the player's next decision or the end of the fight."""
    while True:
        if len(fight.queue) or fight.line or not fight.present:
            settle(fight)
        if fight.result:
            _conclude(fight)
            return
        if fight.asking is not None:
            return
        if fight.phase != PLAYING:
            advance(fight)
            continue
        for relic in fight.hero.relic_hooks.idle:
            relic.idle(fight)
        if not len(fight.queue):
            return


def settle(fight: Fight) -> None:
    """Resolve the effects and cards that wait, unless a pick or the fight's end comes first."""
    queue = fight.queue
    steps = 0
    while not fight.result and fight.asking is None:
        steps += 1
        if steps > MOST_EFFECTS:
            time_out(fight)
        elif queue.front is not None:
            entry = queue.pop()
            if fight.present or entry.call()[0] in OUTLASTING:
                entry.resolve(fight)
        elif not fight.present:
            fight.result = WON
        elif fight.line:
            act_next_in_line(fight)
        else:
            return


def advance(fight: Fight) -> None:
    """Nothing waits: queue the next part of the round."""
    phase = fight.phase
    if phase == ENEMY_TURN:
        if fight.to_act:
            enemy = fight.enemies[fight.to_act.pop(0)]
            if enemy.alive or enemy in fight.present:
                take_turn(fight, enemy)
        else:
            _end_round(fight)
    elif phase == ENDING:
        _finish_turn(fight)
    elif phase == DISCARDING:
        _start_enemy_turn(fight)
    elif phase == CUT_SHORT:
        end_turn(fight)
    elif phase == ARRIVING:
        _open(fight)
    elif phase == OPENING:
        _draw_first_hand(fight)
    else:
        _draw_other_innate_cards(fight)


def starts_in_hand(card: Card) -> bool:
    return card.bottled or CARDS[card.id].innate(card.upgrades)


def opening_cards(fight: Fight) -> int:
    """How many of the deck's cards start in the hand."""
    count = 0
    for card in fight.hero.deck:
        if (card.bottled or card.id in MAYBE_INNATE) and starts_in_hand(card):
            count += 1
    return count


def _turn_energy(fight: Fight) -> int:
    relics = fight.hero.relic_hooks
    energy = TURN_ENERGY + relics.energy
    for relic in relics.turn_energy:
        energy = relic.turn_energy(fight, energy)
    return energy


def _turn_draw(fight: Fight) -> int:
    cards = TURN_DRAW
    for relic in fight.hero.relic_hooks.turn_draw:
        cards = relic.turn_draw(cards)
    for power in fight.hero.hooks.turn_draw:
        cards = power.turn_draw(fight.hero, cards)
    return cards


def _open(fight: Fight) -> None:
    fight.phase = OPENING
    if fight.logging:
        fight.note("turn", amount=1)
    relics = fight.hero.relic_hooks.all
    for relic in relics:
        relic.fight_started(fight)
    fight.energy += _turn_energy(fight)
    for relic in relics:
        relic.before_opening_draw(fight)


def _draw_first_hand(fight: Fight) -> None:
    fight.phase = FIRST_DRAW
    relics = fight.hero.relic_hooks
    fight.queue.append(QueuedDraw(_turn_draw(fight)))
    for relic in relics.all:
        relic.after_opening_draw(fight)
    for relic in relics.turn_started:
        relic.turn_started(fight)
    for relic in relics.turn_drawn:
        relic.turn_drawn(fight)
    if fight.orbs:
        turn_start_passives(fight)


def _draw_other_innate_cards(fight: Fight) -> None:
    fight.phase = PLAYING
    surplus = opening_cards(fight) - _turn_draw(fight)
    if surplus > 0:
        draw_cards(fight, surplus)


def cut_turn_short(fight: Fight) -> None:
    """The player's turn ends once the queue is empty, and waiting plays are dropped."""
    drop_waiting_plays(fight)
    if fight.phase == PLAYING:
        fight.phase = CUT_SHORT


def end_turn(fight: Fight) -> None:
    fight.phase = ENDING
    for relic in fight.hero.relic_hooks.turn_ending:
        relic.turn_ending(fight)
    queue_turn_ending(fight)


def queue_turn_ending(fight: Fight) -> None:
    hero = fight.hero
    for power in hero.hooks.turn_ending:
        power.turn_ending(fight, hero)
    if fight.orbs:
        turn_ending_passives(fight)
    for card in fight.hand:
        if card.id in LINGERERS:
            fight.line.append(Waiting(card, LINGER, NOBODY, len(fight.hand)))


def _finish_turn(fight: Fight) -> None:
    fight.phase = DISCARDING
    hero = fight.hero
    for power in hero.hooks.turn_ended:
        power.turn_ended(fight, hero)
    if len(fight.queue):
        fight.later(clear_hand)
        return
    clear_hand(fight)
    if not len(fight.queue):
        _start_enemy_turn(fight)


def will_be_retained(card: Card) -> bool:
    return card.retained or (card.id in MAYBE_RETAINED and CARDS[card.id].retains(card.upgrades))


def keeps_hand(fight: Fight) -> bool:
    keeps = KEEPS_HAND in fight.hero.relic_hooks.traits
    for power in fight.hero.hooks.keeps_hand:
        keeps = keeps or power.keeps_hand()
    return keeps


def clear_hand(fight: Fight) -> None:
    keeps = keeps_hand(fight)
    staying: list[Card] = []
    retained: tuple[Card, ...] = ()  # Most turns have none, and an empty tuple costs nothing.
    fading: tuple[Card, ...] = ()
    earlier = len(fight.discard)
    for card in fight.hand:
        if card.turn_cost != card.cost:
            card = at_rest(card)
        if (card.retained or card.id in MAYBE_RETAINED) and will_be_retained(card):
            unmarked = card._replace(retained=False) if card.retained else card
            retained += (CARDS[card.id].retained(unmarked),)
        elif card.id in MAYBE_ETHEREAL and CARDS[card.id].ethereal(card.upgrades):
            fading += (card,)
            staying.append(card)
        elif keeps:
            staying.append(card)
        else:
            fight.discard.append(card)
    if retained:
        staying += retained
    fight.hand = staying
    fight.luck.order_discards(fight.discard, earlier)
    if fading:
        in_order = list(fading)
        fight.luck.order_ethereal(in_order)
        for card in in_order:
            fight.first(exhaust_from_hand, card)


def _block_kept(owner: Creature) -> int:
    kept = 0
    for power in owner.hooks.block_kept:
        kept = max(kept, power.block_kept(owner.block))
    return kept


def _start_enemy_turn(fight: Fight) -> None:
    if EXTRA_TURN in fight.memory:
        del fight.memory[EXTRA_TURN]
        fight.memory[EXTRA_TURNS_TAKEN] = fight.memory.get(EXTRA_TURNS_TAKEN, 0) + 1
        _start_turn(fight, _turn_draw(fight))
        return
    fight.phase = ENEMY_TURN
    for enemy in fight.present:
        fight.to_act.append(enemy.index)
        if enemy.block:
            enemy.block = _block_kept(enemy)
        for power in enemy.hooks.turn_started:
            power.turn_started(fight, enemy)


def _end_round(fight: Fight) -> None:
    hero = fight.hero
    cards = _turn_draw(fight)  # fixed before any duration ticks
    for enemy in fight.present:
        if enemy.alive:
            for power in enemy.hooks.turn_ending:
                power.turn_ending(fight, enemy)
    for power in hero.hooks.round_ended:
        power.round_ended(fight, hero)
    for enemy in fight.present:
        for power in enemy.hooks.round_ended:
            power.round_ended(fight, enemy)
    _start_turn(fight, cards)


def _start_turn(fight: Fight, cards: int) -> None:
    if fight.turn >= MOST_TURNS:
        time_out(fight)
        return
    hero = fight.hero
    relics = hero.relic_hooks
    fight.phase = PLAYING
    fight.turn += 1
    _tally_turn(fight)
    fight.cards_played = fight.attacks_played = fight.skills_played = 0
    if fight.discarded:
        forget_discards(fight)
    if hero.block:
        kept = _block_kept(hero) if hero.hooks.block_kept else 0
        for relic in relics.block_kept:
            kept = max(kept, relic.block_kept(hero.block))
        hero.block = kept
    unspent = fight.energy if KEEPS_ENERGY in relics.traits else 0
    energy = unspent + _turn_energy(fight)
    fight.energy = energy if energy < CAP else CAP
    if fight.logging:
        fight.later(_announce_turn)
    if fight.stance == DIVINITY:
        fight.later(enter_stance, NEUTRAL)
    for relic in relics.turn_started:
        relic.turn_started(fight)
    for power in hero.hooks.turn_started:
        power.turn_started(fight, hero)
    if fight.orbs:
        turn_start_passives(fight)
    for power in hero.hooks.energy_refilled:
        power.energy_refilled(fight, hero)
    fight.queue.append(QueuedDraw(cards))
    for relic in relics.turn_drawn:
        relic.turn_drawn(fight)
    for power in hero.hooks.turn_drawn:
        power.turn_drawn(fight, hero)


def _announce_turn(fight: Fight) -> None:
    fight.note("turn", amount=fight.turn)


def _tally_turn(fight: Fight) -> None:
    if fight.cards_played > fight.tally.most_cards_in_turn:
        fight.tally.most_cards_in_turn = fight.cards_played


def flee(fight: Fight) -> None:
    """An effect: the hero leaves the fight."""
    fight.result = FLED
    if fight.logging:
        fight.note("flee")


def time_out(fight: Fight) -> None:
    fight.result = DIED
    fight.tally.timed_out = True
    fight.hero.hp = 0
    fight.hero.alive = False
    if fight.logging:
        fight.note("time out")


def _conclude(fight: Fight) -> None:
    hero = fight.hero
    _tally_turn(fight)
    fight.asking = None
    fight.queue.clear()
    fight.line.clear()
    if fight.result != DIED:
        hp = hero.hp
        for relic in hero.relic_hooks.all:
            relic.fight_ending(fight)
        for relic in hero.relic_hooks.all:
            relic.fight_ended(fight)
        for power in hero.hooks.all:
            power.fight_ended(fight, hero)
        fight.tally.healed_after = hero.hp - hp
        if fight.logging and hero.hp > hp:
            fight.note("heal", amount=hero.hp - hp)
    hero.in_fight = False
    hero.block = 0
    hero.drop_powers()


can_wait("clear hand", clear_hand)
can_wait("cut turn short", cut_turn_short)
