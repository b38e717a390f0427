"""Every monster and event has art of its own, and it shows."""

import re
from collections import Counter
from itertools import combinations

import pytest

from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.events import EVENTS
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.run.acts import ACTS
from rulesets.spire.view import Option
from tests.tourney.games.spire.tui.sweeping import text_of
from tests.tourney.games.spire.tui.views import EVENT, meeting
from tourney.games.spire.tui import cursor
from tourney.games.spire.tui.pictures import sprites
from tourney.games.spire.tui.scene import Scene

CREATURES = sprites.gallery("creatures")
SMALL, LARGE = (80, 21), (140, 38)


def shown(view, size):
    return text_of(cursor.opened(Scene(view)), size)


def holds(text, pixels):
    return all(line.plain.strip() in text for line in sprites.painted(pixels))


def outline(pixels):
    return tuple(line.plain for line in sprites.painted(pixels, "white"))


def main_colour(id):
    pixels = "".join(row for each in CREATURES[id].drawings for row in each)
    return Counter(pixels.replace(sprites.EMPTY, "")).most_common(1)[0][0]


def test_there_is_art_for_each_creature_and_event_and_for_nothing_else():
    assert set(CREATURES) == {*MONSTERS, *(each.name for each in CHARACTERS.values())}
    assert set(sprites.gallery("events")) == set(EVENTS)


@pytest.mark.parametrize("name", ["creatures", "events", "rooms"])
def test_no_two_drawings_look_alike_even_without_colour(name):
    drawings = [(id, each) for id, art in sprites.gallery(name).items() for each in art.drawings]
    outlines = [(id, outline(pixels)) for id, pixels in drawings]
    assert [(a[0], b[0]) for a, b in combinations(outlines, 2) if a[1] == b[1]] == []
    for id, pixels in drawings:
        assert set("".join(pixels)) <= {*sprites.COLOURS, sprites.EMPTY}, id


def test_monsters_that_come_in_company_have_a_figure_for_a_narrow_box():
    for name, encounter in ENCOUNTERS.items():
        if len(meeting(name).fight.monsters) > 1:
            assert [
                id for id in encounter.possible_monsters() if not sprites.figure(id, 6, 3)
            ] == []


def test_each_event_has_a_scene_of_its_own():
    scenes = {art.scene for art in sprites.gallery("events").values()}
    assert len(scenes - {""}) == len(EVENTS)


def test_a_monster_that_is_named_for_a_colour_has_it():
    letters = {"Red": "r", "Green": "g", "Blue": "b"}
    named = {id: letters.get(kind.name.split()[0]) for id, kind in MONSTERS.items()}
    wanted = {id: letter for id, letter in named.items() if letter}
    assert {id: main_colour(id) for id in wanted} == wanted
    assert len(wanted) == 4


def test_bosses_are_drawn_largest_and_elites_next():
    def height(id):
        return len(sprites.figure(id, 100, 100))

    for act in ACTS.values():
        for names, wanted in ((act.bosses, 8), (act.elites, 6), (act.weak[:1], 4)):
            for name in names:
                assert max(map(height, ENCOUNTERS[name].possible_monsters())) == wanted, name


@pytest.mark.parametrize(("size", "drawing"), [(SMALL, 1), (LARGE, 2)])
def test_a_boss_is_as_large_as_the_terminal_allows(size, drawing):
    assert holds(shown(meeting("Hexaghost"), size), CREATURES["Hexaghost"].drawings[drawing])


@pytest.mark.parametrize("encounter", ["3 Louse", "Gremlin Gang", "Lots of Slimes", "3 Sentries"])
def test_a_crowd_has_figures_on_a_small_terminal(encounter):
    view = meeting(encounter)
    text = shown(view, SMALL)
    for monster in view.fight.monsters:
        assert holds(text, CREATURES[monster.id].drawings[0]), monster.id


@pytest.mark.extended
@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_each_event_shows_its_picture_and_all_of_its_scene(size):
    for id, art in sprites.gallery("events").items():
        text = shown(EVENT._replace(event=id), size)
        assert holds(text, sprites.doubled(art.drawings[0]) if size == LARGE else art.drawings[0])
        assert all(word in text for word in art.scene.split()), id


def test_many_options_leave_room_for_the_picture():
    options = tuple(Option("event", str(n), f"Choice {n}.") for n in range(7))
    for count in (4, 5, 7):
        text = shown(EVENT._replace(options=options[:count]), SMALL)
        assert f"Choice {count - 1}." in text
        assert holds(text, sprites.gallery("events")[EVENT.event].drawings[0])


@pytest.mark.parametrize("encounter", ["3 Sentries", "Cultist and Chosen", "Gremlin Gang"])
def test_no_figure_touches_the_words_beside_it(encounter):
    assert re.findall(r".{12}\w[▀▄█]", shown(meeting(encounter), SMALL)) == []
