"""Rebuild a stored tournament's plan, with the very players that it began with."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Final

from players.entrant import Definition, Entrant, split_version, stand_in
from players.kinds.builtin import former_holder
from players.llm.tables import for_game
from players.outside.settings import adjustments
from players.roster import Roster
from rulesets import get_ruleset
from rulesets.errors import InputError, name_key
from tourney.core.schedule import Plan
from tourney.planning.derived_players import worked_out
from tourney.planning.experiment import Experiment
from tourney.planning.experiment_files import read_definitions
from tourney.planning.player_files import saved_definitions
from tourney.planning.stored_players import StoredPlayers
from tourney.store import Store, bot_files, positions, tournaments
from tourney.store.tournaments import Tournament
from tourney.util.saves import Saves

HOW_A_REAL_ONE_GOES_ON: Final = (
    "It goes on when the game's mod starts the same tourney live command again."
)


def restore_plan(tournament: Tournament, *, to_resume: bool = True) -> Plan:
    """Unless it is `to_resume`, it is for its players to enter a new one, and writes nothing."""
    pool = tournament.pool
    pool.require_game()
    if pool.is_real:
        raise InputError(
            f"tournament {tournament.id} is played in the real game. {HOW_A_REAL_ONE_GOES_ON}"
        )
    if not (to_resume or pool.has_todays_rules):
        raise InputError(
            f"tournament {tournament.id} began under version {pool.rules_version} of the rules,"
            " which this release cannot play; its finished games are kept"
        )
    tournament = _with_own_definitions(tournament)
    entrants = _restore_entrants(tournament, to_resume)
    for changed in [each for each in entrants.values() if each.has_changed]:
        with Store(tournament.database, create=False) as store:
            if not (to_resume and positions.begun_by_people(store, tournament)):
                raise InputError(
                    f"player {changed.name!r} has changed since tournament {tournament.id} began,"
                    " as this release plays it differently; start a new tournament"
                )
    return tournament.plan_with(entrants[identity] for identity in tournament.entrants)


def stored_field(
    saves: Saves,
    tournament_id: int,
    experiment: Experiment,
    named: Sequence[Entrant],
    defined: Mapping[str, Definition],
) -> Plan:
    """Its plan, with each bot once and as it was then, less those that the experiment `named`."""
    with Store(saves.database, create=False) as store:
        tournament = tournaments.get(store, tournament_id)
    pool, ruleset = tournament.pool, get_ruleset(experiment.ruleset)
    if pool.is_real or pool.ruleset != ruleset.name:
        raise InputError(f"tournament {tournament_id} is of other rules: {pool.title}")
    if not pool.has_options(experiment.options):
        raise InputError(f"tournament {tournament_id} is of other options: {pool.title}")
    # A name means one player in a tournament.
    taken = {name_key(each.name) for each in named}
    others = [each for each in dict.fromkeys(tournament.entrants) if name_key(each[0]) not in taken]
    # A tournament resumes from one definition of each name, so both sides must agree on a part.
    definitions = {name_key(each.name): each for each in tournament.definitions} | dict(defined)
    plan = restore_plan(
        replace(tournament, entrants=tuple(others), definitions=tuple(definitions.values())),
        to_resume=False,
    )
    bots = tuple(each for each in plan.entrants if not each.is_person)
    if not bots:
        raise InputError(f"tournament {tournament_id} has no other bot to play against")
    return replace(plan, entrants=bots)


def restore_version(tournament: Tournament, name: str, fingerprint: str) -> Entrant:
    """One of its entrants, to play under today's rules exactly as it did. It writes nothing."""
    pool = tournament.pool
    todays = replace(pool, rules_version=pool.rules.version_for(pool.options))
    tournament = replace(tournament, pool=todays, entrants=((name, fingerprint),))
    try:
        (entrant,) = _restore_entrants(tournament, to_resume=False).values()
    except InputError:
        if (prompted := _with_stored_prompts(tournament, name, fingerprint)) is None:
            raise
        entrant = prompted
    if entrant.is_outside and entrant.fingerprint != fingerprint:
        raise InputError("release 0.1.0 did not keep its files")
    if entrant.has_changed or entrant.fingerprint != fingerprint:
        raise InputError("this release plays it differently")
    return entrant


