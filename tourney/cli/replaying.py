"""`tourney replay`."""

import sys
from typing import TYPE_CHECKING, Annotated, Final

import typer

from rulesets.errors import InputError, name_key, pick
from tourney.cli.options import SavesOption
from tourney.util.saves import Saves

if TYPE_CHECKING:
    from tourney.store import Store
    from tourney.store.games import StoredGame

cli = typer.Typer()

_REVIEWED: Final = 10


@cli.command()
def replay(
    game_id: Annotated[int, typer.Argument(metavar="GAME", help="Its id in tourney games.")],
    player: Annotated[
        str | None,
        typer.Option("-p", "--player", metavar="NAME", help="Whose seat, run or review to show."),
    ] = None,
    step: Annotated[
        int | None, typer.Option("--step", metavar="N", min=1, help="Begin at this step.")
    ] = None,
    text: Annotated[
        bool, typer.Option("--text", help="Print it, as is also done without a terminal.")
    ] = False,
    prompts: Annotated[
        bool, typer.Option("--prompts", help="Print it with the whole of each model call.")
    ] = False,
    review: Annotated[
        bool,
        typer.Option("--review", help="Print the ten costliest decisions of each player."),
    ] = False,
    saves: SavesOption = None,
) -> None:
    """Step through a stored game, or print it or its review."""
    from players.entrant import rated_name
    from tourney.cli import replay_text, review_text
    from tourney.results.replay.seeds import reveal
    from tourney.results.review import choosing
    from tourney.results.review.account import account
    from tourney.store import Store, games, pools
    from tourney.tui.shell.preferences import Preferences

    found = Saves.find(saves)
    with Store(found.database, create=False) as store:
        game = games.get(store, game_id)
        pool = pools.get(store, game.pool_id)
        selection = choosing.of_game(store, game, [player] if player else []) if review else None
        seats = list(range(len(game.seats)))
        if player is not None:
            names = [seat.name for seat in game.seats]
            name = pick("player", rated_name(player), names)
            seats = [seat for seat in seats if name_key(names[seat]) == name_key(name)]
        viewpoint = None if player is None else game.seats[seats[0]].player_id
        reveal(store, game, Preferences.load(found).name)
        seat = _seat_at(store, game, seats, step) if step else seats[0]
        if text or prompts or review or not (sys.stdin.isatty() and sys.stdout.isatty()):
            replay_text.print_heading(store, game, pool, viewpoint)
            if text or prompts or not review:
                replay_text.print_moves(store, game, pool, seats, prompts, (step or 1) - 1)
            if selection:
                review_text.review_to_the_end(store, selection)
                of_each = account(store, selection, _REVIEWED, of_each=True)
                review_text.print_account(store, of_each, game, found.folder if saves else None)
            return
    from tourney.tui.app import launch
    from tourney.tui.replay.screen import Decision, ReplayScreen

    at = Decision(seat, step - 1) if step else None
    launch(found, showing=lambda: ReplayScreen(game, viewpoint, at=at))


def _seat_at(store: "Store", game: "StoredGame", seats: list[int], step: int) -> int:
    """The seat to move at that step if it is among those to look from, or else their first."""
    from tourney.results.replay import recording
    from tourney.store import pools

    size = pools.get(store, game.pool_id).rules.seats
    leg = seats[0] // size
    frames = recording.frames_of(store, game, leg)
    if step > len(frames):
        whose = f"the run of {game.seats[leg].name} in " * (len(game.seats) > size)
        raise InputError(f"{whose}game {game.id} ends at step {len(frames)}")
    mover = leg * size + (frames[step - 1].seat or 0)
    return mover if mover in seats else seats[0]
