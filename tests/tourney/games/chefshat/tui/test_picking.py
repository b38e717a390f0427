import pytest

from players.chefshat import CATALOG
from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import JOKER
from rulesets.chefshat.moves import PASS
from rulesets.chefshat.view import EXCHANGE, PLAY, SPECIAL
from rulesets.rng import Rng
from tests.players.chefshat.seating import seated
from tourney.games.chefshat.tui.cards import Look
from tourney.games.chefshat.tui.picking import (
    GiftPicker,
    Refusal,
    SetPicker,
    SpecialPicker,
    best_gifts_first,
    raised_to_give,
)
from tourney.games.chefshat.tui.wording import set_in_words, what_beats


def positions(variant, seeds, phase):
    for seed in seeds:
        game = RULESET.new_game(RULESET.settle_options({"variant": variant, "matches": 3}), seed)
        rng = Rng(seed)
        while not game.over:
            if game.phase == phase and len(game.legal_actions()) > 1:
                yield game.view(game.seat), game.legal_actions()
            game.apply(rng.choice(game.legal_actions()))


def picker_for(hand, board, variant="rulebook"):
    game = RULESET.new_game(RULESET.settle_options({"variant": variant}), 1)
    game.opening = False
    game.hands[game.seat] = hand
    if board:
        game.board, game.board_value = board, board[0]
    game.offer_actions()
    return SetPicker(game.view(game.seat), game.legal_actions())


def raised_cards(picker):
    looks = picker.looks()
    return tuple(card for index, card in enumerate(picker.hand) if looks.get(index) is Look.RAISED)


KEYS = [
    lambda picker: picker.step(1),
    lambda picker: picker.resize(1),
    lambda picker: picker.resize(-1),
    lambda picker: picker.cycle_jokers(),
]


@pytest.mark.parametrize("variant", ["rulebook", "gym"])
def test_the_keys_reach_every_legal_move_and_no_other(variant):
    for view, moves in positions(variant, range(3), PLAY):
        picker = SetPicker(view, moves)
        reached, waiting = set(), [(picker.selected, 0, 0)]
        while waiting:
            if (state := waiting.pop()) in reached:
                continue
            reached.add(state)
            for key in KEYS:
                picker.selected, picker.current, picker.jokers_asked_for = state
                try:
                    key(picker)
                except Refusal:
                    assert (picker.selected, picker.current) == state[:2]
                assert raised_cards(picker) == picker.confirm().cards
                waiting.append((picker.selected, picker.current, picker.jokers_asked_for))
        assert {PASS if passing else move for move, passing, _ in reached} == set(moves)


def test_up_adds_jokers_only_after_the_last_card_of_the_value():
    picker = picker_for((5, 5, JOKER, JOKER), (7,))
    picker.jump(5)
    picker.resize(-1)
    sizes = [picker.selected.cards]
    for _ in range(3):
        picker.resize(1)
        sizes.append(picker.selected.cards)
    assert sizes == [(5,), (5, 5), (5, 5, JOKER), (5, 5, JOKER, JOKER)]


@pytest.mark.parametrize(
    ("hand", "board", "variant", "attempt", "reason"),
    [
        ((3, 3, 8, 8), (7, 7), "rulebook", ("jump", 8), "8 is not below 7"),
        ((3, 3, 5), (7, 7), "rulebook", ("jump", 5), "takes 2 cards; you have only one 5"),
        ((3, 3), (7, 7), "rulebook", ("jump", 9), "no 9s"),
        ((3, 3), (7, 7), "rulebook", ("resize", -1), "at least 2 cards"),
        ((3, 3), (7, 7), "rulebook", ("resize", 1), "no more 3s"),
        ((3, JOKER), (7, 7), "rulebook", ("cycle_jokers",), "too small without"),
        ((3, 4), (), "rulebook", ("passing",), "leads must play"),
        ((3, 3, 5, JOKER, JOKER), (7, 7, 7), "gym", ("jump", 5), "both jokers"),
        ((3, 3, JOKER, JOKER), (7, 7, 7), "gym", ("resize", 1), "both jokers"),
    ],
)
def test_a_refusal_says_why(hand, board, variant, attempt, reason):
    name, *arguments = attempt
    picker = picker_for(hand, board, variant)
    picker.current = 0  # with its first set raised
    with pytest.raises(Refusal, match=reason):
        getattr(picker, name)(*arguments)


