"""Read a tournament's stages, rounds and tables, and who went through. None of it shows a seed."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from rulesets.errors import InputError
from tourney.core.rounds import FINAL, KNOCKOUT, LATE, SWISS, InRounds
from tourney.stats.intervals import Measurement
from tourney.store import Store, rounds
from tourney.store.tournaments import Tournament

if TYPE_CHECKING:
    from tourney.core.scoreboard import Scoreboard

TITLES: Final = {SWISS: "Swiss", KNOCKOUT: "Knockout", FINAL: "Final", LATE: "Late entry"}


class Seat(NamedTuple):
    """An entrant at one table of a round, over the games that the table has finished."""

    table: int  # from 1
    player: str
    player_id: int
    games: int
    mean: float | None  # the score of a match
    place: int | None  # at the table
    is_fill_in: bool
    # In a knockout, once the next round is drawn. Otherwise it is None.
    went_through: bool | None


class Finalist(NamedTuple):
    """An entrant in a final of all against all, by that final's games alone."""

    place: int
    player: str
    player_id: int
    games: int
    mean: float
    strength: Measurement

    def to_json(self) -> dict[str, Any]:
        own = {key: getattr(self, key) for key in ("place", "player", "games", "mean")}
        return own | _strength_json(self.strength)


class RoundResult(NamedTuple):
    number: int  # from 1, through all the stages
    title: str
    players: int  # at a late entry, the newcomers
    games: int
    done: int
    # None are there until it is drawn. Each has its best first. A round of races has one.
    tables: Sequence[Sequence[Seat]] = ()
    byes: Sequence[str] = ()
    is_drawn: bool = False

    def of_player(self, name: str) -> "RoundResult":
        tables = [each for each in self.tables if any(seat.player == name for seat in each)]
        return self._replace(tables=tables, byes=[each for each in self.byes if each == name])

    def to_json(self, with_tables: bool) -> dict[str, Any]:
        own = {"round": self.number, "title": self.title, "players": self.players}
        own |= {"games": self.done, "scheduled": self.games}
        if not with_tables:
            return own
        tables = [
            [
                {key: value for key, value in e._asdict().items() if key != "player_id"}
                for e in table
            ]
            for table in self.tables
        ]
        return own | {"tables": tables, "byes": list(self.byes)}


class StageResult(NamedTuple):
    kind: str  # that of a `Stage`, or the name of the design that the stages follow
    title: str
    games: int
    done: int
    round_count: int = 0  # even once its `rounds` are narrowed
    rounds: Sequence[RoundResult] = ()
    finalists: Sequence[Finalist] = ()  # the best first
    newcomers: Sequence[str] = ()

    @property
    def decides_places(self) -> bool:
        return self.kind in (KNOCKOUT, FINAL)

    def to_json(self, with_tables: bool) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "title": self.title,
            "games": self.done,
            "scheduled": self.games,
            "newcomers": list(self.newcomers),
            "rounds": [each.to_json(with_tables) for each in self.rounds],
            "finalists": [each.to_json() for each in self.finalists],
        }


class Placing(NamedTuple):
    place: int
    strength: Measurement  # from the games of all stages
    reached: str  # its last round of a knockout or a final, in words, or ""
    is_late: bool  # whether it joined after the last such round was drawn

    def to_json(self) -> dict[str, Any]:
        return _strength_json(self.strength) | {"reached": self.reached or None}


class Stages(NamedTuple):
    all: Sequence[StageResult]
    # By player id. It is empty until a round is drawn, as the opening has standings of its own.
    placings: Mapping[int, Placing]
    names: Mapping[int, str]  # by player id, as the rounds give them

    @property
    def rounds(self) -> list[RoundResult]:
        return [each for stage in self.all for each in stage.rounds]

    @property
    def deciding(self) -> StageResult | None:
        """The latest knockout or final that has begun."""
        begun = [each for each in self.all if each.decides_places and each.rounds[0].is_drawn]
        return begun[-1] if begun else None

    def narrowed(self, number: int | None, player: str | None) -> "Stages":
        """To the round of that number, and to the tables and byes of the player of that name."""
        if number is not None and not 0 < number <= len(self.rounds):
            raise InputError(f"there is no round {number}; the last is {len(self.rounds)}")

        def chosen(rounds: Sequence[RoundResult]) -> list[RoundResult]:
            found = [each for each in rounds if number in (None, each.number)]
            if player is None:
                return found
            return [e for e in (each.of_player(player) for each in found) if e.tables or e.byes]

        return self._replace(all=[each._replace(rounds=chosen(each.rounds)) for each in self.all])

    def to_json(self, with_tables: bool = False) -> list[dict[str, Any]]:
        return [each.to_json(with_tables) for each in self.all]


