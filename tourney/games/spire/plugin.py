"""The Spire as a plug-in. Each function imports its part when the host first needs it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Final

from rulesets.game import AnyRuleset, MatchResult
from tourney.games.plugin import Plugin

if TYPE_CHECKING:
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


def _ruleset() -> AnyRuleset:
    from rulesets.spire import RULESET

    return RULESET


def _players() -> "Catalog":
    from players.spire import CATALOG

    return CATALOG


def _agents() -> "Agents":
    from players.llm.agent import Agents
    from players.spire.llm import AGENTS, PROMPTS

    return Agents(AGENTS, PROMPTS)


def _policy() -> "PolicyReader":
    from players.spire import policy

    return policy


def _course() -> "MakeCourse":
    from tourney.games.spire.training.course import SpireCourse

    return SpireCourse


def _replay() -> "Replay":
    from tourney.games.spire import frames

    return frames


def _outcome() -> Callable[[Sequence[MatchResult]], str]:
    from tourney.games.spire.frames import outcome

    return outcome


def _figures() -> "DrawFigures":
    from tourney.games.spire.figures import figures

    return figures


def _career() -> "type[Career]":
    from tourney.games.spire.career import SpireCareer

    return SpireCareer


def _judge() -> "Judge":
    from players.spire.judge import SpireJudge

    return SpireJudge()


def _compare_runs() -> "CompareRuns":
    from tourney.games.spire.floor_comparison import compare_runs

    return compare_runs


def _findings() -> "ReadFindings":
    from tourney.games.spire import race_findings
    from tourney.games.spire.lab import wording as lab

    return lambda store, standings: (
        lab.read_findings if standings.pool.has_starts else race_findings.read_findings
    )(store, standings)


def _check_real_run() -> "CheckRealRun":
    from tourney.games.spire.realgame.checking.check import check_run

    return check_run


def _play_screen() -> "type[PlayScreen]":
    from tourney.games.spire.tui.screen import RunScreen

    return RunScreen


def _stage() -> "type[Stage]":
    from tourney.games.spire.tui.replay import RunStage

    return RunStage


def _runs_screen() -> "type[RunsScreen]":
    from tourney.games.spire.tui.runs import HpByFloor

    return HpByFloor


def _lab() -> "Callable[[Start], Screen[None]]":
    from tourney.games.spire.tui.lab.form import FightLab

    return FightLab


def _places() -> "Mapping[str, Place]":
    from tourney.games.spire.tui.places import PLACES

    return PLACES


def _importer() -> "Importer":
    from tourney.games.spire.imported import importer

    return importer


def _suites() -> "SuiteDesign":
    from tourney.games.spire.suite.design import SpireSuite

    return SpireSuite("spire")


def _daily() -> "DailySetup":
    from tourney.games.spire.daily import setup

    return setup


def _puzzles() -> Path:
    return Path(__file__).with_name("puzzles.json.gz")


def _starter() -> Path:
    return Path(__file__).with_name("starter")


PLUGIN: Final = Plugin(
    ruleset=_ruleset,
    players=_players,
    agents=_agents,
    policy=_policy,
    course=_course,
    replay=_replay,
    outcome=_outcome,
    figures=_figures,
    career=_career,
    findings=_findings,
    judge=_judge,
    compare_runs=_compare_runs,
    check_real_run=_check_real_run,
    play_screen=_play_screen,
    stage=_stage,
    runs_screen=_runs_screen,
    lab=_lab,
    places=_places,
    importer=_importer,
    suites=_suites,
    daily=_daily,
    puzzles=_puzzles,
    starter=_starter,
)
