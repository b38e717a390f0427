"""`human` and `human:NAME`: a person at the keyboard."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from players.base import AnyPlayer, Player
from players.entrant import Definition, Entrant
from rulesets.game import Action
from rulesets.settings import settle

if TYPE_CHECKING:
    from players.roster import Roster


class Human(Player[Any, Action]):
    def choose(self, view: Any, actions: Sequence[Action]) -> Action:
        return self.seat.host.ask_person(view, actions)


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    settings = settle([], definition.table, "key")
    return Entrant(definition.name, "human", settings, "human", is_person=True, is_costly=True)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return Human()
