"""What a pair adds to its cards, from fights with both of them, with each and with neither."""

from functools import cache
from typing import Final, NamedTuple, TypeAlias

from players.spire.synergy.stages import DEFEND, STRIKE, Stage, character_for, stages
from rulesets.rng import Rng
from rulesets.spire.cards.base import CARDS, ENEMY
from rulesets.spire.characters.watcher.powers import BLASPHEMER
from rulesets.spire.creature import NOBODY
from rulesets.spire.fight.picks import choose, finish_pick
from rulesets.spire.fight.piles import fresh_card, put
from rulesets.spire.fight.playing import obstacle, play_from_hand
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import HAND, PLAYING
from rulesets.spire.fight.turns import advance, end_turn, settle
from rulesets.spire.fight_view import UNPLAYABLE, Card
from rulesets.spire.luck.independent_fight import own_streams

# How the two cards are played.
TOGETHER: Final = "together"  # both are held, and played one after the other
APART: Final = "apart"  # the second comes, and is played, a turn later
WHOLE_HAND: Final = "whole_hand"  # together, and then the rest of the hand
WAYS: Final = (TOGETHER, APART, WHOLE_HAND)

SEED: Final = 0
ROUNDS: Final = 3
_FIRST_UID: Final = 1
_SECOND_UID: Final = 2
_MOST_PLAYS: Final = 12  # of the rest of a hand, which may feed itself for ever
_GAINS: Final = (
    "upgrade",
    "copy",
    "retain",
)  # the picks from the hand that do the picked card good


class Payoff(NamedTuple):
    damage: float
    defence: float  # HP kept, and Block to spare, so that two Blocks simply add up
    cards: float  # playable ones in hand, summed over the turns
    energy: float  # to spend, summed over the turns


# For each way of playing the pair, what it added in each fight where it could be tried.
Effects: TypeAlias = dict[str, list[Payoff]]


def measure(first: str, second: str, seed: int = SEED) -> Effects:
    """Both cards, less each alone, plus neither: fight by fight, on the same luck."""
    effects: Effects = {}
    character = character_for(first, second)
    for way in WAYS:
        arms = zip(
            _arm(seed, character, way, first, second),
            _shared_arm(seed, character, way, first, None),
            _shared_arm(seed, character, way, None, second),
            _shared_arm(seed, character, way, None, None),
            strict=True,
        )
        effects[way] = [
            Payoff(
                *[
                    ab - a - b + none
                    for ab, a, b, none in zip(both, one, other, neither, strict=True)
                ]
            )
            for both, one, other, neither in arms
            if both and one and other and neither
        ]
    return effects


def _arm(
    seed: int, character: str, way: str, first: str | None, second: str | None
) -> list[Payoff | None]:
    return [play_arm(stage, way, first, second) for stage in stages(seed, character)]


_shared_arm = cache(_arm)


def play_arm(stage: Stage, way: str, first: str | None, second: str | None) -> Payoff | None:
    """None if a card took the second out of the hand, or ended the turn with plays to come."""
    trial = _Trial(stage)
    fight = trial.fight
    opener = trial.give(first, _FIRST_UID)
    if way == APART:
        trial.try_card(opener, _FIRST_UID)
        trial.take_stock()
        trial.end_round()
        follower = trial.give(second, _SECOND_UID)
    else:
        follower = trial.give(second, _SECOND_UID)
        trial.try_card(opener, _FIRST_UID)
        if follower and not _has_its_turn(fight, follower):
            return None
    trial.try_card(follower, _SECOND_UID)
    trial.take_stock()
    if way == WHOLE_HAND:
        if fight.phase != PLAYING:
            return None
        trial.play_hand()
    while fight.turn < ROUNDS:
        trial.end_round()
        trial.take_stock()
    trial.end_round()
    # One card of each type shows what lasts, such as Strength.
    for card in (STRIKE, DEFEND):
        fight.hand.insert(0, card)
        trial.play(0)
    trial.take_stock()
    return trial.payoff()


