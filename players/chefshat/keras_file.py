"""Read the Keras HDF5 files of the Chef's Hat Players Club, without Keras."""

import json
from io import BytesIO
from typing import Any, Final

import h5py
import numpy as np

from players.chefshat.network import Layer, Network
from rulesets.errors import InputError

# The inputs, the product with the action mask, and a layer that acts only in training.
_PASSIVE_LAYERS: Final = ("InputLayer", "Multiply", "Dropout")
# The Club gives this name to the last layer of its PPO actors, and of nothing else.
_PPO_OUTPUT: Final = "actor_output"
# What h5py, json and NumPy raise for missing or mangled parts.
_DAMAGE: Final = (OSError, LookupError, ValueError, TypeError, RuntimeError, AttributeError)


def read_keras(content: bytes) -> Network:
    try:
        file = h5py.File(BytesIO(content), "r")
    except _DAMAGE as error:
        raise InputError("it is not an HDF5 file, or it is cut short") from error
    try:
        with file:
            return _network_in(file)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError("its Keras model is damaged") from error


def _network_in(file: h5py.File) -> Network:
    if "model_config" not in file.attrs or "model_weights" not in file:
        raise InputError("it is an HDF5 file, but not a whole Keras model")
    dense = _dense_layers(json.loads(file.attrs["model_config"]))
    names = [config["name"] for config in dense]
    network = Network(
        tuple(_weights(file["model_weights"][name]) for name in names),
        passes_by_choice=_PPO_OUTPUT not in names,
    )
    activations = [config["activation"] for config in dense]
    if activations != ["relu"] * (len(dense) - 1) + ["softmax"]:
        raise InputError(f"its activations are {activations}; only relu, then softmax, can be run")
    return network


def _dense_layers(model: dict[str, Any]) -> list[dict[str, Any]]:
    layers = model["config"]["layers"]
    for layer in layers:
        if layer["class_name"] not in ("Dense", *_PASSIVE_LAYERS):
            raise InputError(f"it has a {layer['class_name']!r} layer; only dense ones can be run")
    return [layer["config"] for layer in layers if layer["class_name"] == "Dense"]


def _weights(group: h5py.Group) -> Layer:
    """The arrays' own names vary from file to file, so follow the layer's list of them."""
    return Layer(*[np.array(group[name], np.float32) for name in group.attrs["weight_names"]])