def read_stages(store: Store, tournament: Tournament) -> Stages | None:
    """None unless it is played in rounds, or has a final or a late entry."""
    if not isinstance(design := tournament.design, InRounds):
        return None
    board = rounds.scoreboard(store, tournament, design)
    if design.rounds:
        board.add(rounds.scores(store, tournament.id))
    return _Reader(board, tournament, rounds.player_ids(store, tournament.id)).stages()


def _strength_json(strength: Measurement) -> dict[str, float | None]:
    """In standings, `low` and `high` are the mean's."""
    own = strength.to_json()
    return {"strength": own["mean"], "strength_low": own["low"], "strength_high": own["high"]}


class _Reader:
    def __init__(self, board: "Scoreboard", tournament: Tournament, ids: Sequence[int]) -> None:
        self._board, self._design = board, board.design
        self._names, self._ids, self._done = tournament.names, ids, tournament.done

    def stages(self) -> Stages:
        found = [self._stage(number) for number in range(len(self._design.stages))]
        if opening := self._design.opening:
            title = "Races" if opening.seats == 1 else opening.name.capitalize()
            done = self._done - sum(each.done for each in found)
            found.insert(0, StageResult(opening.name, title, opening.total_games, done))
        return Stages(found, self._placings(), dict(zip(self._ids, self._names, strict=True)))

    def _stage(self, number: int) -> StageResult:
        design, stage = self._design, self._design.stages[number]
        indexes = [at for at, span in enumerate(design.spans) if span.stage_number == number]
        own, field = list(map(self._round, indexes)), design.spans[indexes[0]].field
        title = TITLES[stage.kind]
        if stage.decides_places and (number or design.opening):
            title += f" of the top {stage.players[0]}"
        return StageResult(
            stage.kind,
            title,
            sum(each.games for each in own),
            sum(each.done for each in own),
            len(own),
            own,
            self._finalists(indexes[0]) if stage.kind == FINAL and own[0].done else (),
            self._names[field - stage.newcomers : field],
        )

    def _round(self, index: int) -> RoundResult:
        span, done = self._design.spans[index], self._board.games_in[index]
        found = RoundResult(index + 1, self._title(index), span.players, span.games, done)
        if index >= len(self._design.rounds):
            return found
        return found._replace(
            is_drawn=True,
            tables=[self._table(index, table) for table in range(span.tables)],
            byes=[self._names[each] for each in self._design.rounds[index].byes],
        )

    def _title(self, index: int) -> str:
        span = self._design.spans[index]
        to_come = len(span.stage.tables) - span.step - 1
        if span.stage.decides_places and to_come < 2:
            return "Semi-final" if to_come else "Final"
        return f"Round of {span.players}" if span.stage.decides_places else f"Round {index + 1}"

    def _table(self, index: int, table: int) -> list[Seat]:
        span, (drawn, *later) = self._design.spans[index], self._design.rounds[index : index + 2]
        is_decided = (
            later and span.stage.kind == KNOCKOUT and span.step + 1 < len(span.stage.tables)
        )
        places, seats = self._board.places_at(index, table), []
        for position in sorted(drawn.tables[table], key=lambda each: places.get(each, 0)):
            total = self._board.total(index, table, position)
            is_fill_in = (table, position) in drawn.fill_ins
            seats.append(
                Seat(
                    table + 1,
                    self._names[position],
                    self._ids[position],
                    total.games if total else 0,
                    total.mean if total else None,
                    places.get(position),
                    is_fill_in,
                    position in later[0].players if is_decided and not is_fill_in else None,
                )
            )
        return seats

    def _finalists(self, index: int) -> list[Finalist]:
        totals, strengths = self._board.totals(index), self._board.strengths_in_final(index)
        return sorted(
            Finalist(
                place,
                self._names[position],
                self._ids[position],
                totals[position].games,
                totals[position].mean,
                strengths[self._board.players[position]],
            )
            for position, place in self._board.places_in(index).items()
        )

    def _placings(self) -> dict[int, Placing]:
        design, field = self._design, self._design.players
        reached: dict[int, str] = {}
        has_several = sum(each.decides_places for each in design.stages) > 1
        for index, (span, drawn) in enumerate(zip(design.spans, design.rounds, strict=False)):
            if span.stage.decides_places:
                stage = f" of stage {span.stage_number + 1 + bool(design.opening)}" * has_several
                words, field = self._title(index).lower() + stage, span.field
                reached |= {self._ids[each]: words for each in drawn.players}
        strengths = self._board.strengths()
        return {
            self._ids[at]: Placing(
                place, strengths[at], reached.get(self._ids[at], ""), at >= field
            )
            for at, place in self._board.places().items()
        }
