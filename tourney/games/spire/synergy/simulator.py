"""The simulator's verdicts on many pairs: measured in worker processes, and kept in a file."""

import gzip
import zlib
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

import msgspec

from players.entrant import fingerprint
from players.files.whole_files import write_whole
from players.spire.synergy.verdict import FINGERPRINT, PairVerdict, judge_all
from rulesets.spire.characters.base import CHARACTERS
from tourney.games.spire.synergy.cards import Pair
from tourney.util.saves import Saves
from tourney.util.stopping import Stop
from tourney.util.workers import WorkerPool, default_workers

# About half a second's work, so that progress is seen to move.
_BATCH: Final = 15


def verdicts(
    saves: Saves,
    pairs: Sequence[Pair],
    workers: int | None,
    progress: Callable[[int, int], object],
) -> dict[Pair, PairVerdict]:
    """`progress` hears how many of how many are known. If it raises, those are still kept."""
    wanted = list(dict.fromkeys(pairs))
    known: dict[Pair, PairVerdict] = {}
    with closing(verdicts_as_measured(saves, wanted, workers, Stop())) as batches:
        for batch in batches:
            known |= batch
            progress(len(known), len(wanted))
    return {pair: known[pair] for pair in wanted}


def verdicts_as_measured(
    saves: Saves, pairs: Sequence[Pair], workers: int | None, stop: Stop
) -> Generator[dict[Pair, PairVerdict], None, None]:
    """The cached ones, and then the others in batches. A stop raises `CancelledError`."""
    cached = cached_verdicts(saves)
    yield {pair: cached[pair] for pair in pairs if pair in cached}
    missing = [pair for pair in pairs if pair not in cached]
    batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
    if not batches:
        return
    measured: dict[Pair, PairVerdict] = {}
    with closing(WorkerPool(min(workers or default_workers(), len(batches)))) as pool:
        try:
            for job in [pool.submit(judge_all, batch) for batch in batches]:
                batch = stop.result_of(job)
                measured |= batch
                yield batch
        finally:
            # Before the pool closes, since that is all that a quitting app waits for.
            keep(saves, measured)


def cache_file(saves: Saves) -> Path:
    version = fingerprint(FINGERPRINT, [each.revision for each in CHARACTERS.values()])
    return saves.folder / "cache" / f"synergy-{version}.json.gz"


def cached_verdicts(saves: Saves) -> dict[Pair, PairVerdict]:
    """Empty if the file is missing or damaged, which gzip's checksum tells."""
    try:
        content = gzip.decompress(cache_file(saves).read_bytes())
        return dict(msgspec.json.decode(content, type=list[tuple[Pair, PairVerdict]]))
    except (OSError, EOFError, zlib.error, msgspec.DecodeError):
        return {}


def keep(saves: Saves, measured: Mapping[Pair, PairVerdict]) -> None:
    """Read again, since another process may have added some. A failure costs only time."""
    everything = {**cached_verdicts(saves), **measured}
    file = cache_file(saves)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, gzip.compress(msgspec.json.encode(list(everything.items()))))
