"""Suite files: position files with a key `suite`, and with reference results for each start."""

import gzip
import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Final

import msgspec

from players.files.user_files import exists
from players.files.whole_files import write_whole
from rulesets import get_ruleset
from rulesets.errors import InputError, name_key
from rulesets.plugins import installed_names
from tourney.core.suite import Item, Section, Suite
from tourney.results.bench.design import design_of
from tourney.results.starts import files
from tourney.util.json_text import laid_out

_DIGEST_LENGTH: Final = 32


class _Header(msgspec.Struct):
    name: str
    version: int
    scoring_version: int
    reference: str
    fingerprints: dict[str, str]
    sections: list[dict[str, Any]]
    default_size: int


class _ItemKeys(msgspec.Struct):
    section: str
    random: float
    reference: float
    decisions: tuple[int, int]


def write(suite: Suite, file: Path) -> Suite:
    """Compressed if the name ends in `.gz`. Returns the suite with its digest."""
    document = _document(suite)
    document["suite"]["digest"] = digest = _digest(document)
    content = f"{laid_out(document)}\n".encode()
    write_whole(file, gzip.compress(content, mtime=0) if files.is_packed(file) else content)
    return replace(suite, digest=digest)


def digest_of(suite: Suite) -> str:
    """That which its content gives, whatever it states."""
    return _digest(_document(suite))


def _document(suite: Suite) -> dict[str, Any]:
    starts = [each.start for each in suite.items]
    document = files.to_document(starts, suite.rules_version, keeps_seed=lambda start: True)
    entries = document.pop("starts")
    header = {key: getattr(suite, key) for key in _Header.__struct_fields__}
    document["suite"] = header | {"sections": [each._asdict() for each in suite.sections]}
    document["starts"] = [
        entry | {"item": {key: getattr(item, key) for key in _ItemKeys.__struct_fields__}}
        for entry, item in zip(entries, suite.items, strict=True)
    ]
    return msgspec.json.decode(msgspec.json.encode(document), type=dict[str, Any])


def find(given: str) -> Path:
    """A game's name stands for the suite that it ships."""
    if name_key(given) in installed_names():
        if (shipped := design_of(name_key(given)).shipped) is None:
            raise InputError(
                f"{get_ruleset(given).title} ships no suite; make one with tourney make-suite"
            )
        return shipped
    if not exists(given):
        names = ", ".join(installed_names())
        raise InputError(f"{given!r} is neither a suite's file nor a game (choose from {names})")
    return Path(given)


def argument_for(file: Path) -> str:
    """What `find` takes for it, even if it has the name of a game."""
    return f"./{file}" if name_key(str(file)) in installed_names() else str(file)


def read(file: Path) -> Suite:
    """It must be whole, unedited and of today's rules."""
    document = files.read_document(file)
    try:
        return _suite(document)
    except (InputError, msgspec.ValidationError, TypeError) as error:
        raise InputError(f"{file}: {error}") from error


def _suite(document: dict[str, Any]) -> Suite:
    keys = files.file_keys(document)
    if "suite" not in keys:
        raise InputError(
            "it has no reference results, so it is not a suite; play it with run --start, or make"
            " a suite with make-suite"
        )
    if keys["suite"].get("digest") != (digest := _digest(document)):
        raise InputError(
            "it has been edited or damaged since it was made, so its reference results cannot be"
            " trusted; use the original, or play this one with run --start"
        )
    header, rules = msgspec.convert(keys["suite"], _Header), get_ruleset(keys["ruleset"])
    today = rules.version_for(rules.settle_options(keys.get("options", {})))
    if keys.get("rules_version") != today:
        raise InputError(
            f"its reference results are from version {keys.get('rules_version')} of the rules, and"
            f" this release plays version {today}; make a new suite with make-suite"
        )
    starts = files.starts_in(keys, new_seed=lambda: 0)
    own = msgspec.convert([each.get("item") for each in keys["starts"]], list[_ItemKeys])
    items = tuple(
        Item(start._replace(source=f"suite {header.name}"), *msgspec.structs.astuple(each))
        for start, each in zip(starts, own, strict=True)
    )
    sections = tuple(Section(**each) for each in header.sections)
    given: dict[str, Any] = msgspec.structs.asdict(header) | {"sections": sections}
    return Suite(**given, rules_version=today, items=items, digest=digest)


def _digest(document: dict[str, Any]) -> str:
    """Of the content alone, whatever the layout, the order of keys or the form of a number.

    Options at their default are left out, so that a game can gain one and its suites stay the same.
    """
    defaults = get_ruleset(document["ruleset"]).settle_options({})
    options = {k: v for k, v in document.get("options", {}).items() if v != defaults.get(k)}
    header = {key: value for key, value in document.get("suite", {}).items() if key != "digest"}
    whole = document | {"suite": header, "options": options}
    content = json.loads(json.dumps(whole), parse_float=_plain_number)
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:_DIGEST_LENGTH]


def _plain_number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() else number
