"""`kind = "python"`: a class in the user's file, which plays as a built-in would."""

import pickle
import sys
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from typing import Any, Final

from players.base import AnyPlayer, PastDecision
from players.entrant import Definition, Entrant, fingerprint
from players.files.pinned_files import pin, pinned
from players.kinds import Lookup
from players.outside.player import Message
from players.outside.process import Launch
from players.outside.python_player import PythonPlayer, pin_bot
from players.outside.settings import CLASS, PARAMETERS, RULESET, settle_bot
from players.outside.sources import class_constants, parse
from players.outside.supervision import PACKAGES
from players.support import Support, declarable, declared_support
from rulesets.settings import Setting

# Raise it whenever the same bot could play differently.
_VERSION: Final = 1
# Both ends hold on to all that a pickler has sent, so after this many messages there is a new one.
_MESSAGES_PER_PICKLER: Final = 100
_PATH: Final = Setting("path", str, "the bot's file", required=True)


def prepare(definition: Definition, roster: Lookup) -> Entrant:
    settings = settle_bot([_PATH, CLASS, PARAMETERS, RULESET], definition, roster.ruleset)
    sources = pin_bot(settings, definition, roster.counts_found_files)
    decisive = [settings[key] for key in ("class", "parameters", "reuse")]
    digest = fingerprint("python", _VERSION, sources, decisive)
    support = _support(settings, definition, roster.ruleset)
    return Entrant(definition.name, "python", settings, digest, is_outside=True, support=support)


def _support(settings: Mapping[str, Any], definition: Definition, ruleset: str) -> Support:
    """Its table has the last word, and then its class."""
    if not declarable(ruleset):
        return {}
    file = definition.locate(settings["path"])
    in_class = class_constants(parse(file, pinned(file, pin(file))), settings["class"])
    return declared_support({**in_class, **definition.table}, ruleset)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return _ClassPlayer(entrant)


class _ClassPlayer(PythonPlayer):
    """Pickles go one way only: what comes back from a bot is JSON."""

    def launch(self) -> Launch:
        return self.launch_runner(
            sys.executable, interface="tourney", packages=PACKAGES, ruleset=self.seat.ruleset
        )

    def introduction(self) -> Message:
        return {"rng": self.first_rng}

    def greeted(self, reply: Message) -> None:
        if reply.get("ignores_events"):
            self.seat.host.stop_calling(self.observe)

    def encoder(self) -> Callable[[Message], bytes]:
        return _Pickles().encode

    def observe(self, event: Any) -> None:
        self.news.append(event)

    def recall(self, view: Any, action: Any) -> None:
        self.news.append(PastDecision(view, (), action, True, {}))

    def question(self, news: list[Any], view: Any, actions: Sequence[Any]) -> Message:
        return {"game": (self.seat.rng.counter, news, view, list(actions))}

    def last_news(self, news: list[Any], view: Any) -> Message:
        return self.question(news, view, ())


class _Pickles:
    """Most of a view was in the one before, and a pickler sends only the number of such a part."""

    def __init__(self) -> None:
        self._buffer = BytesIO()
        self._pickler = pickle.Pickler(self._buffer)
        self._sent = 0

    def encode(self, message: Message) -> bytes:
        self._buffer.seek(0)
        self._buffer.truncate()
        self._sent += 1
        if self._sent % _MESSAGES_PER_PICKLER:
            self._pickler.dump(message)
        else:
            self._pickler.dump({**message, "is_last": True})
            self._pickler.clear_memo()
        return self._buffer.getvalue()
