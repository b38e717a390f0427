"""One attempt to play a history in the engine: its state, and the steps that all rooms share."""

import copy
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from rulesets.spire.actions import CHOOSE, move
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.run.game import Spire
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option
from tourney.games.spire.histories.differences import (
    ROOM_KINDS,
    Difference,
    Differs,
    Kind,
    in_words,
)
from tourney.games.spire.histories.guesses import Allowed, Fact, Guess, Question
from tourney.games.spire.histories.history import History, LoggedFloor
from tourney.games.spire.histories.run_file import (
    BossRelics,
    Campfire,
    CardChoice,
    Goods,
    LoggedFight,
)

_Answer = TypeVar("_Answer")


def card_text(card: Card) -> str:
    return f"{card.id}+{card.upgrades}" if card.upgrades else card.id


def card_id(text: str) -> str:
    return text.partition("+")[0]


def option_text(option: Option) -> str:
    return option.id if option.card is None else card_text(option.card)


def without(names: Iterable[str], others: Iterable[str]) -> list[str]:
    return list((Counter(iter(names)) - Counter(iter(others))).elements())


@dataclass
class Pending:
    """The entries of this floor that the engine has not yet matched."""

    fights: list[LoggedFight]
    offers: list[CardChoice]
    relics: list[str]
    potions: list[str]
    purchases: list[str]
    purged: list[str]
    left_in_shop: Goods | None
    campfire: Campfire | None
    boss_relics: BossRelics | None
    spent_potions: list[str]  # drunk or discarded
    unnamed_potions: int  # drunk, where the file does not say which
    brewed: list[str]
    alchemized: list[str]
    lessons: list[str]
    picks: dict[str, list[str]] = field(default_factory=dict)  # cards, by the pick's purpose
    options: list[str] = field(default_factory=list)  # of the event


@dataclass
class Seen:
    """What the engine has done on this floor."""

    hero: Hero  # as the floor before was left
    offers: list[list[str]] = field(default_factory=list)  # of cards
    offered: list[Option] = field(default_factory=list)
    left: list[Option] = field(default_factory=list)  # on rewards screens
    gifts: list[str] = field(default_factory=list)  # potions that an event handed over
    curses: list[str] = field(default_factory=list)  # that an event's chosen options name
    unbought: list[str] = field(default_factory=list)  # purchases that were not on sale
    potions_dropped: int = 0
    brews: int = 0
    event_gold: tuple[int, int] = (0, 0)  # gained and lost
    # What the fights may have added to the hero's gold and max HP, since no card play is logged.
    fight_gold: set[int] = field(default_factory=lambda: {0})
    may_have_fed: bool = False
    restocked: set[int] = field(default_factory=set)  # shop slots whose card no seed decides
    questions: Counter[str] = field(default_factory=Counter)


class Watcher(Protocol):
    def fight_starts(self, follower: "Follower", fight: Fight) -> None: ...

    def floor_ends(self, follower: "Follower") -> None: ...


class Follower:
    game: Spire
    floor: LoggedFloor
    pending: Pending
    seen: Seen

    def __init__(self, history: History, allowed: Allowed, watcher: Watcher | None = None) -> None:
        self.history = history
        self.watcher = watcher  # the engine keeps its log only if there is one
        self.allowed = allowed
        self.checks: Counter[Kind] = Counter()
        self.guesses: tuple[Guess, ...] = ()
        self.facts: tuple[Fact, ...] = ()
        self.difference: Difference | None = None  # the first
        self.route: tuple[int, ...] = ()  # this act's columns
        self.seeks_emerald = False
        self.maybe_held: tuple[str, ...] = ()  # potions that were dropped on a guess
        self.deck_guessed_on: tuple[int, ...] = ()  # floors
        self.upgrades_are_unknown = False  # since a Lesson Learned that is not logged

    def clone(self, allowed: Allowed) -> "Follower":
        """Between floors."""
        twin = copy.copy(self)
        twin.allowed = allowed
        twin.checks = self.checks.copy()
        if hasattr(self, "game"):
            twin.game = self.game.clone()
        return twin

    @property
    def run(self) -> Run:
        return self.game.run

    @property
    def hero(self) -> Hero:
        return self.game.run.hero

    @property
    def options(self) -> tuple[Option, ...]:
        return self.run.screens[-1].options

    @property
    def is_lost_here(self) -> bool:
        file = self.history.file
        return self.floor.number == file.floor_reached and not file.victory

    def choose(self, index: int) -> None:
        self.game.apply(move(CHOOSE, index))

    def places(self, kind: str, text: str | None = None) -> list[int]:
        """Of the open screen's options of that kind, and if it is given, that id or card."""
        return [
            index
            for index, option in enumerate(self.options)
            if option.kind == kind and text in (None, option_text(option))
        ]

    # Checks.

    def matched(self, kind: Kind) -> None:
        self.checks[kind] += 1

    def check(self, kind: Kind, holds: bool, logged: object, engine: object, size: int = 1) -> bool:
        """Raises `Differs` unless it holds or this attempt goes on regardless."""
        if holds:
            self.matched(kind)
            return True
        difference = Difference(self.floor.number, kind, in_words(logged), in_words(engine))
        self.difference = self.difference or difference
        if kind in ROOM_KINDS or not self.allowed.goes_on:
            raise Differs(difference, size)
        return False

    def compare(self, kind: Kind, logged: object, engine: object) -> bool:
        return self.check(kind, logged == engine, logged, engine)

    def compare_unordered(self, kind: Kind, logged: Sequence[str], engine: Sequence[str]) -> bool:
        missing, extra = without(logged, engine), without(engine, logged)
        return self.check(kind, not missing + extra, missing, extra, len(missing + extra))

    # Guesses.

    def guess(
        self,
        name: str,
        answers: Sequence[_Answer],
        affects: tuple[Kind, ...],
        is_long_shot: bool = False,
    ) -> _Answer:
        """One of the answers to something that the file leaves open, the likeliest being first."""
        if len(answers) == 1:
            return answers[0]
        question = Question(self.floor.number, name, self.seen.questions[name])
        self.seen.questions[name] += 1
        self.guesses += (Guess(question, len(answers), affects, is_long_shot),)
        return answers[self.allowed.answers.get(question, 0) % len(answers)]

    def guess_whether(
        self, name: str, affects: tuple[Kind, ...], is_long_shot: bool = False
    ) -> bool:
        """Of something that more likely did not happen."""
        return self.guess(name, (False, True), affects, is_long_shot)

    def assumes(self, name: str, affects: tuple[Kind, ...], is_long_shot: bool = False) -> bool:
        """Whether this attempt takes that fact to hold on this floor."""
        fact, facts = Fact(self.floor.number, name), self.allowed.facts
        if facts is not None and fact not in facts:
            return False
        holds = self.guess_whether(name, affects, is_long_shot)
        if holds:
            self.facts += (fact,)
        return holds
