"""A saves folder, with what the command line can do in it as methods."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.game import AnyGame, Options
from rulesets.settings import Setting, check_value
from tourney.api.playing import Policy
from tourney.core.schedule import PairedComparison
from tourney.core.spending import MOST_CALLS, Limits
from tourney.core.start import Start, open_game
from tourney.core.updates import Notice, Update
from tourney.planning.experiment import Experiment
from tourney.planning.experiment_files import read_experiment
from tourney.planning.player_files import note_key_variables, saved_roster
from tourney.planning.submissions.entering import try_submissions, with_submissions
from tourney.planning.submissions.late import read_late_entry
from tourney.results.bench.reading import read_bench
from tourney.results.bench.scoring import score_the_rest
from tourney.results.comparison import read_comparison
from tourney.results.publishing.export import stored_records
from tourney.results.replay.seeds import refuse_hidden_starts, reveal, reveal_starts
from tourney.results.review import choosing
from tourney.results.review.reviewing import review
from tourney.results.review.summaries import summaries
from tourney.results.stages.reading import read_stages
from tourney.results.standings.tables import leaderboard, tournament_standings
from tourney.results.starts.reading import read_starts
from tourney.running import starting
from tourney.running.later_stages import final_work, late_work
from tourney.running.runner import RunOptions
from tourney.store import Store, games, pools, tournaments
from tourney.store.pools import Scope
from tourney.util.saves import Saves
from tourney.util.worker_limit import MAX_WORKERS

Rows: TypeAlias = list[dict[str, Any]]
# Texts in the words of `--start`, files and starts, one or several.
Starts: TypeAlias = str | PathLike[str] | Start | Sequence[str | PathLike[str] | Start]

_LOG: Final = logging.getLogger("tourney")
_WORKERS: Final = Setting("workers", int, "", low=1, high=MAX_WORKERS)
_MAX_COST: Final = Setting("max_cost", float, "", low=0)
_MAX_CALLS: Final = Setting("max_calls", int, "", low=0, high=MOST_CALLS)


class Result(NamedTuple):
    """Its rows and its comparison have the keys that `--json` prints."""

    tournament: int
    standings: Rows  # the best first
    comparison: dict[str, Any] | None = None
    bench: dict[str, Any] | None = None  # all that `tourney bench --json` prints
    rejected: Sequence[dict[str, str]] = ()  # of a competition's submissions


class Arena:
    """The limits hold for each piece of work that it starts or resumes.

    `yes` accepts a large estimate where no limit is given, as `--yes` does.
    """

    def __init__(
        self,
        saves: str | PathLike[str] | None = None,
        *,
        workers: int | None = None,
        max_cost: float | None = None,
        max_calls: int | None = None,
        yes: bool = False,
    ) -> None:
        self._saves = Saves.find(None if saves is None else Path(saves))
        limits = Limits(_checked(_MAX_COST, max_cost), _checked(_MAX_CALLS, max_calls))
        self._options = RunOptions(_checked(_WORKERS, workers), limits=limits)
        self._yes = yes

    def run(
        self,
        ruleset: str,
        players: Sequence[str] = (),
        *,
        games: int | None = None,
        seed: int | None = None,
        seeds: Sequence[int | str] = (),
        options: Options | None = None,
        against: Sequence[str] = (),
        only: str | None = None,
        start: Starts = (),
        until: str | None = None,
        fresh_luck: bool | None = None,
        seeds_from: int | None = None,
        reuse: bool = True,
        design: str | None = None,
        rounds: int | None = None,
        keep: int | None = None,
        submissions: str | PathLike[str] | None = None,
        sandbox: bool = True,
        move_seconds: float | None = None,
        start_seconds: float | None = None,
        memory_mb: int | None = None,
    ) -> Result:
        """Play a tournament, as `tourney run` does."""
        keys = _keys(seeds, against, start, until, fresh_luck)
        keys |= {"only": only, "seeds_from": seeds_from, "reuse": reuse}
        keys |= {"design": design, "rounds": rounds, "keep": keep}
        keys |= {"submissions": None if submissions is None else Path(submissions)}
        keys |= {"sandbox": sandbox, "memory_mb": memory_mb}
        keys |= {"move_seconds": move_seconds, "start_seconds": start_seconds}
        return self._begin(Experiment(ruleset, _names(players), games, seed, options or {}, **keys))

    def compare(
        self,
        ruleset: str,
        a: str,
        b: str,
        *,
        margin: float | None = None,
        max_games: int | None = None,
        seed: int | None = None,
        seeds: Sequence[int | str] = (),
        options: Options | None = None,
        against: Sequence[str] = (),
        start: Starts = (),
        until: str | None = None,
        fresh_luck: bool | None = None,
        seeds_from: int | None = None,
        reuse: bool = True,
    ) -> Result:
        """Play two players until there is a verdict, as `tourney compare` does."""
        keys = _keys(seeds, against, start, until, fresh_luck)
        keys |= {"compare": True, "margin": margin, "max_games": max_games}
        keys |= {"seeds_from": seeds_from, "reuse": reuse}
        return self._begin(Experiment(ruleset, [a, b], None, seed, options or {}, **keys))

    def bench(
        self,
        suite: str | PathLike[str],
        players: Sequence[str],
        *,
        games: int | None = None,
        reuse: bool = True,
    ) -> Result:
        """Score players on a suite, as `tourney bench` does."""
        with self._reading() as store:
            return self._play(starting.bench_work(store, str(suite), _names(players), games, reuse))

    def run_file(self, file: str | PathLike[str], *, sandbox: bool = True) -> Result:
        """Play an experiment file. `sandbox` is for its submissions."""
        return self._begin(replace(read_experiment(Path(file)), sandbox=sandbox))

    def resume(self, tournament: int, *, games: int | None = None) -> Result:
        """Finish a tournament, or with `games` make it longer."""
        with self._reading() as store:
            stored = tournaments.get(store, tournament)
            if longer := starting.longer_work(store, stored, games):
                return self._play(longer)
            if stored.finished:
                return self.result(tournament)
            return self._play(starting.remaining_work(store, stored))

    def final(
        self,
        tournament: int,
        *,
        top: int | None = None,
        design: str | None = None,
        games: int | None = None,
        seed: int | None = None,
    ) -> Result:
        """Play a final of a tournament's best, as `tourney final` does."""
        asked = {"top": top, "design": design, "games": games, "seed": seed}
        with self._reading() as store:
            return self._play(final_work(store, tournaments.get(store, tournament), asked))

    def enter(
        self,
        tournament: int,
        players: Sequence[str] = (),
        *,
        rounds: int | None = None,
        games: int | None = None,
        seed: int | None = None,
        submissions: str | PathLike[str] | None = None,
        sandbox: bool = True,
    ) -> Result:
        """Enter players late in a tournament, as `tourney enter` does."""
        folder = None if submissions is None else Path(submissions)
        asked = {"rounds": rounds, "games": games, "seed": seed}
        with self._reading() as store:
            stored = tournaments.get(store, tournament)
            read = read_late_entry(store, stored, _names(players), folder, sandbox)
            entry = try_submissions(read, self._options.workers)
            _warn(entry.remarks)
            return self._play(late_work(store, stored, entry, asked))

    def stages(self, tournament: int) -> Rows:
        """With their rounds and tables, as `tourney rounds --json` gives them."""
        with self._reading() as store, store.reading():
            found = read_stages(store, tournaments.get(store, tournament))
        return found.to_json(with_tables=True) if found else []

    def result(self, tournament: int) -> Result:
        """Of a stored tournament, finished or not."""
        with self._reading() as store:
            stored = tournaments.get(store, tournament)
            if stored.is_bench:
                score_the_rest(store, tournament, self._options.workers)
            if bench := read_bench(store, tournament):
                document = bench.to_json()
                return Result(tournament, document["standings"], bench=document)
            table = tournament_standings(store, tournament).to_json()
            rows = table["standings"]
            if not isinstance(stored.design, PairedComparison):
                return Result(tournament, rows, rejected=table.get("rejected", ()))
            return Result(tournament, rows, read_comparison(store, stored).to_json())

    def leaderboard(self, ruleset: str, options: Options | None = None) -> Rows:
        rules = get_ruleset(ruleset)
        with self._reading() as store:
            pool = pools.latest(store, rules.name, rules.settle_options(options or {}))
            return [row.to_json() for row in leaderboard(store, pool).rows]

    def games(self, tournament: int | None = None) -> Rows:
        """A row for each seat. These five have the columns of `tourney export`."""
        return self._rows("games", tournament)

    def matches(self, tournament: int | None = None) -> Rows:
        return self._rows("matches", tournament)

    def moves(self, tournament: int | None = None) -> Rows:
        return self._rows("moves", tournament)

    def calls(self, tournament: int | None = None) -> Rows:
        return self._rows("calls", tournament)

    def reviews(self, tournament: int | None = None) -> Rows:
        """A row for each mistake that `review` has found."""
        return self._rows("reviews", tournament)

    def review(
        self, *, game: int | None = None, tournament: int | None = None, players: Sequence[str] = ()
    ) -> Rows:
        """Review a game or a tournament, and return each player's losses."""
        with self._reading() as store:
            if game is not None and tournament is None:
                stored = games.get(store, game)
                reveal(store, stored, "")
                selection = choosing.of_game(store, stored, _names(players))
            elif tournament is not None and game is None:
                selection = choosing.of_tournament(store, tournament, _names(players))
            else:
                raise InputError("give either a game or a tournament to review")
            review(store, selection, workers=self._options.workers)
            return [each.to_json() for each in summaries(store, selection)]

    def starts(
        self,
        text: str | PathLike[str],
        *,
        until: str | None = None,
        fresh_luck: bool | None = None,
        seed: int | None = None,
    ) -> list[Start]:
        """The starts that a file holds, or that a text names in the words of `--start`."""
        with self._reading() as store:
            found = read_starts(store, [str(text)], until=until, fresh_luck=fresh_luck, seed=seed)
            refuse_hidden_starts(store, found)
            reveal_starts(store, found)
        return found

    def load(self, text: str | PathLike[str], *, until: str | None = None) -> AnyGame:
        """The game at one start."""
        found = self.starts(text, until=until)
        if len(found) != 1:
            raise InputError(f"{text} is {len(found):,} starts; open each that `starts` gives")
        return open_game(found[0])

    def policy(
        self, ruleset: str, player: str, *, options: Options | None = None, seed: int = 0
    ) -> Policy:
        """Any player that `-p` can name. One that calls a model needs a limit."""
        rules = get_ruleset(ruleset)
        note_key_variables(self._saves)
        entrant = saved_roster(self._saves, rules.name).entrant(player)
        settled = rules.settle_options(options or {})
        return Policy(Start(rules.name, settled, seed), entrant, self._options.limits)

    def _reading(self) -> AbstractContextManager[Store]:
        """It makes no database where there is none."""
        return Store(self._saves.database, create=False)

    def _rows(self, what: str, tournament: int | None) -> Rows:
        with self._reading() as store, store.reading():
            scope = None
            if tournament is not None:
                scope = Scope(tournaments.get(store, tournament).pool, tournament)
            columns, rows = stored_records(store, scope, what)
            return [dict(zip(columns, row, strict=True)) for row in rows]

    def _begin(self, experiment: Experiment) -> Result:
        experiment = with_submissions(experiment, self._saves, self._options.workers)
        _warn(experiment.remarks)
        with self._reading() as store:
            return self._play(starting.new_work(store, experiment))

    def _play(self, work: starting.Work) -> Result:
        if work.parts[0].plan.has_person:
            raise InputError("a person can play only in the app")
        with self._reading() as store:
            proposal = starting.prepare(store, work, self._options).proposal
        for line in proposal.lines():
            _LOG.warning(line)
        if proposal.needs_consent and not self._yes:
            raise InputError(
                f"nothing was started, as this may take {proposal.limits_text}; give the Arena"
                " max_cost or max_calls, or accept the estimate with yes=True"
            )
        with Store(self._saves.database) as store:
            started = starting.start(store, work, proposal.accepted())
            tournament = started[0][0]
            try:
                starting.play(store, started, self._options, _log_notice)
            except BaseException as stop:
                stop.add_note(f"Its finished games are kept. To go on, call resume({tournament}).")
                raise
        return self.result(tournament)


def _checked(setting: Setting, value: Any) -> Any:
    return None if value is None else check_value(setting, value)


def _warn(remarks: Sequence[str]) -> None:
    for line in remarks:
        _LOG.warning(line)


def _names(names: Sequence[str]) -> list[str]:
    """A lone name would otherwise be read letter by letter."""
    return [names] if isinstance(names, str) else list(names)


def _keys(
    seeds: Sequence[int | str],
    against: Sequence[str],
    given: Starts,
    until: str | None,
    fresh_luck: bool | None,
) -> dict[str, Any]:
    each = [given] if isinstance(given, str | PathLike | Start) else list(given)
    starts = [one for one in each if isinstance(one, Start)]
    texts = [str(one) for one in each if not isinstance(one, Start)]
    if starts and (until is not None or fresh_luck is not None):
        raise InputError("a Start has its own end and luck; give until and fresh_luck to `starts`")
    return {
        "seeds": [seeds] if isinstance(seeds, int | str) else list(seeds),
        "against": _names(against),
        "starts": starts,
        "start": texts,
        "until": until,
        "fresh_luck": fresh_luck,
    }


def _log_notice(update: Update) -> None:
    if isinstance(update, Notice):
        _LOG.warning(update.text)
