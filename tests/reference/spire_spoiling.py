"""Spoil run histories that follow, one entry at a time, and count how many then fail to."""

import argparse
import copy
import json
import random
import sys
from pathlib import Path

from rulesets.errors import InputError
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by, owner_of
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.events import EVENTS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from tests.reference.spire_runs import ASSUMED, PLAIN, follow_record, group_of, runs_in

_NEOW = ("HUNDRED_GOLD", "REMOVE_CARD", "UPGRADE_CARD", "THREE_ENEMY_KILL", "TEN_PERCENT_HP_BONUS")
_NEOW += ("RANDOM_COMMON_RELIC", "BOSS_RELIC", "ONE_RARE_RELIC", "THREE_CARDS", "REMOVE_TWO")
_COSTS = ("NONE", "CURSE", "NO_GOLD", "PERCENT_DAMAGE", "TEN_PERCENT_HP_LOSS")


def one_of(values):
    return lambda old, rng: rng.choice([value for value in values if value != old])


def alike(old, rng):
    """Another card, relic or potion of the same sort, which is the hardest to tell from it."""
    id, plus, upgrades = old.partition("+")
    for known, sort in (
        (CARDS, lambda card: (card.colour, card.rarity)),
        (RELICS, lambda relic: relic.tier),
        (POTIONS, lambda potion: potion.rarity),
    ):
        if id in known:
            known_here = found_by(owner_of(id), known)
            others = [other for other in known_here if sort(known[other]) == sort(known[id])]
            others = [other for other in others if other != id] or sorted(set(known) - {id})
            return rng.choice(others) + plus + upgrades
    return rng.choice(sorted(found_by(IRONCLAD, CARDS)))


def upgrade(old, rng):
    return old.partition("+")[0] if "+" in old else f"{old}+1"


def nudge(old, rng):
    return type(old)(int(old) + rng.choice((-3, -2, -1, 1, 2, 3)))


def next_floor(old, rng):
    return old - 1 if old > 1 else old + 1


# By kind: how to spoil an entry, and where the entries are. "*" stands for every item of a list.
SPOILS = {
    "seed": (nudge, "seed_played"),
    "Neow's reward": (one_of(_NEOW), "neow_bonus"),
    "Neow's cost": (one_of(_COSTS), "neow_cost"),
    "Neow's other offers": (one_of(_NEOW), "neow_bonuses_skipped_log.*"),
    "map node": (one_of("ME?$RT"), "path_taken.*"),
    "room": (one_of("ME?$RT"), "path_per_floor.*"),
    "encounter": (one_of(sorted(ENCOUNTERS)), "damage_taken.*.enemies"),
    "event": (one_of(sorted(EVENTS)), "event_choices.*.event_name"),
    "event's gift": (alike, *(f"event_choices.*.{x}_obtained.*" for x in ("cards", "relics"))),
    "card passed over": (alike, "card_choices.*.not_picked.*"),
    "card picked": (alike, "card_choices.*.picked"),
    "upgrade in an offer": (upgrade, "card_choices.*.not_picked.*"),
    "relic": (alike, "relics_obtained.*.key"),
    "boss relic": (alike, "boss_relics.*.picked", "boss_relics.*.not_picked.*"),
    "potion": (alike, "potions_obtained.*.key"),
    "floor of a potion's drop": (next_floor, "potions_floor_spawned.*"),
    "reward left": (alike, "rewards_skipped.*.potions.*", "rewards_skipped.*.relics.*"),
    "gold": (nudge, "gold_per_floor.*"),
    "purchase": (alike, "items_purchased.*"),
    "shop's stock": (alike, *(f"shop_contents.*.{x}.*" for x in ("cards", "relics", "potions"))),
    "final deck": (alike, "master_deck.*"),
    "final relics": (alike, "relics.*"),
}


def _entries(holder, path):
    key, _, rest = path.partition(".")
    for each in range(len(holder)) if key == "*" else [key] if key in holder else []:
        if rest:
            yield from _entries(holder[each], rest)
        elif holder[each] not in (None, "", "SKIP"):
            yield holder, each


def spoiled(record, kind, rng, last=False):
    """A copy with a random entry of that kind changed, or its last; None if it has none."""
    change, *paths = SPOILS[kind]
    record = copy.deepcopy(record)
    entries = [entry for path in paths for entry in _entries(record, path)]
    if not entries:
        return None
    holder, key = entries[-1] if last else rng.choice(entries)
    holder[key] = change(holder[key], rng)
    return record


def follows(record):
    try:
        return follow_record(record).stopped_by is None
    except InputError:
        return False


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="runs as .jsonl or .jsonl.gz")
    parser.add_argument("--each", type=int, default=100, help="runs to spoil in each way")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    rng = random.Random(options.seed)
    records = [json.loads(text) for text in runs_in(options.file)]
    records = [each for each in records if group_of(each) in (PLAIN, ASSUMED) and follows(each)]
    for kind in SPOILS:
        rng.shuffle(records)
        # A run's last entry has nothing after it that would show the change, so half are those.
        copies = [spoiled(each, kind, rng, last=n % 2 == 0) for n, each in enumerate(records)]
        copies = [each for each in copies if each is not None][: options.each]
        missed = [each.get("_id", "?") for each in copies if follows(each)]
        print(f"{kind}: caught {len(copies) - len(missed)} of {len(copies)}", *missed, flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
