"""A beam search over the ways to play out one turn, in a sampled fight."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from players.spire.search.outlook import stance_promise, worth
from players.spire.search.positions import (
    fingerprint,
    is_branched,
    luck_used,
    routine_pick,
    sensible_moves,
)
from rulesets.spire.actions import Move
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DIVINITY, ENEMY_TURN, PLAYING, WRATH
from rulesets.spire.fight.turns import advance, end_turn, settle

_MOST_DEPTH: Final = 12
_PER_ENERGY: Final = 3.0  # what unspent energy promises, in choosing which lines to extend
_PER_CARD: Final = 0.7
_PER_MOVE: Final = 0.01  # so that a card that does nothing stays in hand
_LEARNING_EARLY: Final = 0.15  # of two equal orders, the one that draws first can still adapt
_NODES_PER_ENDING: Final = 20
_UNREACHED: Final = -1e9


@contextmanager
def collector_paused() -> Iterator[None]:
    """While a search is held: it makes no cycles, but enough lists to set off many scans."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class Line:
    """Some moves, and the fight that they lead to."""

    def __init__(self, fight: Fight, moves: list[Move], openings: int) -> None:
        self.fight = fight
        self.moves = moves
        self.openings = openings  # a bit for each first move that can lead here
        self.open = False  # more cards can be played
        self.worth = 0.0
        self.promise = 0.0


class TurnSearch:
    """Making one searches. `lines` then holds every position reached, the best first.

    A potion can only be an opening, unless `late_potions` lets it come anywhere in a line.
    """

    def __init__(
        self,
        root: Fight,
        openings: list[Move],
        nodes: int,
        potion_price: float,
        late_potions: bool = False,
    ) -> None:
        self.turn = root.turn
        self.openings = openings
        self.nodes = nodes
        self.potion_price = potion_price
        self.late_potions = late_potions
        self.nodes_left = nodes
        self.met_chance = False
        self.early: list[bool] = []  # for each opening, whether it meets chance
        self.lines: list[Line] = []
        self.layer: dict[int, Line] = {}
        if root.asking is None:
            self._add(Line(root, [], 1 << len(openings)))
            self.layer = {}
        for place, opening in enumerate(openings):
            self.early.append(self._extend(Line(root, [], 1 << place), opening))
        for _ in range(_MOST_DEPTH):
            if self.layer:
                self._deepen()
        self.lines.sort(key=_by_worth)

    def worth_by_opening(self) -> list[float]:
        """With one more at the end, for ending the turn at once."""
        best = [_UNREACHED] * (len(self.openings) + 1)
        covered = 0
        for rank, line in enumerate(self.lines):
            if rank * _NODES_PER_ENDING < self.nodes or line.openings & ~covered:
                covered |= line.openings
                value = self._worth_when_ended(line)
                for place in range(len(best)):
                    if line.openings >> place & 1 and value > best[place]:
                        best[place] = value
        for place, early in enumerate(self.early):
            if early and best[place] > best[-1]:
                best[place] += _LEARNING_EARLY
        return best

    def best_line(self) -> Line:
        """Of the leading lines, the one that is worth most once the monsters have acted."""
        return max(self.lines[: 1 + self.nodes // _NODES_PER_ENDING], key=self._worth_when_ended)

    def _deepen(self) -> None:
        """Extend the most promising lines, with a share of the nodes left, and one at least."""
        frontier = [line for line in self.layer.values() if line.open]
        frontier.sort(key=_by_promise)
        self.layer = {}
        reserve = self.nodes_left // 2
        for line in frontier:
            for each in sensible_moves(line.fight, self.late_potions):
                self._extend(line, each)
            if self.layer and self.nodes_left <= reserve:
                break

    def _extend(self, line: Line, chosen: Move) -> bool:
        """Add the lines that the move and its picks lead to. Returns whether it met chance."""
        self.nodes_left -= 1
        fight = line.fight.clone()
        fight.apply(chosen)
        chancy = luck_used(fight) != luck_used(line.fight)
        self.met_chance = self.met_chance or chancy
        moves = [*line.moves, chosen]
        while fight.asking is not None and not is_branched(fight.asking.pick):
            moves.append(routine_pick(fight, fight.asking))
            fight.apply(moves[-1])
        longer = Line(fight, moves, line.openings)
        if fight.asking is None:
            self._add(longer)
        else:
            for each in sensible_moves(fight, False):
                self._extend(longer, each)
        return chancy

    def _add(self, line: Line) -> None:
        fight = line.fight
        key = fingerprint(fight)
        twin = self.layer.get(key)
        if twin is not None:
            twin.openings |= line.openings
            return
        line.open = not fight.result and fight.turn == self.turn
        line.worth = worth(fight, self.potion_price, line.open) - _PER_MOVE * len(line.moves)
        line.promise = line.worth + _PER_ENERGY * fight.energy + _PER_CARD * len(fight.hand)
        if line.open and fight.stance in (WRATH, DIVINITY):
            line.promise += stance_promise(fight)
        self.layer[key] = line
        self.lines.append(line)

    def _worth_when_ended(self, line: Line) -> float:
        if not line.open:
            return line.worth
        ended = after_the_monsters(line.fight)
        return worth(ended, self.potion_price, False) - _PER_MOVE * len(line.moves)


def after_the_monsters(open_turn: Fight) -> Fight:
    """A copy in which the engine has played the monsters' turn, but has drawn no card yet."""
    fight = open_turn.clone()
    end_turn(fight)
    while not fight.result and fight.phase != PLAYING:
        settle(fight)
        if fight.asking is not None:
            fight.asking = None
        elif fight.phase == ENEMY_TURN and not fight.to_act:
            break
        elif not fight.result:
            advance(fight)
    return fight


def _by_worth(line: Line) -> float:
    return -line.worth


def _by_promise(line: Line) -> float:
    return -line.promise
