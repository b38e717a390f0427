"""The lab's results as sentences, tables and a plot, the plain answer first."""

from collections.abc import Sequence
from itertools import groupby
from typing import Final

from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.fight_setup import setup_from_json, setup_to_json
from tourney.display.blocks import Block, Heading, Table
from tourney.display.charts import Histograms
from tourney.games.spire.lab.encounters import title_of
from tourney.games.spire.lab.results import Difference, Line, Results, read_results
from tourney.games.spire.lab.trial import describe
from tourney.results.findings import Findings
from tourney.results.standings.tables import Standings
from tourney.results.standings.wording import calls_and_faults, flags
from tourney.stats.intervals import FEWEST_SEEDS, Measurement
from tourney.store import Store
from tourney.util.text import counted

AS_GIVEN: Final = "as given"
_MOST_PLOTTED: Final = 12
_WITH: Final = {"add": "With {}", "remove": "Without {}", "upgrade": "With {} upgraded"}


def read_findings(store: Store, standings: Standings) -> Findings | None:
    # Today's rules may lack a card that an older deck has.
    results = read_results(store, standings) if standings.pool.has_todays_rules else None
    return results and findings(results)


def findings(results: Results) -> Findings:
    lines, encounters = results.lines(), results.encounters
    by_encounter = [line for each in encounters for line in results.lines(each)]
    hero = setup_from_json(next(each.position for each in results.starts if not each.change))
    blocks: list[Block] = []
    if lines:
        blocks += [_table(lines)]
        blocks += [Heading("What each change does"), _differences(lines)] * bool(results.changes)
        blocks += [Heading("How often each amount of HP was lost"), _plot(lines)]
        blocks += [Heading("By encounter"), *_by_encounter(by_encounter)] * (len(encounters) > 1)
    if (spent := calls_and_faults(results.standings)).rows:
        blocks += [Heading("Model calls and faults"), spent]
    blocks += [Heading("The hero"), *describe(hero)]
    blocks += ["A death loses all the HP, and healing after the fight is left out."]
    json = {
        "answer": _answer(lines),
        "setup": setup_to_json(hero),
        "results": [each.to_json() for each in lines],
        "by_encounter": [each.to_json() for each in by_encounter],
    }
    who = "" if hero.character == IRONCLAD else f" · {CHARACTERS[hero.character].name}"
    title = f"Fight lab{who} · {title_of(encounters)} · Ascension {hero.ascension}"
    if not results.is_finished:
        title += " · so far"
    flagged = flags(results.standings, results.standings.rows)
    return Findings(title, _answer(lines) + _on_players(results) + flagged, blocks, json)


def _answer(lines: Sequence[Line]) -> list[str]:
    sentences = []
    for _, of_player in groupby(lines, lambda line: line.player.player_id):
        changed = [(line, line.difference) for line in of_player if line.difference]
        changed.sort(key=lambda each: each[1].hp_lost.value)
        sentences += [_verdict(*each) for each in changed]
        if len(changed) > 1:
            sentences += _best_change(changed[0][0], changed[1][0])
    return sentences or [_summary(line) for line in lines if not line.change]


def _on_players(results: Results) -> list[str]:
    if len(results.standings.rows) < 2 or results.changes:
        return []
    best, second, *_ = results.standings.rows
    if best.separable_from_next:
        return [f"{best.label} does clearly better than {second.label}."]
    return [f"There is no clear difference between {best.label} and {second.label}."]


def _summary(line: Line) -> str:
    deaths, fights = sum(each.died for each in line.fights), len(line.fights)
    return (
        f"{line.player.label} lost {line.hp_lost.value:z.1f} HP a fight, and died in"
        f" {deaths or 'none'} of {counted(fights, 'fight')}."
    )


def _verdict(line: Line, difference: Difference) -> str:
    """It rests on the HP lost, in which a death counts as all of it."""
    pairs, hp, deaths = difference
    verb, _, what = line.change.partition(" ")
    subject = f"{_WITH[verb].format(what) if verb in _WITH else line.change}, {line.player.label}"
    if not hp.has_interval:
        return f"Too few fights to tell: {line.change} needs {FEWEST_SEEDS}, and has {pairs}."
    verdict = ("Better" if hp.value < 0 else "Worse") if hp.excludes_zero else "No clear difference"
    amount = (
        f"{abs(hp.value):.1f} ± {hp.margin:.1f} HP {'more' if hp.value > 0 else 'less'} a fight"
    )
    dies = ""
    if deaths.excludes_zero:
        agrees = hp.excludes_zero and (deaths.value < 0) == (hp.value < 0)
        dies = f", {'and' if agrees else 'but'} dies {'less' if deaths.value < 0 else 'more'} often"
        verdict = verdict if agrees else "Mixed" if hp.excludes_zero else f"{verdict} in HP"
    return f"{verdict}. {subject} loses {amount}{dies}."


def _best_change(best: Line, second: Line) -> list[str]:
    lead = Difference.between(second.fights, best.fights)
    if lead is None or not lead.hp_lost.has_interval:
        return []
    clearly = "and clearly" if lead.hp_lost.high < 0 else "but not clearly"
    return [f'Of these, "{best.change}" does best, {clearly} better than "{second.change}".']


def _table(lines: Sequence[Line]) -> Table:
    has_changes = any(line.change for line in lines)
    return Table(
        ["player", *["hero"] * has_changes, ">fights", ">HP lost", ">95%", ">deaths", ">95%"],
        [
            [
                *(line.player.label, *[line.change or AS_GIVEN] * has_changes),
                f"{len(line.fights):,}",
                *(f"{line.hp_lost.value:z.1f}", _interval(line.hp_lost, "z.1f")),
                *(f"{line.deaths.value:.1%}", _interval(line.deaths, ".0%")),
            ]
            for line in lines
        ],
    )


def _differences(lines: Sequence[Line]) -> Table:
    return Table(
        ["player", "change", ">HP lost", ">95%", ">deaths", ">95%"],
        [
            [
                *(line.player.label, line.change),
                *(f"{each.hp_lost.value:+z.1f}", _interval(each.hp_lost, "+z.1f")),
                *(f"{each.deaths.value:+z.1%}", _interval(each.deaths, "+z.0%")),
            ]
            for line in lines
            if (each := line.difference)
        ],
    )


def _by_encounter(lines: Sequence[Line]) -> list[Block]:
    """The hero as given, and then each change's differences."""
    blocks: list[Block] = []
    for change in dict.fromkeys(line.change for line in lines):
        own = [line for line in lines if line.change == change and (line.difference or not change)]
        headings, rows = _differences(own) if change else _table(own)
        skipped = 2 if change else 1
        labelled = [
            [line.encounter, line.player.label, *row[skipped:]]
            for line, row in zip(own, rows, strict=True)
        ]
        blocks += [Heading(f"By encounter: what it does to {change}")] * bool(change)
        blocks += [Table(["encounter", "player", *headings[skipped:]], labelled)]
    return blocks


def _plot(lines: Sequence[Line]) -> Histograms:
    is_alone = len({line.player.player_id for line in lines}) == 1
    has_changes = any(line.change for line in lines)

    def label(line: Line) -> str:
        hero = line.change or AS_GIVEN
        return hero if has_changes and is_alone else line.player.label + f", {hero}" * has_changes

    plotted = lines[:_MOST_PLOTTED]
    return Histograms({label(line): [each.hp_lost for each in line.fights] for line in plotted})


def _interval(measured: Measurement, form: str) -> str:
    return f"{measured.low:{form}} to {measured.high:{form}}" if measured.has_interval else "?"
