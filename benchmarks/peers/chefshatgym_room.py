"""Run in ChefsHatGym's own environment: print its room's matches per CPU-second.

Logs and the dataset are off, the agents do nothing but choose, and imports are not timed.
"""

import contextlib
import io
import random
import sys
import tempfile
import time

from ChefsHatGym.agents.base_classes.chefs_hat_player import ChefsHatPlayer
from ChefsHatGym.gameRooms.chefs_hat_room_local import ChefsHatRoomLocal


class SilentRandom(ChefsHatPlayer):
    def get_action(self, observations):
        scores = [0] * 200
        scores[random.choice((observations[28:] == 1).nonzero()[0])] = 1
        return scores

    def get_exhanged_cards(self, cards, amount):
        return sorted(cards)[-amount:]

    def do_special_action(self, info, special_action):
        return True


def matches_per_second(games, folder):
    began = time.process_time()
    for game in range(games):
        room = ChefsHatRoomLocal(
            f"room{game}",
            stop_criteria=5,
            save_dataset=False,
            verbose_console=False,
            verbose_log=False,
            game_verbose_console=False,
            game_verbose_log=False,
            log_directory=folder,
        )
        for seat in range(4):
            room.add_player(SilentRandom("RANDOM", f"seat{seat}", log_directory=folder))
        assert room.start_new_game()["Matches"] >= 5
    return games * 5 / (time.process_time() - began)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
        speed = matches_per_second(int(sys.argv[1]), scratch)
    print(speed)
