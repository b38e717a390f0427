"""One session at the real game: find or make its tournament, and play the runs that are left."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

from rulesets.errors import InputError
from rulesets.game import Options
from rulesets.seeds import SEED_LIMIT
from rulesets.spire import RULESET
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.luck.profile import INDEPENDENT
from rulesets.spire.seeds import GAME_SEEDS
from tourney.core.record import GameRecord
from tourney.core.schedule import Fixture, Plan, RealRuns, fixtures
from tourney.core.updates import LegId
from tourney.games.spire.realgame.driver import Driver, go_to_menu, start_run
from tourney.games.spire.realgame.errors import CannotFollowError, GameClosedError
from tourney.games.spire.realgame.game import RealRun
from tourney.games.spire.realgame.link import Link
from tourney.games.spire.realgame.reader import Reader
from tourney.games.spire.realgame.referee import referee_of
from tourney.games.spire.realgame.step_log import StepLog
from tourney.games.spire.realgame.surroundings import character_in
from tourney.games.spire.realgame.transcript import store_exchange
from tourney.planning.experiment import Experiment, make_plan
from tourney.planning.proposal import Proposal
from tourney.running.budget import Budget
from tourney.running.journalling_referee import JournallingReferee
from tourney.running.runner import RunOptions
from tourney.running.starting import Part, Work, prepare, start
from tourney.store import Store, calls, games, locks, pools, results, tournaments
from tourney.store.journal import Journal
from tourney.store.tournaments import Tournament
from tourney.util.saves import Saves
from tourney.util.stopping import Stop
from tourney.util.text import counted
from tourney.util.workers import WorkerPool, default_workers


def plan_runs(
    saves: Saves, players: Sequence[str], seeds: tuple[int, ...], options: Options
) -> Plan:
    """Check everything, and write nothing. Without `seeds`, the session finds one."""
    # The real game has only its own luck, so that option must not split its pool.
    options = RULESET.settle_options(options) | {"luck": INDEPENDENT}
    race = make_plan(Experiment(RULESET.name, players, len(seeds) or 1, options=options), saves)
    for entrant in race.entrants:
        if entrant.is_person:
            raise InputError(f"{entrant.name!r} is a person, who can play the game itself")
        if race.entrants.count(entrant) > 1:
            raise InputError(f"the player {entrant.name!r} is given twice")
    return _on_seeds(race, seeds) if seeds else race


def _on_seeds(race: Plan, seeds: tuple[int, ...]) -> Plan:
    design = RealRuns(players=len(race.entrants), games=len(seeds), real_seeds=seeds)
    return replace(race, design=design)


class Session:
    def __init__(self, store: Store, link: Link, say: Callable[[str], object]) -> None:
        self._store = store
        self._link = link
        self._say = say

    def play(self, plan: Plan, options: RunOptions, agree: Callable[[Proposal], Proposal]) -> int:
        """The tournament's id, once all its runs are stored.

        `agree` shows the estimates and the limits, and returns them once they are accepted.
        """
        if self._link.latest.screen not in ("", "GAME_OVER"):
            Reader(plan.options["acts"]).read(self._link.latest)  # stops at what we cannot follow
            _check_character(self._link, plan.options)
        found = self._find(plan)
        if found and found.finished:
            self._say(f"Tournament {found.id} has all these runs already.")
            return found.id
        if found:
            plan = replace(plan, design=found.design)
        elif not isinstance(plan.design, RealRuns):
            seed = self._seed_in_play()
            plan = _on_seeds(plan, (secrets.randbelow(SEED_LIMIT) if seed is None else seed,))
        work = Work([Part(plan, found.id)], [found.id]) if found else Work([Part(plan)])
        proposal = agree(prepare(self._store, work, options).proposal)
        ((tournament_id, _),) = start(self._store, work, proposal)
        tournament = tournaments.get(self._store, tournament_id)
        left = counted(tournament.total - tournament.done, "run")
        self._say(f"Tournament {tournament.id}: {left} to play in the real game.")
        stop = Stop()
        with (
            locks.holding(self._store, tournament.id),
            closing(WorkerPool(default_workers())) as move_workers,
        ):
            budget = Budget(self._store, tournament.id, stop, self._say)
            try:
                for fixture in fixtures(plan):
                    if not results.has_game(self._store, tournament.id, fixture.number):
                        journal = Journal(self._store, LegId(tournament.id, fixture.number, 0))
                        driver = Driver(self._link, plan.options["acts"], self._say)
                        run = RealRun(driver, StepLog(journal))
                        self._play_run(
                            run,
                            referee_of(
                                run, fixture, journal, stop, budget, move_workers, self._say
                            ),
                        )
            finally:
                stop.request()
                if (spend := calls.spend(self._store, tournament.id)).calls:
                    self._say(f"Models in tournament {tournament.id}: {spend}.")
        return tournament.id

    def _seed_in_play(self) -> int | None:
        message = self._link.latest
        return None if message.screen in ("", "GAME_OVER") else int(message.state["seed"])

    def _find(self, plan: Plan) -> Tournament | None:
        """The mod starts the same command with every launch, which must not play it all again."""
        pool = pools.find(self._store, plan.ruleset, plan.options, is_real=True)
        identities = {each.identity for each in plan.entrants}
        for each in tournaments.not_cancelled(self._store):
            same_seats = [fingerprint for _, fingerprint in each.entrants] == [
                entrant.fingerprint for entrant in plan.entrants
            ] and set(tournaments.player_ids(self._store, each.id)) == identities
            if each.pool != pool or not same_seats:
                continue
            if isinstance(plan.design, RealRuns):
                if each.design == plan.design:
                    return each
            elif not each.finished and self._seed_in_play() in (None, *each.real_seeds):
                return each
        return None

    def _play_run(self, run: RealRun, referee: JournallingReferee) -> None:
        fixture, link = referee.fixture, self._link
        link.catch_up()
        ours = link.latest.state.get("seed") == fixture.seed
        begun = bool(run.step_log.sightings)
        if link.latest.screen == "GAME_OVER" and not (ours and begun):
            go_to_menu(link)
        restarted = not link.latest.state
        if not restarted and not (ours and (begun or fixture.number == 1)):
            raise CannotFollowError(
                "the game is in another run, of the seed"
                f" {GAME_SEEDS.text(link.latest.state['seed'])};"
                " abandon it first"
            )
        options = fixture.legs[0].options
        if not restarted:
            _check_character(link, options)
        link.on_change = partial(store_exchange, self._store, referee.journal.leg)
        if restarted:
            start_run(link, options["character"], options["ascension"], fixture.seed)
        else:
            link.on_change("", link.latest)
        began = link.latest.state
        run.join(restarted)
        record = referee.play()
        link.on_change = None
        unrated = _reason_not_to_rate(fixture, began["seed"], began["ascension_level"], run)
        (game_id,) = results.add_games(
            self._store, referee.journal.leg.tournament, [GameRecord(fixture, [record], unrated)]
        )
        view, unrated = run.view(), games.get(self._store, game_id).unrated_because
        self._say(
            f"Game {game_id}: {fixture.entrants[0].name} {view.result} on floor {view.floor} of"
            f" the seed {GAME_SEEDS.text(fixture.seed)}."
            f"{f' Not rated: {unrated}.' if unrated else ''}"
        )
        with suppress(GameClosedError):  # only a further run would miss the game
            run.driver.lose()
            go_to_menu(link)


def _check_character(link: Link, options: Options) -> None:
    if (played := character_in(link.latest.state)) != options["character"]:
        wanted = CHARACTERS[options["character"]]
        raise CannotFollowError(
            f"the game is in a run of the {CHARACTERS[played].name}, and this command plays the"
            f" {wanted.name}; abandon that run, or give -o character={played}"
        )


def _reason_not_to_rate(fixture: Fixture, seed: int, ascension: int, run: RealRun) -> str | None:
    if (seed, ascension) != (fixture.seed, fixture.legs[0].options["ascension"]):
        return "the game played another seed or ascension"
    if run.was_abandoned:
        return "someone abandoned the run in the game"
    return "the player took over in mid-run" if run.first_floor > 0 else None
