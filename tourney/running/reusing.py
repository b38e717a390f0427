"""Take a leg from the database in place of playing it."""

from tourney.core.record import LegRecord, StoredLegId, forfeit, pack_log
from tourney.core.schedule import Leg
from tourney.core.start import ReplayError, open_game, scoring_of
from tourney.store import Store, games, seats
from tourney.util.errors import TourneyError


def reused_leg(store: Store, leg: Leg, source: StoredLegId) -> LegRecord:
    """Its actions are replayed, since the merit that ranks it among new rivals is not stored."""
    actions, _ = games.leg(store, source.game, source.leg)
    try:
        game = open_game(leg.start, actions[len(leg.start.actions) :])
        if not game.over:
            raise ReplayError("its actions stop before the end")
    except ReplayError as error:
        raise TourneyError(
            f"game {source.game} is damaged, so its run cannot be reused: {error};"
            " start again with --no-reuse"
        ) from error
    records = []
    for seat, result in enumerate(game.results(), start=source.leg * len(leg.entrants)):
        record = seats.record_of(store, source.game, seat, result)
        if record.forfeited:
            record = record._replace(result=forfeit(result, scoring_of(leg.start, game)))
        records.append(record)
    return LegRecord("\n".join(actions), pack_log(game.log()), records, source)
