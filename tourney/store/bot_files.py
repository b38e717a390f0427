"""Each version of a bot or a checkpoint that has entered a tournament, with its files."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path

from players.entrant import Entrant
from players.files.pinned_files import is_pinned, pin_content, pinned
from players.outside.layout import Layout, has_secret_name
from players.secrets.values import holds_a_secret
from rulesets.errors import name_key
from tourney.store.connection import Store, insert_sql


def has_files(entrant: Entrant) -> bool:
    return any(part.is_outside or part.kind == "checkpoint" for part in _parts(entrant))


def keep(store: Store, tournament_id: int, entrants: Iterable[Entrant]) -> None:
    """A file with a secret is left out, so it has to be in its place for a resume.

    A submission has no such place, and no secret of the host's, so it is kept whole.
    """
    with store.writing() as connection:
        # A stored version's files were kept when it first entered.
        for entrant in [each for each in entrants if has_files(each) and not each.version_of]:
            connection.execute(
                insert_sql("bot_versions", "tournament_id, name_key, entrant", "IGNORE"),
                [tournament_id, name_key(entrant.name), json.dumps(asdict(entrant))],
            )
            for file, digest in _files(entrant):
                if store.value("SELECT 1 FROM bot_files WHERE sha256 = ?", [digest]):
                    continue
                content = pinned(file or Path(digest), digest)
                is_secret = file and (has_secret_name(file) or holds_a_secret(content))
                if entrant.is_submitted or not is_secret:
                    connection.execute(
                        insert_sql("bot_files", "sha256, content"), [digest, content]
                    )


def load(store: Store, tournament_id: int, name: str) -> Entrant | None:
    """The player as it entered that tournament, with its files pinned, if it has any."""
    stored = store.value(
        "SELECT entrant FROM bot_versions WHERE tournament_id = ? AND name_key = ?",
        [tournament_id, name_key(name)],
    )
    if stored is None:
        return None
    entrant = Entrant(**json.loads(stored))
    for file, digest in _files(entrant):
        if not is_pinned(digest):
            content = store.value("SELECT content FROM bot_files WHERE sha256 = ?", [digest])
            if content is None or pin_content(content) != digest:
                pinned(file or Path(digest), digest)
    return entrant


def _parts(entrant: Entrant) -> Iterator[Entrant]:
    if entrant.kind != "hybrid":
        yield entrant
        return
    for part in entrant.settings["parts"]:
        yield from _parts(Entrant(**part))


def _files(entrant: Entrant) -> Iterator[tuple[Path | None, str]]:
    """A bot's layout has no path. It comes first, so that it can be loaded before it is read."""
    for part in _parts(entrant):
        if part.kind == "checkpoint":
            yield Path(part.settings["path"]), part.settings["sha256"]
        elif part.is_outside:
            yield None, part.settings["layout"]
            for path, digest in Layout.pinned(part.settings["layout"]).copies.items():
                yield Path(path), digest
