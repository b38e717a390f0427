from itertools import islice

import pytest

from players.base import FaultError
from players.llm.choices import label_of
from players.spire.chance import sensible_actions
from players.spire.llm.command import Commands, UnparsedError, final_words
from players.spire.llm.names import CardNames
from players.spire.llm.orders import order_of, orders_of
from rulesets.rng import stream
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from tests.players.spire.llm.playing import Scripted, fight, positions

HAND = ("Strike_R", "Defend_R", "Strike_R", "Bash+", "Twin Strike", "Bludgeon", "J.A.X.")
CROWD = ("Cultist", "FuzzyLouseNormal", "FuzzyLouseNormal", "AcidSlime_M")


def read(reply, position=None, names=None):
    """The move's text form, or the kind of fault; `unparsed` is what goes on to a model."""
    view, actions = position or fight(HAND, CROWD, energy=2, potions=("Fire Potion", None))
    names = names or CardNames()
    orders = orders_of(view, sensible_actions(view, actions), names)
    try:
        return Commands(view, orders, names).parse(final_words(reply)).text
    except FaultError as fault:
        return "unparsed" if isinstance(fault, UnparsedError) else fault.kind


@pytest.mark.parametrize("count", [1000, pytest.param(30_000, marks=pytest.mark.slow)])
@pytest.mark.extended
def test_every_listed_action_parses_back(count):
    screens = set()
    for at, (view, actions) in enumerate(islice(positions(range(100, 10_000)), count)):
        screens.add(view.screen)
        names = CardNames(stream(at) if at % 8 == 0 else None)
        orders = orders_of(view, actions, names)
        commands = Commands(view, orders, names)
        for place, order in enumerate(orders):
            line = f"[{label_of(place)}] {order.phrase}"
            marker = "Answer: " * (at % 2)
            for reply in (marker + order.phrase, marker + line):
                assert commands.parse(final_words(reply)) is order.move, reply
        twin = commands.parse(final_words(actions[at % len(actions)].text))
        assert (
            order_of(view, twin, names)[1:] == order_of(view, actions[at % len(actions)], names)[1:]
        )
    assert screens == {
        "fight",
        "pick",
        "map",
        "rewards",
        "boss relic",
        "chest",
        "shop",
        "rest",
        "event",
    }


def test_every_card_parses_back():
    for id in found_by(IRONCLAD, CARDS):
        view, actions = fight((id, f"{id}+" if CARDS[id].most_upgrades else id), energy=9)
        for order in orders_of(view, actions, CardNames()):
            for reply in (order.phrase, f"Answer: I will {order.phrase}."):
                assert read(reply, (view, actions)) == order.move.text


@pytest.mark.parametrize(
    ("reply", "meant"),
    [
        ("play Strike on the Cultist", "play 1 at 1"),
        ("Defend is weak here. I'll play Strike on the Cultist.", "play 1 at 1"),
        ("**Final answer:** Use my twin strike against the slime!", "play 5 at 4"),
        ("You decide to play Strike on Red Louse 2.", "play 1 at 2"),
        ("Answer: play Bash at Red Louse 3", "play 4 at 3"),
        ("Answer: strike on enemy 2", "play 1 at 2"),
        ("Answer: play Strike on Acid Slime (M), because it is about to split", "play 1 at 4"),
        ("Answer:\nplay Defend on myself", "play 2"),
        ("Answer: play J.A.X. to gain Strength", "play 7"),
        ("Answer: throw the Fire Potion at the Cultist", "use potion 1 at 1"),
        ("Answer: play 3 at 2", "play 1 at 2"),
        ("Answer: End my turn.", "end turn"),
        ('{"answer": "play Defend"}', "play 2"),
        ("Answer: [B]", "play 1 at 2"),
        ("Answer: play Defend\nNo, wait.\nAnswer: end turn", "end turn"),
        # Ambiguous: a model could only guess too.
        ("Answer: play Strike", "unreadable"),
        ("Answer: play Strike on the Louse", "unreadable"),
        ("Answer: [A] play Defend", "unreadable"),
        ("I could:\n- play Defend\n- end turn", "unreadable"),
        ("", "unreadable"),
        # Clear, and not possible.
        ("I might play Defend.\nAnswer: play Bludgeon on the Cultist", "illegal"),
        ("play Defend\nAnswer: play Whirlwind", "illegal"),
        ("Answer: play Strike on the Jaw Worm", "illegal"),
        ("Answer: play Strike+ on the Cultist", "illegal"),
        ("Answer: play Perfected Strike on the Cultist", "illegal"),
        ("Answer: discard Fire Potion", "illegal"),
        ("Answer: play 9", "illegal"),
        ("Answer: [ZZ]", "illegal"),
        # Never read as the move that they mention.
        ("Play Defend. Hmm, too slow.", "unparsed"),
        ("Play Defend?", "unparsed"),
        ("Answer: do not play Defend", "unparsed"),
        ("Answer: play Defend, or maybe something else", "unparsed"),
        ("Answer: play Defend. Better still, end turn", "unparsed"),
        ("Answer: play Defend\nActually that loses.", "unparsed"),
        ("Answer: play Strike on the weakest one", "unparsed"),
    ],
)
def test_a_reply_is_read_as_its_final_answer(reply, meant):
    assert read(reply) == meant


def test_copies_that_differ_are_told_apart():
    free = new_card("Strike_R")._replace(turn_cost=0)
    position = fight(("Strike_R", free, "Strike_R", "Strike_R+"))
    phrases = [order.phrase for order in orders_of(*position, CardNames())]
    assert phrases == [
        "play Strike #1 on Cultist",
        "play Strike #2 on Cultist",
        "play Strike+ on Cultist",
        "end turn",
    ]
    assert read("play Strike #2", position) == "play 2 at 1"
    assert read("play Strike", position) == "unreadable"
    assert read("play Strike+", position) == "play 4 at 1"


def test_an_unaffordable_card_is_not_read_as_its_upgrade():
    assert read("play Entrench", fight(("Entrench", "Entrench+"), energy=1)) == "illegal"


def test_a_hidden_name_is_not_understood():
    assert read("Answer: play Defend", names=CardNames(stream(1))) == "unparsed"


def test_a_model_translates_only_the_answer_and_only_when_parsing_fails():
    position = fight(("Strike_R", "Defend_R"))
    agent = Scripted("Answer: play Defend", "SECRET musing.\nAnswer: raise my guard", "Answer: [B]")
    assert (agent.player.choose(*position).text, len(agent.requests)) == ("play 2", 1)
    assert (agent.player.choose(*position).text, len(agent.requests)) == ("play 2", 3)
    sent = str(agent.requests[-1].messages)
    assert "raise my guard" in sent and "SECRET" not in sent
    assert agent.faults == []


@pytest.mark.parametrize(
    ("command", "replies", "move", "faults"),
    [
        ("model", ["Answer: play Defend", "Answer: [C]"], "end turn", []),
        ("parse", ["Answer: raise my guard", "Answer: end turn"], "end turn", ["unreadable"]),
        ("auto", ["Answer: dance", "Answer: [D]", "Answer: play Defend"], "play 2", ["unreadable"]),
        ("auto", ["Answer: play Bash", "Answer: play Defend"], "play 2", ["illegal"]),
    ],
)
def test_the_command_setting_decides_who_reads(command, replies, move, faults):
    agent = Scripted(*replies, command=command)
    assert agent.player.choose(*fight(("Strike_R", "Defend_R"))).text == move
    assert (len(agent.requests), agent.faults) == (len(replies), faults)
