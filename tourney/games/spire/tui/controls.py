"""The run's keys and clicks: they move the cursor, look things up, and make a decision."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import ClassVar, Final, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.screen import Screen

from players.judge import Line
from players.spire.synergy.fit import offered_cards
from rulesets.spire.actions import DISCARD_POTION, DONE, END_TURN, Move, parse_move
from rulesets.spire.view import Option
from tourney.core.updates import Question
from tourney.games.spire.tui import choices, cursor, lineup, notes, picks
from tourney.games.spire.tui.board import Board
from tourney.games.spire.tui.choices import Choice
from tourney.games.spire.tui.dialogs import Inspector
from tourney.games.spire.tui.lookup import ARROWS, PAGE_KEYS, Lookup
from tourney.games.spire.tui.rules import rules_for
from tourney.games.spire.tui.scene import ONWARD, PAGES, Scene, Spot, digits_of, node_at, pages_of
from tourney.games.spire.tui.synergy.deck_fit import DeckFit
from tourney.results.review.sure_steps import Step
from tourney.tui.play import pacing
from tourney.tui.play.hint import Hint
from tourney.tui.play.prompt import Prompt
from tourney.tui.play.screen import PLAY_BINDINGS, PlayScreen
from tourney.tui.shell.background import BackgroundProcess
from tourney.tui.shell.dialogs import Confirm, Help

_T = TypeVar("_T")
_PAGE_TIPS: Final = {"deck": "your deck", "map": "the map", "log": "all that has happened"}
_INSPECT: Final = Choice("Inspect")


class RunControls(PlayScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *[replace(arrow, show=False) for arrow in ARROWS],
        *[
            Binding(digit, f"digit('{digit}')", "number", show=False, tooltip="Choose by number")
            for digit in "1234567890"
        ],
        Binding("enter", "confirm", "ok", tooltip="Press the highlighted button"),
        Binding("tab", "target(1)", "aim", tooltip="Aim at another enemy"),
        Binding("shift+tab", "target(-1)", show=False),
        Binding("y,e", "finish_pick", "confirm", tooltip="Confirm the cards that you have picked"),
        Binding("t", "take_all", "take all", tooltip="Take every reward that costs no other"),
        Binding("k", "mark", "mark route", tooltip="Mark this room for your route, or unmark it"),
        Binding("e", "end_turn", "end turn", tooltip="End your turn"),
        Binding("e", "move_on", "move on", tooltip="Leave the rest and move on"),
        Binding("p", "potions", "potion", tooltip="Go to your potions, one after another"),
        Binding(
            "backspace,delete", "discard", "discard", show=False, tooltip="Discard this potion"
        ),
        *[
            Binding(
                key,
                f"look_up('{page}')",
                page,
                show=key in "dm",
                tooltip=f"Look at {_PAGE_TIPS.get(page, f'the {page} pile')}",
            )
            for key, page in PAGE_KEYS.items()
        ],
        Binding("i", "inspect", "inspect", tooltip="Explain what is under the cursor"),
        Binding("f", "fit", "fit", tooltip="How the offered cards fit your deck; it is a hint"),
        Binding("question_mark,f1", "rules", "help", tooltip="This help"),
        Binding("escape", "back", "back", tooltip="Take back a pick, or stop aiming"),
        # Eighty columns have no room for the speed, so the help lists it.
        *[
            replace(each, show=each.show and each.action != "speed")
            for each in PLAY_BINDINGS
            if each.key not in PAGE_KEYS
        ],
    ]

    SPARE_KEYS = ("d", "m", "i")

    board: Board
    # What may be chosen on the view that is shown. Empty while the screen only shows things.
    moves: Sequence[Move] = ()

    # When Enter's meaning last changed, by the clock of the keys' events. Any other key clears it.
    _changed_at: float | None = None
    _typed = ""  # the digits of a number so far
    _key_time = 0.0

    def decide(self, move: Move, then: Sequence[Option | Move] = ()) -> None:
        raise NotImplementedError

    def keep_route(self) -> None:
        raise NotImplementedError

    @property
    def scene(self) -> Scene:
        return self.board.scene

    def offer(self, moves: Sequence[Move]) -> None:
        self.moves, self._changed_at = moves, Message().time
        self.show(self.scene)
        self.refresh_bindings()

    def show(self, scene: Scene) -> None:
        old = self.scene
        self.board.show(scene)
        # Working out the keys is slow, and most moves of the cursor change none.
        if _keys_depend_on(old) != _keys_depend_on(scene):
            self.refresh_bindings()
        if scene.route != old.route:
            self.keep_route()
        if self.moves:
            self._ask(choices.request(scene, self.moves))

    def _ask(self, words: str) -> None:
        labels = [choice.label for choice in self._buttons()]
        self.prompt.show(words, labels, len(labels) - 1 if self.scene.cursor == ONWARD else 0)

    def _buttons(self) -> list[Choice]:
        """What Enter does at the cursor, and then the other thing that can be done."""
        scene, buttons = self.scene, []
        spot = Spot("option", scene.picked[-1]) if scene.is_picked_in_full else scene.cursor
        if spot != ONWARD:
            buttons.append(choices.choice_at(scene, spot, self.moves) or _INSPECT)
        other = choices.discarding(scene, self.moves) or choices.onward(scene, self.moves)
        if other and other.label not in [each.label for each in buttons]:
            buttons.append(other)
        return buttons

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        scene = self.scene
        moves = () if scene.view.pick else self.moves
        match action:
            case "step" | "digit":
                return not scene.enemies_act
            case "confirm":
                return bool(self.moves)
            case "target":
                several = len(cursor.targets_of(scene.view)) > 1
                return several and scene.view.screen == "fight" and not scene.enemies_act
            case "finish_pick":
                return bool(scene.view.pick and self.moves and choices.onward(scene, self.moves))
            case "take_all":
                return bool(moves and choices.taking_all(scene.view))
            case "mark":
                return node_at(scene, scene.cursor) is not None
            case "end_turn":
                return END_TURN in moves
            case "move_on":
                return DONE in moves
            case "potions":
                return any(move.kind == DISCARD_POTION for move in moves)
            case "discard":
                return choices.discarding(scene, moves) is not None
            case "look_up":
                return parameters[0] in pages_of(scene.view)
            case "inspect":
                return not scene.enemies_act and scene.cursor.kind not in ("", "onward", "gone")
            case "fit":
                return bool(self.moves and offered_cards(scene.view))
            case "hurry":
                return scene.enemies_act
            case "back":
                return bool(scene.view.pick or scene.aiming.kind or scene.cursor.kind == "potion")
        return super().check_action(action, parameters)

    def on_key(self, event: events.Key) -> None:
        if event.key != "enter":
            self._changed_at = None
        elif self._is_slip(event):
            # Its binding would be looked up later, when the next position may be on offer.
            event.stop()
        else:
            self._changed_at = event.time
        if not event.key.isdigit() or event.time - self._key_time >= pacing.NUMBER_SECONDS:
            self._typed = ""
        self._key_time = event.time
        if self.moves and (reason := self._why_no(event.key)):
            self.prompt.refuse(reason)

    def _is_slip(self, enter: events.Key) -> bool:
        if not self.moves or self._changed_at is None:
            return not self.moves
        return enter.time - self._changed_at < pacing.DOUBLED_KEY_SECONDS

    def _why_no(self, key: str) -> str:
        """These keys leave the footer when they cannot work, and still deserve a reason."""
        view = self.scene.view
        if key == "p" and not self.check_action("potions", ()):
            return choices.NO_POTIONS_NOW if any(view.potions) else "You have no potions."
        if key == "y" and view.pick and not choices.onward(self.scene, self.moves):
            return "Pick with Enter first."
        if key == "e" and not choices.onward(self.scene, self.moves):
            return "You must choose here."
        if key == "h" and not self.question:
            return "There is only one thing to do."
        if key == "r" and not self.question:
            return "You can resign at your next real choice."
        return ""

    def action_step(self, across: int, down: int) -> None:
        has_onward = bool(self.moves and choices.onward(self.scene, self.moves))
        self.show(cursor.stepped(self.scene, across, down, has_onward))

    def action_digit(self, digit: str) -> None:
        """In a fight a number plays or picks its card. Elsewhere it only moves the cursor."""
        scene = self.scene
        spots = {number: spot for spot, number in digits_of(scene).items()}
        numbers = [self._typed + digit, digit, f"1{digit}" * (digit == "0")]
        self._typed = next((number for number in numbers if number in spots), "")
        if (spot := spots.get(self._typed)) is None:
            return
        if scene.layout != "fight" and scene.is_picked_in_full:
            scene = picks.toggled(scene, scene.picked[-1])
        self.show(cursor.pointed(scene, spot))
        if scene.layout == "fight":
            self._take(choices.typed(scene, spot, self.moves))
        elif self.moves and (longer := [n for n in spots if n[:-1] == self._typed]):
            self._ask(f"For {longer[0]} and up, type the next digit at once.")

    def action_target(self, direction: int) -> None:
        self.show(cursor.retargeted(self.scene, direction))

    def action_potions(self) -> None:
        scene = self.scene
        spots = [Spot("potion", slot) for slot, id in enumerate(scene.view.potions) if id]
        after = spots.index(scene.cursor) + 1 if scene.cursor in spots else 0
        self.show(cursor.pointed(scene, spots[after % len(spots)]))

    def action_discard(self) -> None:
        self._take(choices.discarding(self.scene, self.moves))

    def action_confirm(self) -> None:
        self._act_on(self.scene.cursor)

    def action_finish_pick(self) -> None:
        self._act_on(ONWARD)

    def action_end_turn(self) -> None:
        self._act_on(ONWARD)

    def action_move_on(self) -> None:
        self._act_on(ONWARD)

    def action_take_all(self) -> None:
        self._take(choices.taking_all(self.scene.view))

    def action_mark(self) -> None:
        self.show(cursor.marked(self.scene))

    def action_back(self) -> None:
        scene = self.scene
        if scene.aiming.kind:
            self.show(cursor.pointed(scene, scene.aiming))
        elif scene.cursor.kind == "potion":
            self.show(cursor.opened(scene))
        elif not self.moves:
            return
        elif earlier := picks.cancelled(scene):
            self.show(earlier._replace(route=scene.route))
        elif choices.onward(scene, self.moves):
            self.prompt.refuse("Pick a card, or press y to pick none.")
        else:
            self.prompt.refuse("This pick has to be made.")

    def action_look_up(self, page: str) -> None:
        def closed(looked_at: Scene | None) -> None:
            if looked_at and looked_at.route != self.scene.route:
                self.show(self.scene._replace(route=looked_at.route))

        self.app.push_screen(Lookup(self.scene._replace(enemies_act=False), page), closed)

    def action_inspect(self) -> None:
        self._inspect(self.scene.cursor)

    def _inspect(self, spot: Spot) -> None:
        if notes.notes_on(self.scene, spot):
            self.app.push_screen(Inspector(self.scene, spot))

    def action_fit(self) -> None:
        view = self.scene.view
        self.with_hint(lambda: self.app.push_screen(DeckFit(self.app.saves, view)))

    def open_hint(self, question: Question, process: BackgroundProcess) -> None:
        """On a pick that is held back, the hint is about the pick, and marks its card."""
        scene = self.scene

        def reworded(line: Line) -> Line:
            texts = (line.outcome, *line.words)
            outcome, *words = [lineup.renumbered(text, scene.view, scene.numbers) for text in texts]
            return line._replace(outcome=outcome, words=tuple(words))

        def closed(line: Sequence[Step] | None) -> None:
            if line and scene.behind:
                at = parse_move(line[0].action).index
                self.show(picks.toggled(self.scene._replace(picked=()), at))
            else:
                self.play_line(line)

        hint = Hint(self.plan.ruleset, scene.view, question.seat, process)
        hint.reworded = reworded
        self.lay_over(hint, closed)

    def lay_over(self, hint: Screen[_T], closed: Callable[[_T | None], None]) -> None:
        def uncover(result: _T | None) -> None:
            self.show(self.scene._replace(has_hint=False))
            closed(result)

        self.show(self.scene._replace(has_hint=True))
        super().lay_over(hint.add_class("-below"), uncover)

    def action_rules(self) -> None:
        self.app.push_screen(Help("Spire", rules_for(self.scene.view)))

    def on_prompt_pressed(self, event: Prompt.Pressed) -> None:
        for choice in self._buttons()[event.index : event.index + 1] if self.moves else ():
            self._take(choice)

    def on_board_clicked(self, event: Board.Clicked) -> None:
        if event.spot.kind == "page":
            self.action_look_up(PAGES[event.spot.at])
        elif event.right:
            self._inspect(event.spot)
        elif self.scene.view.pick and event.spot.kind == "option":
            if not event.twice:
                self._act_on(event.spot)
        elif not (self.scene.enemies_act or self.scene.is_picked_in_full):
            self.show(cursor.pointed(self.scene, event.spot))
            if event.twice:
                self._act_on(event.spot)

    def on_board_wheeled(self, event: Board.Wheeled) -> None:
        if self.scene.layout != "fight":
            self.action_step(0, event.down)

    def _act_on(self, spot: Spot) -> None:
        self._take(choices.choice_at(self.scene, spot, self.moves) or _INSPECT)

    def _take(self, choice: Choice | None) -> None:
        # Keys that were typed ahead can arrive after a dialog has opened, or the decision is made.
        if not (choice and self.moves and self.is_active):
            return
        move = choice.move
        if choice is _INSPECT:
            self.action_inspect()
        elif choice.scene:
            self.show(choice.scene)
        elif move is None:
            self.prompt.refuse(choice.refusal)
        elif choice.warning:
            question = Confirm(choice.warning, yes=choice.label, no="Not yet")
            self.app.confirm(question, lambda: self.decide(move))
        else:
            self.decide(move, choice.then)


def _keys_depend_on(scene: Scene) -> tuple[object, ...]:
    kind = scene.cursor.kind
    is_special = kind in ("onward", "potion", "gone") or scene.layout == "map"
    return kind * is_special, scene.aiming, scene.view.screen, len(scene.picked)
