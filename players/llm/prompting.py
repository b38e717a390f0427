"""Prompts are Jinja templates: ours, or a user's files of the same names."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from players.base import HaltError
from players.files.user_files import read_text
from rulesets.errors import InputError, pick

SUFFIX: Final = ".jinja"
# The endings of a file that is meant as a template, and is not a note or an editor's backup.
_MEANT: Final = (SUFFIX, f"{SUFFIX}.txt", ".jinja2", ".j2")
_SHARED_FOLDER: Final = Path(__file__).with_name("prompts")
_ALWAYS_NEEDED: Final = ("options", "retry")
_MAX_FILE_BYTES: Final = 1_000_000


def read_templates(folder: Path, names: Sequence[str], overrides: Path | None) -> dict[str, str]:
    """The texts of these templates in `folder`, and of those that every conversation needs."""
    shared = {file.stem: file for file in sorted(_SHARED_FOLDER.glob(f"*{SUFFIX}"))}
    files = shared | {file.stem: file for file in sorted(folder.glob(f"*{SUFFIX}"))}
    if overrides:
        # A misnamed file would otherwise be ignored, and the run be of another prompt than meant.
        theirs = [
            file for file in sorted(overrides.glob("[!.]*")) if file.name.lower().endswith(_MEANT)
        ]
        if not theirs:
            raise InputError(f"prompts: {overrides} is not a folder with {SUFFIX} files in it")
        known = [f"{name}{SUFFIX}" for name in files]
        for file in theirs:
            files[pick("prompt file", file.name, known).removesuffix(SUFFIX)] = file
    return {name: _read(files[name]) for name in (*_ALWAYS_NEEDED, *names)}


def write_templates(texts: Mapping[str, str], folder: Path) -> list[Path]:
    files = {folder / f"{name}{SUFFIX}": text for name, text in texts.items()}
    for file in files:
        if file.exists():
            raise InputError(f"{file} exists already; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for file, text in files.items():
            file.write_text(f"{text}\n", encoding="utf-8")
    except OSError as error:
        # Half a prompt would pass for an edited one.
        for file in filter(Path.exists, files):
            file.unlink()
        raise OSError(error.errno, error.strerror, str(folder)) from error
    return list(files)


class Prompts:
    def __init__(self, texts: Mapping[str, str]) -> None:
        self._environment = _environment(tuple(texts.items()))

    def render(self, name: str, /, **values: Any) -> str:
        try:
            return self._environment.get_template(name).render(values).strip()
        # A user's template can raise whatever its expressions can.
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise HaltError(f"the prompt {name}{SUFFIX} cannot be filled in: {cause}") from error


@lru_cache(maxsize=64)
def _environment(texts: tuple[tuple[str, str], ...]) -> Environment:
    # Sandboxed, since prompts get passed around and should not be programs.
    return SandboxedEnvironment(
        loader=DictLoader(dict(texts)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def _read(file: Path) -> str:
    text = read_text(file, _MAX_FILE_BYTES).rstrip()
    try:
        _environment(()).parse(text)
    except TemplateSyntaxError as error:
        raise InputError(f"{file}, line {error.lineno}: {error.message}") from error
    return text
