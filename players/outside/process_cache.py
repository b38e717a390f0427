"""What a host keeps of outside bots between games: waiting processes, and who never answers."""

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
_BACKOFF: Final = 4


@dataclass
class Backoff:
    """A bot that never answers is tried ever more rarely, since each try costs its time limit."""

    silent_games: int = 0  # in a row
    games_to_miss: int = 0
    fault_kind: str = ""

    def misses_next_game(self) -> bool:
        if self.games_to_miss <= 0:
            return False
        self.games_to_miss -= 1
        return True

    def answered(self) -> None:
        self.silent_games = self.games_to_miss = 0

    def stayed_silent(self, fault_kind: str) -> None:
        self.fault_kind = fault_kind
        self.silent_games += 1
        if self.silent_games >= _SILENT_GAMES_ALLOWED:
            self.games_to_miss = _BACKOFF ** (self.silent_games - _SILENT_GAMES_ALLOWED + 1)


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
