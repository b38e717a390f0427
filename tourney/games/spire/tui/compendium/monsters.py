"""A monster's definition at one Ascension level, in words."""

from functools import cache
from typing import Final, NamedTuple

from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight_view import Power
from rulesets.spire.monsters.base import LEVELS, MONSTERS, MonsterDef, MoveDef
from rulesets.spire.monsters.rules import Rule
from rulesets.spire.notes import Note, power_note
from rulesets.spire.run.acts import ACTS
from tourney.util.text import capitalised

_TURNS_NAMED: Final = 3


class Facts(NamedTuple):
    hp: str
    powers: list[Note]
    remarks: list[str]
    moves: list[Note]
    rules: list[Note]  # a condition, and the odds under it


def facts(kind: MonsterDef, level: int) -> Facts:
    low, high = kind.lowest_hp[level], kind.highest_hp[level]
    rules = kind.rules(level)
    return Facts(
        (f"{low}–{high}" if high > low else str(low))
        + " HP"
        + f", {kind.block} Block" * bool(kind.block),
        [power_note(Power(id, amounts[level])) for id, amounts in kind.powers.items()],
        kind.remarks(level),
        [Note(move.name, _move_text(kind, move, level)) for move in kind.moves.values()],
        [
            Note(_condition(rule) or ("Otherwise" if rules[1:] else "Always"), _odds(rule))
            for rule in rules
        ],
    )


@cache
def changes(id: str) -> list[int]:
    """The Ascension levels at which it differs from the level below."""
    by_level = [facts(MONSTERS[id], level) for level in range(LEVELS)]
    return [level for level in range(1, LEVELS) if by_level[level] != by_level[level - 1]]


def encounters_of(id: str) -> list[str]:
    return [name for name, each in ENCOUNTERS.items() if id in each.possible_monsters()]


def home(id: str) -> tuple[int, str]:
    """The first act in whose rooms it is met, or 0 if only in events, and as what."""
    met = set(encounters_of(id))
    for number, act in ACTS.items():
        if met & {*act.weak, *(name for name, _ in act.strong)}:
            return number, "monster"
        if met & {*act.elites}:
            return number, "elite fight"
        if met & {*act.bosses}:
            return number, "boss" if MONSTERS[id].boss else "boss's minion"
    return 0, "monster"


def _move_text(kind: MonsterDef, move: MoveDef, level: int) -> str:
    sentences = filter(None, (step.text(kind, level) for step in move.steps))
    return " ".join(sentences) or "Does nothing."


def _condition(rule: Rule) -> str:
    parts = [_turns(rule), rule.state]
    if rule.after[1:] and rule.after[0] == rule.after[1]:
        parts.append(f"after {rule.after[0]} twice")
    elif rule.after:
        parts.append(f"after {' and then '.join(rule.after)}")
    return capitalised(", ".join(filter(None, parts)))


def _turns(rule: Rule) -> str:
    if not rule.every:
        return f"turn {rule.turn}" if rule.turn else ""
    if rule.every == 1:
        return f"from turn {rule.turn}"
    return f"turns {', '.join(str(rule.turn + n * rule.every) for n in range(_TURNS_NAMED))}…"


def _odds(rule: Rule) -> str:
    moves = sorted(filter(rule.weights.get, rule.weights), key=lambda move: -rule.weights[move])
    total = sum(rule.weights.values())
    if len(moves) == 1:
        return moves[0]
    return ", ".join(f"{move} {rule.weights[move] / total:.0%}" for move in moves)
