"""Choose the imported runs that a race against a person is played on."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from players.entrant import Entrant, rated_name
from players.roster import HUMAN, Roster
from rulesets.errors import InputError, OtherGameError, UnknownNameError, name_key
from rulesets.game import AnyRuleset, Options
from rulesets.settings import Setting
from tourney.core.record import StoredLegId
from tourney.core.schedule import RaceAgainst, RacedRun
from tourney.planning.designs import checked_seeds
from tourney.store import Store, copies, imported_runs, pools, tournaments
from tourney.store.imported_runs import ImportedRun
from tourney.util.text import counted

ONLY: Final = Setting("only", str, "the runs with this result", choices=("wins", "losses"))
_MOST_LISTED: Final = 4


class Choice(NamedTuple):
    """Which of a person's runs are wanted. What is empty or None excludes none."""

    options: Options
    seeds: Sequence[int | str]
    only: str | None
    latest: int | None


class Chosen(NamedTuple):
    options: Options
    design: RaceAgainst
    remarks: tuple[str, ...]  # on the runs that are left out, or that will not be rated


def person_among(store: Store, roster: Roster, names: Sequence[str]) -> str | None:
    """The one that means a person's imported runs. A bot's name still means the bot."""
    people = {name_key(name): name for name in imported_runs.people(store)}
    found = []
    for given in names:
        is_imported = name_key(rated_name(given)) in people
        try:
            found += [given] if is_imported and roster.look_up(given).kind == HUMAN else []
        except (UnknownNameError, OtherGameError):
            found.append(given)
    if len(found) > 1:
        raise InputError(f"race one person's runs at a time, not those of {' and '.join(found)}")
    return found[0] if found else None


def with_people_named(store: Store, error: UnknownNameError) -> InputError:
    """For a name in the field of a race that is nobody's."""
    if people := imported_runs.people(store):
        return InputError(f"{error}; runs have been imported for {', '.join(people)}")
    return InputError(f"{error}; to race a person's real runs, first add them with tourney import")


def choose_runs(
    store: Store, ruleset: AnyRuleset, given: str, choice: Choice, racers: Sequence[Entrant]
) -> Chosen:
    """A race has one set of options, so it takes those that most of the wanted runs have."""
    people = imported_runs.people(store).items()
    name, person = next(each for each in people if name_key(each[0]) == name_key(rated_name(given)))
    by_id = pools.by_id(store)
    own = imported_runs.of_person(store, person)
    own = [run for run in own if by_id[run.pool_id].ruleset == ruleset.name]
    if not own:
        raise InputError(f"{name} has no imported runs of {ruleset.title}")
    ruleset.settle_options(choice.options)
    flags = _flags({run.pool_id: by_id[run.pool_id].options for run in own})
    fitting = {id for id in flags if by_id[id].has_options(choice.options)}
    if not (wanted := [run for run in own if run.pool_id in fitting]):
        raise InputError(f"{name} has no run with those options, only {_listed(own, flags)}")
    if choice.seeds:
        wanted = _on_seeds(name, wanted, choice.seeds, by_id[wanted[0].pool_id])
    if choice.only:
        wanted = [run for run in wanted if run.won == (choice.only == "wins")]
        if not wanted:
            raise InputError(f"there are no {choice.only} among those runs of {name}")
    raceable = [run for run in wanted if run.unraced_because is None]
    if not raceable:
        raise InputError(f"none of those runs of {name} can be raced: {wanted[-1].unraced_because}")
    raceable = _one_for_each_seed(raceable, flags)
    recent = raceable[-(choice.latest or 0) :]
    ((commonest, _),) = Counter(flags[run.pool_id] for run in reversed(recent)).most_common(1)
    runs = [run for run in raceable if flags[run.pool_id] == commonest][-(choice.latest or 0) :]
    others = [run for run in recent if flags[run.pool_id] != commonest]
    if choice.seeds and len(runs) < len({run.seed for run in recent}):
        raise InputError(
            f"those runs have different options, and a race has one set: {_listed(recent, flags)}"
        )
    design = RaceAgainst(
        players=len(racers),
        games=len(runs),
        seeds=tuple(run.seed for run in runs),
        person=name,
        runs=tuple(RacedRun(run.game_id, run.position) for run in runs),
        only=choice.only or "",
    )
    pool = pools.find(store, ruleset.name, by_id[runs[0].pool_id].options)
    unraced = sum(flags[e.pool_id] == commonest for e in wanted if e.unraced_because is not None)
    remarks = [f"Racing {len(runs):,} of {name}'s {counted(len(own), 'run')}: {pool.options_text}."]
    if unraced:
        remarks.append(f"Left out: {counted(unraced, 'run')} whose rooms do not fit the seed.")
    if others:
        remarks.append(f"Other options make a race of their own: {_listed(others, flags)}.")
    return Chosen(pool.options, design, (*remarks, *_on_rating(store, pool, design, racers)))


def _flags(by_pool: Mapping[int, Options]) -> dict[int, str]:
    """By pool, the flags that tell its options from the others', or all of them if it is alone."""
    first, *others = by_pool.values()
    keys = [key for key in first if any(each.get(key) != first[key] for each in others)] or first
    return {id: " ".join(f"-o {key}={own[key]}" for key in keys) for id, own in by_pool.items()}


def _on_seeds(
    name: str, runs: Sequence[ImportedRun], given: Sequence[int | str], pool: pools.Pool
) -> list[ImportedRun]:
    """Whoever names a seed wants it raced, so one that cannot be is an error."""
    seeds, by_seed = checked_seeds(given, pool.seed_format), defaultdict(list)
    for run in runs:
        by_seed[run.seed].append(run)
    for seed in seeds:
        text = pool.seed_format.text(seed)
        if not by_seed[seed]:
            raise InputError(f"{name} has no such run on the seed {text}")
        if all(run.unraced_because for run in by_seed[seed]):
            why = by_seed[seed][0].unraced_because
            raise InputError(f"the run of {name} on the seed {text} cannot be raced: {why}")
    named = set(seeds)
    return [run for run in runs if run.seed in named]


def _one_for_each_seed(runs: Sequence[ImportedRun], flags: dict[int, str]) -> list[ImportedRun]:
    """The rated one or else the first, since in a later one the person knew what was coming."""
    kept: dict[tuple[str, int], int] = {}
    for run in sorted(runs, key=lambda run: run.unrated_because is not None):
        kept.setdefault((flags[run.pool_id], run.seed), run.game_id)
    return [run for run in runs if kept[flags[run.pool_id], run.seed] == run.game_id]


def _listed(runs: Sequence[ImportedRun], flags: dict[int, str]) -> str:
    counts = Counter(flags[run.pool_id] for run in runs).most_common()
    listed = [f"{count:,} with {each}" for each, count in counts[:_MOST_LISTED]]
    more = sum(count for _, count in counts[_MOST_LISTED:])
    return ", ".join(listed) + f", and {more:,} more" * bool(more)


def _on_rating(
    store: Store, pool: pools.Pool, design: RaceAgainst, racers: Sequence[Entrant]
) -> Iterator[str]:
    if design.only:
        yield f"Racing only {design.only} says little about skill, so the games are not rated."
        return
    earlier = [copies.precedent(store, pool.id, [StoredLegId(run.game, 0)]) for run in design.runs]
    for racer in {each.identity: each for each in racers}.values():
        player = tournaments.stored_player_id(store, racer)
        if times := sum(player in each.racers for each in earlier):
            yield f"{racer.name} is already rated against {times:,} of them, and will not be again."
