"""Position files: one start or many as JSON, which people can read and edit."""

import gzip
import zlib
from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from players.files.user_files import decoded, read_bytes
from rulesets import get_ruleset
from rulesets.errors import InputError, name_key, pick
from rulesets.game import AnyRuleset, Options
from rulesets.seeds import as_typed
from rulesets.settings import Setting, settle
from tourney.core.start import ReplayError, Start, open_game
from tourney.planning.starts import MOST_STARTS
from tourney.results.starts.phrases import END
from tourney.util.json_text import json_object, laid_out

FORMAT: Final = 1
MOST_BYTES: Final = 100_000_000
_LONGEST_QUOTE: Final = 100

_FORMAT: Final = Setting("format", int, "the version of the file's format, which is 1", low=1)
_FILE_KEYS: Final = (
    _FORMAT._replace(required=True),
    Setting("ruleset", str, "the game", required=True),
    Setting("rules_version", int, "that of the rules that the starts come from"),
    Setting("options", dict, "the game's options"),
    Setting("until", str, "where play ends", default=""),
    Setting("starts", list, "a list of starts", required=True),
    Setting("suite", dict, "what makes it a suite"),
)
_START_KEYS: Final = (
    Setting("name", str, "what results call it", default=""),
    Setting("change", str, "how it differs from the start with its seed", default=""),
    Setting("seat", int, "the seat that each entrant takes", default=0, low=0),
    Setting("rivals", list, "the players in the other seats"),
    Setting("seed", str, "decides the luck"),
    Setting("position", dict, "where it begins"),
    Setting("actions", list, "those played from the seed or the position"),
    Setting("until", str, "where play ends, if not where the file says"),
    Setting("item", dict, "in a suite, its reference results"),
)


def to_text(
    starts: Sequence[Start], rules_version: int, keeps_seed: Callable[[Start], bool]
) -> str:
    return laid_out(to_document(starts, rules_version, keeps_seed)) + "\n"


def to_document(
    starts: Sequence[Start], rules_version: int, keeps_seed: Callable[[Start], bool]
) -> dict[str, Any]:
    """They share their game and options. A position without its seed has fresh luck."""
    first = starts[0]
    return {
        "format": FORMAT,
        "ruleset": first.ruleset,
        "rules_version": rules_version,
        "options": dict(first.options),
        **({"until": first.until} if first.until else {}),
        "starts": [_entry(each, keeps_seed(each), first.until) for each in starts],
    }


def _entry(start: Start, with_seed: bool, usual_end: str) -> dict[str, Any]:
    needs_seed = with_seed or start.actions or not start.is_midway
    entry = {
        "name": start.name or None,
        "change": start.change or None,
        "seat": None if get_ruleset(start.ruleset).is_race else start.seat,
        "rivals": list(start.rivals) or None,
        "seed": start.seed_format.written(start.seed) if needs_seed else None,
        "until": None if start.until == usual_end else start.until or END,
        "position": start.position,
        "actions": list(start.actions) or None,
    }
    return {key: value for key, value in entry.items() if value is not None}


def is_packed(file: Path) -> bool:
    return file.suffix.lower() == ".gz"


def read(file: Path, new_seed: Callable[[], int]) -> list[Start]:
    document = read_document(file)
    try:
        starts = starts_in(file_keys(document), new_seed)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    return [each._replace(source=file.name) for each in starts]


