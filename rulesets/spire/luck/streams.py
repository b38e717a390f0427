"""The real game's streams that a room and its fight both draw from."""

from mypy_extensions import mypyc_attr

from rulesets.spire.luck.generator import Generator, seeded


@mypyc_attr(serializable=True)
class FloorStreams:
    """A fight is given a copy, and the run takes that copy back when the fight ends."""

    def __init__(
        self,
        hp: Generator,
        ai: Generator,
        pile: Generator,
        effect: Generator,
        misc: Generator,
        potion: Generator,
        card: Generator,
    ) -> None:
        self.hp = hp  # monsters' HP and their own numbers
        self.ai = ai  # their moves
        self.pile = pile  # shuffles
        self.effect = effect  # random cards, targets, costs and places
        self.misc = misc  # line-ups, events, a boss's gold and what relics do when picked up
        # Unlike the others, these two last for the whole run.
        self.potion = potion
        self.card = card

    def clone(self) -> "FloorStreams":
        return FloorStreams(
            self.hp.clone(),
            self.ai.clone(),
            self.pile.clone(),
            self.effect.clone(),
            self.misc.clone(),
            self.potion.clone(),
            self.card.clone(),
        )


def floor_streams(seed: int, floor: int, potion: Generator, card: Generator) -> FloorStreams:
    """The game seeds all five alike on entering a floor, so they give the same numbers."""
    fresh = seeded(seed + floor)
    streams = FloorStreams(
        fresh, fresh.clone(), fresh.clone(), fresh.clone(), fresh.clone(), potion, card
    )
    if not floor:
        streams.misc.skip()
    return streams
