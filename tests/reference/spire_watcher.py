"""Play real Watcher runs from their seeds: `python -m tests.reference.spire_watcher FILE`.

Each run is one game with `luck=game`, given the recorded actions. Nothing is copied from a snapshot
but one stream's counter after a potion's offer of cards. What a recording leaves out (picks, event
options, leaving a screen) is tried in every way, and the readings that fit best go on.

A snapshot can be several actions late, or be taken while an action resolves. So each part of one
counts as matched if our run is exactly in that state at any point of the next few actions. A run is
followed until an action cannot be played, or several parts in a row go unmatched.
"""

import argparse
import sys
from collections import Counter
from itertools import groupby, permutations, product
from typing import NamedTuple

from rulesets.spire import RULESET
from rulesets.spire.actions import (
    CHOOSE,
    DISCARD_POTION,
    DONE,
    END_TURN,
    NONE,
    PLAY,
    USE_POTION,
    move,
)
from rulesets.spire.cards.base import CARDS, ENEMY, LINGERERS
from rulesets.spire.characters.base import CHARACTERS, WATCHER
from rulesets.spire.luck.generator import seeded
from rulesets.spire.luck.lists import SHARED_RELICS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.run.flow import settle, take
from rulesets.spire.seeds import GAME_SEEDS
from tests.reference.following import records_in
from tests.reference.watcher_snapshots import (
    DECK,
    FIGHT,
    HOLDINGS,
    misfits,
    names,
    our_values,
    parts_of,
)

_MOST_RUNNERS_UP = 4  # readings that go on although they have one fault more than the best
_MOST_PUT_BACK = 2
_LARGEST_HAND_TRIED = 6  # in every order of discarding
_MOST_WAITING = 6  # parts that no state has matched yet
# While the offer of one of these is shown, the real game draws it again in every frame.
_DRAWING_EACH_FRAME = ("AttackPotion", "SkillPotion", "PowerPotion", "ColorlessPotion")
# Most of the runs fit only a profile that has yet to unlock these, which `luck=game` lacks.
_LAST_UNLOCKED = ("Blue Candle", "Dead Branch", "Singing Bowl")
_OPTION_KINDS = {
    "BOSS_RELIC": "relic",
    "CAMPFIRE": "rest",
    "CARD_REWARD": "card",
    "CHEST_OPEN": "open",
    "SHOP_BUY_CARD": "card",
    "SHOP_BUY_POTION": "potion",
    "SHOP_BUY_RELIC": "relic",
    "SHOP_REMOVE": "removal",
}


class Reading(NamedTuple):
    """One account of a run so far."""

    game: object
    values: dict
    waiting: tuple = ()  # each part with its misfits in the state that came nearest
    missed: tuple = ()  # those that a later part has overtaken

    def faults(self):
        return len(self.missed) + len(self.waiting)


class Followed(NamedTuple):
    records: int
    matched: list
    missed: list  # each part with its misfits
    stop: str  # why it ended early, if it did


def whole_runs(sittings):
    """Each run's seed, Ascension, records and reloads. A reload plays its floor afresh.

    A sitting that begins floors after the last one ended cannot be reached, and is left out.
    """
    for seed, parts in groupby(sittings, lambda sitting: sitting["seed"]):
        first, *resumed = parts
        records, reloads = first["records"], []
        for sitting in resumed:
            floor = sitting["records"][0]["floor"]
            if floor == records[-1]["floor"]:
                arrival = [each["floor"] for each in records].index(floor)
                records = records[: arrival + 1] + sitting["records"]
                reloads.append(floor)
        yield seed, first["ascension"], records, reloads


def follow_run(seed, ascension, records, reloads):
    """With the first profile that gets to the end, or else the one that gets furthest."""
    attempts = []
    for game in _beginnings(seed, ascension, reloads):
        attempts.append(_follow(game, records))
        if not attempts[-1].stop:
            break
    return max(attempts, key=lambda attempt: (not attempt.stop, attempt.records))


def _follow(game, records):
    readings, parts = [Reading(game, our_values(game.run))], []
    held = {relic["id"] for relic in records[-1]["post"]["relics"]}
    for number, (record, new) in enumerate(zip(records, parts_of(records), strict=True)):
        ready = _before_action(readings, held, record)
        unseen = tuple((part, None) for part in new)
        readings = _best(
            taken
            for each in ready
            for taken in _taking(each._replace(waiting=each.waiting + unseen), record)
        )
        if not readings:
            best = ready[0]
            part, wrong = (*best.waiting, (None, f"cannot {record['action']}"))[0]
            end = part.record if part else number
            stop = f"floor {records[end]['floor']}, record {records[end]['idx']}: {wrong}"
            return _followed(end, parts, best, stop)
        parts += new
    best = _before_action(readings, held, records[-1])[0]
    stop = f"the end: {best.waiting[0][1]}" if best.waiting else ""
    return _followed(len(records), parts, best, stop)


