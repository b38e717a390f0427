"""The starts that a phrase chooses from the stored games."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

from players.entrant import rated_name, split_version
from rulesets.errors import InputError, name_key, pick
from tourney.core.start import Start
from tourney.display.names import seat_names
from tourney.planning.starts import MOST_STARTS
from tourney.results.replay.frames import Span, chapter_word
from tourney.results.starts.phrases import STEP, Point, Selection
from tourney.results.starts.stored_legs import StoredLeg, open_leg
from tourney.store import Store, games, pools, reviews, tournaments
from tourney.store.games import StoredGame, StoredSeat
from tourney.store.pools import Pool, Scope
from tourney.util.text import counted, with_version

# These choose a fight or a match by how it went, and so partly by its luck.
BY_OUTCOME: Final = ("deaths", "losses")
_MISTAKES: Final = "mistakes"


@dataclass(frozen=True)
class StartChooser:
    store: Store
    new_seed: Callable[[], int]
    until: str | None = None  # "" is the game's end, and None leaves it to the phrase
    fresh_luck: bool | None = None
    # Those who will play. If one of them was in the stored game, its seat need not be named.
    entrants: Sequence[str] = ()

    def point(self, point: Point) -> Start:
        game = games.get(self.store, point.game)
        pool = pools.get(self.store, game.pool_id)
        size = pool.rules.seats
        if point.player is None and point.unit == STEP and size > 1:
            own = list(range(size))
        else:
            own = self._seats(point.player, game)
        leg = open_leg(self.store, game, own[0] // size)
        seats, step = [each % size for each in own], _step_of(leg, point)
        if leg.is_imported:
            start = self._in_imported(leg, step)
        elif point.unit in ("", STEP):
            start = self._at(leg, step, seats, self._has_fresh_luck(leg, False))
        else:
            fresh_luck = self._has_fresh_luck(leg, False)
            span = next((each for each in leg.spans if each.first == step), None)
            until = leg.until_at(step) if self.until is None else self.until
            start = self._from(leg, step, span, seats[0], fresh_luck, until)
        name = seat_names([each.name for each in game.seats])[leg.leg * size + start.seat]
        place = point.unit and f" {point.unit} {point.number}"
        source = f"game {game.id}{place} of {name}"
        return start._replace(name=source, source=source)

    def selection(self, chosen: Selection) -> list[Start]:
        pool, played = self._games(chosen)
        kinds = [*BY_OUTCOME, _MISTAKES, *map(_plural, pool.rules.early_ends)]
        what = pick("selection", _plural(chosen.what), kinds)
        seats = {seat.player_id: seat for game in played for seat in game.seats}
        player = self._player(chosen.player, list(seats.values()))
        played = [game for game in played if _seats_of(player, game)]
        if what == _MISTAKES:
            found = self._mistakes(pool, played, player, chosen)
        else:
            found = self._spans(pool, played, player, what in BY_OUTCOME, chosen)
        starts = list(islice(found, min(chosen.most or MOST_STARTS + 1, MOST_STARTS + 1)))
        if not starts:
            raise InputError(f"{player.name} has none")
        if len(starts) > MOST_STARTS:
            raise InputError(f"they are more than {MOST_STARTS:,}, which is the most")
        against = f" against {chosen.against}" if chosen.against else ""
        source = f"{what} of {player.name}{against} in {chosen.scope} {chosen.number}"
        return [start._replace(source=source) for start in starts]

    def _games(self, chosen: Selection) -> tuple[Pool, list[StoredGame]]:
        if chosen.scope == "game":
            game = games.get(self.store, chosen.number)
            return pools.get(self.store, game.pool_id), [game]
        tournament = tournaments.get(self.store, chosen.number)
        if not tournament.done:
            raise InputError(f"tournament {tournament.id} has no finished game")
        played = games.in_rated_order(self.store, tournament.id)
        return tournament.pool, sorted(played, key=lambda game: game.number)

    def _spans(
        self,
        pool: Pool,
        played: Sequence[StoredGame],
        player: StoredSeat,
        only_lost: bool,
        chosen: Selection,
    ) -> Iterator[Start]:
        against = _Against(chosen.against)
        for game in played:
            for number, seat in (divmod(s, pool.rules.seats) for s in _seats_of(player, game)):
                leg = open_leg(self.store, game, number)
                fresh_luck = self._has_fresh_luck(leg, only_lost)
                for span in leg.own_spans:
                    if against.takes(span) and (seat in span.losers or not only_lost):
                        until = span.until if self.until is None else self.until
                        start = self._from(leg, span.first, span, seat, fresh_luck, until)
                        yield start._replace(name=f"{span.name} of game {game.id}")
        against.check()

    def _mistakes(
        self, pool: Pool, played: Sequence[StoredGame], player: StoredSeat, chosen: Selection
    ) -> Iterator[Start]:
        """The costliest first. The judge's mere opinions are left out."""
        ids = [chosen.number] if chosen.scope == "game" else None
        own = reviews.Selection(Scope(pool, played[0].tournament_id), ids, [player.player_id])
        coverage = reviews.coverage(self.store, own)
        if left := coverage.games - coverage.reviewed:
            command = f"tourney review {'' if ids else '--tournament '}{chosen.number}"
            raise InputError(f"{counted(left, 'game')} must be reviewed first, with {command}")
        by_id, against = {game.id: game for game in played}, _Against(chosen.against)
        legs: dict[tuple[int, int], StoredLeg] = {}
        for found in reviews.worst(self.store, own, MOST_STARTS + 1):
            if (key := (found.game, found.leg)) not in legs:
                legs[key] = open_leg(self.store, by_id[found.game], found.leg)
            leg = legs[key]
            if (span := leg.span_at(found.step)) and against.takes(span):
                seats = [found.seat % pool.rules.seats]
                start = self._at(leg, found.step, seats, self._has_fresh_luck(leg, False))
                until = span.until if self.until is None else self.until
                yield start._replace(until=until, name=f"game {found.game} step {found.step + 1}")
        against.check()

    def _has_fresh_luck(self, leg: StoredLeg, by_default: bool) -> bool:
        if self.fresh_luck is False and not leg.has_same_luck:
            how = "in the real game" if leg.pool.is_real or leg.is_imported else "under older rules"
            raise InputError(f"game {leg.game.id} was played {how}, so its luck cannot be repeated")
        return not leg.has_same_luck or (by_default if self.fresh_luck is None else self.fresh_luck)

    def _in_imported(self, leg: StoredLeg, step: int) -> Start:
        """Its beginning has the luck of its seed, and its fights have fresh luck."""
        if step == 0:
            start = leg.start_at(0, fresh_luck=bool(self.fresh_luck))
            return start._replace(until=self.until or "")
        start = leg.start_at(step, fresh_luck=self._has_fresh_luck(leg, True))
        return self._until_its_end(leg, start)._replace(seed=self.new_seed())

    def _until_its_end(self, leg: StoredLeg, start: Start) -> Start:
        if self.until not in (None, start.until):
            raise InputError(
                f"game {leg.game.id} was imported, so play from a {start.until} must end with it"
            )
        return start

    def _at(self, leg: StoredLeg, step: int, seats: Sequence[int], fresh_luck: bool) -> Start:
        """For the seat to move, if it is among `seats`."""
        if fresh_luck:
            start = leg.start_at(leg.next_position(step, seats), fresh_luck=True)
            start = start._replace(seed=self.new_seed())
        else:
            start = leg.start_at(step, seat=None if leg.frames[step].seat in seats else seats[0])
        return start if self.until is None else start._replace(until=self.until)

    def _from(
        self, leg: StoredLeg, step: int, span: Span | None, seat: int, fresh_luck: bool, until: str
    ) -> Start:
        """From the step at which a chapter or a span begins."""
        if leg.is_imported and span:
            return self._until_its_end(leg, leg.start_again(span))._replace(seed=self.new_seed())
        # In a race, an opening holds one part of the run, and nothing of the rest.
        if fresh_luck and span and (until == span.until or not leg.pool.rules.is_race):
            start = leg.start_again(span, fresh_luck=True, seat=seat)
            return start._replace(until=until, seed=self.new_seed())
        return self._at(leg, step, [seat], fresh_luck)._replace(until=until)

    def _seats(self, given: str | None, game: StoredGame) -> list[int]:
        """As the game numbers them. "random #2" is one seat of a player that has several."""
        numbered = list(map(name_key, seat_names([seat.name for seat in game.seats])))
        if given and numbered.count(name_key(given)) == 1:
            return [numbered.index(name_key(given))]
        return _seats_of(self._player(given, game.seats), game)

    def _player(self, given: str | None, seats: Sequence[StoredSeat]) -> StoredSeat:
        players = list({seat.player_id: seat for seat in seats}.values())
        if given is not None:
            return _named(given, players)
        names = {_bare(each) for each in self.entrants}
        for likely in (
            players,
            [each for each in players if _bare(each.name) in names],
            [each for each in players if each.is_person],
        ):
            if len(likely) == 1:
                return likely[0]
        listed = ", ".join(each.name for each in players)
        raise InputError(f'say whose it is, with "of PLAYER" (choose from {listed})')


