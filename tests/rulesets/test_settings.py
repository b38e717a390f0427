import pytest

from rulesets import get_ruleset
from rulesets.chefshat import RULESET
from rulesets.errors import InputError, name_key, pick
from rulesets.settings import Setting, settle

SETTINGS = [
    Setting("model", str, "which model", required=True),
    Setting("nodes", int, "budget", default=200, low=1, high=5000),
    Setting("heat", float, "temperature", low=0, high=1.5),
    Setting("cache", bool, "whether to cache", default=False),
    Setting("mode", str, "how", choices=("fast", "Careful")),
]


def test_defaults_are_filled_in_and_keys_come_in_one_order():
    settled = settle(SETTINGS, {"heat": 1, "model": "m"}, "key")
    assert list(settled.items()) == [("model", "m"), ("nodes", 200), ("heat", 1), ("cache", False)]
    assert type(settled["heat"]) is float


def test_values_as_people_type_them_equal_clean_ones():
    typed = {" Model": "M 1", "NODES": " 30 ", "heat": "0.5", "cache": "True", "mode": "careful "}
    clean = {"model": "M 1", "nodes": 30, "heat": 0.5, "cache": True, "mode": "Careful"}
    assert settle(SETTINGS, typed, "key") == clean


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"node": 1}, "unknown key 'node'; the nearest is 'nodes'"),
        ({"nodes": 1, "Nodes": 2}, "key 'nodes' is given twice"),
        ({"nodes": "many"}, "nodes must be a whole number, not 'many'"),
        ({"nodes": True}, "nodes must be a whole number, not True"),
        ({"nodes": 2.5}, "nodes must be a whole number, not 2.5"),
        ({"nodes": 0}, "nodes must be at least 1, not 0"),
        ({"nodes": 5001}, "nodes must be at most 5,000, not 5001"),
        ({"heat": "nan"}, "heat must be a number, not 'nan'"),
        ({"heat": 2}, "heat must be at most 1.5, not 2.0"),
        ({"cache": "maybe"}, "cache must be true or false, not 'maybe'"),
        ({"mode": "fst"}, "unknown mode 'fst'; the nearest is 'fast'"),
        ({"mode": 3}, "mode must be text, not 3"),
    ],
)
def test_a_bad_value_is_named(given, message):
    with pytest.raises(InputError) as raised:
        settle(SETTINGS, {"model": "m", **given}, "key")
    assert str(raised.value).startswith(message)


def test_a_missing_key_is_explained():
    with pytest.raises(InputError, match="key 'model' is missing: which model"):
        settle(SETTINGS, {}, "key")


def test_names_match_across_case_and_unicode_forms():
    assert name_key(" ZOE\u0308 ") == name_key("zo\u00eb")
    assert name_key("Zoe") != name_key("Zo\u00eb")
    assert pick("player", "STRASSE", ["Straße", "Ada"]) == "Straße"


def test_choices_are_listed_only_while_they_are_few():
    with pytest.raises(InputError, match=r"nearest is 'gym' \(choose from rulebook, gym\)$"):
        pick("variant", "gim", ["rulebook", "gym"])
    with pytest.raises(InputError, match=r"nearest is 'bot29'$"):
        pick("player", "bt29", [f"bot{number}" for number in range(30)])
    with pytest.raises(InputError, match="none to choose from"):
        pick("player", "x", [])


def test_rulesets_are_found_by_name():
    assert get_ruleset("ChefsHat") is RULESET
    with pytest.raises(InputError, match="the nearest is 'chefshat'"):
        get_ruleset("chefhat")


def test_chefs_hat_ends_by_matches_or_by_target():
    assert RULESET.settle_options({}) == {"variant": "rulebook", "matches": 5}
    by_target = RULESET.settle_options({"target": "15", "variant": "GYM"})
    assert by_target == {"variant": "gym", "target": 15}
    assert RULESET.settle_options(by_target) == by_target
    with pytest.raises(InputError, match="only one of them"):
        RULESET.settle_options({"target": 15, "Matches": 5})
