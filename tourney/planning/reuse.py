"""Which of a plan's costly legs are in the database already, and so need not be paid for again."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from players.entrant import STAND_IN
from rulesets import get_ruleset
from rulesets.errors import InputError
from tourney.core.record import StoredLegId, pack_log, unpack_log
from tourney.core.schedule import Leg, Plan, fixtures
from tourney.core.start import Start
from tourney.store import Store, calls, copies, games, pools, results, starts, tournaments

Identity: TypeAlias = tuple[str, str]


class Reuse(NamedTuple):
    """Of the games that a plan has left. All is empty if nothing can be reused."""

    # By the number of a game and the index of its leg.
    sources: Mapping[tuple[int, int], StoredLegId] = {}
    seats: Mapping[str, int] = {}  # that are reused, by the name of their costly player
    # For each costly player, the number of the game of every seat that it must still play.
    to_play: Mapping[Identity, Sequence[int]] = {}


def find_reuse(store: Store, plan: Plan, tournament: int | None = None, after: int = 0) -> Reuse:
    """A stored leg serves a tournament once, since two legs of it are meant as two samples.

    The first `after` games are known to be finished.
    """
    if not plan.reuses or not (unused := _unused(store, plan, tournament)):
        return Reuse()
    done, begun = _done_and_begun(store, plan, tournament)
    sources, to_play = {}, defaultdict(list)
    seats: Counter[str] = Counter()
    for fixture in fixtures(plan, after):
        for index, leg in enumerate(() if fixture.number in done else fixture.legs):
            costly = [each for each in leg.entrants if each.is_costly]
            may_reuse = _is_reusable(leg) and (fixture.number, index) not in begun
            if may_reuse and (source := _take(store, unused.get(leg.seed, []), leg)):
                sources[fixture.number, index] = source
                seats.update(each.name for each in costly)
            else:
                for each in costly:
                    to_play[each.identity].append(fixture.number)
    return Reuse(sources, seats, dict(to_play)) if sources else Reuse()


def refuse_if_a_stand_in_must_play(plan: Plan, reuse: Reuse) -> None:
    for each in plan.entrants:
        if each.kind == STAND_IN and (each.identity in reuse.to_play or not reuse.sources):
            raise InputError(
                f"{each.name!r} came from another database, and has no stored run for some of"
                " these games; keep to those that it has played, or define it in players.toml"
            )


def _is_reusable(leg: Leg) -> bool:
    return leg.is_costly and not any(each.is_person or each.has_changed for each in leg.entrants)


class _Candidate(NamedTuple):
    leg: StoredLegId
    players: tuple[Identity, ...]


def _unused(store: Store, plan: Plan, tournament: int | None) -> dict[int, list[_Candidate]]:
    """By seed, the latest first."""
    models = {each.identity: each for each in plan.entrants if each.is_costly}.values()
    ids = [tournaments.stored_player_id(store, each) for each in models if not each.is_person]
    if not any(ids):
        return {}
    taken: set[StoredLegId] = set()
    if tournament is not None:
        if not tournaments.get(store, tournament).pool.has_todays_rules:
            return {}
        taken = set(copies.sources(store, tournament).values())
    size, unused = plan.design.seats, defaultdict(list)
    for player_id in filter(None, ids):
        for found in copies.originals(store, player_id, list(_pools_like(store, plan)), size):
            if found.tournament_id != tournament and found.leg not in taken:
                taken.add(found.leg)
                players = games.identities(store, found.leg.game)[found.leg.leg * size :][:size]
                unused[found.seed].append(_Candidate(found.leg, players))
    return unused


def _pools_like(store: Store, plan: Plan) -> Iterator[int]:
    """Those with its rules and options, wherever their games begin and however they are scored."""
    wanted = plan.ruleset, get_ruleset(plan.ruleset).version_for(plan.options), plan.options
    for pool_id, pool in pools.by_id(store).items():
        if (pool.ruleset, pool.rules_version, pool.options) == wanted and not pool.is_real:
            yield pool_id


def _done_and_begun(
    store: Store, plan: Plan, tournament: int | None
) -> tuple[set[int], set[tuple[int, int]]]:
    """By their numbers in the plan, which may be longer. A leg that has made calls goes on."""
    if tournament is None:
        return set(), set()
    moved = tournaments.get(store, tournament).design.renumbered_for(plan.design.games)
    done = {moved.get(each, each) for each in results.numbers(store, tournament)}
    return done, {(moved.get(at, at), leg) for at, leg in calls.legs_with_any(store, tournament)}


def _take(store: Store, candidates: list[_Candidate], leg: Leg) -> StoredLegId | None:
    players = tuple(each.identity for each in leg.entrants)
    for each in candidates:
        if each.players == players:
            game = games.get(store, each.leg.game)
            is_same = _what_decides(starts.of_game(store, game)) == _what_decides(leg.start)
            if is_same and game.unrated_because != results.PLAYER_CHANGED:
                candidates.remove(each)
                return each.leg
    return None


def _what_decides(start: Start) -> tuple[object, ...]:
    """Beside its seed. A stored position has lists where a new one may have tuples."""
    return list(start.actions), start.until, unpack_log(pack_log(start.position))