def _followed(end, parts, reading, stop):
    missed = [each for each in reading.missed + reading.waiting if each[0].record < end]
    unmatched = [part for part, _ in missed]
    matched = [part for part in parts if part.record < end and part not in unmatched]
    return Followed(end, matched, missed, stop)


def _beginnings(seed, ascension, reloads):
    """The profile is not recorded."""
    for portal_floor, short_neow, locked in product((1, 0), (False, True), ((), _LAST_UNLOCKED)):
        profile = {"short_neow": short_neow, "portal_floor": portal_floor, "reloads": reloads}
        start = {"profile": profile, "character": WATCHER, "ascension": ascension, "acts": 4}
        game = RULESET.game_from(start, seed)
        game.run.logging = False
        if locked:
            game.run.luck.relics = _relic_pools(seed, locked)
        yield game


def _relic_pools(seed, locked):
    generator, pools = seeded(seed), []
    for tier, shared in SHARED_RELICS.items():
        order = [id for id in shared + CHARACTERS[WATCHER].relics[tier] if id not in locked]
        generator.shuffle(order)
        pools.append(tuple(order))
    return tuple(pools)


def _best(readings):
    unique = {}
    for reading in sorted(readings, key=Reading.faults):
        if len(reading.waiting) <= _MOST_WAITING:
            unique.setdefault(_key(reading), reading)
    ranked = list(unique.values())
    fewest = [each for each in ranked if each.faults() == ranked[0].faults()]
    close = [each for each in ranked if each.faults() == ranked[0].faults() + 1]
    return fewest + close[:_MOST_RUNNERS_UP]


def _key(reading):
    run = reading.game.run
    asking = run.screens if run.fight is None else run.fight.asking
    marks = run.fight and [card[2:7] for card in run.fight.hand]
    standing = run.fight and [enemy.index for enemy in run.fight.living()]
    bottled = [card.bottled for card in run.hero.deck]
    return repr((reading.values, asking, marks, standing, bottled, run.keys, run.visit))


def _seen(reading):
    """The reading, with whatever waits compared with its present state."""
    waiting, missed = [], list(reading.missed)
    for part, nearest in reading.waiting:
        wrong = misfits(part, reading.values)
        if wrong:
            waiting.append((part, min(nearest or wrong, wrong, key=len)))
        else:
            missed += [each for each in waiting if each[0].kind == part.kind]
            waiting = [each for each in waiting if each[0].kind != part.kind]
    return reading._replace(waiting=tuple(waiting), missed=tuple(missed))


def _after(reading, chosen):
    game = reading.game.clone()
    run = game.run
    take(run, chosen)
    # The real game also waits at the end of a fight and of a room.
    if run.fight is None or run.fight.result:
        reading = _seen(reading._replace(values=our_values(run)))
        settle(run, stay=True)
        reading = _seen(reading._replace(values=our_values(run)))
    game.advance()
    return _seen(reading._replace(game=game, values=our_values(game.run)))


def _before_action(readings, held, record):
    """The best of the readings and of all that unrecorded moves lead to."""
    found, todo = {_key(reading): reading for reading in readings}, readings.copy()
    while todo:
        for after in _unrecorded_steps(todo.pop(), held, record["post"]):
            if (key := _key(after)) not in found or after.faults() < found[key].faults():
                found[key] = after
                todo.append(after)
    return _best(each for each in found.values() if not _in_mid_pick(each.game.run))


def _unrecorded_steps(reading, held, post):
    fight = reading.game.run.fight
    for chosen in _unrecorded_moves(reading.game, held):
        if fight is None or fight.asking.pick.purpose != "discard":
            yield _after(reading, chosen)
        elif chosen is DONE:
            yield from (_after(each, DONE) for each in _with_cards_put_back(reading))
        elif _may_discard(fight, chosen, post):
            yield _after(reading, chosen)


def _with_cards_put_back(reading):
    """A card that is picked and then put back goes to the right of the hand."""
    hand = reading.game.run.fight.hand
    for count in range(_MOST_PUT_BACK + 1):
        for moved in permutations(hand, count):
            game = reading.game.clone()
            game.run.fight.hand = [card for card in hand if card not in moved] + list(moved)
            yield reading._replace(game=game)


def _may_discard(fight, chosen, post):
    """There are thousands of ways to discard from a hand, and the next snapshot may show which."""
    pick, cards = fight.asking
    discard = names([*fight.discard, *pick.picked, cards[chosen.index]])
    if post["rng"]["shuffle"] == fight.luck.streams.pile.counter:
        return post["piles"]["discard"][: len(discard)] == discard
    return len(cards) + len(pick.picked) <= _LARGEST_HAND_TRIED


def _in_mid_pick(run):
    return not run.result and run.fight is not None and run.fight.asking is not None


