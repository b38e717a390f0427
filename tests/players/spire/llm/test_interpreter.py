import re
from itertools import islice

import pytest

from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, move
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight_view import Monster, Pick, Power
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Node, Odds, Option, Relic, View
from tests.players.spire.llm.playing import Scripted, fight, positions

ANY_NAME = re.compile(
    "|".join(rf"\b{re.escape(kind.name)}s?\b" for kind in found_by(IRONCLAD, CARDS).values())
)
UNRELATED = re.compile("Shelled Parasite|Mark of Pain|Flex Potion")


def screen(name, context, *options, **changes):
    """With none of the fields that have a default."""
    view = View(context, name, 1, 3, 50, 80, 99, (new_card("Bash"),), (), (None,), options)
    return view._replace(**changes), [*[move(CHOOSE, at) for at in range(len(options))], DONE]


def test_a_fight_is_told_with_live_numbers_and_texts():
    worm = Monster("JawWorm", 30, 42, 6, (Power("Vulnerable", 2),), "ATTACK_DEFEND", 7, 1)
    position = fight(
        ("Strike_R", "Bludgeon"),
        (worm, "Cultist"),
        energy=2,
        powers=(Power("Strength", 2),),
        draw=("Carnage",),
        relics=(Relic("Pen Nib", 4),),
        potions=("Fire Potion", None),
    )
    prompt = Scripted().prompt(*position)
    for fact in (
        "70/80 HP, 99 gold",
        "2 energy",
        "Jaw Worm: 30/42 HP, 6 Block. Intent: attack for 7 and block.",
        "1. Strike (attack, cost 1): Deal 8 damage. Its hits deal 12 to Jaw Worm.",
        "Deal 34 damage. Its hits deal 51 to Jaw Worm. Not playable now",
        "Draw pile: Carnage",
        "Ethereal: It is exhausted",
        f"Pen Nib (counter 4): {RELICS['Pen Nib'].text}",
        POTIONS["Fire Potion"].text(20),
        POWERS["Vulnerable"].text(2),
        "] use Fire Potion on Cultist",
    ):
        assert fact in prompt


def test_what_a_person_cannot_see_changes_nothing():
    piles = (("Bash", "Anger"), ("Anger", "Bash"))
    one, other = (fight(("Strike_R",), draw=draw) for draw in piles)
    assert Scripted().prompt(*one) == Scripted().prompt(other[0]._replace(odds=Odds(-9)), other[1])
    seeing = fight(("Strike_R",), draw=piles[0], relics=(Relic("Frozen Eye"),))
    assert "next card first: Bash, Anger" in Scripted().prompt(*seeing)
    assert "Intent: hidden" in Scripted().prompt(*fight(("Strike_R",), [Monster("Cultist", 9, 9)]))


def test_the_map_holds_only_what_can_be_reached():
    nodes = (
        *(Node(1, 0, "monster", (0, 1)), Node(1, 5, "monster", (5,))),
        *(Node(2, 0, "shop", (0,)), Node(2, 1, "elite", (0,), True), Node(2, 5, "chest", (5,))),
        *(Node(3, 0, "rest", (3,)), Node(3, 5, "unknown", (3,)), Node(4, 3, "boss")),
    )
    position = screen("rest", "rest", Option("rest", "smith"), map=nodes, path=(0,))
    assert ":\n1 shop>1, 2 burning elite>1\n1 rest>4\nYou" in Scripted().prompt(*position)


@pytest.mark.parametrize(
    ("position", "action"),
    [
        (screen("map", "map", Option("node", node=Node(1, 2, "shop"))), "go to shop in column 3"),
        (screen("event", "event", Option("event", "Pray"), event="Unheard of"), "choose 1: Pray"),
        (screen("chest", "reward", Option("open")), "open chest"),
        (screen("shop", "shop", Option("removal", price=75)), "buy card removal"),
        (
            screen(
                "pick", "event", Option("card", card=new_card("Bash")), pick=Pick("", "deck", 0, 1)
            ),
            "pick Bash",
        ),
    ],
)
def test_a_view_with_defaults_is_enough(position, action):
    agent = Scripted(f"Answer: {action}", agent="memory", command="parse", retries=0)
    assert agent.player.choose(*position) is move(CHOOSE, 0)


def test_hidden_names_appear_nowhere_in_a_run():
    hidden = Scripted(agent="memory", memory=2, hide_names=True)
    for position in islice(positions([5]), 0, 500, 4):
        assert not ANY_NAME.findall(UNRELATED.sub("", hidden.prompt(*position)))


def test_hidden_names_appear_in_no_text():
    everything = (
        [Option("card", card=new_card(id)) for id in found_by(IRONCLAD, CARDS)]
        + [Option("relic", id) for id in found_by(IRONCLAD, RELICS)]
        + [Option("potion", id) for id in found_by(IRONCLAD, POTIONS)]
    )
    powers = tuple(Power(id, 1) for id in POWERS)
    view, actions = screen("pick", "fight", *everything, pick=Pick("copy", "hand", 1, 1, "Bash"))
    view = view._replace(fight=fight(["Bash"])[0].fight._replace(powers=powers))
    plain, hidden = (Scripted(hide_names=hide).prompt(view, actions) for hide in (False, True))
    assert len(set(ANY_NAME.findall(plain))) >= len(found_by(IRONCLAD, CARDS)) - 1
    assert not ANY_NAME.findall(UNRELATED.sub("", hidden))
    assert "Sadistic" not in hidden


def test_codes_last_a_run_and_show_which_cards_are_strikes():
    def codes(agent):
        prompt = agent.prompt(*fight(("Strike_R", "Twin Strike", "Bash+")))
        return re.findall(r"\] play (\S+) on", prompt)

    agent = Scripted(agent="modular", hide_names=True)
    strike, twin, bash = codes(agent)
    assert twin.endswith(f"-{strike}") and bash.endswith("+")
    assert f"{bash[:-1]} (attack" in agent.prompt(*screen("chest", "reward", Option("open")))
    assert codes(Scripted(hide_names=True, seed=1)) != [strike, twin, bash]


def test_no_call_is_made_without_a_real_choice():
    agent = Scripted()
    view, actions = fight(("Wound",), potions=("FairyPotion",))
    assert len(actions) == 2 and agent.prompt(view, actions) == ""
    strikes = [Option("card", card=new_card("Strike_R")._replace(uid=uid)) for uid in (1, 2)]
    view, actions = screen("pick", "rest", *strikes, pick=Pick("upgrade", "deck", 1, 1))
    assert agent.prompt(view, actions[:-1]) == ""
    offer = Option("potion", "Block Potion", enabled=False)
    view, _ = screen("rewards", "reward", offer, potions=("Fire Potion",))
    assert "discard Fire Potion" in agent.prompt(view, [DONE, move(DISCARD_POTION, 0)])
