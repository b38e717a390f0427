"""All that a review has found in some games, as the command line and the report give it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from players.judge import Judge
from players.llm.calls import Call
from tourney.core.updates import LegId
from tourney.display.names import seat_names
from tourney.results.replay.frames import chapter_word
from tourney.results.review.summaries import PlayerLoss, summaries
from tourney.store import Store, calls, games, reviews
from tourney.store.games import StoredGame
from tourney.store.reviews import Coverage, Finding, Selection


class Entry(NamedTuple):
    """A finding, with what is shown beside it."""

    finding: Finding
    game: StoredGame
    chapter: str  # such as "floor 7", or empty if the game has no word for one
    start: str  # its name for `--start`
    calls: Sequence[Call] = ()

    @classmethod
    def of(cls, store: Store, selection: Selection, finding: Finding, game: StoredGame) -> "Entry":
        step = finding.step
        leg = LegId(game.tournament_id, game.number, finding.leg)
        asked = [each.call for each in calls.of_leg(store, leg, range(step, step + 1))]
        word = chapter_word(selection.pool.ruleset)
        has_legs = len(game.seats) > selection.pool.rules.seats
        return cls(
            finding,
            game,
            f"{word} {finding.chapter}" if word else "",
            f"game {game.id} step {step + 1}" + f" of {finding.player}" * has_legs,
            asked,
        )

    @property
    def reasoning(self) -> str:
        """All that a model thought and replied about it."""
        said = [text for call in self.calls for text in (call.reasoning, call.reply)]
        return "\n\n".join(text for text in said if text.strip())

    @property
    def step(self) -> int:
        """From 1, as replays and starts count."""
        return self.finding.step + 1

    @property
    def seat_name(self) -> str:
        return seat_names([seat.name for seat in self.game.seats])[self.finding.seat]

    def to_json(self, judge: Judge) -> dict[str, Any]:
        finding, judgement = self.finding, self.finding.judgement
        return {
            "game": finding.game,
            "step": self.step,
            "player": finding.player,
            "action": finding.action,
            "best": judgement.best.actions[0],
            "loss": judgement.loss,
            "noise": judgement.noise,
            "blunder": judgement.loss >= judge.blunder and not judgement.is_opinion,
            "opinion": judgement.is_opinion,
            "leg": finding.leg,
            "seat": finding.seat,
            "stage": finding.chapter,
            "context": judgement.context,
            "situation": judgement.situation,
            "played_line": list(judgement.played.words),
            "played_outcome": judgement.played.outcome,
            "best_line": list(judgement.best.words),
            "best_outcome": judgement.best.outcome,
            "reasoning": self.reasoning or None,
            "start": self.start,
        }


class Account(NamedTuple):
    selection: Selection
    coverage: Coverage
    players: Sequence[PlayerLoss]  # the least mean loss first
    worst: Sequence[Entry]  # the costliest first
    opinions: Sequence[Entry]

    @property
    def judge(self) -> Judge:
        return self.selection.judge

    @property
    def is_whole(self) -> bool:
        return self.coverage.reviewed == self.coverage.games

    def to_json(self) -> dict[str, Any]:
        judge, coverage = self.judge, self.coverage
        return {
            "players": [each.to_json() for each in self.players],
            "worst": [each.to_json(judge) for each in self.worst],
            "opinions": [each.to_json(judge) for each in self.opinions],
            "judge": {
                key: getattr(judge, key)
                for key in ("name", "version", "unit", "blunder", "meaning")
            },
            "games": coverage.games,
            "reviewed": coverage.reviewed,
            "hidden": coverage.hidden,
            "unjudged": coverage.unjudged,
        }


def account_if_any(store: Store, selection: Selection, most: int) -> Account | None:
    """None if today's judge has reviewed nothing of it."""
    if not (reviews.any_in(store, selection.scope) and selection.has_judge):
        return None
    found = account(store, selection, most)
    return found if found.players else None


def account(store: Store, selection: Selection, most: int, of_each: bool = False) -> Account:
    """It lists `most` mistakes, in all or `of_each` player, and a third as many opinions."""
    with store.reading():
        players = summaries(store, selection)
        parts = [selection._replace(players=[each.player_id]) for each in players]

        def listed(most: int, opinions: bool) -> list[Entry]:
            found = [
                finding
                for part in (parts if of_each else [selection])
                for finding in reviews.worst(store, part, most, opinions)
            ]
            found.sort(key=lambda each: -each.judgement.loss)
            by_id = {each.id: each for each in games.with_ids(store, list({e.game for e in found}))}
            return [Entry.of(store, selection, each, by_id[each.game]) for each in found]

        worst, opinions = listed(most, False), listed((most + 2) // 3, True)
        return Account(selection, reviews.coverage(store, selection), players, worst, opinions)
