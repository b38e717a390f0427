"""The user's folders that no confined bot may see, even if they lie within its runtime."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from players.files.user_files import full_path

T = TypeVar("T")

# It only grows, and each worker has its own.
_folders: set[str] = {str(full_path(each)) for each in ("~", "~/.local")}


def note_private_folder(folder: Path) -> None:
    _folders.add(str(full_path(folder)))


def private_folders() -> list[str]:
    """With the working folder, which is often the user's project."""
    try:
        return [*_folders, os.getcwd()]  # noqa: PTH109
    except OSError:  # It has been removed.
        return [*_folders]


def knowing_private_folders(job: Callable[..., T]) -> Callable[..., T]:
    """The job for another process, which knows no saves folder."""
    return partial(_run_knowing, private_folders(), job)


def _run_knowing(folders: list[str], job: Callable[..., T], *arguments: Any) -> T:
    _folders.update(folders)
    return job(*arguments)
