"""Challenge codes: what they hold, how they may be typed, and what is refused."""

from random import Random

import pytest

from players.kinds.builtin import builtins_of
from rulesets import get_ruleset
from rulesets.errors import InputError
from tests.support.challenges import RUN, TABLE, challenge, played, resign
from tests.support.commands import command
from tourney.planning.experiment import casual_game, make_plan
from tourney.planning.player_files import add_player
from tourney.results.challenges.codes import code_of, looks_like_code, read_code
from tourney.tui.shell.preferences import Preferences

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
RIVALS = ("baseline", "search")
QUICK = challenge("spire", 2**53 - 1, RIVALS)


@pytest.mark.parametrize(
    "wanted",
    [
        RUN,
        TABLE,
        QUICK,
        challenge("spire", 0, ()),
        challenge("spire", -(2**63), RIVALS, luck="game", ascension=20, acts=4, character="defect"),
        challenge("chefshat", 9, ("champion",) * 3, variant="gym", target=15),
    ],
)
def test_a_code_gives_its_challenge_back(wanted):
    assert read_code(code_of(wanted)) == wanted


def test_a_code_that_was_given_out_keeps_its_meaning(monkeypatch):
    """This fails if an option, a choice or a built-in is put in ahead of another."""
    monkeypatch.setattr(get_ruleset("spire"), "version", 2)
    monkeypatch.setattr(get_ruleset("spire"), "revisions", {})
    run = challenge("spire", 0, RIVALS, luck="game")
    assert read_code("SPIRE-DTD6-KBDN-933V-NKNC")._replace(seed=0) == run


def test_a_quick_runs_code_is_short():
    assert len(code_of(QUICK).replace("-", "").removeprefix("SPIRE")) <= 20


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        lambda code: code.replace("-", " "),
        lambda code: code.replace("-", ""),
        lambda code: "\u00a0“" + code.replace("-", "\N{EN DASH}") + "”.\n",
        lambda code: code[:5] + code[5:].replace("0", "o").replace("1", "l"),
        lambda code: f"Spire: died on floor 3. Your turn: tourney play {code}",
    ],
)
def test_it_may_be_typed_in_any_way(typed):
    wanted = next(
        each
        for seed in range(1000)
        if {"0", "1"} <= set(code_of(each := QUICK._replace(seed=seed)))
    )
    assert looks_like_code(typed(code_of(wanted))) and read_code(typed(code_of(wanted))) == wanted


def test_every_wrong_swapped_or_missing_character_is_noticed():
    body = code_of(QUICK).replace("-", "").removeprefix("SPIRE")
    places = range(len(body))
    typos = {body[:at] + digit + body[at + 1 :] for at in places for digit in DIGITS}
    typos |= {body[:at] + body[at : at + 2][::-1] + body[at + 2 :] for at in places}
    typos |= {body[:at] + body[at + 1 :] for at in places} | {body[:at] for at in places}
    for typo in typos - {body}:
        with pytest.raises(InputError, match="has a typo"):
            read_code(f"SPIRE{typo}")
    with pytest.raises(InputError, match="has a typo"):
        read_code(f"CHEFSHAT{body}")


@pytest.mark.parametrize(("change", "words"), [(1, "you need"), (-1, "its maker needs")])
def test_other_rules_are_named(monkeypatch, change, words):
    rules = get_ruleset("spire")
    with monkeypatch.context() as patch:
        patch.setattr(rules, "version", rules.version + change)
        code = code_of(RUN)
    with pytest.raises(InputError, match=f"version {rules.version + change} of.*{words} a later"):
        read_code(code)


def test_a_changed_rival_spoils_a_table_and_no_race(monkeypatch):
    table, run = code_of(TABLE), code_of(RUN)
    for builtins in map(builtins_of, ("chefshat", "spire")):
        monkeypatch.setitem(builtins, "random", builtins["random"]._replace(version=99))
    assert read_code(run) == RUN
    with pytest.raises(InputError, match="other options or built-in players"):
        read_code(table)


