"""The Chef's Hat course: play a batch of games, then take PPO steps on it."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Final

import numpy as np
import torch
from torch import Tensor, nn

from players.chefshat.features import ONE
from players.chefshat.policy import IMPOSSIBLE, layer_sizes
from players.entrant import Entrant
from players.roster import Roster
from players.trained.checkpoint import Checkpoint
from rulesets.chefshat import RULESET
from rulesets.chefshat.cards import POINTS_BY_PLACE
from rulesets.chefshat.variants import GYM, RULEBOOK
from rulesets.errors import InputError, name_key
from rulesets.rng import derive, stream
from tourney.games.chefshat.training.sparring import (
    OUR_KINDS,
    SELF,
    SNAPSHOTS,
    Sparring,
    examine,
    gather,
)
from tourney.planning.player_files import saved_roster
from tourney.training.course import Lesson
from tourney.training.ppo import descend, minibatches, policy_loss
from tourney.training.recipe import Recipe
from tourney.util.saves import Saves

_GAMES_IN_A_JOB: Final = 64
# An outside bot needs a process for each of its seats.
_GAMES_IN_A_JOB_WITH_PROCESSES: Final = 4
_GAMES_IN_AN_EXAM: Final = 256
_MINIBATCHES: Final = 16
_LEAST_MINIBATCH: Final = 1024
_EPOCHS: Final = 2
_ENTROPY: Final = 0.05
# Unless one is asked for, a game's variant is drawn from these.
_VARIANTS: Final = (RULEBOOK, RULEBOOK, RULEBOOK, GYM)
# With these instructions it halves the time of learning, and without them it is far slower.
_HAS_BFLOAT16: Final = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class Network(nn.Module):
    """`players.chefshat.policy.ChefsHatPolicy`, in PyTorch."""

    def __init__(self, width: int) -> None:
        super().__init__()
        layers = [nn.Linear(*sizes) for sizes in pairwise(layer_sizes(width))]
        for layer in layers:
            nn.init.orthogonal_(layer.weight, 0.01 if layer is layers[-1] else 2**0.5)
            nn.init.zeros_(layer.bias)
        layers[-1].bias.data[0] = fmean(POINTS_BY_PLACE)
        self.layers = nn.ModuleList(layers)

    def forward(self, states: Tensor, outputs: Tensor) -> tuple[Tensor, Tensor]:
        *hidden, last = self.layers
        values = states / ONE
        for layer in hidden:
            values = layer(values).relu_()
        values = last(values).float()
        first, second = outputs.long().unbind(2)
        scores = values.gather(1, first) + values.gather(1, second)
        return scores.masked_fill(first == 0, IMPOSSIBLE), values[:, 0]


class ChefsHatCourse:
    least_steps_between_exams = 0
    most_steps_between_exams = 2_000_000

    def __init__(self, recipe: Recipe, saves: Saves) -> None:
        self._recipe = recipe
        self._settings = settings = recipe.settings
        options = RULESET.settle_options(recipe.options)
        self._exam_options = [options]
        self._options = [options | {"variant": each.name} for each in _VARIANTS]
        if "variant" in map(name_key, recipe.options):
            self._options = [options]
        roster = saved_roster(saves, RULESET.name)
        self._opponents = [
            name_key(name) if name_key(name) in (SELF, SNAPSHOTS) else _bot(roster, name)
            for name in settings["opponents"]
        ]
        self._examiner = _bot(roster, settings["against"])
        self.yardstick = f"points a match against three {self._examiner.name}"

    def network(self, start: Checkpoint | None) -> Network:
        return Network(len(start.weights["layers.0.bias"]) if start else self._settings["width"])

    def learn(self, lesson: Lesson) -> int:
        weights, luck = lesson.weights(), stream(lesson.seed, "jobs")
        # The later half, as the earliest play too badly to teach anything.
        snapshots = lesson.snapshots[len(lesson.snapshots) // 2 :]
        jobs = [
            Sparring(
                weights,
                self._opponents,
                self._options,
                games,
                luck.next64(),
                luck.choice(snapshots) if snapshots and SNAPSHOTS in self._opponents else None,
            )
            for games in _split(self._settings["games"], self._opponents)
        ]
        parts = zip(*lesson.each(gather, [(job,) for job in jobs]), strict=True)
        states, outputs, chosen, log_chances, advantages, returns = (
            torch.from_numpy(np.concatenate(each)).to(lesson.device) for each in parts
        )
        advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-6)
        left = 1 - lesson.spent
        lesson.set_learning_rate(self._settings["learning_rate"] * left)
        size = max(_LEAST_MINIBATCH, len(chosen) // _MINIBATCHES)
        for rows in minibatches(lesson, len(chosen), size, _EPOCHS):
            with torch.autocast("cpu", torch.bfloat16, enabled=_HAS_BFLOAT16):
                scores, forecasts = lesson.network(
                    states.index_select(0, rows), outputs.index_select(0, rows)
                )
            loss = policy_loss(
                scores, chosen[rows], log_chances[rows], advantages[rows], _ENTROPY * left
            )
            descend(lesson, loss + (forecasts - returns[rows]).square().mean())
        return len(chosen)

    def examine(self, lesson: Lesson) -> float:
        weights = lesson.weights()
        sizes = _split(min(_GAMES_IN_AN_EXAM, 2 * self._settings["games"]), [self._examiner])
        seeds = [derive(self._recipe.seed, "exam", job) for job in range(len(sizes))]
        jobs = [
            (Sparring(weights, [self._examiner], self._exam_options, games, seed),)
            for games, seed in zip(sizes, seeds, strict=True)
        ]
        return fmean(points for matches in lesson.each(examine, jobs) for points in matches)


def _bot(roster: Roster, name: str) -> Entrant:
    entrant = roster.entrant(name)
    if entrant.is_costly:
        raise InputError(
            f"{entrant.name!r} cannot be trained against: that takes millions of its decisions,"
            " and each costs money or a person's time"
        )
    return entrant


def _split(games: int, opponents: Sequence[Entrant | str]) -> list[int]:
    ours = all(isinstance(each, str) or each.kind in OUR_KINDS for each in opponents)
    size = _GAMES_IN_A_JOB if ours else _GAMES_IN_A_JOB_WITH_PROCESSES
    return [min(size, games - first) for first in range(0, games, size)]
