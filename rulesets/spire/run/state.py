"""The whole state of a run.

Play moves through a stack of open screens and an agenda of outcomes still to carry out. Opening a
screen sets the agenda aside until it closes. With neither left, the room is finished.
"""

from collections.abc import Sequence
from typing import Final

from mypy_extensions import mypyc_attr

from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card, Pick
from rulesets.spire.hero import Hero
from rulesets.spire.luck.draws import MISC, Draws
from rulesets.spire.luck.independent_run import IndependentRunLuck
from rulesets.spire.luck.profile import NO_PROFILE
from rulesets.spire.luck.run import RunLuck
from rulesets.spire.narration import Event, new_event
from rulesets.spire.view import (
    Context,
    Feats,
    Floor,
    Node,
    Odds,
    Option,
    Outcome,
    Relic,
    Room,
    Screen,
    ScreenName,
    View,
    Visit,
)

EVENT_ROOMS: Final[tuple[Room, ...]] = ("neow", "event")
CONTEXT_OF_ROOM: Final[dict[Room, Context]] = {
    "neow": "event",
    "event": "event",
    "rest": "rest",
    "shop": "shop",
}
FRESH_ODDS: Final = Odds()
NO_VISIT: Final = Visit()

_NO_FEATS: Final = Feats()
_NO_SCREEN: Final = Screen("over", "map")


