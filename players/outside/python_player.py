"""What the two kinds of Python bot share: the runner script loads the class and speaks for it."""

import json
from abc import abstractmethod
from pathlib import Path
from typing import Any, Final

from players.entrant import Definition
from players.outside import runner
from players.outside.player import EXIT_SECONDS, Message, OutsidePlayer
from players.outside.process import BotProcess, Launch
from players.outside.settings import listed_files
from players.outside.sources import copies_needed, pin_sources

_RUNNER: Final = Path(runner.__file__).resolve()
_ENVIRONMENT: Final = {
    # The order of a set of strings would otherwise differ from run to run.
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8:backslashreplace",
    # There is a worker for each core already.
    "OMP_NUM_THREADS": "1",
}


def pin_bot(settings: dict[str, Any], definition: Definition) -> list[Any]:
    """Add the files of the bot at `path` to its settings, and return them for its fingerprint."""
    main = definition.locate(settings["path"])
    sources = pin_sources(main, settings["class"], listed_files(settings, definition))
    settings |= {"folder": str(main.parent), "file": main.name, "sources": sources}
    # Renaming or moving the bot changes nothing.
    return [sources[main.name], {path: sources[path] for path in sources.keys() - {main.name}}]


class PythonPlayer(OutsidePlayer):
    @abstractmethod
    def last_news(self, news: list[Any], view: Any) -> Message:
        """The body of the `end` message."""

    def launch_runner(self, python: str, **setup: Any) -> Launch:
        settings = self.settings
        setup |= {key: settings[key] for key in ("class", "parameters", "reuse", "move_seconds")}
        folder, copies = Path(settings["folder"]), {}
        if "module" in settings:
            setup["module"] = settings["module"]
        else:
            setup["file"] = settings["file"]
            copies = copies_needed(folder, settings["sources"])
        return Launch([python, "-u", str(_RUNNER), json.dumps(setup)], folder, _ENVIRONMENT, copies)

    def farewell(self, process: BotProcess, news: list[Any], view: Any) -> bool:
        """The runner sees to it that nothing is remembered, if need be by exiting."""
        self.ask(process, {"type": "end", **self.last_news(news, view)}, "id")
        # The answer can overtake the game's last prints, which come by another pipe.
        process.await_output(runner.END_OF_GAME, EXIT_SECONDS)
        return True
