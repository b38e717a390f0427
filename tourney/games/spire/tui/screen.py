"""A person's run: what is shown of each update, and for how long."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Final, cast

from textual.app import ComposeResult

from rulesets.spire.actions import DONE, END_TURN, Move
from rulesets.spire.view import Option, View
from tourney.core.schedule import Plan
from tourney.core.updates import LegOpened, Moved, Question
from tourney.display.names import shortened
from tourney.games.spire.tui import choices, cursor, lineup
from tourney.games.spire.tui.board import Board
from tourney.games.spire.tui.controls import RunControls
from tourney.games.spire.tui.result import RaceResult
from tourney.games.spire.tui.rivals import RivalsLine
from tourney.games.spire.tui.scene import ONWARD, Scene, enemy_moves
from tourney.results.challenges.attempts import matches_shown
from tourney.store import games
from tourney.tui.play.result import Parting
from tourney.tui.shell.background import in_background
from tourney.tui.shell.footer import KeysFooter
from tourney.util.text import printable

_MOVE_BEATS: Final = 1.2
_LAST_MOVE_BEATS: Final = 1.8
_ROUTES_KEPT: Final = 8


class RunScreen(RunControls):
    CSS_PATH = "spire.tcss"
    RESIGN_QUESTION = "Abandon this run? It is ranked by the floor that you have reached."
    RESIGN_BUTTON = "Abandon"
    TURN = "turn"

    def __init__(
        self, opened: LegOpened, plan: Plan, on_parting: Callable[[Parting], object]
    ) -> None:
        super().__init__(opened, plan, on_parting)
        if opened.fixture.legs[opened.leg.leg].start.until:
            self.RESIGN_QUESTION = "Abandon this fight? It counts as losing all your HP."
        view: View = opened.views[0]
        numbers, log = lineup.recalled(view, opened.past)
        nowhere_yet = Scene(view._replace(floor=-1, fight=None), log=log)
        self.board = Board(cursor.carried_over(nowhere_yet, view)._replace(numbers=numbers))
        self.rivals = RivalsLine(opened)
        self._acknowledged = asyncio.Event()
        self._steps: list[Option | Move] = []  # what is left of the latest choice

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.rivals
        yield self.prompt
        yield KeysFooter()

    def on_mount(self) -> None:
        marks = str(self.app.preferences.routes.get(self._route_key, "")).split()
        if route := frozenset(n for n in self.scene.view.map if f"{n.row}.{n.column}" in marks):
            self.board.show(cursor.opened(self.scene._replace(route=route)))

    @property
    def _route_key(self) -> str:
        leg = self.opened.leg
        return f"{leg.tournament} {leg.number} {leg.leg} {self.scene.view.act}"

    def keep_route(self) -> None:
        preferences = self.app.preferences
        others = [each for each in preferences.routes.items() if each[0] != self._route_key]
        marks = " ".join(f"{node.row}.{node.column}" for node in sorted(self.scene.route))
        preferences.routes = dict([*others, (self._route_key, marks)][-_ROUTES_KEPT:])
        preferences.save()

    async def play(self) -> None:
        entrants = self.opened.fixture.entrants
        if sum(entrant.is_person for entrant in entrants) > 1:
            if self.scene.view.screen == "over":  # it ended in an earlier session
                self._say_who_is_awaited()
                return
            name = printable(entrants[self.opened.leg.leg].name)
            self.notify(f"This is {name}'s run.", markup=False)
        while True:
            update = await self.next_update()
            is_step = bool(self._steps)
            if isinstance(update, Question):
                moves = cast(list[Move], update.actions)
                if step := self._next_step(moves):
                    update.answer(step)
                else:
                    self.offer(moves)
                    await self.ask(update)
                    self.moves = ()
                update = await self.next_update()
            elif self.scene.view.screen != "over":
                # The referee has made the only move. Showing it waits for the person's key, so
                # that a turn or a room ends in the same way whether or not there was a choice.
                lone = choices.lone_move(self.scene.view)
                if not self._next_step([lone]):
                    await self._wait_for(lone)
            assert isinstance(update, Moved)
            await self._follow(update, is_step)
            if update.over:
                break
        await self._wait_for(DONE)
        self._say_who_is_awaited()

    def decide(self, move: Move, then: Sequence[Option | Move] = ()) -> None:
        self.moves, self._steps = (), list(then)
        self.answer(move)
        self._acknowledged.set()

    async def result_screen(self, game: games.StoredGame) -> RaceResult:
        by_seat = await in_background(matches_shown, self.app.store, game)
        return RaceResult(game, self.plan, [run.details or {} for (run,) in by_seat])

    def _next_step(self, moves: Sequence[Move]) -> Move | None:
        """The steps are dropped as soon as one does not fit."""
        view = self.scene.view
        step = choices.move_for(self._steps.pop(0), view, moves) if self._steps else None
        if step is None:
            self._steps.clear()
        return step

    async def _wait_for(self, move: Move) -> None:
        self.pacer.hurrying = False
        self._acknowledged.clear()
        if move in (END_TURN, DONE):
            self.board.show(cursor.pointed(self.scene, ONWARD))
        self.offer([move])
        await self._acknowledged.wait()

    async def _follow(self, moved: Moved, is_step: bool) -> None:
        """What a further step of one choice brings is added to the news."""
        before, view = self.scene, moved.views[0]
        scenes = enemy_moves(
            before, lineup.renamed(before.view, before.numbers, moved.events, view)
        )
        for scene in scenes:
            self.prompt.show()
            await self._pause_on(scene, _LAST_MOVE_BEATS if scene is scenes[-1] else _MOVE_BEATS)
        after = cursor.carried_over(before, view, moved.events)
        self.rivals.follow(view)
        if (view.floor, view.screen) != (before.view.floor, before.view.screen):
            self.prompt.show()
        await self._pause_on(after._replace(fresh=after.fresh + before.fresh * is_step), 0)

    async def _pause_on(self, scene: Scene, beats: float) -> None:
        self.show(scene)
        self.refresh_bindings()
        self.pacer.mark()
        await self.hold(beats)

    def _say_who_is_awaited(self) -> None:
        rivals = [each.name for each in self.opened.fixture.entrants if not each.is_person]
        names = shortened(printable(", ".join(dict.fromkeys(rivals))), 36)
        waits = rivals and self.result is None
        words = f"Waiting for {names} to finish this seed…"
        self.prompt.show(
            words + " Esc lets them go on." * self.races_only_free_bots if waits else ""
        )
        if sum(each.is_person for each in self.opened.fixture.entrants) == 1:
            self.rivals.follow_to_the_end()
        self.refresh_bindings()
