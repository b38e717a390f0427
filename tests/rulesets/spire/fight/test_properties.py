"""What holds in any fight, tried on random decks, relics and potions against every encounter.

The fights are played under both kinds of luck.
"""

import pickle
import random
from collections import Counter

import pytest

from rulesets.errors import IllegalActionError
from rulesets.rng import Rng
from rulesets.spire.actions import END_TURN, PLAY, USE_POTION, move
from rulesets.spire.cards.base import CARDS, can_upgrade, new_card, upgraded
from rulesets.spire.cards.pools import pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight.preview import preview
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight_view import Card, FightView, Monster, Pick, Power
from rulesets.spire.hero import Hero
from rulesets.spire.luck import independent_fight
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from tests.rulesets.spire.fight.staging import (
    end_turn,
    game_luck,
    names,
    pick,
    play,
    stage,
    whole_view,
)

DECK_CARDS = sorted(id for id, kind in CARDS.items() if not kind.is_option)


@pytest.fixture(params=[independent_fight.luck, game_luck], ids=["independent", "game"])
def luck(request):
    return request.param


def random_fight(seed, luck, logging=False):
    chance = random.Random(seed)
    hero = Hero(150, 200, 99, chance.choice([0, 20]), chance.choice(sorted(CHARACTERS)))
    for id in chance.choices(DECK_CARDS, k=10) + chance.choices(pool(hero.colour), k=10):
        card = new_card(id)
        hero.add_card(upgraded(card) if can_upgrade(card) and chance.random() < 0.5 else card)
    for id in chance.sample(sorted(RELICS), 12):
        hero.add_relic(id)
    hero.potions = chance.choices(sorted(POTIONS), k=3)
    encounter = sorted(ENCOUNTERS)[seed % len(ENCOUNTERS)]
    return start_fight(hero, encounter, "elite", luck(seed), seed % 4, logging)


def decisions(seeds, luck, most=40):
    """Each fight at each of its first decisions, with the move that is taken next."""
    for seed in seeds:
        fight, choice = random_fight(seed, luck), random.Random(seed).choice
        while not fight.result and fight.tally.actions < most:
            chosen = choice(fight.legal_actions())
            yield fight, chosen
            fight.apply(chosen)


EVERY_ENCOUNTER = range(len(ENCOUNTERS))
FEW_OR_MANY = pytest.mark.parametrize(
    "seeds", [EVERY_ENCOUNTER, pytest.param(range(100, 2000), marks=pytest.mark.slow)]
)


def secrets(fight):
    moves = [enemy.move for enemy in fight.present]
    return (
        whole_view(fight),
        fight.draw.copy(),
        moves,
        fight.luck.card_draws(),
        fight.luck.monster_draws(),
    )


@FEW_OR_MANY
def test_a_clone_plays_on_alike_and_leaves_its_original_alone(seeds, luck):
    for seed in seeds:
        fight, untouched = random_fight(seed, luck), random_fight(seed, luck, logging=True)
        choice = random.Random(seed).choice
        while not fight.result and fight.tally.actions < 40:
            chosen = choice(fight.legal_actions())
            before, twin = secrets(fight), fight.clone()
            twin.apply(chosen)
            assert secrets(fight) == before
            untouched.apply(chosen)
            assert secrets(twin) == secrets(untouched)
            fight.apply(chosen)
            assert fight.tally.hp_lost == twin.tally.hp_lost == untouched.tally.hp_lost
            fight = twin


def test_a_pickled_fight_plays_on_alike(luck):
    for fight, chosen in decisions(range(5), luck):
        twin, copy = fight.clone(), pickle.loads(pickle.dumps(fight))
        twin.apply(chosen)
        copy.apply(chosen)
        assert secrets(copy) == secrets(twin)


@FEW_OR_MANY
def test_a_sample_agrees_with_its_view_and_can_be_played(seeds, luck):
    for fight, chosen in decisions(seeds, luck):
        view = whole_view(fight)
        sample = sample_fight(view, Rng(fight.tally.actions))
        assert whole_view(sample) == view
        assert sample.legal_actions() == fight.legal_actions()
        sample.apply(chosen)
        cards = sample.hand + sample.draw + sample.discard + sample.exhaust
        assert len({card.uid for card in cards}) == len(cards)


