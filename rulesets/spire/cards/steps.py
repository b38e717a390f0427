"""The sentences that most cards are made of."""

from collections.abc import Callable

from rulesets.override import override
from rulesets.spire.cards.base import ALL, ATTACK, CARDS, Number, Play, Step, new_card, numbers
from rulesets.spire.cards.pools import combat_pool
from rulesets.spire.creature import HERO, NOBODY
from rulesets.spire.fight.applying import QueuedPower, apply_to_all, gain_energy
from rulesets.spire.fight.damage import (
    QueuedBlock,
    QueuedHit,
    card_block,
    gain_block,
    heal,
    hero_damage,
    hit,
    hit_each,
    lose_hp,
    random_enemy,
)
from rulesets.spire.fight.effects import CARD, NUMBER, can_wait
from rulesets.spire.fight.picks import Picker, ask
from rulesets.spire.fight.piles import (
    PLACE_WORDS,
    QueuedDraw,
    create,
    draw_cards,
    exhaust_from_hand,
    for_turn,
    random_card,
)
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW, HAND
from rulesets.spire.fight_view import Card
from rulesets.spire.phrases import filled, how_often, with_article
from rulesets.spire.powers.base import POWERS


class Worded(Step):
    """Its wording, which may change with the upgrade, is `filled` with its number."""

    def __init__(self, wording: str | tuple[str, str], number: Number = 1) -> None:
        super().__init__(number)
        self.wording = (wording, wording) if isinstance(wording, str) else wording

    @override
    def text(self, card: Card, n: int) -> str:
        return filled(self.wording[1] if card.upgrades else self.wording[0], n)


class Does(Worded):
    """Queues an effect that takes the step's number."""

    def __init__(
        self,
        effect: Callable[[Fight, int], None],
        wording: str | tuple[str, str],
        number: Number = 1,
    ) -> None:
        super().__init__(wording, number)
        self.effect = effect

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(self.effect, self.n(play.card))


class Choose(Worded):
    """Has one card picked. The number is how many copies it yields."""

    def __init__(self, picker: Picker, wording: str | tuple[str, str], number: Number = 1) -> None:
        super().__init__(wording, number)
        self.role = "pick"
        self.cause = picker.cause

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(ask, self.cause, 1, 1, self.n(play.card))


class Hit(Step):
    def __init__(self, damage: Number, times: Number = 1) -> None:
        super().__init__(damage)
        self.role = "hit"
        self.plain_times, self.better_times = numbers(times)

    @override
    def times(self, card: Card) -> int:
        return self.better_times if card.upgrades else self.plain_times

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage{how_often(self.times(card))}."

    def amount(self, fight: Fight, play: Play) -> int:
        base = self.base(fight, play.card)
        return hero_damage(fight, play.card, base, fight.enemies[play.target])

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        card, target = play.card, play.target
        amount = hero_damage(fight, card, self.base(fight, card), fight.enemies[target])
        fight.queue.append(QueuedHit(target, amount))
        if self.better_times > 1:
            for _ in range(self.times(card) - 1):
                fight.queue.append(QueuedHit(target, amount))


class ScalingHit(Hit):
    """A hit with a second number."""

    def __init__(self, damage: Number, scale: Number) -> None:
        super().__init__(damage)
        self.scales = numbers(scale)

    def scale(self, card: Card) -> int:
        return self.scales[1] if card.upgrades else self.scales[0]


class RefundedHit(Hit):
    """It gives an energy and a card back if the target has a certain debuff."""

    def __init__(self, damage: Number, debuff: str) -> None:
        super().__init__(damage)
        self.debuff = debuff

    @override
    def text(self, card: Card, n: int) -> str:
        debuff = POWERS[self.debuff].name
        return f"Deal {n} damage. Against a {debuff} enemy, gain 1 energy and draw 1 card."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        super().queue(fight, play)
        if fight.enemies[play.target].amount(self.debuff):
            fight.later(gain_energy, 1)
            fight.later(draw_cards, 1)


class HitAll(Hit):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage to all enemies{how_often(self.times(card))}."

    def amounts(self, fight: Fight, play: Play) -> tuple[tuple[int, int], ...]:
        base = self.base(fight, play.card)
        return tuple(
            [(enemy.index, hero_damage(fight, play.card, base, enemy)) for enemy in fight.living()]
        )

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        amounts = self.amounts(fight, play)
        for _ in range(self.times(play.card)):
            fight.later(hit_each, amounts)


