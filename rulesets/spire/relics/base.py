"""What a relic is, and the hooks through which it acts.

A relic's lasting counter is `hero.relics[id]`. What it remembers for one fight goes in
`fight.memory`. Views show both.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Any, Final

from rulesets.override import override
from rulesets.spire.fight_view import Card
from rulesets.spire.registry import overriding, register
from rulesets.spire.view import NO_COUNTER

if TYPE_CHECKING:
    from rulesets.spire.cards.base import CardDef, Play
    from rulesets.spire.creature import Creature, Enemy
    from rulesets.spire.fight.state import Fight
    from rulesets.spire.hero import Hero

# Traits: rules that a relic switches on just by being held.
KEEPS_HAND: Final = "keeps hand"
KEEPS_ENERGY: Final = "keeps energy"
HIDES_INTENTS: Final = "hides intents"
SHOWS_DRAW_ORDER: Final = "shows draw order"
REPEATS_FIRST_ORB: Final = "repeats first orb"
GIVES_ORB_SLOT: Final = "gives an orb slot"  # which stays if the relic is lost
NO_REVIVAL: Final = "no revival"
NO_NEW_POTIONS: Final = "no new potions"


class RelicDef:
    """Making one registers it. `tier` is starter, common, uncommon, rare, boss, shop or special."""

    def __init__(
        self,
        id: str,
        tier: str,
        text: str,
        *,
        name: str = "",
        counter: int = NO_COUNTER,
        energy: int = 0,
        traits: tuple[str, ...] = (),
        last_floor: int = 0,
    ) -> None:
        self.id = id
        self.name = name or id
        self.tier = tier
        self.text = text
        self.counter = counter  # when obtained
        self.energy = energy  # more each turn
        self.traits = traits
        self.last_floor = last_floor  # on which it can be drawn, or 0 for any
        register(RELICS, id, self)

    # In and out of fights.

    def healing(self, hero: Hero, amount: int) -> int:
        return amount

    def losing_hp(self, hero: Hero, amount: int) -> int:
        """The last word on an HP drop above 0."""
        return amount

    def revive(self, hero: Hero) -> bool:
        """At 0 HP: heal the hero and return True, to prevent death."""
        return False

    def gaining_gold(self, hero: Hero, amount: int) -> int:
        return amount

    def gold_gained(self, hero: Hero) -> None:
        pass

    def adding_card(self, hero: Hero, card: Card) -> Card | None:
        """The card that joins the deck instead, or None to stop it."""
        return card

    def card_added(self, hero: Hero, card: Card) -> None:
        pass

    def potency(self, potency: int) -> int:
        return potency

    def potion_used(self, hero: Hero, fight: Fight | None) -> None:
        pass

    # The course of a fight, in order.

    def before_fight(self, fight: Fight) -> None:
        """The enemies have their powers. What is queued resolves before anything below."""

    def fight_started(self, fight: Fight) -> None:
        """Before the first energy and draw. With `fight.first`, the latest obtained acts first."""

    def before_opening_draw(self, fight: Fight) -> None:
        pass

    def after_opening_draw(self, fight: Fight) -> None:
        pass

    def turn_started(self, fight: Fight) -> None:
        """Queued before the turn's draw, but on turn 1 after it."""

    def turn_drawn(self, fight: Fight) -> None:
        """Queued after the turn's draw, on turn 1 too."""

    def idle(self, fight: Fight) -> None:
        """Nothing waits and the player is about to decide. Called again if it queues anything."""

    def turn_ending(self, fight: Fight) -> None:
        """The turn's counts of cards played still stand."""

    def fight_ending(self, fight: Fight) -> None:
        """Won or fled, before any `fight_ended`. The queue no longer runs."""

    def fight_ended(self, fight: Fight) -> None:
        pass

    # Numbers and permissions. These change nothing, since previews call them too.

    def turn_energy(self, fight: Fight, energy: int) -> int:
        return energy

    def turn_draw(self, cards: int) -> int:
        return cards

    def block_kept(self, block: int) -> int:
        """How much of the hero's Block survives the start of a turn."""
        return 0

    def base_damage(self, fight: Fight, card: Card, damage: int) -> int:
        return damage

    def weakness(self, attacker: Creature, factor: float) -> float:
        return factor

    def inflicting(self, power: str, amount: int) -> int:
        """The amount of a power that the hero applies to an enemy."""
        return amount

    def scry_size(self, cards: int) -> int:
        return cards

    def vulnerability(self, victim: Creature, factor: float) -> float:
        return factor

    def hit_dealt(self, amount: int) -> int:
        """What is left of the hero's attack hit after Block."""
        return amount

    def hit_taken(self, amount: int) -> int:
        """What is left of an enemy's attack hit after Block."""
        return amount

    def x_value(self, x: int) -> int:
        return x

    def refuses(self, power: str) -> bool:
        """Whether the hero is immune to that power."""
        return False

    def permits(self, kind: CardDef) -> bool:
        """Whether that Unplayable card can be played, for no energy."""
        return False

    def forbids(self, fight: Fight, kind: CardDef) -> str:
        """Why that card cannot be played now, or ""."""
        return ""

    # Reactions.

    def card_played(self, fight: Fight, play: Play) -> None:
        """It is counted and its effects are queued. If played from the hand, it is still there."""

    def spares_from_exhaust(self, fight: Fight) -> bool:
        """Whether a played card that would now exhaust is discarded instead."""
        return False

    def card_exhausted(self, fight: Fight, card: Card) -> None:
        pass

    def card_discarded(self, fight: Fight) -> None:
        """From the hand, by an effect. `fight.discarded` already counts it."""

    def stance_changed(self, fight: Fight, left: str) -> None:
        pass

    def shuffled(self, fight: Fight) -> None:
        pass

    def hp_lost(self, fight: Fight, amount: int) -> None:
        """The hero's HP has just fallen."""

    def healed(self, fight: Fight) -> None:
        """The hero has just been healed or revived, or has gained max HP."""

    def debuff_landed(self, fight: Fight, enemy: Enemy, power: str) -> None:
        pass

    def block_broken(self, fight: Fight, enemy: Enemy) -> None:
        pass

    def enemy_arrived(self, fight: Fight, enemy: Enemy) -> None:
        """It was summoned, split off or reincarnated. Not called for the starting enemies."""

    def enemy_died(self, fight: Fight, powers: dict[str, int]) -> None:
        """An enemy that had those powers died or went down, and the fight goes on."""


