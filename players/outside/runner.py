"""A script that loads a Python class and speaks the bots' protocol for it.

A ChefsHatGym agent runs it in its own environment, so it must work on Python 3.8 without tourney.
"""

from __future__ import annotations

import builtins
import faulthandler
import gc
import importlib
import io
import json
import os
import pickle
import runpy
import signal
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from importlib.machinery import PathFinder
from json.encoder import encode_basestring_ascii as quote
from pathlib import Path
from types import FrameType, ModuleType
from typing import IO, Any

PROTOCOL = 1
# The status with which a game's own process tells its parent that all went well.
GAME_OVER = 99
# At this share of the time limit the host has this signal sent, which is ignored by default.
NEARLY_LATE = 0.7
SHOW_WHERE = getattr(signal, "SIGURG", None)
SHOWN_FRAMES = 5
HERE = os.path.dirname(__file__)  # noqa: PTH120
GYM_AGENT = str(Path(HERE, "gym_agent.py"))
HEADLINE_LENGTH = 500
GENERATORS = ("random", "numpy.random")
# Ten times Python's own. The views of a game are no garbage, and collecting would only cost time.
OBJECTS_PER_COLLECTION = 7000


class TourneyBot:
    """A class like `players.Player`. Its views come pickled, as the very types of the rules."""

    def __init__(self, cls: Any, parameters: dict[str, Any], start: dict[str, Any]) -> None:
        from players.base import PastDecision, Player, Seat
        from rulesets.game import Action

        self.past_decision, self.answers = PastDecision, (Action, str)
        self.rng = start["rng"]
        self.bot = cls(**parameters)
        self.has_recall = getattr(cls, "recall", Player.recall) is not Player.recall
        tell(self.bot, "start", Seat(start["seat"], start["ruleset"], start["options"], self.rng))
        self.observe = getattr(self.bot, "observe", None)
        if getattr(self.observe, "__func__", None) is Player.observe:
            self.observe = None

    def choose(self, message: dict[str, Any]) -> Any:
        view, actions = self.catch_up(message)
        if "played" in message and self.has_recall:
            self.bot.recall(view, next(each for each in actions if each.text == message["played"]))
            return message["played"]
        answer = self.bot.choose(view, actions)
        return str(answer) if isinstance(answer, self.answers) else repr(answer)[:HEADLINE_LENGTH]

    def end(self, message: dict[str, Any]) -> None:
        view, _ = self.catch_up(message)
        tell(self.bot, "finish", view)

    def catch_up(self, message: dict[str, Any]) -> tuple[Any, Any]:
        counter, news, view, actions = message["game"]
        for item in news:
            if type(item) is self.past_decision:
                tell(self.bot, "recall", item.view, item.action)
            elif self.observe:
                self.observe(item)
        self.rng.counter = counter
        return view, actions


class Seeder:
    """Seeds the global generators. That takes time, so each waits until something imports it."""

    latest = 0

    def seed(self, seed: int) -> None:
        self.latest = seed
        for name in GENERATORS:
            if name in sys.modules:
                sys.modules[name].seed(seed)

    def find_spec(self, name: str, path: Any, _: Any = None) -> Any:
        """As an import hook, it seeds one that has just been loaded."""
        if name not in GENERATORS:
            return None
        # A bot's own random.py does not hide the standard one.
        spec: Any = PathFinder.find_spec(name, path or [str(Path(os.__file__).parent)])
        load = spec.loader.exec_module

        def load_and_seed(module: Any) -> None:
            load(module)
            module.seed(self.latest)

        spec.loader.exec_module = load_and_seed
        return spec


SEEDER = Seeder()


def pickled_messages(messages: IO[bytes]) -> Iterator[dict[str, Any]]:
    """One may refer to the parts of those before it, back to one that `is_last`."""
    unpickler = pickle.Unpickler(messages)
    with suppress(EOFError):
        while True:
            yield (message := unpickler.load())
            if "is_last" in message:
                unpickler = pickle.Unpickler(messages)


