"""`tourney synergy`, against scripted servers."""

import json
import os
import signal
from collections import Counter
from itertools import product

import pytest

from players.spire.synergy.verdict import judge as simulate
from tests.support.model_server import HANG, Server, completion, status
from tests.tourney.games.spire.synergy.judging import (
    FIRSTS,
    LABELS,
    Bench,
    asked,
    full_reply,
    label_file,
    oracle,
    sceptic,
)
from tourney.games.spire.synergy.judges import holding
from tourney.games.spire.synergy.labels import read_labels
from tourney.games.spire.synergy.prompt import question
from tourney.planning.player_files import add_player, remove_player
from tourney.store import synergy

PRICES = {"input_price": 1.0, "output_price": 2.0}
BEST = ("Bash", "Heavy Blade")


@pytest.fixture
def bench(saves, tmp_path, capsys):
    return Bench(saves, tmp_path, capsys)


@pytest.fixture
def server():
    with Server(then=oracle) as serving:
        yield serving


def test_a_run_reports_what_a_hand_calculation_gives(bench, server, store):
    def patchy(seen):
        pair = asked(seen)
        if pair == ("Flex", "Bash"):
            return "I would rather not say."
        if pair == BEST:
            reply = full_reply(pair, 0).replace("Deal 8", "Deal 9")
            return completion(reply, reasoning="[/INST] \x1b[2J musing")
        return "1" if pair == ("Clash", "Bash") else oracle(seen)

    server.then = patchy
    bench.define(server, agent="combat", **PRICES)
    outcome = bench.run("--json")
    document = outcome.json
    assert document["confusion"] == [[3, 1, 0], [1, 7, 0], [0, 0, 2]]
    assert document["f1"] == {"positive": 0.75, "none": 0.875, "negative": 1}
    keys = ("pairs", "macro_f1", "accuracy", "invalid", "calls")
    assert [document[key] for key in keys] == [15, 0.875, 12 / 14, 1 / 15, 17]
    assert document["errors"] == {
        "description": {"all": 1, "wrong": 1},
        "skipped_section": {"all": 1, "wrong": 1},
    }
    assert outcome.err.startswith("Estimate for llm: 15 to 45 calls")
    # The context and the eight examples are the same messages each time, and are stored once.
    assert len({json.dumps(seen.body["messages"][:17]) for seen in server.requests}) == 1
    assert store.value("SELECT count(*) FROM messages") == 17 + 15 + 2 * 2

    report = " ".join(bench("report").out.split())
    assert "this run 0.88 0.75 0.88 1.00 0.86 6.7% GPT-4o 0.56 0.65 0.88 0.16 0.81" in report
    assert "public file has fewer" in report
    assert "Under 10 pairs are positive or none or negative." in report
    assert document["intervals"]["f1"] == dict.fromkeys(["positive", "none", "negative"])
    wrong = bench("answers").out
    assert wrong.count("===") == 3
    assert "Bash → Heavy Blade · labelled positive, answered none · description error" in wrong
    assert "[/INST] \ufffd[2J musing" in wrong
    assert wrong.count("I would rather not say.") >= 3
    (only,) = bench("answers", "--card", "flex", "--json").json
    assert (only["second"], only["predicted"], len(only["calls"])) == ("Bash", None, 3)
    assert "You judge pairs" in bench("answers", "--pair", "bash,bash", "--prompts").out


def test_the_switches_reach_the_model_and_the_checked_answer_counts(bench, server):
    def second_thoughts(seen):
        pair = asked(seen)
        if not seen.question.startswith("Now check") and "not accepted" not in seen.question:
            return full_reply(pair, 0, as_json=True)
        if pair == BEST:
            return completion("{", "length")
        return full_reply(pair, 1, as_json=True) if pair == ("Flex", "Bash") else oracle(seen)

    server.then = second_thoughts
    bench.define(server)
    flags = ("--keyword", " synergy ", "--json-answer", "--self-check", "--no-examples", "--json")
    outcome = bench.run(*flags)
    assert outcome.json["self_check"] == {"changed": 6, "corrected": 5, "spoiled": 1, "failed": 1}
    assert (outcome.json["accuracy"], outcome.json["invalid"]) == (13 / 15, 0)
    assert "30 to 90 calls" in outcome.err
    body = server.requests[0].body
    assert [message["role"] for message in body["messages"]] == ["system", "user"]
    assert "positive synergy" in body["messages"][0]["content"]
    assert body["response_format"]["json_schema"]["schema"]["required"][-1] == "score"
    assert 'llm ("synergy", JSON, self-check, no examples)' in bench("leaderboard").out


