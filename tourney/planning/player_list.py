"""Which players there are, and which games each can play."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from players.entrant import Definition, Entrant
from players.kinds.builtin import builtins_of, support_of
from players.roster import HUMAN
from players.support import Support, full_support, unsupported
from rulesets import get_ruleset, ruleset_names
from rulesets.errors import InputError, name_key
from rulesets.game import Options
from tourney.planning.derived_players import bases_of, worked_out
from tourney.planning.player_files import (
    entrants_of,
    in_each_game,
    saved_definitions,
    saved_roster,
    written_definitions,
)
from tourney.util.saves import Saves
from tourney.util.text import counted

_SUMMARY_KEYS: Final = (
    "kind",
    "player",
    "agent",
    "model",
    "module",
    "path",
    "class",
    "command",
    "default",
)


class ListedPlayer(NamedTuple):
    name: str
    rulesets: Sequence[str]  # none if it is broken, and then the summary says how
    summary: str
    support: Mapping[str, Support] = {}  # by ruleset, if it is one working player

    def plays(self, ruleset: str, options: Options) -> bool:
        return ruleset not in self.support or not unsupported(
            self.support[ruleset], ruleset, options
        )


def listed_players(saves: Saves, *, with_sweeps: bool = False) -> list[ListedPlayer]:
    """A sweep's members are always among them."""
    everything = {ruleset: full_support(ruleset) for ruleset in ruleset_names()}
    you = "you; human:NAME is rated under that name"
    listed = [ListedPlayer(HUMAN, ruleset_names(), you, everything)]
    for ruleset in ruleset_names():
        for name, builtin in builtins_of(ruleset).items():
            support = {ruleset: support_of(builtin, ruleset)}
            listed.append(ListedPlayer(name, [ruleset], builtin.summary, support))
    written = written_definitions(saves)
    saved = worked_out(written)
    bases = {base for each in written for base in bases_of(each)}
    own = {each.name: _listed(saves, each, saved, bases) for each in saved if not each.members}
    if not with_sweeps:
        return listed + list(own.values())
    return listed + [own.get(each.name) or _sweep(each, own) for each in saved]


def _listed(
    saves: Saves, definition: Definition, saved: Sequence[Definition], bases: set[str]
) -> ListedPlayer:
    try:
        entrants = entrants_of(saves, definition, saved)
    except InputError as error:
        is_base = name_key(definition.name) in bases and not definition.fault
        return ListedPlayer(
            definition.name, [], f"{'only a base' if is_base else 'broken'}: {error}"
        )
    table = dict(definition.table)
    if agents := [each.settings["agent"] for each in entrants.values() if each.kind == "llm"]:
        table["agent"] = "/".join(dict.fromkeys(agents))
    shown = [table.get(key) for key in _SUMMARY_KEYS]
    words = [word for each in shown for word in (each if isinstance(each, list) else [each])]
    summary = " ".join(str(word) for word in words if word)
    support = {ruleset: each.support for ruleset, each in entrants.items()}
    return ListedPlayer(definition.name, list(entrants), summary, support)


def _sweep(sweep: Definition, listed: Mapping[str, ListedPlayer]) -> ListedPlayer:
    members = [listed[name] for name in sweep.members]
    if broken := next((each for each in members if not each.rulesets), None):
        return broken._replace(name=sweep.name)
    rulesets = [name for name in ruleset_names() if any(name in e.rulesets for e in members)]
    return ListedPlayer(sweep.name, rulesets, f"a sweep of {counted(len(members), 'player')}")


def members_of(name: str, saves: Saves, ruleset: str | None) -> Sequence[str]:
    """Those of a sweep, in that game if one is given, or else just the name."""
    if ruleset:
        return saved_roster(saves, get_ruleset(ruleset).name).members(name)
    sweeps = {name_key(each.name): each.members for each in saved_definitions(saves)}
    return sweeps.get(name_key(name)) or [name]


def first_game_of(name: str, saves: Saves, rulesets: Sequence[str]) -> tuple[Entrant, str]:
    """The player as an entrant of the first of these rulesets that it can play."""
    games = [get_ruleset(each).name for each in rulesets]
    saved = saved_definitions(saves)
    return next(in_each_game(saves, lambda roster: roster.entrant(name), saved, games))
