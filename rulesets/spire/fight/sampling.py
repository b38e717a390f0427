"""Building a whole fight that agrees with a view."""

from typing import Final

from rulesets.errors import InputError
from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, Play, new_card
from rulesets.spire.creature import AT_RANDOM, NOBODY, Creature, Enemy
from rulesets.spire.fight.damage import random_enemy
from rulesets.spire.fight.effects import queue_effect
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.picks import PICKERS
from rulesets.spire.fight.playing import fate_of, finish_card
from rulesets.spire.fight.records import Asking, Tally
from rulesets.spire.fight.scrying import SCRY
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import (
    ARRIVING,
    COMBO,
    DISCARDING,
    DRAW_TOP,
    ENDING,
    ENEMIES_TO_ACT,
    FIRST_DRAW,
    FROM_HAND,
    LINGER,
    OPENING,
    OVERKILL,
    REPLAY,
)
from rulesets.spire.fight.turns import clear_hand, queue_turn_ending, starts_in_hand
from rulesets.spire.fight_view import Card, Effect, FightView, Gone, Monster, Pick, Power
from rulesets.spire.hero import Hero
from rulesets.spire.luck.independent_fight import draw_move, luck_of, shuffle
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import SHOWS_DRAW_ORDER
from rulesets.spire.view import View

# A hidden roll has at most five values, so this many all miss the shown one once in a million.
_ROLL_TRIES: Final = 64


def hero_of(view: View) -> Hero:
    """The hero as it is outside a fight."""
    hero = Hero(view.hp, view.max_hp, view.gold, view.ascension, view.character)
    hero.orb_slots = max(hero.orb_slots, view.orb_slots)
    hero.deck = list(view.deck)
    hero.last_uid = max([card.uid for card in view.deck], default=0)
    hero.set_relics({relic.id: relic.counter for relic in view.relics})
    hero.potions = list(view.potions)
    return hero


