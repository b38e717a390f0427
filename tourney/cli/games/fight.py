"""`tourney fight`, the Spire's fight lab."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulesets.errors import InputError
from tourney.cli.options import (
    DryRunOption,
    JsonOption,
    MaxCallsOption,
    MaxCostOption,
    RulesOption,
    SavesOption,
    SchedulerOption,
    SeedOption,
    WorkersOption,
    YesOption,
    key_values,
)
from tourney.core.spending import Limits

if TYPE_CHECKING:
    from tourney.core.start import Start

cli = typer.Typer()


@cli.command()
def fight(
    encounter: Annotated[
        str | None,
        typer.Option(metavar="NAME", help='An encounter, or a pool such as "act 1 elites".'),
    ] = None,
    deck: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help='As in "Strike*5,Defend*4,Bash+". Default: starter.'),
    ] = None,
    relics: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="All that are held, or none. Default: starter."),
    ] = None,
    potions: Annotated[str | None, typer.Option(metavar="A,B", help="Default: none.")] = None,
    hp: Annotated[int | None, typer.Option("--hp", metavar="N", help="Default: full.")] = None,
    max_hp: Annotated[
        int | None, typer.Option(metavar="N", help="Default: as a run begins, or --hp if more.")
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="WHERE", help='Take the defaults from a stored fight: "game 12 floor 16".'
        ),
    ] = None,
    add: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD", help="Also play with this card, relic or potion."),
    ] = None,
    remove: Annotated[
        list[str] | None,
        typer.Option(metavar="CARD", help="Also play without this card, relic or potion."),
    ] = None,
    upgrade: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="Also play with this card upgraded.")
    ] = None,
    players: Annotated[
        list[str] | None,
        typer.Option("-p", "--player", metavar="PLAYER", help="Who fights. Default: you, by hand."),
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            "--games", metavar="N", help="Fights for each player. Default: about 100, or 1 by hand."
        ),
    ] = None,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    options: RulesOption = None,
    dry_run: DryRunOption = False,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Try a Spire deck against an encounter, and print the HP lost.

    Every player has the same luck. Each --add, --remove and --upgrade is an alternative, which is
    played on that luck too and compared with the deck as given. The character and the Ascension
    are options, as in -o character=silent -o ascension=5.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.output import remark
    from tourney.cli.starting import start_tournament
    from tourney.games.spire.lab.changes import changes_in
    from tourney.games.spire.lab.trial import Trial

    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, scheduler, yes)
    asked = {"add": add, "remove": remove, "upgrade": upgrade}
    changes = [
        each for verb in asked for text in asked[verb] or [] for each in changes_in(verb, text)
    ]
    base = None if start is None else _one_start(how.saves.database, start)
    trial = Trial(encounter, deck, relics, potions, hp, max_hp, key_values(options), changes, base)
    experiment = trial.experiment(players or [], games, seed)
    for line in trial.remarks():
        remark(line)
    start_tournament(how, experiment, dry_run=dry_run)


def _one_start(database: Path, text: str) -> "Start":
    from rulesets.spire.fight_setup import is_setup
    from tourney.results.starts.reading import read_starts
    from tourney.results.starts.stored_legs import open_leg
    from tourney.store import Store, games

    with Store(database, create=False) as store:
        found = read_starts(store, [text], until="fight", fresh_luck=True)
        if len(found) > 1:
            raise InputError(f"{text!r} names {len(found):,} starts, and the lab takes one fight")
        if (origin := found[0].origin) and not is_setup(found[0].position):
            # A step within a fight stands for that fight.
            leg = open_leg(store, games.get(store, origin.game), origin.leg)
            if span := leg.span_at(origin.step):
                return leg.start_again(span, fresh_luck=True)
    return found[0]