def tell(bot: Any, method: str, *arguments: Any) -> None:
    if hasattr(bot, method):
        getattr(bot, method)(*arguments)


def main(setup: dict[str, Any]) -> None:
    messages, replies = take_over_streams()
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    if SHOW_WHERE:
        signal.signal(SHOW_WHERE, show_where)
    try:
        cls = load(setup)
    except Exception as error:
        reply(replies, 0, field("error", explain(error)))
        return
    if "snapshot" not in setup:  # It is in a sandbox, where each game loads it anew.
        serve_game(cls, setup, messages, replies)
        os._exit(0)
    elif setup["reuse"]:
        while serve_game(cls, setup, messages, replies):
            pass
    elif sys.platform == "linux" and len(list(Path("/proc/self/task").iterdir())) == 1:
        # Threads would not survive a fork, and only Linux can tell that there are none.
        serve_games_in_copies(cls, setup, messages, replies)
    else:
        serve_game(cls, setup, messages, replies)
        threads = importlib.import_module("threading").enumerate()
        if sum(not thread.daemon for thread in threads) > 1:
            # Python would wait for the bot's threads, and the host's next game for this process.
            os._exit(0)


def show_where(_: int, frame: FrameType | None) -> None:
    """For the message of the fault that is likely to follow."""
    with suppress(Exception):
        if frames := own_frames(traceback.extract_stack(frame)):
            os.write(2, f"Nearly out of time, at:\n{frames}".encode(errors="replace"))


def take_over_streams() -> tuple[IO[bytes], IO[bytes]]:
    """What the bot or its libraries print goes to standard error, and `input` gets nothing."""
    messages, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return messages, replies


def load(setup: dict[str, Any]) -> Any:
    sys.path[:] = [entry for entry in sys.path if entry != HERE]
    if setup["interface"] == "tourney":
        if setup["packages"] not in sys.path:
            sys.path.insert(0, setup["packages"])
        # Once for all games, and before the bot's folder could hide them.
        importlib.import_module("players")
        importlib.import_module("rulesets").get_ruleset(setup["ruleset"])
    if "snapshot" in setup:
        read_from_snapshot(setup["snapshot"])
    # What is drawn while loading lasts for every game, and must be the same in every worker.
    sys.meta_path.insert(0, SEEDER)
    SEEDER.seed(0)
    if "module" in setup:
        # The copy of the agent's package hides the installed one, but not the standard library.
        installed = [at for at, entry in enumerate(sys.path) if entry.endswith("site-packages")]
        sys.path.insert(min(installed, default=0), setup["site"])
        return getattr(importlib.import_module(setup["module"]), setup["class"])
    file = Path(setup["file"]).absolute()
    sys.path.insert(0, str(file.parent))
    module = ModuleType("bot" if file.stem in (*sys.modules, *GENERATORS) else file.stem)
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    # What the file pickled when its author ran it as a script names its classes as `__main__`'s.
    vars(sys.modules["__main__"])["__getattr__"] = lambda name: getattr(module, name)
    exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), vars(module))
    return getattr(module, setup["class"])


def read_from_snapshot(snapshot: str) -> None:
    """A bot may work out where its original folder is, as from `~` or from a variable."""
    usual_open = io.open

    def open_copy(file: Any, mode: str = "r", *arguments: Any, **keywords: Any) -> Any:
        if isinstance(file, (str, Path)) and mode in ("r", "rb", "rt") and Path(file).anchor:
            copy = Path(snapshot, *Path(os.path.realpath(file)).parts[1:])
            with suppress(OSError):
                if copy.is_file() and copy.resolve() == copy:
                    file = str(copy)
        return usual_open(file, mode, *arguments, **keywords)

    builtins.open = io.open = open_copy