def sample_fight(view: View, rng: Rng, logging: bool = False, rough: bool = False) -> Fight:
    """A fight, with a hero of its own, in which all that the view hides is drawn from `rng`.

    A `rough` one disregards what is known of the draw order, the effects that wait behind a pick
    and the monsters that are gone. The built-in players' ratings rest on such samples.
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
    _deal(fight, seen, rng, rough)
    for monster in seen.monsters:
        _stand(fight, monster)
    for enemy, monster in zip(fight.present, seen.monsters, strict=True):
        _guess_move(fight, enemy, monster, rng)
    if not rough:
        for gone in seen.gone:
            _add_gone(fight, gone)
    if view.pick is not None:
        cards = tuple([option.card for option in view.options if option.card is not None])
        _resume(fight, seen, view.pick, cards, () if rough else seen.effects)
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
    fight.discarded = seen.discarded
    fight.powers_played = seen.powers_played
    fight.last_played = seen.last_played
    fight.stance = seen.stance
    fight.orbs = seen.orbs
    fight.orb_slots = seen.orb_slots
    fight.next_turn_cards = seen.next_turn_cards
    fight.memory = dict(seen.memory)
    fight.tally.times_hurt = seen.times_hurt
    fight.tally.damaged = seen.times_hurt > 0 if seen.damaged is None else seen.damaged
    fight.tally.biggest_hit = OVERKILL if seen.overkill else 0
    fight.tally.most_cards_in_turn = COMBO if seen.combo else 0
    fight.tally.gold_recovered = seen.gold_recovered


def _deal(fight: Fight, seen: FightView, rng: Rng, rough: bool) -> None:
    fight.hand = list(seen.hand)
    fight.discard = list(seen.discard)
    fight.exhaust = list(seen.exhaust)
    fight.draw = list(seen.draw[::-1])
    if SHOWS_DRAW_ORDER not in fight.hero.relic_hooks.traits:
        shuffle(fight.draw, rng)
        if not rough:
            _place_known_cards(fight, seen)
    for card in seen.hand + seen.draw + seen.discard + seen.exhaust:
        _reserve_uid(fight, card)


def _place_known_cards(fight: Fight, seen: FightView) -> None:
    if seen.phase in (ARRIVING, OPENING, FIRST_DRAW):
        fight.draw.sort(key=starts_in_hand)
    _place_at_ends(fight, seen.draw_top, seen.draw_bottom)


def _place_at_ends(fight: Fight, top: tuple[Card, ...], bottom: tuple[Card, ...]) -> None:
    for card in top + bottom:
        if card not in fight.draw:
            end = "top" if card in top else "bottom"
            raise InputError(f"fight.draw_{end} has a {card.id!r} that is not in fight.draw")
        fight.draw.remove(card)
    fight.draw = list(bottom[::-1]) + fight.draw + list(top[::-1])
    fight.tally.known_top, fight.tally.known_bottom = len(top), len(bottom)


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


def _add_gone(fight: Fight, gone: Gone) -> None:
    enemy = Enemy(len(fight.enemies), MONSTERS[gone.id], 0, gone.max_hp)
    enemy.alive, enemy.left = False, gone.left
    fight.enemies.append(enemy)


def _guess_move(fight: Fight, enemy: Enemy, seen: Monster, rng: Rng) -> None:
    """Draw its move and hidden rolls by their odds, given what the intent shows."""
    kind = enemy.kind
    fitting: list[int] = []
    for _ in range(_ROLL_TRIES):
        enemy.memory = {}
        if kind.lowest_damage:
            level = fight.hero.ascension
            enemy.memory["damage"] = rng.between(
                kind.lowest_damage[level], kind.highest_damage[level]
            )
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


def _resume(
    fight: Fight, seen: FightView, pick: Pick, cards: tuple[Card, ...], effects: tuple[Effect, ...]
) -> None:
    """Without `effects`, as in a view of the real game, reactions that were to come are lost."""
    if pick.cause not in PICKERS:
        pick = pick._replace(cause=_likely_cause(pick))
    elif seen.playing is None and pick.cause in CARDS:
        fight.playing = new_card(pick.cause)
    fight.asking = Asking(pick, cards)
    # Unlike the turn's other picks, a scry can be the last thing that waits.
    is_whole = bool(effects) or pick.source == DRAW_TOP
    if pick.source == DRAW_TOP and fight.draw[::-1][: len(cards)] != list(cards):
        _place_at_ends(fight, cards, ())
    for card in pick.picked:
        _reserve_uid(fight, card)
    for entry in seen.waiting:
        _reserve_uid(fight, entry.card)
        if entry.how == REPLAY or entry.target == AT_RANDOM or (is_whole and entry.how == LINGER):
            fight.line.append(entry)
        elif entry.how != LINGER:
            fight.line.append(entry._replace(target=random_enemy(fight)))
    playing = fight.playing = seen.playing or fight.playing
    if playing is not None:
        _reserve_uid(fight, playing)
        fight.fate = seen.fate or fate_of(playing, CARDS[playing.id], FROM_HAND, False)
    for effect in effects:
        _reserve_uid(fight, effect.card)
        if any(not NOBODY <= each < len(fight.enemies) for each in effect.creatures):
            raise InputError(f"fight.effects has a {effect.name!r} for a monster that is not there")
        if effect.name == ENEMIES_TO_ACT:
            fight.to_act = list(effect.creatures)
        else:
            queue_effect(fight, effect)
    if not is_whole and fight.phase == ENDING:
        queue_turn_ending(fight)
    if not is_whole and fight.phase == DISCARDING:
        fight.later(clear_hand)
    if not effects and playing is not None:
        _resume_card(fight, playing, pick.cause)


def _likely_cause(pick: Pick) -> str:
    for picker in PICKERS.values():
        if picker.purpose == pick.purpose and picker.source == pick.source:
            return picker.cause
    raise ValueError(f"nothing in a fight asks for cards to {pick.purpose} from {pick.source}")


def _resume_card(fight: Fight, card: Card, cause: str) -> None:
    kind = CARDS[card.id]
    target = fight.living()[0].index if kind.aimed and fight.living() else NOBODY  # a guess
    play = Play(card, kind, FROM_HAND, target, 0)
    asked = False
    for step in kind.steps:
        if asked:
            step.queue(fight, play)
        asked = asked or (step.role == "pick" and cause in (card.id, SCRY.cause))
    fight.later(finish_card)
