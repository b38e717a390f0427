"""Check what is asked of Swiss, a knockout, a final or a late entry, and lay out its rounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, comb, log, log2
from typing import Any, Final

from rulesets.errors import InputError
from rulesets.seeds import SEED_LIMIT
from rulesets.settings import Setting, check_value, settle, settle_one
from tourney.core.rounds import FINAL, KNOCKOUT, LATE, SWISS, InRounds, Stage
from tourney.core.schedule import Design
from tourney.util.text import counted

ROUND_ROBIN: Final = "round-robin"
DESIGN: Final = Setting("design", str, "who meets whom", choices=(ROUND_ROBIN, SWISS, KNOCKOUT))
ROUNDS: Final = Setting("rounds", int, "how many rounds", low=2, high=100)
KEEP: Final = Setting("keep", int, "how many are still in the last round of Swiss", low=2)
TOP: Final = Setting("top", int, "how many of the best play the final", low=2)
STAGES: Final = Setting("stages", list, "the finals and late entries that follow")
MOST_STAGES: Final = 100

_GAMES: Final = Setting("games", int, "games per table, or seeds", low=1, high=10**7)
_SEED: Final = Setting("seed", int, "decides the stage's luck", low=0, high=SEED_LIMIT - 1)
_KIND: Final = Setting("kind", str, "final or late", required=True, choices=(FINAL, LATE))
_KEYS: Final = {
    FINAL: [TOP, DESIGN._replace(choices=(ROUND_ROBIN, KNOCKOUT)), _GAMES, _SEED],
    LATE: [Setting("entrants", list, "the newcomers' names", required=True), ROUNDS, _GAMES, _SEED],
}

# Where one round decides places, it needs seeds enough. Elsewhere new rivals teach more.
_GAMES_TO_DECIDE: Final = 24
_GAMES_TO_PAIR: Final = 4
_FEWEST_ROUNDS: Final = 6
_LATE_ROUNDS: Final = range(8, 25)
_MOST_KEPT_IN_A_RACE: Final = 24
_UNCUT_SHARE: Final = 1 / 5  # of the rounds of Swiss
# A final with more tables seats only enough of them for each pair to meet about three times.
_MOST_FINAL_TABLES: Final = 70


def in_rounds(
    players: int,
    seats: int,
    kind: str,
    seed: int,
    games: int | None,
    rounds: int | None,
    keep: int | None,
) -> InRounds:
    """Swiss or a knockout."""
    if players < 2:
        raise InputError(f"{kind} needs at least two entrants")
    if kind == SWISS:
        stage = _swiss(players, seats, seed, games, rounds, keep)
    else:
        stage = _knockout(players, seats, seed, games)
    return InRounds(players=players, seats=seats, games=stage.games, stages=(stage,))


def usual_games(kind: str) -> int:
    """At each table, in a design of that name."""
    return _GAMES_TO_PAIR if kind == SWISS else _GAMES_TO_DECIDE


def checked_stage(asked: object) -> dict[str, Any]:
    """One of an experiment's `stages`. Keys that are None count as left out."""
    if not isinstance(asked, Mapping):
        raise InputError(f"each of stages must be a table under [[stages]], not {asked!r}")
    kind, rest = settle_one(_KIND, {key: each for key, each in asked.items() if each is not None})
    keys = settle(_KEYS[kind], rest, "key")
    if kind == LATE and not (keys["entrants"] and all(type(e) is str for e in keys["entrants"])):
        raise InputError("a late entry needs the name of at least one player")
    return {"kind": kind, **keys}


def with_stage(design: Design, keys: Mapping[str, Any], seed: int, newcomers: int = 0) -> InRounds:
    """With one more stage, from its checked keys. `seed` is for one that names none."""
    if not isinstance(design, InRounds):
        design = InRounds(
            players=design.players,
            seats=design.seats,
            games=design.games,
            opening=design,
            stages=(),
        )
    if len(design.stages) >= MOST_STAGES:
        raise InputError(f"a tournament has at most {MOST_STAGES} stages")
    seed = keys.get("seed", seed)
    if keys["kind"] == FINAL:
        return replace(design, stages=(*design.stages, _final(design, seed, keys)))
    stage = _late(design, seed, newcomers, keys.get("games"), keys.get("rounds"))
    return replace(design, players=design.players + newcomers, stages=(*design.stages, stage))


def before_waiting_finals(design: InRounds) -> InRounds:
    """Its last stage, a late entry, moved ahead of the finals that are not drawn yet."""
    *stages, late = design.stages
    begun = design.spans[len(design.rounds) - 1].stage_number + 1 if design.rounds else 0
    at = len(stages)
    while at > max(begun, not design.opening) and stages[at - 1].decides_places:
        at -= 1
    return replace(design, stages=(*stages[:at], late, *stages[at:]))


