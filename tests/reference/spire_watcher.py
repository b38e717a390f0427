"""Check real Watcher fights against their seeds: `python -m tests.reference.spire_watcher FILE`.

The simulator has none of her cards. So each fight is started from its seed and floor with a hero
who has no cards and cannot die, and the monsters lose the HP that the record says they lost. All
that the monsters then do is the engine's own, and is compared with every snapshot: who stands
where, max HP, Curl Up, a burning elite's bonus, moves, the damage shown, and how many numbers the
streams have given.

A snapshot can come several actions late. Where one spans the end of a turn, each monster's loss is
tried before, during and after the monsters' turn. A recording does not name the encounter, so each
one that can hold its monsters is tried.
"""

import argparse
import sys
from collections import Counter
from itertools import groupby, product

import rulesets.spire.content  # noqa: F401
from rulesets.spire.actions import END_TURN
from rulesets.spire.creature import HERO
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight.damage import hit, plain_damage
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight.turns import run
from rulesets.spire.hero import Hero
from rulesets.spire.luck.game_fight import GameFightLuck
from rulesets.spire.luck.generator import seeded
from rulesets.spire.luck.profile import GAME
from rulesets.spire.luck.streams import floor_streams
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.run.travel import lay_out_act, new_run
from tests.reference.following import Difference, expect, records_in

_HERO_HP = 100_000
_BEFORE, _AFTER, _DURING = "before", "after", "during"
_WORN_BY_HITS = ("Flight", "Plated Armor")
# Under any of these, the damage shown depends on more than the monster's move and Strength.
_MODIFIERS = {"Vulnerable", "IntangiblePlayer", "Surrounded", "Weakened", "Shackled", "Shifting"}


def recorded_fights(sitting):
    """The snapshots of each fight of a sitting."""
    in_fights = [each for each in sitting["records"] if each["post"]["enemies"]]
    return [list(records) for _, records in groupby(in_fights, lambda each: each["floor"])]


def follow_fight(sitting, records, make_streams):
    """What was checked, by kind. Raises the `Difference` of the attempt that got furthest."""
    ids = {enemy["id"] for enemy in records[0]["post"]["enemies"]}
    names = [name for name, each in ENCOUNTERS.items() if ids <= each.possible_monsters()]
    furthest = (-1, Difference(f"no encounter has {sorted(ids)}"))
    burning = _burning(sitting, records[0])
    for name in names:
        streams = make_streams(sitting["seed"], records[0]["floor"])
        follower = _Follower(sitting["ascension"], name, streams, *burning)
        try:
            return follower.follow(records)
        except Difference as difference:
            if follower.progress > furthest[0]:
                furthest = (follower.progress, difference)
    raise furthest[1]


def _burning(sitting, record):
    """The act and the bonus if the seed's map has its burning elite here, or else 0 and 0."""
    if record["action"].get("symbol") != "E":
        return 0, 0
    ours = new_run(sitting["ascension"], 4, sitting["seed"], False, GAME)
    ours.act = record["act"]
    lay_out_act(ours)
    place = (record["map"]["y"] + 1, record["map"]["x"])
    # Keys are not recorded, so she is taken not to have the Emerald Key yet.
    if not any(node.burning and (node.row, node.column) == place for node in ours.map):
        return 0, 0
    return ours.act, ours.luck.fight_luck(ours, False).burning_bonus()