def as_the_real_game_reports(view):
    def cards(pile):
        return tuple(Card(*card[:2], card.turn_cost, card.turn_cost) for card in pile)

    def powers(held):
        return tuple(Power(*power[:2]) for power in held)

    seen = view.fight
    monsters = tuple(
        Monster(*each[:4], powers(each.powers), *each[5:9], each.past_moves[-2:])
        for each in seen.monsters
    )
    return view._replace(
        fight=FightView(
            *seen[:3], powers(seen.powers), *map(cards, seen[4:8]), monsters, stance=seen.stance
        ),
        pick=view.pick and Pick(*view.pick[:4]),
        options=tuple(each._replace(card=cards([each.card])[0]) for each in view.options),
    )


@FEW_OR_MANY
def test_a_view_without_its_defaulted_fields_is_enough(seeds, luck):
    for fight, _ in decisions(seeds, luck, most=25):
        view = as_the_real_game_reports(whole_view(fight))
        sample = sample_fight(view, Rng(1))
        assert as_the_real_game_reports(whole_view(sample)) == view
        while sample.turn < fight.turn + 2 and not sample.result:
            sample.apply(sample.legal_actions()[0] if sample.pending() else END_TURN)


def test_only_the_listed_moves_are_accepted_and_the_preview_knows_them(luck):
    tried = [
        move(kind, n, at) for kind in (PLAY, USE_POTION) for n in range(4) for at in (-1, 0, 1)
    ]
    for fight, _ in decisions(range(0, len(ENCOUNTERS), 4), luck):
        legal = fight.legal_actions()
        assert legal
        for each in set(tried) - set(legal):
            with pytest.raises(IllegalActionError):
                fight.apply(each)
        hand = preview(whole_view(fight)).hand
        assert {at for at, card in enumerate(hand) if card.playable} == {
            each.index for each in legal if each.kind == PLAY
        }


def test_a_view_does_not_depend_on_the_draw_order_or_on_hidden_moves(luck):
    for fight, _ in decisions(EVERY_ENCOUNTER, luck, most=12):
        twin = fight.clone()
        unknown = slice(twin.tally.known_bottom, len(twin.draw) - twin.tally.known_top)
        twin.draw[unknown] = twin.draw[unknown][::-1]
        if "Frozen Eye" not in fight.hero.relics:
            assert whole_view(twin) == whole_view(fight)
    fights = [
        end_turn(stage(against="Jaw Worm", relics=["Runic Dome"], seed=n, luck=luck))
        for n in range(9)
    ]
    assert len({fight.present[0].move for fight in fights}) == 2
    assert len({whole_view(fight) for fight in fights}) == 1


def test_looking_at_a_fight_neither_draws_on_its_luck_nor_depends_on_it(luck):
    for fight, _ in decisions(range(0, len(ENCOUNTERS), 3), luck, most=12):
        before, twin = pickle.dumps(fight.luck), fight.clone()
        twin.luck = luck(-1)
        view = whole_view(fight)
        assert (whole_view(twin), twin.legal_actions()) == (view, fight.legal_actions())
        preview(view)
        sample = sample_fight(view, Rng(0))
        assert isinstance(sample.luck, independent_fight.IndependentFightLuck)
        assert pickle.dumps(fight.luck) == before


def test_candidates_from_the_draw_pile_do_not_show_its_order():
    for draw in (["Strike", "Bash"], ["Bash", "Strike"]):
        fight = play(stage(["Secret Weapon"], draw), "Secret Weapon")
        assert names(fight.pending().cards) == ["Bash", "Strike"]


@pytest.mark.parametrize(("relics", "orders"), [([], 6), (["Frozen Eye"], 1)])
def test_samples_shuffle_the_draw_pile_unless_its_order_is_seen(relics, orders):
    fight = stage([], ["Strike", "Bash", "Defend"], relics=relics)
    found = {tuple(sample_fight(whole_view(fight), Rng(key)).draw) for key in range(60)}
    assert len(found) == orders and tuple(fight.draw) in found


def test_samples_draw_a_hidden_move_by_its_odds():
    view = whole_view(end_turn(stage(against="Jaw Worm", relics=["Runic Dome"])))
    moves = Counter(sample_fight(view, Rng(key)).present[0].move for key in range(1000))
    assert set(moves) == {2, 3} and moves[2] == pytest.approx(591, abs=50)


def test_a_sample_in_mid_pick_finishes_the_card_and_its_replay():
    hand, draw = ["Burning Pact", "Wound", "Bash"], ["Defend"] * 5
    fight = play(stage(hand, draw, powers={"DuplicationPower": 1}), "Burning Pact")
    sample = pick(sample_fight(whole_view(fight), Rng(0)), "Wound", "Bash")
    assert (names(sample.hand), names(sample.discard)) == (["Defend"] * 4, ["Burning Pact"])
