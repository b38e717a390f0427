"""Work out how an outside bot is started: in which copy of its files, and whether in a sandbox."""

from collections.abc import Mapping
from typing import Any

from players.entrant import Entrant
from players.outside.process import Launch
from players.outside.sandbox import confined_launch
from players.outside.sandbox.files import ReadOnlyCopy
from players.outside.snapshot import Snapshot
from players.outside.supervision import Request, Setup
from players.secrets.values import bot_environment


def private_copy(entrant: Entrant) -> Snapshot | ReadOnlyCopy:
    """Raises `InputError` if a file cannot be had."""
    return (ReadOnlyCopy if entrant.settings.get("sandbox") else Snapshot).of(entrant)


def launch(
    settings: Mapping[str, Any],
    files: Snapshot | ReadOnlyCopy,
    request: Request,
    defaults: Mapping[str, str] = {},
) -> Launch:
    """`defaults` are environment variables, for where the user has not set them."""
    if isinstance(files, ReadOnlyCopy):
        return confined_launch(settings, files, request, defaults)
    environment = {**defaults, **bot_environment(settings["env"])}
    ruleset = request.runner["ruleset"] if request.runner else ""
    return Launch(request, Setup(tuple(environment.items()), ruleset), snapshot=files)
