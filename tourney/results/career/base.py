"""How a person's games of one ruleset are summed up. A game's `career` part is a subclass."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Final, NamedTuple

from players.kinds.builtin import levels_of, quick_rivals
from rulesets import get_ruleset
from rulesets.game import Options
from rulesets.plugins import load_part
from tourney.display.blocks import Table
from tourney.results.replay.frames import Frame
from tourney.store import Store, people, pools
from tourney.store.people import Played
from tourney.util.text import ordinal

HELPED: Final = "*"
_NO_LEVEL: Final = "other tables"


class Level(NamedTuple):
    """A game to offer."""

    title: str
    options: Options
    rivals: Sequence[str] | None = None  # None keeps the usual ones, or those of the last game


class Panel(NamedTuple):
    title: str
    table: Table


class Career:
    """By itself it needs only the rules, and the levels of the game's built-in players."""

    def __init__(self, ruleset: str) -> None:
        self.rules = get_ruleset(ruleset)
        self.noun = "run" if self.rules.is_race else "game"
        self.levels = levels_of(ruleset)

    def is_win(self, game: Played) -> bool:
        """A run is won against the game itself, however its rivals did."""
        return all(each.won for each in game.matches) if self.rules.is_race else game.rank == 1

    def level_of(self, game: Played) -> str:
        if not self.levels:
            return game.pool.options_text
        rivals = {each.name if each.is_builtin else "" for each in game.rivals}
        return next((name for name, bot in self.levels.items() if {bot} == rivals), _NO_LEVEL)

    def outcome(self, game: Played) -> str:
        score = f"{self.rules.score_name} {sum(each.score for each in game.matches)}"
        return f"{ordinal(game.rank)} of {len(game.rivals) + 1} · {score}"

    def bests(self, games: Sequence[Played]) -> Iterator[tuple[str, str]]:
        """With their labels. Here and below there is at least one game, the oldest first."""
        for level in reversed([*self.levels]):
            if wins := [
                each for each in games if self.level_of(each) == level if self.is_win(each)
            ]:
                yield "Hardest level won", level + HELPED * all(each.had_help for each in wins)
                return

    def panels(self, games: Sequence[Played]) -> Iterator[Panel]:
        order = {level: at for at, level in enumerate(self.levels)}
        ordered = sorted(games, key=lambda each: order.get(self.level_of(each), len(order)))
        yield Panel("Wins by level", self.win_rates("level", ordered, self.level_of))

    def account(self, game: Played, frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
        """The story of one game, as paragraphs with their titles."""
        if game.rivals:
            rivals = sorted(game.rivals, key=lambda each: each.rank)
            yield "Rivals", ", ".join(f"{each.name} ({ordinal(each.rank)})" for each in rivals)

    def progress(self, position: Any) -> str:
        """Where an unfinished game stands, in a few words, from the ruleset's `position_of`."""
        return ""

    def quick(self, store: Store, name: str) -> Level:
        """The level above the hardest one whose bot the person has met and is rated above."""
        if not self.levels:
            return Level("", {})
        pool = pools.latest(store, self.rules.name, self.rules.settle_options({}))
        outrated = people.builtins_outrated(store, name, pool)
        passed = [at + 1 for at, bot in enumerate(self.levels.values()) if bot in outrated]
        return self._level(min(max(passed, default=0), len(self.levels) - 1), {})

    def after_a_win(self, options: Options, rivals: Sequence[str]) -> Level | None:
        """The level above the weakest rival's. A usual rival that has no level is of the first."""
        known = dict.fromkeys(quick_rivals(self.rules.name), 0)
        known |= {bot: at for at, bot in enumerate(self.levels.values())}
        at = 1 + min((known.get(each, len(self.levels)) for each in rivals), default=len(known))
        is_known = all(each in known for each in rivals)
        return self._level(at, options) if is_known and at < len(self.levels) else None

    def _level(self, at: int, options: Options) -> Level:
        name, bot = [*self.levels.items()][at]
        return Level(f"{name} level", options, [bot] * (self.rules.seats - 1))

    def win_rates(
        self, heading: str, games: Iterable[Played], group_of: Callable[[Played], str]
    ) -> Table:
        """A row for each group, in the order in which they first occur."""
        groups = defaultdict(list)
        for game in games:
            groups[group_of(game)].append(game)
        rows = []
        for group, own in groups.items():
            wins = [each for each in own if self.is_win(each)]
            helped = sum(each.had_help for each in wins)
            rate = f"{len(wins) / len(own):.0%}"
            rows.append(
                [group, f"{len(wins)} of {len(own)}", rate, f"{helped}{HELPED}" * bool(helped)]
            )
        return Table([heading, ">won", ">rate", ">"], rows)


def career_of(ruleset: str) -> Career:
    own: type[Career] | None = load_part(ruleset, "career")
    return (own or Career)(ruleset)


def best(games: Iterable[Played], measure: Callable[[Played], float], form: str = ",") -> str:
    """The highest value, marked unless it was also reached without help."""
    value, is_unaided = max((measure(each), not each.had_help) for each in games)
    return format(value, form) + HELPED * (not is_unaided)
