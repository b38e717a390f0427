"""A game as the command line prints it."""

from collections.abc import Sequence
from textwrap import indent
from typing import Final

from tourney.cli.output import print_calls, print_table, say
from tourney.display.names import seat_names
from tourney.results.replay import recording
from tourney.results.replay.frames import tell
from tourney.results.replay.imported import provenance
from tourney.results.replay.recording import Recording
from tourney.results.standings.tables import FEW
from tourney.store import Store, tournaments
from tourney.store.games import StoredGame
from tourney.store.pools import Pool

_MARGIN: Final = " " * 10


def print_heading(store: Store, game: StoredGame, pool: Pool, player: int | None) -> None:
    """For one player of a large race, it lists only the best beside that one."""
    place = "" if game.casual else f" · game {game.number} of tournament {game.tournament_id}"
    say(f"Game {game.id} · {pool.title_with(tournaments.shown_seed(store, game))}{place}")
    if game.unrated_because:
        say(f"Not rated: {game.unrated_because}.")
    seats = sorted(zip(game.seats, _names(game), strict=True), key=lambda each: each[0].rank)
    if player is not None:
        shown = game.few_seats(FEW, [player])
        seats = [each for each in seats if each[0] in shown]
    print_table(
        [">rank", "player", f">{pool.scoring.name}"],
        [[str(seat.rank), name, seat.score_text] for seat, name in seats],
    )
    if more := len(game.seats) - len(seats):
        say(f"{more:,} more runs are left out.")
    for seat, name in seats:
        if seat.forfeited:
            why = "random moves replaced most of its answers"
            say(f"{name} forfeits and scores {seat.score}, since {why}.")


def print_moves(
    store: Store, game: StoredGame, pool: Pool, seats: Sequence[int], prompts: bool, first: int
) -> None:
    """Of each leg that has one of these seats, from the step `first`."""
    ruleset, all_names = pool.rules, _names(game)
    for leg in dict.fromkeys(seat // ruleset.seats for seat in seats):
        names = [all_names[seat] for seat in recording.seats_of(pool, leg)]
        if ruleset.is_race:
            say(f"\n=== {names[0]}'s run")
            if about := provenance(store, game.seats[leg]):
                say(f"{about}.")
        recorded = recording.load(store, game, leg)
        for step in range(first, len(recorded.frames)):
            for line in tell(ruleset.name, recorded.frames, step, names):
                say(line)
            _print_details(recorded, step, names, prompts)


def _print_details(recorded: Recording, step: int, names: Sequence[str], prompts: bool) -> None:
    calls = recorded.calls.get(step, ())
    if prompts:
        print_calls(calls)
    else:
        for call in calls:
            # Every line is marked, so that a reply cannot pass for a move.
            say(indent(call.reply.strip() or "(nothing)", f"{_MARGIN}> ", lambda line: True))
    for seat, fault in recorded.faults.get(step, ()):
        outcome = "; a random move replaced it" if fault.replaced else ""
        line = f"{names[seat]}: {fault.kind}: {fault.message}{outcome}"
        say(indent(line, f"{_MARGIN}! ", lambda line: True))


def _names(game: StoredGame) -> list[str]:
    return seat_names([seat.name for seat in game.seats])
