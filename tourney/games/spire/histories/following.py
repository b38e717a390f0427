"""Following a history through the engine, from its seed and its logged choices."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import Final, NamedTuple

from rulesets.spire.cards.base import CARDS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.events import EVENTS
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_setup import Setup, lent_orb_slots
from rulesets.spire.luck.profile import Profile
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.fights import is_burning
from rulesets.spire.run.log import Step
from rulesets.spire.view import Relic, View
from tourney.games.spire.histories import potions
from tourney.games.spire.histories.differences import ROOM_KINDS, Difference, Kind
from tourney.games.spire.histories.fights import MIND_BLOOM_FIGHT
from tourney.games.spire.histories.follower import Follower, card_id
from tourney.games.spire.histories.guesses import Allowed, Fact, Question
from tourney.games.spire.histories.history import BOWL, SKIPPED, History
from tourney.games.spire.histories.search import Attempt, attempt, search

# These change cards that the file does not name, so the deck after does not give the deck before.
_HIDE_THE_DECK: Final = {"Whetstone", "War Paint", "Tiny House", "Pandora's Box", "Vampires"}


class FightStart(NamedTuple):
    """No file says which card is bottled, or where a relic's count of turns or cards stands."""

    floor: int
    setup: Setup
    deck_is_certain: bool
    potions_are_certain: bool


class Followed(NamedTuple):
    """The steps, views and fights go as far as the rooms follow from the seed."""

    profile: Profile
    difference: Difference | None  # the first
    room_difference: Difference | None
    steps: tuple[Step, ...]
    floor_ends: tuple[View, ...]  # by floor, from 0
    fights: tuple[FightStart, ...]
    assumed: tuple[Fact, ...]
    checks: Counter[Kind]  # those that passed


def compare(history: History, assumed: Iterable[Fact] | None = None) -> Attempt:
    """Follow it up to its first difference. If `assumed` is given, no other fact is tried."""
    facts = None if assumed is None else frozenset(assumed)
    return search(history, Allowed({Question(*fact): 1 for fact in facts or ()}, facts))


def follow(history: History) -> Followed:
    """After a difference that leaves it in the right room, the hero gets what the file says."""
    found = compare(history)
    difference, allowed = found.stopped_by, found.follower.allowed._replace(goes_on=True)
    if difference is not None and difference.kind not in ROOM_KINDS:
        allowed = search(history, allowed).follower.allowed
    recorder = _Recorder()
    last = attempt(Follower(history, allowed, recorder), (), allowed)
    follower = last.follower
    return Followed(
        profile=follower.run.profile,
        difference=difference,
        room_difference=last.stopped_by,
        steps=tuple(follower.game.steps[: recorder.steps]),
        floor_ends=tuple(recorder.views),
        fights=tuple(
            fight._replace(deck_is_certain=recorder.knows_deck(follower, fight.floor, difference))
            for fight in recorder.fights
            if fight.floor < len(recorder.views)
        ),
        assumed=follower.facts,
        checks=follower.checks,
    )


class _Recorder:
    def __init__(self) -> None:
        self.views: list[View] = []
        self.fights: list[FightStart] = []
        self.steps = 0  # those of the floors that were followed
        self.hidden_on: list[int] = []  # floors

    def fight_starts(self, follower: Follower, fight: Fight) -> None:
        hero, run, before = follower.hero, follower.run, follower.seen.hero
        setup = Setup(
            encounter=fight.encounter,
            room=fight.room,
            floor=run.floor,
            burning=is_burning(run),
            ascension=hero.ascension,
            hp=min(before.hp, hero.max_hp),
            max_hp=hero.max_hp,
            gold=hero.gold,
            deck=tuple(card._replace(uid=0) for card in hero.deck),
            relics=tuple(Relic(id, before.relics.get(id, n)) for id, n in hero.relics.items()),
            potions=tuple(hero.potions),
            character=hero.character,
            orb_slots=lent_orb_slots(hero.character, hero.orb_slots),
        )
        self.fights.append(FightStart(run.floor, setup, False, potions.are_certain(follower)))

    def floor_ends(self, follower: Follower) -> None:
        game, floor = follower.game, follower.floor
        now = game.view()
        game.steps[-1] = game.steps[-1]._replace(view=now)
        self.steps = len(game.steps)
        if now.floor > floor.number:  # after a boss the engine enters the next floor at once
            last = next(step.view for step in reversed(game.steps) if step.view.floor < now.floor)
            held = {
                name: getattr(now, name) for name in ("hp", "max_hp", "deck", "relics", "potions")
            }
            now = last._replace(gold=floor.gold or 0, **held)
        self.views.append(now)
        gained = set(follower.hero.relics) - set(follower.seen.hero.relics)
        if _HIDE_THE_DECK & {*gained, floor.name}:
            self.hidden_on.append(floor.number)

    def knows_deck(self, follower: Follower, floor: int, difference: Difference | None) -> bool:
        """It follows either forwards from the start, or backwards from the final deck."""
        guessed = follower.deck_guessed_on
        if difference is not None:
            return all(floor <= earlier for earlier in (*guessed, difference.floor))
        if all(floor <= earlier for earlier in guessed):
            return True
        return all(later < floor for later in (*guessed, *self.hidden_on))


def unknown_content(history: History) -> list[str]:
    """What the hero held or met that the engine lacks, such as "card 'mod:Zap'"."""
    file = history.file
    picked = [choice.picked for choice in file.card_choices if choice.picked not in (SKIPPED, BOWL)]
    enemies = {fight.enemies for fight in file.damage_taken} - {"", MIND_BLOOM_FIGHT}
    named: list[tuple[str, Container[str], set[str]]] = [
        ("card", CARDS, {card_id(card) for card in (*file.master_deck, *picked)}),
        ("relic", RELICS, {*file.relics, *(entry.key for entry in file.relics_obtained)}),
        ("potion", POTIONS, {entry.key for entry in file.potions_obtained}),
        ("event", EVENTS, {event.event_name for floor in history.floors for event in floor.events}),
        ("encounter", ENCOUNTERS, enemies),
    ]
    return [f"{what} {id!r}" for what, known, ids in named for id in sorted(ids) if id not in known]
