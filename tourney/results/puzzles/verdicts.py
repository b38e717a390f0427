"""Whether the moves of a try solve a puzzle."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from players.judge import Judge, Judgement, Line
from rulesets.plugins import load_part
from tourney.results.review.sure_steps import Step

# A try that the judge cannot fault must still keep this share of what there was to gain.
_LEAST_SHARE: Final = 0.5


class Grade(Enum):
    SOLVED = auto()
    UNCLEAR = auto()  # it may give up most of the gain, but that is within the judge's noise
    MISSED = auto()


class Verdict(NamedTuple):
    grade: Grade
    # Of the try's costliest move, or of its last if none lost anything. Both of its lines begin
    # at the puzzle's position.
    judgement: Judgement
    move: int  # which one that is, from 0
    loss: float  # of all the moves together


def verdict_on(ruleset: str, mistake: Judgement, steps: Sequence[Step]) -> Verdict:
    """`mistake` is the puzzle's. It can take seconds."""
    if steps[0].action == mistake.played.actions[0]:
        return Verdict(Grade.MISSED, mistake, 0, mistake.loss)
    judge: Judge = load_part(ruleset, "judge")
    judged: list[Judgement] = []
    before = Line((), (), "", 0)
    for step in steps:
        if (each := judge.judge(*step)) and not each.is_opinion:
            played, best = _after(before, each.played), _after(before, each.best)
            if played.actions == mistake.best.actions:
                played = mistake.best  # whose outcome is from more play-outs
            judged.append(each._replace(played=played, best=best))
            count = len(judged)
            before = played._replace(actions=played.actions[:count], words=played.words[:count])
    if not judged:
        return Verdict(Grade.UNCLEAR, mistake._replace(played=before, loss=0), 0, 0)
    move = max(range(len(judged)), key=lambda at: (judged[at].is_mistake, judged[at].loss, at))
    loss = sum(each.loss for each in judged)
    if judged[move].is_mistake:
        return Verdict(Grade.MISSED, judged[move], move, loss)
    gains = mistake.loss - loss >= _LEAST_SHARE * mistake.loss
    return Verdict(Grade.SOLVED if gains else Grade.UNCLEAR, judged[move], move, loss)


def _after(before: Line, line: Line) -> Line:
    return line._replace(actions=before.actions + line.actions, words=before.words + line.words)
