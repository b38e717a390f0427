"""A puzzle's hint and verdict in words: the plain thing first, then the lines side by side."""

from collections.abc import Iterator
from typing import Final

from textual.content import Content

from tourney.results.puzzles.sources import Puzzle
from tourney.results.puzzles.verdicts import Grade, Verdict
from tourney.results.review.wording import amount
from tourney.tui.play.drawing import Picture, wrapped
from tourney.tui.play.lines import LABEL_WIDTH, line_picture
from tourney.tui.shell.dialogs import plain

_HEADLINES: Final = {
    Grade.SOLVED: ("✓ Solved!", "$text-success"),
    Grade.UNCLEAR: ("? Too close to call.", "$text-warning"),
    Grade.MISSED: ("✗ There is better.", "$text-error"),
}


def hint(puzzle: Puzzle, shows_answer: bool, width: int) -> Picture:
    opening = plain(f"{_maker(puzzle)} went wrong here, and gave up {_stake(puzzle)}.")
    before = line_picture("Before", puzzle.mistake.played, LABEL_WIDTH, width, "$text-warning")
    return [*wrapped(opening, width), *before, *_best(puzzle, shows_answer, width)]


def verdict(
    puzzle: Puzzle, found: Verdict, shows_answer: bool, knew_answer: bool, width: int
) -> Picture:
    headline, colour = _HEADLINES[found.grade]
    sentences = list(_sentences(puzzle, found))
    if found.grade is Grade.SOLVED and knew_answer:
        headline = "✓ That is it."
        sentences.append("You saw the answer, so it stays open for another time.")
    said = plain(" ".join(sentences))
    picture = wrapped(Content.assemble((headline, f"bold {colour}"), " ", said), width)
    if found.judgement.played.words:
        picture += line_picture("Yours", found.judgement.played, LABEL_WIDTH, width, colour)
    if found.grade is Grade.SOLVED and not shows_answer:
        return picture + line_picture("Before", puzzle.mistake.played, LABEL_WIDTH, width)
    return picture + _best(puzzle, shows_answer, width)


def _sentences(puzzle: Puzzle, found: Verdict) -> Iterator[str]:
    judge, judgement = puzzle.judge, found.judgement
    loss, noise = amount(judge, found.loss), amount(judge, judgement.noise)
    if found.grade is Grade.SOLVED:
        gain = amount(judge, puzzle.mistake.loss - found.loss)
        whose = "what you played before" if puzzle.is_own else "what a bot played before"
        yield f"You gain about {gain} over {whose}."
        if loss != amount(judge, 0):
            yield f"The judge puts another line {loss} ahead, but that is within its noise."
    elif found.grade is Grade.MISSED:
        move = judgement.played.words[found.move]
        yield f"Choosing “{move}” gives up about {amount(judge, judgement.loss)}."
    elif judgement.played.words:
        yield f"Your line seems to give up {loss}, but the judge's noise here is {noise}."
    else:
        yield "The judge cannot play your line out."


def _best(puzzle: Puzzle, shows_answer: bool, width: int) -> Picture:
    best = puzzle.mistake.best
    shown = best if shows_answer else best._replace(words=("yours to find",))
    return line_picture("Best", shown, LABEL_WIDTH, width, "$text-success" * shows_answer)


def _maker(puzzle: Puzzle) -> str:
    return "You" if puzzle.is_own else "A bot"


def _stake(puzzle: Puzzle) -> str:
    judge, mistake = puzzle.judge, puzzle.mistake
    margin = f", give or take {amount(judge, mistake.noise)}" if mistake.noise else ""
    return f"about {amount(judge, mistake.loss)}{margin}"
