"""What the fight rules read off a view: the threat, the time left, and whom to attack."""

from collections.abc import Sequence
from typing import Final

from rulesets.spire.fight.preview import preview
from rulesets.spire.fight_view import FightView, Monster, Power
from rulesets.spire.view import View

# By act: the damage of a usual turn, and the blow to expect where intents are hidden.
_TURN_DAMAGE: Final = (17, 27, 36, 45)
_HIDDEN_BLOW: Final = (9, 14, 20, 25)
_MOST_TURNS_AHEAD: Final = 7

# The HP that one point of damage is worth. It is higher against whatever grows or outlasts Block.
_USUAL_HASTE: Final = 0.6
_HASTE: Final = {
    "GremlinNob": 1.0,
    "Lagavulin": 0.9,
    "Cultist": 0.8,
    "Sentry": 0.8,
    "SlimeBoss": 0.9,
    "Hexaghost": 0.9,
    "BookOfStabbing": 0.9,
    "Orb Walker": 0.8,
    "GiantHead": 0.8,
    "Transient": 1.0,
}

# The target is the monster with the least HP, after these are added.
_TARGET_BIAS: Final = {
    "GremlinWizard": -8,
    "GremlinThief": -5,
    "GremlinTsundere": 12,
    "SlaverRed": -10,
    "SlaverBoss": 30,
    "Cultist": -15,
    "GremlinLeader": -60,
    "TheCollector": -120,
    "BronzeAutomaton": -100,
    "Donu": -60,
    "Spiker": 30,
    "Exploder": -10,
    "SpireSpear": -60,
}


def amount(powers: Sequence[Power], id: str) -> int:
    return sum(power.amount for power in powers if power.id == id)


class Situation:
    def __init__(self, view: View, fight: FightView) -> None:
        self.view = view
        self.fight = fight
        seen = preview(view)
        self.hand = seen.hand
        self.standing = {
            place: monster for place, monster in enumerate(fight.monsters) if not monster.down
        }
        monsters = self.standing.values()
        act = min(view.act, len(_TURN_DAMAGE)) - 1
        self.hidden_blow = _HIDDEN_BLOW[act]
        self.turn_damage = _TURN_DAMAGE[act]
        self.enemy_hp = sum(monster.hp for monster in monsters)
        self.turns_left = min(_MOST_TURNS_AHEAD, self.enemy_hp / self.turn_damage)
        self.haste = max([_HASTE.get(each.id, _USUAL_HASTE) for each in monsters], default=0.0)
        self.asleep = any(monster.intent == "SLEEP" for monster in monsters)
        self.target = min(self.standing, key=self._target_rank, default=0)
        # The HP that ending the turn now would cost. A preview stops counting at death.
        unblocked = self.blows() - fight.block
        hidden = any(monster.intent == "NONE" for monster in monsters)
        self.threat = max(seen.hp_lost, unblocked) if seen.lethal or hidden else seen.hp_lost

    def blow(self, monster: Monster) -> int:
        if monster.intent == "NONE":
            return self.hidden_blow // len(self.standing) + self.hidden_blow // 3
        return monster.damage * monster.hits

    def blows(self) -> int:
        return sum(map(self.blow, self.standing.values()))

    def _target_rank(self, place: int) -> int:
        monster = self.standing[place]
        return (
            monster.hp + monster.block + _TARGET_BIAS.get(monster.id, 0) - self.blow(monster) // 2
        )
