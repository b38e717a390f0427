"""Make a game's shipped puzzles from its suite. docs/puzzles.md says how they are chosen.

OMP_NUM_THREADS=1 uv run python -m benchmarks.make_puzzles GAME
"""

import argparse
import gzip
import json
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from players.judge import Judge, Judgement
from rulesets import get_ruleset
from rulesets.chefshat.view import PLAY
from rulesets.plugins import load_part
from tourney.core.start import Start, apply_stored, open_game
from tourney.games.chefshat.tui.picking import SetPicker
from tourney.results.bench import files
from tourney.results.bench.design import play_leg
from tourney.results.puzzles.sources import document_of, is_clear
from tourney.results.puzzles.verdicts import Grade, verdict_on
from tourney.results.review.sure_steps import Step, goes_on, sure_steps

PUZZLES = 20
LEAST_CHOICES = 3


class Recipe(NamedTuple):
    player: str  # whose mistakes they are
    last_decisions: int | None  # how many are tried, from an item's end
    difficulty: Callable[[Any], int]  # of a view
    # The move that the screen offers unasked, which is no answer to look for.
    offered: Callable[[Any, Any], str] = lambda view, actions: ""


def offered_set(view: Any, actions: Any) -> str:
    return SetPicker(view, actions).selected.text if view.phase == PLAY else ""


RECIPES = {
    # A person can work out only the endgame.
    "chefshat": Recipe("apprentice", 4, lambda view: len(view.hand), offered_set),
    "spire": Recipe("baseline", None, lambda view: view.floor),
}


def decisions(start: Start) -> Iterator[tuple[int, Step]]:
    """Those with a real choice, each after its step. The last comes first, being the plainest."""
    rules, game, found = get_ruleset(start.ruleset), open_game(start), []
    player, most, *_ = RECIPES[start.ruleset]
    for number, action in enumerate(play_leg(start, player).actions.splitlines()):
        if game.seat == start.seat and len(game.legal_actions()) >= LEAST_CHOICES:
            found.append((number, Step(game.view(start.seat), action)))
        apply_stored(rules, game, action)
    return islice(reversed(found), most)


def has_fit_answer(start: Start, mistake: Judgement) -> bool:
    game = open_game(start)
    view = game.view(start.seat)
    if mistake.best.actions[0] == RECIPES[start.ruleset].offered(view, game.legal_actions()):
        return False
    steps = sure_steps(start.ruleset, view, start.seat, mistake.best.actions)
    is_whole = not goes_on(start.ruleset, steps[-1], start.seat)
    return is_whole and verdict_on(start.ruleset, mistake, steps).grade is Grade.SOLVED


def puzzles(ruleset: str) -> Iterator[tuple[Start, Judgement]]:
    """At most one from each item of the suite's main section."""
    suite, rules = files.read(files.find(ruleset)), get_ruleset(ruleset)
    judge: Judge = load_part(ruleset, "judge")
    for number, item in enumerate(suite.items, 1):
        if item.section != suite.sections[0].name:
            continue
        for at, step in decisions(item.start):
            # To keep a potion is seldom a line worth looking for.
            mistake = None if "potion" in step.action else judge.judge(*step)
            if not (mistake and is_clear(mistake, judge)):
                continue
            name = f"suite v{suite.version} item {number} step {at + 1}"
            start = item.start.at_position(rules.position_of(step.view))._replace(name=name)
            if has_fit_answer(start, mistake):
                print(f"{name}: {mistake.situation}; loses {mistake.loss:.2f}", flush=True)
                yield start, mistake
                break


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=RECIPES)
    game = parser.parse_args().game
    found = list(islice(puzzles(game), PUZZLES))
    found.sort(key=lambda each: RECIPES[game].difficulty(open_game(each[0]).view(each[0].seat)))
    text = json.dumps(document_of(found), default=float)
    load_part(game, "puzzles").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
