"""What a model is told, and may say, as the Silent, the Defect and the Watcher."""

import re
from itertools import islice

import pytest

from players.spire.chance import sensible_actions
from players.spire.llm.command import Commands, final_words
from players.spire.llm.names import CardNames
from players.spire.llm.orders import orders_of
from rulesets.rng import stream
from rulesets.spire.actions import CHOOSE, DONE, move
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.cards.keywords import keywords_in
from rulesets.spire.fight_view import Monster, Orb, Pick, Power
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Option, Relic, View
from tests.players.spire.llm.playing import Scripted, fight, positions, race
from tests.support.llm_games import standing
from tests.support.model_server import Server
from tourney.results.verify import verify

OTHERS = ("silent", "defect", "watcher")
REAL_CARDS = [kind for kind in CARDS.values() if not kind.is_option]
SHARD = (Relic("PrismaticShard"),)


def staged(character, hand, *monsters, relics=(), potions=(None,), **changes):
    view, actions = fight(
        hand, monsters or ("Cultist",), character=character, relics=relics, potions=potions
    )
    return view._replace(fight=view.fight._replace(**changes)), actions


def picking(pick, *ids):
    view, _ = staged("watcher", ["Strike_P"])
    options = tuple(Option("card", card=new_card(id)._replace(uid=at)) for at, id in enumerate(ids))
    actions = [move(CHOOSE, at) for at in range(len(ids))] + [DONE] * (not pick.least)
    return view._replace(screen="pick", pick=pick, options=options), actions


def answered(reply, position, **settings):
    agent = Scripted(f"Answer: {reply}", command="parse", **settings)
    played = agent.player.choose(*position)
    return agent.faults[0] if agent.faults else played.text


@pytest.mark.parametrize(
    ("character", "told"),
    [("ironclad", []), ("silent", ["Poison"]), ("defect", ["Frost"]), ("watcher", ["Wrath"])],
)
def test_the_rules_name_the_character_and_only_its_mechanics(character, told):
    agent = Scripted()
    agent.prompt(*staged(character, ["Finesse"]))
    rules = agent.requests[0].messages[0].content
    assert f"Slay the Spire as the {character.title()}." in rules
    assert [word for word in ("Poison", "Frost", "Wrath") if word in rules] == told


def test_an_edited_template_is_told_the_character_and_needs_no_new_lines(tmp_path):
    (tmp_path / "rules.jinja").write_text("Be the {{ character }}.")
    (tmp_path / "state.jinja").write_text("{{ fight.powers | join }}")
    prompt = Scripted(prompts=str(tmp_path)).prompt(*staged("watcher", ["Finesse"], stance="Calm"))
    assert prompt.startswith("Be the Watcher.\nAs the Watcher:") and "Stance: Calm." in prompt


def test_orbs_have_their_live_numbers():
    orbs = (Orb("Dark", 20), Orb("Frost"), Orb("Plasma"))
    position = staged("defect", ["Barrage"], orbs=orbs, orb_slots=4, powers=(Power("Focus", 2),))
    prompt = Scripted().prompt(*position)
    assert (
        "Orb slots: 3 of 4 filled. Oldest first, with Focus counted: Dark (stores 8 more each turn,"
        " deals 20 when evoked); Frost (4 Block each turn, 7 when evoked); Plasma (1 energy each"
        " turn, 2 when evoked)."
    ) in prompt
    assert "Hits now: 3." in prompt and prompt.count("\nFrost: ") == 1


def test_a_stance_known_cards_and_what_cards_depend_on_are_told():
    view, actions = fight(
        ("FollowUp", "Underhanded Strike", new_card("Strike_P")._replace(retained=True)),
        (Monster("Cultist", 40, 40, powers=(Power("Poison", 7),)),),
        draw=("Eruption", "Vigilance"),
        powers=(Power("Mantra", 6),),
        character="watcher",
    )
    seen = view.fight._replace(
        stance="Wrath",
        draw_top=view.fight.draw[1:],
        last_played="attack",
        discarded=2,
        next_turn_cards=(new_card("Bane"),),
    )
    prompt = Scripted().prompt(view._replace(fight=seen), actions)
    for fact in (
        "Stance: Wrath.",
        "Mantra 6: ",
        "Poison 7: ",
        "Strike (attack, cost 1, retained this turn): Deal 12 damage.",
        "known to be at the top, in drawing order: Vigilance\n",
        "Type of the last card played: attack.",
        "Cards discarded this turn: 2.",
        "To be copied next turn: Bane.",
    ):
        assert fact in prompt


def test_another_colours_mechanics_are_explained_where_they_turn_up():
    position = staged("ironclad", ["Prostrate", "Zap"], relics=SHARD, orb_slots=1, stance="Calm")
    prompt = Scripted().prompt(*position)
    for word in ("Mantra", "Divinity", "Channel", "Evoke", "Lightning", "Calm"):
        assert f"\n{word}: " in prompt
    assert "Frost" not in prompt
    assert keywords_in("Becomes Dark Embrace+") == []


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("discard Strike", "choose 1"),
        ("discard Strike #1", "choose 1"),
        ("discard Strike #4", "choose 4"),
        ("discard Eruption", "choose 3"),
        ("keep all", "done"),
        ("discard Vigilance", "illegal"),
    ],
)
def test_scrying_tells_like_cards_apart_by_their_places(reply, meant):
    scry = Pick("scry", "draw top", 0, 4, "Scry")
    position = picking(scry, "Strike_P", "Strike_P", "Eruption", "Strike_P")
    assert answered(reply, position) == meant


