"""Leaders, and the places around them where their minions stand."""

from rulesets.override import override
from rulesets.spire.creature import NO_MOVE, Enemy
from rulesets.spire.fight.damage import kill
from rulesets.spire.fight.enemies import pick_move, summon
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import MONSTERS, MonsterDef, MoveStep, Scaled, by_level
from rulesets.spire.powers.common import MINION


def minions_of(fight: Fight, leader: Enemy) -> list[Enemy]:
    return [enemy for enemy in fight.present if enemy is not leader]


class Leader(MonsterDef):
    """All that stand with it are its minions. Each remembers its place."""

    def places(self) -> tuple[int, ...]:
        """From left to right, with 0 for its own. The lowest empty one is filled first."""
        raise NotImplementedError

    @override
    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        super().arrive(fight, enemy)
        for minion in minions_of(fight, enemy):
            minion.set_power(MINION, 1)
        self.assign_places(fight, enemy)

    def assign_places(self, fight: Fight, leader: Enemy) -> None:
        """Put the minions on each side in the lowest places there."""
        places = self.places()
        own, position = places.index(0), fight.present.index(leader)
        sides = (
            (places[:own], fight.present[:position]),
            (places[own + 1 :], fight.present[position + 1 :]),
        )
        for side, minions in sides:
            lowest = sorted(side)[: len(minions)]
            taken = [place for place in side if place in lowest]
            for minion, place in zip(minions, taken, strict=True):
                minion.memory["place"] = place

    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["minions"] = len(fight.present) - 1

    @override
    def died(self, fight: Fight, enemy: Enemy) -> None:
        for minion in minions_of(fight, enemy):
            kill(fight, minion.index)

    @override
    def remarks(self, level: int) -> list[str]:
        return [f"It has room for {len(self.places()) - 1} minions. Its death ends the fight."]


class Summon(MoveStep):
    """Up to `count` minions, as far as there are places. Each is drawn from `kinds`.

    Those that come `together` pick their first moves only once all are there.
    """

    def __init__(self, count: Scaled, *kinds: str, together: bool = False) -> None:
        self.count = by_level(count)
        self.kinds = kinds
        self.together = together

    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        for _ in range(self.count[fight.hero.ascension]):
            fight.later(_fill_place, enemy.index, self.kinds, self.together)
        if self.together:
            fight.later(_pick_first_moves)

    @override
    def summons(self) -> tuple[str, ...]:
        return self.kinds

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        who = MONSTERS[self.kinds[0]].name if len(self.kinds) == 1 else "random minion"
        count = self.count[level]
        return f"Summons {count} {who}{'s' if count > 1 else ''}, as far as there is room."


def _fill_place(fight: Fight, index: int, kinds: tuple[str, ...], together: bool) -> None:
    leader = fight.enemies[index]
    kind = leader.kind
    assert isinstance(kind, Leader)
    if any("place" not in minion.memory for minion in minions_of(fight, leader)):
        kind.assign_places(fight, leader)  # a view of the real game does not give them
    places = kind.places()
    taken = [enemy.memory.get("place", 0) for enemy in fight.present]
    empty = [place for place in places if place not in taken]
    if empty:
        place = min(empty)
        position = len([other for other in places[: places.index(place)] if other in taken])
        minion = summon(fight, fight.luck.minion(kinds), position, picks_move=not together)
        minion.set_power(MINION, 1)
        minion.memory["place"] = place


def _pick_first_moves(fight: Fight) -> None:
    for enemy in fight.enemies:
        if enemy.move == NO_MOVE and enemy.alive:
            pick_move(fight, enemy.index)
