"""A report in words: the plain thing first, then a row for each finding."""

from collections.abc import Iterator, Sequence
from typing import Literal

from textual.content import Content
from textual.widgets.option_list import Option

from players.judge import Judge
from tourney.display.names import shortened
from tourney.results.review.account import Account, Entry
from tourney.results.review.wording import NO_MOVES, OPINIONS, caveats, extent
from tourney.tui.play.drawing import as_content
from tourney.tui.play.lines import LABEL_WIDTH, grade, judgement_picture, labelled, loss_text
from tourney.tui.review.reports import Report
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.themes import MUTED
from tourney.tui.widgets.bars import progress_bar
from tourney.tui.widgets.rows import heading
from tourney.util.text import counted


def headline(report: Report) -> Content:
    result = [plain(f"{report.result}.").stylize("bold")] if report.result else []
    return Content(" ").join([*result, *_cause(report)])


def _cause(report: Report) -> Iterator[Content]:
    found, fatal, in_fight = report.found, report.fatal, report.fatal_mistake
    is_done = not (report.progress or report.failure)
    if report.is_imported:
        yield Content(NO_MOVES)
        return
    if not found.worst:
        if is_done:
            yield _nothing_found(found)
        return
    worst, so_far = found.worst[0], "" if is_done else " so far"
    if fatal and in_fight and in_fight != worst:
        place = report.places[in_fight.finding].rpartition(", ")[2]
        yield _told(
            report, in_fight, f"The costliest decision of that {fatal.until} was at {place}"
        )
        lost = loss_text(worst.finding.judgement.loss, found.judge)
        yield plain(f"A costlier one came earlier, at {worst.chapter} ({lost}).")
        return
    if fatal and not in_fight and is_done and len(found.worst) == _total(found, "mistakes"):
        yield Content(f"No mistake was found in that {fatal.until}.")
    whose = f"{worst.seat_name}'s, " if _is_of_several(report) else ""
    place = report.places[worst.finding]
    yield _told(report, worst, f"The costliest decision{so_far} was {whose}at {place}")


def _told(report: Report, entry: Entry, opening: str) -> Content:
    judgement, judge = entry.finding.judgement, report.found.judge
    return Content.assemble(
        plain(f"{opening}: "),
        plain(judgement.played.words[0]).stylize(f"bold {grade(judgement, judge)[1]}"),
        " instead of ",
        plain(judgement.best.words[0]).stylize("bold $text-success"),
        plain(f" ({loss_text(judgement.loss, judge)})."),
    )


def _nothing_found(found: Account) -> Content:
    if not (decisions := _total(found, "decisions")):
        return Content("There is no decision whose loss could be measured.")
    return plain(
        f"No mistake was found in {counted(decisions, 'decision')}: none lost more than"
        f" {found.judge.name} can tell from chance."
    )


def _total(found: Account, count: Literal["decisions", "mistakes", "blunders"]) -> int:
    return sum(getattr(each, count) for each in found.players)


def status(report: Report, width: int) -> Content:
    found = report.found
    if report.is_imported:
        return Content()
    if report.failure:
        return plain(f"The review has stopped: {report.failure}").stylize("$text-error")
    if report.progress:
        done, total = report.progress[0], max(report.progress[1], 1)
        words = plain(f"{found.judge.name} is reviewing… {done / total:4.0%} ").stylize(MUTED)
        return words + progress_bar(done, total, max(width - words.cell_length, 0))
    parts = []
    if mistakes := _total(found, "mistakes"):
        decisions = counted(_total(found, "decisions"), "decision")
        games = "" if report.result else f" of {extent(found)}"
        parts = [
            f"{counted(mistakes, 'mistake')} in {decisions}{games}",
            counted(_total(found, "blunders"), "blunder"),
        ]
    counts = " · ".join([*parts, f"judged by {found.judge.name}"])
    return plain("\n".join([counts, *caveats(found)])).stylize(MUTED)


def key_of(entry: Entry) -> str:
    return f"{entry.finding.game} {entry.finding.seat} {entry.finding.step}"


def rows(report: Report) -> list[Option]:
    entries, judge = report.entries, report.found.judge
    losses = [loss_text(each.finding.judgement.loss, judge) for each in entries]
    places = [report.places[each.finding] for each in entries]
    columns = [_padded(losses, ">"), _padded(places, "<")]
    if _is_of_several(report):
        names = [shortened(each.seat_name, 14) for each in entries]
        columns.append(_padded(names, "<"))
    options = [
        Option(_row(entry, judge, *cells), id=key_of(entry))
        for entry, *cells in zip(entries, *columns, strict=True)
    ]
    if report.found.opinions:
        options.insert(len(report.found.worst), heading(OPINIONS))
    return options


def _row(entry: Entry, judge: Judge, loss: Content, *where: Content) -> Content:
    judgement = entry.finding.judgement
    return Content("  ").join(
        [
            loss.stylize(f"bold {grade(judgement, judge)[1]}"),
            *(each.stylize(MUTED) for each in where),
            Content.assemble(
                plain(judgement.played.words[0]),
                (" instead of ", MUTED),
                plain(judgement.best.words[0]),
            ),
        ]
    )


def _padded(texts: Sequence[str], side: str) -> list[Content]:
    cells = [plain(text) for text in texts]
    width = max((cell.cell_length for cell in cells), default=0)
    pad = Content.pad_left if side == ">" else Content.pad_right
    return [pad(cell, width - cell.cell_length) for cell in cells]


def _is_of_several(report: Report) -> bool:
    return report.subject.seat is None and report.subject.selection.players is None


def details(entry: Entry, judge: Judge, width: int) -> Content:
    picture = judgement_picture(entry.finding.judgement, judge, width)
    if entry.reasoning:
        said = plain(entry.reasoning)
        picture += labelled(Content.styled("Model", MUTED), [said], LABEL_WIDTH, width)
    return as_content(picture)
