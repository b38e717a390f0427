"""What someone asks of the lab, and the experiment that answers it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import Final

from players.roster import HUMAN
from rulesets.errors import InputError, name_key
from rulesets.game import Options
from rulesets.rng import derive, stream
from rulesets.seeds import SEED_LIMIT
from rulesets.settings import check_value
from rulesets.spire import RULESET
from rulesets.spire.fight_setup import (
    Setup,
    is_setup,
    new_setup,
    setup_from_json,
    setup_to_json,
    usual_place,
)
from rulesets.spire.relics.base import RELICS
from tourney.core.start import Start
from tourney.games.spire.lab import lists
from tourney.games.spire.lab.changes import Change, acts_on_pickup
from tourney.games.spire.lab.encounters import encounters_of
from tourney.planning.experiment import GAMES, SEED, Experiment
from tourney.util.text import counted

# Of the lab's starts, by which its tournaments are known.
SOURCE: Final = "the fight lab"
USUAL_FIGHTS: Final = 100
MOST_CHANGES: Final = 12
# Up to this many fights, those of a pool may each have a start, and so be of any number.
_MOST_LISTED_FIGHTS: Final = 1000
_BELT_SLOTS: Final = 2


@dataclass(frozen=True)
class Trial:
    """Unchecked. What is None is as in the fight of `start`, or without one as a run begins."""

    encounter: str | None = None
    deck: str | None = None
    relics: str | None = None
    potions: str | None = None
    hp: int | None = None
    max_hp: int | None = None
    options: Options = field(default_factory=dict)
    changes: Sequence[Change] = ()
    start: Start | None = None

    @cached_property
    def base(self) -> Setup | None:
        return self.start and setup_of(self.start)

    @cached_property
    def settled_options(self) -> Options:
        given = {name_key(key): value for key, value in self.options.items()}
        base = self.base
        usual = {"ascension": base.ascension, "character": base.character} if base else {}
        return RULESET.settle_options(usual | given)

    @cached_property
    def encounters(self) -> list[str]:
        if self.encounter is None and self.base:
            return [self.base.encounter]
        if not (names := lists.items_of(self.encounter or "")):
            raise InputError('name an encounter, such as "Gremlin Nob", or a pool: "act 1 elites"')
        return list(dict.fromkeys(each for name in names for each in encounters_of(name)))

    @cached_property
    def hero(self) -> Setup:
        """Without any change, against the first encounter."""
        ascension, character = self.settled_options["ascension"], self.settled_options["character"]
        hero = self.base or new_setup(self.encounters[0], ascension, character)
        hero = hero._replace(ascension=ascension, character=character)
        if self.deck is not None:
            hero = hero._replace(deck=lists.read_deck(self.deck, ascension, character))
        if self.relics is not None:
            hero = hero._replace(relics=lists.read_relics(self.relics, character))
        if self.potions is not None:
            hero = _with_potions(hero, lists.read_potions(self.potions, character))
        max_hp = max(hero.max_hp, self.hp or 0) if self.max_hp is None else self.max_hp
        hp = min(hero.hp, max_hp) if self.base else max_hp
        hero = hero._replace(hp=hp if self.hp is None else self.hp, max_hp=max_hp)
        return _checked(_against(hero, self.encounters[0]))

    @cached_property
    def heroes(self) -> dict[str, Setup]:
        """By change, the unchanged one first."""
        if len(self.changes) > MOST_CHANGES:
            raise InputError(
                f"{len(self.changes)} changes are too many; the most is {MOST_CHANGES}"
            )
        changed = [each.made_to(self.hero) for each in self.changes]
        return {"": self.hero} | {change: _checked(hero) for change, hero in changed}

    def remarks(self) -> list[str]:
        """What might otherwise come as a surprise."""
        held = dict.fromkeys(relic.id for hero in self.heroes.values() for relic in hero.relics)
        # A stored run's relics did act when they were picked up.
        from_run = dict(self.base.relics) if self.base else {}
        names = [RELICS[id].name for id in held if acts_on_pickup(id) and id not in from_run]
        if not names:
            return []
        return [
            f"Not applied: the effect on pickup of {', '.join(names)}. Give the deck and the HP as"
            " they are after it."
        ]

    def experiment(
        self, players: Sequence[str], fights: int | None = None, seed: int | None = None
    ) -> Experiment:
        """Each player has that many fights with each hero. With no player, a person plays."""
        players = players or [HUMAN]
        has_person = any(name_key(each.partition(":")[0]) == HUMAN for each in players)
        seed = secrets.randbelow(SEED_LIMIT) if seed is None else check_value(SEED, seed)
        pool = self.encounters.copy()
        if fights is None:
            fights = 1 if has_person else ceil(USUAL_FIGHTS / len(pool)) * len(pool)
        tries, left = divmod(check_value(GAMES, fights), len(pool))
        if left and fights <= _MOST_LISTED_FIGHTS:
            stream(seed, "pool").shuffle(pool)
            tries, pool = 1, (pool * (tries + 1))[:fights]
        starts = [
            self._start(change, encounter, derive(seed, "fight", number) % SEED_LIMIT)
            for number, encounter in enumerate(pool)
            for change in self.heroes
        ]
        casual = has_person and len(starts) * tries == 1
        return Experiment(RULESET.name, players, tries, seed, casual=casual, starts=starts)

    def _start(self, change: str, encounter: str, seed: int) -> Start:
        position = setup_to_json(_against(self.heroes[change], encounter))
        start = Start(RULESET.name, self.settled_options, seed, until="fight")
        start = start.at_position(position)
        origin, name = (
            self.start and self.start.origin,
            ", ".join(filter(None, (encounter, change))),
        )
        return start._replace(origin=origin, name=name, source=SOURCE, change=change)


def setup_of(start: Start) -> Setup:
    if start.ruleset != RULESET.name or not is_setup(start.position):
        raise InputError(
            'the lab needs the beginning of a Spire fight, as in "game 12 floor 16" where that'
            " floor has one"
        )
    return setup_from_json(start.position)


def describe(hero: Setup) -> list[str]:
    return [
        f"Deck ({counted(len(hero.deck), 'card')}): {lists.deck_text(hero.deck, hero.character)}",
        f"Relics: {lists.relics_text(hero.relics)} · Potions: {lists.potions_text(hero.potions)}"
        f" · HP {hero.hp}/{hero.max_hp}",
    ]


def _against(hero: Setup, encounter: str) -> Setup:
    if encounter == hero.encounter:
        return hero
    room, floor = usual_place(encounter)
    return hero._replace(encounter=encounter, room=room, floor=floor, burning=False)


def _with_potions(hero: Setup, potions: list[str]) -> Setup:
    slots = len(new_setup(hero.encounter, hero.ascension).potions)
    slots += _BELT_SLOTS * ("Potion Belt" in dict(hero.relics))
    if len(potions) > slots:
        raise InputError(
            f"{len(potions)} potions are too many for {slots} slots; Potion Belt gives"
            f" {_BELT_SLOTS} more"
        )
    return hero._replace(potions=(*potions, *[None] * (slots - len(potions))))


def _checked(hero: Setup) -> Setup:
    if not hero.deck:
        raise InputError("the deck needs at least one card")
    return setup_from_json(setup_to_json(hero))
