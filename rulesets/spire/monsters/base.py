"""What a monster is: its HP, its moves, and the odds of its next move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, TypeAlias

from rulesets.override import override
from rulesets.spire.fight_view import Monster
from rulesets.spire.monsters.procedures import FIXED, Procedure, Table
from rulesets.spire.monsters.rules import Rule, fixed
from rulesets.spire.registry import register

if TYPE_CHECKING:
    from rulesets.spire.creature import Enemy
    from rulesets.spire.fight.state import Fight

# A number for each Ascension level from 0 to 20, or one for them all.
Scaled: TypeAlias = int | tuple[int, ...]
# Move ids with their weights, which need not add up to anything.
Odds: TypeAlias = tuple[tuple[int, float], ...]
# The same by the moves' names, as content writes them.
Weights: TypeAlias = dict[str, float]

LEVELS: Final = 21


def scaled(base: int, **brackets: int) -> tuple[int, ...]:
    """`scaled(3, a2=4, a17=5)` is 3, but 4 from Ascension 2 and 5 from Ascension 17."""
    values = [base]
    for level in range(1, LEVELS):
        values.append(brackets.get(f"a{level}", values[-1]))
    return tuple(values)


def by_level(number: Scaled) -> tuple[int, ...]:
    return (number,) * LEVELS if isinstance(number, int) else number


class MoveStep:
    """One part of a move."""

    def queue(self, fight: Fight, enemy: Enemy) -> None:
        raise NotImplementedError

    def text(self, kind: MonsterDef, level: int) -> str:
        """What it does at that Ascension level, in sentences, or "" if it does nothing."""
        raise NotImplementedError

    def damage(self, fight: Fight, enemy: Enemy) -> int:
        """The base damage of each hit."""
        return 0

    def hits(self, fight: Fight, enemy: Enemy) -> int:
        """Above 0 if this is the attack that the intent shows."""
        return 0

    def summons(self) -> tuple[str, ...]:
        """The monsters that it can bring into the fight."""
        return ()


class MoveDef:
    def __init__(self, id: int, name: str, intent: str, *steps: MoveStep) -> None:
        self.id = id
        self.name = name
        self.intent = intent
        self.steps = steps


class Selection:
    """A rule for the next move that needs only the turn and the last two moves."""

    def weights(self, fight: Fight, before: str, last: str) -> Weights:
        raise NotImplementedError

    def rules(self, level: int) -> list[Rule]:
        raise NotImplementedError


class MonsterDef:
    """Making one registers it. `hp` is the lowest and the highest roll.

    It starts with `powers` and `block`. With no `selection` it repeats its first move, unless a
    subclass overrides `weights`. Its `procedure` has the real game's draws, which must give the
    same odds. `damage` is the range of its `RolledAttack`, if it has one.
    """

    def __init__(
        self,
        id: str,
        hp: tuple[Scaled, Scaled],
        *moves: MoveDef,
        name: str = "",
        boss: bool = False,
        powers: dict[str, Scaled] | None = None,
        block: int = 0,
        selection: Selection | None = None,
        procedure: Procedure = FIXED,
        damage: tuple[Scaled, Scaled] | None = None,
    ) -> None:
        self.id = id
        self.name = name or id
        self.lowest_hp = by_level(hp[0])
        self.highest_hp = by_level(hp[1])
        self.moves = {move.id: move for move in moves}
        self._by_id = tuple([self.moves.get(id) for id in range(max(self.moves) + 2)])
        self.move_ids = {move.name: move.id for move in moves}
        self.boss = boss
        self.powers = {power: by_level(amount) for power, amount in (powers or {}).items()}
        self.block = block
        self.selection = selection
        self.procedure = procedure
        self.lowest_damage: tuple[int, ...] = () if damage is None else by_level(damage[0])
        self.highest_damage: tuple[int, ...] = () if damage is None else by_level(damage[1])
        self._first_move = moves[0].name
        register(MONSTERS, id, self)

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return monster_kind, (self.id,)

    def move(self, id: int) -> MoveDef:
        """`moves[id]`, without the cost of hashing. NO_MOVE finds the None at the end."""
        move = self._by_id[id]
        assert move is not None
        return move

    def odds(self, fight: Fight, enemy: Enemy) -> Odds:
        """The odds of its next move, given `enemy.past`, which ends with the move just made.

        It changes nothing, for a sample calls it again to guess a hidden move.
        """
        weights = self.named_odds(fight, enemy)
        return tuple([(self.move_ids[name], weight) for name, weight in weights.items()])

    def named_odds(self, fight: Fight, enemy: Enemy) -> Weights:
        before, last = self.last_two(enemy)
        return self.weights(fight, enemy, before, last)

    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        """`odds` by name, given the names of its last two moves, or "" where there is none.

        The real game reports only those two, so prefer the turn and its powers to older history.
        An intent that replaces another must follow from the state too, since it may be hidden.
        """
        if self.selection is None:
            return {self._first_move: 1.0}
        return self.selection.weights(fight, before, last)

    def rules(self, level: int) -> list[Rule]:
        """`weights` for people to read. Override both or neither: a test compares them."""
        if self.selection is None:
            return [fixed(self._first_move)]
        return self.selection.rules(level)

    def remarks(self, level: int) -> list[str]:
        """Sentences on whatever else it does, which its moves and `powers` do not tell."""
        return []

    def table(self, fight: Fight, enemy: Enemy, odds: Weights) -> Table:
        """The rows by which the real game picks among those odds, or none for a fixed move."""
        if len([move for move in odds if odds[move]]) == 1:
            return ()
        return self.procedure.table_for(fight.hero.ascension, not enemy.past)

    def last_two(self, enemy: Enemy) -> tuple[str, str]:
        """The names that `weights` is given."""
        past = enemy.past
        before = self.move(past[-2]).name if len(past) > 1 else ""
        return before, self.move(past[-1]).name if past else ""

    def survey(self, fight: Fight, enemy: Enemy) -> None:
        """It is about to pick: note in `enemy.memory` whatever its odds depend on that may change.

        A sample then guesses the move by how things stood when it was picked.
        """

    def has_used(self, enemy: Enemy, move: str) -> bool:
        """Whether the move is in its history, or `restore` has put its name in its memory."""
        return self.move_ids[move] in enemy.past or move in enemy.memory

    def intend(self, enemy: Enemy, move: str) -> None:
        if enemy.move != self.move_ids[move]:
            enemy.intend(self.move_ids[move])

    def intent(self, fight: Fight, move: int) -> str:
        return self.move(move).intent

    def arrive(self, fight: Fight, enemy: Enemy) -> None:
        """Give it its starting powers and Block, before its first move is picked."""
        for power, amounts in self.powers.items():
            enemy.set_power(power, amounts[fight.hero.ascension])
        enemy.block = self.block

    def known(self, enemy: Enemy, intent_shown: bool) -> dict[str, int]:
        """The part of `enemy.memory` that the player could know."""
        return enemy.memory

    def restore(self, fight: Fight, enemy: Enemy, seen: Monster) -> None:
        """In a sample, before its move is guessed: work out any memory that the view lacks."""

    def hp_lost(self, fight: Fight, enemy: Enemy, amount: int) -> None:
        """Its HP has just fallen, and it lives."""

    def armor_broken(self, fight: Fight, enemy: Enemy) -> None:
        """A hit has worn away its last Plated Armor."""

    def goes_down(self, fight: Fight, enemy: Enemy) -> bool:
        """At 0 HP: whether it stays, due to return. It must change nothing."""
        return False

    def died(self, fight: Fight, enemy: Enemy) -> None:
        """It died or went down, and its powers have reacted. They are still on it."""


MONSTERS: Final[dict[str, MonsterDef]] = {}


def monster_kind(id: str) -> MonsterDef:
    return MONSTERS[id]
