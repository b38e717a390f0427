"""What both halves of the study share: its rules, its rotation and its opponents."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from math import ceil
from typing import Any, Final, NamedTuple

from players.entrant import MAX_NAME_LENGTH, Definition, Entrant
from players.llm.tables import for_game
from rulesets import get_ruleset
from rulesets.errors import InputError, name_key
from tourney.core.schedule import ROTATE
from tourney.display.blocks import Block, Heading, Table
from tourney.display.commands import shell_command
from tourney.games.chefshat.fetch import PUBLISHED
from tourney.planning.experiment import Experiment
from tourney.planning.player_files import saved_roster
from tourney.stats.intervals import FEWEST_SEEDS, Measurement, Scale
from tourney.stats.means import mean_of
from tourney.studies.study import on_few_games
from tourney.util.saves import Saves

RULESET: Final = "chefshat"
# The study's length for each table, to which points are scaled.
STUDY_MATCHES: Final = 100
_MATCHES_IN_A_GAME: Final = 5
_CONTROLS: Final = {"first": "always gives the first option", "random": "answers at random"}


class Length(NamedTuple):
    games: int
    matches_each: int

    @classmethod
    def of(cls, matches: int) -> "Length":
        """Whole games of five, rounded up; or one shorter game, for a first try."""
        return cls(ceil(matches / _MATCHES_IN_A_GAME), min(matches, _MATCHES_IN_A_GAME))

    @property
    def matches(self) -> int:
        return self.games * self.matches_each

    def points(self, scores: Sequence[int]) -> Measurement:
        """From a score for each game, scaled to the study's length."""
        games = [(score, self.matches_each) for score in scores]
        scale = Scale.of(get_ruleset(RULESET), {})
        # A score that never left an end of the scale still could have.
        mean = (sum(scores) + scale.top / 2) / (len(scores) * self.matches_each + 1)
        return mean_of(games, scale.least_spread(mean), STUDY_MATCHES)

    def on_few_games(self) -> list[str]:
        return on_few_games(self.games, f"--matches {FEWEST_SEEDS * _MATCHES_IN_A_GAME}")


def find_player(given: str, saves: Saves) -> tuple[Entrant, Definition]:
    roster = saved_roster(saves, RULESET)
    entrant = roster.entrant(given)
    if entrant.is_person:
        raise InputError(f"{entrant.name!r} is a person, and a study plays unattended")
    if entrant.version_of:
        raise InputError(f"{entrant.name!r} is a stored version, and this study needs today's")
    player = roster.used[name_key(entrant.name)]
    if entrant.kind == "llm":
        player = replace(player, table=for_game(player.table, RULESET))
    return entrant, player


def variant_of(player: Definition, suffix: str, changes: Mapping[str, Any]) -> Definition:
    """Another player with its table, but for some keys. None takes a key out."""
    table = {name_key(key): value for key, value in player.table.items()} | dict(changes)
    return Definition(
        f"{player.name[: MAX_NAME_LENGTH - len(suffix) - 1]}-{suffix}",
        {key: value for key, value in table.items() if value is not None},
        player.file,
    )


def controls_for(player: Entrant) -> list[str]:
    has_model = player.kind == "llm" and "control" not in player.settings
    return list(_CONTROLS) if has_model else []


def beside_controls(
    first_heading: str, measure: str, columns: Sequence[Mapping[str, str]]
) -> list[Block]:
    """The model's column of figures by label, and then each control's, if there are any."""
    if len(columns) == 1:
        return []
    rows = [[label, *[column[label] for column in columns]] for label in columns[0]]
    return [
        Heading(f"Controls: {measure} of the same agent on the same deals, with no model"),
        Table([first_heading, ">the model", *[f">{name}" for name in _CONTROLS]], rows),
        "".join(f"“{name}” {habit}. " for name, habit in _CONTROLS.items())
        + "What a control matches comes from the agent's design and the order of its options,"
        " and shows no skill in the model.",
    ]


def table_of(player: Definition, rivals: Sequence[str], length: Length, saves: Saves) -> Experiment:
    """In turn order. Each seat has a name of its own, so that each has its own result."""
    players = [player]
    for rival in rivals:
        taken = {name_key(each.name) for each in players}
        names = chain([rival], (f"{rival}-{number}" for number in count(2)))
        name = next(name for name in names if name not in taken)
        players.append(Definition(name, _table_of_rival(rival, saves)))
    return Experiment(
        RULESET,
        [each.name for each in players],
        length.games,
        options={"variant": "gym", "matches": length.matches_each},
        seating=ROTATE,
        definitions=players,
    )


def need_published(names: Container[str], saves: Saves) -> None:
    missing = [agent.name for agent in PUBLISHED if agent.name in names and not agent.is_in(saves)]
    if missing:
        command = shell_command(["players", "fetch"], saves.folder_to_name)
        raise InputError(
            f"the study plays against the published {' and '.join(missing)}, not found in"
            f" {saves.checkpoints}; first run: {command}"
        )


def _table_of_rival(name: str, saves: Saves) -> dict[str, str]:
    for agent in PUBLISHED:
        if agent.name == name:
            return {"kind": "checkpoint", "path": str(saves.checkpoints / agent.file)}
    return {"kind": "builtin", "player": name}
