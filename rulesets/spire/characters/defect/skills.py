"""The Defect's Skills, beyond the basic ones."""

from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import (
    NO_TARGET,
    ONCE_UPGRADED,
    POWER,
    SKILL,
    UNLESS_UPGRADED,
    CardDef,
    Flag,
    Number,
    Play,
    Step,
)
from rulesets.spire.cards.growth import GrowingBlock, grow, grow_for_run
from rulesets.spire.cards.pickers import Exhausting, FetchingAny
from rulesets.spire.cards.steps import (
    AddCard,
    AddFreeCard,
    Block,
    Choose,
    Does,
    Draw,
    Energy,
    Gain,
    Worded,
    gain_named,
)
from rulesets.spire.characters.defect.powers import AMPLIFY, EQUILIBRIUM
from rulesets.spire.characters.defect.steps import Channel, LoseFocus
from rulesets.spire.creature import HERO
from rulesets.spire.fight.applying import gain_energy
from rulesets.spire.fight.damage import card_block, gain_block
from rulesets.spire.fight.effects import NUMBER, can_wait
from rulesets.spire.fight.orbs import (
    ORBS,
    channel,
    channel_later,
    evoke,
    gain_slots,
    passives,
    place_orb,
)
from rulesets.spire.fight.picks import ask
from rulesets.spire.fight.piles import (
    at_rest,
    cost_moved,
    current_cost,
    draw_cards,
    react_to_shuffle,
    shuffle_piles,
)
from rulesets.spire.fight.playing import x_value
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DARK, DISCARD, DRAW, FROST, LIGHTNING, PLASMA, REPLAY
from rulesets.spire.fight_view import X_COST, Card
from rulesets.spire.powers.common import DEXTERITY, FOCUS, STRENGTH
from rulesets.spire.powers.next_turn import ENERGIZED_BLUE


def _skill(
    id: str,
    rarity: str,
    cost: Number,
    *steps: Step,
    name: str = "",
    exhaust: Flag = False,
    innate: Flag = False,
) -> CardDef:
    return CardDef(
        id,
        "blue",
        rarity,
        SKILL,
        cost,
        NO_TARGET,
        *steps,
        name=name,
        exhaust=exhaust,
        innate=innate,
    )


# Common.


def _rechannel(fight: Fight, times: int) -> None:
    if fight.orbs:
        fight.first(place_orb, fight.orbs[0].id, fight.orbs[0].stored)
        evoke(fight, times)


class Stack(Block):
    """The fight remembers its base, for a replay."""

    @override
    def base(self, fight: Fight, card: Card) -> int:
        return len(fight.discard) + self.n(card)

    @override
    def text(self, card: Card, n: int) -> str:
        more = f", plus {self.n(card)}" if self.n(card) else ""
        live = f" ({n})" if n != self.n(card) else ""
        return f"Gain 1 Block for each card in your discard pile{more}{live}."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        id = play.card.id
        if play.how != REPLAY or id not in fight.memory:
            fight.memory[id] = self.base(fight, play.card)
        fight.later(gain_block, HERO, card_block(fight, fight.memory[id]))


class SteamBarrier(GrowingBlock):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block. This copy gives {-self.scale(card)} less for this fight."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(grow, play.card.uid, self.scale(play.card))


_skill("Conserve Battery", "common", 1, Block((7, 10)), Gain(ENERGIZED_BLUE), name="Charge Battery")
_skill("Coolheaded", "common", 1, Channel(FROST), Draw((1, 2)))
_skill(
    "Hologram",
    "common",
    1,
    Block((3, 5)),
    Choose(FetchingAny("Hologram", DISCARD), "Take a discarded card into your hand."),
    exhaust=UNLESS_UPGRADED,
)
_skill("Leap", "common", 1, Block((9, 12)))
_skill(
    "Redo",
    "common",
    (1, 0),
    Does(_rechannel, "Evoke your oldest orb, and channel it again."),
    name="Recursion",
)
_skill("Stack", "common", 1, Stack((0, 3)))
_skill("Steam", "common", 0, SteamBarrier((6, 8), -1), name="Steam Barrier").grows = True
_skill("Turbo", "common", 0, Energy((2, 3)), AddCard("Void", DISCARD), name="TURBO")


