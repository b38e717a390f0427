"""The live numbers of a fight, worked out from its view alone."""

from typing import NamedTuple

from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, ENEMY, card_text
from rulesets.spire.fight.damage import card_block, hero_damage
from rulesets.spire.fight.playing import obstacle
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DIED, DISCARDING, ENEMY_TURN, PLAYING
from rulesets.spire.fight.turns import advance, end_turn, settle
from rulesets.spire.fight_view import Card
from rulesets.spire.view import View


class CardPreview(NamedTuple):
    card: Card
    playable: bool
    why_not: str  # a sentence, or ""
    targeted: bool
    damage: int  # of each hit, before any monster's own powers
    damage_to: tuple[int, ...]  # of each hit, by monster
    hits: int
    block: int  # of each gain
    block_times: int

    def text(self, monster: int | None = None) -> str:
        """The card's text with its live numbers, against that monster if one is given."""
        damage = self.damage if monster is None else self.damage_to[monster]
        return card_text(self.card, damage, self.block)


class Preview(NamedTuple):
    hand: tuple[CardPreview, ...]
    incoming: int  # the damage of all the attacks that intents show
    hp_lost: int  # by ending the turn now, to those attacks and to all else that is known
    lethal: bool


def preview(view: View, course: int = 0) -> Preview:
    """`hp_lost` comes from playing the round out once, so chance events in it take one `course`."""
    fight = sample_fight(view, Rng(course), rough=True)
    monsters = () if view.fight is None else view.fight.monsters
    hand = tuple([_card_preview(fight, card) for card in fight.hand])
    incoming = sum([monster.damage * monster.hits for monster in monsters])
    _play_out_round(fight, all(monster.intent != "NONE" for monster in monsters))
    return Preview(hand, incoming, fight.tally.hp_lost, fight.result == DIED)


def turn_start_losses(view: View) -> tuple[int, ...]:
    """The HP that each monster would lose before any of them moves, as to Poison."""
    fight = sample_fight(view._replace(pick=None), Rng(0), rough=True)
    before = [(enemy, enemy.hp) for enemy in fight.present]
    fight.phase = DISCARDING
    advance(fight)
    settle(fight)
    return tuple([max(0, hp - enemy.hp) for enemy, hp in before])


def _card_preview(fight: Fight, card: Card) -> CardPreview:
    kind = CARDS[card.id]
    targeted = kind.target(card.upgrades) == ENEMY
    why_not = "A pick is waiting." if fight.asking is not None else obstacle(fight, card, kind)
    if not why_not and targeted and not fight.living():
        why_not = "There is no monster to aim at."
    damage = hits = block = block_times = 0
    damage_to = [0] * len(fight.present)
    if kind.hit_step is not None:
        base = kind.hit_step.base(fight, card)
        damage = hero_damage(fight, card, base, None)
        damage_to = [hero_damage(fight, card, base, each) * each.alive for each in fight.present]
        hits = kind.hit_step.times_now(fight, card)
    if kind.block_step is not None:
        block = card_block(fight, kind.block_step.base(fight, card))
        block += kind.block_step.bonus(fight, card)
        block_times = kind.block_step.times_now(fight, card)
    return CardPreview(
        card, not why_not, why_not, targeted, damage, tuple(damage_to), hits, block, block_times
    )


def _play_out_round(fight: Fight, intents_shown: bool) -> None:
    """Stop short of the next turn, and of the enemies' turn too if their intents are hidden."""
    _skip_pick(fight)
    if fight.phase == PLAYING:
        fight.line.clear()
        fight.queue.clear()
        end_turn(fight)
    while not fight.result and fight.phase != PLAYING:
        settle(fight)
        if _skip_pick(fight):
            continue
        if fight.result or (fight.phase == ENEMY_TURN and not (fight.to_act and intents_shown)):
            return
        advance(fight)


def _skip_pick(fight: Fight) -> bool:
    asked = fight.asking is not None
    fight.asking = None
    return asked
