"""Make a full game from one seat's view, by dealing the unseen cards as they could lie."""

from rulesets.chefshat.cards import HIGHEST, JOKER, SEATS, SOUS_CHEF, Cards, without
from rulesets.chefshat.engine import NOBODY, ChefsHat
from rulesets.chefshat.exchange import partner_of
from rulesets.chefshat.moves import DINNER_IS_SERVED, FOOD_FIGHT
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import EXCHANGE, GAME_OVER, View, played_cards, unseen_cards
from rulesets.rng import Rng


def sample_game(view: View, rng: Rng) -> ChefsHat:
    game = ChefsHat(view.variant, view.matches, view.target, rng.next64(), False)
    game.hands = _sample_hands(view, rng)
    game.dealt = tuple(game.hands)
    game.luck = Rng(rng.next64())
    game.drawn_starter = rng.below(SEATS)
    game.golden_holder = _golden_holder(view, game, rng)
    game.unsorted = _own_only(view, () if view.hand == game.hands[view.seat] else view.hand)
    game.gave = _own_only(view, view.gave)
    game.received = _own_only(view, view.received)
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
    game.passed = list(view.passed)
    game.pass_streaks = list(view.pass_streaks)
    game.finished = view.finished
    game.history = list(view.history)
    game.recent_from = len(view.history)
    game.refusals = view.refusals

    if view.to_move is not None:
        game.seat = view.to_move
    elif view.phase == EXCHANGE:
        game.continue_exchange()
    game.offer_actions()
    return game


def _sample_hands(view: View, rng: Rng) -> list[Cards]:
    hands = _known_cards(view, rng)
    pool = list(without(unseen_cards(view), tuple([card for hand in hands for card in hand])))
    rng.shuffle(pool)
    hands[view.seat] = list(view.hand)
    if view.received and view.roles[view.seat] <= SOUS_CHEF:
        # The partner had to give their lowest cards, so nothing that they kept is lower.
        partner = partner_of(view.seat, view.roles)
        room = view.hand_sizes[partner] - len(hands[partner])
        kept = [card for card in pool if card >= view.received[-1]][:room]
        hands[partner] += kept
        pool = list(without(tuple(pool), tuple(kept)))
        rng.shuffle(pool)
    for seat in range(SEATS):
        while len(hands[seat]) < view.hand_sizes[seat]:
            hands[seat].append(pool.pop())
    return [tuple(sorted(hand)) for hand in hands]


def _known_cards(view: View, rng: Rng) -> list[list[int]]:
    """By seat, the unseen cards whose place the exchange or a public event gave away."""
    known: list[list[int]] = [[] for _ in range(SEATS)]
    if view.received:
        partner = partner_of(view.seat, view.roles)
        known[partner] += without(view.gave, played_cards(view, partner))
    for event in view.history:
        seat = event.seat
        if seat is None or seat == view.seat:
            continue
        if event.kind in (DINNER_IS_SERVED.kind, FOOD_FIGHT.kind):
            holders = [seat]
            if event.kind == FOOD_FIGHT.kind and view.received:
                holders.append(partner_of(seat, view.roles))  # the jokers may have been given
            for _ in range(unseen_cards(view).count(JOKER)):
                free = [
                    holder
                    for holder in holders
                    if holder != view.seat and len(known[holder]) < view.hand_sizes[holder]
                ]
                known[rng.choice(free)].append(JOKER)
        elif event.kind == "start":
            proof = HIGHEST if VARIANTS[view.variant].golden_eleven else JOKER
            if proof not in known[seat] and proof not in played_cards(view, seat):
                known[seat].append(proof)
    return known


def _golden_holder(view: View, game: ChefsHat, rng: Rng) -> int:
    if not game.rules.golden_eleven or not view.opening:
        return NOBODY
    if view.holds_golden:
        return view.seat
    if view.to_move is not None and view.to_move != view.seat:
        return view.to_move
    others = [seat for seat in range(SEATS) if seat != view.seat]
    return rng.choice([seat for seat in others for card in game.hands[seat] if card == HIGHEST])


def _own_only(view: View, cards: Cards) -> list[Cards]:
    return [cards if seat == view.seat else () for seat in range(SEATS)]


def _acted_on_this_pizza(view: View) -> list[bool]:
    acted = [False] * SEATS
    for event in reversed(view.history):
        if event.kind == "pizza":
            break
        if event.seat is not None and event.kind in ("play", "pass"):
            acted[event.seat] = True
    return acted
