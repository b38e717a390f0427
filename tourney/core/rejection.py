"""An entry of a competition that does not play."""

from typing import NamedTuple


class Rejection(NamedTuple):
    player: str
    # One line in our own words, which may be published.
    reason: str
    # The rest is the bot's own text, for only the host and its author: one line, and all of it.
    quote: str = ""
    details: str = ""

    @property
    def full_reason(self) -> str:
        return f"{self.reason}: {self.quote}" if self.quote else self.reason

    def to_json(self) -> dict[str, str]:
        return {"player": self.player, "reason": self.full_reason}
