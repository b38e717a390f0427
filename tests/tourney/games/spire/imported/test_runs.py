"""An imported run says what the run that its file was written from did, and claims no more."""

import json
from collections import Counter

import pytest

from rulesets.errors import InputError
from rulesets.spire.characters.base import CHARACTERS, DEFECT, SILENT, WATCHER
from rulesets.spire.fight_setup import setup_from_json
from tests.support.commands import command
from tests.support.run_files import played, run_file, write_runs
from tests.tourney.results.replay.stocking import outlines_of
from tourney.api import Arena
from tourney.core.record import unpack_log
from tourney.games.spire import frames
from tourney.games.spire.floor_comparison import compare_runs
from tourney.games.spire.histories.history import read_history
from tourney.games.spire.imported import importer
from tourney.games.spire.imported.holdings import holdings_by_floor
from tourney.results.starts.reading import read_starts
from tourney.store import games

SEEDS = [1, 2, pytest.param(3, marks=pytest.mark.extended)]


@pytest.fixture
def ann(capsys, tmp_path):
    """Game 1 is hers. Its first floor is a fight."""
    run = run_file(1, floors=8)
    command(capsys, "import", write_runs(tmp_path / "runs", run), "--name", "Ann")
    return run


def cards(deck):
    return Counter(card[:2] for card in deck)


@pytest.mark.parametrize("seed", SEEDS)
def test_it_is_scored_as_the_engine_scored_it(seed):
    ours = importer.read(json.dumps(run_file(seed))).result
    (theirs,) = played(seed)[0].results()
    assert (ours.score, ours.merit) == (theirs.score, theirs.merit[: len(ours.merit)])
    details, true = ours.matches[0].details, theirs.matches[0].details
    differing = {key for key in details if details[key] != true[key]}
    assert differing <= {"enemy_hp", "enemy_max_hp", "floors"}
    # A file has no HP for Neow, and that after the next act's healing for a boss's chest.
    for one, other in zip(details["floors"], true["floors"], strict=True):
        assert one == other or (one["room"] == other["room"] and one["number"] in (0, 17, 34))


@pytest.mark.parametrize("seed", SEEDS)
def test_its_fights_have_the_decks_and_hp_that_they_were_fought_with(seed):
    run = importer.read(json.dumps(run_file(seed)))
    ours = frames.spans(frames.read_frames(unpack_log(run.log)))
    theirs = frames.spans(frames.read_frames(played(seed)[0].log()))
    assert [(each.name, each.losers) for each in ours] == [(e.name, e.losers) for e in theirs]
    pairs = [(a.opening, b.opening) for a, b in zip(ours, theirs, strict=True) if a.opening]
    assert pairs
    for one, other in (map(setup_from_json, pair) for pair in pairs):
        assert (one.room, cards(one.deck)) == (other.room, cards(other.deck))
        assert one.hp == other.hp or one.floor == 1  # a file has no HP for floor 0
        assert {each.id for each in one.relics} == {each.id for each in other.relics}


@pytest.mark.parametrize("character", [SILENT, DEFECT, WATCHER])
def test_another_characters_run_is_followed_and_kept_as_theirs(character):
    run = importer.read(json.dumps(run_file(1, floors=4, character=character)))
    assert (run.options["character"], run.unraced_because) == (character, None)
    spans = frames.spans(frames.read_frames(unpack_log(run.log)))
    openings = [setup_from_json(each.opening) for each in spans if each.opening]
    assert {each.character for each in openings} == {character}
    assert openings[0].deck[0].id == CHARACTERS[character].strike


@pytest.mark.parametrize(("lessons", "earliest"), [(None, 1), ([["Bash"]], 0)])
def test_the_deck_before_lesson_learned_struck_is_known_only_if_that_is_logged(lessons, earliest):
    run = run_file(1, floors=1, master_deck=["LessonLearned", "Bash+1"], card_choices=[])
    if lessons:
        run |= {"lesson_learned_per_floor": lessons, "potion_use_per_floor": [[]]}
    held = holdings_by_floor(read_history(run))
    assert (min(held), held[earliest].deck[1].upgrades) == (earliest, earliest)


def test_its_floors_compare_equal_to_those_of_the_run_itself():
    run = importer.read(json.dumps(run_file(1, floors=12)))
    ours, theirs = unpack_log(run.log), played(1, 0, 12)[0].log()
    assert frames.read_outlines(ours) == outlines_of(frames.read_frames(ours))
    found = compare_runs([frames.read_frames(ours), frames.read_frames(theirs)], ["Ann", "bot"])
    assert (found.data["parted_on"], found.data["costliest"]) == (None, None)
    assert any(floor["choices"] for floor in found.data["floors"])


