"""`kind = "chefshatgym"`: an agent written for ChefsHatGym 2 or 3, in its own environment."""

import shutil
import sys
from pathlib import Path
from typing import Any, Final

from players.base import AnyPlayer
from players.chefshat.gym_player import GymPlayer
from players.entrant import Definition, Entrant, fingerprint
from players.kinds import Lookup
from players.outside.bot_files import BotFiles
from players.outside.commands import locate_executable
from players.outside.python_player import pin_bot
from players.outside.settings import CLASS, PARAMETERS, listed_files, settle_bot, texts_in
from players.outside.sources import module_files
from rulesets.errors import InputError, OtherGameError
from rulesets.settings import Setting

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


def prepare(definition: Definition, roster: Lookup) -> Entrant:
    if roster.ruleset != _RULESET:
        raise OtherGameError(f"a ChefsHatGym agent plays {_RULESET}, not {roster.ruleset}")
    settings = settle_bot(_SETTINGS, definition, roster.ruleset)
    if ("module" in settings) == ("path" in settings):
        raise InputError("give either module, for an installed agent, or path, for its file")
    if "python" in settings:
        settings["python"] = locate_executable(settings["python"], definition)
    if "path" in settings:
        sources = pin_bot(settings, definition, roster.counts_found_files)
    else:
        sources = _pin_installed(settings, definition, roster)
    decisive = [settings[key] for key in ("class", "parameters", "reuse")]
    digest = fingerprint("chefshatgym", _VERSION, sources, decisive)
    return Entrant(definition.name, "chefshatgym", settings, digest, is_outside=True)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    return GymPlayer(entrant)


def _pin_installed(settings: dict[str, Any], definition: Definition, roster: Lookup) -> list[Any]:
    """The agent's own folder is its package's. The rest of its environment is a library."""
    packages, agent = _installed_file(settings["module"], settings.get("python", sys.executable))
    folder = definition.locate(".")
    own = [agent.parent] if agent.parent != packages else []
    files = BotFiles(definition.name, folder, [*own, folder], is_confined=settings["sandbox"])
    files.add_import_folder(packages)
    named = {file: files.add(file) for file in (agent, *listed_files(settings, definition))}
    files.add_settings(texts_in(settings["parameters"]))
    found = files.find(settings, guarded=False)
    digests = {str(file): digest for file, digest in files.digests.items()}
    settings |= {"site_packages": str(packages), "digests": digests}
    return [*named.values(), *found * roster.counts_found_files]


def _installed_file(module: str, python: str) -> tuple[Path, Path]:
    """Asking the interpreter would run code, which merely listing the players must not."""
    folder = Path(shutil.which(python) or python).parent
    for prefix in (folder.parent, folder):
        for packages in [each for pattern in _PACKAGE_FOLDERS for each in prefix.glob(pattern)]:
            for file in list(module_files(packages, module.split(".")))[-2:]:
                if file.is_file():
                    return packages, file
    raise InputError(
        f"there is no module {module!r} in the site-packages of {python};"
        " install it there, or give its file as path"
    )
