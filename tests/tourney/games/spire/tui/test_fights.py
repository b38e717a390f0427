"""Playing cards by number, and telling the things in a fight apart."""

import pytest

from players.judge import Line
from rulesets.spire.fight_view import Monster
from rulesets.spire.narration import new_event
from rulesets.spire.view import Relic
from tests.support.driving import screen_text, until, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import answer_to, asked, make_app, playing, press, put
from tests.tourney.games.spire.tui.sweeping import long_run, text_of
from tourney.games.spire.tui import cursor, lineup
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.cards import draw_card, face_of
from tourney.games.spire.tui.pictures.log import draw_log
from tourney.games.spire.tui.pictures.pages import draw
from tourney.games.spire.tui.scene import Scene
from tourney.results.review.sure_steps import Step
from tourney.tui.play import pacing
from tourney.tui.play.hint import Suggestion

ALONE = views.fighting(["Strike_R", "Defend_R", "Strike_R"], views.FIGHT.fight.monsters[:1])
LICE = views.fighting(
    ["Strike_R"] * 3,
    tuple(Monster("FuzzyLouseNormal", hp, 12, 0, (), "ATTACK", 6, 1) for hp in (3, 12, 12)),
)


@pytest.mark.extended
@pytest.mark.parametrize(
    ("view", "keys", "answer"),
    [
        (ALONE, ["3"], "play 3 at 1"),
        (ALONE, ["p", "enter"], "use potion 1 at 1"),
        (views.FIGHT, ["3"], "play 3"),
        (views.FIGHT, ["2", "2"], "play 2 at 1"),
        (views.FIGHT, ["2", "right", "enter"], "play 2 at 2"),
        (views.FIGHT, ["2", "escape", "1", "1"], "play 1 at 1"),
    ],
)
async def test_a_number_plays_its_card_and_only_asks_where_there_is_a_choice(
    saves, view, keys, answer
):
    async with asked(saves, view) as (pilot, question):
        await pilot.press(*keys[:-1])
        assert answer_to(question) is None
        await pilot.press(keys[-1])
        assert answer_to(question) == answer


@pytest.mark.extended
async def test_a_doubled_enter_plays_one_card_at_any_speed(saves, monkeypatch):
    async with playing(saves, ALONE) as (pilot, made):
        await press(pilot, "enter")
        monkeypatch.setattr(pacing, "DOUBLED_KEY_SECONDS", 3600)
        await press(pilot, "enter", "enter")
        assert made == ["play 1 at 1"]
        await press(pilot, "right", "enter")
        assert made == ["play 1 at 1", "play 2 at 1"]


@pytest.mark.extended
async def test_like_monsters_keep_their_numbers_on_the_board_in_the_log_and_in_hints(saves):
    class Judging:
        async def run(self, _, ruleset, view, seat):
            line = Line(("play 1 at 1",), ("Strike → Red Louse 1",), "kills Red Louse 2", 0)
            return [Suggestion(line, [Step(view, "play 1 at 1")])] * 4

    async with playing(saves, LICE) as (pilot, _):
        app = pilot.app
        await press(pilot, "1", "1")
        assert "Red Louse 2" in screen_text(app).splitlines()[2]
        assert "Red Louse 3" in screen_text(app).splitlines()[2]
        assert "Red Louse 1 dies." in [event.text for event in app.screen.scene.log]
        app.screen.open_hint(app.screen.question, Judging())
        await until_shown(pilot, "Strike → Red Louse 2")
        assert "kills Red Louse 3" in screen_text(app)
        assert screen_text(app).count("Attack 6") == 2
        assert "Hand: Strike(1) Strike(1)" in screen_text(app)
        await press(pilot, "escape", "e", "y")
        await until(pilot, lambda: app.screen.scene.view.fight.turn == 3)
        moves = [event.text for event in app.screen.scene.log if event.kind == "move"]
        assert moves == ["Red Louse 2 uses Bite.", "Red Louse 3 uses Bite."]


