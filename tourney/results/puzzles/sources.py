"""Where puzzles come from: a game's shipped file, and a person's own reviewed games."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Final, NamedTuple

from players.judge import Judge, Judgement
from players.roster import HUMAN
from rulesets import get_ruleset
from rulesets.plugins import load_part
from tourney.core.start import Start
from tourney.results.practice import with_new_luck
from tourney.results.replay.frames import chapter_word
from tourney.results.starts import files, open_leg
from tourney.store import Store, games, puzzles, reviews
from tourney.store.reviews import Finding

# A mistake makes a puzzle only if its loss is this many times the judge's noise,
_TIMES_THE_NOISE: Final = 2
# and this share of a blunder.
_SHARE_OF_A_BLUNDER: Final = 0.4
_MOST_OF_ONE_GAME: Final = 3
_LATEST_GAMES: Final = 50


class Puzzle(NamedTuple):
    key: str
    ruleset: str
    title: str
    mistake: Judgement  # of the move that was made there
    place: Start | Finding

    @property
    def judge(self) -> Judge:
        judge: Judge = load_part(self.ruleset, "judge")
        return judge

    @property
    def is_own(self) -> bool:
        return isinstance(self.place, Finding)

    def start(self, store: Store) -> Start:
        """With fresh luck. The judge takes the other seats, as it does when it values a move."""
        place, rules = self.place, get_ruleset(self.ruleset)
        if isinstance(place, Finding):
            stored = open_leg(store, games.get(store, place.game), place.leg)
            place = stored.start_at(place.step, fresh_luck=True)
        return with_new_luck(place)._replace(
            until=next(iter(rules.early_ends), ""),
            origin=None,
            rivals=(self.judge.name,) * (rules.seats - 1),
            name=f"a puzzle ({self.title})",
            source="puzzles",
        )


def is_clear(mistake: Judgement, judge: Judge) -> bool:
    least = max(_TIMES_THE_NOISE * mistake.noise, _SHARE_OF_A_BLUNDER * judge.blunder)
    return not mistake.is_opinion and mistake.loss >= least


def shipped(ruleset: str) -> list[Puzzle]:
    file: Path | None = load_part(ruleset, "puzzles")
    if file is None:
        return []
    keys = files.file_keys(files.read_document(file))
    starts = files.starts_in(keys, new_seed=lambda: 0)
    mistakes = [reviews.judgement_from(each["item"]) for each in keys["starts"]]
    return [
        Puzzle(f"{ruleset} {start.name}", ruleset, f"no. {number}", mistake, start)
        for number, (start, mistake) in enumerate(zip(starts, mistakes, strict=True), 1)
    ]


def document_of(found: Sequence[tuple[Start, Judgement]]) -> dict[str, Any]:
    """What `shipped` reads: a position file whose starts are named for good, with the mistakes."""
    starts = [start for start, _ in found]
    version = get_ruleset(starts[0].ruleset).version_for(starts[0].options)
    document = files.to_document(starts, version, keeps_seed=lambda start: False)
    for entry, (_, mistake) in zip(document["starts"], found, strict=True):
        entry["item"] = reviews.judgement_fields(mistake)
    return document


def own(store: Store, name: str) -> list[Puzzle]:
    """The latest game first. Those played before the person gave a name count as theirs."""
    found = []
    for game, seat in puzzles.reviewed_seats(store, [name, HUMAN])[:_LATEST_GAMES]:
        if selection := reviews.of_game_if_any(store, game):
            mistakes = reviews.worst(store, selection._replace(seats=[seat]), reviews.NOT_BEGUN)
            clear = [each for each in mistakes if is_clear(each.judgement, selection.judge)]
            found += [_own(selection.pool.ruleset, each) for each in clear[:_MOST_OF_ONE_GAME]]
    return found


def _own(ruleset: str, finding: Finding) -> Puzzle:
    word = chapter_word(ruleset)
    where = f"{word} {finding.chapter}" if word else f"move {finding.step + 1:,}"
    key = f"{ruleset} game {finding.game} seat {finding.seat} step {finding.step}"
    return Puzzle(key, ruleset, f"game {finding.game}, {where}", finding.judgement, finding)