# Uncommon.


def _energy_by_draw_pile(fight: Fight, cards_each: int) -> None:
    gain_energy(fight, len(fight.draw) // cards_each)


class AutoShields(Block):
    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return 0 if fight.hero.block else 1

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block if you have none."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if not fight.hero.block:
            super().queue(fight, play)


def _channel_at_random(fight: Fight, count: int) -> None:
    ids = [fight.luck.orb(sorted(ORBS)) for _ in range(count)]
    for id in ids[::-1]:
        fight.first(channel, id)


class Chill(Channel):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Channel {n} {self.orb} for each enemy."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        channel_later(fight, self.orb, self.n(play.card) * len(fight.living()))


class Darkness(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if play.card.upgrades:
            fight.later(passives, (DARK,))


def _lose_slots(fight: Fight, count: int) -> None:
    gain_slots(fight, -count)


def _multiply_energy(fight: Fight, factor: int) -> None:
    gain_energy(fight, fight.energy * (factor - 1))


class ForceField(CardDef):
    @override
    def remark(self, card: Card) -> str:
        return "Costs 1 less for each Power played in this fight."

    @override
    def created(self, fight: Fight, card: Card) -> Card:
        return cost_moved(card, -fight.powers_played)

    @override
    def power_played(self, card: Card) -> Card:
        return cost_moved(card, -1)


class GeneticAlgorithm(GrowingBlock):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block. It gives {self.scale(card)} more for the whole run."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        fight.later(grow_for_run, play.card.uid, self.scale(play.card))


class Recycling(Exhausting):
    @override
    def resolve(self, fight: Fight, cards: tuple[Card, ...], copies: int) -> None:
        for card in cards:
            cost = current_cost(fight, card)
            fight.first(gain_energy, fight.energy if cost == X_COST else max(0, cost))
        super().resolve(fight, cards, copies)


class ReinforcedBody(Block):
    @override
    def times(self, card: Card) -> int:
        return 0

    @override
    def times_now(self, fight: Fight, card: Card) -> int:
        return x_value(fight, fight.energy)

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block X times."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_block_late, card_block(fight, self.n(play.card)), x_value(fight, play.x))


def _block_late(fight: Fight, amount: int, times: int) -> None:
    for _ in range(times):
        fight.later(gain_block, HERO, amount)


class Tempest(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(channel_later, LIGHTNING, x_value(fight, play.x) + self.n(play.card))


_skill(
    "Aggregate",
    "uncommon",
    1,
    Does(_energy_by_draw_pile, "Gain 1 energy for every {n} cards in your draw pile.", (4, 3)),
)
_skill("Auto Shields", "uncommon", 1, AutoShields((11, 15)), name="Auto-Shields")
_skill(
    "BootSequence", "uncommon", 0, Block((10, 13)), name="Boot Sequence", exhaust=True, innate=True
)
_skill("Chaos", "uncommon", 1, Does(_channel_at_random, "Channel {a} random orb{s}.", (1, 2)))
_skill("Chill", "uncommon", 0, Chill(FROST), exhaust=True, innate=ONCE_UPGRADED)
_skill("Consume", "uncommon", 2, gain_named(FOCUS, (2, 3)), Does(_lose_slots, "Lose {n} orb slot."))
_skill("Darkness", "uncommon", 1, Channel(DARK), Darkness(("", "Each of your Dark orbs grows.")))
_skill(
    "Double Energy",
    "uncommon",
    (1, 0),
    Does(_multiply_energy, "Double your energy.", 2),
    exhaust=True,
)
_skill(
    "Undo",
    "uncommon",
    2,
    Block((13, 16)),
    Gain(EQUILIBRIUM, 1, "Retain your hand this turn."),
    name="Equilibrium",
)
ForceField("Force Field", "blue", "uncommon", SKILL, 4, NO_TARGET, Block((12, 16)))
_skill("Fusion", "uncommon", (2, 1), Channel(PLASMA))
_skill("Genetic Algorithm", "uncommon", 1, GeneticAlgorithm(1, (2, 3)), exhaust=True).grows = True
_skill("Glacier", "uncommon", 2, Block((7, 10)), Channel(FROST, 2))
_skill("Steam Power", "uncommon", 0, Draw((2, 3)), AddCard("Burn", DISCARD), name="Overclock")
_skill(
    "Recycle",
    "uncommon",
    (1, 0),
    Choose(Recycling("Recycle"), "Exhaust a card in your hand, and gain its cost in energy."),
)
_skill("Reinforced Body", "uncommon", X_COST, ReinforcedBody((7, 9)))
_skill(
    "Reprogram",
    "uncommon",
    1,
    LoseFocus((1, 2)),
    gain_named(STRENGTH, (1, 2)),
    gain_named(DEXTERITY, (1, 2)),
)
_skill("Skim", "uncommon", 1, Draw((3, 4)))
_skill(
    "Tempest",
    "uncommon",
    X_COST,
    Tempest(("Channel X Lightning.", "Channel X+{n} Lightning."), (0, 1)),
    exhaust=True,
)
_skill("White Noise", "uncommon", (1, 0), AddFreeCard(POWER), exhaust=True)


# Rare.


def _fission(fight: Fight, evokes: int) -> None:
    """Each orb is evoked that often, which may be never."""
    held = len(fight.orbs)
    fight.first(draw_cards, held)
    fight.first(gain_energy, held)
    if evokes:
        for _ in range(held):
            fight.first(evoke, evokes)
    else:
        fight.orbs = ()
        if fight.logging and held:
            fight.note("lose", "orb" if held == 1 else "orbs", held)


class MultiCast(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if fight.orbs:
            fight.later(_evoke_late, x_value(fight, play.x) + self.n(play.card))
        else:
            play.unpaid = True


def _evoke_late(fight: Fight, times: int) -> None:
    fight.later(evoke, times)


class Reboot(Worded):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        react_to_shuffle(fight)
        fight.later(_shuffle_all)


def _shuffle_all(fight: Fight) -> None:
    fight.luck.shuffle_part(fight.discard)
    fight.discard += [at_rest(card) for card in fight.hand]
    fight.hand.clear()
    shuffle_piles(fight)


class Seek(Choose):
    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(ask, self.cause, self.n(play.card), self.n(play.card), 1)


_FOR_EACH_ORB: Final = " all your orbs. For each, gain 1 energy and draw 1 card."

_skill("Amplify", "rare", 1, Gain(AMPLIFY, (1, 2)))
_skill(
    "Fission",
    "rare",
    0,
    Does(_fission, ("Lose" + _FOR_EACH_ORB, "Evoke" + _FOR_EACH_ORB), (0, 1)),
    exhaust=True,
)
_skill(
    "Multi-Cast",
    "rare",
    X_COST,
    MultiCast(("Evoke your oldest orb X times.", "Evoke your oldest orb X+{n} times."), (0, 1)),
)
_skill(
    "Rainbow", "rare", 2, Channel(LIGHTNING), Channel(FROST), Channel(DARK), exhaust=UNLESS_UPGRADED
)
_skill(
    "Reboot",
    "rare",
    0,
    Reboot("Shuffle your hand and discard pile into your draw pile."),
    Draw((4, 6)),
    exhaust=True,
)
_skill(
    "Seek",
    "rare",
    0,
    Seek(FetchingAny("Seek", DRAW), "Take any {many}card{s} from your draw pile.", (1, 2)),
    exhaust=True,
)


can_wait("rechannel", _rechannel, NUMBER)
can_wait("energy by draw pile", _energy_by_draw_pile, NUMBER)
can_wait("channel at random", _channel_at_random, NUMBER)
can_wait("lose slots", _lose_slots, NUMBER)
can_wait("multiply energy", _multiply_energy, NUMBER)
can_wait("block late", _block_late, NUMBER, NUMBER)
can_wait("fission", _fission, NUMBER)
can_wait("evoke late", _evoke_late, NUMBER)
can_wait("shuffle all", _shuffle_all)