@pytest.mark.extended
def test_numbers_follow_the_engines_monsters_and_are_recalled_on_reopening():
    scene, past, kept, arrivals = None, [], 0, 0
    for step, (view, _, events) in enumerate(long_run(2)):
        before = scene
        scene = cursor.carried_over(scene, view, events) if scene else Scene(view)
        past += [(step, event) for event in events]
        assert len(set(scene.monster_names)) == len(scene.monster_names)
        if not (view.fight and before.view.fight):
            continue
        died = [each.target for each in events if each.type in ("die", "leave")]
        stayed = [n for at, n in enumerate(before.monster_names) if at not in died]
        if any(event.type == "appear" for _, event in past[-400:]):
            arrivals += 1
        elif before.view.fight.encounter == view.fight.encounter:
            assert scene.monster_names == stayed
            assert lineup.names(view, lineup.recalled(view, past)[0]) == stayed
            kept += stayed != lineup.names(view)
    assert kept and arrivals


def test_monsters_are_numbered_in_the_step_in_which_they_come():
    def told(before, monsters, *events):
        view = views.fighting([], tuple(Monster(id, 30, 30, 0, (), "ATTACK") for id in monsters))
        return [event.text for event in cursor.carried_over(Scene(before), view, events).log]

    slime, louse = "Acid Slime (M)", "Red Louse"
    splitting = views.fighting([], (Monster("AcidSlime_L", 30, 70, 0, (), "UNKNOWN"),))
    split = [new_event("appear", target=at, target_name=slime) for at in (1, 2)]
    gone = new_event("leave", target=0, target_name="Acid Slime (L)")
    assert told(splitting, ["AcidSlime_M"] * 2, gone, *split)[1:] == [
        f"{slime} 1 appears.",
        f"{slime} 2 appears.",
    ]
    opening = new_event("gain", "Weak", 1, target=1, target_name=louse)
    assert told(views.WAYS, ["FuzzyLouseNormal"] * 2, opening) == [f"{louse} 2 gains 1 Weak."]


def test_a_crowded_hand_gives_names_whole_or_marks_the_cut():
    hand = ["Dagger Throw", "Shrug It Off", "Strike_R", "Strike_R", "Strike_R", "Neutralize"]
    six = text_of(cursor.opened(Scene(views.as_("silent", views.FIGHT, hand))), (80, 21))
    assert all(words in six for words in (" Off ", "Neutralize", "Discard 1.", "Turn 2"))
    assert "Whirl…" in text_of(cursor.opened(Scene(views.CROWD)), (80, 21))


@pytest.mark.parametrize(
    ("id", "shown"),
    [
        ("Eruption", "Eruption 9 damage Wrath"),
        ("FearNoEvil", "Fear No Evil 8 damage Calm?"),
        ("CarveReality", "Carve Reality 6 damage +Smite"),
        ("BattleHymn", "Battle Hymn +Smite per turn"),
        ("Twin Strike", "Twin Strike 5×2 dmg"),
        ("Tantrum+", "Tantrum+ 3×4 dmg Wrath …"),
        ("Whirlwind", "Whirlwind 5×X dmg"),
        ("Auto Shields", "Auto- Shields 11 Block?"),
        ("Headbutt", "Headbutt 9 damage …"),
        ("Entrench", "Entrench Double your Block."),
    ],
)
def test_a_narrow_card_gives_its_effects_in_short(id, shown):
    area = Area.blank(11, 6)
    draw_card(area, face_of(*views.cards(id)))
    assert " ".join(line.plain.strip("│ ") for line in area.picture()[1:-1]).strip() == shown


def test_repeated_hits_and_draws_are_told_as_one():
    hits = [new_event("block", blocked=4), *[new_event("lose hp", amount=4)] * 3]
    log = *hits, new_event("draw", "Bash, Anger"), new_event("draw", "Flex")
    told = "You block 4 damage. You lose 4 HP ×3. You draw Bash, Anger, Flex."
    assert told in text_of(Scene(views.FIGHT, log=log))


