"""The name under which each entry plays."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import Final

from players.entrant import MAX_NAME_LENGTH, rated_name
from players.files.user_files import is_folder
from players.roster import is_checkpoint_path
from rulesets.errors import name_key
from tourney.planning.submissions.contents import meant_name

# What a download from that course site puts after a student's name.
_MOODLE_SUFFIX: Final = re.compile(r"(?<=.)_\d+_assignsubmission_.*")


def plain_name(entry: Path) -> str:
    stem = Path(meant_name(entry.name)).stem.removesuffix(".tar")
    name = entry.name if is_folder(entry) or not stem.strip() else stem
    return _MOODLE_SUFFIX.sub("", name)


def names_for(entries: Sequence[Path], taken: Sequence[str]) -> list[str]:
    """A name that is shared or taken keeps its file's ending, and if need be gets a number."""
    plain = [_fitted(plain_name(each)) for each in entries]
    claims, used = Counter(map(name_key, chain(plain, taken))), set(map(name_key, taken))
    used |= {key for key, claimants in claims.items() if claimants == 1}
    names = []
    for entry, name in zip(entries, plain, strict=True):
        if claims[name_key(name)] > 1:
            endings = chain([""], (f" ({number})" for number in count(2)))
            whole = plain_name(entry) + ("" if is_folder(entry) else entry.suffix)
            others = (_fitted(whole, ending) for ending in endings)
            name = next(each for each in others if name_key(each) not in used)
            used.add(name_key(name))
        names.append(name)
    return names


def _fitted(text: str, ending: str = "") -> str:
    letters = [each if each.isprintable() else " " for each in unicodedata.normalize("NFC", text)]
    name = "".join(letters).strip() or "entry"
    if rated_name(name) != name:  # it would be taken for a person's
        name = name.replace(":", " ")
    if is_checkpoint_path(name):
        name = name.replace(".", " ").strip()
    return name[: MAX_NAME_LENGTH - len(ending)].rstrip() + ending
