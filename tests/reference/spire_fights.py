"""Follow recorded Spire fights step by step, and print the first difference of each that fails.

python -m tests.reference.spire_fights FILE [--character C] [--tier T] [--encounter E] [--id ID]
"""

import argparse
import sys

from rulesets.errors import IllegalActionError
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, NONE, PLAY, USE_POTION, move
from rulesets.spire.fight.piles import pile
from rulesets.spire.luck.independent_fight import luck
from tests.reference.following import Difference, expect, follow_all, records_in
from tests.reference.spire_records import (
    build_fight,
    card_string,
    character_of,
    impose,
    impose_line_up,
    read_base,
    read_intent,
    read_state,
    with_derived,
)

MOST_SEEDS = 60
SOURCES = {"scry": "scry", "choose": "option"}  # the records' words, by our pick's purpose
OPTIONS = {"BecomeAlmighty": "Strength", "FameAndFortune": "Gold", "LiveForever": "Plated Armor"}


def follow(record, log=False):
    state = record["start"]
    fight = build_fight(record)
    fight.logging = log
    where = f"{record['id']} ({record['encounter']})"
    _compare(f"{where} start", fight, state, set())
    _compare_offers(f"{where} start", fight, state)
    for number, step in enumerate(record["steps"], start=1):
        state = {**state, **step["set"]}
        here = f"{where} step {number} ({step.get('card') or step.get('name') or 'end turn'})"
        free = set(step.get("free", ()))
        before, fight = fight, _take_step(here, fight, step, state, free)
        if "result" not in state:
            _adopt(fight, before, state, free)
            _compare_offers(here, fight, state)


def _take_step(where, before, step, state, free):
    """The fight after the step, on the seed that passes and whose free keys fit best.

    The fit matters because what a record leaves out, such as a monster's history, goes with it.
    """
    best, fewest_misfits, failure = None, None, None
    for seed in range(MOST_SEEDS if free else 1):
        fight = before.clone()
        fight.luck = luck(seed, where)
        try:
            _act(where, fight, step, bool(free))
            ours = _compare(where, fight, state, free)
        except Difference as difference:
            failure = failure or difference
            continue
        misfits = sum(ours.get(key) != state.get(key) for key in _telling(before, free))
        if best is None or misfits < fewest_misfits:
            best, fewest_misfits = fight, misfits
        if not misfits:
            break
    if best is None:
        raise failure
    return best


def _telling(before, free):
    """The free keys that tell who died, arrived or was interrupted."""
    keys = free & {"turn", "monsters"}
    if "monsters" in free or any(key.endswith(".name") for key in free):
        keys |= {key for key in free if key.endswith(".name")}
        keys |= {f"m{position}.max_hp" for position in range(len(before.present))} & free
    return keys | {key for key in free if key.endswith(".move") and key[:-4] + "hp" in free}


def _act(where, fight, step, by_chance):
    target = step.get("target", NONE)
    if "play" in step:
        chosen = move(PLAY, step["play"], target)
    else:
        chosen = move(USE_POTION, step["potion"], target) if "potion" in step else END_TURN
    _apply(where, fight, chosen)
    picks = list(step.get("picks", ()))
    while fight.asking is not None:
        pick, cards = fight.asking
        source = SOURCES.get(pick.purpose, pick.source)
        if picks and picks[0]["from"] == source:
            if source == "scry" and not by_chance:
                expect(where, "scried", _texts(fight, pick, cards), picks[0]["offer"])
            _answer(where, fight, picks.pop(0)["cards"], by_chance)
        elif by_chance:
            _apply(where, fight, fight.legal_actions()[-1])
        else:
            raise Difference(f"{where}: we ask for a card from {source}, and the record does not")
    if picks and not by_chance:
        raise Difference(f"{where}: the record has the pick {picks[0]}, and we do not ask")


def _texts(fight, pick, cards):
    if pick.purpose == "choose":
        return [OPTIONS.get(card.id, card.id) for card in cards]
    return [card_string(fight, card, pick.source == "hand") for card in cards]


def _as_listed(fight, pick, cards):
    """The candidates in the order in which a record lists their pile."""
    if pick.source not in ("draw", "discard"):
        return cards
    return sorted(cards, key=pile(fight, pick.source).index, reverse=pick.source == "draw")


def _answer(where, fight, wanted, by_chance):
    for text in wanted:
        if fight.asking is None:
            return
        pick, cards = fight.asking
        listed = _as_listed(fight, pick, cards)
        texts = _texts(fight, pick, listed)
        at_random = pick.source == "offer" and pick.purpose != "choose"
        if text not in texts and not by_chance and not at_random:
            raise Difference(f"{where}: {text} is not among our candidates {texts}")
        chosen = listed[texts.index(text)] if text in texts else cards[0]
        _apply(where, fight, move(CHOOSE, cards.index(chosen)))
    asking = fight.asking
    if asking is not None and len(asking.pick.picked) == len(wanted):
        _apply(where, fight, fight.legal_actions()[-1] if by_chance else DONE)


def _apply(where, fight, chosen):
    try:
        fight.apply(chosen)
    except IllegalActionError as error:
        raise Difference(f"{where}: {error}") from error
    for event in fight.events:
        print(f"    {event.text}")


def _compare(where, fight, state, free):
    ours = read_state(fight)
    recorded = with_derived(state)
    # Chance may decide the result, but only a seed that agrees can be followed further.
    expect(where, "result", ours["result"], recorded.get("result"))
    if ours["result"]:
        keys = () if ours["result"] == "loss" else ("hp", "max_hp", "gold")
    else:
        both = min(ours["monsters"], recorded["monsters"])
        keys = [key for key in ours if "." not in key or int(key[1 : key.index(".")]) < both]
    for key in keys:
        if key not in free:
            expect(where, key, ours[key], recorded.get(key))
    return ours


def _adopt(fight, before, state, free):
    keys = free | {"hand", "discard"}
    keys |= {key.replace(".move", ".base") for key in free}
    if "monsters" in free or any(key.endswith(".name") for key in free):
        impose_line_up(fight, state, before)
        keys |= {key for key in state if "." in key or key == "facing"}
    impose(fight, state, keys & state.keys())


def _compare_offers(where, fight, state):
    playable = sorted({each.index for each in fight.legal_actions() if each.kind == PLAY})
    expect(where, "playable", playable, state["playable"])
    for position, enemy in enumerate(fight.present):
        key = f"m{position}.intent"
        expect(where, key, read_intent(fight, enemy), state[key])
        if (key := f"m{position}.base") in state:
            expect(where, key, read_base(fight, enemy), state[key])


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="recorded fights, as gzipped JSON lines")
    for field in ("tier", "encounter", "id"):
        parser.add_argument(f"--{field}", action="append", help="only these, as the file has them")
    parser.add_argument("--character", type=str.lower, help="only this character's")
    parser.add_argument("--log", action="store_true", help="print our events, for each seed tried")
    options = parser.parse_args(arguments)
    records = records_in(parser, options.file)
    for field in ("tier", "encounter", "id"):
        if wanted := getattr(options, field):
            records = [record for record in records if record.get(field) in wanted]
    if options.character:
        records = [record for record in records if character_of(record) == options.character]
    if not records:
        parser.exit(2, f"no fight in {options.file} fits those filters\n")
    return follow_all(records, lambda record: follow(record, options.log))


if __name__ == "__main__":
    sys.exit(main())
