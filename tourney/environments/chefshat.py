"""Chef's Hat as a PettingZoo AEC environment."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Final

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from players.chefshat.features import ONE, STATE_SIZE, state_features
from rulesets.chefshat import RULESET, Move, View
from rulesets.chefshat.moves import ALL_MOVES, DEAL
from rulesets.errors import IllegalActionError
from tourney.environments.agent import Agent, Observation
from tourney.schedule import SEED_LIMIT

__all__ = ["ACTIONS", "ChefsHatAgent", "ChefsHatEnv"]

_MOVES: Final = [move for move in ALL_MOVES if move is not DEAL]
_NUMBERS: Final = {move: number for number, move in enumerate(_MOVES)}
# Each action's text form. The first 200 are ChefsHatGym's, in its order.
ACTIONS: Final = tuple(move.text for move in _MOVES)
_LARGEST_FEATURE: Final = 3


def _encode(view: View, actions: Sequence[Move]) -> tuple[Observation, dict[int, Move]]:
    moves = {_NUMBERS[move]: move for move in actions}
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[list(moves)] = 1
    state = np.frombuffer(state_features(view), np.uint8) * np.float32(1 / ONE)
    return {"observation": state, "action_mask": mask}, moves


class ChefsHatAgent(Agent):
    def _encode(
        self, view: View, actions: Sequence[Move]
    ) -> tuple[Observation, Mapping[int, Move]]:
        return _encode(view, actions)


class ChefsHatEnv(AECEnv):  # type: ignore[misc]
    """An episode is a game. A match's points are the reward, and forced moves make themselves."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "chefshat_v1",
        "render_modes": [],
        "is_parallelizable": False,
    }
    render_mode = None

    def __init__(self, **options: Any) -> None:
        super().__init__()
        self._options = RULESET.settle_options(options)
        self._seeds = np.random.default_rng()
        self.possible_agents = [f"player_{seat}" for seat in range(RULESET.seats)]
        self.action_spaces = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _LARGEST_FEATURE, (STATE_SIZE,), np.float32),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = np.random.default_rng(seed)
        deals = int(self._seeds.integers(SEED_LIMIT))
        self._game = RULESET.new_game(self._options, deals, logging=False)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_to_next_choice(self._game.points)

    def observe(self, agent: str) -> Observation:
        game, seat = self._game, self.possible_agents.index(agent)
        return _encode(game.view(seat), game.legal_actions() if seat == game.seat else ())[0]

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if not self.action_spaces[self.agent_selection].contains(action) or (
            _MOVES[action] not in self._game.legal_actions()
        ):
            raise IllegalActionError(f"action {action!r} is masked")
        points = self._game.points
        self._game.apply(_MOVES[action])
        self._cumulative_rewards[self.agent_selection] = 0
        self._go_to_next_choice(points)
        self._accumulate_rewards()

    def render(self) -> None:
        """There is nothing to draw here. Seat the policy and watch it in the app."""

    def close(self) -> None:
        """It holds no resources."""

    def _go_to_next_choice(self, points_before: Sequence[int]) -> None:
        game = self._game
        while len(game.legal_actions()) == 1:
            game.apply(game.legal_actions()[0])
        self.rewards = {
            agent: game.points[seat] - points_before[seat] for seat, agent in enumerate(self.agents)
        }
        self.terminations = dict.fromkeys(self.agents, game.over)
        self.agent_selection: str = self.agents[game.seat]
