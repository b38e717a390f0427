"""Starts taken from a stored game: at a step, or to play one of its fights or matches again."""

import secrets
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulesets.errors import InputError
from rulesets.seeds import SEED_LIMIT
from tourney.core.start import Origin, Start
from tourney.results.replay import recording, seeds
from tourney.results.replay.frames import Frame, Span, spans, view_at
from tourney.store import Store, games, pools, starts, tournaments
from tourney.store.games import StoredGame
from tourney.store.pools import Pool


@dataclass(frozen=True)
class StoredLeg:
    """A whole game at a table, or one entrant's run. Steps count from 0, and seats within it.

    A start with fresh luck gets a new seed each time that it is asked for.
    """

    game: StoredGame
    pool: Pool
    leg: int
    began: Start
    actions: Sequence[str]
    frames: Sequence[Frame]

    @property
    def is_imported(self) -> bool:
        """If so it has no actions, and play can start only at its beginning or at a fight."""
        return self.game.seats[self.leg * self.pool.rules.seats].imported_from is not None

    @property
    def has_same_luck(self) -> bool:
        """Whether its actions give the same game again. If not, every start is a position."""
        return self.pool.has_todays_rules and not (self.pool.is_real or self.is_imported)

    @cached_property
    def spans(self) -> list[Span]:
        return spans(self.pool.ruleset, self.frames)

    @property
    def own_spans(self) -> list[Span]:
        """Without those that were over before the start that the game was played from."""
        if self.is_imported:
            return [each for each in self.spans if each.opening]
        return [each for each in self.spans if each.last > len(self.began.actions)]

    def until_at(self, step: int) -> str:
        """Where the stored game was to end, as of that step."""
        return self.began.until if step >= len(self.began.actions) else ""

    def next_position(self, step: int, seats: Container[int]) -> int:
        """The first step from there at which one of the seats decides."""
        for at in range(step, len(self.frames) - 1):
            view = view_at(self.pool.ruleset, self.frames, at)
            if self.frames[at].seat in seats and view is not None:
                return at
        raise self._no_position(step, "the player has no choice from there on")

    def span_at(self, step: int) -> Span | None:
        """The fight or match that the step is in, or that ended with it."""
        return next((each for each in self.spans[::-1] if each.first <= step <= each.last), None)

    def start_at(self, step: int, *, fresh_luck: bool = False, seat: int | None = None) -> Start:
        """The seat is by default the one to move. Play ends where the stored game was to end."""
        if not 0 <= step < len(self.frames) - 1:
            raise InputError(f"game {self.game.id} is over by step {step + 1}")
        if self.is_imported:
            return self._imported_start(step, fresh_luck)
        mover = self.frames[step].seat or 0
        until = self.until_at(step)
        if self.has_same_luck and not fresh_luck:
            return self._prefix(step, mover if seat is None else seat, until)
        if seat not in (None, mover):
            raise self._no_position(step, "another player is to move")
        return self._position(self._position_at(step), step, mover, until)

    def start_again(self, span: Span, *, fresh_luck: bool = False, seat: int = 0) -> Start:
        """That fight or match, and no further."""
        if self.has_same_luck and not fresh_luck:
            return self._prefix(span.first, seat, span.until)
        if self.is_imported and span.opening is None:
            raise InputError(f"the file of game {self.game.id} gives no setup for {span.name}")
        opening = span.opening or (None if span.first else self.began.position)
        position = opening or self._position_at(span.first)
        return self._position(position, span.first, seat, span.until)

    def _imported_start(self, step: int, fresh_luck: bool) -> Start:
        if step == 0 and not fresh_luck:
            return self._prefix(0, 0, "")
        if span := next((each for each in self.spans if each.first == step), None):
            return self.start_again(span)
        parts = " or ".join(self.pool.rules.early_ends)
        raise InputError(
            f"game {self.game.id} was imported and has no moves, so play can start only at a"
            f" {parts}, or at its beginning with its own luck"
        )

    def _prefix(self, step: int, seat: int, until: str) -> Start:
        origin, actions = Origin(self.game.id, self.leg, step), tuple(self.actions[:step])
        return self.began.beginning._replace(actions=actions, until=until, seat=seat, origin=origin)

    def _position(self, position: Any, step: int, seat: int, until: str) -> Start:
        origin, seed = Origin(self.game.id, self.leg, step), secrets.randbelow(SEED_LIMIT)
        start = Start(self.pool.ruleset, self.pool.options, seed, (), None, until, seat, origin)
        return start.at_position(position)

    def _position_at(self, step: int) -> Any:
        view = view_at(self.pool.ruleset, self.frames, step)
        if view is None:
            raise self._no_position(step, "nobody has a choice there")
        position = self.pool.rules.position_of(view)
        if position is None:
            raise self._no_position(step, f"{self.pool.rules.title} gives none there")
        return position if self.has_same_luck else self.pool.rules.under_todays_rules(position)

    def _no_position(self, step: int, cause: str) -> InputError:
        needs = "fresh luck needs"
        if not self.has_same_luck:
            needs = "a real run needs" if self.pool.is_real else "a game of older rules needs"
        return InputError(
            f"game {self.game.id} cannot start at step {step + 1}: {needs} a position, but {cause}"
        )


def open_leg(
    store: Store, game: StoredGame, leg: int, frames: Sequence[Frame] | None = None
) -> StoredLeg:
    """A start shows its luck, so it refuses a game whose seed has yet to be played to the end."""
    pool = pools.get(store, game.pool_id)
    pool.require_game()
    seeds.refuse_if_hidden(store, game)
    tournaments.refuse_if_hiding_seed(store, game.tournament_id)
    began = starts.of_game(store, game)
    actions, _ = games.leg(store, game.id, leg)
    return StoredLeg(
        game, pool, leg, began, actions, frames or recording.load(store, game, leg).frames
    )
