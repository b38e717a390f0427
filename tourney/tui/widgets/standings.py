"""The table of a leaderboard or of a tournament."""

from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from typing import ClassVar, Final, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static
from textual.widgets.option_list import Option

from tourney.results.standings import notes
from tourney.results.standings.head_to_head import Separation
from tourney.results.standings.tables import FEW, Order, Standing, Standings
from tourney.results.standings.wording import (
    SIGNS,
    faults_cell,
    interval_of,
    on_served_models,
    outcome_column,
    reached_by,
    strength_margin,
    strength_of,
)
from tourney.stats.intervals import Measurement
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.bars import interval_bar
from tourney.tui.widgets.finder import PlayerFinder
from tourney.tui.widgets.rows import Rows
from tourney.util.text import counted, thinking_time

_GAP: Final = "  "
_SHORTEST_BAR: Final = 9
_ROOM_FOR_ALL_COLUMNS: Final = 110
_ROOM_FOR_RULES: Final = 20
_AROUND_A_ROW: Final = 3  # its padding and the scroll bar
_VERDICTS: Final = {
    Separation.AHEAD: "Clearly better",
    Separation.OPEN: "Too close to call",
    Separation.BEHIND: "Clearly worse",
    Separation.TOO_FEW: "Too soon to tell",
}
_BARS: Final = {
    Order.RATING: "[$primary]▆▆▆[/] rating   [$accent]──●──[/] where its skill may lie",
    Order.MEAN: "[$accent]──●──[/] mean and its 95% interval",
    Order.STRENGTH: "[$primary]▆▆▆[/][$accent]●[/] strength given opponents",
}
_BY_ROUNDS: Final = "[$accent]──●──[/] strength, 95% interval"


class _Column(NamedTuple):
    heading: str
    cells: list[Content]

    @property
    def width(self) -> int:
        return max(len(self.heading), *(cell.cell_length for cell in self.cells))


class StandingsTable(Vertical):
    """The bars draw what the rows are ranked by."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("slash", "find", "Find", tooltip="Find a player by its name")
    ]

    def __init__(self) -> None:
        super().__init__()
        self.standings: Standings | None = None
        self.rows = Rows(compact=True)
        self._headings = Static(classes="headings")
        self._detail = Static(classes="detail")

    def compose(self) -> ComposeResult:
        yield self._headings
        yield self.rows
        yield self._detail

    def show(self, standings: Standings) -> None:
        """On a large board, a cursor that has left the top stays with its player."""
        before, line = self.standings, self.rows.highlighted
        self.standings = standings
        self._draw()
        if before and line and standings.is_large:
            self._go_to(before.rows[line])
        if not before or len(before.rows) != len(standings.rows):
            self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.standings and len(self.standings.rows) > FEW)

    def action_find(self) -> None:
        rows = self.standings.rows if self.standings else []

        def go(index: int | None) -> None:
            if index is not None:
                self._go_to(rows[index])

        self.app.push_screen(PlayerFinder.among(rows), go)

    def _go_to(self, row: Standing) -> None:
        """If it has moved, it is put in the middle, among its neighbours."""
        ids = [each.player_id for each in self.standings.rows] if self.standings else []
        if row.player_id in ids and (line := ids.index(row.player_id)) != self.rows.highlighted:
            self.rows.highlighted = line
            self.rows.scroll_to(y=line - self.rows.size.height // 2, animate=False)

    def on_resize(self) -> None:
        self._draw()

    def on_option_list_option_highlighted(self) -> None:
        self._draw_detail()

    def _draw(self) -> None:
        is_race = self.standings and self.standings.pool.rules.is_race
        awaited = "every entrant has run the first seed" if is_race else "the first game ends"
        lines = [Content(f"Standings appear when {awaited}.")]
        if self.standings and self.standings.rows:
            lines = table_lines(self.standings, self.size.width - _AROUND_A_ROW)
        self._headings.update(lines[0])
        roomy = self.size.height >= max(_ROOM_FOR_RULES, 2 * len(lines) + 1)
        self.rows.show([Option(line) for line in lines[1:]], ruled=roomy)
        self._draw_detail()

    def _draw_detail(self) -> None:
        detail = Content()
        if self.standings and self.standings.rows:
            detail = _detail(self.standings, self.rows.highlighted or 0)
        self._detail.update(detail)


def table_lines(standings: Standings, width: int) -> list[Content]:
    """The headings, then a line for each player."""
    rows = standings.rows

    def column(heading: str, text: Callable[[Standing], str], style: str = "") -> _Column:
        return _Column(heading, [Content.styled(text(row), style) for row in rows])

    order = standings.order
    by_mean, by_rating = order is Order.MEAN, order is Order.RATING
    roomy = width >= _ROOM_FOR_ALL_COLUMNS
    sharing = Counter((row.group, row.rank) for row in rows)
    rank = column("#", lambda row: f"{'=' * (sharing[row.group, row.rank] > 1)}{row.rank}")
    group = [column("group", lambda row: str(row.group), "bold")] * (len(standings.groups) > 1)
    rating = column("rating", lambda row: f"{row.rating.conservative:z.1f}", _bold(by_rating))
    score_name = standings.pool.scoring.name
    mean = column(score_name, lambda row: f"{row.mean:z.2f}", _bold(by_mean))
    interval = column("95%", lambda row: interval_of(standings, row), MUTED)
    skill = [
        column("μ", lambda row: f"{row.rating.mu:z.2f}"),
        column("σ", lambda row: f"{row.rating.sigma:.2f}"),
    ] * roomy
    ranked_by, others = {
        Order.RATING: ([rating], [*skill, mean, interval]),
        Order.MEAN: ([mean, interval], [rating, *skill]),
        Order.STRENGTH: (
            [column("strength", strength_of, "bold")],
            [rating, *skill, mean, *[interval] * roomy],
        ),
    }[order]
    reached = [column("reached", reached_by)] * any(map(reached_by, rows))
    if standings.is_by_rounds:
        ranked_by.append(column("95%", strength_margin, MUTED))
        others = [*reached, *[rating, mean] * (roomy or not reached)]
    if standings.pool.has_starts:
        others = []
    others += [
        *[column(*outcome_column(standings))] * (roomy or not (group or reached)),
        *[column("games", lambda row: f"{row.games:,}")] * roomy,
        _Column("faults", [_faults(row) for row in rows]),
    ]
    if roomy:
        others.append(column("time", lambda row: thinking_time(row.seconds_per_game)))
        if any(row.spend.calls for row in rows):
            others.append(column("cost", lambda row: row.cost_per_game_text))
    if not standings.is_by_rounds:  # where few neighbours have met
        ranked_by.append(_Column("", [_sign(row) for row in rows]))
    figures = [*group, rank, *ranked_by, *others]
    free = width - sum(each.width for each in figures) - len(_GAP) * (len(figures) + 1)
    longest = max(len("player"), *(plain(row.label).cell_length for row in rows))
    name_width = max(len("player"), min(longest, free - _SHORTEST_BAR))
    names = _Column("player".ljust(name_width), [_name(row, name_width) for row in rows])
    bars = _bars(standings, max(1, free - name_width))
    columns = [*group, rank, names, *ranked_by, bars, *others]
    aligned = [
        [cell.pad_left(width - cell.cell_length) for cell in (Content(each.heading), *each.cells)]
        for each in columns
        for width in [each.width]
    ]
    lines = [Content(_GAP).join(cells) for cells in zip(*aligned, strict=True)]
    for last in accumulate(map(len, standings.groups[:-1])):
        lines[last] = lines[last].stylize("underline")
    return lines


def bar_legend(standings: Standings) -> Content:
    return Content.from_markup(_BY_ROUNDS if standings.is_by_rounds else _BARS[standings.order])


def cautions(standings: Standings) -> list[Content]:
    """The notes that the table's own columns cannot show."""
    lines = notes.on_groups(standings) or notes.on_places(standings)
    lines += notes.on_few_seeds(standings, standings.rows)
    lines += notes.on_currencies(standings.rows) + on_served_models(standings.rows)
    return [plain(line) for line in lines]


