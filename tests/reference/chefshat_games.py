"""Replay games recorded in ChefsHatGym 2.4 through the engine's gym variant.

The deals, the drawn starters and the players' choices are inputs. All else is compared.
"""

import argparse
import sys

from rulesets.chefshat.cards import CHEF, DECK, HAND_SIZE, SEATS, SOUS_CHEF
from rulesets.chefshat.engine import NOBODY, ChefsHat
from rulesets.chefshat.moves import GIFTS, MOVES_BY_INDEX, parse_move
from rulesets.chefshat.view import EXCHANGE, PLAY
from tests.reference.following import Difference, expect, follow_all, records_in

# These never name a blocked action, so refusals cannot explain a forced move of theirs.
NEVER_REFUSED = ("random", "larger_value")
REFUSALS_TO_FORCE = 5
MOST_REDRAWS = 10_000


def replay(record):
    """Yield `(match, turn, game)`, counted from 0, before each turn. Raises `Difference`."""
    game = ChefsHat("gym", len(record["matches"]), None, 0, False)
    for number, match in enumerate(record["matches"]):
        where = f"game {record['id']}, match {number}"
        points_before = game.points
        _deal(where, game, match)
        pizzas = []
        for position, turn in enumerate(match["turns"]):
            here = f"{where}, turn {position}"
            _check_offer(here, game, turn)
            yield number, position, game
            _play(here, game, turn, record["players"][turn[0]] not in NEVER_REFUSED)
            if any(event.kind == "pizza" for event in game.recent_events()):
                pizzas.append(position)
        expect(where, "match is over", game.phase != PLAY, True)
        expect(where, "pizzas", pizzas, match["pizzas"])
        expect(where, "order", list(game.finished), match["order"])
        points = [after - before for before, after in zip(points_before, game.points, strict=True)]
        expect(where, "points", points, match["points"])
    where = f"game {record['id']}"
    expect(where, "game is over", game.over, True)
    expect(where, "totals", [result.score for result in game.results()], record["totals"])


def follow(record):
    for _ in replay(record):
        pass


def indices(moves):
    return [move.index for move in moves]


def _deal(where, game, match):
    hands = [tuple(hand) for hand in match["hands"]]
    expect(where, "hand sizes", [HAND_SIZE] * SEATS, [len(hand) for hand in hands])
    expect(where, "deck", list(DECK), sorted(card for hand in hands for card in hand))
    expect(where, "special action", None, match["special"])
    game.begin_match(hands, NOBODY, match["start"])
    game.offer_actions()
    exchange = match["exchange"]
    expect(where, "has an exchange", game.phase == EXCHANGE, exchange is not None)
    if exchange:
        seats = [game.roles.index(role) for role in range(SEATS)]
        expect(where, "seats by role", seats, exchange["roles"])
        for role in (CHEF, SOUS_CHEF):
            expect(where, "seat to give", game.seat, seats[role])
            game.apply(GIFTS[tuple(sorted(exchange["gave"][role]))])
        gave = [list(game.view(seat).gave) for seat in seats]
        expect(where, "cards given", gave, exchange["gave"])
        after = [list(game.view(seat).hand) for seat in range(SEATS)]
        expect(where, "hands after the exchange", after, exchange["hands_after"])
    expect(where, "starter", game.seat, match["start"])


def _check_offer(where, game, turn):
    seat, legal, _, _, blocked = turn
    expect(where, "phase", game.phase, PLAY)
    expect(where, "seat to move", game.seat, seat)
    if game.move_is_drawn():  # then only the drawn move is offered, so ask what it was drawn from
        ours, our_blocked = game.turn_moves(), game.blocked_moves()
    else:
        ours, our_blocked = game.legal_actions(), map(parse_move, game.view(seat).blocked)
    expect(where, "legal actions", indices(ours), legal)
    expect(where, "blocked actions", indices(our_blocked), blocked)


def _play(where, game, turn, may_be_refused):
    _, legal, action, forced, blocked = turn
    if action not in legal:
        raise Difference(f"{where}: action {action} is not among the legal ones, {legal}")
    if forced and blocked and may_be_refused and not game.move_is_drawn():
        # Refused answers are not recorded.
        for _ in range(REFUSALS_TO_FORCE):
            game.apply(MOVES_BY_INDEX[blocked[0]])
    expect(where, "forced", int(game.move_is_drawn()), forced)
    move = MOVES_BY_INDEX[action]
    if forced:
        _redraw_until(where, game, move)
    game.apply(move)


def _redraw_until(where, game, move):
    """Our luck is not the simulator's, but the engine must be able to draw the recorded move."""
    for _ in range(MOST_REDRAWS):
        if game.legal_actions() == (move,):
            return
        game.offer_actions()
    raise Difference(f"{where}: we never draw {move}")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="recorded games, as gzipped JSON lines")
    return follow_all(records_in(parser, parser.parse_args(arguments).file), follow)


if __name__ == "__main__":
    sys.exit(main())
