from functools import partial

from tests.rulesets.spire.fight import staging

stage = partial(staging.stage, character="silent")


def poisoned(fight, *amounts):
    """Left to right. An amount of 0 leaves that monster alone."""
    for enemy, amount in zip(fight.present, amounts, strict=False):
        if amount:
            enemy.set_power("Poison", amount)
    return fight


def poison(fight):
    return [enemy.amount("Poison") for enemy in fight.present]
