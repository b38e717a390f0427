"""Every view of many seeded runs can be drawn, and the arrows reach every legal move on it."""

import pytest

from rulesets.rng import Rng, stream
from rulesets.spire import RULESET
from rulesets.spire.actions import END_TURN
from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.narration import SENTENCES
from tests.rulesets.spire.luck.rare_views import rare_decisions
from tests.tourney.games.spire.tui.sweeping import check_drawing, explore, long_run
from tests.tourney.games.spire.tui.views import VIEWS
from tourney.games.spire.tui import choices, cursor, notes
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.cards import draw_card, face_of
from tourney.games.spire.tui.pictures.pages import draw
from tourney.games.spire.tui.scene import ONWARD, Scene, enemy_moves, pages_of

# The board has the terminal less the prompt and the footer, and perhaps a banner and the rivals.
SIZES = [(80, 22), (140, 38), (101, 29), (80, 20)]


@pytest.mark.parametrize(
    ("seed", "one_in"),
    [(1, 6), *[pytest.param(seed, 1, marks=pytest.mark.slow) for seed in range(2, 6)]],
)
@pytest.mark.extended
@pytest.mark.parametrize("character", CHARACTERS)
def test_runs(seed, one_in, character):
    rng, scene, screens = stream(seed, "sizes"), None, set()
    for view, moves, events in long_run(seed, character):
        told = enemy_moves(scene, events) if scene else []
        scene = cursor.carried_over(scene, view, events) if scene else cursor.opened(Scene(view))
        scene = scene._replace(log=scene.log[-60:])
        if len(moves) == 1:
            assert [choices.lone_move(view)] == list(moves)
        if view.screen in screens and rng.below(one_in):
            continue
        screens.add(view.screen)
        scenes, made = explore(scene, moves)
        assert made == set(moves)
        page = cursor.opened(scene._replace(page=rng.choice(pages_of(view))))
        for each in (*told[:1], rng.choice(scenes), page):
            check_drawing(each, *rng.choice(SIZES))
            notes.notes_on(each, each.cursor)
    assert screens >= {"event", "map", "fight", "rewards", "rest", "boss relic", "over"}


@pytest.mark.parametrize("name", ["crowd", "ten-orbs", "shop", "smith"])
def test_each_spot_of_a_full_screen_can_be_seen_and_explained(name):
    view = VIEWS[name]
    moves = RULESET.sample(view, Rng(0)).legal_actions()
    scenes, made = explore(cursor.opened(Scene(view)), moves)
    assert made == set(moves)
    assert len(scenes) >= 15
    for scene in scenes:
        check_drawing(scene, *SIZES[0])
        assert scene.cursor == ONWARD or notes.notes_on(scene, scene.cursor)[0].text


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (12, 5), (40, 12), (79, 10), (200, 60)])
def test_any_terminal_size_is_drawn_within_its_edges(size):
    for view in VIEWS.values():
        lines = draw(cursor.opened(Scene(view)), *size).picture()
        assert [line.cell_length for line in lines] == [size[0]] * size[1]


def test_narrated_hp_is_what_the_engine_arrives_at():
    game, compared = RULESET.new_game(RULESET.settle_options({}), 5), 0
    while not game.over:
        before, moves = game.view(), game.legal_actions()
        game.apply(END_TURN if END_TURN in moves else moves[0])
        for last in enemy_moves(Scene(before), game.recent_events())[-1:]:
            assert last.cursor.kind == "monster"
            assert last.view.hp == game.view().hp
            compared += last.view.hp < before.hp
    assert compared >= 3


def enemy_turns(seed):
    """The scene for each monster's move in a run whose hero plays whatever comes first."""
    game, scenes = RULESET.new_game(RULESET.settle_options({}), seed), []
    while not game.over:
        before = game.view()
        game.apply(game.legal_actions()[0])
        scenes += enemy_moves(Scene(before), game.recent_events())
    return scenes


def test_rewording_a_sentence_changes_nothing_else_on_the_screen(monkeypatch):
    usual = enemy_turns(4)
    for type, sentence in list(SENTENCES.items()):
        monkeypatch.setitem(SENTENCES, type, f"Then: {sentence.replace('HP', 'health')}")
    reworded = enemy_turns(4)
    assert any(scene.view.hp < scene.before.hp for scene in usual)
    assert any(scene.view.fight.block < scene.before.fight.block for scene in usual)
    assert any(scene.cursor.at > 0 for scene in usual)
    assert [each._replace(log=()) for each in usual] == [e._replace(log=()) for e in reworded]
    old, new = (
        [(line.plain, line.spans) for line in draw(scenes[-1], *SIZES[0]).picture()]
        for scenes in (usual, reworded)
    )
    news = next(at for at, (text, _) in enumerate(old) if "Enemies' turn" in text)
    assert old[: news + 1] == new[: news + 1]
    assert "Then: " in new[news + 1][0]


def test_a_narrow_card_shows_its_numbers_however_it_is_worded():
    face = face_of(new_card("Iron Wave"))._replace(text="Some other words.")
    area = Area.blank(8, 7)
    draw_card(area, face)
    assert [line.plain.strip("│ ") for line in area.picture()][3:5] == ["5 blk", "5 dmg"]


def test_what_only_the_games_luck_brings():
    for view, moves in rare_decisions():
        scenes, made = explore(cursor.opened(Scene(view)), moves)
        assert made == set(moves)
        for scene in scenes:
            check_drawing(scene, *SIZES[0])
