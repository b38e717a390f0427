"""Turn an experiment's folder of submissions into its entrants and its rejections."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Any, Final

from players.base import Host
from players.entrant import Definition
from players.files.user_files import exists, full_path, is_folder
from players.kinds.builtin import builtins_of
from players.outside.process_cache import ProcessCache
from players.outside.sandbox import require_sandbox
from players.outside.settings import adjustments
from players.roster import HUMAN
from players.support import declarable
from rulesets import get_ruleset
from rulesets.errors import InputError, name_key
from tourney.core.rejection import Rejection
from tourney.planning.experiment import MAX_ENTRANTS, Experiment
from tourney.planning.submissions import contents
from tourney.planning.submissions.defining import BOT_FILE, LIMITS, define
from tourney.planning.submissions.names import names_for, plain_name
from tourney.planning.submissions.trial import try_entry
from tourney.util.saves import Saves
from tourney.util.stopping import Stop
from tourney.util.text import printable
from tourney.util.workers import default_workers

# More than can play, since some will be rejected.
MAX_ENTRIES: Final = 2 * MAX_ENTRANTS
_LONGEST_REASON: Final = 400


def with_submissions(
    experiment: Experiment, saves: Saves, workers: int | None = None
) -> Experiment:
    """The good entries become its first entrants."""
    read = read_submissions(experiment, saves)
    return read if experiment.submissions is None else try_submissions(read, workers)


def read_submissions(experiment: Experiment, saves: Saves, taken: Sequence[str] = ()) -> Experiment:
    """The first half of the check, which runs none of their code. None gets a `taken` name."""
    if experiment.submissions is None:
        if given := [*_limits(experiment), *["--no-sandbox"] * (not experiment.sandbox)]:
            raise InputError(
                f"{given[0]} is for a folder of submissions; any other bot has its limits and its"
                " sandbox in its own table"
            )
        return experiment
    if not experiment.ruleset:
        raise InputError("name the game that the submissions play")
    ruleset, hosts_keys = get_ruleset(experiment.ruleset).name, _hosts_keys(experiment)
    entries, documents = _listing(experiment.submissions, saves)
    taken = [*taken, HUMAN, *builtins_of(ruleset), *experiment.entrants, *experiment.against]
    names = names_for(entries, [*taken, *(each.name for each in experiment.definitions)])
    defined, rejected = [], []
    for entry, name in zip(entries, names, strict=True):
        try:
            files = contents.read_entry(entry, saves.folder)
            defined.append(define(name, files, ruleset, hosts_keys))
        except (InputError, OSError, RecursionError) as error:
            rejected.append(Rejection(name, _reason(error, entry)))
    remarks = [*_on_names(entries, names, documents), *_on_copies(defined)]
    if experiment.seed is not None or experiment.seeds:
        remarks.append("A bot can guess a short seed. For a real competition, give none.")
    return replace(
        experiment,
        entrants=[*(each.name for each in defined), *experiment.entrants],
        definitions=[*experiment.definitions, *defined],
        rejected=rejected,
        remarks=remarks,
        submissions=None,
        sandbox=True,
        move_seconds=None,
        start_seconds=None,
        memory_mb=None,
    )


def try_submissions(
    experiment: Experiment,
    workers: int | None = None,
    listen: Callable[[int, int], object] = lambda done, total: None,
) -> Experiment:
    """The second half. `listen` hears how many have been tried, and of how many.

    No more run at once than will in play, so that the time limits are fair.
    """
    entrants = experiment.entries
    if any(each.settings["sandbox"] for each in entrants):
        require_sandbox()
    ruleset, stop, failed = get_ruleset(experiment.ruleset).name, Stop(), []
    listen(0, len(entrants))
    # It lets one sandbox serve entry after entry.
    cache = ProcessCache(keeps_processes=True)
    host = Host({Stop: stop, ProcessCache: cache})
    with ThreadPoolExecutor(workers or default_workers(), "trial") as pool:
        try:
            trials = [
                pool.submit(try_entry, each, ruleset, experiment.options, host) for each in entrants
            ]
            for done, trial in enumerate(trials, start=1):
                if rejection := trial.result():
                    failed.append(rejection)
                listen(done, len(trials))
        finally:
            stop.request()
            pool.shutdown(cancel_futures=True)
            cache.clear()
    rejected = sorted([*experiment.rejected, *failed], key=lambda each: name_key(each.player))
    return replace(without(experiment, {each.player for each in failed}), rejected=rejected)


def without(experiment: Experiment, names: Container[str]) -> Experiment:
    """As if those entries were not in the folder."""
    return replace(
        experiment,
        entrants=[each for each in experiment.entrants if each not in names],
        definitions=[each for each in experiment.definitions if each.name not in names],
        rejected=[each for each in experiment.rejected if each.player not in names],
    )


def _limits(experiment: Experiment) -> dict[str, Any]:
    return {key: given for key in LIMITS if (given := getattr(experiment, key)) is not None}


def _hosts_keys(experiment: Experiment) -> dict[str, Any]:
    """An entry is taken to be written for the competition's options, such as its character."""
    rules = get_ruleset(experiment.ruleset)
    options = rules.settle_options(experiment.options)
    return {
        "ruleset": rules.name,
        "sandbox": experiment.sandbox,
        **adjustments(_limits(experiment)),
        **{e.declared_as: [options.get(e.name, e.default)] for e in declarable(rules.name)},
    }


