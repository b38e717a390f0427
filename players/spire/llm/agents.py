"""Each decision passes the study's three stages: interpreter, decision and command."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Final

from players.base import FaultError, PastDecision, Player, Seat
from players.llm.agent import PromptedModel
from players.llm.choices import UNREADABLE, Menu, Option
from players.llm.conversation import Conversation
from players.llm.model import TEXT
from players.spire.baseline import Baseline
from players.spire.chance import sensible_actions
from players.spire.llm.command import Commands, UnparsedError, final_words
from players.spire.llm.fits import FitFacts
from players.spire.llm.interpreter import facts_of, situation_of
from players.spire.llm.mechanics import rules_for
from players.spire.llm.names import CardNames
from players.spire.llm.notes import NOTES, split_notes
from players.spire.llm.orders import Order, order_of, orders_of
from players.spire.routing import Router
from rulesets.spire.actions import Move
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.view import View

# The contexts that `modular` gives the model. Each has a template of that name.
ADVISED: Final = ("fight", "reward", "shop", "rest", "event")

_FORM: Final = r"(?:play|use|discard|take|buy|go to|choose) [^.\n]+|end turn|done"
_NO_ACTION: Final = Option("none of these")


class Pipeline(Player[View, Move]):
    """`advice` names the template that follows the rules in the system message."""

    # What an answer in JSON has beside its action.
    text_fields: tuple[str, ...] = ()

    def __init__(
        self,
        llm: PromptedModel,
        command: str,
        hide_names: bool,
        synergy: bool = False,
        advice: str = "general",
    ) -> None:
        self._llm = llm
        self._command = command
        self._hide_names = hide_names
        self._synergy = synergy
        self._advice = advice

    def start(self, seat: Seat) -> None:
        super().start(seat)
        self.names = CardNames(seat.rng if self._hide_names else None)
        self._fits = FitFacts(seat.host)

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        self.names = self.names.at(view)
        orders = orders_of(view, sensible_actions(view, actions), self.names)
        if len(orders) == 1:
            return orders[0].move
        return self.ask(self._llm.converse(self.seat, self._fixed_text(view)), view, orders)

    def _fixed_text(self, view: View) -> str:
        name = CHARACTERS[view.character].name
        rules = rules_for(view.character, self._llm.prompts.render("rules", character=name))
        parts = (self.names.shown(rules), self.text(self._advice, character=name))
        return "\n\n".join(filter(None, parts))

    def ask(self, conversation: Conversation, view: View, orders: list[Order]) -> Move:
        question = self.question(view)
        if self._llm.model.answer != TEXT:
            return orders[
                conversation.choose(question, _options(orders), _FORM, self.text_fields)
            ].move
        if self._llm.model.shuffle:
            self.seat.rng.shuffle(orders)
        menu = Menu(_options(orders), _FORM)
        listed = self.text("actions", actions=[menu.line(at) for at in range(len(orders))])
        commands = Commands(view, orders, self.names)
        return conversation.ask(
            f"{question}\n{listed}",
            lambda reply: self.read(reply, commands),
            samples=[f"Answer: {order.phrase}" for order in orders],
        )

    def question(self, view: View, *preamble: str, **values: Any) -> str:
        fits = self._fits.of(view) if self._synergy else []
        values |= facts_of(view, self.names) | {"fits": fits}
        position = self.text(*preamble, "state", *(["synergy"] if fits else []), **values)
        return "\n\n".join(filter(None, (position, self.aside(), self.text("question", **values))))

    def aside(self) -> str:
        """What stands between the position and the question."""
        return ""

    def text(self, *templates: str, **values: Any) -> str:
        """Names are hidden here, last, so that no field and no template can let one through."""
        parts = [self._llm.prompts.render(name, **values) for name in templates]
        return self.names.shown("\n\n".join(filter(None, parts)))

    def read(self, reply: str, commands: Commands) -> Move:
        answer = final_words(reply)
        if self._command != "model":
            try:
                return commands.parse(answer)
            except UnparsedError:
                if self._command == "parse":
                    raise
        return self._translate(answer.text, commands)

    def _translate(self, answer: str, commands: Commands) -> Move:
        """It sees the answer and never the reasoning. If it fails, the decision is asked again."""
        once = self._llm._replace(model=replace(self._llm.model, retries=0, shuffle=False))
        conversation = once.converse(self.seat, self.text("translator"))
        # Not through `text`: hiding a real name that the model guessed would confirm the guess.
        question = self._llm.prompts.render("translation", answer=answer)
        orders = commands.orders
        position = conversation.choose(question, [*_options(orders), _NO_ACTION], _FORM)
        if position == len(orders):
            raise FaultError(UNREADABLE, "the answer does not name one of the actions")
        return orders[position].move


class MemoryAgent(Pipeline):
    """It remembers what was played, asked for or not, which is all that a resume can tell it."""

    def __init__(
        self, llm: PromptedModel, memory: int, command: str, hide_names: bool, synergy: bool
    ) -> None:
        super().__init__(llm, command, hide_names, synergy)
        self._memory: deque[dict[str, Any]] = deque(maxlen=memory)

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        action = super().choose(view, actions)
        self.recall(view, action)
        return action

    def recall(self, view: View, action: Move) -> None:
        names = self.names.at(view)
        decision = order_of(view, action, names).phrase
        self._memory.append(situation_of(view, names) | {"decision": decision})

    def question(self, view: View, *preamble: str, **values: Any) -> str:
        return super().question(view, "memory", memory=list(self._memory))


class NotesAgent(Pipeline):
    """Its notes come with its answers. They are stored with each decision, for a resume."""

    text_fields = (NOTES,)

    def __init__(
        self, llm: PromptedModel, notes_length: int, command: str, hide_names: bool, synergy: bool
    ) -> None:
        super().__init__(llm, command, hide_names, synergy)
        self._length = notes_length
        self._notes = ""

    def ask(self, conversation: Conversation, view: View, orders: list[Order]) -> Move:
        move = super().ask(conversation, view, orders)
        notes = split_notes(conversation.messages[-1].content)[0][: self._length]
        if notes and notes != self._notes:
            self._notes = notes
            self.seat.host.note(NOTES, notes)
        return move

    def read(self, reply: str, commands: Commands) -> Move:
        return super().read(split_notes(reply)[1], commands)

    def retrace(self, past: PastDecision) -> None:
        self._notes = past.notes.get(NOTES, self._notes)

    def aside(self) -> str:
        # Not through `text`: hiding a real name that the model guessed would confirm the guess.
        answer = self._llm.model.answer
        return self._llm.prompts.render(
            NOTES, notes=self._notes, length=self._length, answer=answer
        )


def combat(llm: PromptedModel, command: str, hide_names: bool) -> Router:
    return Router(Baseline(), {"fight": Pipeline(llm, command, hide_names)})


def modular(llm: PromptedModel, command: str, hide_names: bool, synergy: bool) -> Router:
    parts = {each: Pipeline(llm, command, hide_names, synergy, each) for each in ADVISED}
    return Router(Baseline(), parts)


def _options(orders: Sequence[Order]) -> list[Option]:
    return [Option(order.phrase) for order in orders]
