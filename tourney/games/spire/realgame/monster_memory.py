"""What a watcher would know about the monsters from the earlier states of a fight.

The mod reports only a monster's last two moves, and none of the counts that it keeps.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from rulesets.rng import Rng
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.damage import enemy_damage
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import FightView, Monster
from rulesets.spire.monsters.steps import RolledAttack
from rulesets.spire.powers.monstrous import THIEVERY
from rulesets.spire.view import View
from tourney.games.spire.realgame.link import Json

_THEFTS: Final = ("Mug", "Lunge")


def recall_monsters(
    earlier: FightView | None, view: View, listed: Sequence[Json], gold_lost: int
) -> View:
    """`view` with what the `earlier` state of its fight adds. `listed` is the mod's own records."""
    assert view.fight is not None
    turns = view.fight.turn - earlier.turn if earlier else 0
    olds = _identify(earlier.monsters if earlier else (), view.fight.monsters)
    monsters = [
        new._replace(past_moves=_history(old, new, data, turns), memory=old.memory) if old else new
        for old, new, data in zip(olds, view.fight.monsters, listed, strict=True)
    ]
    fight = sample_fight(view._replace(fight=view.fight._replace(monsters=tuple(monsters))), Rng(0))
    for place, (old, monster, enemy) in enumerate(zip(olds, monsters, fight.present, strict=True)):
        memory = dict(monster.memory)
        just_moved = old is not None and turns > 0 and bool(monster.past_moves)
        last_move = enemy.kind.moves[monster.past_moves[-1]].name if just_moved else ""
        if old is None or turns:
            memory |= _survey(fight, enemy)
        if view.fight.turn == 1:
            memory |= {key: 0 for key in ("stolen", "implanted") if key in enemy.memory}
        if "stolen" in memory and turns and last_move in (*_THEFTS, ""):
            stolen = min(max(0, gold_lost), turns * enemy.amount(THIEVERY))
            memory["stolen"] += stolen
            gold_lost -= stolen
        if last_move == "Implant":
            memory["implanted"] = 1
        if monster.id == "Hexaghost":
            memory = _divider(monster, listed[place])
        memory |= _shown_roll(fight, enemy, monster, listed[place])
        monsters[place] = monster._replace(memory=tuple(sorted(memory.items())))
    recovered = (
        earlier.gold_recovered + _dropped_gold(earlier.monsters, olds, turns) if earlier else 0
    )
    return view._replace(
        fight=view.fight._replace(monsters=tuple(monsters), gold_recovered=recovered)
    )


def _identify(olds: Sequence[Monster], news: Sequence[Monster]) -> list[Monster | None]:
    """Who each monster was before, if it was there. Monsters have no ids, but keep their order."""
    found: list[Monster | None] = [None] * len(news)
    for look in {(new.id, new.max_hp) for new in news}:
        were = [old for old in olds if (old.id, old.max_hp) == look]
        are = [place for place, new in enumerate(news) if (new.id, new.max_hp) == look]
        size = min(len(were), len(are))
        pairings = [
            list(zip(some, places, strict=True))
            for some in combinations(were, size)
            for places in combinations(are, size)
        ]
        best = min(pairings, key=lambda pairs: sum(abs(o.hp - news[at].hp) for o, at in pairs))
        for old, place in best:
            found[place] = old
    return found


def _history(old: Monster, new: Monster, data: Json, turns: int) -> tuple[int, ...]:
    """The old history, with as few moves added as make it end in those now reported."""
    latest = new.past_moves
    if "second_last_move_id" not in data:
        return latest
    for added in range(min(turns, len(latest)), len(latest)):
        history = old.past_moves + latest[len(latest) - added :]
        if history[-len(latest) :] == latest:
            return history
    return old.past_moves + latest


def _survey(fight: Fight, enemy: Enemy) -> dict[str, int]:
    """How things stand as the turn begins, which is how they stood when it picked its move."""
    blank = enemy.clone()
    blank.memory = {}
    enemy.kind.survey(fight, blank)
    return blank.memory


def _divider(monster: Monster, data: Json) -> dict[str, int]:
    """Hexaghost fixes the damage of its first attack by the hero's HP, which may change since."""
    is_divider = len(monster.past_moves) == 1 and monster.hits > 0
    return {"damage": data["move_base_damage"]} if is_divider and "move_base_damage" in data else {}


def _shown_roll(fight: Fight, enemy: Enemy, monster: Monster, data: Json) -> dict[str, int]:
    """The damage that a Louse or a Darkling rolled, once an intent leaves no doubt about it."""
    steps = [step for move in enemy.kind.moves.values() for step in move.steps]
    if monster.hits != 1 or not any(isinstance(step, RolledAttack) for step in steps):
        return {}
    roll = data.get("move_base_damage", -1)
    less, dealt, more = (enemy_damage(fight, enemy, roll + step) for step in (-1, 0, 1))
    return {"damage": roll, "shown": 1} if less < dealt == monster.damage < more else {}


def _dropped_gold(were: Sequence[Monster], stayed: Sequence[Monster | None], turns: int) -> int:
    """What the thieves who have just been killed had stolen."""
    gone = [old for old in were if not any(old is each for each in stayed)]
    killed = [old for old in gone if not (turns and old.intent == "ESCAPE")]
    return sum(dict(old.memory).get("stolen", 0) for old in killed)