def _unrecorded_moves(game, held):
    run, legal = game.run, game.legal_actions()
    if run.result:
        return []
    if run.fight is not None:
        return legal if _in_mid_pick(run) else []
    screen = run.screens[-1]
    if screen.name == "boss relic":  # the choice is not always recorded
        return [
            DONE,
            *[move(CHOOSE, at) for at, each in enumerate(screen.options) if each.id in held],
        ]
    if screen.name in ("event", "pick"):
        return [each for each in legal if each.kind == CHOOSE or each is DONE]
    if screen.name == "map":
        return [move(CHOOSE, at) for at, each in enumerate(screen.options) if _is_boss(each)]
    return [DONE] if DONE in legal else []


def _is_boss(option):
    return option.node.room == "boss"


def _taking(reading, record):
    """The readings after a recorded action, which may have been a click that did nothing."""
    action, run = record["action"], reading.game.run
    legal = reading.game.legal_actions()
    moves = [each for each in _moves_for(run, record) if each in legal] if legal else []
    for chosen in moves:
        after = _after(reading, chosen)
        if action.get("potion_id") in _DRAWING_EACH_FRAME and chosen.kind == USE_POTION:
            luck, drawn = after.game.run.fight.luck, record["post"]["rng"]["cardRandom"]
            luck.waste_effect_draws(drawn - luck.streams.effect.counter)
        yield after
    if _may_do_nothing(action, bool(moves)):
        yield _seen(reading)


def _may_do_nothing(action, is_possible):
    if is_possible and (action.get("choice") == "RECALL" or "KEY" in action.get("reward_type", "")):
        return False  # no snapshot shows a key
    if action["type"] == "PLAY_CARD":  # cards that act by themselves are recorded too
        return action["hand_idx"] < 0 or action["card_id"] in LINGERERS
    return action["type"] not in ("PATH", "USE_POTION", "DISCARD_POTION")


def _moves_for(run, record):
    action, fight = record["action"], run.fight
    if action["type"] in ("USE_POTION", "DISCARD_POTION"):
        slot, id = action["slot"], action["potion_id"]
        if run.hero.potions[slot] != id:
            return []
        if action["type"] == "DISCARD_POTION":
            return [move(DISCARD_POTION, slot)]
        return [move(USE_POTION, slot, at) for at in _targets(record, fight, POTIONS[id].targeted)]
    if fight is None:
        options = run.screens[-1].options
        return [move(CHOOSE, at) for at, option in enumerate(options) if _is_meant(option, action)]
    if action["type"] != "PLAY_CARD":
        return [END_TURN] if action["type"] == "END_TURN" else []
    position, played = action["hand_idx"], (action["card_id"], action["upgrades"])
    if not 0 <= position < len(fight.hand) or fight.hand[position][:2] != played:
        return []
    aimed = CARDS[action["card_id"]].target(action["upgrades"]) == ENEMY
    return [move(PLAY, position, at) for at in _targets(record, fight, aimed)]


def _targets(record, fight, aimed):
    """The game counts the dead too, so its number only bounds the position."""
    return range(record["action"]["target"] + 1) if aimed and fight else [NONE]


def _is_meant(option, action):
    type = action["type"]
    if type == "PATH":
        node = option.node
        return node is not None and (node.row, node.column) == (action["y"] + 1, action["x"])
    if type == "REWARD_TAKE":
        kind = action["reward_type"].split("_")[-1].lower()
        return option.kind == kind != "card" and action["id"] in ("", option.id)
    if option.kind != _OPTION_KINDS.get(type):
        return False
    if option.card is not None:
        return option.card.id == action["card_id"]
    named = action.get("relic_id") or action.get("potion_id") or action.get("choice", "").lower()
    return named in ("", option.id)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="the recordings, as gzipped JSON lines")
    sittings = records_in(parser, parser.parse_args(arguments).file)
    total = Counter()
    for seed, ascension, records, reloads in whole_runs(sittings):
        followed = follow_run(seed, ascension, records, reloads)
        print(f"{GAME_SEEDS.text(seed)}: {followed.records} of {len(records)} actions", flush=True)
        for part, wrong in followed.missed:
            record = records[part.record]
            print(f"    floor {record['floor']}, record {record['idx']}: ours, recorded: {wrong}")
        if followed.stop:
            print(f"    stopped at {followed.stop}")
        fights = {part.values["floor"] for part in followed.matched if "turn" in part.values}
        total.update(part.kind for part in followed.matched)
        total.update(runs=1, whole=not followed.stop, actions=followed.records)
        total.update(fights=len(fights), missed=len(followed.missed))
    recorded = sum(len(sitting["records"]) for sitting in sittings)
    print(f"played {total['actions']} of {recorded} actions, with {total['fights']} fights")
    print("matched:", ", ".join(f"{kind} {total[kind]}" for kind in (FIGHT, HOLDINGS, DECK)))
    print(f"unmatched: {total['missed']}")
    print(f"followed {total['whole']} of {total['runs']}")
    return int(total["whole"] < total["runs"])


if __name__ == "__main__":
    sys.exit(main())
