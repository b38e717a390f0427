"""A Spire run as a Gymnasium environment."""

from collections.abc import Sequence
from typing import Any, Final

import gymnasium
import numpy as np
from gymnasium import spaces

from players.spire.features import action_features, distinct, state_features
from players.spire.features.columns import columns_of
from players.spire.llm.interpreter import situation_of
from players.spire.llm.mechanics import hero_lines
from players.spire.llm.names import CardNames
from players.spire.llm.orders import order_of
from rulesets.errors import InputError
from rulesets.spire import RULESET
from rulesets.spire.actions import Move
from rulesets.spire.view import View
from tourney.core.start import Start, open_game
from tourney.environments.base import Agent, MaskedEnv, Observation, drawn_seed, next_start
from tourney.games.spire.frames import standing

__all__ = ["SpireAgent", "SpireEnv"]

# Ten different cards against five monsters, and the potions, need 81.
_SLOTS: Final = 96
_LARGEST: Final = float(np.finfo(np.float16).max)


def _encode(view: View, actions: Sequence[Move]) -> tuple[Observation, dict[int, Move]]:
    """Like moves, such as either of two Strikes, share a slot."""
    offered = distinct(view, actions)[:_SLOTS]
    rows = np.zeros((_SLOTS, len(columns_of(view.character).action)), np.float32)
    if offered:
        rows[: len(offered)] = action_features(view, actions)[list(map(actions.index, offered))]
    observation: Observation = {
        "observation": state_features(view),
        "actions": rows,
        "action_mask": (np.arange(_SLOTS) < len(offered)).astype(np.int8),
    }
    return observation, dict(enumerate(offered))


class SpireAgent(Agent):
    _encode = staticmethod(_encode)


class SpireEnv(MaskedEnv):
    """An episode is a run. Each floor is worth 1, and forced moves make themselves."""

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        super().__init__(render_mode)
        self._options = RULESET.settle_options(options)
        self._columns = columns_of(self._options["character"])
        state_size, action_size = map(len, self._columns)
        self.action_space = spaces.Discrete(_SLOTS)
        self.observation_space = spaces.Dict(
            observation=spaces.Box(-_LARGEST, _LARGEST, (state_size,), np.float32),
            actions=spaces.Box(-_LARGEST, _LARGEST, (_SLOTS, action_size), np.float32),
            action_mask=spaces.MultiBinary(_SLOTS),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        run_seed = drawn_seed(RULESET, self._options, self.np_random)
        start = next_start(Start(RULESET.name, self._options, run_seed), options, self.np_random)
        game = open_game(start, logging=False)
        if columns_of(character := game.view(0).character) is not self._columns:
            raise InputError(
                f"the start has character={character}, whose observations have another shape;"
                " make the environment with that character"
            )
        self._game, self._is_one_fight = game, bool(start.until)
        return self._go_to_next_choice()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._game.over:
            raise gymnasium.error.ResetNeeded("the run is over")
        move, replaced = self._move_for(action)
        floor = self._floor
        self._game.apply(move)
        observation, info = self._go_to_next_choice()
        info["replaced"] = replaced
        reward = self._floor - floor
        if self._is_one_fight:
            reward = -self._game.results()[0].score if self._game.over else 0
        return observation, float(reward), self._game.over, False, info

    def _describe(self) -> str:
        view, names = self._game.view(0), CardNames()
        situation = situation_of(view, names)
        lines = [f"{standing(view)} · {view.result or situation['event'] or view.screen}"]
        if fight := situation["fight"]:
            lines += [
                f"Turn {fight['turn']} · {fight['energy']} energy · {fight['block']} Block",
                *hero_lines(view.character, view.fight, names),
                f"Enemies: {', '.join(fight['enemies'])}",
                f"Hand: {fight['hand']}",
            ]
        for slot, move in self._moves.items():
            lines.append(f"{slot:>3}  {order_of(view, move, names).phrase}")
        return "\n".join(lines) + "\n"

    def _go_to_next_choice(self) -> tuple[Observation, dict[str, Any]]:
        game = self._game
        while len(game.legal_actions()) == 1:
            game.apply(game.legal_actions()[0])
        view = game.view(0)
        self._floor: int = view.floor
        observation, self._moves = _encode(view, game.legal_actions())
        self._show_if_human()
        return observation, {
            "floor": view.floor,
            "won": game.over and game.results()[0].matches[0].won,
            "moves": tuple(move.text for move in self._moves.values()),
        }


gymnasium.register("tourney/Spire-v1", entry_point=SpireEnv)