RELICS: Final[dict[str, RelicDef]] = {}


class RelicHooks:
    """For each hook that fights call, those of some relics that use it, in order. Immutable."""

    def __init__(self, ids: tuple[str, ...]) -> None:
        self.ids = ids
        self.all = tuple([RELICS[id] for id in ids])
        self.traits = frozenset([trait for relic in self.all for trait in relic.traits])
        self.energy = sum([relic.energy for relic in self.all])
        self.healing = self._using("healing")
        self.losing_hp = self._using("losing_hp")
        self.turn_started = self._using("turn_started")
        self.turn_drawn = self._using("turn_drawn")
        self.idle = self._using("idle")
        self.turn_ending = self._using("turn_ending")
        self.turn_energy = self._using("turn_energy")
        self.turn_draw = self._using("turn_draw")
        self.block_kept = self._using("block_kept")
        self.base_damage = self._using("base_damage")
        self.weakness = self._using("weakness")
        self.inflicting = self._using("inflicting")
        self.vulnerability = self._using("vulnerability")
        self.hit_dealt = self._using("hit_dealt")
        self.hit_taken = self._using("hit_taken")
        self.refuses = self._using("refuses")
        self.permits = self._using("permits")
        self.forbids = self._using("forbids")
        self.card_played = self._using("card_played")
        self.card_exhausted = self._using("card_exhausted")
        self.shuffled = self._using("shuffled")
        self.hp_lost = self._using("hp_lost")
        self.debuff_landed = self._using("debuff_landed")
        self.block_broken = self._using("block_broken")

    def _using(self, hook: str) -> tuple[RelicDef, ...]:
        return overriding(self.all, RelicDef, hook)

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return RelicHooks, (self.ids,)


@lru_cache(maxsize=256)
def relic_hooks(ids: tuple[str, ...]) -> RelicHooks:
    return RelicHooks(ids)


NO_RELICS: Final = RelicHooks(())
