"""The shape that most fight relics share."""

from rulesets.spire.relics.base import RelicDef
from rulesets.spire.view import NO_COUNTER


class Numbered(RelicDef):
    """In the wording, `{n}` is the size of its effect and `{at}` the count that sets it off."""

    def __init__(
        self,
        id: str,
        tier: str,
        wording: str,
        n: int,
        *,
        at: int = 0,
        name: str = "",
        counter: int = NO_COUNTER,
        energy: int = 0,
        last_floor: int = 0,
    ) -> None:
        text = wording.format(n=n, at=at)
        if energy:
            text = with_energy(energy, text)
        super().__init__(
            id, tier, text, name=name, counter=counter, energy=energy, last_floor=last_floor
        )
        self.n = n
        self.at = at


def with_energy(energy: int, drawback: str) -> str:
    return f"Gain {energy} more energy each turn. {drawback}"
