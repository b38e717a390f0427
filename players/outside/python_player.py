"""What the two kinds of Python bot share: the runner script loads the class and speaks for it."""

import json
import sys
from abc import abstractmethod
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition
from players.outside import runner
from players.outside.bot_files import BotFiles, relative
from players.outside.launching import launch, private_copy
from players.outside.player import Message, OutsidePlayer
from players.outside.process import BotProcess, Launch
from players.outside.settings import listed_files, locate_file, texts_in
from players.outside.supervision import Request

_RUNNER: Final = Path(runner.__file__).resolve()
_ENVIRONMENT: Final = {
    # The order of a set of strings would otherwise differ from run to run.
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    # There is a worker for each core already.
    "OMP_NUM_THREADS": "1",
}


def pin_bot(
    settings: dict[str, Any], definition: Definition, counts_found_files: bool
) -> list[Any]:
    """Add the files of the bot at `path` to its settings, and return them for its fingerprint."""
    main = locate_file(settings["path"], settings, definition)
    files = BotFiles(definition.name, main.parent, [main.parent], is_confined=settings["sandbox"])
    files.add_python(main, settings["class"], listed_files(settings, definition))
    named = {relative(file, main.parent): digest for file, digest in files.digests.items()}
    files.add_settings(texts_in(settings["parameters"]))
    found = files.find(settings, guarded=counts_found_files)
    sources = {relative(file, main.parent): digest for file, digest in files.digests.items()}
    settings |= {"file": main.name, "sources": sources}
    settings["may_draw"] = files.mentions_randomness
    if settings["sandbox"]:
        settings["libraries"] = files.libraries()
    # Renaming or moving the bot changes nothing.
    return [named.pop(main.name), named, *found * counts_found_files]


class PythonPlayer(OutsidePlayer):
    @abstractmethod
    def last_news(self, news: list[Any], view: Any) -> Message:
        """The body of the `end` message."""

    def launch_runner(self, python: str, **setup: Any) -> Launch:
        settings, files = self.settings, private_copy(self.entrant)
        setup |= {key: settings[key] for key in ("class", "reuse", "move_seconds")}
        setup["may_draw"] = settings.get("may_draw", True)
        setup["parameters"] = json.loads(
            files.redirect(json.dumps(settings["parameters"], ensure_ascii=False))
        )
        if not settings.get("sandbox"):
            setup["snapshot"] = str(files.path_of(Path(Path(settings["folder"]).anchor)))
        if "module" in settings:
            installed = Path(settings["site_packages"])
            setup |= {"module": settings["module"], "site": str(files.path_of(installed))}
        else:
            setup["file"] = settings["file"]
        # Only on Linux is it safe to go on in a fork.
        if setup["interface"] == "tourney" and sys.platform == "linux":
            request = Request(str(files.folder), runner=setup)
        else:
            request = Request(str(files.folder), [python, "-u", str(_RUNNER), json.dumps(setup)])
        return launch(settings, files, request, _ENVIRONMENT)

    def nearly_late(self, process: BotProcess) -> None:
        process.ask_where()

    def farewell(self, process: BotProcess, news: list[Any], view: Any) -> bool:
        """The runner sees to it that nothing is remembered, if need be by exiting."""
        self.ask(process, {"type": "end", **self.last_news(news, view)}, "id")
        process.end_game()
        return not self.settings.get("sandbox")
