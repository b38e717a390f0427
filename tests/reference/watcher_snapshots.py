"""The snapshots of the Watcher's recordings, and our own run in the same shape.

A snapshot has three parts, which the real game updates at different moments.
"""

from typing import NamedTuple

from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.powers.base import POWERS

DECK, HOLDINGS, FIGHT = "deck", "holdings", "fight"

# The game's names for its streams, and ours.
_RUN_STREAMS = ("card", "event", "merchant", "monster", "potion", "relic", "treasure")
_FLOOR_STREAMS = {
    "ai": "ai",
    "cardRandom": "effect",
    "misc": "misc",
    "monsterHp": "hp",
    "shuffle": "pile",
}


class Part(NamedTuple):
    record: int  # the first that has it, counted through the whole run
    kind: str
    values: dict


def parts_of(records):
    """For each record, the parts that are not as in the one before."""
    latest = {}
    for number, record in enumerate(records):
        found = _recorded(record)
        yield [Part(number, kind, each) for kind, each in found.items() if each != latest.get(kind)]
        latest = found


def _recorded(record):
    post = record["post"]
    player, piles, rng = post["player"], post["piles"], post["rng"]
    streams = {name: rng[name] for name in (*_RUN_STREAMS, *_FLOOR_STREAMS)}
    holdings = {
        "floor": record["floor"],
        **{key: player[key] for key in ("hp", "max_hp", "gold")},
        "relics": [relic["id"] for relic in post["relics"]],
        "potions": [None if id == "Potion Slot" else id for id in post["potions"]],
        **streams,
    }
    living = [enemy for enemy in post["enemies"] if not enemy["dead"] and enemy["hp"] > 0]
    deck = {DECK: {"deck": record["deck"]}}
    if record["phase"] != "COMBAT":
        return deck | {HOLDINGS: holdings}
    fight = {"floor": record["floor"]}
    if not living:
        return deck | {FIGHT: fight | {"over": True}}
    fight |= {"monsters": [(enemy["id"], enemy["max_hp"]) for enemy in living]}
    if record["action"]["type"] in ("PATH", "EVENT_CHOICE") and not piles["hand"]:
        return deck | {FIGHT: fight}  # taken before the fight has begun
    fight |= holdings | {
        "turn": record["turn"],
        **{key: player[key] for key in ("block", "energy", "stance")},
        "powers": _amounts(player),
        "hand": piles["hand"],
        "draw": piles["draw_ordered"],
        "discard": piles["discard"],
        "exhaust": sorted(piles["exhaust"]),
    }
    for at, enemy in enumerate(living):
        intent = enemy["intent"]
        attacks = intent["name"].startswith("ATTACK")
        fight |= {
            f"m{at}.hp": enemy["hp"],
            f"m{at}.block": enemy["block"],
            f"m{at}.powers": _amounts(enemy),
            f"m{at}.move": intent["move_id"],
            f"m{at}.attack": (intent["dmg"], intent["hits"]) if attacks else (0, 0),
        }
    return deck | {FIGHT: fight}


def _amounts(owner):
    return {power["id"]: _amount(power["id"], power["amt"]) for power in owner["powers"]}


def _amount(id, amount):
    return amount if id not in POWERS or POWERS[id].stacks else None


def our_values(run):
    """Every value that a part can have."""
    hero, fight = run.hero, run.fight
    streams = run.luck.floor if fight is None else fight.luck.streams
    values = {
        "floor": run.floor,
        "over": fight is not None and bool(fight.result),
        "hp": hero.hp,
        "max_hp": hero.max_hp,
        "gold": hero.gold,
        "relics": list(hero.relics),
        "potions": hero.potions.copy(),
        "deck": names(hero.deck),
        **{name: run.luck.generator(name).counter for name in _RUN_STREAMS},
        **{name: getattr(streams, name).counter for name in ("card", "potion")},
        **{name: getattr(streams, ours).counter for name, ours in _FLOOR_STREAMS.items()},
    }
    return values if fight is None else values | _our_fight(fight)


def _our_fight(fight):
    values = {
        "monsters": [(enemy.kind.id, enemy.max_hp) for enemy in fight.living()],
        "turn": fight.turn,
        "block": fight.hero.block,
        "energy": fight.energy,
        "stance": fight.stance,
        "powers": {id: _amount(id, amount) for id, amount in fight.hero.powers.items()},
        "hand": names(fight.hand),
        "draw": names(fight.draw),
        "discard": names(fight.discard),
        "exhaust": sorted(names(fight.exhaust)),
    }
    for at, enemy in enumerate(fight.living()):
        values |= {
            f"m{at}.hp": enemy.hp,
            f"m{at}.block": enemy.block,
            f"m{at}.powers": {id: _amount(id, amount) for id, amount in enemy.powers.items()},
            f"m{at}.move": enemy.move,
            f"m{at}.attack": intended_attack(fight, enemy),
        }
    return values


def names(cards):
    return [card.id + "+" * card.upgrades for card in cards]


def misfits(part, ours):
    """Our value and the recorded one, for each that differs."""
    return {
        key: (ours.get(key), each) for key, each in part.values.items() if ours.get(key) != each
    }