@mypyc_attr(serializable=True)
class Run:
    def __init__(
        self, hero: Hero, acts: int, seed: int, logging: bool, luck: RunLuck | None = None
    ) -> None:
        self.hero = hero
        self.acts = acts
        self.logging = logging
        self.act = 1
        self.floor = 0
        self.keys: tuple[str, ...] = ()
        self.boss = ""
        self.map: tuple[Node, ...] = ()
        self.path: tuple[int, ...] = ()
        self.history: tuple[Floor, ...] = ()
        self.room: Room = ""
        self.room_name = ""
        self.screens: tuple[Screen, ...] = ()
        self.agenda: tuple[Outcome, ...] = ()
        self.fight: Fight | None = None
        self.visit = NO_VISIT
        self.counted_odds = FRESH_ODDS
        self.removals = 0
        self.relics_seen: tuple[str, ...] = ()
        self.feats = _NO_FEATS
        self.events: tuple[Event, ...] = ()  # since the latest action
        self.ends_with_fight = False
        self.waits_in_fights = False  # for `decide_fight`, even in one that its opening has won
        self.starting_hp = 0  # from which such a game counts the HP lost

        # Once it is over.
        self.result = ""
        self.score = 0
        self.hp_lost: int | None = None
        self.killed_by = ""
        self.encounter = ""  # this and the next three are of the fight in which it ended
        self.turns = 0
        self.enemy_hp = 0
        self.enemy_max_hp = 0

        # What the player cannot know.
        self.seed = seed
        self.profile = NO_PROFILE
        self.luck = IndependentRunLuck({}) if luck is None else luck
        self.odds = FRESH_ODDS
        self.relics_gone: frozenset[str] = frozenset()
        self.secret: tuple[str, ...] = ()  # the current event's

        # The relics as the latest view had them, to be reused while they stay the same.
        self.viewed_counters: dict[str, int] = {}
        self.viewed_relics: tuple[Relic, ...] = ()

    def clone(self) -> "Run":
        fight = None if self.fight is None else self.fight.clone()
        hero = self.hero.clone() if fight is None else fight.hero
        twin = Run(hero, self.acts, self.seed, self.logging, self.luck.clone())
        twin.fight = fight
        twin.act = self.act
        twin.floor = self.floor
        twin.keys = self.keys
        twin.boss = self.boss
        twin.map = self.map
        twin.path = self.path
        twin.history = self.history
        twin.room = self.room
        twin.room_name = self.room_name
        twin.screens = self.screens
        twin.agenda = self.agenda
        twin.visit = self.visit
        twin.counted_odds = self.counted_odds
        twin.removals = self.removals
        twin.relics_seen = self.relics_seen
        twin.feats = self.feats
        twin.events = self.events
        twin.ends_with_fight = self.ends_with_fight
        twin.waits_in_fights = self.waits_in_fights
        twin.starting_hp = self.starting_hp
        twin.result = self.result
        twin.score = self.score
        twin.hp_lost = self.hp_lost
        twin.killed_by = self.killed_by
        twin.encounter = self.encounter
        twin.turns = self.turns
        twin.enemy_hp = self.enemy_hp
        twin.enemy_max_hp = self.enemy_max_hp
        twin.profile = self.profile
        twin.odds = self.odds
        twin.relics_gone = self.relics_gone
        twin.secret = self.secret
        return twin

    # Luck.

    def draws(self, purpose: str, stream: str) -> Draws:
        return self.luck.draws(self, purpose, stream)

    def room_draws(self, stream: str = MISC) -> Draws:
        return self.luck.room_draws(self, stream)

    # Screens and the agenda.

    def do(self, outcomes: tuple[Outcome, ...]) -> None:
        """Put these at the head of the agenda."""
        self.agenda = outcomes + self.agenda

    def take_offered(self) -> tuple[Outcome, ...]:
        """The outcomes at the head of the agenda that belong together on a rewards screen."""
        count = 0
        while count < len(self.agenda) and self.agenda[count].offered:
            count += 1
        offered, self.agenda = self.agenda[:count], self.agenda[count:]
        return offered

    def open(
        self,
        name: ScreenName,
        context: Context,
        options: Sequence[Option] = (),
        pick: Pick | None = None,
    ) -> None:
        self.screens += (Screen(name, context, tuple(options), pick, self.agenda),)
        self.agenda = ()

    def open_pick(self, pick: Pick, cards: Sequence[Card]) -> None:
        context = CONTEXT_OF_ROOM.get(self.room, "reward")
        options = [Option("card", card=card) for card in cards]
        self.open("pick", self.screens[-1].context if self.screens else context, options, pick)

    def show(self, options: Sequence[Option]) -> None:
        """Change the options of the open screen."""
        self.screens = (*self.screens[:-1], self.screens[-1]._replace(options=tuple(options)))

    def close(self) -> None:
        self.agenda += self.screens[-1].then
        self.screens = self.screens[:-1]

    def note(self, type: str, name: str = "", amount: int = 0) -> None:
        if self.logging:
            self.events += (new_event(type, name, amount),)

    # What can be seen.

    def has(self, trait: str) -> bool:
        return trait in self.hero.relic_hooks.traits

    def met_this_act(self, room: Room) -> list[str]:
        """The encounters or events of this act's finished rooms of that kind, in order."""
        names: list[str] = []
        for floor in self.history:
            if floor.room in ("boss chest", "door"):
                names = []
            elif floor.room == room:
                names.append(floor.name)
        return names

    def view(self) -> View:
        hero = self.hero
        if hero.relics != self.viewed_counters:
            self.viewed_counters = hero.relics.copy()
            self.viewed_relics = tuple([Relic(id, count) for id, count in hero.relics.items()])
        screen = self.screens[-1] if self.screens else _NO_SCREEN
        fight = self.fight
        name, options, pick = screen.name, screen.options, screen.pick
        asking = None if fight is None else fight.pending()
        if asking is not None:
            name, pick = "pick", asking.pick
            options = tuple([Option("card", card=card) for card in asking.cards])
        return View(
            screen.context,
            name,
            self.act,
            self.floor,
            hero.hp,
            hero.max_hp,
            hero.gold,
            tuple(hero.deck),
            self.viewed_relics,
            tuple(hero.potions),
            options,
            None if fight is None else fight.view(),
            pick,
            self.room_name if self.room in EVENT_ROOMS else "",
            hero.ascension,
            self.acts,
            self.keys,
            self.boss,
            self.map,
            self.path,
            self.history,
            self.result,
            self.score,
            self.room,
            self.room_name,
            self.visit,
            screen.then,
            self.screens[:-1],
            self.counted_odds,
            self.removals,
            self.relics_seen,
            self.feats,
            hero.gold_gained,
            self.hp_lost,
            hero.character,
            hero.orb_slots,
        )
