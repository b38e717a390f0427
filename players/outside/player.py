"""The host's half of the conversation with an outside bot, and what each breach of it costs."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Final

import msgspec

from players import clock
from players.base import FaultError, HaltError, PastDecision, Player, Seat
from players.entrant import Entrant, fingerprint
from players.outside.process import MAX_LINE_BYTES, BotProcess, Launch
from players.outside.process_cache import ProcessCache
from players.outside.runner import NEARLY_LATE, PROTOCOL
from players.outside.sandbox import advice_on
from players.secrets.redaction import hide_secrets
from rulesets import get_ruleset
from rulesets.errors import InputError, UnreadableActionError
from rulesets.game import Action
from rulesets.rng import Rng

# The kind of the note that keeps what a bot printed.
OUTPUT_NOTE: Final = "output"
# The kind of the note that marks a decision at which its process was ended.
_BREAKDOWN_NOTE: Final = "breakdown"
LAST_PRINTED: Final = "It last printed:"
WHILE_STARTING: Final = "while starting: "
BREAKDOWNS_IN_A_GAME: Final = 3
# How long a bot has to exit by itself, once its input is closed.
EXIT_SECONDS: Final = 1

# It once answered a repeated question in time, so a busier machine should not undo that.
_LIMITS_FOR_A_REPEAT: Final = 4
# How often to look for a stop, and for a file that the bot should not have read.
_LOOK_SECONDS: Final = 0.05
_SEED_LIMIT: Final = 1 << 31
_QUOTED_LENGTH: Final = 200
_ERROR_LENGTH: Final = 2000
_LAST_LINES: Final = 12

Message = dict[str, Any]
_decode: Final = msgspec.json.Decoder(Message).decode


class Breakdown(FaultError):
    """The conversation cannot go on: a later line might be the answer to an earlier question."""


class OutsidePlayer(Player[Any, Any]):
    """Its process starts at the first decision. A subclass says how to word each message."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.settings = entrant.settings
        # All that the bot is to hear in this game. A restarted process hears it again.
        self.news: list[Any] = []
        self._told = 0
        # After a resume, the earlier questions. Answering them again rebuilds the bot's state.
        self._to_repeat: list[Message] = []
        self._key = fingerprint(entrant.kind, entrant.settings)
        self._process: BotProcess | None = None
        self._asked = 0
        self._next_look = 0.0
        self._breakdowns = 0
        self._answers = 0
        self._is_out: FaultError | None = None

    @abstractmethod
    def launch(self) -> Launch:
        """Raises `InputError` if the bot's files are not those that were fingerprinted."""

    @abstractmethod
    def question(self, news: list[Any], view: Any, actions: Sequence[Any]) -> Message:
        """The body of a `choose` message."""

    @abstractmethod
    def farewell(self, process: BotProcess, news: list[Any], view: Any) -> bool:
        """Tell it that the game is over. Return whether the process may serve another."""

    def introduction(self) -> Message:
        """More for the `start` message."""
        return {}

    def greeted(self, reply: Message) -> None:
        """Take what more there is in the answer to `start`."""

    def nearly_late(self, process: BotProcess) -> None:
        """Most of the time for an answer has passed."""

    def encoder(self) -> Callable[[Message], bytes]:
        """For the messages of one game to one process, in their order."""
        return lambda message: msgspec.json.encode(message) + b"\n"

    def action_from(self, answer: Any, view: Any) -> Action:
        """Whether it is legal is for the rules to say."""
        if not isinstance(answer, str):
            raise FaultError("unreadable", f"its action is {_cut(repr(answer))}, which is not text")
        try:
            action: Action = get_ruleset(self.seat.ruleset).parse_action(answer[:_QUOTED_LENGTH])
        except UnreadableActionError as error:
            raise FaultError("unreadable", str(error)) from error
        return action

    def start(self, seat: Seat) -> None:
        super().start(seat)
        self._cache = seat.host.service(ProcessCache)
        self._backoff = self._cache.backoffs[self._key]
        self.first_rng = seat.rng.clone()
        seat.host.at_exit(self._end_process)

    def choose(self, view: Any, actions: Sequence[Any]) -> Action:
        if not self._asked and self._backoff.misses_next_game():
            why = "not asked, as it kept breaking down in its last games"
            self._is_out = FaultError(self._backoff.fault_kind, why)
        self._asked += 1
        if self._is_out:
            raise FaultError(self._is_out.kind, self._is_out.message)
        try:
            process = self._process or self._connect()
            reply = self.ask(process, self._choose_message(view, actions), "action")
        except FaultError as fault:
            if self._process:  # The cause may be a file that is only a placeholder.
                self._process.check_files()
            raise (self._broken(fault) if isinstance(fault, Breakdown) else fault) from None
        try:
            return self.action_from(reply["action"], view)
        except FaultError as fault:
            choices = ", ".join(action.text for action in actions)
            raise FaultError(fault.kind, f"{fault.message}; the choices were {choices}") from None

    def retrace(self, past: PastDecision) -> None:
        self._asked += 1
        self._answers += not past.replaced
        if _BREAKDOWN_NOTE in past.notes:
            self._count_breakdown(past.notes[_BREAKDOWN_NOTE])
        elif not self._is_out:
            played = {} if past.replaced else {"played": past.action.text}
            message = self._choose_message(past.view, past.actions)
            self._to_repeat.append({**message, "id": self._asked, **played})
        if past.replaced:
            self.recall(past.view, past.action)

    def finish(self, view: Any) -> None:
        self._update_backoff()
        if not self._process:
            return
        try:
            can_go_on = self.farewell(self._process, self._untold(), view)
        except FaultError as fault:
            self._process.check_files()
            self.seat.host.fault(fault.kind, f"at the end of the game: {fault.message}")
            can_go_on = False
        if can_go_on:
            self._note_output(self._process)
            process, self._process = self._process, None
            self._cache.bots.keep(self._key, process)
        self._end_process()
        # They hold every view, and the garbage collector would be slow to free them.
        self.news.clear()
        del self._encode

    def ask(self, process: BotProcess, message: Message, wanted: str) -> Message:
        """Send a message with an `id`, and return the reply, which has the key `wanted`."""
        reply = self._reply_to(process, {**message, "id": self._asked})
        self._answers += 1
        if "error" in reply:
            raise FaultError("crashed", self._advised(_cut(str(reply["error"]), _ERROR_LENGTH)))
        if wanted not in reply:
            raise FaultError("unreadable", _unexpected(reply, f'the key "{wanted}"').message)
        return reply

    def _choose_message(self, view: Any, actions: Sequence[Any]) -> Message:
        body = self.question(self._untold(), view, actions)
        return {"type": "choose", "seed": _seed(self.seat.rng), **body}

    def _reply_to(self, process: BotProcess, message: Message, limits: int = 1) -> Message:
        reply = self._exchange(process, message, "move_seconds", limits)
        if type(reply.get("id")) is not int or reply["id"] != message["id"]:
            raise _unexpected(reply, f'"id": {message["id"]}')
        return reply

    def _connect(self) -> BotProcess:
        began = clock.now()
        try:
            process = self._start_process()
            return process if self._repeat_questions(process) else self._start_process()
        except InputError as error:
            raise HaltError(f"player {self.entrant.name!r}: {error}") from error
        finally:
            self.seat.host.excuse(clock.now() - began)

    def _start_process(self) -> BotProcess:
        if kept := self._cache.bots.take(self._key):
            try:
                return self._greet(kept)
            except Breakdown:  # it is free to exit after a game
                self._end_process()
        return self._greet(BotProcess(self.launch(), self._cache.supervisors))

    def _repeat_questions(self, process: BotProcess) -> bool:
        """Whether the process can go on. Its answers are dropped, as the moves are made."""
        try:
            while self._to_repeat:
                self._reply_to(process, self._to_repeat.pop(0), _LIMITS_FOR_A_REPEAT)
        except Breakdown as breakdown:
            cause = f"while repeating a decision from before the resume: {breakdown.message}"
            self.seat.host.fault(breakdown.kind, cause)
            self._end_process()
            self._to_repeat, self._told = [], 0
            return False
        return True

    def _greet(self, process: BotProcess) -> BotProcess:
        self._process, self._encode = process, self.encoder()
        seat = self.seat
        greeting = {
            "type": "start",
            "protocol": PROTOCOL,
            "ruleset": seat.ruleset,
            "options": seat.options,
            "seat": seat.index,
            "seed": _seed(self.first_rng),
            **self.introduction(),
        }
        try:
            reply = self._exchange(process, greeting, "start_seconds")
            if "error" in reply:
                raise Breakdown("crashed", _cut(str(reply["error"]), _ERROR_LENGTH))
            if reply.get("protocol") != PROTOCOL:
                raise _unexpected(reply, f'"protocol": {PROTOCOL}')
            self.greeted(reply)
            self._next_look = 0.0  # Many bots read their files at their first decision.
        except Breakdown as breakdown:
            raise Breakdown(breakdown.kind, WHILE_STARTING + breakdown.message) from None
        return process

    def _exchange(
        self, process: BotProcess, message: Message, limit: str, limits: int = 1
    ) -> Message:
        process.send(self._encode(message))
        allowed = self.settings[limit] * limits
        line = self.await_line(process, allowed * NEARLY_LATE)
        if line is None:
            self.nearly_late(process)
            line = self.await_line(process, allowed * (1 - NEARLY_LATE))
        if line is None:
            raise Breakdown("late", f"no answer within {allowed:g} s ({limit})")
        if not line:
            raise Breakdown("crashed", process.let_exit(EXIT_SECONDS))
        if len(line) > MAX_LINE_BYTES:
            raise Breakdown("unreadable", f"it wrote a line of over {MAX_LINE_BYTES:,} bytes")
        text = line.decode(errors="replace").removeprefix("\ufeff").strip()
        try:
            return _decode(text)
        except (msgspec.DecodeError, RecursionError):
            cause = f"it wrote {_cut(text)!r}, which is not a JSON object; print to stderr instead"
            raise Breakdown("unreadable", cause) from None

    def await_line(self, process: BotProcess, seconds: float) -> bytes | None:
        end = (now := clock.now()) + seconds
        while now < end:
            line = process.next_line(min(end - now, _LOOK_SECONDS))
            if now >= self._next_look:  # Each look takes longer than many bots think.
                self._next_look = now + _LOOK_SECONDS
                self.seat.host.check_stop()
                process.check_files()
            if line is not None:
                return line
            now = clock.now()
        return None

    def _broken(self, breakdown: Breakdown) -> FaultError:
        last_words = "\n".join(self._end_process().strip().splitlines()[-_LAST_LINES:])
        self.seat.host.note(_BREAKDOWN_NOTE, breakdown.kind)
        self._count_breakdown(breakdown.kind)
        evidence = f"\n{LAST_PRINTED}\n{last_words[-_ERROR_LENGTH:]}" if last_words else ""
        return FaultError(breakdown.kind, self._advised(breakdown.message + evidence))

    def _advised(self, fault: str) -> str:
        return fault + advice_on(fault, self.settings) if self.settings.get("sandbox") else fault

    def _count_breakdown(self, kind: str) -> None:
        """Its next process starts from nothing, and hears all the news again."""
        self._to_repeat, self._told = [], 0
        self._breakdowns += 1
        if self._breakdowns == BREAKDOWNS_IN_A_GAME:
            why = f"not asked, as it broke down {BREAKDOWNS_IN_A_GAME} times in this game"
            self._is_out = FaultError(kind, why)

    def _update_backoff(self) -> None:
        """A bot that exits is soon back, so only hanging counts against one that answers."""
        out = self._is_out if self._breakdowns >= BREAKDOWNS_IN_A_GAME else None
        if out and (not self._answers or (out.kind == "late" and 2 * self._answers < self._asked)):
            self._backoff.lost(out.kind, has_answered=self._answers > 0)
        elif self._answers:
            self._backoff.played()

    def _end_process(self) -> str:
        """Return its last output."""
        process, self._process = self._process, None
        if not process:
            return ""
        process.close()
        return self._note_output(process)

    def _note_output(self, process: BotProcess) -> str:
        if output := process.take_output():
            output = hide_secrets(output)
            self.seat.host.note(OUTPUT_NOTE, output)
        return output

    def _untold(self) -> list[Any]:
        untold, self._told = self.news[self._told :], len(self.news)
        return untold


def _seed(rng: Rng) -> int:
    # From a copy, so that a Python bot draws from the stream what any player would.
    return rng.clone().below(_SEED_LIMIT)


def _unexpected(reply: Message, lacking: str) -> Breakdown:
    written = _cut(msgspec.json.encode(reply).decode())
    return Breakdown("unreadable", f"it answered {written}, which lacks {lacking}")


def _cut(text: str, length: int = _QUOTED_LENGTH) -> str:
    text = hide_secrets(text)
    return text if len(text) <= length else text[:length] + "…"
