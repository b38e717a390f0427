"""Nothing that the game's luck rolls ahead reaches a view or a sample."""

import json
from collections import Counter

import pytest

from rulesets.rng import Rng, derive, stream
from rulesets.spire import RULESET
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.luck.game_fight import GameFightLuck
from rulesets.spire.luck.game_run import game_luck
from rulesets.spire.luck.independent_fight import IndependentFightLuck
from rulesets.spire.luck.independent_run import IndependentRunLuck
from rulesets.spire.luck.profile import GAME, NO_PROFILE, Profile
from rulesets.spire.run.loot import draw_relic
from rulesets.spire.view import Odds
from tests.rulesets.spire.run.soaking import pick_action, protect
from tests.rulesets.spire.run.staging import choose, event, near, new_game, pick_up, room


def with_other_secrets(game, seed):
    twin = game.clone()
    run = twin.run
    run.seed, run.profile = seed, Profile(note_card="Feed")
    run.luck = game_luck(seed, run.hero.character)
    run.odds, run.relics_gone = Odds(rare_offset=-30, potion=90), frozenset()
    run.luck.begin_act(run)
    if run.fight is not None:
        run.fight.luck = GameFightLuck(run.luck.floor.clone())
    return twin


def future(game, steps=25):
    rng = Rng(1)
    for _ in range(steps):
        if not game.over:
            game.apply(rng.choice(game.legal_actions()))
    return game.view()


@pytest.mark.parametrize(
    ("seed", "character"),
    [
        (derive(1), IRONCLAD),
        *[pytest.param(derive(2), each, marks=pytest.mark.extended) for each in CHARACTERS],
    ],
)
def test_runs_that_differ_only_in_their_secrets_have_the_same_views_and_samples(seed, character):
    game, rng, screens = new_game(seed, luck=GAME, character=character), stream(seed), set()
    futures_differ = 0
    while not game.over:
        view = game.view()
        if rng.random() < (0.01 if view.fight else 0.15):
            screens.add(view.screen)
            twin = with_other_secrets(game, rng.next64())
            assert (twin.view(), twin.legal_actions()) == (view, game.legal_actions())
            assert str(seed) not in json.dumps(RULESET.position_of(view))
            samples = [RULESET.sample(each.view(), Rng(5)) for each in (game, twin)]
            run = samples[0].run
            assert type(run.luck) is IndependentRunLuck and run.profile == NO_PROFILE
            assert run.fight is None or type(run.fight.luck) is IndependentFightLuck
            assert future(samples[0]) == future(samples[1])
            futures_differ += future(game.clone()) != future(twin)
        protect(game)
        game.apply(pick_action(view, game.legal_actions(), rng, False))
    assert screens >= {"map", "fight", "rewards"} and futures_differ >= 10


def test_a_sample_guesses_the_lists_no_better_than_chance():
    right, runs = Counter(), 300
    for number in range(runs):
        game = new_game(derive(number), luck=GAME)
        true, guess = game.run, RULESET.sample(game.view(), Rng(number)).run
        right["fight"] += guess.luck.fight(guess, ()) == true.luck.fights[0]
        right["elite"] += guess.luck.elite(guess, ()) == true.luck.elites[0]
        right["relic"] += draw_relic(guess, "common") == draw_relic(true, "common")
    for kind, chance in (("fight", 1 / 4), ("elite", 1 / 3), ("relic", 1 / 33)):
        assert near(right[kind], runs, chance), kind


def test_no_list_is_named_in_the_first_view():
    game = new_game(derive(3), luck=GAME, ascension=20)
    luck, text = game.run.luck, json.dumps(RULESET.position_of(game.view()))
    hidden = [*luck.fights, *luck.elites, *luck.bosses[1:], *sum(luck.relics, ())]
    assert json.dumps(luck.bosses[0]) in text
    assert [name for name in hidden if json.dumps(name) in text] == []


def test_the_counted_odds_leave_out_unseen_rolls():
    runs = [pick_up("Cauldron", seed=seed, luck=GAME).run for seed in range(8)]
    assert {run.view().odds for run in runs} == {Odds()}
    assert len({run.odds for run in runs}) > 1


def test_a_closed_chest_and_an_event_fight_do_not_tell_what_was_drawn_early():
    chests = [room("chest", seed=seed, luck=GAME).view() for seed in range(40)]
    assert len({view._replace(map=(), path=(), boss="") for view in chests}) == 3  # the sizes

    fights = [
        choose(event("Mushrooms", seed=seed, luck=GAME), "Fought Mushrooms") for seed in range(8)
    ]
    assert len({game.view().then for game in fights}) == 1
