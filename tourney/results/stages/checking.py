"""Check that a tournament's games are the ones that its stored rounds call for."""

from contextlib import closing

from tourney.core.rounds import InRounds
from tourney.store import Store, rounds, tournaments
from tourney.store.tournaments import Tournament


def problem_with_rounds(store: Store, tournament: Tournament) -> str | None:
    if not isinstance(design := tournament.design, InRounds):
        return None
    if problem := design.problem():
        return problem
    entrants = tournaments.entrant_rows(store, tournament.id)
    people = {at for at, each in enumerate(entrants) if each["is_person"]}
    ids, as_seed = [each["id"] for each in entrants], tournament.pool.seed_format.from_bits
    opening = design.spans[0].before
    scheduled = enumerate(design.schedule(tournament.seed, people), start=1)
    with closing(rounds.scores(store, tournament.id, opening)) as stored:
        for game in stored:
            if game.number > design.drawn_games:
                return f"game number {game.number} is in no round"
            seed, seated = next(each for number, each in scheduled if number == game.number)
            players = [ids[each.player] for each in game.seats]
            if (as_seed(seed), [ids[each] for each in seated]) != (game.seed, players):
                return f"game number {game.number} has other players or deals than its round"
    return None