@pytest.mark.parametrize(("option", "is_told"), [("Gain 100 gold.", False), ("Pray.", True)])
def test_a_choice_is_left_out_of_the_log_if_its_effect_repeats_it(option, is_told):
    text = text_of(
        Scene(views.FIGHT, log=(new_event("choose", option), new_event("gain", "gold", 100)))
    )
    assert "You gain 100 gold." in text
    assert ("You choose" in text) == is_told


def test_what_several_enemies_gain_is_told_once():
    log = tuple(
        new_event("gain", power, 1, at, target_name=name)
        for power in ("Vulnerable", "Weak")
        for at, name in enumerate(("Bear", "Romeo", "Pointy"))
    )
    text = text_of(Scene(views.FIGHT, log=log))
    assert "Bear, Romeo and Pointy gain 1 Vulnerable. Bear, Romeo and Pointy" in text


def test_a_bronze_orb_names_the_card_that_it_holds():
    orb = Monster(
        "BronzeOrb", 50, 52, 0, views.powers(Stasis=1), "ATTACK", 8, 1, held=views.DECK[8]
    )
    assert "Holds Bash+" in text_of(Scene(views.fighting(["Strike_R"], (orb,))))


def test_cards_keep_their_live_numbers_in_a_pick_from_the_hand():
    for view in (views.FIGHT, views.EXHAUSTING):
        assert "Deal 12 damage." in text_of(Scene(view), (140, 38))


def test_every_relic_with_a_counter_is_in_sight():
    counting = ("Pen Nib", "Nunchaku", "Incense Burner", "Happy Flower", "InkBottle", "Sundial")
    plain = [relic for relic in views.CROWD.relics if relic.id not in counting]
    relics = (*plain, *[Relic(id, count) for count, id in enumerate(counting)])
    line = text_of(Scene(views.FIGHT._replace(relics=relics))).splitlines()[1]
    assert [label.split(" +")[0].split()[-1] for label in line.split(" · ")[:6]] == list("012345")


def test_a_relic_with_no_charges_left_gives_up_its_place():
    relics = Relic("Matryoshka", 0), Relic("Anchor"), Relic("Pen Nib", 0)
    line = text_of(Scene(views.FIGHT._replace(relics=relics))).splitlines()[1]
    assert line.startswith(" Pen Nib (0) · Matryoshka (0) · Anchor")


@pytest.mark.parametrize("width", range(30, 50, 4))
def test_a_cut_log_starts_at_a_sentence(width):
    log = tuple(new_event("lose hp", amount=n) for n in range(1, 20))
    area = Area.blank(width, 3)
    draw_log(area, Scene(views.FIGHT, log=log, fresh=len(log)))
    assert area.picture()[0].plain.startswith("You")


def test_an_intent_is_told_from_a_power_without_colour():
    lines = draw(Scene(views.FIGHT), 80, 22).picture()

    def is_reversed(text):
        line = next(line for line in lines if text in line.plain)
        at = line.plain.index(text)
        return any("reverse" in style for start, end, style in line.spans if start <= at < end)

    assert is_reversed("Attack 11")
    assert not is_reversed("Ritual 3")


def test_a_log_with_room_gives_each_effect_a_line():
    log = new_event("play", "Defend"), new_event("gain block", amount=5), new_event("draw", "Bash")
    lines = text_of(Scene(views.FIGHT, log=log), (140, 38)).splitlines()
    told = [line[104:-1].rstrip() for line in lines[3:6]]
    assert told == ["You play Defend.", "  You gain 5 Block.", "  You draw Bash."]


@pytest.mark.extended
async def test_hovering_shows_what_inspect_would(saves):
    app, plan = make_app(saves)
    app.TOOLTIP_DELAY = 0.01
    async with app.run_test(size=(80, 24), tooltips=True) as pilot:
        await put(pilot, plan, views.FIGHT)
        await pilot.hover(offset=(35, 4))
        await until_shown(pilot, "Jaw Worm: 26 of 42 HP.")
        assert "Vulnerable 2: Takes 50% more" in screen_text(app)