class _Follower:
    def __init__(self, ascension, encounter, streams, burning_act, bonus):
        hero = Hero(_HERO_HP, _HERO_HP, 0, ascension)
        luck = GameFightLuck(streams, bonus)
        self.fight = start_fight(hero, encounter, "normal", luck, burning_act)
        self.is_burning = burning_act > 0
        self.checks = set()  # a set, since one thing is seen in many snapshots
        self.progress = 0
        self.turn = 1
        # Our monsters' indexes, and the entries that they had, in the record's order.
        self.indexes = [enemy.index for enemy in self.fight.enemies]
        self.entries = [
            {"id": enemy.kind.id, "max_hp": enemy.max_hp, "dead": False, "move_history": []}
            for enemy in self.fight.enemies
        ]

    def follow(self, records):
        first = records[0]
        if first["action"]["type"] == "PATH":  # an event draws on this stream before its fight
            misc = self.fight.luck.streams.misc.counter
            expect("the start", "draws on misc", misc, first["post"]["rng"]["misc"])
        if self.is_burning:
            self._check_bonus(records)
        has_vault = any(name.startswith("Vault") for name in first["deck"])
        for record in records:
            self._reach(record, has_vault)
            self.progress += 1
        return Counter(kind for kind, *_ in self.checks)

    def _check_bonus(self, records):
        """The first snapshot can come before the bonus does."""
        ours = _bonuses(self.fight.enemies[0].powers)
        shown = [_bonuses(_powers(each["post"]["enemies"][0])) for each in records[:2]]
        expect("the start", "the burning elite's bonus", ours, shown[0] or shown[-1])
        self.checks.add(("burning elites",))

    def _reach(self, record, has_vault):
        """Take the first account of what happened since the last snapshot that leads to this."""
        where, entries = f"record {record['idx']}", record["post"]["enemies"]
        known = dict(zip(_positions(where, self.entries, entries), self.indexes, strict=True))
        turns = max(0, record["turn"] - self.turn)
        timings = (_BEFORE, _AFTER, _DURING) if turns else (_AFTER,)
        changed = [
            position
            for position, index in known.items()
            if entries[position]["hp"] != self.fight.enemies[index].hp
        ]
        differences = []
        # Vault gives her another turn before the monsters have theirs.
        for rounds in range(turns, -1 if has_vault else turns - 1, -1):
            for timing in product(timings, repeat=len(changed)):
                fight = self.fight.clone()
                try:
                    indexes = _play(
                        fight, record, known, rounds, dict(zip(changed, timing, strict=True))
                    )
                    self.checks |= _compare(where, fight, indexes, record)
                except Difference as difference:
                    differences.append(difference)
                    continue
                self.fight, self.indexes, self.entries = fight, indexes, entries
                self.turn += turns
                return
        raise differences[0]


def _positions(where, old, new):
    """Where each earlier entry is now. Newcomers are put in between, and the dead stay."""
    positions, end = [], len(new)
    for entry in reversed(old):
        fitting = [at for at in range(end) if _is_later_state(entry, new[at])]
        if not fitting:
            ours, recorded = (
                [(each["id"], each["max_hp"]) for each in side] for side in (old, new)
            )
            raise Difference(f"{where}: the line-up: we have {ours}, the record has {recorded}")
        end = fitting[-1]
        positions.insert(0, end)
    return positions


def _is_later_state(old, new):
    history = old["move_history"]
    return (
        (old["id"], old["max_hp"]) == (new["id"], new["max_hp"])
        and new["dead"] >= old["dead"]
        and new["move_history"][: len(history)] == history
    )


def _play(fight, record, known, rounds, timing):
    """Returns our index for each of the record's monsters."""
    entries, earlier = record["post"]["enemies"], len(fight.enemies)
    for position, when in timing.items():
        enemy = fight.enemies[known[position]]
        if when == _BEFORE:
            _impose_losses(fight, enemy, _before_its_turn(enemy, position, entries, known))
        elif when == _DURING and entries[position]["dead"]:
            enemy.hp = 1  # for her Thorns to finish
    for _ in range(rounds):
        if not fight.result:
            fight.apply(END_TURN)
    newcomers = [enemy.index for enemy in fight.present if enemy.index >= earlier]
    expect(f"record {record['idx']}", "newcomers", len(newcomers), len(entries) - len(known))
    indexes = [known[at] if at in known else newcomers.pop(0) for at in range(len(entries))]
    for index, entry in zip(indexes, entries, strict=True):
        _impose_losses(fight, fight.enemies[index], entry)
    powers = _powers(record["post"]["player"])
    for power in ("Thorns", "Artifact"):
        fight.hero.drop_power(power)
        if power in powers:
            fight.hero.set_power(power, powers[power])
    return indexes


def _before_its_turn(enemy, position, entries, known):
    """The entry, unless the turn itself has hidden the HP that the monster had left."""
    entry = entries[position]
    if "Unawakened" in enemy.powers and "Unawakened" not in _powers(entry):
        return entry | {"hp": 0}
    halves = [at for at in range(position) if at not in known]
    if "Split" in enemy.powers and entry["dead"] and halves:
        return entry | {"hp": entries[halves[-1]]["max_hp"], "dead": False}
    return entry