def test_without_its_seed_the_file_still_gives_the_decks():
    held = holdings_by_floor(read_history(run_file(1, floors=8)))
    true = {view.floor: view for view, *_ in played(1, 0, 8)[1] if view.screen == "map"}
    assert [cards(held[floor].deck) for floor in true] == [cards(e.deck) for e in true.values()]
    run = importer.read(json.dumps(run_file(1, floors=8, seed_played="99")))
    assert all(each.opening for each in frames.spans(frames.read_frames(unpack_log(run.log))))


def test_no_deck_is_given_from_before_a_change_that_the_file_does_not_log():
    run = run_file(1, floors=8)
    assert min(holdings_by_floor(read_history(run))) == 0
    run["relics_obtained"] = [*run.get("relics_obtained", []), {"floor": 5, "key": "Whetstone"}]
    run["relics"].append("Whetstone")
    assert min(holdings_by_floor(read_history(run))) == 5


def test_the_printed_replay_goes_floor_by_floor(capsys, ann):
    told = " ".join(command(capsys, "replay", 1).out.split())
    fight, offer = ann["damage_taken"][0], next(e for e in ann["card_choices"] if e["floor"])
    assert "Imported run of 2022-04-15" in told
    assert (
        f"Floor 1: {fight['enemies']}. Lost {fight['damage']} HP in {fight['turns']} turn" in told
    )
    assert all(f"· floor {floor} ·" in told for floor in range(9))
    assert offer["not_picked"][0] in told
    assert told.endswith(f"You give up on floor 8, with a score of {ann['score']}.")


def test_nothing_claims_to_have_proved_or_judged_it(capsys, ann, saves):
    found = command(capsys, "verify", "--json").json
    assert (found["proved"], found["not_checkable"], found["problems"]) == (0, 1, [])
    assert "An imported run has no moves to judge." in command(capsys, "review", 1).out
    assert command(capsys, "review", 1, "--json").json["reviewed"] == 0
    assert "no moves to judge" in command(capsys, "review", "--tournament", 1).err
    arena = Arena(saves.folder)
    assert (arena.moves(), arena.review(game=1)) == ([], [])
    assert [(row["player"], row["imported_from"]) for row in arena.games()] == [("Ann", 1)]
    assert "Ann 8 (imported)" in command(capsys, "games").out


def test_verify_notices_an_altered_score(capsys, ann, store):
    with store.writing() as connection:
        connection.execute("UPDATE seats SET score = 50")
    assert "game 1: its scores are not" in command(capsys, "verify").out


def test_the_person_has_a_page_without_placings(capsys, ann):
    page = command(capsys, "leaderboard", "-p", "Ann", "--json").json
    assert (page["mean"], page["imported"]) == (8, 1)
    assert set(page["figures"]) == {"floors_reached", "hp_by_floor"}


@pytest.mark.extended
def test_a_report_offers_no_experiment(capsys, ann, tmp_path):
    assert command(capsys, "report", "--out", tmp_path / "page.html").status == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert "imported from the real game" in page
    assert "experiment.toml" not in page


def test_its_beginning_is_its_seed(ann, saves):
    game = Arena(saves.folder).load("game 1")
    assert game.view(0) == played(1, 0, 8)[0].steps[0].view


def test_its_beginning_has_the_persons_profile(capsys, tmp_path, saves):
    """Seed 1 does not offer Neow's Lament, so this player was given the offer of two."""
    assert "THREE_ENEMY_KILL" not in [each.id for each in played(1, 0, 0)[1][0][0].options]
    lament = {"neow_bonus": "THREE_ENEMY_KILL", "relics": ["Burning Blood", "NeowsBlessing"]}
    run = run_file(1, floors=0, potions_obtained=[], potions_floor_usage=[], **lament)
    command(capsys, "import", write_runs(tmp_path / "runs", run))
    offered = Arena(saves.folder).load("game 1").view(0).options
    assert [each.id for each in offered] == ["THREE_ENEMY_KILL", "TEN_PERCENT_HP_BONUS"]


def test_a_fight_is_tried_in_the_lab(capsys, ann, store, no_processes):
    words = "fight", "--start", "game 1 floor 1", "-p", "baseline", "--games", 2, "--json"
    assert command(capsys, *words).json["games"] == 2
    ((run,),) = games.matches(store, 2)
    assert run.details["encounter"] == ann["damage_taken"][0]["enemies"]
    assert command(capsys, "verify", "--json").json["problems"] == []


def test_a_start_that_it_cannot_give_is_refused_with_the_reason(ann, store):
    fought = {each["floor"] for each in ann["damage_taken"]}
    assert len(read_starts(store, ["fights of Ann in tournament 1"])) == len(fought)
    with pytest.raises(InputError, match="can start only at a fight"):
        read_starts(store, [f"game 1 floor {min(set(range(1, 9)) - fought)}"])
    with pytest.raises(InputError, match="its luck cannot be repeated"):
        read_starts(store, ["game 1 floor 1"], fresh_luck=False)
    with pytest.raises(InputError, match="must end with it"):
        read_starts(store, ["game 1 floor 1"], until="game")
