"""JSON that people read and edit: how it is laid out, and what is wrong with theirs."""

import json
import re
from collections import Counter
from typing import Any, Final

from rulesets.errors import InputError

_WIDTH: Final = 100
# From here on, a number that has been a float may have lost digits.
_INEXACT: Final = 2**53
# What may stand where the parser stopped, and the advice for it.
_ADVICE: Final = (
    ("```", "remove the lines of ``` around it"),
    (r"//|/\*|#", "JSON has no comments"),
    ("['“”„‘’]", "use straight double quotes"),
    ("\u00a0", "use plain spaces, not no-break ones"),
    ("True|False|None", "write true, false and null"),
)


def laid_out(value: Any, margin: str = "") -> str:
    """Whatever fits on a line keeps to one, or a deck would take hundreds."""
    line, inner = json.dumps(value, ensure_ascii=False), f"{margin}  "
    if len(margin) + len(line) <= _WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, list):
        lines: list[str] = []
        for text in (laid_out(each, inner) for each in value):
            if lines and "{" not in lines[-1] + text and len(lines[-1] + text) + 3 <= _WIDTH:
                lines[-1] += f", {text}"
            else:
                lines.append(inner + text)
        return "[\n" + ",\n".join(lines) + f"\n{margin}]"
    items = [f"{inner}{json.dumps(key)}: {laid_out(each, inner)}" for key, each in value.items()]
    return "{\n" + ",\n".join(items) + f"\n{margin}}}"


def json_object(text: str, keys: str) -> dict[str, Any]:
    """`keys` names those that it should have, for the error."""
    if not text.strip():
        raise InputError("it is empty")
    try:
        document = json.loads(text, object_pairs_hook=_each_key_once, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        # Some of the parser's messages end in "at", which a position was to follow.
        reason = error.msg.removesuffix(" at").removesuffix(" starting")
        raise InputError(f"{where}: it is not JSON: {reason}{_advice(text, error.pos)}") from error
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error
    except InputError:
        raise
    except ValueError as error:
        raise InputError("a number in it has too many digits") from error
    if not isinstance(document, dict):
        raise InputError(f"it must be an object with the keys {keys}")
    return document


def _number(text: str) -> float:
    """Many tools write every number with a point."""
    number = float(text)
    return int(number) if re.fullmatch(r"-?\d+\.0+", text) and abs(number) < _INEXACT else number


def _advice(text: str, at: int) -> str:
    if text.startswith(("]", "}"), at) and text[:at].rstrip().endswith(","):
        return "; remove the comma before the bracket"
    return next((f"; {advice}" for sign, advice in _ADVICE if re.match(sign, text[at:])), "")


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((twice, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(f"the key {twice!r} is given twice in one object")
    return found