def _impose_losses(fight, enemy, entry):
    """Do to the monster what her cards did, so that it reacts by the engine's rules."""
    if not enemy.alive or fight.result:
        return
    hp, powers = enemy.hp, _powers(entry)
    for power in ("Intangible", "Invincible", "Malleable"):
        enemy.drop_power(power)
    wounds = 0
    if "Compulsive" in enemy.powers:
        wounds = len(entry["move_history"]) - len(enemy.past) - 1
    for power in _WORN_BY_HITS:
        if power in enemy.powers and not entry["dead"]:
            wounds = enemy.amount(power) - powers.get(power, 0)
    for _ in range(wounds):
        enemy.block, enemy.hp = 0, enemy.max_hp
        hit(fight, enemy.index, 1)
        run(fight)
    enemy.block, enemy.hp = 0, max(hp, entry["hp"])
    plain_damage(fight, HERO, enemy.index, enemy.hp - (0 if entry["dead"] else entry["hp"]))
    run(fight)


def _compare(where, fight, indexes, record):
    post, streams, checks = record["post"], fight.luck.streams, set()
    pairs = [(fight.enemies[at], entry) for at, entry in zip(indexes, post["enemies"], strict=True)]
    for enemy, entry in pairs:
        expect(where, "a monster", (enemy.kind.id, enemy.max_hp), (entry["id"], entry["max_hp"]))
        checks.add(("monsters", enemy.index))
        if entry["dead"] or fight.result:
            continue
        # The game lists a move again whenever it sets it again, even within a turn.
        ours, recorded = _without_repeats([*enemy.past, enemy.move]), entry["move_history"]
        expect(where, f"{enemy.name}'s moves", ours, _without_repeats(recorded))
        pick = (enemy.index, len(enemy.past))
        checks |= {("moves", *pick), (enemy.kind.id, *pick)}
        if sum(weight > 0 for _, weight in enemy.kind.odds(fight, enemy)) > 1:
            checks.add(("moves left to chance", *pick))
        powers = _powers(entry)
        if "Curl Up" in powers:
            expect(where, "Curl Up", enemy.amount("Curl Up"), powers["Curl Up"])
        if _shows_plain_damage(post["player"], entry):
            shown = (entry["intent"]["dmg"], entry["intent"]["hits"])
            twin = fight.clone()
            twin.hero.drop_powers()
            attacker = twin.enemies[enemy.index]
            attacker.set_power("Strength", powers.get("Strength", 0))
            expect(where, f"{enemy.name}'s attack", intended_attack(twin, attacker), shown)
            checks.add(("attacks shown", *pick))
    if not fight.result:
        standing = [enemy for enemy, entry in pairs if not entry["dead"]]
        expect(where, "places", [e.index for e in fight.present], [e.index for e in standing])
    expect(where, "draws on hp", streams.hp.counter, post["rng"]["monsterHp"])
    expect(where, "draws on ai", streams.ai.counter, post["rng"]["ai"])
    return checks


def _shows_plain_damage(player, entry):
    return (
        entry["intent"]["name"].startswith("ATTACK")
        and entry["id"] != "Hexaghost"  # Divider goes by her HP
        and player["stance"] != "Wrath"
        and not _MODIFIERS & {*_powers(player), *_powers(entry)}
    )


def _powers(owner):
    return {power["id"]: power["amt"] for power in owner["powers"]}


def _bonuses(powers):
    return {id: powers[id] for id in ("Strength", "Metallicize", "Regenerate") if id in powers}


def _without_repeats(moves):
    return [each for each, _ in groupby(moves)]


def real_streams(seed, floor):
    return floor_streams(seed, floor, seeded(seed), seeded(seed))


def follow_sittings(sittings, make_streams=real_streams):
    """What was checked in the fights that follow, and why each other one does not."""
    checks, failures = Counter(), []
    for sitting in sittings:
        for records in recorded_fights(sitting):
            where = f"{sitting['run']}, floor {records[0]['floor']}"
            try:
                checks += follow_fight(sitting, records, make_streams)
            except Difference as difference:
                failures.append(f"{where}: {difference}")
                continue
            checks.update(["fights", f"act {records[0]['act']}", f"A{sitting['ascension']}"])
    return checks, failures


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="the recordings, as gzipped JSON lines")
    checks, failures = follow_sittings(records_in(parser, parser.parse_args(arguments).file))
    for failure in failures:
        print(failure)
    print(", ".join(f"{kind}: {n}" for kind, n in sorted(checks.items()) if kind not in MONSTERS))
    print(
        "not met:", ", ".join(sorted(each.name for id, each in MONSTERS.items() if not checks[id]))
    )
    print(f"followed {checks['fights']} of {checks['fights'] + len(failures)}")
    return int(bool(failures) or not checks["fights"])


if __name__ == "__main__":
    sys.exit(main())