def serve_games_in_copies(
    cls: Any, setup: dict[str, Any], messages: IO[bytes], replies: IO[bytes]
) -> None:
    """Loading is paid for once, and yet nothing that a game changes is there for the next."""
    loaded = writable_files()
    flush(loaded)  # or every copy would write what they hold
    if setup["may_draw"]:  # or every copy would import them
        importlib.import_module("random")
        if "numpy" in sys.modules:
            importlib.import_module("numpy.random")
    gc.freeze()

    def flush_all() -> None:
        """A copy exits without closing the files that the bot keeps open."""
        flush([*loaded, *writable_files()])

    def pass_on(number: int, frame: FrameType | None) -> None:
        if copy:
            with suppress(OSError):
                os.kill(copy, number)
        else:
            show_where(number, frame)

    copy = 0
    signal.signal(signal.SIGURG, pass_on)
    while True:
        if not (copy := os.fork()):
            os.setpgid(0, 0)
            os._exit(GAME_OVER if serve_game(cls, setup, messages, replies, flush_all) else 0)
        _, status = os.waitpid(copy, 0)
        with suppress(OSError):
            os.killpg(copy, signal.SIGKILL)
        if os.WIFSIGNALED(status):
            os._exit(128 + os.WTERMSIG(status))
        if os.WEXITSTATUS(status) != GAME_OVER:
            os._exit(os.WEXITSTATUS(status))


def writable_files() -> list[Any]:
    kinds = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
    return [each for each in gc.get_objects() if type(each) in kinds]


def flush(files: list[Any]) -> None:
    for file in files:
        with suppress(OSError, ValueError):  # it may be closed
            file.flush()


def serve_game(
    cls: Any,
    setup: dict[str, Any],
    messages: IO[bytes],
    replies: IO[bytes],
    at_end: Callable[[], None] = lambda: None,
) -> bool:
    """Whether it was played to its end."""
    if setup["interface"] == "gym":
        interface = runpy.run_path(GYM_AGENT)["GymAgent"]
        questions: Iterator[dict[str, Any]] = map(json.loads, iter(messages.readline, b""))
    else:
        interface, questions = TourneyBot, pickled_messages(messages)
    bot: Any = None
    for message in questions:
        answer = ""
        try:
            SEEDER.seed(message.get("seed", 0))
            if message["type"] == "choose":
                if not SHOW_WHERE:  # on Windows
                    faulthandler.dump_traceback_later(setup["move_seconds"] * NEARLY_LATE)
                answer = field("action", bot.choose(message))
            elif message["type"] == "start":
                parameters = deepcopy(setup["parameters"]) if setup["parameters"] else {}
                bot = interface(cls, parameters, message)
                answer = f', "protocol": {PROTOCOL}'
                if interface is TourneyBot and not bot.observe:
                    answer += ', "ignores_events": true'
            else:
                bot.end(message)
                bot = None  # which closes its files
                at_end()
        except Exception as error:
            answer = field("error", explain(error))
        if not SHOW_WHERE:
            faulthandler.cancel_dump_traceback_later()
        reply(replies, message.get("id", 0), answer)
        if message["type"] == "end":
            return True
    return False


def explain(error: Exception) -> str:
    """The exception, and then the bot's own part of the traceback."""
    headline = "".join(traceback.format_exception_only(type(error), error))[:HEADLINE_LENGTH]
    text = f"{headline.rstrip()}\n{own_frames(traceback.extract_tb(error.__traceback__))}"
    return text.rstrip().encode(errors="replace").decode()


def own_frames(stack: traceback.StackSummary) -> str:
    frames = [each for each in stack if not each.filename.startswith((HERE, "<frozen", "<string"))]
    return "".join(traceback.format_list(frames[-SHOWN_FRAMES:]))


def field(key: str, value: Any) -> str:
    """For `reply`. In a new fork, `json.dumps` costs more than the rest of a decision."""
    return f', "{key}": {quote(value) if type(value) is str else json.dumps(value)}'


def reply(replies: IO[bytes], number: int, fields: str) -> None:
    replies.write(f'{{"id": {number}{fields}}}\n'.encode())
    replies.flush()


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
