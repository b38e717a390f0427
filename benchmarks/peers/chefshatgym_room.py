"""Run in ChefsHatGym's own environment: print the CPU-seconds of a game for each line read.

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


def cpu_seconds(game, folder):
    began = time.process_time()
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
    return time.process_time() - began


if __name__ == "__main__":
    for game, _ in enumerate(sys.stdin):
        with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
            seconds = cpu_seconds(game, scratch)
        print(seconds, flush=True)
