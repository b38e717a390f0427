"""People's games on a challenge, those played here and those of friends, and how they went."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from players.roster import Roster
from rulesets.errors import InputError, name_key
from rulesets.game import MatchResult
from rulesets.plugins import load_part
from tourney.core.record import ranks
from tourney.core.start import open_game
from tourney.planning.experiment import person_called
from tourney.results.challenges.challenge import Challenge, challenge_of
from tourney.results.challenges.codes import code_of
from tourney.results.challenges.daily import day_of, title_of
from tourney.store import Store, challenges, fair_play, games, pools, tournaments
from tourney.store.games import StoredGame, StoredSeat
from tourney.util.text import ordinal


class Attempt(NamedTuple):
    challenge: Challenge
    game: StoredGame
    seat: int  # in the game
    outcome: str  # as in "died on floor 16"

    @property
    def person(self) -> StoredSeat:
        return self.game.seats[self.seat]

    @property
    def is_friends(self) -> bool:
        return self.person.fingerprint == challenges.FRIEND

    @property
    def leg(self) -> int:
        return self.seat // self.challenge.rules.seats


def attempt_in(store: Store, game: StoredGame, seat: int | None = None) -> Attempt:
    """That of the person in that seat, or else of the first."""
    people = [at for at, each in enumerate(game.seats) if each.is_person and not each.imported_from]
    if seat is None and not people:
        raise InputError(f"no person played game {game.id} here, so it has no result to share")
    seat = people[0] if seat is None else seat
    challenge, own = challenge_of(store, game, seat), game.seats[seat]
    if outcome := load_part(challenge.ruleset, "outcome"):
        return Attempt(challenge, game, seat, outcome(games.matches(store, game.id)[seat]))
    score = f"{own.score} {challenge.rules.score_name.removesuffix('s' * (own.score == 1))}"
    words = (
        f"scored {score}" if challenge.rules.is_race else f"came {ordinal(own.rank)} with {score}"
    )
    return Attempt(challenge, game, seat, words)


def attempts_at(store: Store, challenge: Challenge) -> list[Attempt]:
    """In the order stored."""
    pool = pools.find(store, challenge.ruleset, challenge.options)
    found = []
    for game_id, seat in challenges.peoples_seats(store, pool, challenge.seed):
        try:
            attempt = attempt_in(store, games.get(store, game_id), seat)
        except InputError:  # it began from a profile of the real game
            continue
        if attempt.challenge.is_same_game(challenge):
            found.append(attempt)
    return found


def friends_at(store: Store, challenge: Challenge) -> list[Attempt]:
    """The latest result of each."""
    theirs = [each for each in attempts_at(store, challenge) if each.is_friends]
    return list({name_key(each.person.name): each for each in theirs}.values())


def attempts_shown(store: Store, challenge: Challenge) -> list[tuple[Attempt, str]]:
    """Each with its outcome, or with none while that would tell a person what lies ahead."""
    found = attempts_at(store, challenge)
    is_played = not all(each.is_friends for each in found)
    is_open = is_played and not fair_play.is_reserved(store, challenge.ruleset, challenge.seed)
    return [(each, each.outcome * (is_open or not each.is_friends)) for each in found]


def left_unfinished(store: Store, challenge: Challenge, name: str | None) -> int | None:
    """The tournament of that person's game on it, if they have left one."""
    seated = challenge.entrants
    seated.insert(challenge.seat, Roster(challenge.ruleset).entrant(person_called(name)))
    pool = pools.find(store, challenge.ruleset, challenge.options)
    for each in tournaments.unfinished(store):
        is_same = (each.pool.id, each.design.seeds) == (pool.id, (challenge.seed,)) and each.casual
        identities = [(name_key(name), fingerprint) for name, fingerprint in each.entrants]
        if is_same and identities == [entrant.identity for entrant in seated]:
            return each.id
    return None


def share_line(store: Store, attempt: Attempt) -> str:
    game = attempt.game
    begun = day_of(tournaments.get(store, game.tournament_id).created_at)
    place = store, game.tournament_id, game.number
    had_help = fair_play.has_hint(*place) or fair_play.has_undo(*place)
    outcome = attempt.outcome + ", with hints or undo" * had_help
    title, code = title_of(attempt.challenge, begun), code_of(attempt.challenge)
    return f"{title}: {outcome}. Your turn: tourney play {code}"


def joined_by(store: Store, game: StoredGame, friends: Sequence[Attempt]) -> StoredGame:
    """A race as it is shown, with their runs as its last seats, and everyone ranked anew."""
    if not friends or any(seat.imported_from or seat.forfeited for seat in game.seats):
        return game
    start = friends[0].challenge.start
    shown = [game, *(each.game for each in friends)]
    legs = [actions for each in shown for actions, _ in games.legs(store, each.id)]
    results = [open_game(start, actions, logging=False).results()[0] for actions in legs]
    seats = [*game.seats, *(replace(each.person, imported_from=each.game.id) for each in friends)]
    ranked = zip(seats, ranks(results), strict=True)
    return replace(game, seats=tuple(replace(seat, rank=rank) for seat, rank in ranked))


def matches_shown(store: Store, game: StoredGame) -> list[tuple[MatchResult, ...]]:
    """By seat, for a race that friends' runs may have joined."""
    own = games.matches(store, game.id)
    joined = filter(None, [seat.imported_from for seat in game.seats[len(own) :]])
    return own + [games.matches(store, each)[0] for each in joined]