def stage_keys(design: InRounds, names: Sequence[str]) -> dict[str, Any]:
    """The keys of an experiment file that give its stages again."""
    keys: dict[str, Any] = {}
    if not design.opening:
        first = design.stages[0]
        keys["design"] = first.kind
        if first.kind == SWISS:
            keys |= {"rounds": len(first.players), "keep": first.players[-1]}
    later, field = [], design.first_field
    for stage in design.later_stages:
        own: dict[str, Any] = {"kind": FINAL, "top": stage.players[0]}
        if stage.kind == LATE:
            newcomers = list(names[field : field + stage.newcomers])
            own = {"kind": LATE, "entrants": newcomers, "rounds": len(stage.players)}
        elif stage.kind == KNOCKOUT:
            own["design"] = KNOCKOUT
        later.append(own | {"games": stage.games, "seed": stage.seed})
        field += stage.newcomers
    return keys | ({"stages": later} if later else {})


def on_rotations(asked: int | None, seats: int) -> Iterator[str]:
    if asked and asked % seats:
        games = counted(_whole(asked, seats), "game")
        yield f"Each table plays {games} in place of {asked}, so that all have every seat in turn."


def _swiss(
    players: int, seats: int, seed: int, games: int | None, rounds: int | None, keep: int | None
) -> Stage:
    """All play the first rounds. With a cut, fewer and fewer do after that, down to `keep`."""
    if rounds is None:
        rounds = max(_FEWEST_ROUNDS, 2 * ceil(log2(players)))
    if keep is None:
        # A race has no pairing to do, so the cut is all that Swiss means there.
        keep = min(_MOST_KEPT_IN_A_RACE, max(2, ceil(players / 4))) if seats == 1 else players
    rounds, keep = check_value(ROUNDS, rounds), min(players, _whole(check_value(KEEP, keep), seats))
    uncut = max(2, ceil(_UNCUT_SHARE * rounds))
    sizes = [players] * uncut
    for number in range(uncut + 1, rounds + 1):
        size = players * (keep / players) ** (log(number / uncut) / log(rounds / uncut))
        sizes.append(min(players, _whole(round(size), seats)))
    tables = [1 if seats == 1 else each // seats for each in sizes]
    return Stage(SWISS, seed, _whole(games or _GAMES_TO_PAIR, seats), tuple(sizes), tuple(tables))


def _knockout(players: int, seats: int, seed: int, games: int | None) -> Stage:
    """Half go through, and as many more as fill the last table."""
    sizes = [players]
    while sizes[-1] > max(seats, 2):
        sizes.append(_whole(ceil(sizes[-1] / 2), seats))
    tables = [1 if seats == 1 else ceil(each / seats) for each in sizes]
    games = _whole(games or _GAMES_TO_DECIDE, seats)
    return Stage(KNOCKOUT, seed, games, tuple(sizes), tuple(tables))


def _final(design: InRounds, seed: int, keys: Mapping[str, Any]) -> Stage:
    seats, fewest = design.seats, max(design.seats, 2)
    top = keys.get("top", 2 * fewest if design.players >= 4 * fewest else fewest)
    if top < seats:
        raise InputError(f"top must be at least {seats} to fill a table, not {top}")
    if top > design.players:
        raise InputError(f"a final of {top} needs more than the {design.players} that have entered")
    if keys.get("design") == KNOCKOUT:
        return _knockout(top, seats, seed, keys.get("games"))
    tables = 1
    if seats > 1:
        tables = min(comb(top, seats), max(_MOST_FINAL_TABLES, 3 * comb(top, 2) // comb(seats, 2)))
    return Stage(FINAL, seed, _whole(keys.get("games", _GAMES_TO_DECIDE), seats), (top,), (tables,))


def _late(
    design: InRounds, seed: int, newcomers: int, games: int | None, rounds: int | None
) -> Stage:
    """By default each plays as many games as anyone could in the first stage."""
    if opening := design.opening:
        wanted = max(opening.games_left(each, 0)[1] for each in range(opening.players))
    else:
        wanted = len(design.stages[0].players) * design.stages[0].games
    if rounds is None:
        rounds = ceil(wanted / _whole(games or _GAMES_TO_PAIR, design.seats))
        rounds = min(max(rounds, _LATE_ROUNDS[0]), _LATE_ROUNDS[-1])
    games = _whole(games or max(_GAMES_TO_PAIR, ceil(wanted / rounds)), design.seats)
    tables = 1 if design.seats == 1 else newcomers
    return Stage(LATE, seed, games, (newcomers,) * rounds, (tables,) * rounds)


def _whole(number: int, seats: int) -> int:
    """Rounded up to whole tables, or to whole rotations."""
    return ceil(number / seats) * seats
