"""Rest sites."""

from typing import Final

from rulesets.spire.relics.run_base import run_relics
from rulesets.spire.run.deck import candidates
from rulesets.spire.run.rewards import gain_key
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option, Outcome

_SMITH: Final = Option("rest", "smith", "Upgrade a card.", outcomes=(Outcome("upgrade"),))
_RECALL: Final = Option("rest", "recall", "Take the Ruby Key.")


def rest_options(run: Run) -> list[Option]:
    hero, relics = run.hero, run_relics(run.hero)
    heal = hero.max_hp * 30 // 100
    for relic in relics:
        heal = relic.rest_heal(heal)
    options = [
        Option("rest", "rest", f"Heal {heal} HP.", amount=heal, outcomes=(Outcome("hp", heal),)),
        _SMITH,
    ]
    for relic in relics:
        own = relic.rest_option(hero, run.act)
        if own is not None:
            options.append(own)
    if run.acts == 4 and "ruby" not in run.keys:
        options.append(_RECALL)
    return [
        option if _possible(run, option) else option._replace(enabled=False) for option in options
    ]


def _possible(run: Run, option: Option) -> bool:
    if any(relic.bars_rest_option(option.id) for relic in run_relics(run.hero)):
        return False
    picks = [outcome for outcome in option.outcomes if outcome.kind in ("upgrade", "remove")]
    return all(candidates(run.hero.deck, pick) for pick in picks)


def choose(run: Run, index: int) -> None:
    # The screen may have come from a view that names its options and leaves their outcomes out.
    chosen = run.screens[-1].options[index].id
    outcomes = [o for option in rest_options(run) if option.id == chosen for o in option.outcomes]
    run.close()
    if chosen == _RECALL.id:
        gain_key(run, "ruby")
    for relic in run_relics(run.hero):
        outcomes += relic.rest_option_chosen(run.hero, chosen)
    run.do(tuple(outcomes))
