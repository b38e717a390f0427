"""`kind = "chefshatgym"`: an agent written for ChefsHatGym 2, in its own Python environment."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from players.base import AnyPlayer, Seat
from players.chefshat.gym_room import GymRoom
from players.entrant import Definition, Entrant, fingerprint
from players.outside.commands import check_installed, digest_of, locate_executable
from players.outside.player import Message
from players.outside.process import Launch
from players.outside.python_player import PythonPlayer, pin_bot
from players.outside.settings import CLASS, PARAMETERS, listed_files, settle_bot
from players.outside.sources import module_files
from rulesets.chefshat import Event, Move, View
from rulesets.errors import InputError, OtherGameError
from rulesets.settings import Setting

if TYPE_CHECKING:
    from players.roster import Roster

# Raise it whenever the same agent could play differently.
_VERSION: Final = 1
_RULESET: Final = "chefshat"
_SETTINGS: Final = (
    Setting("python", str, "the interpreter of the agent's environment"),
    Setting("module", str, "the agent's module, installed in that environment"),
    Setting("path", str, "the agent's file", instead_of="module"),
    CLASS,
    PARAMETERS,
)
_PACKAGE_FOLDERS: Final = ("lib/python*/site-packages", "Lib/site-packages")


def prepare(definition: Definition, roster: "Roster") -> Entrant:
    if roster.ruleset != _RULESET:
        raise OtherGameError(f"a ChefsHatGym agent plays {_RULESET}, not {roster.ruleset}")
    settings = settle_bot(_SETTINGS, definition, roster.ruleset)
    if ("module" in settings) == ("path" in settings):
        raise InputError("give either module, for an installed agent, or path, for its file")
    if "python" in settings:
        settings["python"] = locate_executable(settings["python"], definition)
    if "path" in settings:
        sources = pin_bot(settings, definition)
    else:
        agent = _installed_file(settings["module"], settings.get("python", sys.executable))
        files = (agent, *listed_files(settings, definition))
        digests = {str(file): digest_of(file) for file in files}
        settings |= {"folder": str(definition.locate(".")), "digests": digests}
        sources = list(digests.values())
    decisive = [settings[key] for key in ("class", "parameters", "reuse")]
    digest = fingerprint("chefshatgym", _VERSION, sources, decisive)
    return Entrant(definition.name, "chefshatgym", settings, digest, is_outside=True)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return _GymPlayer(entrant)


def _installed_file(module: str, python: str) -> Path:
    """Asking the interpreter would run code, which merely listing the players must not."""
    folder = Path(shutil.which(python) or python).parent
    for prefix in (folder.parent, folder):
        for packages in [each for pattern in _PACKAGE_FOLDERS for each in prefix.glob(pattern)]:
            for file in list(module_files(packages, module.split(".")))[-2:]:
                if file.is_file():
                    return file
    raise InputError(
        f"there is no module {module!r} in the site-packages of {python};"
        " install it there, or give its file as path"
    )


class _GymPlayer(PythonPlayer):
    def start(self, seat: Seat) -> None:
        super().start(seat)
        self._room = GymRoom(seat.host.view())

    def launch(self) -> Launch:
        python = self.settings.get("python", sys.executable)
        check_installed(python, self.settings.get("digests", {}))
        return self.launch_runner(python, interface="gym")

    def observe(self, event: Event) -> None:
        self.news += self._room.calls_after(event, self.seat.host.view())

    def question(self, news: list[Any], view: View, actions: Sequence[Move]) -> Message:
        return {"calls": news, "ask": self._room.request(view, actions)}

    def action_from(self, answer: Any, view: View) -> Move:
        return self._room.move_from(answer, view)

    def last_news(self, news: list[Any], view: View) -> Message:
        return {"calls": news}
