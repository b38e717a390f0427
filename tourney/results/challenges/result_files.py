"""A person's game on a challenge as a file. It holds actions to play again, and no score."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Final, NamedTuple

from players.entrant import MAX_NAME_LENGTH, Entrant, clean_name, stand_in
from players.files.user_files import full_path, is_file, read_text
from players.roster import HUMAN, Roster
from rulesets.errors import InputError, name_key
from rulesets.settings import Setting, settle
from tourney.core.record import LegRecord
from tourney.core.referee import Referee
from tourney.core.schedule import Leg
from tourney.core.start import RESIGN
from tourney.results.challenges.attempts import Attempt, attempt_in, attempts_at
from tourney.results.challenges.challenge import Challenge, builtin_rivals
from tourney.results.challenges.codes import code_of, read_code
from tourney.results.publishing.files import replacing
from tourney.store import Store, challenges, games
from tourney.util.json_text import json_object, laid_out
from tourney.util.saves import Saves

SUFFIX: Final = ".tourney"
FORMAT: Final = 1
MOST_BYTES: Final = 1_000_000
MOST_ACTIONS: Final = 10_000
_LABEL: Final = f" ({challenges.FRIEND})"
_HEAD: Final = 400
_LONGEST_CAUSE: Final = 200

_KEYS: Final = (
    Setting("format", int, "the version of the file's format, which is 1", required=True, low=1),
    Setting("challenge", str, "the challenge's code", required=True),
    Setting("name", str, "who played it", required=True),
    Setting("actions", list, "every action of the game", required=True),
)


class Result(NamedTuple):
    """A file's content, which playing it again has confirmed."""

    challenge: Challenge
    name: str
    record: LegRecord


def file_name(attempt: Attempt) -> str:
    name = re.sub(r"\W+", "-", _own_name(attempt)).strip("-")
    return f"{name or HUMAN}-{code_of(attempt.challenge)}{SUFFIX}"


def write(store: Store, attempt: Attempt, file: Path) -> None:
    challenge, game = attempt.challenge, attempt.game
    rivals = builtin_rivals(challenge.ruleset, game, attempt.seat)
    if not (challenge.rules.is_race or all(rivals)):
        raise InputError("a friend can check only a table of built-in players, so there is no file")
    actions, _ = games.leg(store, game.id, attempt.leg)
    if len(actions) > MOST_ACTIONS:
        raise InputError(f"a result file holds at most {MOST_ACTIONS:,} actions")
    about = {"format": FORMAT, "challenge": code_of(challenge), "name": _own_name(attempt)}
    with replacing(file, Saves(store.path.parent), [SUFFIX]) as stream:
        stream.write(laid_out(about | {"actions": actions}) + "\n")


def is_result_file(file: Path) -> bool:
    """By its ending, or by its beginning if it was saved under another."""
    if file.suffix.lower() == SUFFIX:
        return True
    if not is_file(full_path(file)):
        return False
    with full_path(file).open("rb") as opened:
        return b'"challenge"' in opened.read(_HEAD)


def read(file: Path) -> Result:
    text = read_text(full_path(file), MOST_BYTES)
    try:
        document = json_object(text, '"format", "challenge", "name" and "actions"')
        if type(document.get("format")) is int and document["format"] > FORMAT:
            raise InputError("its format needs a later release of tourney")
        keys = settle(_KEYS, document, "key")
        challenge, name = read_code(keys["challenge"]), clean_name(keys["name"])
        if len(actions := keys["actions"]) > MOST_ACTIONS:
            raise InputError(f"it has more than {MOST_ACTIONS:,} actions")
        return Result(challenge, name, _played_again(challenge, actions))
    except InputError as error:
        # A cause may quote a value of any length.
        cause = str(error)[:_LONGEST_CAUSE] + "…" * (len(str(error)) > _LONGEST_CAUSE)
        raise InputError(f"{file}: {cause}") from error


def read_code_or_file(text: str) -> tuple[Challenge, Result | None]:
    """A terminal may put quotes around the path of a file that is dropped on it."""
    path = text.strip().strip("'\"")
    if "\0" not in path and (is_file(full_path(path)) or re.search(r"\.[a-z]+$", path)):
        result = read(Path(path))
        return result.challenge, result
    return read_code(text), None


def add(store: Store, result: Result) -> tuple[Attempt, bool]:
    """Its stored game, and whether that is new. One's own result is never added as a friend's."""
    name = result.name[: MAX_NAME_LENGTH - len(_LABEL)].strip() + _LABEL
    actions, challenge = result.record.actions.splitlines(), result.challenge
    with store.writing():
        for each in attempts_at(store, challenge):
            is_namesake = name_key(each.person.name) in map(name_key, (name, result.name))
            if is_namesake and games.leg(store, each.game.id, each.leg)[0] == actions:
                return each, False
        leg = _leg(challenge, stand_in(name, challenges.FRIEND, is_person=True))
        game = games.get(store, challenges.add_friends_game(store, leg, result.record))
        return attempt_in(store, game), True


def _own_name(attempt: Attempt) -> str:
    return attempt.person.name.removesuffix(_LABEL * attempt.is_friends)


def _leg(challenge: Challenge, person: Entrant) -> Leg:
    seated = [] if challenge.rules.is_race else challenge.entrants
    seated.insert(challenge.seat, person)
    return Leg(challenge.start, tuple(seated))


def _played_again(challenge: Challenge, actions: Sequence[object]) -> LegRecord:
    """The built-ins decide for themselves, or a file could have them play badly."""
    referee = Referee(_leg(challenge, Roster(challenge.ruleset).entrant(HUMAN)))
    game = referee.game
    try:
        referee.begin()
        for number, text in enumerate(actions, start=1):
            if game.over:
                raise InputError(f"the game is over before its action {number}")
            legal = game.legal_actions()
            if game.seat != challenge.seat and len(legal) > 1:
                referee.ask(legal)
                if referee.actions[-1] != text:
                    raise InputError(f"its action {number} is not what that rival plays")
            elif chosen := [each for each in legal if each.text == text]:
                referee.take(chosen[0])
            elif text == RESIGN and game.seat == challenge.seat:
                referee.resign()
            else:
                raise InputError(f"its action {number} is not a legal move in that game")
        if not game.over:
            raise InputError("its actions stop before the end of the game")
        return referee.finish()
    finally:
        referee.close()
