"""Have a player answer recorded messages of CommunicationMod, each taken alone.

    python -m tests.reference.communicationmod FILE [--player NAME] [--saves DIR]

FILE is gzip with a `{"message": ...}` on each line. A message is followed if the first command sent
is one that it allows, and the player needed no stand-in move and saw every card and event.
"""

import argparse
import json
import sys
from contextlib import suppress
from pathlib import Path

from players.base import Host, Seat
from players.kinds import make_player
from rulesets.errors import InputError
from rulesets.rng import stream
from tests.reference.following import Difference, follow_all, records_in
from tests.reference.mod_protocol import objection
from tourney.games.spire.realgame.driver import Driver, go_to_menu, start_run
from tourney.games.spire.realgame.link import Link
from tourney.planning.experiment import Experiment, make_plan
from tourney.util.saves import Saves

# Without one of these in its view, a player still has all its choices.
_CAN_BE_LEFT_OUT = ("the power ", "the relic ", "the potion ")


class Sent(Exception):
    """Ends the exchange at its first command."""


class OneMessage:
    def __init__(self, message):
        self.lines = [json.dumps(message)]
        self.command = None

    def receive(self, seconds):
        return self.lines.pop() if self.lines else None

    def send(self, line):
        self.command = line
        raise Sent


class Strict(Host):
    def fault(self, kind, message):
        raise Difference(f"the player's answer was {kind}: {message}")


def position_in(message, acts=3):
    """The decision that a message asks for, if it asks for one."""
    with suppress(Sent):
        link = Link(OneMessage(message), 1, print)
        return Driver(link, acts, lambda text: None).next_decision() if link.latest.state else None
    return None


def answer(message, entrant, options):
    """The first command that `tourney live` sends, and the faults that it counts before it."""
    wire = OneMessage(message)
    link = Link(wire, 1, lambda text: None)
    driver = Driver(link, options["acts"], lambda text: None)
    with suppress(Sent):
        if not link.latest.state:
            start_run(link, options["character"], options["ascension"], 1)
        position = driver.next_decision()
        if position is None:
            go_to_menu(link)
        moves = tuple(position.commands)
        player = make_player(entrant, "spire")
        options = options | {"character": position.view.character}
        player.start(Seat(0, "spire", options, stream(0, "player"), Strict()))
        move = moves[0] if len(moves) == 1 else player.choose(position.view, moves)
        if move not in moves:
            raise Difference(f"the player chose {move!r}, which is not legal")
        driver.carry_out(position, move)
    return wire.command, driver.take_problems()


def follow(record, entrant, options):
    command, problems = answer(record["message"], entrant, options)
    for _, message in problems:
        if not any(what in message for what in _CAN_BE_LEFT_OUT):
            raise Difference(f"it fell back: {message}")
        print(f"{record.get('source', 'a message')}: left out, as {message}", file=sys.stderr)
    if reason := objection(record["message"], command):
        raise Difference(f"{command!r} is not allowed: {reason}")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file")
    parser.add_argument("--player", default="baseline", help="a built-in, or one in players.toml")
    parser.add_argument("--saves", type=Path, help="the folder with players.toml")
    given = parser.parse_args(arguments)
    try:
        plan = make_plan(Experiment("spire", [given.player]), Saves.find(given.saves))
    except InputError as error:
        parser.exit(2, f"{error}\n")
    records = records_in(parser, given.file)
    return follow_all(records, lambda record: follow(record, plan.entrants[0], plan.options))


if __name__ == "__main__":
    sys.exit(main())
