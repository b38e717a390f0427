"""The Spire's `importer` part: which `.run` files are taken, and what is kept of each."""

from datetime import UTC, datetime
from typing import Any, Final

import msgspec

from players.entrant import fingerprint
from rulesets.errors import InputError
from rulesets.spire import RULESET
from rulesets.spire.luck.profile import DEFAULT, GAME
from rulesets.spire.profile_start import ProfileStart, profile_start_to_json
from tourney.core.record import pack_log
from tourney.games.spire.histories.floors import ACTS
from tourney.games.spire.histories.following import follow, unknown_content
from tourney.games.spire.histories.history import CHARACTER_IDS, History, read_header, read_history
from tourney.games.spire.histories.run_file import Header
from tourney.games.spire.imported.log import log_and_result
from tourney.running.importing import DAMAGED, Label, SkipError
from tourney.store.imported_runs import NewRun
from tourney.util.text import printable

SUFFIX = ".run"
WHERE = r"""Slay the Spire keeps its run histories in the folder runs. With Steam it is usually:
  Windows  C:\Program Files (x86)\Steam\steamapps\common\SlayTheSpire\runs
  macOS    ~/Library/Application Support/Steam/steamapps/common/SlayTheSpire/SlayTheSpire.app/Contents/Resources/runs
  Linux    ~/.local/share/Steam/steamapps/common/SlayTheSpire/runs
If it is elsewhere, right-click the game in Steam and choose Manage, then Browse local files."""  # noqa: E501

# The build of version 2.2. Earlier ones had other cards and odds.
_OLDEST_BUILD: Final = "2020-11-30"
_MODDED: Final = "played with a mod that adds content"
# They tell of the person or their computer, and not of the run.
_PRIVATE: Final = ("play_id", "local_time", "seed_source_timestamp", "player_experience")


def label(text: str) -> Label:
    return _label(_read(text)[1])


def read(text: str) -> NewRun:
    data, history = _read(text)
    identity, played_at = _label(history)
    followed = follow(history)
    log, result = log_and_result(history, followed)
    start = ProfileStart(followed.profile, history.ascension, ACTS, history.character)
    options = {"ascension": history.ascension, "acts": ACTS, "character": history.character}
    return NewRun(
        identity,
        RULESET.settle_options(options | {"luck": GAME}),
        history.seed,
        played_at,
        result,
        pack_log(log),
        {key: value for key, value in data.items() if key not in _PRIVATE},
        max(history.file.playtime, 0),
        history.file.chose_seed,
        printable(str(followed.room_difference)) if followed.room_difference else None,
        None if start.profile == DEFAULT else profile_start_to_json(start),
    )


def _label(history: History) -> Label:
    file = history.file
    identity = fingerprint(file.character_chosen, history.seed, file.timestamp, file.playtime)
    return Label(identity, datetime.fromtimestamp(file.timestamp, UTC).isoformat())


def _read(text: str) -> tuple[dict[str, Any], History]:
    try:
        data = msgspec.json.decode(text)
        _refuse_other_kinds(read_header(data))
        history = read_history(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise SkipError(DAMAGED, str(error) if text.strip() else "it is empty") from error
    except InputError as error:
        raise SkipError(DAMAGED, str(error)) from error
    if unknown := unknown_content(history):
        raise SkipError(_MODDED, f"the {unknown[0]}")
    return data, history


def _refuse_other_kinds(header: Header) -> None:
    if header.is_daily:
        raise SkipError("a daily climb")
    if header.is_endless:
        raise SkipError("an endless run")
    if header.is_trial or header.daily_mods:
        raise SkipError("a custom run")
    if header.character_chosen not in CHARACTER_IDS:
        raise SkipError(_MODDED, f"the character {header.character_chosen!r}")
    if header.build_version < _OLDEST_BUILD:
        raise SkipError("too old: from before version 2.2", f"build {header.build_version!r}")
