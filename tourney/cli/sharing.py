"""Commands for playing the same game as others: `daily` and `share`, and codes and result files."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulesets.errors import InputError
from tourney.cli.options import JsonOption, SavesOption

if TYPE_CHECKING:
    from tourney.cli.invocation import Invocation
    from tourney.results.challenges.challenge import Challenge

cli = typer.Typer()


@cli.command()
def daily(
    ruleset: Annotated[
        str | None, typer.Argument(metavar="RULESET", help="Play that game's daily.")
    ] = None,
    day: Annotated[
        datetime | None,
        typer.Option(
            "--date", metavar="YYYY-MM-DD", formats=["%Y-%m-%d"], help="Default: today, in UTC."
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Yours. Default: the one that the app has."),
    ] = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """List or play the games of the day.

    They are the same for everyone, and need no server.
    """
    from tourney.cli.invocation import Invocation
    from tourney.cli.output import print_json, say
    from tourney.results.challenges import daily as dailies
    from tourney.results.challenges.codes import code_of
    from tourney.store import Store

    how, date = Invocation(saves), day.date() if day else dailies.today()
    if ruleset and not as_json:
        play_challenge(how, dailies.daily(ruleset, date), name)
        return
    found = [
        dailies.daily(each, date) for each in ([ruleset] if ruleset else dailies.daily_games())
    ]
    with Store(how.saves.database, create=False) as store:
        streak = dailies.streak(store, dailies.today(), name)
    if as_json:
        games = [
            {"ruleset": each.ruleset, "options": each.options, "rivals": each.rivals}
            | {"seed": each.seed, "seed_text": each.seed_text, "code": code_of(each)}
            for each in found
        ]
        print_json({"date": str(date), "games": games, "streak": streak._asdict()})
        return
    for each in found:
        say(f"{each.rules.title} daily {date}\n  {each.summary}\n  tourney play {code_of(each)}")
    say(f"You have {'a ' * bool(streak.longest)}{streak}.")


@cli.command()
def share(
    game: Annotated[
        int | None, typer.Argument(metavar="GAME", help="Default: your latest with a code.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE", help="Also write the result file.")
    ] = None,
    as_json: JsonOption = False,
    saves: SavesOption = None,
) -> None:
    """Challenge a friend to a game that you have played.

    The line holds the code with which they get the same game. With the result file they also see
    your game beside theirs.
    """
    from tourney.cli.output import print_json, remark, say
    from tourney.results.challenges import result_files
    from tourney.results.challenges.attempts import attempt_in, share_line
    from tourney.results.challenges.codes import code_of
    from tourney.results.replay.seeds import refuse_if_hidden
    from tourney.store import Store, challenges, games
    from tourney.util.saves import Saves

    with Store(Saves.find(saves).database, create=False) as store:
        if game is None and (game := challenges.latest_played(store)) is None:
            raise InputError(f"{store.path} holds no finished game of a person's to share")
        stored = games.get(store, game)
        refuse_if_hidden(store, stored)
        attempt = attempt_in(store, stored)
        line = share_line(store, attempt)
        if out:
            result_files.write(store, attempt, out)
            remark(f"Wrote {out}. A friend opens it with tourney play or tourney import.")
    if as_json:
        print_json({"game": game, "code": code_of(attempt.challenge), "line": line})
    else:
        say(line)


def names_challenge(text: str) -> bool:
    """Whether what follows `play` is a code or a result file, and not the name of a game."""
    from players.files.user_files import is_file
    from rulesets.errors import name_key
    from rulesets.plugins import installed_names
    from tourney.results.challenges.codes import looks_like_code

    if name_key(text) in installed_names():
        return False
    return bool(Path(text).suffix) or is_file(text) or looks_like_code(text)


def play_given(how: "Invocation", text: str, name: str | None) -> None:
    from tourney.cli.options import need_terminal
    from tourney.results.challenges import result_files
    from tourney.store import Store

    challenge, result = result_files.read_code_or_file(text)
    need_terminal("a game with a person in it")
    if result:
        with Store(how.saves.database) as store:
            result_files.add(store, result)
    play_challenge(how, challenge, name)


def play_challenge(how: "Invocation", challenge: "Challenge", name: str | None) -> None:
    """A game on it that was left goes on."""
    from tourney.cli.starting import resume_tournament, start_game
    from tourney.results.challenges.attempts import left_unfinished
    from tourney.store import Store
    from tourney.tui.shell.preferences import Preferences

    may_ask = name is None
    if name is None:
        name = Preferences.load(how.saves).given_name
    with Store(how.saves.database, create=False) as store:
        left = left_unfinished(store, challenge, name)
    if left is None:
        start_game(how, challenge.for_person(name), may_ask=may_ask)
    else:
        resume_tournament(how, left, as_new=False, watch=False)


def import_results(how: "Invocation", files: list[Path]) -> None:
    """Nothing is stored unless every file is sound."""
    from tourney.cli.output import print_json, say
    from tourney.results.challenges import result_files
    from tourney.results.challenges.attempts import attempts_shown
    from tourney.results.challenges.codes import code_of
    from tourney.store import Store

    results = list(map(result_files.read, files))
    with Store(how.saves.database) as store:
        added = [result_files.add(store, each) for each in results]
        if how.as_json:
            new = [attempt.game.id for attempt, is_new in added if is_new]
            print_json({"imported": len(new), "skipped": len(added) - len(new), "games": new})
            return
        for result, (attempt, is_new) in zip(results, added, strict=True):
            state = "is stored" if is_new else "was here already,"
            say(f"The result of {attempt.person.name} {state} as game {attempt.game.id}.")
            shown = attempts_shown(store, attempt.challenge)
            for each, outcome in shown:
                if outcome:
                    say(f"  {each.person.name}: {outcome} (game {each.game.id})")
            if not any(outcome for _, outcome in shown):
                say(f"To play against it: tourney play {code_of(result.challenge)}")
