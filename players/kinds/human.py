"""`human` and `human:NAME`: a person at the keyboard."""

from collections.abc import Sequence
from typing import Any

from players.base import AnyPlayer, Player
from players.entrant import Definition, Entrant
from players.kinds import Lookup
from players.support import full_support
from rulesets.game import Action
from rulesets.settings import settle


class Human(Player[Any, Action]):
    def choose(self, view: Any, actions: Sequence[Action]) -> Action:
        return self.seat.host.ask_person(view, actions)


def prepare(definition: Definition, roster: Lookup) -> Entrant:
    settings = settle([], definition.table, "key")
    return Entrant(
        definition.name,
        "human",
        settings,
        "human",
        is_person=True,
        is_costly=True,
        support=full_support(roster.ruleset),
    )


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return Human()