def _with_own_definitions(tournament: Tournament) -> Tournament:
    """A stand-in gives way to a built-in, or a player of the user's own, that is the same."""
    if not tournament.stand_ins:
        return tournament
    saved = saved_definitions(Saves(tournament.database.parent))
    definitions = {name_key(each.name): each for each in tournament.definitions}
    left = set(tournament.stand_ins)
    for name, fingerprint in sorted(left):
        roster = Roster(tournament.pool.ruleset, [*saved, *definitions.values()])
        with suppress(InputError):
            if roster.entrant(name).fingerprint == fingerprint:
                left.remove((name, fingerprint))
                definitions |= roster.used
    return replace(tournament, definitions=tuple(definitions.values()), stand_ins=frozenset(left))


def _stand_in(store: Store, tournament: Tournament, name: str, fingerprint: str) -> Entrant:
    rows = tournaments.entrant_rows(store, tournament.id)
    is_person = any(row["is_person"] for row in rows if row["fingerprint"] == fingerprint)
    version_of = split_version(name)[0] if name in tournament.stored_versions else ""
    return replace(stand_in(name, fingerprint, is_person=is_person), version_of=version_of)


def _with_stored_prompts(tournament: Tournament, name: str, fingerprint: str) -> Entrant | None:
    """An LLM player whose templates have been edited since. Its row has them as they were."""
    with Store(tournament.database, create=False) as store:
        rows = tournaments.entrant_rows(store, tournament.id)
    row = next(each for each in rows if (each["name"], each["fingerprint"]) == (name, fingerprint))
    if row["kind"] != "llm":
        return None
    from players.kinds.llm import with_templates

    stored = next(each for each in tournament.definitions if name_key(each.name) == name_key(name))
    ruleset = tournament.pool.ruleset
    table = for_game(stored.table, ruleset)
    table.pop("prompts", None)
    entrant = Roster(ruleset).prepare(replace(stored, table=table))
    return with_templates(entrant, ruleset, json.loads(row["settings"])["templates"])


def _stored_version(tournament: Tournament, label: str, fingerprint: str) -> Entrant:
    """From an empty roster, since today's player of the name has no say in it."""
    stored = StoredPlayers(Saves(tournament.database.parent))
    return stored.version(Roster(tournament.pool.ruleset), split_version(label)[0], fingerprint)


def _restore_entrants(tournament: Tournament, to_resume: bool) -> dict[tuple[str, str], Entrant]:
    entrants, unkept = {}, []
    with Store(tournament.database, create=False) as store:
        for name, fingerprint in dict.fromkeys(tournament.entrants):
            if (name, fingerprint) in tournament.stand_ins:
                entrant = _stand_in(store, tournament, name, fingerprint)
            elif name in tournament.stored_versions:
                entrant = _stored_version(tournament, name, fingerprint)
            elif kept := bot_files.load(store, tournament.id, name):
                entrant = _bring_up_to_date(tournament, kept)
            else:
                # Release 0.1.0 kept no files, and its fingerprints cover only the named ones.
                entrant = _prepare_again(tournament, name, fingerprint, counts_found_files=False)
                if not to_resume and entrant.is_outside:
                    entrant = _rosters(tournament)[-1].entrant(name)
                unkept.append(entrant)
            entrants[name, fingerprint] = entrant
    if to_resume and any(map(bot_files.has_files, unkept)):
        with Store(tournament.database) as store:
            bot_files.keep(store, tournament.id, unkept)
    return entrants