class _Against:
    """Takes the spans of one encounter, and tells a name that none has from one that none lost."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self._met: dict[str, None] = {}

    def takes(self, span: Span) -> bool:
        self._met[span.against] = None
        return self._name is None or _letters(self._name) == _letters(span.against)

    def check(self) -> None:
        if self._name is not None and _letters(self._name) not in map(_letters, self._met):
            pick("encounter of this player", self._name, sorted(filter(None, self._met)))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name_key(name).removeprefix("the ")))


def _plural(noun: str) -> str:
    if noun.endswith(("ch", "ss")):
        return f"{noun}es"
    return noun if noun.endswith("s") else f"{noun}s"


def _bare(name: str) -> str:
    return name_key(split_version(rated_name(name))[0])


def _named(given: str, players: Sequence[StoredSeat]) -> StoredSeat:
    by_name = {each.name: each for each in players}
    if name_key(rated_name(given)) not in map(name_key, by_name):
        version = split_version(given)[1] or ""
        namesakes = [each for each in players if _bare(each.name) == _bare(given)]
        if len(found := [e for e in namesakes if e.fingerprint.startswith(version)]) == 1:
            return found[0]
        if namesakes:
            versions = (with_version(split_version(e.name)[0], e.fingerprint) for e in namesakes)
            raise InputError(f"name a version that played there: {', '.join(versions)}")
    return by_name[pick("player", rated_name(given), by_name)]


def _seats_of(player: StoredSeat, game: StoredGame) -> list[int]:
    return [index for index, seat in enumerate(game.seats) if seat.player_id == player.player_id]


def _step_of(leg: StoredLeg, point: Point) -> int:
    if point.unit in ("", STEP):
        if not 0 < point.number < len(leg.frames):
            raise InputError(f"its steps run from 1 to {len(leg.frames) - 1}")
        return point.number - 1
    word = chapter_word(leg.pool.ruleset)
    if point.unit not in (word, _plural(word or STEP)):
        places = f"a step or a {word}" if word else "a step"
        raise InputError(f"{leg.pool.rules.title} has no {point.unit}; name {places}")
    chapters = [frame.chapter for frame in leg.frames[:-1]]
    if point.number not in chapters:
        raise InputError(f"it was played from {word} {chapters[0]} to {word} {chapters[-1]}")
    return chapters.index(point.number)