def test_a_limit_holds_and_nothing_is_paid_for_twice(bench, server):
    server.delay = 0.01
    bench.define(server, concurrency=3, **PRICES)
    # An odd limit leaves a pair between its answer and its check.
    stopped = bench.run("--self-check", "--max-calls", 7)
    assert (stopped.status, stopped.out, len(server.requests)) == (1, "", 7)
    assert "To go on: tourney synergy resume 1 --max-calls 7" in stopped.err
    (board,) = bench("leaderboard", "--json").json
    assert (board["judges"], len(board["unfinished"])) == ([], 1)
    assert "Unfinished" in bench("report").out
    assert bench("resume").status == bench.run("--self-check").status == 1
    assert len(server.requests) == 7
    assert "pass --max-cost 0.01" in bench("resume", "--max-calls", 99, "--max-cost", 0.01).err
    bench.labels.rename(moved := bench.labels.with_name("moved.csv"))
    assert bench("resume", "--max-cost", 1, "--json").json["macro_f1"] == 1
    bench.labels = moved
    assert bench.run("--self-check", "--json").json["calls"] == len(server.requests) == 30
    assert 1 < server.most_in_flight <= 3


@pytest.mark.skipif(os.name == "nt", reason="it sends itself a POSIX signal")
def test_ctrl_c_does_not_wait_for_the_model_and_keeps_the_answers(bench, server):
    def interrupt(seen):
        os.kill(os.getpid(), signal.SIGINT)
        return HANG

    server.script += [oracle, oracle, interrupt]
    bench.define(server, concurrency=1, deadline=86_400)
    stopped = bench.run("--sample", 5)
    assert (stopped.status, stopped.err.splitlines()[-1][-16:]) == (130, "synergy resume 1")
    assert bench("resume", 1, "--json").json["pairs"] == 5
    assert len(server.requests) == 5 + 1


def test_server_trouble_is_never_an_invalid_answer(bench, server):
    server.script += [status(429, retry_after=0), oracle, status(401)]
    bench.define(server, concurrency=1)
    stopped = bench.run("--sample", 3)
    assert stopped.status == 1
    assert "HTTP 429: no · attempt 2" in stopped.err
    assert "api_key_env" in stopped.err.splitlines()[-1]
    remove_player(bench.saves, "llm")
    bench.define(server, temperature=0.5)
    assert "'llm' has changed since synergy run 1 began" in bench("resume").err
    remove_player(bench.saves, "llm")
    bench.define(server, concurrency=2)
    assert bench("resume", "--json").json["invalid"] == 0


def test_one_process_at_a_time_works_on_a_run(bench, server, store):
    bench.define(server)
    bench.run("--max-calls", 0)
    with holding(store, synergy.get(store, 1)):
        assert "synergy run 1 is already running" in bench("resume").err
    assert not server.requests


@pytest.mark.parametrize(
    ("judge", "flags", "cause"),
    [
        ("simulater", [], "the nearest is 'simulator'"),
        ("bot", [], "'bot' cannot judge"),
        ("keyless", [], "NO_SUCH_VARIABLE"),
        ("llm", ["--max-cost", 1], "--max-cost needs input_price"),
        ("llm", ["--keyword", " "], "--keyword must be"),
        ("simulator", ["--self-check"], "do not apply: self-check"),
    ],
)
def test_bad_input_is_refused_before_anything_is_stored(bench, server, judge, flags, cause):
    bench.define(server)
    bench.define(server, "keyless", api_key_env="NO_SUCH_VARIABLE")
    add_player(bench.saves, "bot", {"kind": "builtin", "player": "random"})
    outcome = bench.run(*flags, judge=judge)
    assert (outcome.status, bench.saves.database.exists()) == (
        1 if judge == "keyless" else 2,
        False,
    )
    assert cause in outcome.err


