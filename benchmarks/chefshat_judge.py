"""Whether the Chef's Hat judge finds blunders, spares good play, and agrees with results.

OMP_NUM_THREADS=1 uv run python -m benchmarks.chefshat_judge [planted] [own] [order] [noise]

Every interval is a 95% one.
"""

import argparse
from collections import defaultdict
from itertools import count, islice
from statistics import fmean, median
from time import process_time

from benchmarks.figures import mean_loss_text, mean_text, share_text
from players.base import Seat
from players.chefshat.judge import JUDGE
from players.chefshat.trials import try_moves
from players.kinds import make_player
from players.roster import Roster
from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import JOKER, without
from rulesets.chefshat.discards import jokers_in, playable_sets
from rulesets.chefshat.moves import PASS, parse_move
from rulesets.chefshat.view import PLAY, unseen_cards
from rulesets.rng import IS_COMPILED, stream

PLAYERS = ("champion", "monte-carlo", "larger-value", "apprentice", "random")
CHAMPIONS = ("champion",) * 4


def new_game(seed, matches=5):
    return RULESET.new_game(RULESET.settle_options({"matches": matches}), seed, logging=False)


def play(game, names):
    """Play to the end. Returns each decision, as the game before it and the move."""
    players = [make_player(Roster("chefshat").entrant(name), "chefshat") for name in names]
    for seat, player in enumerate(players):
        player.start(Seat(seat, "chefshat", {}, stream(game.seed, "player", seat)))
    decisions = []
    while not game.over:
        move = game.actions[0]
        if len(game.actions) > 1:
            move = players[game.seat].choose(game.view(game.seat), game.actions)
            decisions.append((game.clone(), move))
        game.apply(move)
    return decisions


def judged(before, move):
    return JUDGE.judge(before.view(before.seat), move.text)


# The blunders, by the rules alone. Each gives up the best open place, which was certain.


def passing(view, actions):
    """A pass where a discard goes out."""
    goes_out = any(len(move.cards) == len(view.hand) for move in actions)
    return PASS if goes_out and PASS in actions else None


def breaking_up(view, actions):
    """The fewest cards of a set that would have gone out."""
    plays = sorted((move for move in actions if move.cards), key=lambda move: len(move.cards))
    return plays[0] if len(plays[0].cards) < len(plays[-1].cards) == len(view.hand) else None


def throwing_away(view, actions):
    """Of two last sets, one cannot be beaten and would win the lead for the other. It is kept."""
    unseen = unseen_cards(view)

    def wins(move):
        left = without(view.hand, move.cards)
        is_one_set = len(set(left) - {JOKER}) == 1 or left == (JOKER,)
        answers = playable_sets(unseen, jokers_in(unseen), move.value, len(move.cards))
        return move is not PASS and is_one_set and not answers

    others = [move for move in actions if not wins(move)]
    if any(len(move.cards) == len(view.hand) for move in actions) or others == list(actions):
        return None
    return others[-1] if others else None


BLUNDERS = (passing, breaking_up, throwing_away)


def plant(blunder, seed, matches):
    """In a game of champions. Returns that seat's decisions, the planted one, and places lost."""
    decisions = play(new_game(seed, matches), CHAMPIONS)
    chances = [
        (at, move)
        for at, (game, _) in enumerate(decisions)
        if game.phase == PLAY and (move := blunder(game.view(game.seat), game.actions))
    ]
    if not chances:
        return None
    at, move = stream(seed, "planting").choice(chances)
    before = decisions[at][0]
    game = before.clone()
    game.apply(move)
    others = decisions[:at] + play(game, CHAMPIONS)
    lost = game.past_orders[before.match - 1].index(before.seat) - len(before.finished)
    return [each for each in others if each[0].seat == before.seat], (before, move), lost


def is_found(others, blunder):
    """Whether it is among the player's three costliest mistakes."""
    planted = judged(*blunder)
    if not planted.is_mistake:
        return False
    rest = [judged(*each) for each in others]
    return sum(each.is_mistake and each.loss >= planted.loss for each in rest) < 3


def plantings(blunder, seed, matches=5):
    return filter(None, (plant(blunder, each, matches) for each in count(seed)))