class HitRandom(Hit):
    """Each hit picks its enemy, and is worked out as it lands."""

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Deal {n} damage to a random enemy{how_often(self.times(card))}."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        for _ in range(self.times_now(fight, play.card)):
            fight.later(_hit_random_enemy, play.card, self.n(play.card))


def _hit_random_enemy(fight: Fight, card: Card, base: int) -> None:
    target = random_enemy(fight)
    if target != NOBODY:
        hit(fight, target, hero_damage(fight, card, base, fight.enemies[target]))


can_wait("hit random enemy", _hit_random_enemy, CARD, NUMBER)


class Block(Step):
    def __init__(self, block: Number) -> None:
        super().__init__(block)
        self.role = "block"

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} Block."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.queue.append(QueuedBlock(HERO, card_block(fight, self.base(fight, play.card))))


class ScalingBlock(Block):
    """Block with a second number."""

    def __init__(self, block: Number, scale: Number) -> None:
        super().__init__(block)
        self.scales = numbers(scale)

    def scale(self, card: Card) -> int:
        return self.scales[1] if card.upgrades else self.scales[0]


class Inflict(Step):
    """A debuff on the card's target, or on every enemy if that is what the card aims at."""

    def __init__(self, power: str, amount: Number, wording: str = "") -> None:
        super().__init__(amount)
        self.power = power
        self.wording = wording

    @override
    def text(self, card: Card, n: int) -> str:
        if self.wording:
            return self.wording.format(n=n)
        whom = " to all enemies" if CARDS[card.id].target(card.upgrades) == ALL else ""
        return f"Apply {n} {POWERS[self.power].name}{whom}."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        if play.kind.target(play.card.upgrades) == ALL:
            fight.later(apply_to_all, HERO, self.power, self.n(play.card))
        else:
            fight.queue.append(QueuedPower(HERO, play.target, self.power, self.n(play.card)))


class Gain(Step):
    """A power for the hero. The wording is the power's own, unless one is given."""

    def __init__(self, power: str, amount: Number = 1, wording: str = "") -> None:
        super().__init__(amount)
        self.power = power
        self.wording = wording

    @override
    def text(self, card: Card, n: int) -> str:
        if self.wording:
            return self.wording.format(n=n, name=POWERS[self.power].name)
        return POWERS[self.power].text(n)

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.queue.append(QueuedPower(HERO, HERO, self.power, self.n(play.card)))


def gain_named(power: str, amount: Number) -> Gain:
    """For a power whose name is a keyword."""
    return Gain(power, amount, "Gain {n} {name}.")


class Draw(Step):
    @override
    def text(self, card: Card, n: int) -> str:
        return filled("Draw {n} card{s}.", n)

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.queue.append(QueuedDraw(self.n(play.card)))


class Energy(Step):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Gain {n} energy."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(gain_energy, self.n(play.card))


class LoseHp(Step):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Lose {n} HP."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(lose_hp, self.n(play.card))


class Heal(Step):
    @override
    def text(self, card: Card, n: int) -> str:
        return f"Heal {n} HP."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(heal, HERO, self.n(play.card))


class AddCard(Step):
    def __init__(self, id: str, place: str, count: Number = 1) -> None:
        super().__init__(count)
        self.id = id
        self.place = place

    @override
    def text(self, card: Card, n: int) -> str:
        name, verb = CARDS[self.id].name, "Put" if self.place == DRAW else "Add"
        cards = with_article(name) if n == 1 else f"{n} {name}s"
        return f"{verb} {cards} {PLACE_WORDS[self.place]}."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(create, new_card(self.id), self.place, self.n(play.card))


class AddFreeCard(Step):
    def __init__(self, type: str) -> None:
        super().__init__(1)
        self.type = type

    @override
    def text(self, card: Card, n: int) -> str:
        return f"Add a random {self.type.title()} to your hand, costing 0 this turn."

    @override
    def queue(self, fight: Fight, play: Play) -> None:
        fight.later(_add_free_card, self.type)


def _add_free_card(fight: Fight, type: str) -> None:
    create(fight, for_turn(random_card(fight, combat_pool(fight.hero.colour, type)), 0), HAND, 1)


def exhaust_non_attacks(fight: Fight, block_each: int) -> None:
    """An effect. Each card exhausted gives its Block separately, once all are gone."""
    doomed = [card for card in fight.hand if CARDS[card.id].type != ATTACK]
    if block_each:
        for _ in doomed:
            fight.first(gain_block, HERO, block_each)
    for card in doomed:
        fight.first(exhaust_from_hand, card)
