"""The elites of Act 1."""

from typing import Final

from rulesets.override import override
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.applying import reduce_power
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.procedures import (
    NO_LIMIT,
    Procedure,
    Row,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, fixed
from rulesets.spire.monsters.selection import (
    ByAscension,
    Cycle,
    Pair,
    coming_turn,
    only,
)
from rulesets.spire.monsters.steps import (
    AddCards,
    Attack,
    Do,
    Gain,
    Inflict,
)
from rulesets.spire.powers.common import (
    ARTIFACT,
    DEXTERITY,
    METALLICIZE,
    STRENGTH,
    VULNERABLE,
)
from rulesets.spire.powers.monstrous import (
    ENRAGE,
)

LAGAVULIN_EVENT: Final = "Lagavulin Event"

MonsterDef(
    "GremlinNob",
    (scaled(82, a8=85), scaled(86, a8=90)),
    MoveDef(3, "Bellow", "BUFF", Gain(ENRAGE, scaled(2, a18=3))),
    MoveDef(1, "Rush", "ATTACK", Attack(scaled(14, a3=16))),
    MoveDef(2, "Skull Bash", "ATTACK_DEBUFF", Attack(scaled(6, a3=8)), Inflict(VULNERABLE, 2)),
    name="Gremlin Nob",
    selection=ByAscension(
        Pair(("Skull Bash", 33, NO_LIMIT), ("Rush", 67, 2), first="Bellow"),
        18,
        Cycle("Skull Bash", "Rush", "Rush", opening=("Bellow",)),
    ),
    procedure=Procedure(Row(0, 32, "Skull Bash"), otherwise("Rush")),
)

_SHELL: Final = 8
_SLEEPING_TURNS: Final = 3


def _is_asleep(enemy: Enemy) -> bool:
    """A burning elite's own Metallicize is less than the shell's in this act."""
    return enemy.amount(METALLICIZE) >= _SHELL


def _wake(fight: Fight, enemy: Enemy) -> None:
    reduce_power(fight, enemy.index, METALLICIZE, _SHELL)
    if fight.logging:
        fight.note("wake", target=enemy.index)


def _sleep(fight: Fight, index: int) -> None:
    if fight.round() >= _SLEEPING_TURNS:
        _wake(fight, fight.enemies[index])


class Lagavulin(MonsterDef):
    """In the event it is awake from the start."""

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        if fight.encounter != LAGAVULIN_EVENT:
            super().arrive(fight, enemy)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if _is_asleep(enemy):
            return only("Sleep")
        if last in ("", "Sleep") and coming_turn(fight) <= _SLEEPING_TURNS:
            return only("Siphon Soul" if fight.encounter == LAGAVULIN_EVENT else "Stunned")
        return only("Siphon Soul" if before == last == "Attack" else "Attack")

    @override
    def rules(self, level: int) -> list[Rule]:
        return [
            fixed("Sleep", "while it is asleep"),
            fixed("Stunned", "as soon as damage wakes it"),
            fixed("Siphon Soul", "in an event", turn=1),
            fixed("Siphon Soul", after=("Attack", "Attack")),
            fixed("Attack"),
        ]

    @override
    def hp_lost(self, fight: Fight, enemy: Enemy, amount: int) -> None:
        if _is_asleep(enemy):
            _wake(fight, enemy)
            self.intend(enemy, "Stunned")

    @override
    def remarks(self, level: int) -> list[str]:
        return ["It loses its Metallicize on waking. In an event it is awake from the start."]


_SIPHON: Final = scaled(-1, a18=-2)

Lagavulin(
    "Lagavulin",
    (scaled(109, a8=112), scaled(111, a8=115)),
    MoveDef(5, "Sleep", "SLEEP", Do(_sleep, "Wakes at the end of turn {n}.", _SLEEPING_TURNS)),
    MoveDef(4, "Stunned", "STUN"),
    MoveDef(3, "Attack", "ATTACK", Attack(scaled(18, a3=20))),
    MoveDef(
        1, "Siphon Soul", "STRONG_DEBUFF", Inflict(DEXTERITY, _SIPHON), Inflict(STRENGTH, _SIPHON)
    ),
    powers={METALLICIZE: _SHELL},
    block=_SHELL,
)


class Sentry(MonsterDef):
    """They alternate, and the second in line is out of step with the others."""

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        bolt = last == "Beam" if last else (enemy.index + coming_turn(fight)) % 2 == 1
        return only("Bolt" if bolt else "Beam")

    @override
    def rules(self, level: int) -> list[Rule]:
        return [
            fixed("Beam", "second from the left", turn=1),
            fixed("Beam", after=("Bolt",)),
            fixed("Bolt"),
        ]


Sentry(
    "Sentry",
    (scaled(38, a8=39), scaled(42, a8=45)),
    MoveDef(3, "Bolt", "DEBUFF", AddCards("Dazed", scaled(2, a18=3))),
    MoveDef(4, "Beam", "ATTACK", Attack(scaled(9, a3=10))),
    powers={ARTIFACT: 1},
)
