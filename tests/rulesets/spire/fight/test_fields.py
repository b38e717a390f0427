"""A new field of a fight fails here until clones, views, samples, logs and positions carry it.

Each list of exceptions is exact: a field that is listed, but is carried, fails too.
"""

import json
import pickle

import pytest

from rulesets.errors import InputError
from rulesets.rng import Rng
from rulesets.spire import fight_view
from rulesets.spire.creature import Creature
from rulesets.spire.fight.piles import with_new_uid
from rulesets.spire.fight.queue import Queue
from rulesets.spire.fight.records import Tally
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import FightView, alike
from rulesets.spire.luck.fight import FightLuck
from rulesets.spire.run import log
from rulesets.spire.run.view_reading import read_view
from tests.rulesets.spire.fight.fields import FIELDS, attributes, base_fight, changed, value_of
from tests.rulesets.spire.fight.staging import whole_view

NOT_IN_A_VIEW = {
    "Fight.luck": "secret",
    "Fight.logging": "a setting",
    "Fight.events": "a log holds them beside the view",
    "Fight.places": "only numbers the monsters in events",
    "Fight.result": "a fight that is over has no view",
    "Fight.to_act": "shown only in the enemies' turn, as the last effect",
    "Fight.last_uid": "a sample finds it from the cards",
    "Hero.last_uid": "a sample finds it from the deck",
    "Hero.in_fight": "true wherever a view has a fight",
    "Hero.alive": "true wherever a view has a fight",
    "Hero.gold_gained": "the run's view has it, among the feats",
    "Tally.actions": "only for the limit on a fight's length",
    "Tally.hp_lost": "the run's view has it, once the fight is over",
    "Tally.killer": "set as the fight ends",
    "Tally.timed_out": "set as the fight ends",
    "Tally.healed_after": "set as the fight ends",
    "Enemy.done": "shown in place of `past` while intents are hidden",
    "Enemy.left": "shown once the monster is gone",
}

# How many fields each record had when logs first held it. These never change.
FIRST_FIELDS = {
    "Card": 8,
    "Orb": 2,
    "Power": 3,
    "Monster": 12,
    "Waiting": 4,
    "Effect": 5,
    "Gone": 3,
    "FightView": 21,
    "Pick": 7,
}


def state(value):
    """As plain data that can be compared."""
    if isinstance(value, Fight | Tally | Creature):
        return {name: state(part) for name, part in attributes(value).items()}
    if isinstance(value, Queue):
        return value.calls()
    if isinstance(value, FightLuck):
        return pickle.dumps(value)
    return [state(item) for item in value] if isinstance(value, list) else value


def mutable_parts(value):
    if isinstance(value, Fight | Tally | Creature):
        return {id(value)}.union(*map(mutable_parts, attributes(value).values()))
    if isinstance(value, list):
        return {id(value)}.union(*map(mutable_parts, value))
    return {id(value)} if isinstance(value, dict | set | FightLuck | Queue) else set()


@pytest.fixture(scope="module")
def fights():
    return {field: changed(field) for field in FIELDS}


def test_each_field_is_really_changed(fights):
    base = base_fight()
    assert {"Fight.stance", "Tally.known_top", "Hero.hp", "Enemy.held", "Card.free"} < set(fights)
    assert [f for f in FIELDS if state(value_of(fights[f], f)) == state(value_of(base, f))] == []


def test_a_clone_has_every_field_and_shares_nothing_that_can_change(fights):
    for field, fight in fights.items():
        twin = fight.clone()
        assert state(twin) == state(fight), field
        assert not mutable_parts(twin) & mutable_parts(fight), field


def test_a_view_shows_every_field(fights):
    base = whole_view(base_fight())
    assert {field for field in FIELDS if whole_view(fights[field]) == base} == set(NOT_IN_A_VIEW)


def test_a_sample_has_every_field_that_its_view_shows(fights):
    for field in FIELDS:
        if field not in NOT_IN_A_VIEW:
            view = whole_view(fights[field])
            sample = sample_fight(view, Rng(0))
            assert whole_view(sample) == view, field


def test_a_log_and_a_position_hold_every_field(fights):
    base = whole_view(base_fight())
    for field, fight in fights.items():
        view = whole_view(fight)
        steps = [log.Step("", (), each) for each in (base, view, base)]
        assert log.read_log(json.loads(json.dumps(log.write_log(steps)))) == steps, field
        data = json.loads(json.dumps(log.view_to_json(view)))
        assert log.view_from_json(data) == read_view(data) == view, field


def test_every_field_of_a_fights_view_is_tried_above(fights):
    views = [whole_view(fight).fight for fight in fights.values()]
    assert [name for name in FightView._fields if len({getattr(v, name) for v in views}) < 2] == []


def test_a_field_that_older_logs_lack_says_in_which_format_it_came():
    records = [each for each in vars(fight_view).values() if hasattr(each, "_fields")]
    assert {
        record.__name__: sum(
            f"{record.__name__}.{name}" not in log.ADDED_IN_FORMAT for name in record._fields
        )
        for record in records
    } == FIRST_FIELDS


def test_a_position_refuses_an_unknown_word_in_any_field_of_a_fight():
    view = whole_view(base_fight())
    for name, value in view.fight._asdict().items():
        if isinstance(value, str):
            with pytest.raises(InputError, match=f"fight.{name}: unknown"):
                read_view(view._replace(fight=view.fight._replace(**{name: "nonsense"})))


def test_copies_and_comparisons_of_cards_know_every_field(fights):
    base = base_fight()
    cards = {field: fights[field].hand[-1] for field in FIELDS if field.startswith("Card.")}
    same = {field for field, card in cards.items() if alike(card, base.hand[-1])}
    assert same == {"Card.uid", "Card.bottled"}  # which do not change how it plays
    lost = {
        field
        for field, card in cards.items()
        if getattr(with_new_uid(base, card), field[5:]) != getattr(card, field[5:])
    }
    assert lost == {"Card.uid", "Card.bottled", "Card.retained"}  # which belong to one copy