class _Trial:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.fight = stage.fight.clone()
        self.spare_block = 0
        self.cards = 0
        self.energy = 0

    def give(self, id: str | None, slot: int) -> Card | None:
        """Put it in the hand, as it would be had it been in the deck all along."""
        if id is None:
            return None
        card = fresh_card(self.fight, id)._replace(uid=slot)
        put(self.fight, card, HAND)
        return card

    def try_card(self, card: Card | None, slot: int) -> None:
        """Play it if the rules allow, on a loan of its printed cost."""
        fight = self.fight
        self._align_luck(slot)
        position = _position(fight, card) if card else None
        if card and position is not None:
            loan = max(0, CARDS[card.id].cost(0))
            fight.energy += loan
            if not self.play(position):
                fight.energy -= loan
        # A stand-in keeps the deck one size in all arms, so that they shuffle alike.
        if not any(each.uid == slot for each in fight.discard + fight.hand + fight.draw):
            fight.discard.append(DEFEND)

    def play(self, position: int) -> bool:
        """A card that ends the turn leaves that to `end_round`, so that all arms keep in step."""
        fight = self.fight
        card = fight.hand[position]
        kind = CARDS[card.id]
        if fight.phase != PLAYING or obstacle(fight, card, kind):
            return False
        aimed = kind.target(card.upgrades) == ENEMY
        play_from_hand(fight, position, kind, fight.present[0].index if aimed else NOBODY)
        self._settle()
        fight.hero.drop_power(BLASPHEMER)  # since nobody dies here
        return True

    def play_hand(self) -> None:
        for _ in range(_MOST_PLAYS):
            if not any(self.play(position) for position in range(len(self.fight.hand))):
                return

    def take_stock(self) -> None:
        self.cards += sum([card.cost != UNPLAYABLE for card in self.fight.hand])
        self.energy += self.fight.energy

    def end_round(self) -> None:
        """Step by step, to see the Block that is left once every enemy has acted."""
        fight = self.fight
        self._align_luck(_SECOND_UID + fight.turn)
        end_turn(fight)
        self._settle()
        turn, block = fight.turn, 0
        while fight.turn == turn:
            block = fight.hero.block
            advance(fight)
            self._settle()
        self.spare_block += block

    def _settle(self) -> None:
        """A scry discards nothing, or else the arms would draw different cards for no reason."""
        fight = self.fight
        settle(fight)
        while asking := fight.asking:
            if asking.pick.purpose == "scry":
                finish_pick(fight, asking.pick)
            else:
                choose(fight, asking, _pick(asking))
            settle(fight)

    def payoff(self) -> Payoff:
        hero = self.fight.hero
        left, full = self.fight.enemy_hp()
        defence = hero.hp - self.stage.fight.hero.hp + self.spare_block + hero.block
        return Payoff(full - left, defence, self.cards, self.energy)

    def _align_luck(self, step: int) -> None:
        """Each step has its own stretch of luck, however much the steps before it used."""
        luck = own_streams(self.fight)
        luck.shuffles = Rng(self.stage.key, step << 16)
        luck.chance = Rng(self.stage.key, (step << 16) + (1 << 15))


def _has_its_turn(fight: Fight, card: Card) -> bool:
    """To be discarded is as much of a turn as an unplayable card can have."""
    if card.cost == UNPLAYABLE and card in fight.discard:
        return True
    return fight.phase == PLAYING and _position(fight, card) is not None


def _position(fight: Fight, card: Card) -> int | None:
    """Where it is in the hand. It may have been swapped for a copy, whose uid is below 0."""
    for position, held in enumerate(fight.hand):
        if held.id == card.id and (held.uid == card.uid or held.uid < 0):
            return position
    return None


def _pick(asking: Asking) -> int:
    """Favour the cards on trial, and give up unplayable ones first."""
    worth = [-1 if card.cost == UNPLAYABLE else card.uid > 0 for card in asking.cards]
    losing = asking.pick.source == HAND and asking.pick.purpose not in _GAINS
    return worth.index(min(worth) if losing else max(worth))
