"""Follow single card plays of the real game: `python -m tests.reference.spire_plays FILE`.

Each is played on a fight that is built from the state before it, and compared with the state after.
"""

import argparse
import sys

from rulesets.spire.actions import DONE, NONE, PLAY, move
from rulesets.spire.cards.base import card_name
from tests.reference.following import expect, follow_all, records_in
from tests.reference.spire_records import RELIC_IDS, build_fight, read_state


def follow(record):
    start, where = record["start"], f"{record['id']} ({record['card']})"
    # These counters are the game's own, and so are ours.
    shown = {RELIC_IDS[name]: count for name, count in start["counters"].items()}
    unnamed = {"character": "Watcher", "encounter": "", "room": "normal"}
    fight = build_fight(record | unnamed | {"start": start | {"counters": {}}})
    fight.hero.relics.update(shown)
    expect(where, "the card", card_name(fight.hand[record["play"]]), record["card"])
    fight.apply(move(PLAY, record["play"], record.get("target", NONE)))
    while fight.asking is not None:
        fight.apply(DONE if DONE in fight.legal_actions() else fight.legal_actions()[0])
    ours = read_state(fight)
    for key, recorded in ({"result": None} | record["after"]).items():
        expect(where, key, ours.get(key), recorded)


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="the plays, as gzipped JSON lines")
    return follow_all(records_in(parser, parser.parse_args(arguments).file), follow)


if __name__ == "__main__":
    sys.exit(main())
