"""A tournament's stages and rounds, as the command line prints them."""

from collections.abc import Sequence

from tourney.cli.output import print_blocks, print_table, say
from tourney.display.blocks import Block, Heading
from tourney.results.stages import wording
from tourney.results.stages.reading import RoundResult, StageResult, Stages
from tourney.results.standings.tables import Standings
from tourney.store.pools import Pool
from tourney.store.tournaments import Tournament

# Of a knockout, under the standings.
_LAST_ROUNDS = 2


def print_stages(standings: Standings) -> None:
    """What follows the standings: the stages, and how the first places were decided."""
    if not (stages := standings.stages):
        return
    say("")
    print_table(*wording.stages_table(stages))
    if stage := stages.deciding:
        drawn = [each for each in stage.rounds if each.tables]
        say("")
        if stage.finalists:
            print_blocks([Heading(stage.title), wording.finalists_table(stage, standings.pool)])
        else:
            print_blocks(_blocks(stage, drawn[-_LAST_ROUNDS:], standings.pool))
    if verdict := wording.verdict(stages):
        say(verdict)
    say(f"To see every round: {standings.command(['rounds', str(standings.tournament)])}")


def print_rounds(tournament: Tournament, stages: Stages) -> None:
    pool = tournament.pool
    blocks: list[Block] = [Heading(f"Tournament {tournament.id} · {pool.title}")]
    blocks.append(wording.stages_table(stages))
    for stage in stages.all:
        blocks += _blocks(stage, stage.rounds, pool)
        if stage.finalists and stage.rounds and not pool.rules.is_race:
            blocks += [Heading(stage.title), wording.finalists_table(stage, pool)]
    print_blocks([*blocks, *wording.legend(stages.rounds)])


def _blocks(stage: StageResult, rounds: Sequence[RoundResult], pool: Pool) -> list[Block]:
    blocks: list[Block] = []
    for each in rounds:
        blocks.append(Heading(wording.round_heading(stage, each)))
        blocks += [wording.round_table(each, pool)] * bool(each.tables)
        blocks += wording.on_round(each)
    return blocks
