"""The simulator judge's workers and cache, and `tourney synergy explain`."""

import gzip
import json
from concurrent.futures import Future

import pytest
from typer.testing import CliRunner

from players.spire.synergy.verdict import judge, judge_all
from rulesets.errors import UnknownNameError
from tourney.cli.games.synergy.commands import cli
from tourney.games.spire.synergy import simulator
from tourney.games.spire.synergy.cards import STUDY_CARDS

PAIRS = [("Bash", "Heavy Blade"), ("Heavy Blade", "Bash"), ("Clash", "Defend_R")]


class InProcess:
    """A pool that spares a test the start of a process."""

    def __init__(self):
        self.measured = []

    def submit(self, job, pairs):
        self.measured += pairs
        future = Future()
        future.set_result(job(pairs))
        return future

    def close(self):
        pass


@pytest.fixture
def pool(monkeypatch):
    pool = InProcess()
    monkeypatch.setattr(simulator, "WorkerPool", lambda size: pool)
    return pool


def verdicts(saves, pairs, progress=lambda done, total: None):
    return simulator.verdicts(saves, pairs, 1, progress)


def test_workers_and_the_cache_give_what_this_process_does(saves):
    heard = []
    found = verdicts(saves, PAIRS + PAIRS, lambda *counts: heard.append(counts))
    assert found == simulator.cached_verdicts(saves) == judge_all(PAIRS)
    assert [each.label for each in found.values()] == [1, 0, -1]
    assert heard == [(0, 3), (3, 3)]


def test_a_pair_is_measured_once_for_a_version_of_the_rules_and_method(saves, pool, monkeypatch):
    verdicts(saves, PAIRS[:2])
    verdicts(saves, PAIRS[1:])
    assert verdicts(saves, PAIRS) == judge_all(PAIRS)
    assert pool.measured == PAIRS
    monkeypatch.setattr(simulator, "FINGERPRINT", "another")
    verdicts(saves, PAIRS)
    assert pool.measured == PAIRS * 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-20],
        lambda content: content[:40] + bytes([content[40] ^ 1]) + content[41:],
        lambda content: gzip.compress(b'{"another": "shape"}'),
        lambda content: gzip.compress(b'[[["\xff", "Bash"], [null]]]'),
    ],
)
def test_a_damaged_cache_is_measured_again(saves, pool, damage):
    verdicts(saves, PAIRS)
    file = simulator.cache_file(saves)
    file.write_bytes(damage(file.read_bytes()))
    assert verdicts(saves, PAIRS) == simulator.cached_verdicts(saves) == judge_all(PAIRS)


def test_a_cache_that_cannot_be_written_loses_no_verdict(saves, pool):
    saves.folder.mkdir()
    simulator.cache_file(saves).parent.touch()
    assert verdicts(saves, PAIRS) == judge_all(PAIRS)


def test_an_interruption_keeps_what_was_measured(saves, pool):
    def interrupt(done, total):
        if done:
            raise KeyboardInterrupt

    pairs = [("Bash", card) for card in STUDY_CARDS[:20]]
    with pytest.raises(KeyboardInterrupt):
        verdicts(saves, pairs, interrupt)
    kept = list(simulator.cached_verdicts(saves))
    assert 0 < len(kept) < len(pairs) and kept == pairs[: len(kept)]


def test_explain_gives_the_verdict_and_what_was_measured():
    said = CliRunner().invoke(cli, ["explain", "defend", "ENTRENCH"]).stdout
    assert said.startswith(
        "Defend, then Entrench: synergy\nPlayed in one turn, the pair gives +5.0"
    )
    assert "Entrench: Double your Block." in said
    document = json.loads(CliRunner().invoke(cli, ["explain", "Clash", "Defend", "--json"]).stdout)
    assert (document["label"], document["reason"]) == (-1, judge(*PAIRS[2]).reason)
    assert document["ways"]["together"]["worth"] == document["worth"] < 0


def test_explain_names_the_nearest_card():
    error = CliRunner().invoke(cli, ["explain", "Bash", "Heavy Blad"]).exception
    assert isinstance(error, UnknownNameError) and "Heavy Blade" in str(error)


def test_explain_takes_any_colour():
    said = CliRunner().invoke(cli, ["explain", "rushdown", "Eruption"]).stdout
    assert said.startswith("Rushdown, then Eruption: synergy")
    assert isinstance(
        CliRunner().invoke(cli, ["explain", "Zap+", "Zap"]).exception, UnknownNameError
    )
