"""The simulator's verdicts on many pairs: measured in worker processes, and kept in a file."""

import gzip
import zlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import closing, suppress
from pathlib import Path
from typing import Final

import msgspec

from players.spire.synergy.verdict import FINGERPRINT, Verdict, judge
from tourney.saves import Saves
from tourney.synergy.cards import Pair
from tourney.whole_files import write_whole
from tourney.workers import WorkerPool, default_workers

__all__ = ["FINGERPRINT", "Verdict", "cached_verdicts", "verdicts"]

# About half a second's work: progress moves, and a stop is soon noticed.
_BATCH: Final = 15


def verdicts(
    saves: Saves,
    pairs: Sequence[Pair],
    workers: int | None,
    progress: Callable[[int, int], object],
) -> dict[Pair, Verdict]:
    """`progress` hears how many of how many are known. If it raises, those are still kept."""
    cached = cached_verdicts(saves)
    wanted = dict.fromkeys(pairs)
    known = {pair: cached[pair] for pair in wanted if pair in cached}
    missing = [pair for pair in wanted if pair not in known]
    progress(len(known), len(wanted))
    if missing:
        batches = [missing[start : start + _BATCH] for start in range(0, len(missing), _BATCH)]
        try:
            with closing(WorkerPool(min(workers or default_workers(), len(batches)))) as pool:
                for job in as_completed([pool.submit(_judge_all, batch) for batch in batches]):
                    known.update(job.result())
                    progress(len(known), len(wanted))
        finally:
            _keep(saves, known)
    return {pair: known[pair] for pair in wanted}


def _judge_all(pairs: Sequence[Pair]) -> dict[Pair, Verdict]:
    return {pair: judge(*pair) for pair in pairs}


def cache_file(saves: Saves) -> Path:
    return saves.folder / "cache" / f"synergy-{FINGERPRINT}.json.gz"


def cached_verdicts(saves: Saves) -> dict[Pair, Verdict]:
    """None if the file is missing or damaged, which gzip's checksum tells."""
    try:
        content = gzip.decompress(cache_file(saves).read_bytes())
        return dict(msgspec.json.decode(content, type=list[tuple[Pair, Verdict]]))
    except (OSError, EOFError, zlib.error, msgspec.DecodeError):
        return {}


def _keep(saves: Saves, measured: Mapping[Pair, Verdict]) -> None:
    """Read again, since another process may have added some. A failure costs only time."""
    everything = {**cached_verdicts(saves), **measured}
    file = cache_file(saves)
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, gzip.compress(msgspec.json.encode(list(everything.items()))))