def test_only_runs_on_the_same_labelled_pairs_are_ranked_together(bench, server, tmp_path):
    def nearly(seen):
        return sceptic(seen) if asked(seen) == BEST else oracle(seen)

    def mute(seen):
        return "" if asked(seen)[0] == "Flex" else oracle(seen)

    for judge in (sceptic, mute, nearly, oracle):
        server.then = judge
        bench.define(server, judge.__name__, retries=0)
        bench.run(judge=judge.__name__)
        # The same labels in another order and under another name are the same set.
        bench.labels = label_file(tmp_path, dict(reversed(LABELS.items())), "again.csv")
    bench.run("--sample", 3, judge="oracle")
    bench.labels = label_file(tmp_path, LABELS | {BEST: 0})
    bench.run("--max-calls", 0, judge="oracle")
    relabelled, sample, whole = bench("leaderboard", "--json").json
    assert [(each["judge"], each["rank"], each["behind_first"]) for each in whole["judges"]] == [
        ("oracle", 1, False),
        ("nearly", 2, False),
        ("sceptic", 3, False),
        ("mute", None, False),
    ]
    assert sample["title"] == "Set 2 · 3 of the 15 pairs of again.csv, by seed 0"
    assert (len(sample["judges"]), len(relabelled["unfinished"])) == (1, 1)


@pytest.mark.extended
def test_a_judge_is_told_from_the_first_once_each_class_has_ten_pairs(bench, server, tmp_path):
    cards = [*FIRSTS, "Heavy Blade"]
    labels = {pair: number % 3 - 1 for number, pair in enumerate(product(cards, cards))}
    right = {question(pair): str(label) for pair, label in labels.items()}
    bench.labels = label_file(tmp_path, labels)
    for name, judge in {
        "knowing": lambda seen: right[seen.question],
        "doubting": lambda seen: "0",
    }.items():
        server.then = judge
        bench.define(server, name, patience=5)
        bench.run(judge=name)
    (board,) = bench("leaderboard", "--json").json
    assert [each["behind_first"] for each in board["judges"]] == [False, True]


def test_chosen_answers_are_exported_as_they_were_asked_and_can_be_held_out(
    bench, server, tmp_path
):
    flawed = {BEST: full_reply(BEST, 0), ("Bash", "Bash"): "1"}
    server.then = lambda seen: flawed.get(asked(seen)) or oracle(seen)
    bench.define(server)
    bench.run("--keyword", "interplay")

    def export(name, *flags):
        outcome = bench("export", "--out", tmp_path / name, *flags)
        assert outcome.status == 0, outcome.err
        lines = (tmp_path / name).read_text().splitlines()
        return [json.loads(line)["messages"] for line in lines], outcome.err

    examples, _ = export("all.jsonl")
    assert [example[1:] for example in examples] == [
        [
            {"role": "user", "content": question(pair)},
            {"role": "assistant", "content": full_reply(pair, LABELS[pair])},
        ]
        for pair in read_labels(bench.labels)
        if pair not in flawed
    ]
    assert examples[0][0] == server.requests[0].body["messages"][0]
    some, _ = export("some.jsonl", "--count", 6)
    assert Counter(each[2]["content"].split()[-1] for each in some) == {"1": 2, "0": 2, "-1": 2}
    named, said = export("named.jsonl", "--pair", "bash,heavy blade")
    assert (len(named), "in 1 of them the answer is not the label" in said) == (1, True)
    assert "exists already" in bench("export", "--out", tmp_path / "all.jsonl").err
    assert "no marked answer" in bench("export", "--marked", "--out", tmp_path / "x").err

    server.requests.clear()
    assert bench.run("--hold-out", tmp_path / "all.jsonl", "--json").json["pairs"] == 2
    assert set(map(asked, server.requests)) == set(flawed)
    assert "line 1: it is not an example" in bench.run("--hold-out", bench.labels).err
    (tmp_path / "empty.jsonl").write_text("\n")
    assert "empty.jsonl is empty" in bench.run("--hold-out", tmp_path / "empty.jsonl").err


def test_the_simulator_judges_too_and_gives_its_reasons(bench, tmp_path):
    bench.labels = label_file(tmp_path, {BEST: 1, ("Flex", "Heavy Blade"): 0})
    document = bench.run("--workers", 1, "--json", judge=" Simulator").json
    assert (document["confusion"][:2], document["errors"]) == ([[1, 0, 0], [1, 0, 0]], None)
    (wrong,) = bench("answers", "--json").json
    assert (wrong["first"], wrong["text"]) == ("Flex", simulate("Flex", "Heavy Blade").reason)
    assert "has already judged" in bench.run("--seed", 5, judge="simulator").err
    assert "writes no replies" in bench("export", "--out", tmp_path / "x").err
