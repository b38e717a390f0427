"""The games that the date decides, and the streak."""

from datetime import date, timedelta

import pytest

from tests.support.challenges import begin, played, resign, set_clock
from tests.support.commands import command
from tests.support.people import play, questions
from tourney.results.challenges import result_files
from tourney.results.challenges.attempts import left_unfinished, share_line
from tourney.results.challenges.codes import read_code
from tourney.results.challenges.daily import daily, streak, today

DAY = date(2026, 12, 31)


def quickly(day):
    """That day's seed, without the wait for its rivals."""
    wanted = daily("chefshat", day)
    return wanted._replace(rivals=("random",) * 3, options={**wanted.options, "matches": 1})


def test_a_dates_seeds_never_change():
    assert daily("spire", DAY).seed_text == "DKXB4S"
    assert daily("chefshat", DAY).seed == 644419871


def test_the_characters_take_turns_with_the_real_games_luck():
    runs = [daily("spire", DAY + timedelta(days)) for days in range(5)]
    characters = [each.options["character"] for each in runs]
    assert characters == ["ironclad", "silent", "defect", "watcher", "ironclad"]
    assert {(each.options["luck"], each.rivals) for each in runs} == {
        ("game", ("baseline", "search"))
    }
    assert len({each.seed for each in runs}) == 5


@pytest.mark.extended
@pytest.mark.parametrize("ruleset", ["spire", "chefshat"])
def test_two_saves_folders_in_two_time_zones_get_the_same_game(monkeypatch, store, theirs, ruleset):
    seen = []
    for each, time in ((store, "2026-12-30T19:30-05:00"), (theirs, "2027-01-01T08:30+09:00")):
        set_clock(monkeypatch, time)
        wanted = daily(ruleset, today())
        # The rivals of a race change nothing, and a thread cannot be stopped.
        wanted = wanted._replace(rivals=()) if ruleset == "spire" else wanted
        seen.append(questions(play(each, begin(each, wanted), answers=12)))
    assert today() == DAY and len(seen[0]) == 13 and seen[0] == seen[1]


def test_the_command_lists_any_dates_games_and_writes_nothing(capsys, monkeypatch, saves):
    set_clock(monkeypatch, "2026-12-31T12:00Z")
    listed = command(capsys, "daily", "--json").json
    assert listed == command(capsys, "daily", "--json", "--date", "2026-12-31").json
    assert [read_code(each["code"]) for each in listed["games"]] == [
        daily(each, DAY) for each in ("chefshat", "spire")
    ]
    assert "Spire daily 2027-01-01" in command(capsys, "daily", "--date", "2027-01-01").out
    assert command(capsys, "daily", "--date", "tomorrow").status == 2
    assert not saves.database.exists()


@pytest.mark.extended
def test_a_streak_counts_days_in_a_row_on_which_the_daily_was_begun(monkeypatch, store):
    def on(number):
        set_clock(monkeypatch, f"2027-03-{number:02}T23:59Z")
        return today()

    for number in (1, 2, 3, 5, 6):
        played(store, quickly(on(number)), respond=resign)
    assert streak(store, on(6)) == (2, 3, True)
    assert streak(store, on(7), "ADA") == (2, 3, False)
    assert streak(store, on(7), "Bo") == streak(store, date(2027, 2, 1)) == (0, 0, False)
    # Neither an earlier day's daily counts, nor one that is unfinished.
    played(store, quickly(date(2027, 3, 4)), respond=resign)
    play(store, left := begin(store, wanted := quickly(on(7))), answers=1)
    assert streak(store, on(8)) == (0, 3, False)
    assert left_unfinished(store, wanted, "ada") == left
    assert left_unfinished(store, wanted, "Bo") is None
    play(store, left, respond=resign)
    assert streak(store, on(8)) == (3, 3, False)


@pytest.mark.extended
def test_a_dailys_line_has_its_date_and_a_friends_result_is_no_streak(
    monkeypatch, store, theirs, tmp_path
):
    set_clock(monkeypatch, "2026-12-31T12:00Z")
    attempt = played(theirs, daily("spire", DAY)._replace(rivals=()), respond=resign)
    result_files.write(theirs, attempt, tmp_path / "a.tourney")
    result_files.add(store, result_files.read(tmp_path / "a.tourney"))
    assert (streak(theirs, DAY).days, streak(store, DAY).days) == (1, 0)
    set_clock(monkeypatch, "2027-01-09T12:00Z")
    assert share_line(theirs, attempt).startswith("Spire daily 2026-12-31: gave up on floor 0. ")
