"""A bench's result as cells and sentences, for the command line, the app and reports."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Final

from tourney.core.served import changes_in
from tourney.core.suite import RANDOM, Section, Suite
from tourney.display.blocks import Block, Heading, Table
from tourney.results.bench.results import BenchResult, BenchStanding, Difference
from tourney.results.standings.wording import on_reuse
from tourney.stats.intervals import Measurement
from tourney.stats.scores import FEWEST_ITEMS, detectable, is_steady
from tourney.util.text import counted

# With more entrants, only neighbours' differences are shown, or the pairs would fill pages.
_MOST_FOR_ALL_PAIRS: Final = 5


def title(result: BenchResult) -> str:
    return f"Suite {result.suite.title} · {counted(result.items, 'item')}"


def summary(result: BenchResult, is_running: bool = False) -> list[str]:
    """What must be known before the figures are read."""
    suite = result.suite
    lines = [f"Scores are 0 for {RANDOM} and 100 for {suite.reference_today}, on the same items."]
    if not result.items:
        lines.append("There are none yet, as not all entrants have finished the first item.")
    elif result.items < result.planned:
        lines.append(
            f"They are over the first {result.items:,} of {counted(result.planned, 'item')}, which"
            " all entrants have finished."
        )
    if result.unscored and not is_running:
        lines.append(
            f"The scoring of {counted(result.unscored, 'more item')} is unfinished;"
            f" tourney leaderboard --tournament {result.tournament} finishes it."
        )
    return lines


def blocks(result: BenchResult) -> list[Block]:
    if not result.items:
        return []
    main, *others = result.suite.sections
    found: list[Block] = [table(result), *_notes(result, main), *flags(result.rows)]
    found += _differences(result, main)
    for section in filter(result.items_of, others):
        found += [Heading(f"{section.name.capitalize()}, scored apart"), _table(result, section)]
        found += [*_notes(result, section), *_differences(result, section)]
    return found


def table(result: BenchResult) -> Table:
    """The main scores, with what each entrant used on all the sections."""
    headings, rows = _table(result, result.suite.sections[0])
    used: dict[str, Callable[[BenchStanding], str]] = {">decisions": lambda e: f"{e.decisions:,}"}
    if any(row.spend.calls for row in result.rows):
        used |= {">calls": lambda e: f"{e.spend.calls:,}", ">cost": lambda e: e.spend.cost_text}
    return Table(
        [*headings, *used],
        [
            [*own, *(text(row) for text in used.values())]
            for own, row in zip(rows, result.rows, strict=True)
        ],
    )


def of_entrant(result: BenchResult, index: int) -> list[str]:
    """Two lines: what the main table lacks, and how it stands to the next entrant."""
    row, (main, *others) = result.rows[index], result.suite.sections
    facts = [row.label, *(f"{each.name} {_text(row.scores[each.name])}" for each in others)]
    facts += [str(row.spend)] if row.spend.calls else []
    leads = [each for each in result.differences if each[:2] == (main.name, row.label)]
    beside = [f"Over {e.rival} by {_text(e.lead)}: {_verdict(e)}" for e in leads[:1]]
    return [" · ".join(facts), *beside]


def flags(rows: Sequence[BenchStanding]) -> list[str]:
    return (
        [
            f"! {row.label}: {row.replaced_share:.0%} of its moves were replaced by random ones,"
            + (
                f" so it forfeited {counted(row.forfeits, 'item')}, with the worst result."
                if row.forfeits
                else " so its score says little about its play."
            )
            for row in rows
            if row.flagged
        ]
        + [f"! {row.label}: {each}." for row in rows for each in changes_in(row.served)]
        + [on_reuse(row.label, row.reused) for row in rows if row.reused]
    )


def detection(suite: Suite, items: int) -> Iterator[str]:
    """For each section, what that many items of the suite can tell."""
    for section in suite.sections:
        own = suite.count_of(section, items)
        said = f"{section.name.capitalize()}: {counted(own, 'item')}"
        if own < FEWEST_ITEMS:
            yield f"{said}, and an interval needs {FEWEST_ITEMS}."
        else:
            yield (
                f"{said} can detect a difference of about {detectable(section.spread, own):.0f}"
                " points, four times in five."
            )


def _table(result: BenchResult, section: Section) -> Table:
    return Table(
        ["player", ">score", ">95%"],
        [[row.label, *cells(row.scores[section.name])] for row in result.rows],
    )


def cells(found: Measurement | None) -> list[str]:
    if found is None:
        return ["?", "?"]
    interval = f"{found.low:z.1f} to {found.high:z.1f}" if found.has_interval else "?"
    return [f"{found.value:z.1f}", "exact" if found.low == found.high else interval]


def _text(found: Measurement | None) -> str:
    return "{} ({})".format(*cells(found))


def _notes(result: BenchResult, section: Section) -> list[str]:
    items, found = result.items_of(section), [row.scores[section.name] for row in result.rows]
    notes = [f"{section.name.capitalize()}: {counted(items, 'item')}. {section.meaning}"]
    reference = result.suite.reference_today
    if None in found:
        notes.append(f"There is no score yet, as {reference} did no better than {RANDOM} on them.")
    elif items < FEWEST_ITEMS:
        notes.append(f"An interval needs at least {FEWEST_ITEMS} items.")
    if not is_steady(result.suite.gaps(section)):
        notes.append(
            f"These items are mostly luck, so 100 is {reference}'s lead on the whole suite,"
            " and not on these."
        )
    return notes


def _differences(result: BenchResult, section: Section) -> list[Block]:
    pairs = [each for each in result.differences if each.section == section.name]
    if not any(each.lead.has_interval for each in pairs):
        return []
    heading = "Differences, item by item"
    if len(result.rows) > _MOST_FOR_ALL_PAIRS:
        order = dict.fromkeys(name for each in pairs for name in (each.player, each.rival))
        pairs = [each for each in pairs if (each.player, each.rival) in set(pairwise(order))]
        heading = "Differences between neighbours, item by item"
    rows = [[each.player, each.rival, *cells(each.lead), _verdict(each)] for each in pairs]
    return [Heading(heading), Table(["player", "over", ">by", ">95%", ""], rows)]


def _verdict(difference: Difference) -> str:
    if not difference.lead.has_interval:
        return "too few items"
    return "separable" if difference.separable else "not separable"
