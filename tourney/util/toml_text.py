"""Parse TOML, and explain the mistakes that people make when they type it."""

import re
import tomllib
from typing import Any, Final

from players.files.user_files import BACKSLASH_ADVICE
from rulesets.errors import InputError

_PLACE: Final = re.compile(r"\(at line (\d+),")
# What the faulty line may hold, and the advice for it.
_ADVICE: Final = (
    (r"\x00", "save the file as UTF-8"),
    (r"^\s*```", "remove the lines of ``` around it"),
    (r"[“”„‘’]", "use straight quotes"),
    (r"\u00a0", "use plain spaces, not no-break ones"),
    (r"\\", BACKSLASH_ADVICE),
    (r"^\s*\[players\.[^\"']+\]", 'put a name with spaces or accents in quotes: [players."Zoë B"]'),
)


def parse_toml(text: str) -> dict[str, Any]:
    """No error quotes the text, which may hold a key."""
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"not valid TOML: {error}{_advice(text, str(error))}") from error
    except RecursionError as error:
        raise InputError("its lists or tables are nested too deeply") from error
    except ValueError as error:
        raise InputError("it has a number with too many digits") from error


def _advice(text: str, message: str) -> str:
    place = _PLACE.search(message)
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    return next((f"; {advice}" for sign, advice in _ADVICE if re.search(sign, line)), "")
