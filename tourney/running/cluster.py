"""Play bots' legs on a Dask cluster. Its workers only play: this process stays the one writer."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any, Final, TypeVar

from players.base import HaltError, OutageError
from players.files import pinned_files
from players.outside.process_cache import ProcessCache
from players.secrets.folders import knowing_private_folders
from players.secrets.values import knowing_key_variables
from rulesets.errors import InputError
from rulesets.plugins import installed_names, package_of, registered
from tourney.core.referee import WORKER_HOST
from tourney.util.errors import TourneyError

try:
    from distributed import Client, WorkerPlugin
except ImportError as error:
    raise InputError(
        "--scheduler needs Dask; in a checkout run `uv sync --extra cluster`,"
        " or else `pip install distributed`"
    ) from error

T = TypeVar("T")

_CONNECT_SECONDS: Final = 10
_RECOUNT_SECONDS: Final = 5


class ClusterPool:
    """Dask itself plays again whatever a lost worker was playing."""

    def __init__(self, address: str, ruleset: str) -> None:
        self._address, self._ruleset = address, ruleset
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except ValueError as error:
            raise InputError(f"{address!r} is not a scheduler's address: {error}") from error
        except OSError as error:
            raise TourneyError(f"cannot reach a Dask scheduler at {address}") from error
        self._files_name: str | None = None
        self._sending = Lock()
        # Otherwise Dask would play equal jobs only once.
        self._executor = self._client.get_executor(pure=False)
        self._threads, self._counted_at = 0, -float("inf")
        try:
            self._check_workers()
        except BaseException:
            self._client.close()
            raise

    @property
    def size(self) -> int:
        """Counted afresh now and then, since workers come and go."""
        if monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._threads, self._counted_at = sum(self._client.nthreads().values()), monotonic()
        return max(self._threads, 1)

    def submit(self, job: Callable[..., T], *arguments: Any) -> "Future[T]":
        self._send_files()
        outcome: Future[T] = Future()

        def settle(attempt: "Future[T]") -> None:
            error = None if attempt.cancelled() else attempt.exception()
            if isinstance(error, HaltError):
                outcome.set_exception(error)
            elif error or attempt.cancelled():
                cause = repr(error) if error else "it dropped a job"
                outcome.set_exception(
                    OutageError(f"the cluster at {self._address} failed: {cause}")
                )
            else:
                outcome.set_result(attempt.result())

        job = knowing_private_folders(knowing_key_variables(job))
        digest = source_digest(self._ruleset)
        checked = self._executor.submit(_on_same_version, self._ruleset, digest, job, *arguments)
        checked.add_done_callback(settle)
        return outcome

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        if self._files_name and self._client.status == "running":
            self._client.unregister_worker_plugin(self._files_name)
        self._client.close()

    def _send_files(self) -> None:
        """With the first job, so that a pool opened only to check the cluster sends nothing."""
        with self._sending:
            if not self._files_name:
                name = f"tourney-files-{self._client.id}"
                self._client.register_plugin(_Files(), name)
                self._files_name = name

    def _check_workers(self) -> None:
        digests = self._client.run(source_digest, self._ruleset, on_error="return")
        if not digests:
            raise TourneyError(f"the scheduler at {self._address} has no workers")
        for worker, digest in digests.items():
            if digest != source_digest(self._ruleset):
                raise TourneyError(_other_version(f"worker {worker}", self._ruleset))


class _Files(WorkerPlugin):
    """Gives the players' files to each worker, also to those that join later.

    When the tournament is over, it ends the bots' processes that were waiting for a game.
    """

    def __init__(self) -> None:
        self.contents = pinned_files.pack()

    def setup(self, worker: object) -> None:
        pinned_files.unpack(self.contents)

    def teardown(self, worker: object) -> None:
        WORKER_HOST.service(ProcessCache).clear()


@cache
def source_digest(ruleset: str) -> str:
    """Of tourney and of the game's package. Two of one version number may yet play differently."""
    if ruleset not in installed_names():
        return ""
    digest = sha256()
    own = registered()[ruleset][0].module.partition(".")[0]
    for spec in map(find_spec, dict.fromkeys(("rulesets", "players", "tourney", own))):
        assert spec
        places = spec.submodule_search_locations
        files = Path(places[0]).rglob("*.py") if places else [Path(str(spec.origin))]
        for file in sorted(files, key=Path.as_posix):
            digest.update(file.read_text(encoding="utf-8").encode())
    return digest.hexdigest()


def _on_same_version(ruleset: str, digest: str, job: Callable[..., T], *arguments: Any) -> T:
    if digest != source_digest(ruleset):
        raise HaltError(_other_version("a worker that joined the cluster", ruleset))
    return job(*arguments)


def _other_version(who: str, ruleset: str) -> str:
    package = package_of(ruleset) if ruleset in installed_names() else f"the game {ruleset}"
    what = " or of ".join(dict.fromkeys(["tourney", package]))
    return f"{who} has another version of {what}, or none; install this one on every worker"
