"""Every position in which a monster picks a move."""

from rulesets.spire.fight.damage import kill
from rulesets.spire.fight.turns import run
from tests.rulesets.spire.fight.staging import end_turn
from tests.rulesets.spire.monsters.facing import face, meet, slay, strike

# The levels at which some monster's odds change.
LEVELS = (0, 17, 18, 19)
# Every fixed turn and cycle has come round by then, so that later turns bring nothing new.
TURNS = 6


def kill_another(fight, enemy):
    others = [other for other in fight.living() if other is not enemy and other.max_hp < 100]
    if others:
        kill(fight, others[0].index)
        run(fight)


def kill_all_others(fight, enemy):
    for _ in fight.living():
        kill_another(fight, enemy)


def halve(fight, enemy):
    enemy.hp = min(enemy.hp, enemy.max_hp // 2 - 1)


def wear_down(fight, enemy):
    """Enough hits to ground a Byrd or break a shell."""
    for _ in range(enemy.amount("Flight") + enemy.amount("Plated Armor")):
        enemy.block, enemy.hp = 0, enemy.max_hp
        strike(fight, enemy, 1)


def fell(fight, enemy):
    if enemy.alive and enemy.kind.goes_down(fight, enemy):
        slay(fight, enemy)


def ward_off(fight, enemy):
    fight.hero.set_power("Artifact", 1)


def provoke(fight, enemy):
    """Its intent is replaced before it can act on it."""
    if "Compulsive" in enemy.powers:
        enemy.block = 0
        strike(fight, enemy, 1)


DEEDS = (kill_another, kill_all_others, halve, wear_down, fell, ward_off, lambda *_: None)


def situation(fight, enemy):
    """All that its later odds can depend on, but for counters that only grow."""
    flags = ("alone", "needed", "minions", "below half", "gripping", "implanted", "armored")
    once = {enemy.kind.moves[move].name for move in enemy.past} & {
        "Entangle",
        "Anger",
        "Haste",
        "Stasis",
    }
    return (
        min(fight.turn, TURNS),
        enemy.past[-2:],
        frozenset(once),
        tuple(enemy.memory.get(flag) for flag in flags),
        tuple(power in enemy.powers for power in ("Flight", "Plated Armor", "Unawakened")),
        enemy.amount("Metallicize"),
        enemy.alive,
        len(fight.present),
    )


def openings(id, level):
    yield meet(id, level)
    if id in ("JawWorm", "Darkling"):
        fight = face("Jaw Worm Horde" if id == "JawWorm" else "3 Darklings", level)
        yield fight, fight.present[1]


def picks(id, level):
    """Every pick that it can come to, by any of its moves and whatever the hero does."""
    waiting, met = list(openings(id, level)), set()
    while waiting:
        fight, enemy = waiting.pop()
        key = (fight.encounter, enemy.index, situation(fight, enemy))
        if key in met or fight.result or enemy not in fight.present:
            continue
        met.add(key)
        odds = enemy.kind.named_odds(fight, enemy)
        yield fight, enemy, odds
        for name in [name for name in odds if odds[name]]:
            for deed in (*DEEDS, provoke):
                twin = fight.clone()
                mover = twin.enemies[enemy.index]
                mover.move = mover.kind.move_ids[name]
                deed(twin, mover)
                waiting.append((twin if twin.result or deed is provoke else end_turn(twin), mover))
