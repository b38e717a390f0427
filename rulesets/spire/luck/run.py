"""A run's luck outside fights. The rules ask, and never know which luck answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mypy_extensions import mypyc_attr

from rulesets.spire.fight_view import Card
from rulesets.spire.luck.draws import Draws
from rulesets.spire.luck.fight import FightLuck
from rulesets.spire.view import Odds, Outcome, Room

if TYPE_CHECKING:
    from rulesets.spire.hero import Hero
    from rulesets.spire.run.state import Run


@mypyc_attr(serializable=True)
class RunLuck:
    """A method that does nothing here marks a step that only the real game takes."""

    def clone(self) -> RunLuck:
        raise NotImplementedError

    def draws(self, run: Run, purpose: str, stream: str) -> Draws:
        """Independent luck goes by the purpose, and the real game's by the stream."""
        raise NotImplementedError

    def room_draws(self, run: Run, stream: str) -> Draws:
        """For something that happens within a room, and has no purpose of its own."""
        raise NotImplementedError

    def waste(self, stream: str) -> None:
        """The real game makes a draw here that decides nothing."""

    def set_aside(self, stream: str) -> None:
        """The real game draws here what the rules need only later, and then draw on `ASIDE`."""

    def set_offer_aside(self, ids: Sequence[str], size: int) -> None:
        """The same for the picks of an offer of so many of these cards."""

    # The course of a run.

    def order_deck(self, deck: list[Card]) -> None:
        """The starting deck, with any cards from Neow."""

    def begin_act(self, run: Run) -> None:
        raise NotImplementedError

    def enter_floor(self, run: Run) -> None:
        raise NotImplementedError

    def fight_luck(self, run: Run, by_card: bool) -> FightLuck:
        raise NotImplementedError

    def fight_ended(self, luck: FightLuck) -> None:
        """The run goes on from the draws that the fight has made."""

    # Rooms. `earlier` are this act's encounters of the same kind.

    def fight(self, run: Run, earlier: Sequence[str]) -> str:
        raise NotImplementedError

    def elite(self, run: Run, earlier: Sequence[str]) -> str:
        raise NotImplementedError

    def boss(self, run: Run, earlier: Sequence[str]) -> str:
        raise NotImplementedError

    def unknown_room(self, run: Run, odds: Odds) -> Room:
        raise NotImplementedError

    def event(self, run: Run, usual: list[str], special: list[str], every: list[str]) -> str:
        """One of the act's own events or of the special ones that can appear now, or else ""."""
        raise NotImplementedError

    def adventurers_find(self, draws: Draws, unfound: list[str]) -> str:
        raise NotImplementedError

    # Cards and relics.

    def card_pool(self, hero: Hero, among: str, rarity: str) -> Sequence[str]:
        """The cards of `deck.pool`, in the order in which rewards and curses are picked."""
        raise NotImplementedError

    def transform_pool(self, hero: Hero, card: Card) -> Sequence[str]:
        """It may hold the card itself."""
        raise NotImplementedError

    def colorless_gift(self, draws: Draws) -> str:
        """An uncommon colorless card that an event gives."""
        raise NotImplementedError

    def random_cards(self, run: Run, outcome: Outcome) -> list[str]:
        """For a `card` or `curse` outcome without an id, in the order of joining the deck."""
        raise NotImplementedError

    def relic_pool(self, run: Run, tier: str) -> Sequence[str]:
        """All of that tier, in an order that lasts for the run."""
        raise NotImplementedError

    def next_relic(self, left: list[str], from_back: bool) -> str:
        """Take one out of what is left of a pool. Only the real game uses both ends."""
        raise NotImplementedError


def room_for(roll: int, fight: int, shop: int, chest: int) -> Room:
    """What a roll of 100 makes of a '?' room with these chances."""
    if roll < fight:
        return "monster"
    if roll < fight + shop:
        return "shop"
    return "chest" if roll < fight + shop + chest else "event"
