"""Both games as standard environments, for your own trainer, and a way to seat what it learns."""

from importlib.util import find_spec

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ImportError(
        "the environments need PettingZoo and Gymnasium; in a checkout run"
        " `uv sync --extra envs`, or else `pip install pettingzoo gymnasium`"
    )