@pytest.mark.parametrize(
    ("pick", "id", "told"),
    [
        (Pick("retain", "hand", 0, 1, "Retain Cards"), "Bane", "[A] retain Bane"),
        (Pick("discard", "hand", 1, 1, "Tools Of The Trade"), "Bane", "Tools of the Trade: Pick"),
        (Pick("play", "draw", 1, 1, "Omniscience"), "Bane", "[A] play Bane"),
        (Pick("choose", "offer", 1, 1, "Wish"), "LiveForever", "1. Live Forever: Gain 6 Plated"),
    ],
)
def test_the_new_picks_say_what_they_are_for(pick, id, told):
    assert told in Scripted().prompt(*picking(pick, id, "Eruption"))


def test_a_name_means_the_heros_own_card_or_one_that_is_not_on_offer():
    position = staged("silent", ["Defend_G", "Strike_G"])
    assert answered("I'll play my Strike", position) == "play 2 at 1"
    assert answered("play Zap", position) == answered("use Poison Potion", position) == "illegal"
    options = (Option("event", "Pray", "Gain 100 gold."), Option("event", "Leave", "Leave."))
    shrine = View("event", "event", 1, 3, 50, 80, 99, (), (), (None,), options, character="watcher")
    assert answered("pick Pray", (shrine, [move(CHOOSE, 0), move(CHOOSE, 1)])) == "unreadable"


@pytest.mark.extended
def test_hidden_names_appear_in_no_text_of_any_colour():
    everything = (
        *[Option("card", card=new_card(id)) for id in CARDS],
        *[Option("relic", id) for id in RELICS],
        *[Option("potion", id) for id in POTIONS],
    )
    powers = tuple(Power(id, 1) for id in POWERS)
    view, _ = staged("watcher", ["Strike_P"], powers=powers)
    view = view._replace(screen="pick", pick=Pick("copy", "hand", 0, 1))
    screens = [everything[at : at + 25] for at in range(0, len(everything), 25)]
    plain, hidden = (
        "\n".join(
            agent.prompt(view._replace(options=each), [move(CHOOSE, 0), DONE]) for each in screens
        )
        for agent in (Scripted(), Scripted(hide_names=True))
    )
    any_name = re.compile("|".join(rf"(?<!\w){re.escape(e.name)}s?(?!\w)" for e in REAL_CARDS))
    unrelated = "Shelled Parasite|Mark of Pain|Flex Potion|Distilled Chaos|Essence of Darkness"
    unrelated += "|Fusion Hammer|Runic Capacitor"
    assert all(kind.name in plain for kind in REAL_CARDS)
    assert not any_name.findall(re.sub(unrelated, "", hidden))
    assert not re.findall("Electro|Heatsink|Phantasmal|Thousand Cuts|Blasphem|Deva", hidden)
    assert "Enter Wrath" in hidden and "Fusion Hammer" in hidden


def test_the_ironclads_codes_stay_and_others_are_hidden_only_where_they_can_turn_up():
    plain, mixed = (staged("ironclad", ["Bash"], relics=relics)[0] for relics in ((), SHARD))
    names = CardNames(stream(0))
    assert names.at(plain).shown("Bash, 1 Buffer") == "C124, 1 Buffer"
    assert re.fullmatch(r"C124, 1 C\d+", names.at(mixed).shown("Bash, 1 Buffer"))
    wide = names.at(mixed)
    assert wide.shown("Thunder Strike").endswith(f"-{wide.shown('Strike')}")
    assert len(set(wide.every())) == len({kind.name for kind in REAL_CARDS})


def test_a_potion_that_is_named_after_a_hidden_card_can_be_said_back():
    position = staged("watcher", ["Strike_P"], potions=("BottledMiracle",))
    (listed,) = re.findall(r"use Bottled C\d+", Scripted(hide_names=True).prompt(*position))
    assert answered(listed, position, hide_names=True) == "use potion 1"


@pytest.mark.extended
@pytest.mark.parametrize("character", OTHERS)
def test_every_listed_action_parses_back(character):
    for at, (view, actions) in enumerate(
        islice(positions(range(9), 0.3, character=character), 600)
    ):
        names = CardNames(stream(at) if at % 8 == 0 else None).at(view)
        orders = orders_of(view, sensible_actions(view, actions), names)
        commands = Commands(view, orders, names)
        for order in orders:
            assert commands.parse(final_words(f"Answer: {order.phrase}")) is order.move


@pytest.mark.extended
def test_every_card_can_be_played_by_its_name_with_a_reason_after_it():
    for kind in REAL_CARDS:
        view, actions = fight([kind.id], energy=9, character="watcher")
        names = CardNames().at(view)
        orders = orders_of(view, actions, names)
        for order in orders[:-1]:
            reply = final_words(f"Answer: I'll play {kind.name}, because it is best")
            assert Commands(view, orders, names).parse(reply) is order.move, kind.id


@pytest.mark.extended
@pytest.mark.parametrize("character", OTHERS)
def test_a_model_finishes_a_run(character, store, saves):
    def first_in_words(seen):
        return f"Answer: {seen.options[0].partition(' ')[2]}"

    with Server(then=first_in_words) as server:
        table = server.player(agent="memory", command="parse", hide_names=character != "silent")
        assert race(store, saves, {"llm": table}, character=character).finished
    assert f"as the {character.title()}" in server.requests[-1].body["messages"][0]["content"]
    assert verify(store).problems == [] and standing(store).faults == 0
