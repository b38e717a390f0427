"""A policy that was trained in one of the environments, as a player."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex, TypeAlias

from numpy.typing import NDArray

from players.base import FaultError, Player

Observation: TypeAlias = dict[str, NDArray[Any]]


class Agent(Player[Any, Any]):
    @abstractmethod
    def act(self, observation: Observation) -> SupportsIndex:
        """The action that the policy would give to the environment's `step`."""

    @abstractmethod
    def _encode(self, view: Any, actions: Sequence[Any]) -> tuple[Observation, Mapping[int, Any]]:
        """The observation, and the move of each action that its mask allows."""

    def choose(self, view: Any, actions: Sequence[Any]) -> Any:
        observation, moves = self._encode(view, actions)
        action = self.act(observation).__index__()
        if action not in moves:
            raise FaultError("illegal", f"action {action} is masked; the choices were {[*moves]}")
        return moves[action]
