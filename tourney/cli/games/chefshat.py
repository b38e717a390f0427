"""What Chef's Hat adds to `tourney train`, `tourney reproduce` and `tourney players`."""

from pathlib import Path
from typing import Annotated, Final

import typer

from tourney.cli.options import (
    JsonOption,
    MaxCallsOption,
    MaxCostOption,
    RulesOption,
    SavesOption,
    WorkersOption,
    YesOption,
)
from tourney.cli.reproduce import PlayerOption, StudySeedOption, run_study
from tourney.cli.training import (
    MinutesOption,
    OutOption,
    SeedOption,
    StartOption,
    StepsOption,
    positive,
    train_new,
)
from tourney.core.spending import Limits
from tourney.util.saves import Saves

train = typer.Typer()
reproduce = typer.Typer()
players = typer.Typer()

_OPPONENTS: Final = ("self", "self", "self", "snapshots", "larger-value")


MatchesOption = Annotated[
    int,
    typer.Option(
        "--matches", metavar="N", min=1, max=10**6, help="At each table, in games of five."
    ),
]


@train.command(short_help="Learn every Chef's Hat decision by PPO.")
def chefshat(
    out: OutOption = None,
    steps: StepsOption = None,
    minutes: MinutesOption = None,
    opponents: Annotated[
        list[str] | None,
        typer.Option(
            "-p",
            "--opponent",
            metavar="PLAYER",
            help="Rivals are drawn from these: any bot, self, or snapshots. Repeat one to draw it"
            f" more often. Default: {', '.join(_OPPONENTS)}.",
        ),
    ] = None,
    against: Annotated[
        str, typer.Option(metavar="PLAYER", help="The fixed opponent of the learning curve.")
    ] = "larger-value",
    option: RulesOption = None,
    start: StartOption = None,
    width: Annotated[
        int, typer.Option(metavar="N", min=1, max=4096, help="Units in each hidden layer.")
    ] = 256,
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=16384, help="Games played between updates.")
    ] = 128,
    learning_rate: Annotated[
        float, typer.Option(metavar="R", max=1, callback=positive, help="It falls to 0 from this.")
    ] = 0.001,
    seed: SeedOption = None,
    workers: WorkersOption = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Learn Chef's Hat by PPO, the exchange and special actions included."""
    settings = {
        "opponents": opponents or list(_OPPONENTS),
        "against": against,
        "width": width,
        "games": games,
        "learning_rate": learning_rate,
    }
    train_new(
        "chefshat", settings, option, out, steps, minutes, start, seed, workers, as_json, saves
    )


@reproduce.command("chefshat-strategies", short_help="How closely an LLM follows four strategies.")
@reproduce.command("chefshat-llm", short_help="Any player in the Chef's Hat study's five line-ups.")
def studies(
    context: typer.Context,
    player: PlayerOption,
    matches: MatchesOption = 100,
    seed: StudySeedOption = None,
    workers: WorkersOption = None,
    max_cost: MaxCostOption = None,
    max_calls: MaxCallsOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Repeat a half of Pereira, Fernandes and Barros's Chef's Hat study.

    chefshat-llm seats any player in its five line-ups. chefshat-strategies measures how closely
    an LLM follows four strategies.

    Limits count the whole study. If it is stopped, the same command goes on from where it was.
    """
    from tourney.cli.invocation import Invocation
    from tourney.games.chefshat.study.lineups import LineupStudy
    from tourney.games.chefshat.study.strategies import StrategyStudy

    name, found = str(context.info_name), Saves.find(saves)
    study = (LineupStudy if name == "chefshat-llm" else StrategyStudy)(player, matches, found)
    how = Invocation(saves, workers, Limits(max_cost, max_calls), as_json, yes=yes)
    run_study(how, study, [name, "--player", player, "--matches", str(matches)], seed)


@players.command()
def fetch(
    folder: Annotated[
        Path | None,
        typer.Option("--from", metavar="DIR", help="Take the files from this folder instead."),
    ] = None,
    saves: SavesOption = None,
) -> None:
    """Download the published DQL and PPO agents for Chef's Hat."""
    from tourney.cli.output import remark, say
    from tourney.games.chefshat.fetch import fetch_published

    names = fetch_published(Saves.find(saves), folder=folder, report=remark)
    say(f"Ready to play: {', '.join(names)}.")
