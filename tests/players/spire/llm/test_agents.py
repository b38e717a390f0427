import json
import re

import pytest

from players.spire import BUILTINS
from players.spire.baseline import Baseline
from players.spire.chance import sensible_actions
from players.spire.llm.names import CardNames
from players.spire.llm.orders import orders_of
from rulesets.errors import InputError
from rulesets.spire import RULESET
from rulesets.spire.view import CONTEXTS
from tests.players.spire.llm.playing import OFFLINE, Scripted, entrant, fight, race
from tests.support.commands import command
from tests.support.llm_games import resume, standing
from tests.support.model_server import Server, completion
from tourney.core.spending import Limits
from tourney.core.updates import LegId
from tourney.planning.player_files import add_player
from tourney.results.verify import verify
from tourney.store import calls, games
from tourney.util.errors import TourneyError

GIVEN_TO_THE_MODEL = {
    "monolithic": set(CONTEXTS),
    "memory": set(CONTEXTS),
    "combat": {"fight"},
    "modular": set(CONTEXTS) - {"map"},
}
# On it, always taking the first action meets every context within a few floors.
SEED = 37


def first_in_words(seen):
    return f"I have thought it over.\nAnswer: {seen.options[0].partition(' ')[2]}"


def last_in_words(seen):
    return f"Answer: {seen.options[-1].partition(' ')[2]}"


def soon_dead(seen):
    """It gives up fighting once it has been in every kind of room."""
    floor = int(re.search(r"^Act \d, floor (\d+)", seen.question, re.MULTILINE)[1])
    return (
        last_in_words(seen) if floor > 6 and "Enemies:" in seen.question else first_in_words(seen)
    )


@pytest.mark.parametrize("agent", GIVEN_TO_THE_MODEL)
@pytest.mark.extended
def test_an_agent_finishes_a_run_and_asks_in_its_own_contexts(agent, store, saves):
    with Server(then=soon_dead) as server:
        table = server.player(agent=agent, patience=0)
        assert race(store, saves, {"llm": table}, seed=SEED).finished
    assert verify(store).problems == []
    assert standing(store).faults == 0
    asked = {each.step: each.call for each in calls.of_leg(store, LegId(1, 1, 0))}
    assert len(asked) == len(server.requests)
    game = RULESET.new_game({"ascension": 0, "acts": 1}, games.get(store, 1).seed, logging=False)
    fixed_texts = {}
    for step, text in enumerate(games.legs(store, 1)[0][0]):
        view, actions = game.view(), game.legal_actions()
        if len(orders_of(view, sensible_actions(view, actions), CardNames())) > 1:
            own = fixed_texts.setdefault(view.context, set())
            if view.context in GIVEN_TO_THE_MODEL[agent]:
                own.add(asked.pop(step).messages[0])
            else:
                assert text == Baseline().choose(view, actions).text
        game.apply(RULESET.parse_action(text))
    assert not asked and set(fixed_texts) == set(CONTEXTS)
    assert len(set().union(*fixed_texts.values())) == (5 if agent == "modular" else 1)


@pytest.mark.parametrize("length", [0, 2, 10])
def test_memory_holds_the_latest_decisions(length):
    agent = Scripted(agent="memory", memory=length)
    for hp in range(1, 6):
        prompt = agent.prompt(*fight(["Bash"], hp=hp))
    remembered = re.findall(r"turn 1, (\d) HP.* You: play Bash on Cultist", prompt)
    assert remembered == ["1", "2", "3", "4"][max(0, 4 - length) :]


@pytest.mark.extended
def test_a_resumed_run_sends_what_an_unbroken_one_does(store, saves):
    """The second decision is replaced, and the first session ends within the fifth."""

    def sent(tournament, *limits):
        good = "Answer: [A]"
        with Server(good, "", "", good, good, completion("", "length")) as server:
            table = server.player(agent="memory", hide_names=True, shuffle=True, retries=1)
            with pytest.raises(TourneyError, match="max-calls"):
                race(store, saves, {"llm": table}, limits=Limits(max_calls=limits[0]))
            for limit in limits[1:]:
                with pytest.raises(TourneyError, match="max-calls"):
                    resume(store, tournament, Limits(max_calls=limit))
        return [each.body for each in server.requests]

    unbroken = sent(1, 9)
    assert len(unbroken) == 9 and unbroken[-1]["messages"][1]["content"].count("\n- Floor") >= 6
    assert sent(2, 6, 9) == unbroken


@pytest.mark.parametrize(("answer", "reply"), [("schema", '{"answer": "B"}'), ("prefill", "B]")])
def test_an_answer_can_be_a_letter(answer, reply):
    agent = Scripted(reply, answer=answer)
    assert agent.player.choose(*fight(("Bash", "Defend_R"))).text == "play 2"
    (request,) = agent.requests
    assert request.schema if answer == "schema" else request.messages[-1].content == "["
    with pytest.raises(InputError, match="needs answer = 'text'"):
        entrant(OFFLINE | {"answer": answer, "command": "model"})


def test_a_new_baseline_makes_new_players_of_those_that_use_it(monkeypatch):
    def fingerprints():
        return {each: entrant(OFFLINE | {"agent": each}).fingerprint for each in GIVEN_TO_THE_MODEL}

    before = fingerprints()
    monkeypatch.setitem(BUILTINS, "baseline", BUILTINS["baseline"]._replace(version=-1))
    changed = {agent for agent, now in fingerprints().items() if now != before[agent]}
    assert changed == {"combat", "modular"}


def test_a_check_reaches_the_model_with_edited_prompts(saves, capsys, tmp_path):
    with Server(then=first_in_words) as server:
        add_player(saves, "llm", server.player(agent="combat"))
        assert command(capsys, "players", "prompts", "llm", tmp_path / "mine").status == 0
        (tmp_path / "mine" / "general.jinja").write_text("Be bold.")
        add_player(saves, "bold", server.player(agent="combat", prompts=str(tmp_path / "mine")))
        checked = command(capsys, "players", "check", "bold")
    assert checked.status == 0 and "move: play" in checked.out
    (request,) = server.requests
    assert "Be bold." in json.dumps(request.body) and "Enemies:" in checked.out
