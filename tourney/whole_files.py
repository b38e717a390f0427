"""Writing a file so that a crash or a full disk leaves the old one, never half of the new."""

import os
from pathlib import Path


def write_whole(file: Path, content: bytes) -> None:
    draft = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