def test_only_cards_that_are_in_no_legal_set_are_dimmed():
    picker = picker_for((2, 3, 3, 7, 7, 9, JOKER), (7, 7, 7))
    dimmed = [picker.hand[i] for i, look in picker.looks().items() if look is Look.DIMMED]
    assert dimmed == [2, 7, 7, 9]


def by_enter_alone(picker):
    while not (move := picker.confirm()):
        pass
    return move


def test_enter_alone_gives_what_the_champion_would():
    asked = list(positions("rulebook", range(5), EXCHANGE))
    assert len(asked) > 10
    for view, moves in asked:
        picker = GiftPicker(view, best_gifts_first(view, moves))
        gift = by_enter_alone(picker)
        assert gift is seated("champion").choose(view, moves)
        assert raised_cards(picker) == gift.cards


def test_enter_alone_passes_unless_the_person_leads_or_can_go_out():
    assert picker_for((3, 5, 5), (7, 7)).confirm() is PASS
    assert picker_for((3, 5, 5), ()).confirm().cards == (5, 5)
    assert picker_for((5, 5), (7, 7)).confirm().cards == (5, 5)


@pytest.mark.parametrize("key", [("resize", 1), ("step", -1)])
def test_one_key_raises_the_set_that_the_button_names(key):
    picker = picker_for((3, 3, 5, 5, 6, JOKER), (7, 7))
    named = picker.offers()[0].move
    getattr(picker, key[0])(key[1])
    assert picker.confirm() is named and named.cards == (5, 5)


@pytest.mark.extended
def test_enter_alone_seldom_wins_even_at_the_easy_level():
    pickers = {PLAY: SetPicker, EXCHANGE: GiftPicker, SPECIAL: SpecialPicker}
    rival, wins = seated(CATALOG.levels["easy"]), 0
    for seed in range(20):
        game = RULESET.new_game(RULESET.settle_options({}), seed)
        while not game.over:
            view, moves = game.view(game.seat), game.legal_actions()
            if len(moves) == 1:
                game.apply(moves[0])
            elif game.seat == 0:
                game.apply(by_enter_alone(pickers[view.phase](view, moves)))
            else:
                game.apply(rival.choose(view, moves))
        merits = [each.merit for each in game.results()]
        wins += merits[0] == max(merits)
    assert wins <= 1


def test_enter_calls_a_special_action_only_for_a_role_that_loses_by_the_exchange():
    offered = {
        view.roles[view.seat]: SpecialPicker(view, moves).confirm().text
        for view, moves in positions("rulebook", range(20), SPECIAL)
    }
    assert offered == {0: "decline", 1: "decline", 2: "dinner is served", 3: "food fight"}


@pytest.mark.parametrize(
    ("cards", "words"),
    [((11,), "one 11"), ((9, 9, JOKER), "two 9s + a joker"), ((8, 10), "one 8 + one 10")],
)
def test_a_set_is_told_by_its_values(cards, words):
    assert set_in_words(cards) == words


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ((), "Any set may lead"),
        ((7, 7), "Beat it: 2 or more, below 7"),
        ((1,), "Nothing beats it"),
        ((3, 3, 3), "Beat it: 3 or more, below 3"),
        ((JOKER,), "Beat it: any ingredient will do"),
    ],
)
def test_what_beats_a_set(board, words):
    view = picker_for((1, 2), ()).view._replace(board=board, board_value=min(board, default=13))
    assert what_beats(view) == words


def test_a_gift_raises_the_golden_11_only_as_the_last_one():
    hand = (4, 11, 11, 11, 12)
    assert set(raised_to_give(hand, (4, 11), holds_golden=True)) == {0, 2}
    assert set(raised_to_give(hand, (11, 11), holds_golden=False)) == {2, 3}
    assert set(raised_to_give((4, 11, 11), (11, 11), holds_golden=True)) == {1, 2}
