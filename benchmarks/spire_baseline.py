"""How far a Spire player gets, and what kills it.

python -m benchmarks.spire_baseline [--player NAME] [--character NAME] [--first SEED] [--runs N]

It plays engine seeds in a row, without a store or a log, which makes it the tool for tuning.
`tourney run spire` derives its seeds by hashing, so those are never the ones tuned on.
"""

import argparse
from collections import Counter
from statistics import mean, stdev
from time import process_time
from typing import Any

from players.base import Seat
from players.kinds import make_player
from players.roster import Roster
from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD


def play(name: str, options: dict[str, Any], seed: int) -> dict[str, Any]:
    """The details of one run."""
    player = make_player(Roster(RULESET.name).entrant(name), RULESET.name)
    player.start(Seat(0, RULESET.name, options, stream(seed, "player", 0)))
    game = RULESET.new_game(options, seed, logging=False)
    while not game.over:
        actions = game.legal_actions()
        game.apply(player.choose(game.view(0), actions) if len(actions) > 1 else actions[0])
    return game.results()[0].matches[0].details or {}


def report(runs: list[dict[str, Any]]) -> None:
    floors = [run["floor"] for run in runs]
    wins = sum(run["result"] == "won" for run in runs)
    error = stdev(floors) / len(floors) ** 0.5
    print(f"mean floor {mean(floors):.2f} (standard error {error:.2f}), won {wins} of {len(runs)}")
    print("ended in act:", dict(sorted(Counter(run["act"] for run in runs).items())))
    met = Counter(floor["name"] for run in runs for floor in run["floors"])
    deaths = Counter(run["floors"][-1]["name"] for run in runs if run["result"] == "died")
    print(f"{'died at':28}{'deaths':>7}{'met':>6}")
    for name, count in deaths.most_common(15):
        print(f"{name:28}{count:7}{met[name]:6}")


def main() -> None:
    parser = argparse.ArgumentParser(description="How far a Spire player gets, and what kills it.")
    parser.add_argument("--player", default="baseline")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--ascension", type=int, default=0)
    parser.add_argument("--acts", type=int, default=3)
    parser.add_argument("--character", choices=CHARACTERS, default=IRONCLAD)
    given = parser.parse_args()
    if given.runs < 2:
        parser.error("--runs must be at least 2")
    options = RULESET.settle_options(
        {"ascension": given.ascension, "acts": given.acts, "character": given.character}
    )
    began = process_time()
    report([play(given.player, options, given.first + run) for run in range(given.runs)])
    print(f"{(process_time() - began) / given.runs:.3f} CPU-seconds a run")


if __name__ == "__main__":
    main()
