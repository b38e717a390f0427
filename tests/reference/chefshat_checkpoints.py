"""Compare the checkpoint player with decisions that the published agents made under TensorFlow.

Each observation is rebuilt by replaying its game. The checkpoint files lie beside EXPECTED.
"""

import argparse
import sys
from functools import cache
from pathlib import Path

from players.chefshat.observation import BLOCKED, LEGAL, action_mask, state_slots
from players.kinds import make_player
from players.roster import Roster
from tests.reference.chefshat_games import replay
from tests.reference.following import Difference, expect, follow_all, records_in

# The records have seven figures, from single precision.
SCORE_TOLERANCE = 1e-3


def observations(record):
    """The view and the actions of each turn, by match and turn."""
    seen = {}
    for match, turn, game in replay(record):
        view, actions = game.view(game.seat), game.legal_actions()
        if game.move_is_drawn():  # the simulator asks even then, and ignores the answer
            actions = game.turn_moves()
            view = view._replace(blocked=tuple(move.text for move in game.blocked_moves()))
        seen[match, turn] = view, actions
    return seen


def follower(folder, games):
    @cache
    def player_of(name):
        return make_player(Roster("chefshat").entrant(str(folder / name)), "chefshat")

    @cache
    def observations_of(game_id):
        return observations({game["id"]: game for game in games}[game_id])

    def follow(decision):
        game_id, match, turn = decision["source"]
        where = f"{decision['checkpoint']} in game {game_id}, match {match}, turn {turn}"
        view, actions = observations_of(game_id)[match, turn]
        expect(where, "state", state_slots(view), decision["state"])
        mask = action_mask(view, actions)
        for key, weight in (("legal", LEGAL), ("blocked", BLOCKED)):
            ours = [index for index, each in enumerate(mask) if each == weight]
            expect(where, f"{key} actions", ours, decision[key])
        player = player_of(decision["checkpoint"])
        expect(where, "action", player.choose(view, actions).index, decision["action"])
        scores = player.scores(view, actions)
        for index, recorded in decision["top3"]:
            ours = scores.get(index, 0.0)
            if abs(ours - recorded) > SCORE_TOLERANCE * recorded:
                raise Difference(
                    f"{where}: score of {index}: we have {ours}, the record has {recorded}"
                )

    return follow


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("expected", type=Path, help="recorded decisions, as gzipped JSON lines")
    parser.add_argument("games", type=Path, help="the games that they were made in")
    files = parser.parse_args(arguments)
    follow = follower(files.expected.parent, records_in(parser, files.games))
    return follow_all(records_in(parser, files.expected), follow)


if __name__ == "__main__":
    sys.exit(main())
