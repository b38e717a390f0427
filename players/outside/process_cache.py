"""What a host keeps of outside bots between games: waiting processes, and who keeps hanging."""

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from players.outside.idle import IdlePool

if TYPE_CHECKING:
    from players.outside.process import BotProcess
    from players.outside.supervision import Supervisor

# A waiting bot holds five of the host's descriptors, and macOS allows 256.
_MOST_BOTS: Final = 24
_MOST_SUPERVISORS: Final = 12
_SILENT_GAMES_ALLOWED: Final = 2
# One that does answer may only have been unlucky in a few games.
_LATE_GAMES_ALLOWED: Final = 5
_BACKOFF: Final = 4


@dataclass
class Backoff:
    """A bot that loses game after game to breakdowns is tried ever more rarely.

    Each try costs its time limit, and a game that it misses is one that it would have forfeited.
    """

    lost_games: int = 0  # in a row
    pauses: int = 0
    games_to_miss: int = 0
    fault_kind: str = ""

    def misses_next_game(self) -> bool:
        if self.games_to_miss <= 0:
            return False
        self.games_to_miss -= 1
        return True

    def played(self) -> None:
        self.lost_games = self.pauses = self.games_to_miss = 0

    def lost(self, fault_kind: str, has_answered: bool) -> None:
        self.fault_kind = fault_kind
        self.lost_games += 1
        if self.lost_games >= (_LATE_GAMES_ALLOWED if has_answered else _SILENT_GAMES_ALLOWED):
            self.pauses += 1
            self.games_to_miss = _BACKOFF**self.pauses


class ProcessCache:
    """A bot is known here by a key that is made from all its settings."""

    def __init__(self, *, keeps_processes: bool = False) -> None:
        self.backoffs: defaultdict[str, Backoff] = defaultdict(Backoff)
        self.bots: IdlePool[BotProcess] = IdlePool(_MOST_BOTS * keeps_processes)
        self.supervisors: IdlePool[Supervisor] = IdlePool(_MOST_SUPERVISORS * keeps_processes)

    def clear(self) -> None:
        self.backoffs.clear()
        self.bots.clear()
        self.supervisors.clear()
