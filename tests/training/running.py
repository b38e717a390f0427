"""Small training runs. Importing this skips the module where PyTorch is not installed."""

import pytest

from tests.host.hosting import command

torch = pytest.importorskip("torch", reason="training needs the extra `train`")

TINY = ["--width", 16, "--games", 4, "-o", "matches=2", "--workers", 1, "--seed", 5]


def train(capsys, file, *arguments):
    return command(capsys, "train", "chefshat", "--out", file, *TINY, *arguments)
