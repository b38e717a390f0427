"""Read a folder of submissions for a tournament that has already begun."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from rulesets.errors import InputError, name_key
from tourney.planning.experiment import Experiment
from tourney.planning.submissions.defining import LIMITS
from tourney.planning.submissions.entering import read_submissions, without
from tourney.store import Store, submissions
from tourney.store.tournaments import Tournament
from tourney.util.saves import Saves
from tourney.util.text import some_of


def read_late_entry(
    store: Store,
    tournament: Tournament,
    players: Sequence[str],
    folder: Path | None,
    sandbox: bool = True,
) -> Experiment:
    """Its entries have the limits of the earlier ones, and have yet to be tried.

    Those that play already are left out, so that the first folder can be given again.
    """
    accepted, pool = submissions.accepted(store, tournament.id), tournament.pool
    entry = Experiment(pool.ruleset, players, options=pool.options, sandbox=sandbox)
    earlier = next((each.table for each in tournament.definitions if each.name in accepted), {})
    if folder is not None:
        limits = {key: earlier[key] for key in LIMITS if key in earlier}
        entry = replace(entry, submissions=folder, **limits)
    others = {*tournament.names, *(each.name for each in tournament.definitions)} - accepted
    read = read_submissions(entry, Saves(store.path.parent), sorted(others))

    playing = {name_key(name): digest for name, digest in tournament.entrants if name in accepted}
    found = {each.player: "" for each in read.rejected}
    found |= {each.name: each.entrant.fingerprint for each in read.definitions if each.entrant}
    again = [name for name in found if name_key(name) in playing]
    remarks = [f"Left out, as they have entered already: {some_of(again)}."]
    remarks += [
        f"{name!r} has changed since it entered; its new version needs another name."
        for name in again
        if found[name] != playing[name_key(name)]
    ]
    if found and len(again) == len(found) and not players:
        raise InputError(" ".join([f"{folder} holds no new entry.", *remarks[1:]]))
    return replace(without(read, again), remarks=[*read.remarks, *remarks * bool(again)])
