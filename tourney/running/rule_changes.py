"""Carry a person's unfinished game over a change of the rules or of a built-in rival, unrated."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any, Final

from rulesets import get_ruleset
from rulesets.errors import IllegalActionError, InputError, UnreadableActionError
from rulesets.game import AnyGame
from tourney.core.schedule import Fixture, Plan, fixtures
from tourney.core.start import Start, apply_stored, open_game
from tourney.store import Store, positions, tournaments
from tourney.store.journal import Decision, Journal
from tourney.store.positions import Positions
from tourney.store.tournaments import Tournament
from tourney.util.text import counted

RULES_CHANGED: Final = "The rules have changed since this game began, so it is not rated."


def can_go_on(store: Store, tournament: Tournament) -> bool:
    tournament.pool.require_game()
    return tournament.pool.has_todays_rules or bool(positions.begun_by_people(store, tournament))


def is_unchanged(tournament: Tournament, plan: Plan) -> bool:
    """Whether its rules and its players are as they were, so that new games may begin."""
    return tournament.pool.has_todays_rules and not any(each.has_changed for each in plan.entrants)


def playable(store: Store, tournament_id: int, plan: Plan) -> Iterator[Fixture]:
    """All of a tournament's games, or after a change only those that people had begun."""
    tournament, scheduled = tournaments.get(store, tournament_id), fixtures(plan)
    if is_unchanged(tournament, plan):
        return scheduled
    begun = positions.begun_by_people(store, tournament)
    return (each for each in islice(scheduled, max(begun, default=0)) if each.number in begun)


def _changed_rival(fixture: Fixture) -> str:
    name = next((each.name for each in fixture.entrants if each.has_changed), "")
    return name and f"The player {name} has changed since this game began, so it is not rated."


class SavedLeg:
    """A leg as its journal and its positions have it. Opening it fits them to today's rules."""

    def __init__(self, journal: Journal, fixture: Fixture) -> None:
        self._journal = journal
        self._leg = leg = fixture.legs[journal.leg.leg]
        self._ruleset = get_ruleset(leg.ruleset)
        self._version = self._ruleset.version_for(leg.options)
        people = [seat for seat, each in enumerate(leg.entrants) if each.is_person]
        # A position is one seat's view and deals the others anew, so it cannot serve two people.
        self._viewer = None if len(people) > 1 else max(people, default=0)
        pool = tournaments.get(journal.store, journal.leg.tournament).pool
        self._positions = positions.get(journal.store, journal.leg) or Positions(pool.rules_version)
        # What its player should be told, if anything.
        self.notice = _changed_rival(fixture) if pool.has_todays_rules else RULES_CHANGED
        if self._positions.rules_version != self._version:
            with journal.store.writing():
                self.notice = f"{RULES_CHANGED} {self._carry_over()}"

    @property
    def start(self) -> Start:
        """Where the journal begins."""
        position = self._positions.start
        return self._leg.start if position is None else self._start_at(position)

    def keep(self, step: int, game: AnyGame) -> None:
        """Store the position after so many actions, if the ruleset can go on from it."""
        if position := self._position_of(game):
            self._save(self._positions._replace(step=step, latest=position))

    def go_back(self, step: int, view: Any) -> None:
        """To a person's decision, which they met with that view. No later position may stay."""
        position = None if self._viewer is None else self._ruleset.position_of(view)
        self._save(self._positions._replace(step=step, latest=position))

    def _position_of(self, game: AnyGame) -> Any:
        return None if self._viewer is None else self._ruleset.position_of(game.view(self._viewer))

    def _carry_over(self) -> str:
        """The decisions come first if they still lead to the position, as they keep the past."""
        decisions, stored = self._journal.decisions(), self._positions
        end, reached = self._replay(decisions)
        kept = sum(step < end for step in decisions)
        is_whole = kept == len(decisions) and reached == stored.latest
        if not is_whole and (latest := self._renewed(stored.latest)):
            self._journal.forget_from(0)
            positions.renumber_calls(self._journal.store, self._journal.leg, stored.step)
            self._save(Positions(self._version, latest, 0, latest))
            return "It goes on from where you left it, and its replay will begin there."
        if not self._opens(self.start):
            raise InputError("the rules have changed, and this game's start no longer applies")
        self._journal.forget_from(end)
        if is_whole:
            self._save(stored._replace(rules_version=self._version))
        else:
            self._save(Positions(self._version, stored.start))
        if is_whole and stored.latest:
            return "It goes on from where you left it."
        if kept == len(decisions):
            return "Its decisions all still apply, and it goes on from where they now lead."
        return f"It goes on after the first {kept:,} of its {counted(len(decisions), 'decision')}."

    def _replay(self, decisions: Mapping[int, Decision]) -> tuple[int, Any]:
        """The first step that no longer applies, and the position at the stored one's step."""
        if self._positions.start is not None and not self._can_open(self._positions.start):
            self._positions = self._positions._replace(start=None)
            return 0, None
        if not self._opens(self.start):
            return 0, None
        first = len(self.start.actions)
        game, last = open_game(self.start), max(decisions, default=first - 1)
        applied, reached = first, None
        for step in range(first, last + 2):
            if step == self._positions.step and self._positions.latest:
                reached = self._position_of(game)
            if step > last:
                break
            if game.over:
                # Nobody chose to end it here, so the last choice is given back.
                return applied, reached
            if not self._apply(game, decisions.get(step)):
                return step, reached
            applied = step if step in decisions else applied
        return last + 1, reached

    def _apply(self, game: AnyGame, decision: Decision | None) -> bool:
        """A journal has a decision at exactly those steps where there was a choice."""
        actions = game.legal_actions()
        if (decision is None) != (len(actions) == 1):
            return False
        try:
            if decision is None:
                game.apply(actions[0])
            else:
                apply_stored(self._ruleset, game, decision.action)
        except (IllegalActionError, UnreadableActionError):
            return False
        return True

    def _renewed(self, position: Any) -> Any:
        """The position as today's rules would give it, or None if they cannot."""
        with suppress(ValueError):
            renewed = position and self._ruleset.under_todays_rules(position)
            return renewed if self._can_open(renewed) else None
        return None

    def _can_open(self, position: Any) -> bool:
        return position is not None and self._opens(self._start_at(position))

    def _opens(self, start: Start) -> bool:
        # It may name something that today's rules no longer have.
        with suppress(LookupError, TypeError, ValueError):
            # A position that is over is a finished leg, which must not be played again.
            return not (open_game(start).over and start.actions)
        return False

    def _start_at(self, position: Any) -> Start:
        return self._leg.start._replace(actions=(), position=position)

    def _save(self, now: Positions) -> None:
        self._positions = now
        positions.save(self._journal.store, self._journal.leg, now)
