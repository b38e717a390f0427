"""Have the judge go through stored games on all cores, and store what it finds as it comes."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import closing, suppress
from itertools import groupby, islice, pairwise
from operator import attrgetter, itemgetter
from typing import Final, NamedTuple

from tourney.results.review.choices import Choice, choices, judge_all
from tourney.store import Store, games, reviews
from tourney.store.games import StoredGame
from tourney.store.reviews import Finding, Judged, OpenSeat, Selection
from tourney.util.stopping import Stop
from tourney.util.workers import WorkerPool, default_workers

# Few enough that the first findings come at once, and that a stop loses little.
BATCH_SIZE: Final = 12
# Batches are stored in order, so the workers need others to go on with behind a slow one.
_QUEUED_PER_WORKER: Final = 8


class Progress(NamedTuple):
    """In decisions, of those that had yet to be reviewed."""

    done: int
    total: int
    findings: Sequence[Finding] = ()  # those that have just been stored


class _Batch(NamedTuple):
    """Consecutive decisions of one seat."""

    game: StoredGame
    seat: int
    made: Sequence[Choice]
    steps: tuple[int, int]  # from and to; a seat's batches leave no gap
    decisions: float  # its share of the progress


def review(
    store: Store,
    selection: Selection,
    listen: Callable[[Progress], object] = lambda progress: None,
    stop: Stop | None = None,
    workers: int | None = None,
) -> bool:
    """Review whatever has not been, and return whether that ran to its end.

    The latest games come first, and in each leg the last decisions. `listen` is called in this
    thread, at the start and after each batch. What was stored before is not passed to it.
    """
    total = reviews.coverage(store, selection).decisions_left
    batches = _batches(store, selection)
    return _judge(store, selection, batches, total, listen, stop or Stop(), workers)


def review_ends(
    store: Store,
    selection: Selection,
    seats: Sequence[tuple[int, int]],
    most: int,
    listen: Callable[[Progress], object],
    workers: int | None,
) -> None:
    """Review the last `most` moves of each game's seat that is not begun.

    The progress counts seats.
    """
    unbegun: dict[int, list[OpenSeat]] = {}
    for game_id, of_game in groupby(sorted(seats), itemgetter(0)):
        chosen = selection._replace(seats=[seat for _, seat in of_game])
        found = reviews.open_seats(store, chosen, game_id)
        unbegun[game_id] = [each for each in found if each.from_step == reviews.NOT_BEGUN]

    def batches() -> Iterator[_Batch]:
        for game_id in filter(unbegun.get, unbegun):
            game, pool = games.get(store, game_id), selection.pool
            for seat in unbegun[game_id]:
                made = list(choices(store, pool, game, seat.seat // pool.rules.seats))
                last = list(_of_seat(game, seat, made, most))
                yield from (each._replace(decisions=1 / len(last)) for each in reversed(last))

    if total := sum(map(len, unbegun.values())):
        _judge(store, selection, batches(), total, listen, Stop(), workers)


def _judge(
    store: Store,
    selection: Selection,
    batches: Iterator[_Batch],
    total: int,
    listen: Callable[[Progress], object],
    stop: Stop,
    workers: int | None,
) -> bool:
    done = 0.0
    listen(Progress(0, total))
    queued: deque[tuple[_Batch, Future[list[Judged]]]] = deque()
    with closing(WorkerPool(workers or default_workers())) as pool, suppress(CancelledError):
        while not stop.requested:
            for batch in islice(batches, _QUEUED_PER_WORKER * pool.size - len(queued)):
                queued.append((batch, pool.submit(judge_all, selection.pool.ruleset, batch.made)))
            if not queued:
                return True
            batch, job = queued.popleft()
            judged = stop.result_of(job)
            reviews.add(store, selection, (batch.game.id, batch.seat), judged, *batch.steps)
            done += batch.decisions
            listen(Progress(min(round(done), total), total, _findings(selection, batch, judged)))
    return False


def _batches(store: Store, selection: Selection) -> Iterator[_Batch]:
    pool = selection.pool
    for game_id in reviews.game_ids(store, selection, unreviewed=True):
        game, unfinished = games.get(store, game_id), reviews.open_seats(store, selection, game_id)
        legs = {each.seat // pool.rules.seats for each in unfinished}
        for leg in sorted(legs):
            made = list(choices(store, pool, game, leg))
            of_leg = [
                batch
                for each in unfinished
                if each.seat // pool.rules.seats == leg
                for batch in _of_seat(game, each, made)
            ]
            yield from sorted(of_leg, key=attrgetter("steps"), reverse=True)


def _of_seat(
    game: StoredGame, seat: OpenSeat, made: Sequence[Choice], most: int | None = None
) -> Iterator[_Batch]:
    """With `most`, only its last so many moves."""
    own = [each for each in made if each.seat == seat.seat and each.step < seat.from_step]
    skipped = 0 if most is None else max(0, len(own) - most)
    parts = []
    for _, of_chapter in groupby(own[skipped:], attrgetter("chapter")):
        while part := list(islice(of_chapter, BATCH_SIZE)):
            parts.append(part)
    first = own[skipped].step if skipped else 0
    edges = [first, *(part[0].step for part in parts[1:]), seat.from_step]
    for part, steps in zip(parts or [[]], pairwise(edges), strict=True):
        share = len(part) / len(own) if own else 1
        yield _Batch(game, seat.seat, part, steps, seat.decisions * share)


def _findings(selection: Selection, batch: _Batch, judged: Sequence[Judged]) -> list[Finding]:
    seat, player = batch.seat, batch.game.seats[batch.seat]
    place = batch.game.id, seat // selection.pool.rules.seats, seat
    return [
        Finding(*place, step, chapter, player.name, action, judgement, player.player_id)
        for step, chapter, action, judgement, _ in judged
        if judgement and judgement.is_mistake
    ]
