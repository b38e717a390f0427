"""Do the product's main jobs with whichever tourney this Python has, in an empty folder."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

BOT = "class Bot:\n    def choose(self, view, actions):\n        return actions[0]\n"


def tourney(*arguments, status=0):
    done = subprocess.run(
        [sys.executable, "-m", "tourney", *arguments], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def run_cleanly(ruleset, players, *options):
    seats = [word for name in players for word in ("-p", name)]
    result = json.loads(tourney("run", ruleset, *seats, *options, "--games", "1", "--json"))
    assert {row["player"]: row["faults"] for row in result["standings"]} == dict.fromkeys(
        players, 0
    )


async def open_both_games():
    from tourney.tui.app import TourneyApp
    from tourney.util.saves import Saves

    for key in "12":
        app = TourneyApp(Saves.find())
        app.preferences.speed = "instant"
        # Or the first game would begin by asking a name, and offering the guided game.
        app.preferences.name, app.preferences.introduced = "human", ["chefshat"]
        async with app.run_test() as pilot, asyncio.timeout(120):
            await pilot.press(key)
            while not getattr(app.screen, "question", None):
                await asyncio.sleep(0.1)


def main():
    print(tourney("--version").strip(), "on Python", sys.version.split()[0])
    Path("bot.py").write_text(BOT, encoding="utf-8")
    tourney("players", "add", "mine", "kind=python", "path=bot.py", "class=Bot")
    # A control goes through the prompts, and needs no server.
    tourney("players", "add", "prompted", "kind=llm", "agent=global", "control=first")
    run_cleanly("chefshat", ["champion", "apprentice", "mine", "prompted"])
    run_cleanly("spire", ["champion", "search"], "-o", "acts=1")
    tourney("verify")
    assert "champion" in tourney("replay", "1", "--text")
    assert "svg" in Path(tourney("report").strip()).read_text(encoding="utf-8")
    assert "Vulnerable" in tourney("synergy", "explain", "Bash", "Heavy Blade")
    if not find_spec("torch"):
        assert "pip install torch" in tourney("train", "chefshat", status=1)
    if not find_spec("distributed"):
        refusal = tourney("run", "spire", "-p", "random", "--scheduler", "127.0.0.1:9", status=2)
        assert "pip install distributed" in refusal
    asyncio.run(open_both_games())


if __name__ == "__main__":
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # as the command does before it opens the app
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TOURNEY_SAVES"] = str(Path(folder, "saves"))
        os.chdir(folder)
        main()