def _bars(standings: Standings, width: int) -> _Column:
    least = standings.scale.bottom if standings.order is Order.MEAN else 0
    merits = [_merit(row, standings.order, least) for row in standings.rows]
    left = min(least, *(each.value for each in merits))
    right = max(each.high for each in merits)
    start, end = f"{left:z.3g}", f"{right:z.3g}"
    scale = start + end.rjust(width - len(start)) if width > len(start + end) else ""
    return _Column(scale, [interval_bar(each, left, right, width) for each in merits])


def _merit(row: Standing, order: Order, least: float) -> Measurement:
    if row.placing and row.placing.strength.has_interval:
        return row.placing.strength
    if order is Order.STRENGTH:
        return Measurement.around(row.merit(order), 0)
    if order is Order.RATING:
        return Measurement.around(row.rating.mu, 3 * row.rating.sigma)
    # Without an interval nothing is certain, so nothing is solid.
    return row.score if row.score.has_interval else Measurement(row.mean, least, row.mean)


def _name(row: Standing, width: int) -> Content:
    """What tells namesakes apart is at the end, so it is the name that gives way."""
    mark = row.label.removeprefix(row.player)
    name = plain(row.player).truncate(max(1, width - len(mark)), ellipsis=True) + mark
    return name.truncate(width, pad=True).stylize("$text-accent" if row.is_person else "")


def _sign(row: Standing) -> Content:
    return Content.styled(SIGNS[row.beside_next], MUTED if row.separable_from_next else "bold")


def _faults(row: Standing) -> Content:
    return Content.styled(faults_cell(row), "bold $text-error" if row.faults else MUTED)


def _bold(wanted: bool) -> str:
    return "bold" if wanted else ""


def _in_words(standings: Standings, row: Standing, below: Standing) -> str:
    met = standings.head_to_head(row, below)
    if met is None or met.separation not in _VERDICTS:
        return f"Has never met {below.label}"
    # A rival in several seats of a game is met once for each, so these are not counts of games.
    share = met.ahead / (met.ahead + met.level + met.behind)
    lead = f"{standings.pool.scoring.name} {met.lead_text}"
    return f"{_VERDICTS[met.separation]}: beat {below.label} {share:.0%} of the time ({lead})"


def _detail(standings: Standings, index: int) -> Content:
    """What a narrow table has no column for, and then the row's sign in words."""
    row = standings.rows[index]
    mu, sigma = row.rating
    cost = f" and costs {row.cost_per_game_text}" if row.spend.calls else ""
    facts = f" · {counted(row.games, 'game')} · skill μ {mu:z.2f} σ {sigma:.2f}"
    facts += f" · thinks {thinking_time(row.seconds_per_game)}{cost} a game"
    facts += f" · {row.spend}" if row.spend.calls else ""
    flag = f" · ! {row.replaced_share:.0%} of its moves were replaced" if row.flagged else ""
    beside = ""
    if row.beside_next and index + 1 < len(standings.rows):
        beside = f"{SIGNS[row.beside_next]} {_in_words(standings, row, standings.rows[index + 1])}"
    return Content.assemble(
        plain(row.label).stylize("bold"), (flag, "$text-error"), facts, "\n", plain(beside)
    )
