"""`spire-agents --by-context`: which decisions are best left to the heuristic?"""

from collections.abc import Mapping
from typing import Any

from players.entrant import Definition
from rulesets.errors import InputError, name_key
from rulesets.game import Options
from rulesets.spire.view import CONTEXTS
from tourney.display.blocks import Block, Heading, Table
from tourney.player_setup.files import saved_roster
from tourney.saves import Saves
from tourney.store import Store
from tourney.studies.spire import race
from tourney.studies.spire.race import RULESET, Entry, Race, mean_of
from tourney.studies.study import Findings


class ContextStudy:
    def __init__(self, player: str, seeds: int, options: Options, saves: Saves) -> None:
        entrant = saved_roster(saves, RULESET).entrant(player)
        if entrant.is_person:
            raise InputError(f"{entrant.name!r} is a person, and a study plays unattended")
        self._name = entrant.name
        # A checkpoint that was given by its path is not known by its name.
        part = (
            entrant.name if name_key(player) == name_key(entrant.name) else entrant.settings["path"]
        )
        entrants = Race(saves)
        baseline = entrants.enter_baseline()
        for context in CONTEXTS:
            table = {"kind": "hybrid", "default": baseline, context: part}
            entrants.enter(Definition(entrant.name, {}), context, table)
        self.parts = {race.TITLE: entrants.experiment(seeds, options)}

    def findings(self, store: Store, tournaments: Mapping[str, int]) -> Findings:
        tournament = tournaments[race.TITLE]
        baseline, *others = race.entries_of(store, tournament)
        entries = dict(zip(CONTEXTS, others, strict=True))
        gains = {context: _gains(entry, baseline) for context, entry in entries.items()}
        document = {
            "player": self._name,
            "seeds": len(baseline.runs),
            "baseline": baseline.to_json(),
            "contexts": [_to_json(each, entries[each], gains[each]) for each in CONTEXTS],
        }
        rows = [["none", baseline.floor_cell(), "", "", *baseline.spend_cells()]]
        for context, entry in entries.items():
            gain = mean_of(gains[context])
            signed = ("+" if gain.mean > 0 else "") + gain.text()
            rows.append([context, entry.floor_cell(), signed, _verdict(gains[context])])
            rows[-1] += entry.spend_cells()
        blocks: list[Block] = [
            Heading(f"{self._name}: floors gained over baseline in one context at a time"),
            Table(["context", ">mean floor", ">gain", "verdict", *race.SPEND_HEADINGS], rows),
            *race.flags(entries),
            f"From {race.conditions(store, tournament)}. A gain is the mean difference from"
            " baseline on the same seed, with its 95% interval. Each interval stands alone: with"
            " six of them, one may miss by luck up to about one time in four.",
        ]
        return Findings(document, blocks)


def _gains(entry: Entry, baseline: Entry) -> list[int]:
    return [own.floor - base.floor for own, base in zip(entry.runs, baseline.runs, strict=True)]


def _verdict(gains: list[int]) -> str:
    if not any(gains):
        return "no change"
    gain = mean_of(gains)
    # Equal differences on a few seeds give an interval of no width, which proves nothing.
    if gain.low is None or gain.high is None or gain.low <= 0 <= gain.high or gain.low == gain.high:
        return "unclear"
    return "gains" if gain.mean > 0 else "loses"


def _to_json(context: str, entry: Entry, gains: list[int]) -> dict[str, Any]:
    gain = mean_of(gains)._asdict()
    return {"context": context, "gain": gain, "verdict": _verdict(gains), **entry.to_json()}