@pytest.mark.parametrize(
    "forged",
    [
        RUN._replace(rivals=("search", "search")),
        RUN._replace(seat=1),
        RUN._replace(options={**RUN.options, "ascension": 21}),
        TABLE._replace(rivals=TABLE.rivals[:2]),
        TABLE._replace(seat=4),
    ],
)
def test_a_sound_check_does_not_make_nonsense_a_challenge(forged):
    with pytest.raises(InputError, match="cannot give the same game"):
        read_code(code_of(forged))


@pytest.mark.extended
def test_noise_that_passes_the_check_is_refused_or_names_only_built_ins(monkeypatch):
    monkeypatch.setattr("tourney.results.challenges.codes.MODULUS", 1)
    random, refused = Random(1), 0
    for _ in range(3000):
        text = random.choice(["SPIRE", "CHEFSHAT"]) + "".join(random.choices(DIGITS, k=20))
        try:
            found = read_code(text)
            assert set(found.rivals) <= set(builtins_of(found.ruleset))
        except InputError as error:
            refused += "cannot give the same game" in str(error)
    assert refused > 1000


@pytest.mark.extended
def test_a_users_model_under_a_built_ins_name_is_never_seated(monkeypatch, saves, tricks):
    """Only another package's built-ins can be hidden in this way."""
    monkeypatch.setitem(builtins_of("tricks"), "novel", builtins_of("tricks")["random"])
    saves.folder.mkdir()
    saves.players_file.write_text(
        '[players.novel]\nkind = "llm"\nmodel = "m"\nbase_url = "http://127.0.0.1:9/v1"\n'
    )
    rivals = ("novel",)
    usual = make_plan(casual_game("tricks", "Ada", rivals, {}), saves)
    assert {each.kind for each in usual.entrants} == {"human", "llm"}
    plan = make_plan(read_code(code_of(challenge("tricks", 1, rivals))).for_person("Ada"), saves)
    assert {each.kind for each in plan.entrants} == {"human", "builtin"}


@pytest.mark.extended
def test_only_built_ins_as_they_ship_go_into_a_code(saves, store):
    add_player(saves, "mine", {"kind": "builtin", "player": "search", "nodes": 2})

    class Own:
        def __init__(self, ruleset, rivals, **options):
            self.for_person = lambda name: casual_game(ruleset, name, rivals, options, 1)

    run = played(store, Own("spire", ["mine", "random"], acts=1), respond=resign)
    table = played(store, Own("chefshat", ["random", "mine", "human:Bo"], matches=1), "Ada", resign)
    assert run.challenge.rivals == ("random",)
    assert table.challenge.rivals == ("random", "larger-value", "larger-value")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["spiree"], "the nearest is 'spire'"),
        (["SPIRE", "ABCD", "EFGH"], "has a typo"),
        (["SPIRE-\x1b[2J-ABCD"], "has a typo"),
        (["GO-ABCD-EFGH-JKMN-PQRS-TVWX"], "a code begins with"),
        (["SPIRE-" + "A" * 100_000], "over 400 characters"),
        ([code_of(RUN), "-p", "champion"], "no flag but --name"),
        (["missing.tourney"], "cannot read"),
    ],
)
def test_play_refuses_in_one_line_and_stores_nothing(capsys, saves, words, cause):
    status, _, error = command(capsys, "play", *words)
    assert status == 2 and cause in error and error.count("\n") == 1
    assert not saves.database.exists()


def test_play_takes_a_code_in_several_words(capsys, monkeypatch, saves):
    started = []
    monkeypatch.setattr("tourney.cli.options.need_terminal", lambda what: None)
    monkeypatch.setattr("tourney.cli.starting.start_tournament", lambda _, it: started.append(it))
    assert command(capsys, "play", *code_of(TABLE).lower().split("-"), "--name", "Bo").status == 0
    assert started[0].entrants == ["random", "larger-value", "human:Bo", "random"]
    assert (started[0].seeds, started[0].options) == ([5], TABLE.options)
    Preferences(saves.folder / "preferences.json", name="Ada").save()
    assert command(capsys, "daily", "spire").status == 0
    assert started[1].entrants == ["human:Ada", *RIVALS]
