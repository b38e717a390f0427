"""Chef's Hat as a plug-in. Each function imports its part when the host first needs it."""

from pathlib import Path
from typing import TYPE_CHECKING, Final

from rulesets.game import AnyRuleset
from tourney.games.plugin import Plugin

if TYPE_CHECKING:
    from players.catalog import Catalog
    from players.judge import Judge
    from players.llm.agent import Agents
    from players.trained.policy import PolicyReader
    from tourney.core.start import Start
    from tourney.results.bench.design import SuiteDesign
    from tourney.results.career.base import Career
    from tourney.results.challenges.daily import DailySetup
    from tourney.results.replay.frames import Replay
    from tourney.results.standings.profile import DrawFigures
    from tourney.training.course import MakeCourse
    from tourney.tui.play.screen import PlayScreen
    from tourney.tui.replay.parts import Stage


def _ruleset() -> AnyRuleset:
    from rulesets.chefshat import RULESET

    return RULESET


def _players() -> "Catalog":
    from players.chefshat import CATALOG

    return CATALOG


def _agents() -> "Agents":
    from players.chefshat.llm import AGENTS, PROMPTS
    from players.llm.agent import Agents

    return Agents(AGENTS, PROMPTS)


def _policy() -> "PolicyReader":
    from players.chefshat import policy

    return policy


def _course() -> "MakeCourse":
    from tourney.games.chefshat.training.course import ChefsHatCourse

    return ChefsHatCourse


def _replay() -> "Replay":
    from tourney.games.chefshat import frames

    return frames


def _figures() -> "DrawFigures":
    from tourney.games.chefshat.figures import figures

    return figures


def _career() -> "type[Career]":
    from tourney.games.chefshat.career import ChefsHatCareer

    return ChefsHatCareer


def _judge() -> "Judge":
    from players.chefshat.judge import JUDGE

    return JUDGE


def _suites() -> "SuiteDesign":
    from tourney.games.chefshat.suite.design import ChefsHatSuites

    return ChefsHatSuites("chefshat")


def _play_screen() -> "type[PlayScreen]":
    from tourney.games.chefshat.tui.screen import TableScreen

    return TableScreen


def _stage() -> "type[Stage]":
    from tourney.games.chefshat.tui.replay import TableStage

    return TableStage


def _daily() -> "DailySetup":
    return lambda day: ({}, ("apprentice", "larger-value", "champion"))


def _puzzles() -> Path:
    return Path(__file__).with_name("puzzles.json.gz")


def _starter() -> Path:
    return Path(__file__).with_name("starter")


def _tutorial() -> "Start":
    from tourney.games.chefshat.tui.lessons import GUIDED

    return GUIDED


PLUGIN: Final = Plugin(
    ruleset=_ruleset,
    players=_players,
    agents=_agents,
    policy=_policy,
    course=_course,
    replay=_replay,
    figures=_figures,
    career=_career,
    judge=_judge,
    suites=_suites,
    daily=_daily,
    puzzles=_puzzles,
    starter=_starter,
    tutorial=_tutorial,
    play_screen=_play_screen,
    stage=_stage,
)