def read_document(file: Path) -> dict[str, Any]:
    content = read_bytes(file, MOST_BYTES)
    if is_packed(file):
        try:
            content = gzip.GzipFile(fileobj=BytesIO(content)).read(MOST_BYTES + 1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{file}: it is damaged, or not a gzip file: {error}") from error
        if len(content) > MOST_BYTES:
            raise InputError(f"{file}: it unpacks to more than {MOST_BYTES:,} bytes")
    text = decoded(content, file)
    try:
        return json_object(text, '"format", "ruleset" and "starts"')
    except InputError as error:
        raise InputError(f"{file}: {error}") from error


def starts_in(keys: dict[str, Any], new_seed: Callable[[], int]) -> list[Start]:
    """Each start is opened once, so that an error names it."""
    ruleset = get_ruleset(keys["ruleset"])
    keys = keys | {"until": _end(ruleset, keys["until"])}
    return [
        _numbered(number, entry, ruleset, keys, new_seed)
        for number, entry in enumerate(keys["starts"], start=1)
    ]


def _end(ruleset: AnyRuleset, given: str) -> str:
    end = pick("end", given or END, [*ruleset.early_ends, END])
    return "" if end == END else end


def file_keys(document: dict[str, Any]) -> dict[str, Any]:
    # First, since a later format may have keys that this one lacks.
    if type(document.get("format")) is int and document["format"] > FORMAT:
        raise InputError(f"it is of format {document['format']}, which needs a later release")
    keys = settle(_FILE_KEYS, document, "key")
    if not 1 <= (count := len(keys["starts"])) <= MOST_STARTS:
        raise InputError(f"it must hold from 1 to {MOST_STARTS:,} starts, not {count:,}")
    return keys


def _numbered(
    number: int, entry: Any, ruleset: AnyRuleset, keys: dict[str, Any], new_seed: Callable[[], int]
) -> Start:
    try:
        return _start(entry, ruleset, keys, new_seed)
    except (InputError, ReplayError) as error:
        name = entry.get("name") if isinstance(entry, dict) else None
        called = f" ({name[:_LONGEST_QUOTE]})" if isinstance(name, str) else ""
        raise InputError(f"start {number}{called}: {error}") from error


def _start(
    entry: Any, ruleset: AnyRuleset, keys: dict[str, Any], new_seed: Callable[[], int]
) -> Start:
    if not isinstance(entry, dict):
        raise InputError("it must be an object with a position or a seed")
    own = settle(
        _START_KEYS,
        entry | {key: as_typed(entry[key]) for key in entry if name_key(key) == "seed"},
        "key",
    )
    position, actions, rivals = own.get("position"), _texts(own, "actions"), _texts(own, "rivals")
    if "seed" not in own and (actions or position is None):
        raise InputError("its actions need their seed" if actions else "give a position or a seed")
    if own["seat"] >= ruleset.seats:
        raise InputError(f"seat must be at most {ruleset.seats - 1}, not {own['seat']}")
    if rivals and len(rivals) != ruleset.seats - 1:
        raise InputError(f"it must have {ruleset.seats - 1} rivals, not {len(rivals)}")
    given = keys.get("options", {})
    today = ruleset.version_for(ruleset.settle_options(given))
    if actions and keys.get("rules_version") != today:
        raise InputError(
            f"its actions need the rules_version that they were played by, and this release plays"
            f" only {today}; export it again with --fresh-luck, as a position outlives the rules"
        )
    if position is not None and keys.get("rules_version", today) != today:
        position = ruleset.under_todays_rules(position)
    options = _options(ruleset, given, position)
    seed = ruleset.seed_format(options).read(own["seed"]) if "seed" in own else new_seed()
    start = Start(ruleset.name, options, seed, actions, position, seat=own["seat"])
    if open_game(start).over:
        raise InputError("the game is over there")
    until = _end(ruleset, own["until"]) if "until" in own else keys["until"]
    return start._replace(until=until, name=own["name"], change=own["change"], rivals=rivals)


def _options(ruleset: AnyRuleset, given: Options, position: Any) -> Options:
    """Those of the file, and for the rest those of the position."""
    options = ruleset.settle_options(given)
    if position is None:
        return options
    try:
        ruleset.game_from(position, 0)
    except NotImplementedError:
        raise InputError(f"{ruleset.title} has no positions; give a seed and actions") from None
    fixed = ruleset.options_at(position)
    named = {key: options[key] for key in map(name_key, given)}
    for key in named.keys() & fixed.keys():
        if named[key] != fixed[key]:
            raise InputError(f"its position has {key} {fixed[key]}, but the options {named[key]}")
    return ruleset.settle_options({**fixed, **named})


def _texts(keys: dict[str, Any], key: str) -> tuple[str, ...]:
    if not all(isinstance(each, str) for each in keys.get(key, ())):
        raise InputError(f"{key} must be a list of texts in quotes")
    return tuple(keys.get(key, ()))
