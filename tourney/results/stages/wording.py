"""Stages and rounds as sentences and tables, for the command line, the app and the report."""

from collections.abc import Iterator, Sequence
from typing import Final

from tourney.core.rounds import FINAL, KNOCKOUT, LATE, SWISS, InRounds, Stage
from tourney.core.schedule import Design
from tourney.display.blocks import Table
from tourney.results.stages.reading import RoundResult, Seat, StageResult, Stages
from tourney.stats.intervals import Measurement
from tourney.store.pools import Pool
from tourney.util.text import counted, some_of

_MOST_IN_A_BRACKET: Final = 16


def outline(design: Design, done: int = 0) -> Iterator[str]:
    """A line for each stage that has games after the first so many. It needs no result."""
    if not isinstance(design, InRounds):
        return
    if design.opening and done < design.opening.total_games:
        yield f"{design.opening.name.capitalize()}: {counted(design.opening.total_games, 'game')}."
    for stage in {e.stage_number: e.stage for e in design.spans if e.last > done}.values():
        yield on_stage(stage, design.seats)


def on_stage(stage: Stage, seats: int) -> str:
    first, last = stage.players[0], stage.players[-1]
    rounds = counted(len(stage.players), "round")
    cut = f", cut step by step to the best {last}" * (last < first)
    tables = f": {counted(stage.tables[0], 'table')}" * (seats > 1)
    what = {
        SWISS: f"Swiss among {first}: {rounds}{cut}",
        KNOCKOUT: f"Knockout: {' → '.join(map(str, stage.players))} players",
        FINAL: f"Final of the top {first}{tables}",
        LATE: f"Late entry of {counted(first, 'player')}: {rounds}",
    }[stage.kind]
    games = counted(stage.games, "game" if seats > 1 else "race")
    if stage.total_games == stage.games:
        return f"{what}, with {games}."
    each = "at each table" if seats > 1 else "a round"
    return f"{what}, with {games} {each} and {stage.total_games:,} in all."


def now_playing(stages: Stages) -> str:
    """Where an unfinished tournament has got to, or "" if it has no game left."""
    for stage in stages.all:
        if stage.done < stage.games:
            ended = sum(each.done == each.games for each in stage.rounds)
            return stage.title + f", round {ended + 1} of {stage.round_count}" * (
                stage.round_count > 1
            )
    return ""


def winners(stage: StageResult) -> list[str]:
    """Those who came first in a knockout or a final, once it has ended."""
    if not stage.decides_places or stage.done < stage.games:
        return []
    best: Sequence[Seat] = stage.rounds[-1].tables[0]
    return list(dict.fromkeys(each.player for each in stage.finalists or best if each.place == 1))


def verdict(stages: Stages) -> str:
    names = winners(stages.deciding) if stages.deciding else []
    if len(names) > 1:
        return f"{some_of(names)} share first place in the final."
    return f"{names[0]} wins the final." if names else ""


def stages_table(stages: Stages) -> Table:
    return Table(
        [">stage", "", ">rounds", ">games"],
        [
            [
                str(number),
                f"{each.title}: {some_of(each.newcomers)}" if each.newcomers else each.title,
                str(each.round_count or ""),
                how_far(each),
            ]
            for number, each in enumerate(stages.all, start=1)
        ],
    )


def how_far(part: StageResult | RoundResult) -> str:
    return f"{part.games:,}" if part.done == part.games else f"{part.done:,} of {part.games:,}"


def round_heading(stage: StageResult, found: RoundResult) -> str:
    title = stage.title if stage.kind == FINAL else f"{stage.title} · {found.title}"
    number = f" (round {found.number})" * stage.decides_places
    return f"{title}{number} · {games_in(found)}"


def games_in(found: RoundResult) -> str:
    return f"{how_far(found)} game{'s' * (found.games > 1)}"


def round_table(found: RoundResult, pool: Pool) -> Table:
    """A row for each table, with its players in their order there. A race has one for each."""
    if pool.rules.is_race:
        return Table(
            [">#", "player", f">{pool.scoring.name}", ""],
            [
                [str(each.place or ""), each.player, mean_of(each), _mark(each)]
                for table in found.tables
                for each in table
            ],
        )
    return Table(
        [">table", f"players and their {pool.scoring.name}", *[""] * (pool.rules.seats - 1)],
        [
            [str(table[0].table), *(f"{each.player} {result_of(each)}".strip() for each in table)]
            for table in found.tables
        ],
    )


def on_round(found: RoundResult) -> list[str]:
    if not found.is_drawn:
        return [
            f"Its {counted(found.players, 'player')} will be seated once the earlier games end."
        ]
    return [f"Bye: {', '.join(found.byes)}."] if found.byes else []


def bracket(stage: StageResult) -> list[RoundResult]:
    """The drawn rounds of a knockout that are small enough to stand side by side."""
    drawn = [each for each in stage.rounds if each.is_drawn and stage.kind == KNOCKOUT]
    return [each for each in drawn if each.players <= _MOST_IN_A_BRACKET]


def legend(rounds: Sequence[RoundResult]) -> list[str]:
    seats = [seat for each in rounds for table in each.tables for seat in table]
    return [
        *["✓ marks those who went through."] * any(each.went_through for each in seats),
        *["A fill-in took an empty seat besides its own, and could gain nothing there."]
        * any(each.is_fill_in for each in seats),
    ]


def result_of(seat: Seat) -> str:
    return f"{mean_of(seat)} {_mark(seat)}".strip()


def finalists_table(stage: StageResult, pool: Pool) -> Table:
    return Table(
        [">#", "player", ">games", f">{pool.scoring.name}", ">strength in the final"],
        [
            [str(e.place), e.player, f"{e.games:,}", f"{e.mean:z.2f}", with_margin(e.strength)]
            for e in stage.finalists
        ],
    )


def with_margin(strength: Measurement) -> str:
    return f"{strength.value:+z.2f} {margin_of(strength)}"


def margin_of(strength: Measurement) -> str:
    return f"± {strength.margin:.2f}" if strength.has_interval else "± ?"


def mean_of(seat: Seat) -> str:
    return "" if seat.mean is None else f"{seat.mean:z.2f}"


def _mark(seat: Seat) -> str:
    return "(fill-in)" if seat.is_fill_in else "✓" * bool(seat.went_through)
