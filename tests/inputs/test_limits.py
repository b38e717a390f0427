"""Past a limit comes a refusal, with little time or memory spent."""

import json
import os
import subprocess
import sys

import pytest

from players.base import HaltError
from players.llm import transport
from tests.support.commands import PATIENCE
from tests.support.llm_games import decide
from tests.support.model_server import Reply, Server
from tests.tourney.games.spire.synergy.judging import label_file

# Runs each command line in turn, under caps on CPU time and memory.
CAPPED = """
import contextlib, io, json, resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (450_000_000, 450_000_000))
from tourney.cli.commands import execute
for line in sys.stdin:
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = execute(json.loads(line))
    print(json.dumps([status, said.getvalue()]))
"""
HUGE = "9" * 400
RUN = "run chefshat -p random"
LLM = "players add x kind=llm agent=naive control=first"
JUDGE = "synergy run --judge simulator --labels"
REFUSALS = {
    RUN + " -p random" * 500: "the most is 500",
    RUN + " -p random" * 49 + " --games 1000": "230,300,000 games are too many",
    f"{RUN} --games 10000001": "at most 10,000,000",
    f"{RUN} --games {HUGE}": "too many digits",
    f"{RUN} --seed {2**53}": "seed must be at most",
    f"{RUN} --tables 10001": "at most 10,000",
    f"{RUN} --workers 513": "512",
    f"{RUN} -o matches=1001": "at most 1,000",
    f"{RUN} -o target=1001": "at most 1,000",
    f"{RUN} --against-tournament {HUGE}": "no tournament",
    f"{RUN} -p human:{'x' * 41}": "longer than 40",
    f"{RUN} -p {'x' * 100_000}": "unknown player",
    f"{RUN} -p huge.safetensors": "larger than 500,000,000",
    "compare chefshat random search --max-games 1000001": "at most 1,000,000",
    "run huge.safetensors": "larger than 1,000,000",
    "run crowd.toml": "the most is 1,000",
    "run hybrids.toml --against p0": "more than 4 deep",
    "run nested.toml": "nested too deeply",
    "run digits.toml": "too many digits",
    "run margin.toml": "too many digits",
    "players add x kind=builtin player=search nodes=100000001": "nodes must be at most",
    "players add x kind=program command=true files=/dev/zero": "not an ordinary file",
    f"{LLM} input_price=1e308 output_price=1": "input_price must be at most",
    f"{LLM} max_tokens=1000001": "at most 1,000,000",
    f"{LLM} prompts=prompts": "larger than 1,000,000",
    f"{JUDGE} /dev/zero": "larger than 2,000,000",
    f"{JUDGE} labels.csv --hold-out huge.safetensors": "larger than 200,000,000",
    f"live --print-config --seeds {','.join(map(str, range(1001)))}": "the most is 1,000",
    "reproduce chefshat-llm -p random --matches 1000001": "1000000",
    "train chefshat --width 4097": "4096",
    **{
        f"{verb} {HUGE}": "9" * 20
        for verb in (
            *("resume", "replay", "watch", "pause", "cancel", "synergy report"),
            *(
                f"{each} --tournament"
                for each in ("games", "leaderboard", "report", "export games")
            ),
        )
    },
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("verb", ["run", pytest.param("", marks=pytest.mark.slow, id="all")])
@pytest.mark.extended
def test_every_limit_refuses_under_a_cap_on_memory_and_time(store, tmp_path, verb):
    refusals = {line: words for line, words in REFUSALS.items() if line.startswith(verb)}
    (tmp_path / "prompts").mkdir()
    for name in ("huge.safetensors", "prompts/retry.jinja"):
        with (tmp_path / name).open("wb") as sparse:
            sparse.truncate(10**10)
    label_file(tmp_path)
    for name, text in {
        "crowd": "".join(f"[players.p{number}]\n" for number in range(1001)),
        "hybrids": "".join(
            f'players.p{number} = {{kind = "hybrid", default = "p{number + 1}"}}\n'
            for number in range(999)
        ),
        "nested": "options = " + "[" * 100_000,
        "digits": "seed = " + "9" * 100_000,
        "margin": f"margin = {HUGE}",
    }.items():
        (tmp_path / f"{name}.toml").write_text(f'ruleset = "spire"\nentrants = ["random"]\n{text}')
    done = subprocess.run(
        [sys.executable, "-c", CAPPED],
        input="".join(json.dumps(line.split()) + "\n" for line in refusals),
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr[-2000:]
    outcomes = zip(refusals.items(), map(json.loads, done.stdout.splitlines()), strict=True)
    unrefused = [
        (line[:80], status, said[:200])
        for (line, words), (status, said) in outcomes
        if status != 2 or words not in said or len(said) > 1000
    ]
    assert unrefused == []
    assert store.value("SELECT count(*) FROM tournaments") == 0


def test_a_reply_is_not_read_past_its_limit():
    endless = Reply(b" " * (transport.MAX_REPLY_BYTES + 1), headers=[("Content-Length", 10**12)])
    with Server(endless) as server, pytest.raises(HaltError, match="over 16,000,000 bytes"):
        decide(server)
