"""A fight: its state, its queue of effects, and the decisions that drive it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVarTuple

from mypy_extensions import mypyc_attr

from rulesets.spire.actions import Move
from rulesets.spire.creature import HERO, NOBODY, Creature, Enemy
from rulesets.spire.fight.deciding import apply_move, legal_moves
from rulesets.spire.fight.queue import AnyEffect, Queue
from rulesets.spire.fight.records import Asking, Tally
from rulesets.spire.fight.terms import ARRIVING, EXTRA_TURNS_TAKEN
from rulesets.spire.fight.viewing import fight_view, shown_asking
from rulesets.spire.fight_view import NEUTRAL, Card, FightRoom, FightView, Orb, Waiting
from rulesets.spire.hero import Hero
from rulesets.spire.luck.fight import FightLuck
from rulesets.spire.narration import Event, new_event

Arguments = TypeVarTuple("Arguments")


@mypyc_attr(serializable=True, acyclic=True)
class Fight:
    """Get one from `start_fight` or `sample_fight`. It changes its `hero` in place."""

    def __init__(
        self,
        hero: Hero,
        encounter: str,
        room: FightRoom,
        luck: FightLuck,
        tally: Tally,
        logging: bool,
    ) -> None:
        self.hero = hero
        self.encounter = encounter
        self.room = room
        self.luck = luck
        self.tally = tally
        self.logging = logging
        self.events: list[Event] = []  # of the latest move, or else of the start
        self.places: tuple[int, ...] = ()  # the enemies, by the numbers that events give them
        self.result = ""  # WON, DIED or FLED, once it is over
        self.phase = ARRIVING
        self.turn = 1
        self.energy = 0
        self.cards_played = 0  # this turn
        self.attacks_played = 0
        self.skills_played = 0
        self.discarded = 0
        self.powers_played = 0  # in this fight
        self.last_played = ""  # a card type; while a card's steps are queued, of the one before it
        self.stance = NEUTRAL
        self.orbs: tuple[Orb, ...] = ()
        self.orb_slots = 0
        self.next_turn_cards: tuple[Card, ...] = ()
        self.hand: list[Card] = []
        self.draw: list[Card] = []  # the next card is last
        self.discard: list[Card] = []
        self.exhaust: list[Card] = []
        self.playing: Card | None = None
        self.fate = ""  # where `playing` goes
        self.last_uid = 0
        self.enemies: list[Enemy] = []  # by index, the dead and the gone included
        self.present: list[Enemy] = []  # left to right, those that are down included
        self.to_act: list[int] = []
        self.queue = Queue()
        self.line: list[Waiting] = []
        self.asking: Asking | None = None
        self.memory: dict[str, int] = {}  # content's counts, which need no field of their own

    def legal_actions(self) -> list[Move]:
        return legal_moves(self)

    def apply(self, move: Move) -> None:
        """Play on to the next decision, or raise `IllegalActionError` and change nothing."""
        apply_move(self, move)

    def view(self) -> FightView:
        return fight_view(self)

    def pending(self) -> Asking | None:
        """The pick that waits, with its candidates as a view shows them."""
        return shown_asking(self)

    def clone(self) -> Fight:
        """An independent copy, with a hero of its own."""
        twin = Fight.__new__(Fight)  # `__init__` would make a dozen lists, only to lose them
        twin.hero = self.hero.clone()
        twin.encounter = self.encounter
        twin.room = self.room
        twin.luck = self.luck.clone()
        twin.tally = self.tally.clone()
        twin.logging = self.logging
        twin.events = self.events.copy()
        twin.places = self.places
        twin.result = self.result
        twin.phase = self.phase
        twin.turn = self.turn
        twin.energy = self.energy
        twin.cards_played = self.cards_played
        twin.attacks_played = self.attacks_played
        twin.skills_played = self.skills_played
        twin.discarded = self.discarded
        twin.powers_played = self.powers_played
        twin.last_played = self.last_played
        twin.stance = self.stance
        twin.orbs = self.orbs
        twin.orb_slots = self.orb_slots
        twin.next_turn_cards = self.next_turn_cards
        twin.hand = self.hand.copy()
        twin.draw = self.draw.copy()
        twin.discard = self.discard.copy()
        twin.exhaust = self.exhaust.copy()
        twin.playing = self.playing
        twin.fate = self.fate
        twin.last_uid = self.last_uid
        twin.enemies = [enemy.clone() for enemy in self.enemies]
        twin.present = [twin.enemies[enemy.index] for enemy in self.present]
        twin.to_act = self.to_act.copy()
        twin.queue = self.queue.clone()
        twin.line = self.line.copy()
        twin.asking = self.asking
        twin.memory = self.memory.copy()
        return twin

    def all_fled(self) -> bool:
        return all(enemy.left for enemy in self.enemies)

    def enemy_hp(self) -> tuple[int, int]:
        """The HP left and the max HP of all the enemies that did not leave."""
        stayed = [enemy for enemy in self.enemies if not enemy.left]
        return sum([enemy.hp for enemy in stayed]), sum([enemy.max_hp for enemy in stayed])

    # For content.

    def later(self, effect: Callable[[Fight, *Arguments], object], *arguments: *Arguments) -> None:
        """Queue a module-level function at the back, with plain, immutable arguments."""
        self.queue.append(AnyEffect(effect, arguments))

    def first(self, effect: Callable[[Fight, *Arguments], object], *arguments: *Arguments) -> None:
        """The same, at the front."""
        self.queue.insert(0, AnyEffect(effect, arguments))

    def creature(self, index: int) -> Creature:
        return self.hero if index == HERO else self.enemies[index]

    def round(self) -> int:
        """The turn's number as monsters count it, which leaves out the hero's extra turns."""
        return self.turn - self.memory.get(EXTRA_TURNS_TAKEN, 0)

    def living(self) -> list[Enemy]:
        return [enemy for enemy in self.present if enemy.alive]

    def note(
        self,
        type: str,
        name: str = "",
        amount: int = 0,
        target: int = HERO,
        source: int = NOBODY,
        blocked: int = 0,
        place: str = "",
    ) -> None:
        """Add an event. Call it under `if fight.logging`, so that other games pay nothing."""
        target_name = source_name = "You"
        if target >= 0:
            target_name, target = self.enemies[target].name, self.places.index(target)
        if source >= 0:
            source_name, source = self.enemies[source].name, self.places.index(source)
        self.events.append(
            new_event(type, name, amount, target, source, blocked, target_name, source_name, place)
        )
