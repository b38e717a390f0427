"""The shrines, which can be met once in every act. Match and Keep has a module of its own."""

from rulesets.spire.events.base import (
    EVERY_ACT,
    LEAVE,
    RANDOM_RELIC,
    REMOVE,
    SHRINE,
    TRANSFORM,
    UPGRADE,
    can,
    curse,
    event,
    floored,
    full_heal,
    hard,
    one_at_random,
    option,
)
from rulesets.spire.run.wording import describe
from rulesets.spire.view import Option, Outcome, View


@event("Golden Shrine", EVERY_ACT, SHRINE)
def golden_shrine(view: View) -> list[Option]:
    return [
        option("Pray", Outcome("gold", hard(view, 100, 50))),
        option("Desecrate", Outcome("gold", 275), curse("Regret")),
        LEAVE,
    ]


@event("Purifier", EVERY_ACT, SHRINE)
def purifier(view: View) -> list[Option]:
    return [option("Purged", REMOVE), LEAVE]


@event("Transmorgrifier", EVERY_ACT, SHRINE, name="Transmogrifier")
def transmogrifier(view: View) -> list[Option]:
    return [option("Transformed", TRANSFORM), LEAVE]


@event("Upgrade Shrine", EVERY_ACT, SHRINE)
def upgrade_shrine(view: View) -> list[Option]:
    return [option("Upgraded", UPGRADE, needs=can(view, UPGRADE)), LEAVE]


@event("Wheel of Change", EVERY_ACT, SHRINE, choose=one_at_random)
def wheel_of_change(view: View) -> list[Option]:
    slices = (
        Outcome("gold", 100 * view.act),
        RANDOM_RELIC._replace(offered=True),
        full_heal(view),
        curse("Decay"),
        REMOVE,
        Outcome("hp", -floored(view, hard(view, 10, 15))),
    )
    text = " / ".join([describe((outcome,)).rstrip(".") for outcome in slices])
    # Not made by `option`, which would drop the heal's slice at full HP.
    outcomes = tuple([outcome._replace(chance=1 / len(slices)) for outcome in slices])
    return [Option("event", "Spin", f"Spin for one of: {text}.", outcomes=outcomes)]
