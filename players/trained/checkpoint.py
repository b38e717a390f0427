"""Our checkpoints: safetensors files that say which game they play and how they were trained."""

from collections.abc import Mapping
from typing import Any, Final, NamedTuple, TypeAlias

import msgspec
import numpy as np
import safetensors.numpy
from numpy.typing import NDArray
from safetensors import SafetensorError

from rulesets.errors import InputError

Floats: TypeAlias = NDArray[np.float32]
Shapes: TypeAlias = Mapping[str, tuple[int, ...]]

FORMAT: Final = 1
_KEY: Final = "tourney"
_LENGTH_BYTES: Final = 8


class Checkpoint(NamedTuple):
    ruleset: str
    features: int  # the version of the numbers that the network is shown
    weights: Mapping[str, Floats]
    training: Mapping[str, Any]  # how it was made, as JSON data

    def shape_of(self, name: str, dimensions: int) -> tuple[int, ...]:
        if name not in self.weights:
            raise InputError(f"it has no tensor called {name!r}")
        shape = self.weights[name].shape
        if len(shape) != dimensions:
            raise InputError(f"tensor {name!r} has {len(shape)} dimensions, not {dimensions}")
        return shape

    def require(self, shapes: Shapes) -> None:
        """Refuse it unless it holds exactly these tensors."""
        for name, shape in shapes.items():
            if (found := self.shape_of(name, len(shape))) != shape:
                raise InputError(f"tensor {name!r} has the shape {found}, not {shape}")
        if strays := sorted(set(self.weights) - set(shapes)):
            raise InputError(f"tensor {strays[0]!r} is no part of a {self.ruleset} network")


class _Label(msgspec.Struct):
    format: int
    ruleset: str = ""
    features: int = 0
    training: dict[str, Any] = {}


class _Metadata(msgspec.Struct):
    tourney: str | None = None


class _Header(msgspec.Struct):
    metadata: _Metadata = msgspec.field(name="__metadata__", default_factory=_Metadata)


def encode(checkpoint: Checkpoint) -> bytes:
    """Weights are stored in half precision."""
    label = _Label(FORMAT, checkpoint.ruleset, checkpoint.features, dict(checkpoint.training))
    halves = {
        name: np.ascontiguousarray(each, np.float16) for name, each in checkpoint.weights.items()
    }
    return safetensors.numpy.save(halves, {_KEY: msgspec.json.encode(label).decode()})


def decode(content: bytes) -> Checkpoint:
    try:
        tensors = safetensors.numpy.load(content)
    except SafetensorError as error:
        raise InputError(f"it is cut short, or is not a safetensors file ({error})") from error
    except KeyError as error:
        raise InputError(f"it holds numbers of type {error}, which NumPy cannot read") from error
    label = _label(content)
    weights = {name: each.astype(np.float32) for name, each in tensors.items()}
    for name, each in weights.items():
        if not np.isfinite(each).all():
            raise InputError(f"tensor {name!r} holds a value that is not a finite number")
    return Checkpoint(label.ruleset, label.features, weights, label.training)


def _label(content: bytes) -> _Label:
    """The library reads metadata only from a path, and a cluster's workers get bytes."""
    length = int.from_bytes(content[:_LENGTH_BYTES], "little")
    header = msgspec.json.decode(content[_LENGTH_BYTES : _LENGTH_BYTES + length], type=_Header)
    if header.metadata.tourney is None:
        raise InputError("it was not made by `tourney train`, and does not say what it plays")
    try:
        label = msgspec.json.decode(header.metadata.tourney, type=_Label)
    except msgspec.DecodeError as error:
        raise InputError(f"its description is damaged: {error}") from error
    if label.format > FORMAT:
        raise InputError(f"it is in format {label.format}, from a newer tourney; upgrade to use it")
    return label
