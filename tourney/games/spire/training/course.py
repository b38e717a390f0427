"""The Spire course: one network and one exam, whichever method teaches it."""

from functools import cached_property
from statistics import fmean
from typing import Final

from players.spire.policy import widths_of
from players.trained.checkpoint import Checkpoint
from rulesets.errors import InputError, name_key, pick
from rulesets.rng import derive
from rulesets.spire import RULESET
from rulesets.spire.characters.base import IRONCLAD
from tourney.games.spire.training.imitation import Imitation
from tourney.games.spire.training.network import Network
from tourney.games.spire.training.reinforcement import Reinforcement
from tourney.games.spire.training.runs import floor_reached
from tourney.training.course import Lesson
from tourney.training.recipe import Recipe
from tourney.util.saves import Saves

_METHODS: Final[dict[str, type[Imitation | Reinforcement]]] = {
    "imitation": Imitation,
    "ppo": Reinforcement,
}


class SpireCourse:
    def __init__(self, recipe: Recipe, saves: Saves) -> None:
        settings = recipe.settings
        self._options = RULESET.settle_options(recipe.options)
        if (character := self._options["character"]) != IRONCLAD:
            raise InputError(
                f"a network can be trained only for character={IRONCLAD}, not {character}"
            )
        fixed = {name: self._options[name] for name in map(name_key, recipe.options)}
        self._method = _METHODS[pick("method", settings["method"], _METHODS)](recipe, fixed)
        self._learning_rate = settings["learning_rate"] or self._method.learning_rate
        self._exam = [derive(recipe.seed, "exam", run) for run in range(settings["exam_runs"])]
        self.yardstick = "floors above baseline on the same seeds"
        self.least_steps_between_exams = self._method.least_steps_between_exams
        self.most_steps_between_exams = 5 * self.least_steps_between_exams

    def network(self, start: Checkpoint | None) -> Network:
        return Network(*widths_of(start)) if start else Network()

    def learn(self, lesson: Lesson) -> int:
        lesson.set_learning_rate(self._learning_rate * (1 - lesson.spent))
        return self._method.learn(lesson)

    def examine(self, lesson: Lesson) -> float:
        weights = lesson.weights()
        floors = lesson.each(floor_reached, [(weights, self._options, each) for each in self._exam])
        return fmean(floors) - self._baseline

    @cached_property
    def _baseline(self) -> float:
        return fmean([floor_reached(None, self._options, each) for each in self._exam])
