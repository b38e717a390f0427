"""Get the RL agents that the Chef's Hat Players Club published, and register them as players.

Their licence is not ours to pass on, so they are fetched by the user and never bundled.
"""

import shutil
from collections.abc import Callable
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Final, NamedTuple

from players.entrant import Definition
from players.files.whole_files import write_whole
from rulesets.errors import InputError, name_key
from tourney.planning.player_files import add_player, saved_definitions
from tourney.util.downloads import download
from tourney.util.errors import TourneyError, trying_to
from tourney.util.saves import Saves

PINNED: Final = (
    "https://github.com/pablovin/ChefsHatPlayersClub/raw/3afd97ef4189cc1c9143c561e7d5e9d783c11653"
    "/src/ChefsHatPlayersClub/agents/classic/Trained"
)
# Several times the largest of them. Whatever is longer fails its digest without filling memory.
_MOST_BYTES: Final = 16_000_000


class Published(NamedTuple):
    name: str
    file: str
    sha256: str

    def is_in(self, saves: Saves) -> bool:
        """By the very file, as a player of the user's own may go by the same name."""
        return _digest(saves.checkpoints / self.file) == self.sha256


PUBLISHED: Final = (
    Published(
        "dql",
        "dql_vsEveryone.hd5",
        "d5d5c794b4f5afb12287f9e96576140042b9c6b157a6fc7781748cd63fd92c83",
    ),
    Published(
        "ppo",
        "ppo_actor_vsEveryone.hd5",
        "2e1c78ad63d7aa5bcad944452d46dff0e0a3f7febf302c3d27b118ec42e82887",
    ),
    Published(
        "ppo-vs-random",
        "ppo_actor_vsRandom.hd5",
        "bd0c34dc11ad794b477bc47a12453f5d239cdf36c3945e613152f88876a6caed",
    ),
    Published(
        "ppo-vs-self",
        "ppo_actor_vsSelf.hd5",
        "7bf57e6460c50c75c7c9d2519ba2d4052b634453ff38cbbc9e46d60dfe7a7e9f",
    ),
)


def fetch_published(
    saves: Saves,
    *,
    folder: Path | None = None,
    base_url: str = PINNED,
    report: Callable[[str], object] = lambda line: None,
) -> list[str]:
    """Download the agents, or copy them from `folder`, and return the names that now stand for
    them. A name that the user gave to another player is left alone, and `report` is told.
    """
    if folder is not None and not folder.is_dir():
        raise InputError(f"there is no folder {folder}")
    defined = {name_key(each.name): each for each in saved_definitions(saves)}
    # Nothing is written until every file has arrived and been checked.
    contents: dict[Published, bytes] = {}
    for agent in PUBLISHED:
        if not agent.is_in(saves):
            _refuse_if_in_other_use(saves.checkpoints / agent.file, agent, defined)
            report(f"{'downloading' if folder is None else 'copying'} {agent.file}")
            contents[agent] = _download(agent, base_url) if folder is None else _read(agent, folder)
    with trying_to(f"write to {saves.folder}"):
        for agent, content in contents.items():
            _store(saves.checkpoints / agent.file, content, report)
        return [agent.name for agent in PUBLISHED if _register(saves, agent, defined, report)]


def _download(agent: Published, base_url: str) -> bytes:
    url = f"{base_url.rstrip('/')}/{agent.file}"
    content = download(url, _MOST_BYTES)
    if sha256(content).hexdigest() != agent.sha256:
        raise TourneyError(f"what came from {url} is not the published file: its SHA-256 differs")
    return content


def _read(agent: Published, folder: Path) -> bytes:
    file = folder / agent.file
    try:
        with file.open("rb") as opened:
            content = opened.read(_MOST_BYTES)
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error
    if sha256(content).hexdigest() != agent.sha256:
        raise InputError(f"{file} is not the published file: its SHA-256 differs")
    return content


def _refuse_if_in_other_use(target: Path, agent: Published, defined: dict[str, Definition]) -> None:
    for key, definition in defined.items():
        if key != agent.name and target.exists() and _file_of(definition) == target.resolve():
            raise InputError(
                f"{target} is not the published file, and your player {definition.name!r} "
                "uses it; give that file another name"
            )


def _store(target: Path, content: bytes, report: Callable[[str], object]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if (old := _digest(target)) not in (None, sha256(content).hexdigest()):
        kept = target.with_stem(f"{target.stem}-{old}")
        shutil.copy(target, kept)
        report(f"{target.name} was not the published file; it is kept as {kept.name}")
    write_whole(target, content)


def _register(
    saves: Saves, agent: Published, defined: dict[str, Definition], report: Callable[[str], object]
) -> bool:
    """Whether the agent's name now stands for it."""
    path = (saves.checkpoints / agent.file).relative_to(saves.players_file.parent).as_posix()
    if agent.name not in defined:
        add_player(saves, agent.name, {"kind": "checkpoint", "path": path})
        return True
    file = _file_of(defined[agent.name])
    if file is not None and _digest(file) == agent.sha256:
        return True
    report(f"your own player {agent.name!r} is unchanged; the published one is in {path}")
    return False


def _file_of(definition: Definition) -> Path | None:
    path = {name_key(key): value for key, value in definition.table.items()}.get("path")
    return definition.locate(path) if isinstance(path, str) else None


def _digest(file: Path) -> str | None:
    try:
        with file.open("rb") as opened:
            return file_digest(opened, "sha256").hexdigest()
    except OSError:
        return None
