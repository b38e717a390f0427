"""CPU time and peak memory of the commands for 50, 125 and 500 entrants. Needs POSIX.

python -m benchmarks.large_fields [chefshat|spire] [GAMES]

Each entrant plays as many games at every size, so a command that grows no faster than the games
takes no more for each game at 500 than at 50. In a race, each run counts as a game.
"""

import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.growth import measure

SIZES = (50, 125, 500)
# What so few entrants cost is start-up.
FEWEST = 4
BOTS = {
    "chefshat": ["larger-value", "random", "most-lowest", "fewest-highest", "most-highest"],
    "spire": ["baseline", "random", "random", "random", "random"],
}
# By default. Fewer would give no intervals, and so leave out their cost.
GAMES = {"chefshat": 20, "spire": 6}
TABLES_EACH = 4
COMMANDS = [
    *("leaderboard", "leaderboard --json", "leaderboard -p bot-1", "leaderboard --head-to-head"),
    *("games", "replay 1 -p bot-1", "export games", "export standings", "verify", "report"),
]


def experiment(ruleset, entrants, games):
    names = [f"bot-{number}" for number in range(1, entrants + 1)]
    lines = [f'ruleset = "{ruleset}"', f"entrants = {names}", f"games = {games}", "seed = 1"]
    if ruleset == "chefshat":
        lines += [f"tables = {entrants * TABLES_EACH // 4}", "options.matches = 1"]
    for name, bot in zip(names, cycle(BOTS[ruleset])):
        lines.append(f'players.{name} = {{ kind = "builtin", player = "{bot}" }}')
    return "\n".join(lines)


def measure_all(ruleset, entrants, games):
    # Only in a race is bot-1 sure to be in the first game.
    commands = [e if ruleset == "spire" else e.replace("1 -p bot-1", "1") for e in COMMANDS]
    with tempfile.TemporaryDirectory() as saves:
        file = Path(saves, "field.toml")
        file.write_text(experiment(ruleset, entrants, games), encoding="utf-8")
        found = {"run": measure(["run", str(file), "--workers", "1"], saves)}
        return found | {each: measure(each.split(), saves) for each in commands}


def main():
    ruleset = sys.argv[1] if len(sys.argv) > 1 else "chefshat"
    games = int(sys.argv[2]) if len(sys.argv) > 2 else GAMES[ruleset]
    start, *sizes = (measure_all(ruleset, each, games) for each in (FEWEST, *SIZES))
    print(f"CPU-seconds and MB at {FEWEST} entrants and at {SIZES}; then what 500 take, as a ratio")
    print("to what 50 take, for each game")
    for command in start:
        seconds, megabytes = zip(*(each[command] for each in (start, *sizes)), strict=True)
        ratios = (each[-1] / each[1] * SIZES[0] / SIZES[-1] for each in (seconds, megabytes))
        figures = "".join(f"{each:7.2f}" for each in seconds)
        figures += "".join(f"{each:6.0f}" for each in megabytes)
        print(f"{command:27}{figures}{''.join(f'{each:7.2f}' for each in ratios)}")


if __name__ == "__main__":
    main()
