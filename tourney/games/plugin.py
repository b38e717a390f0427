"""All that the host knows of a game. docs/adding-a-game.md has a worked example.

The layers below ask for a part by its name, with `rulesets.plugins.load_part`. Every bot's
process imports this module, so it imports the types of the parts only to check them.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from rulesets.game import AnyRuleset, MatchResult

if TYPE_CHECKING:
    from pathlib import Path

    from textual.screen import Screen

    from players.catalog import Catalog
    from players.judge import Judge
    from players.llm.agent import Agents
    from players.trained.policy import PolicyReader
    from tourney.core.start import Start
    from tourney.results.bench.design import SuiteDesign
    from tourney.results.career.base import Career
    from tourney.results.challenges.daily import DailySetup
    from tourney.results.findings import ReadFindings
    from tourney.results.real_checks import CheckRealRun
    from tourney.results.replay.frames import Replay
    from tourney.results.replay.run_comparison import CompareRuns
    from tourney.results.standings.profile import DrawFigures
    from tourney.running.importing import Importer
    from tourney.training.course import MakeCourse
    from tourney.tui.play.screen import PlayScreen
    from tourney.tui.replay.parts import RunsScreen, Stage
    from tourney.tui.shell.base import Place

T = TypeVar("T")
# A function that imports a part and returns it, so that a command pays only for the parts it uses.
Part: TypeAlias = Callable[[], T | None]


def _absent() -> None:
    return None


class Plugin(NamedTuple):
    """What a package registers under the entry point `tourney.games`. Only `ruleset` is needed."""

    ruleset: Callable[[], AnyRuleset]
    # The built-in players. Without them there is one, `random`.
    players: "Part[Catalog]" = _absent
    # The ways to ask a language model for a move. Without them there is one, `plain`.
    agents: "Part[Agents]" = _absent
    # How a checkpoint becomes a player.
    policy: "Part[PolicyReader]" = _absent
    # How `tourney train` makes a checkpoint.
    course: "Part[MakeCourse]" = _absent
    # How a log becomes frames, and a frame lines of text. A `SimpleGame` needs none.
    replay: "Part[Replay]" = _absent
    # How a seat's matches went, in a few words such as "died on floor 16". Without it, the score.
    outcome: Part[Callable[[Sequence[MatchResult]], str]] = _absent
    # The game's own figures on a player's page.
    figures: "Part[DrawFigures]" = _absent
    # What a person's profile says of their games, and which level they should play next.
    career: "Part[type[Career]]" = _absent
    # The game's own reading of some tournaments from starts, and of races against imported runs.
    findings: "Part[ReadFindings]" = _absent
    # What values a decision, for reviews and hints.
    judge: "Part[Judge]" = _absent
    # How a suite's items are made and scored. Without it, they are plain games on fresh seeds.
    suites: "Part[SuiteDesign]" = _absent
    # The file of puzzles for a newcomer. A game with a judge has puzzles from reviews without it.
    puzzles: "Part[Path]" = _absent
    # A folder with the bodies of the starter kit's `choose`: choose.py.jinja and choose.js.jinja.
    starter: "Part[Path]" = _absent
    # A game that teaches the rules, which is offered before a person's first. Its `source` is
    # "tutorial", and the teaching is up to `play_screen`.
    tutorial: "Part[Start]" = _absent
    # Two runs of a race side by side, to say where they parted.
    compare_runs: "Part[CompareRuns]" = _absent
    # Replays a run of the original game on our engine, from its transcript, for `verify`.
    check_real_run: "Part[CheckRealRun]" = _absent
    # The screen on which a person plays. Without it, the app shows the view and actions as text.
    play_screen: "Part[type[PlayScreen]]" = _absent
    # What draws the frames of `replay` in the app. Without it, they are shown as text.
    stage: "Part[type[Stage]]" = _absent
    # A comparison of the runs of a race, from which one is chosen to replay.
    runs_screen: "Part[type[RunsScreen]]" = _absent
    # A screen on which to try out variations of a fight or match, given a start of it.
    lab: "Part[Callable[[Start], Screen[None]]]" = _absent
    # The game's own entries in the app's menu, each under a name.
    places: "Part[Mapping[str, Place]]" = _absent
    # How `tourney import` reads the files in which the original game records a person's runs.
    importer: "Part[Importer]" = _absent
    # The options and the built-in rivals of a date's daily game. Without it, there is none.
    daily: "Part[DailySetup]" = _absent