def own_judgements(seed, games, matches=5):
    seeds = range(seed, seed + games)
    return [judged(*each) for at in seeds for each in play(new_game(at, matches), CHAMPIONS)]


def mixed_games(seed, games, players=PLAYERS, matches=5):
    """Each game leaves one player out. Yields its names, its points and its decisions."""
    for number in range(games):
        names = [players[(number + seat) % len(players)] for seat in range(4)]
        stream(seed + number, "seating").shuffle(names)
        game = new_game(seed + number, matches)
        decisions = play(game, names)
        yield names, game.points, decisions


def losses_and_points(seed, games, players=PLAYERS, matches=5):
    """By player and game, the losses as a review counts them and the points per match."""
    losses, points, seconds = defaultdict(list), defaultdict(list), []
    for names, scores, decisions in mixed_games(seed, games, players, matches):
        began = process_time()
        found = [(before.seat, judged(before, move)) for before, move in decisions]
        seconds.append(process_time() - began)
        for seat, name in enumerate(names):
            own = [each.loss * each.is_mistake for mover, each in found if mover == seat]
            losses[name].append(own)
            points[name].append(scores[seat] / matches)
    return losses, points, seconds


def planted(seed, wanted=60):
    for blunder in BLUNDERS:
        costly, free, spared = [], [], 0
        for *game, lost in plantings(blunder, seed):
            spared += not lost
            if lost or len(free) < wanted // 3:
                (costly if lost else free).append(is_found(*game))
            if len(costly) == wanted:
                break
        print(
            f"{blunder.__name__}: found {share_text(costly)} that cost a place;"
            f" {spared} more cost none, and of the first it found {share_text(free)}",
            flush=True,
        )


def own(seed, games=10):
    began, found = process_time(), own_judgements(seed, games)
    mistakes = [each.loss for each in found if each.is_mistake]
    print(
        f"champions: {len(mistakes)} mistakes and {sum(each >= JUDGE.blunder for each in mistakes)}"
        f" blunders in {len(found):,} decisions of {games} games,"
        f" {(process_time() - began) / games:.1f} CPU-seconds a game",
        flush=True,
    )


def order(seed):
    losses, points, seconds = losses_and_points(seed, 20)
    for name in PLAYERS:
        loss, score = mean_loss_text(losses[name]), mean_text(points[name])
        print(f"{name}: mean loss {loss}, points per match {score}")
    print(f"a mixed game: median {median(seconds):.1f} CPU-seconds", flush=True)


def noise(seed, wanted=80, deals=300):
    """Measure listed mistakes again on many new deals, and time the hint at each."""
    decisions = (each for _, _, made in mixed_games(seed, 100, matches=2) for each in made[::5])
    mistakes = ((game, found) for game, move in decisions if (found := judged(game, move)))
    listed, again, within, hints = [], [], 0, []
    for game, found in islice((each for each in mistakes if each[1].is_mistake), wanted):
        view = game.view(game.seat)
        moves = [parse_move(line.actions[0]) for line in (found.best, found.played)]
        best, played = try_moves(view, moves, deals, stream(seed, "again", len(listed)))
        listed.append(found.loss)
        again.append(fmean(a.points - b.points for a, b in zip(best, played, strict=True)))
        within += abs(again[-1] - found.loss) <= found.noise
        began = process_time()
        JUDGE.lines(view)
        hints.append(process_time() - began)
    print(
        f"{len(listed)} mistakes: mean loss {fmean(listed):.2f} as listed and {fmean(again):.2f}"
        f" on {deals} new deals, where {sum(each > 0 for each in again)} still lose"
        f" and {within} are within the noise of their listed loss"
    )
    print(f"a hint: median {median(hints):.2f} CPU-seconds, longest {max(hints):.2f}", flush=True)


def main():
    parts = {part.__name__: part for part in (planted, own, order, noise)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seed", type=int, default=400_000)
    arguments = parser.parse_args()
    print("compiled" if IS_COMPILED else "plain Python")
    for name in arguments.parts:
        parts[name](arguments.seed)


if __name__ == "__main__":
    main()
