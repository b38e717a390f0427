"""What following a fast tournament in the app costs the tournament, and how the app responds.

python benchmarks/watching.py
"""

import asyncio
import tempfile
from multiprocessing import resource_tracker
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import psutil

from tourney.experiment import Experiment, make_plan
from tourney.runner import Runner
from tourney.saves import Saves
from tourney.store import Store, tournaments
from tourney.tui.app import TourneyApp

FOUR = ["larger-value", "random", "most-lowest", "fewest-highest"]
GAMES = 4_000
ROUNDS = 3
NAP = 0.02


def unwatched(saves, tournament, plan):
    with Store(saves.database) as store:
        Runner(store, tournament, plan).run()


def watched(saves, tournament, plan):
    async def follow():
        app = TourneyApp(saves, (tournament, plan))
        async with app.run_test(size=(120, 36)):
            while app.playing:
                began = perf_counter()
                await asyncio.sleep(NAP)
                delays.append(perf_counter() - began - NAP)

    delays = []
    asyncio.run(follow())
    late = sorted(delays)[len(delays) * 95 // 100]
    print(f"  the interface woke {late * 1000:.0f} ms late or less, 95 times in 100")


def measure(play):
    """Seconds: on the clock, of CPU in all processes, and of CPU in this one."""
    with tempfile.TemporaryDirectory() as folder:
        saves = Saves(Path(folder))
        plan = make_plan(Experiment("chefshat", FOUR, GAMES, seed=1), saves)
        with Store(saves.database) as store:
            tournament = tournaments.create(store, plan)
        before = clocks()
        play(saves, tournament, plan)
        taken = [now - then for now, then in zip(clocks(), before, strict=True)]
    print("{}: {:.1f} s, CPU {:.1f} s, of which here {:.1f} s".format(play.__name__, *taken))
    return taken


def clocks():
    return perf_counter(), sum(psutil.Process().cpu_times()[:4]), process_time()


def main():
    resource_tracker.ensure_running()
    pairs = [(measure(watched), measure(unwatched)) for _ in range(ROUNDS)]
    for index, what in enumerate(["time", "CPU", "CPU of this process"]):
        ratio = median(one[index] / other[index] for one, other in pairs)
        print(f"{what}, watched over unwatched: {ratio:.2f}")


if __name__ == "__main__":
    main()
