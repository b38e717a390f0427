"""Act 1 fights with random legal actions, against minispire's. Needs uv.

uv run python benchmarks/spire_speed.py
"""

import random
import time
from pathlib import Path
from statistics import quantiles
from subprocess import PIPE, Popen

from rulesets.spire.cards.base import new_card
from rulesets.spire.fight.start import start_fight
from rulesets.spire.hero import Hero
from rulesets.spire.luck.independent_fight import luck

# The two sides take many short turns, since a shared machine's speed drifts within seconds.
ROUNDS = 25
FIGHTS = 600
PEER = ["uv", "run", "-q", "--isolated", "--no-project", "--python", "3.11"]
PEER += ["--with", "minispire==1.0.0", "python"]

DECK = ["Strike_R"] * 5 + ["Defend_R"] * 4 + ["Bash"]
# Each encounter appears as often as its weight in the game.
WEAK = ["Cultist", "Jaw Worm", "2 Louse", "Small Slimes"]
STRONG = ["Blue Slaver", "Looter", "Large Slime", "3 Louse", "2 Fungi Beasts"] * 4
STRONG += ["Exordium Thugs", "Exordium Wildlife"] * 3
STRONG += ["Gremlin Gang", "Lots of Slimes", "Red Slaver"] * 2
ELITE = ["Gremlin Nob", "Lagavulin", "3 Sentries"]
POOLS = [(WEAK, "normal"), (STRONG, "normal"), (ELITE, "elite")]


def fights(count, seed):
    hero = Hero(80, 80)
    for id in DECK:
        hero.add_card(new_card(id))
    choice = random.Random(seed).choice
    for number in range(count):
        encounters, room = POOLS[number % len(POOLS)]
        yield start_fight(hero.clone(), choice(encounters), room, luck(seed, number))


def ours(seed, viewing=False):
    """Steps per CPU-second, starting the fights included, and steps per fight."""
    chance = random.Random(seed).random
    steps = 0
    began = time.process_time()
    for fight in fights(FIGHTS, seed):
        while not fight.result:
            if viewing:
                fight.view()
            legal = fight.legal_actions()
            fight.apply(legal[int(chance() * len(legal))])
            steps += 1
    return steps / (time.process_time() - began), steps / FIGHTS


def clones_per_second(seed):
    choice = random.Random(seed).choice
    midway = []
    for fight in fights(FIGHTS // 10, seed):
        while fight.turn < 3 and not fight.result:
            fight.apply(choice(fight.legal_actions()))
        if not fight.result:
            midway.append(fight)
    began = time.process_time()
    for fight in midway * 100:
        fight.clone()
    return len(midway) * 100 / (time.process_time() - began)


def theirs(peer, seed):
    """Steps per CPU-second in its README's loop and with a quick pick, and steps per fight."""
    print(FIGHTS, seed, file=peer.stdin, flush=True)
    figures = peer.stdout.readline().split()
    if not figures:
        raise SystemExit("minispire's process has ended")
    return [float(figure) for figure in figures]


def one_round(peer, seed):
    documented, quick, their_length = theirs(peer, seed)
    speed, length = ours(seed)
    return {
        "tourney, steps per CPU-second": speed,
        "tourney with a view at every step": ours(seed, viewing=True)[0],
        "minispire in its README's loop": documented,
        "minispire with a quick pick": quick,
        "ratio to its README's loop": speed / documented,
        "ratio to the quick pick": speed / quick,
        "steps that a clone costs": speed / clones_per_second(seed),
        "steps per fight, tourney": length,
        "steps per fight, minispire": their_length,
    }


def main():
    command = [*PEER, Path(__file__).parent / "peers" / "minispire_fights.py"]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as peer:
        rounds = [one_round(peer, seed) for seed in range(1000, 1000 + ROUNDS)]
    print(f"median of {ROUNDS} rounds, lower quartile, upper quartile")
    for name in rounds[0]:
        lower, median, upper = quantiles([figures[name] for figures in rounds])
        print(f"{name:36} {median:10.2f} {lower:10.2f} {upper:10.2f}")


if __name__ == "__main__":
    main()
