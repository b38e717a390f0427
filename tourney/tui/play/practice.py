"""The ways into practice from a stored game, for any screen that shows one of its steps.

`seat` counts within the leg. Practice opens over the current screen, and comes back to it.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Final

from players.entrant import Entrant
from players.roster import HUMAN
from rulesets.errors import InputError
from rulesets.plugins import load_part
from tourney.core.schedule import Plan
from tourney.core.start import Origin, Start
from tourney.core.undo import Undo
from tourney.core.updates import LegId
from tourney.planning.experiment import Experiment, person_called
from tourney.results.replay import recording, seeds
from tourney.results.starts import StoredLeg, open_leg
from tourney.running.undoing import copy_decisions
from tourney.store import Store, games
from tourney.store.games import StoredGame
from tourney.store.journal import Journal
from tourney.tui.play.take_over import TakeOver
from tourney.tui.shell.background import in_background
from tourney.tui.shell.base import BaseApp

# The `source` of a game's guided start, by which its screen knows to teach.
TUTORIAL: Final = "tutorial"


def take_over(app: BaseApp, game: StoredGame, leg: int, step: int, seat: int) -> None:
    """Ask who plays on from that step, with which luck and how far, and then begin."""

    async def ask_and_begin() -> None:
        stored = await in_background(_open, app, game, leg)
        dialog = TakeOver(stored, min(step, len(stored.frames) - 2), seat)
        if chosen := await app.push_screen_wait(dialog):
            player = _person(app) if chosen.player == HUMAN else chosen.player
            app.begin(*await app.enter(_experiment_from(chosen.start, player)))

    _one_at_a_time(app, ask_and_begin)


def play_again(
    app: BaseApp, game: StoredGame, leg: int, step: int, seat: int, *, fresh_luck: bool = False
) -> None:
    """Play the fight or match of that step by hand, from its beginning."""

    async def begin() -> None:
        stored = await in_background(_open, app, game, leg)
        if (span := stored.span_at(step)) is None:
            parts = " or ".join(stored.pool.rules.early_ends)
            raise InputError(f"move {step + 1:,} of game {game.id} is in no {parts}")
        start = stored.start_again(span, fresh_luck=fresh_luck, seat=seat)
        app.begin(*await app.enter(by_hand(app, start)))

    _one_at_a_time(app, begin)


def play_from(
    app: BaseApp,
    start: Start,
    seated: Sequence[Entrant],
    plan: Plan,
    before_opening: Callable[[], object] | None = None,
) -> None:
    """Play on from a start with those who were `seated` at a game of that plan."""

    async def begin() -> None:
        entered = await app.enter(_with_the_same_players(start, seated, plan))
        if before_opening:
            before_opening()
        app.begin(*entered)

    _one_at_a_time(app, begin)


def undo_in(
    app: BaseApp,
    game: StoredGame,
    leg: int,
    undo: Undo,
    seated: Sequence[Entrant],
    plan: Plan,
    before_opening: Callable[[], object],
) -> None:
    """Play a stored game on from before its last move. Its own result stands."""

    async def begin() -> None:
        stored = await in_background(_open, app, game, leg)
        if not stored.has_same_luck:
            raise InputError("a game that began under older rules cannot be undone once it is over")
        start = stored.began
        if game.start is None:
            start = start._replace(seat=undo.seat, origin=Origin(game.id, leg, 0))
        tournament, new = await app.enter(_with_the_same_players(start, seated, plan))
        journal = Journal(app.store, LegId(tournament, 1, 0))
        await in_background(copy_decisions, journal, stored, undo)
        before_opening()
        app.begin(tournament, new)
        if game.start is None:
            app.notify(f"Game {game.id} had ended, and its result stands. This is practice.")

    _one_at_a_time(app, begin)


def _one_at_a_time(app: BaseApp, begin: Callable[[], Awaitable[None]]) -> None:
    """A doubled key starts nothing more, and an error becomes a dialog."""

    async def showing_errors() -> None:
        with app.showing_errors():
            await begin()

    if not app.is_mid_game:
        app.run_worker(showing_errors(), group="seating")


def by_hand(app: BaseApp, start: Start) -> Experiment:
    return _experiment_from(start, _person(app))


def _experiment_from(start: Start, player: str) -> Experiment:
    return Experiment(start.ruleset, [player], casual=True, starts=[start])


def _with_the_same_players(start: Start, seated: Sequence[Entrant], plan: Plan) -> Experiment:
    rivals = list(map(entry_name, seated))
    experiment = _experiment_from(start, rivals.pop(start.seat))
    # A start's origin gives each bot as it was then, but gives no person their seat.
    if start.origin and sum(each.is_person for each in seated) == 1:
        return experiment
    return replace(experiment, against=rivals, definitions=plan.definitions)


def entry_name(entrant: Entrant) -> str:
    """As it is written to enter it again."""
    return person_called(entrant.name) if entrant.is_person else entrant.name


def title_of(store: Store, start: Start) -> str:
    if start.source == TUTORIAL:
        return start.name
    return f"Practice from {source_of(store, start)}" if start.origin or start.name else "Practice"


def source_of(store: Store, start: Start) -> str:
    """Such as "game 12, floor 16"."""
    if start.origin is None:
        return start.name or "a chosen start"
    game_id, leg, step = start.origin
    place = f", move {step + 1:,}"
    if stage := load_part(start.ruleset, "stage"):
        frames = recording.load(store, games.get(store, game_id), leg).frames
        place = f", {stage.CHAPTER} {frames[step].chapter}"
    return f"game {game_id}{place if step else ''}"


def _open(app: BaseApp, game: StoredGame, leg: int) -> StoredLeg:
    seeds.reveal(app.store, game, app.preferences.name)
    return open_leg(app.store, game, leg)


def _person(app: BaseApp) -> str:
    return person_called(app.preferences.given_name)
