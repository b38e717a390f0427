"""Where an API key comes from, and keeping it out of everything that is stored or shown."""

import os
import re
from collections.abc import Mapping
from typing import Any, Final
from urllib.parse import urlsplit

from players.base import HaltError
from rulesets.errors import InputError, name_key

HIDDEN: Final = "<key>"

_OPENAI_HOST: Final = "api.openai.com"
_OPENAI_VARIABLE: Final = "OPENAI_API_KEY"
_KEY_SHAPE: Final = re.compile(
    r"(?<![A-Za-z0-9])"
    r"(?:sk-[\w-]{16,}|(?:gsk_|hf_|xai-|AIza|nvapi-|pplx-)[\w-]{30,}|Bearer \S{16,})"
)
_SECRET_NAME: Final = re.compile(
    r"(?:^|[_-])(?:(?:api)?key|(?:api|auth|access)[_-]token|secret|password|authorization)$",
    re.IGNORECASE,
)
# Capitals, in words too short to be a key.
_VARIABLE_NAME: Final = re.compile(r"(?!\d)[A-Z0-9]{0,19}(?:_[A-Z0-9]{0,19})*")
# A shorter value, such as the "ollama" that stands in for a key, turns up in honest text.
_SHORTEST_SECRET: Final = 8
_ADVICE: Final = "put the key in an environment variable, and that variable's name in api_key_env"


def key_variable(base_url: str, api_key_env: str | None) -> str | None:
    address = urlsplit(base_url)
    is_openai = (address.scheme, address.netloc.lower()) == ("https", _OPENAI_HOST)
    return api_key_env or (_OPENAI_VARIABLE if is_openai else None)


def read_key(base_url: str, api_key_env: str | None) -> str | None:
    variable = key_variable(base_url, api_key_env)
    if variable is None:
        return None
    key = os.environ.get(variable, "").strip()
    if not key:
        raise HaltError(f"the environment variable {variable} (api_key_env) is not set")
    # An HTTP library would quote such a header in its error.
    if not re.fullmatch(r"[!-~]+", key):
        raise HaltError(f"the key in {variable} (api_key_env) has a space or an odd character")
    return key


def without_key(text: str, key: str | None, *, however_short: bool = False) -> str:
    """A server's text, which may echo the key that it was sent."""
    if key and (however_short or len(key) >= _SHORTEST_SECRET):
        return text.replace(key, HIDDEN)
    return text


def without_key_shapes(text: str) -> str:
    """For a message that quotes what a user typed."""
    return _KEY_SHAPE.sub(HIDDEN, text)


def refuse_keys(table: Mapping[str, Any]) -> None:
    """Settings are stored, and other checks quote them, so this one comes first and quotes none."""
    named = [str(value) for name, value in table.items() if name_key(name) == "api_key_env"]
    secrets = [
        value.strip()
        for name, value in os.environ.items()
        if (name in named or _SECRET_NAME.search(name) or name.endswith("_TOKEN"))
        and len(value.strip()) >= _SHORTEST_SECRET
    ]

    def holds_key(value: Any) -> bool:
        if isinstance(value, Mapping):
            return any(_SECRET_NAME.search(str(name)) for name in value) or holds_key(
                [*value, *value.values()]
            )
        if isinstance(value, list):
            return any(map(holds_key, value))
        return bool(_KEY_SHAPE.search(str(value))) or any(each in str(value) for each in secrets)

    for name, value in table.items():
        if holds_key({name: value}):
            setting = "a setting's name" if holds_key(name) else name
            raise InputError(f"{setting} seems to hold a key, which is never stored; {_ADVICE}")
    for variable in named:
        if variable not in os.environ and not _VARIABLE_NAME.fullmatch(variable):
            raise InputError(f"api_key_env must be a name such as MY_API_KEY; {_ADVICE}")
