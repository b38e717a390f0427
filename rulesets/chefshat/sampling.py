"""Make a full game from one seat's view."""

from rulesets.chefshat.cards import HIGHEST, JOKER, SEATS
from rulesets.chefshat.engine import NOBODY, ChefsHat
from rulesets.chefshat.exchange import partner_of
from rulesets.chefshat.hidden_hands import awaits_special_action, sample_hidden
from rulesets.chefshat.view import EXCHANGE, GAME_OVER, SPECIAL, View
from rulesets.rng import Rng


def sample_game(view: View, rng: Rng) -> ChefsHat:
    hidden = sample_hidden(view, rng)
    game = ChefsHat(view.variant, view.matches, view.target, rng.next64(), False)
    game.hands = hidden.hands
    game.dealt = tuple(game.hands)
    game.luck = Rng(rng.next64())
    game.drawn_starter = rng.below(SEATS)
    game.golden_holder = _golden_holder(view, game, rng)
    game.unsorted = [()] * SEATS
    if view.hand != game.hands[view.seat]:
        game.unsorted[view.seat] = view.hand
    game.gave = hidden.gave
    game.received = [
        hidden.gave[partner_of(seat, view.roles)] if view.received else () for seat in range(SEATS)
    ]
    game.acted = _acted_on_this_pizza(view)

    game.match = view.match
    game.points = view.points
    game.past_orders = view.past_orders
    game.roles = view.roles
    game.resigned = view.resigned
    game.last_discarder = view.last_discarder
    game.phase = view.phase
    game.over = view.phase == GAME_OVER
    game.opening = view.opening
    game.pizza = view.pizza
    game.board = view.board
    game.board_value = view.board_value
    game.passed = sum([view.passed[seat] << seat for seat in range(SEATS)])
    game.pass_streaks = list(view.pass_streaks)
    game.finished = view.finished
    game.history = list(view.history)
    game.recent_from = len(view.history)
    game.refusals = view.refusals

    if view.to_move is not None:
        game.seat = view.to_move
    elif awaits_special_action(view):
        game.phase = SPECIAL
        game.seat = [JOKER in hand for hand in game.hands].index(True)
    elif view.phase == EXCHANGE:
        game.continue_exchange()
    else:
        game.seat = view.finished[-1]
    game.offer_actions()
    return game


def _golden_holder(view: View, game: ChefsHat, rng: Rng) -> int:
    if not game.rules.golden_eleven or not view.opening:
        return NOBODY
    if view.holds_golden:
        return view.seat
    if view.to_move is not None and view.to_move != view.seat:
        return view.to_move
    others = [seat for seat in range(SEATS) if seat != view.seat]
    return rng.choice([seat for seat in others for card in game.hands[seat] if card == HIGHEST])


def _acted_on_this_pizza(view: View) -> int:
    acted = 0
    for event in reversed(view.history):
        if event.kind == "pizza":
            break
        if event.seat is not None and event.kind in ("play", "pass"):
            acted |= 1 << event.seat
    return acted
