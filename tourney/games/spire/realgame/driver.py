"""Take the real game from one decision to the next, whatever gets in the way."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import copy
from typing import Final, NamedTuple

from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, END_TURN, USE_POTION, Move
from rulesets.spire.seeds import GAME_SEEDS
from rulesets.spire.view import View
from tourney.games.spire.realgame.aftermath import asks_again, smoke_bomb_moves
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.games.spire.realgame.link import STATE, WAIT, Link, NoEffectError
from tourney.games.spire.realgame.position import BACK, FORWARD, Position, landmark
from tourney.games.spire.realgame.reader import Reader

_MOST_COMMANDS_BETWEEN_DECISIONS: Final = 200
# A wait takes about half a second, and costs nothing.
_MOST_WAITS_BETWEEN_DECISIONS: Final = 2_000
_MOST_WAITS_FOR_A_MOVE: Final = 60
_MOST_MOVES_TO_LOSE: Final = 2_000
# A move that keeps leading back to the same decision is withdrawn there after this many tries.
_MOST_TRIES: Final = 6


class Problem(NamedTuple):
    """A fault that is the game's doing: `unknown`, `refused` or `overtaken`."""

    kind: str
    message: str


class Driver:
    def __init__(self, link: Link, acts: int, say: Callable[[str], object]) -> None:
        self.link = link
        self.reader = Reader(acts)
        self._acts = acts
        self._say = say
        self._problems: list[Problem] = []
        self._tries: Counter[tuple[Hashable, Move]] = Counter()
        self._reported: set[str] = set()
        self._made: dict[str, tuple[View, Move]] = {}  # the latest move on each screen

    def next_decision(self) -> Position | None:
        """None once the run is over, for the game or by our count of acts."""
        return self._advance(to_the_end=False)

    def carry_out(self, position: Position, move: Move) -> bool:
        """Whether the game did as told. It is not told if it has moved on in the meantime."""
        if self.link.catch_up() and not self._still_stands(position, move):
            self._report("overtaken", f"the game changed before {move.text!r} could be sent")
            for thrown in smoke_bomb_moves(position.view)[:1]:  # in case that is what happened
                self._made["fight"] = position.view, thrown
            return False
        tried = _place(position.view), move
        self._tries[tried] += 1
        for number, command in enumerate(position.commands[move]):
            before = self.link.latest
            try:
                self.link.send(command)
            except NoEffectError as error:
                if self.link.latest.state == before.state:
                    self._tries[tried] = _MOST_TRIES
                self._problems.append(Problem("refused", str(error)))
                if number:  # the first command opened a card reward
                    self.close_card_reward()
                return False
        self.reader.go_on_from(position.view, move)
        self._made[position.view.screen] = position.view, move
        return True

    def _still_stands(self, position: Position, move: Move) -> bool:
        """Whether the game has changed only in ways that make no difference to the decision."""
        reading = self.reader.read(self.link.latest) if self.link.latest.state else None
        return (
            isinstance(reading, Position)
            and _place(reading.view) == _place(position.view)
            and reading.commands.get(move) == position.commands[move]
        )

    def close_card_reward(self) -> None:
        """Go back to the list of rewards, if an interruption left one of its cards open."""
        message = self.link.latest
        has_no_list = message.state.get("room_type") in ("NeowRoom", "RestRoom")
        in_list = not has_no_list and "combat_state" not in message.state
        if message.screen == "CARD_REWARD" and in_list and (back := message.button(*BACK)):
            self._do(back)

    def take_problems(self) -> tuple[Problem, ...]:
        """Those since the last call."""
        problems, self._problems = tuple(self._problems), []
        return problems

    def lose(self) -> None:
        """End a run that is over for us and not for the game. The mod cannot abandon one."""
        for _ in range(_MOST_MOVES_TO_LOSE):
            if (position := self._advance(to_the_end=True)) is None:
                return
            moves = position.commands
            idle = next((move for move in (END_TURN, DONE) if move in moves), None)
            self.carry_out(position, idle or min(moves, key=lambda move: move.kind != CHOOSE))
        raise CannotFollowError(
            "the run is stored, but its hero does not die; abandon it in the game"
        )

    def _advance(self, to_the_end: bool) -> Position | None:
        commands = waits = 0
        while commands < _MOST_COMMANDS_BETWEEN_DECISIONS and waits < _MOST_WAITS_BETWEEN_DECISIONS:
            message = self.link.latest
            if not message.state:
                raise CannotFollowError("the game has gone back to its main menu in mid-run")
            as_it_was = copy(self.reader)
            reading = self.reader.read(message)
            self._report_unknown()
            if reading is None or (not to_the_end and self._last_boss_is_beaten()):
                return None
            if isinstance(reading, Position):
                made = self._made.get(reading.view.screen)
                is_stale = made is not None and asks_again(*made, reading.view)
                if not is_stale or waits >= _MOST_WAITS_FOR_A_MOVE:
                    self._made.pop(reading.view.screen, None)
                    return self._without_dead_ends(reading)
                self.reader = as_it_was
                reading = WAIT
            self._do(reading)
            waits += reading == WAIT
            commands += reading != WAIT
        raise CannotFollowError(f"there is no way on from the game's {message.screen} screen")

    def _do(self, command: str) -> None:
        before = self.link.latest
        try:
            self.link.send(STATE if command == WAIT and "wait" not in before.commands else command)
        except NoEffectError as error:
            if self.link.latest.state == before.state:
                raise CannotFollowError(str(error)) from error

    def _last_boss_is_beaten(self) -> bool:
        """The game itself goes on after the first and the second."""
        view = self.reader.known
        won = view.room == "boss" and "combat_state" not in self.link.latest.state
        won = won and self.link.latest.state.get("room_phase") == "COMPLETE"
        return self._acts < 3 and (view.act > self._acts or (view.act == self._acts and won))

    def _without_dead_ends(self, position: Position) -> Position:
        here = _place(position.view)
        commands = {
            move: commands
            for move, commands in position.commands.items()
            if self._tries[here, move] < _MOST_TRIES
        }
        # A potion is no way on, and a player with no other move would have to throw them all away.
        if all(move.kind in (USE_POTION, DISCARD_POTION) for move in commands):
            raise CannotFollowError(
                f"no move gets past the game's {self.link.latest.screen} screen"
            )
        options = tuple(
            option._replace(enabled=any(m.kind == CHOOSE and m.index == index for m in commands))
            for index, option in enumerate(position.view.options)
        )
        return Position(position.view._replace(options=options), commands)

    def _report_unknown(self) -> None:
        for thing in self.reader.unknown:
            if thing not in self._reported:
                self._reported.add(thing)
                self._report("unknown", f"our rules do not have the {thing}")

    def _report(self, kind: str, message: str) -> None:
        self._say(f"Counted as a fault: {message}.")
        self._problems.append(Problem(kind, message))


def _place(view: View) -> Hashable:
    """A decision's landmark, the same whichever of its moves have been withdrawn."""
    return landmark(view._replace(options=tuple(o._replace(enabled=True) for o in view.options)))


def go_to_menu(link: Link) -> None:
    """From the end of a run, past its score and any unlocks."""
    for _ in range(_MOST_COMMANDS_BETWEEN_DECISIONS):
        if not link.latest.state:
            return
        with suppress(NoEffectError):
            link.send(link.latest.button(*FORWARD) or WAIT)
    raise CannotFollowError("the game does not go back to its main menu")


def start_run(link: Link, character: str, ascension: int, seed: int) -> None:
    try:
        link.send(f"start {character} {ascension} {GAME_SEEDS.text(seed)}")
    except NoEffectError as error:
        raise CannotFollowError(str(error)) from error
    if (played := link.latest.state.get("seed", seed)) != seed:
        raise CannotFollowError(
            f"the game has started the seed {GAME_SEEDS.text(played)} in place of"
            f" {GAME_SEEDS.text(seed)}; abandon that run, and choose another seed"
        )
