"""Decisions as conversations, for fine-tuning: a model's own, or anyone's in an agent's words."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import Any, Final

from players.entrant import Entrant, rated_name, split_version
from players.llm.calls import Call, is_prefilled
from players.secrets.redaction import hide_secrets
from rulesets import get_ruleset
from rulesets.errors import name_key, pick
from tourney.core.record import StoredLegId
from tourney.core.start import Start, apply_stored, open_game
from tourney.core.updates import LegId
from tourney.results.publishing.demonstrations import demonstrations
from tourney.results.replay import recording
from tourney.store import (
    Store,
    benches,
    calls,
    copies,
    exports,
    games,
    pools,
    reviews,
    seats,
    starts,
)
from tourney.store.exports import Records
from tourney.store.games import StoredGame
from tourney.store.pools import Pool, Scope
from tourney.util.text import counted

_COLUMNS: Final = (
    *("messages", "reasoning", "legal_actions", "move", "action", "faults"),
    *("context", "loss", "opinion", "score", "score_name", "rank", "forfeited"),
    *("game", "leg", "step", "stage", "seat", "player", "fingerprint", "ruleset"),
)
# What is left out, and why.
_OF_BENCHES: Final = "game", "of benches, whose suites a model should not be trained on"
_NOT_REPLAYABLE: Final = "game", "that today's rules cannot play again"
_NOT_OFFERED: Final = "decision", "with a move that the agent does not offer"
_WITH_FAULTS: Final = "decision", "with a bad answer"


class Trajectories:
    def __init__(
        self,
        store: Store,
        scope: Scope | None,
        players: Sequence[str] = (),
        agent: Entrant | None = None,
    ) -> None:
        """With an `agent`, the scope must be of its game."""
        self._store = store
        self._scope = scope
        known = exports.player_names(store, scope) if players else []
        self._players = {name_key(pick("player", rated_name(each), known)) for each in players}
        self._agent = agent
        self._hidden = lru_cache(256)(hide_secrets)  # most conversations open alike
        self._left_out: Counter[tuple[str, str]] = Counter()
        self._count = 0

    def remarks(self) -> Iterator[str]:
        """Once the rows have been read."""
        for (noun, why), count in self._left_out.items():
            yield f"Left out: {counted(count, noun)} {why}."
        if not (self._count or self._left_out):
            advice = "" if self._agent else " For moves that no model made, give --as AGENT."
            yield f"There is no such decision in a finished game.{advice}"

    def records(self, only_messages: bool = False) -> Records:
        """Where nothing else is told, a decision with a bad answer could not be filtered out."""
        columns = _COLUMNS[:1] if only_messages else _COLUMNS

        def rows() -> Iterator[list[Any]]:
            for row in self._decisions():
                if only_messages and row["faults"]:
                    self._left_out[_WITH_FAULTS] += 1
                else:
                    self._count += 1
                    yield [row[key] for key in columns]

        return Records(columns, rows())

    def _decisions(self) -> Iterator[dict[str, Any]]:
        store, scope = self._store, self._scope
        of_benches = set(benches.ids(store)) - {scope and scope.tournament}
        by_id, sources = pools.by_id(store), copies.sources(store)
        with_copies = {copy.game for copy in sources}
        given: set[StoredLegId] = set()  # a run that was reused comes once
        for game_id in exports.visible_games(store, scope):
            game = games.get(store, game_id)
            pool = by_id[game.pool_id]
            has_calls = game_id in with_copies or calls.any_in(store, game.tournament_id)
            if pool.missing or not (self._agent or has_calls):
                continue
            if game.tournament_id in of_benches:
                self._left_out[_OF_BENCHES] += 1
            elif self._agent and not _can_be_replayed(pool):
                self._left_out[_NOT_REPLAYABLE] += 1
            else:
                for leg, (actions, _) in enumerate(games.legs(store, game_id)):
                    place = StoredLegId(game_id, leg)
                    if (run := sources.get(place, place)) not in given:
                        given.add(run)
                        yield from self._of_leg(pool, game, leg, actions)

    def _of_leg(
        self, pool: Pool, game: StoredGame, leg: int, actions: Sequence[str]
    ) -> Iterator[dict[str, Any]]:
        store, numbers = self._store, recording.seats_of(pool, leg)
        wanted = [within for within, seat in enumerate(numbers) if self._is_wanted(game, seat)]
        if not wanted:
            return
        start = starts.of_game(store, game)
        asked = self._asked(game, leg, start, actions, wanted)
        if not asked:
            return
        frames, losses = recording.frames_of(store, game, leg), reviews.losses_in(store, game.id)
        legal = _legal_actions(start, actions, asked) if _can_be_replayed(pool) else {}
        faults = defaultdict(list)
        for seat in numbers:
            for fault in seats.faults(store, game.id, seat):
                faults[fault.step].append(fault)
        for step, made in asked.items():
            is_replaced = any(fault.replaced for fault in faults[step])
            if self._agent and is_replaced:
                continue
            if not made:
                self._left_out[_NOT_OFFERED] += 1
                continue
            seat = numbers[frames[step].seat or 0]
            own, loss = game.seats[seat], losses.get((seat, step))
            last = _last_of_conversation(made)
            yield {
                "messages": self._messages(last),
                "reasoning": self._hidden(last.reasoning) or None,
                "legal_actions": legal.get(step),
                "move": None if is_replaced else actions[step],
                "action": actions[step],
                "faults": [] if self._agent else [fault.kind for fault in faults[step]],
                "context": loss and loss.context,
                "loss": loss and loss.loss,
                "opinion": loss and loss.is_opinion,
                "score": own.score,
                "score_name": pool.scoring.name,
                "rank": own.rank,
                "forfeited": own.forfeited,
                "game": game.id,
                "leg": leg,
                "step": step,
                "stage": frames[step].chapter,
                "seat": seat,
                "player": own.name,
                "fingerprint": own.fingerprint,
                "ruleset": pool.ruleset,
            }

    def _is_wanted(self, game: StoredGame, seat: int) -> bool:
        own = game.seats[seat]
        is_named = not self._players or name_key(split_version(own.name)[0]) in self._players
        return is_named and own.imported_from is None

    def _asked(
        self, game: StoredGame, leg: int, start: Start, actions: Sequence[str], wanted: list[int]
    ) -> dict[int, list[Call]]:
        """By step."""
        if self._agent:
            return dict(demonstrations(start, actions, self._agent, wanted))
        asked = defaultdict(list)
        place = LegId(game.tournament_id, game.number, leg)
        for step, seat, call in calls.of_leg(self._store, place, range(len(actions))):
            if seat in wanted:
                asked[step].append(call)
        return asked

    def _messages(self, call: Call) -> list[dict[str, str]]:
        messages, reply = call.messages, call.reply
        if is_prefilled(messages):
            messages, opening = messages[:-1], messages[-1].content
            reply = opening + reply.lstrip().removeprefix(opening)
        return [
            {"role": role, "content": self._hidden(content)}
            for role, content in (*messages, ("assistant", reply))
        ]


def _last_of_conversation(made: Sequence[Call]) -> Call:
    """It holds the earlier ones. A call that opens otherwise only translates an answer."""
    return [call for call in made if call.messages[0] == made[0].messages[0]][-1]


def _can_be_replayed(pool: Pool) -> bool:
    return pool.has_todays_rules and not pool.is_real


def _legal_actions(
    start: Start, actions: Sequence[str], steps: Container[int]
) -> dict[int, list[str]]:
    game, legal = open_game(start, logging=False), {}
    for step, text in enumerate(actions[len(start.actions) :], len(start.actions)):
        if step in steps:
            legal[step] = [action.text for action in game.legal_actions()]
        apply_stored(get_ruleset(start.ruleset), game, text)
    return legal
