"""Stored benches side by side: a column for each suite and prefix, and a row for each player."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from math import inf
from typing import Any, NamedTuple

from rulesets.errors import InputError, name_key, pick
from tourney.core.suite import RANDOM, Suite
from tourney.display.blocks import Table
from tourney.results.bench import wording
from tourney.results.bench.reading import read_bench
from tourney.results.bench.results import BenchResult, BenchStanding
from tourney.stats.scores import FEWEST_ITEMS
from tourney.store import Store, benches
from tourney.util.text import counted, with_version


class Entry(NamedTuple):
    tournament: int
    standing: BenchStanding  # its label is that of its row


class Column(NamedTuple):
    """All its entries are over the very same items."""

    heading: str
    suite: Suite
    items: int
    entries: Sequence[Entry]  # the best first

    @property
    def rows(self) -> list[BenchStanding]:
        return [each.standing for each in self.entries]

    @property
    def extent(self) -> str:
        main = self.suite.sections[0]
        text = f"the first {counted(self.items, 'item')} of the suite {self.suite.title}"
        scored = self.suite.count_of(main, self.items)
        return text + f", whose {scored:,} {main.name} give the score" * (scored < self.items)


class Overview(NamedTuple):
    columns: Sequence[Column]
    unscored: Sequence[int] = ()  # benches whose scoring is unfinished

    def to_json(self) -> list[dict[str, Any]]:
        return [
            {**column.suite.to_json(), "items": column.items, "tournament": tournament}
            | standing.to_json()
            for column in self.columns
            for tournament, standing in column.entries
        ]

    def table(self) -> Table:
        by_label = [{row.label: row for row in column.rows} for column in self.columns]
        headings, rows = ["player"], {label: [label] for each in by_label for label in each}
        for column, found in zip(self.columns, by_label, strict=True):
            has_calls = any(row.spend.calls for row in column.rows)
            headings += [f">{column.heading}", ">95%", *[">calls", ">cost"] * has_calls]
            for label, cells in rows.items():
                cells += _cells(found.get(label))[: 4 if has_calls else 2]
        return Table(headings, list(rows.values()))

    def notes(self) -> list[str]:
        lines = [
            f"{each.heading}: {each.extent}. The score is 0 for {RANDOM} and 100 for"
            f" {each.suite.reference_today}."
            for each in self.columns
        ]
        if any(row.spend.calls for each in self.columns for row in each.rows):
            currencies = {row.spend.currency for e in self.columns for row in e.rows}
            lines.append(
                "Calls and cost are for those items."
                + " A cost is in US dollars unless it names a currency." * ("USD" in currencies)
            )
        if any(not row.score or not row.score.has_interval for e in self.columns for row in e.rows):
            lines.append(f"? stands for too few items; an interval needs {FEWEST_ITEMS}.")
        lines += [
            f"{flag[:2]}On {each.heading}, {flag[2:]}"
            for each in self.columns
            for flag in wording.flags(each.rows)
        ]
        return lines + [
            f"Not all of tournament {each} is scored; tourney leaderboard --tournament {each}"
            " finishes that."
            for each in self.unscored
        ]


def read_overview(
    store: Store,
    tournaments: Sequence[int] = (),
    players: Sequence[str] = (),
    most_items: int | None = None,
) -> Overview:
    """A player that went further than another is also scored on the other's prefix.

    Where several benches have a player's items, the latest counts.
    """
    with store.reading():
        stored = benches.ids(store)
        if others := set(tournaments) - set(stored):
            raise InputError(f"tournament {min(others)} is not a bench")

        @cache
        def read(tournament: int, items: int | None) -> BenchResult:
            result = read_bench(store, tournament, items)
            assert result is not None
            return result

        results = [read(each, most_items) for each in stored if each in (tournaments or stored)]
        known = list(dict.fromkeys(row.player for result in results for row in result.rows))
        wanted = {name_key(pick("player", each, known)) for each in players}
        columns = []
        for suite, items, covering in _prefixes(results, wanted):
            entries: dict[int, Entry] = {}
            for result in covering:
                cut = result if result.items == items else read(result.tournament, items)
                for row in _wanted_rows(cut, wanted):
                    entries.setdefault(row.player_id, Entry(result.tournament, row))
            columns.append(Column("", suite, items, sorted(entries.values(), key=_place)))
    return Overview(_named(columns), [each.tournament for each in results if each.unscored])


def _wanted_rows(result: BenchResult, wanted: set[str]) -> list[BenchStanding]:
    return [row for row in result.rows if not wanted or name_key(row.player) in wanted]


def _prefixes(
    results: Sequence[BenchResult], wanted: set[str]
) -> Iterator[tuple[Suite, int, list[BenchResult]]]:
    """Each that is some player's longest, with the results that cover it."""
    by_suite = defaultdict(list)
    for result in sorted(results, key=lambda e: (e.suite.ruleset, e.suite.name, -e.suite.version)):
        by_suite[result.suite.digest].append(result)
    for of_suite in by_suite.values():
        longest: Counter[int] = Counter()
        for result in of_suite:
            for row in _wanted_rows(result, wanted):
                longest[row.player_id] = max(longest[row.player_id], result.items)
        for items in sorted(set(longest.values()) - {0}):
            yield of_suite[0].suite, items, [each for each in of_suite if each.items >= items]


def _place(entry: Entry) -> tuple[float, str]:
    row = entry.standing
    return -row.score.value if row.score else inf, name_key(row.player)


def _named(columns: Sequence[Column]) -> list[Column]:
    """With no more in a heading or a label than it takes to tell it from the others."""
    versions = defaultdict(set)
    for column in columns:
        for row in column.rows:
            versions[column.suite.ruleset, name_key(row.player)].add(row.fingerprint)

    def labelled(entry: Entry, ruleset: str) -> Entry:
        row = entry.standing
        is_alone = len(versions[ruleset, name_key(row.player)]) == 1
        label = row.player if is_alone else with_version(row.player, row.fingerprint)
        return entry._replace(standing=replace(row, label=label))

    def heading(column: Column) -> str:
        suite = column.suite
        namesakes = [each.suite for each in columns if each.suite.name == suite.name]
        others = {each.version for each in namesakes if each.digest != suite.digest}
        text = f"{suite.name} v{suite.version}" if others else suite.name
        if suite.version in others:
            text = suite.title
        has_prefixes = sum(each.digest == suite.digest for each in namesakes) > 1
        return text + f", first {column.items:,}" * has_prefixes

    return [
        each._replace(
            heading=heading(each),
            entries=[labelled(entry, each.suite.ruleset) for entry in each.entries],
        )
        for each in columns
    ]


def _cells(row: BenchStanding | None) -> list[str]:
    if row is None:
        return [""] * 4
    used = [f"{row.spend.calls:,}", row.spend.cost_text] if row.spend.calls else ["", ""]
    value, interval = wording.cells(row.score)
    if row.score and row.score.has_interval and row.score.margin:
        interval = f"± {row.score.margin:.1f}"  # it is symmetric, and this keeps the table narrow
    return [value, interval, *used]
