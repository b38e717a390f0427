"""The players that only the database knows: earlier versions, and tournaments' own players.

A tournament's own are its submissions and those that its experiment file defined.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from players.entrant import Definition, Entrant
from players.roster import Roster
from rulesets.errors import InputError, name_key
from tourney.store import Store, tournaments
from tourney.store.tournaments import Tournament
from tourney.util.saves import Saves


class _Defined(NamedTuple):
    name: str
    tournament: int


class StoredPlayers:
    """For one roster. The database is read only for a name that nothing else explains."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._tournaments: dict[int, Tournament] = {}

    def version(self, roster: Roster, name: str, version: str) -> Entrant:
        # Not at the top, as restoring a player needs this module in turn.
        from tourney.planning.versions import stored_version

        return stored_version(self._saves, roster, name, version)

    def names(self, ruleset: str) -> Collection[str]:
        return [each.name for each in self._latest[ruleset].values()]

    def definition(self, ruleset: str, name: str) -> Definition | None:
        from tourney.planning.resuming import restore_version

        key = name_key(name)
        if (found := self._latest[ruleset].get(key)) is None:
            return None
        tournament = self._tournament(found.tournament)
        definitions = {name_key(each.name): each for each in tournament.definitions}
        seated = next((each for each in tournament.entrants if name_key(each[0]) == key), None)
        if seated is None:  # only a part of a hybrid, whose files are not stored under its name
            return definitions[key]
        try:
            entrant = restore_version(tournament, *seated)
        except InputError as error:
            whose = f"player {found.name!r} of tournament {tournament.id}"
            raise InputError(f"{whose} cannot be played: {error}") from error
        parts = tuple(
            replace(definitions[name_key(each.name)], entrant=each)
            for each in _parts(entrant)
            if name_key(each.name) in definitions
        )
        return replace(definitions[key], entrant=entrant, parts=parts)

    @cached_property
    def _latest(self) -> dict[str, dict[str, _Defined]]:
        """By ruleset and by name. One that was removed from `players.toml` stays removed."""
        latest: dict[str, dict[str, _Defined]] = defaultdict(dict)
        saved = self._saves.players_file.resolve()
        with Store(self._saves.database, create=False) as store:
            for tournament, ruleset, name, file in tournaments.defined_in_files(store):
                if file != saved:
                    latest[ruleset][name_key(name)] = _Defined(name, tournament)
        return latest

    def _tournament(self, tournament_id: int) -> Tournament:
        if tournament_id not in self._tournaments:
            with Store(self._saves.database, create=False) as store:
                self._tournaments[tournament_id] = tournaments.get(store, tournament_id)
        return self._tournaments[tournament_id]


def _parts(entrant: Entrant) -> Iterator[Entrant]:
    for fields in entrant.settings["parts"] if entrant.kind == "hybrid" else ():
        yield (part := Entrant(**fields))
        yield from _parts(part)