def _bring_up_to_date(tournament: Tournament, kept: Entrant) -> Entrant:
    """It keeps its files whatever was edited, and takes what leaves its play alone from today."""
    if kept.is_submitted and not kept.version_of:
        return kept
    if kept.version_of:
        return _stored_version(tournament, kept.name, kept.fingerprint)
    if kept.kind == "hybrid":
        parts = [_bring_up_to_date(tournament, Entrant(**part)) for part in kept.settings["parts"]]
        settings = {**kept.settings, "parts": list(map(asdict, parts))}
        return replace(kept, settings=settings, has_changed=any(each.has_changed for each in parts))
    if kept.kind in ("checkpoint", "human"):
        return kept
    if not kept.is_outside:
        return _prepare_again(tournament, kept.name, kept.fingerprint)
    with suppress(InputError):
        now = _rosters(tournament)[0].entrant(kept.name)
        places = ("folder", "python", "command", "code", "file")
        has_moved = any(now.settings.get(key) != kept.settings.get(key) for key in places)
        leaves_sandbox = kept.settings.get("sandbox") and not now.settings.get("sandbox")
        if now.fingerprint == kept.fingerprint and has_moved and not leaves_sandbox:
            return now
    for stored, today in zip(tournament.definitions, _as_now_written(tournament), strict=True):
        is_same_kind = today.table.get("kind") == stored.table.get("kind")
        if name_key(stored.name) == name_key(kept.name) and is_same_kind:
            return replace(kept, settings={**kept.settings, **adjustments(today.table)})
    return kept


def _prepare_again(
    tournament: Tournament, name: str, fingerprint: str, *, counts_found_files: bool = True
) -> Entrant:
    """An edit that leaves the play alone, such as a new path, counts. Any other does not."""
    as_now_written, as_stored = _rosters(tournament, counts_found_files)
    ruleset = tournament.pool.ruleset
    former = tuple(_with_former_holder(ruleset, each) for each in tournament.definitions)
    with_former = _rosters(replace(tournament, definitions=former), counts_found_files)[-1]
    for roster in (as_now_written, with_former):
        with suppress(InputError):
            if (found := roster.entrant(name)).fingerprint == fingerprint:
                return found
    entrant = as_stored.entrant(name)
    if not tournament.pool.has_todays_rules:
        # Built-ins often change with the rules, and what is still played here is not rated.
        return replace(entrant, fingerprint=fingerprint)
    if entrant.fingerprint != fingerprint and entrant.kind == "builtin":
        return replace(entrant, fingerprint=fingerprint, has_changed=True)
    if entrant.fingerprint != fingerprint:
        raise InputError(
            f"player {name!r} has changed since tournament {tournament.id} began;"
            " put its files back as they were, or start a new tournament"
        )
    return entrant


def _with_former_holder(ruleset: str, definition: Definition) -> Definition:
    table = {name_key(key): value for key, value in definition.table.items()}
    if name_key(table.get("kind", "")) != "builtin":
        return definition
    return replace(definition, table=table | {"player": former_holder(ruleset, table["player"])})


def _rosters(tournament: Tournament, counts_found_files: bool = True) -> list[Roster]:
    """With its definitions as they are now written, and as they were stored."""
    ruleset, stored = tournament.pool.ruleset, StoredPlayers(Saves(tournament.database.parent))
    return [
        Roster(ruleset, definitions, counts_found_files=counts_found_files, stored=stored)
        for definitions in (_as_now_written(tournament), tournament.definitions)
    ]


def _as_now_written(tournament: Tournament) -> list[Definition]:
    """Each of its definitions, as its file has it today if it still does."""
    saved: list[Definition] = []
    with suppress(InputError):
        saved = saved_definitions(Saves(tournament.database.parent))
    today: dict[tuple[Path | None, str], Definition] = {}
    for file in {each.file for each in tournament.definitions if each.file}:
        with suppress(InputError):
            for each in worked_out(read_definitions(file), saved):
                today[file, name_key(each.name)] = each
    return [today.get((each.file, name_key(each.name)), each) for each in tournament.definitions]
