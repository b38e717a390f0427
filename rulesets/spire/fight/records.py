"""The small parts of a fight's state."""

from typing import NamedTuple

from mypy_extensions import mypyc_attr

from rulesets.spire.fight_view import Card, Pick


@mypyc_attr(serializable=True, acyclic=True)
class Tally:
    """What has happened so far, for rewards, the score and the record."""

    def __init__(self) -> None:
        self.actions = 0
        self.times_hurt = 0
        self.hp_lost = 0
        self.damaged = False  # an attack or plain damage has cost the hero HP
        self.biggest_hit = 0  # on an enemy, after Block
        self.most_cards_in_turn = 0
        self.gold_recovered = 0  # from thieves who died
        self.killer = ""  # the name of the monster that dealt the last blow, if one did
        self.timed_out = False  # lost by passing one of the limits in `terms`
        self.healed_after = 0  # by relics, once the fight was decided
        # How many cards at each end of the draw pile the player knows for certain.
        self.known_top = 0
        self.known_bottom = 0

    def clone(self) -> "Tally":
        twin = Tally()
        twin.actions = self.actions
        twin.times_hurt = self.times_hurt
        twin.hp_lost = self.hp_lost
        twin.damaged = self.damaged
        twin.biggest_hit = self.biggest_hit
        twin.most_cards_in_turn = self.most_cards_in_turn
        twin.gold_recovered = self.gold_recovered
        twin.killer = self.killer
        twin.timed_out = self.timed_out
        twin.healed_after = self.healed_after
        twin.known_top = self.known_top
        twin.known_bottom = self.known_bottom
        return twin


class Asking(NamedTuple):
    """A pick that the fight waits for. `choose N` takes the Nth of `cards`."""

    pick: Pick
    cards: tuple[Card, ...]