def _listing(given: Path, saves: Saves) -> tuple[list[Path], list[Path]]:
    """The entries and the documents. A folder with a bot's own file is that one entry."""
    folder = full_path(given)
    if not is_folder(folder):
        advice = "; unpack it first" * (folder.suffix.lower() == contents.ZIP)
        what = f"it is not a folder{advice}" if exists(folder) else "there is no such folder"
        raise InputError(f"cannot read the submissions in {given}: {what}")
    if exists(folder / BOT_FILE):
        return [folder], []
    try:
        found = [each for each in folder.iterdir() if not contents.is_litter(each.name)]
    except OSError as error:
        raise InputError(f"cannot read the submissions in {given}: {error.strerror}") from error
    if len(found) > MAX_ENTRIES:
        raise InputError(f"{given} holds {len(found):,} entries; the most is {MAX_ENTRIES:,}")
    found.sort(key=lambda each: (name_key(each.name), each.name))
    found = [each for each in found if full_path(each) != full_path(saves.folder)]
    entries = [each for each in found if not contents.is_document(each)]
    if not entries:
        raise InputError(f"{given} holds no entry; put a file or a folder there for each bot")
    return entries, list(filter(contents.is_document, found))


def _reason(error: Exception, entry: Path) -> str:
    """It is published, so it has no path of this machine."""
    if isinstance(error, OSError):
        return f"it cannot be read: {error.strerror}"
    if isinstance(error, RecursionError):
        return "its code is nested too deeply"
    return printable(" ".join(str(error).replace(f"{entry.parent}/", "").split()))[:_LONGEST_REASON]


def _on_names(
    entries: Sequence[Path], names: Sequence[str], documents: Sequence[Path]
) -> Iterator[str]:
    if documents:
        yield f"Left out, as they are not bots: {', '.join(each.name for each in documents)}."
    for entry, name in zip(entries, names, strict=True):
        if name_key(name) != name_key(plain := plain_name(entry)):
            yield f"The name {plain!r} is taken or cannot be used, so its entry is {name!r}."


def _on_copies(defined: Sequence[Definition]) -> Iterator[str]:
    alike = defaultdict(list)
    for each in defined:
        alike[each.entrant and each.entrant.fingerprint].append(repr(each.name))
    for names in alike.values():
        if len(names) > 1:
            yield f"These entries have the same code: {', '.join(names)}."
