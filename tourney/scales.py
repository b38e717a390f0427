"""Each ruleset's scale of scores, from its `scale` module. A match's least score is 0."""

from importlib import import_module

from rulesets.game import Options


def top_score(ruleset: str, options: Options) -> int:
    top: int = import_module(f"rulesets.{ruleset}.scale").top_score(options)
    return top


def usual_margin(ruleset: str) -> float:
    margin: float = import_module(f"rulesets.{ruleset}.scale").MARGIN
    return margin
