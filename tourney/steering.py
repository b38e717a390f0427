"""Pause or cancel a tournament, whichever process is playing it."""

from rulesets.errors import InputError
from tourney.bulletin import Bulletin
from tourney.store import Store, cancellations, locks, tournaments


def pause(store: Store, tournament_id: int) -> None:
    """Its process stops playing it within a moment, as it would after Ctrl+C."""
    _check(store, tournament_id)
    if not locks.is_running(store, tournament_id):
        raise InputError(f"tournament {tournament_id} is not running")
    Bulletin(locks.bulletin_folder(store, tournament_id)).ask_to_stop()


def cancel(store: Store, tournament_id: int) -> None:
    """Give up its remaining games for good. Nothing that is stored is removed."""
    _check(store, tournament_id)
    cancellations.add(store, tournament_id)
    Bulletin(locks.bulletin_folder(store, tournament_id)).ask_to_stop()


def _check(store: Store, tournament_id: int) -> None:
    tournament = tournaments.get(store, tournament_id)
    if tournament.finished:
        raise InputError(f"tournament {tournament_id} is already finished")
    if tournament.pool.is_real and locks.is_running(store, tournament_id):
        raise InputError(
            f"tournament {tournament_id} is being played in the real game; close that first"
        )
