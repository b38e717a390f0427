"""Building a whole fight that agrees with a view."""

from typing import Final

from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, Play, new_card
from rulesets.spire.creature import NOBODY, Creature, Enemy
from rulesets.spire.fight.damage import random_enemy
from rulesets.spire.fight.enemies import draw_move, intended_attack
from rulesets.spire.fight.picks import PICKERS
from rulesets.spire.fight.piles import shuffle
from rulesets.spire.fight.playing import fate_of, finish_card
from rulesets.spire.fight.records import Asking, Tally, luck_of
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import ENDING, FROM_HAND, LINGER, REPLAY
from rulesets.spire.fight.turns import queue_turn_ending
from rulesets.spire.fight_view import Card, FightView, Monster, Pick, Power
from rulesets.spire.hero import Hero
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import SHOWS_DRAW_ORDER
from rulesets.spire.view import View

# A hidden roll has at most five values, so this many all miss the shown one once in a million.
_ROLL_TRIES: Final = 64


def hero_of(view: View) -> Hero:
    """The hero as it is outside a fight."""
    hero = Hero(view.hp, view.max_hp, view.gold, view.ascension)
    hero.deck = list(view.deck)
    hero.last_uid = max([card.uid for card in view.deck], default=0)
    hero.set_relics({relic.id: relic.counter for relic in view.relics})
    hero.potions = list(view.potions)
    return hero


def sample_fight(view: View, rng: Rng, logging: bool = False) -> Fight:
    """A fight, with a hero of its own, in which all that the view hides is drawn from `rng`.

    In mid-pick the card that asked goes on from where it was, as do waiting plays. Reactions to
    that card which had not resolved yet are left out.
    """
    seen = view.fight
    if seen is None:
        raise ValueError(f"the {view.screen} screen shows no fight")
    hero = hero_of(view)
    hero.in_fight = True
    hero.block = seen.block
    _give_powers(hero, seen.powers)
    fight = Fight(hero, seen.encounter, seen.room, luck_of(rng.next64()), Tally(), logging)
    _copy_counts(fight, seen)
    _deal(fight, seen, rng)
    for monster in seen.monsters:
        _stand(fight, monster)
    for enemy, monster in zip(fight.present, seen.monsters, strict=True):
        _guess_move(fight, enemy, monster, rng)
    if view.pick is not None:
        cards = tuple([option.card for option in view.options if option.card is not None])
        _resume(fight, seen, view.pick, cards)
    return fight


def _give_powers(owner: Creature, powers: tuple[Power, ...]) -> None:
    for power in powers:
        kind = POWERS[power.id]
        owner.set_power(power.id, power.amount if kind.stacks else 1)
        if power.extra or kind.extra:
            owner.extras[power.id] = power.extra or kind.extra


def _copy_counts(fight: Fight, seen: FightView) -> None:
    fight.phase = seen.phase
    fight.turn = seen.turn
    fight.energy = seen.energy
    fight.cards_played = seen.cards_played
    fight.attacks_played = seen.attacks_played
    fight.skills_played = seen.skills_played
    fight.memory = dict(seen.memory)
    fight.tally.times_hurt = seen.times_hurt
    fight.tally.damaged = seen.times_hurt > 0
    fight.tally.gold_recovered = seen.gold_recovered


def _deal(fight: Fight, seen: FightView, rng: Rng) -> None:
    fight.hand = list(seen.hand)
    fight.discard = list(seen.discard)
    fight.exhaust = list(seen.exhaust)
    fight.draw = list(seen.draw[::-1])
    if SHOWS_DRAW_ORDER not in fight.hero.relic_hooks.traits:
        shuffle(fight.draw, rng)
    for card in seen.hand + seen.draw + seen.discard + seen.exhaust:
        _reserve_uid(fight, card)


def _reserve_uid(fight: Fight, card: Card | None) -> None:
    if card is not None and card.uid < fight.last_uid:
        fight.last_uid = card.uid


def _stand(fight: Fight, seen: Monster) -> None:
    enemy = Enemy(len(fight.enemies), MONSTERS[seen.id], seen.hp, seen.max_hp)
    enemy.block = seen.block
    enemy.alive = not seen.down
    enemy.past = enemy.done = seen.past_moves
    enemy.held = seen.held
    _reserve_uid(fight, seen.held)
    _give_powers(enemy, seen.powers)
    fight.enemies.append(enemy)
    fight.present.append(enemy)


def _guess_move(fight: Fight, enemy: Enemy, seen: Monster, rng: Rng) -> None:
    """Draw its move and hidden rolls by their odds, given what the intent shows."""
    kind = enemy.kind
    fitting: list[int] = []
    for _ in range(_ROLL_TRIES):
        enemy.memory = {}
        kind.roll(fight, enemy, rng)
        nothing_hidden = set(enemy.memory) <= {key for key, _ in seen.memory}
        kind.survey(fight, enemy)
        enemy.memory.update(seen.memory)
        kind.restore(fight, enemy, seen)
        fitting = [move for move in kind.moves if _fits(fight, enemy, move, seen)]
        if fitting or nothing_hidden:
            break
    # The real game's numbers may lag behind, or differ from ours: then only the icon counts.
    fitting = (
        fitting
        or [move for move in kind.moves if kind.intent(fight, move) == seen.intent]
        or list(kind.moves)
    )
    if len(fitting) == 1:
        enemy.move = fitting[0]
        return
    odds = kind.named_odds(fight, enemy)
    odds = {name: odds[name] for name in odds if odds[name] and kind.move_ids[name] in fitting}
    enemy.move = kind.move_ids[draw_move(odds, rng)] if odds else rng.choice(fitting)


def _fits(fight: Fight, enemy: Enemy, move: int, seen: Monster) -> bool:
    if seen.intent == "NONE":
        return True
    if enemy.kind.intent(fight, move) != seen.intent:
        return False
    enemy.move = move
    return intended_attack(fight, enemy) == (seen.damage, seen.hits)


def _resume(fight: Fight, seen: FightView, pick: Pick, cards: tuple[Card, ...]) -> None:
    if pick.cause not in PICKERS:
        pick = pick._replace(cause=_likely_cause(pick))
    elif seen.playing is None and pick.cause in CARDS:
        fight.playing = new_card(pick.cause)
    fight.asking = Asking(pick, cards)
    for card in pick.picked:
        _reserve_uid(fight, card)
    for entry in seen.waiting:
        _reserve_uid(fight, entry.card)
        if entry.how == REPLAY:
            fight.line.append(entry)
        elif entry.how != LINGER:
            fight.line.append(entry._replace(target=random_enemy(fight)))
    if fight.phase == ENDING:
        queue_turn_ending(fight)
    playing = seen.playing or fight.playing
    if playing is not None:
        _reserve_uid(fight, playing)
        _resume_card(fight, playing, seen.fate, pick.cause)


def _likely_cause(pick: Pick) -> str:
    for picker in PICKERS.values():
        if picker.purpose == pick.purpose and picker.source == pick.source:
            return picker.cause
    raise ValueError(f"nothing in a fight asks for cards to {pick.purpose} from {pick.source}")


def _resume_card(fight: Fight, card: Card, fate: str, cause: str) -> None:
    kind = CARDS[card.id]
    fight.playing = card
    fight.fate = fate or fate_of(card, kind, FROM_HAND, False)
    play = Play(card, kind, FROM_HAND, NOBODY, 0)
    asked = False
    for step in kind.steps:
        if asked:
            step.queue(fight, play)
        asked = asked or (step.role == "pick" and card.id == cause)
    fight.later(finish_card)
