from collections import Counter

from tests.players.spire.racing import seated
from tests.rulesets.spire.run.staging import near, room, win

BELT = ["Fire Potion", "Block Potion", "Swift Potion"]


def answers(game, times=600):
    player = seated("random")
    return Counter(player.choose(game.view(), game.legal_actions()).text for _ in range(times))


def test_it_is_uniform_over_all_but_throwing_potions_away():
    game = room("monster", potions=BELT)
    counts = answers(game)
    assert set(counts) == {each.text for each in game.legal_actions() if "discard" not in each.text}
    assert all(near(count, 600, 1 / len(counts)) for count in counts.values())


def test_it_throws_one_away_only_where_that_makes_room():
    def discards(game):
        return any("discard" in text for text in answers(game, 100))

    assert discards(win(room("monster", potions=BELT, relics=["White Beast Statue"])))
    assert not discards(win(room("monster", potions=BELT[:2], relics=["White Beast Statue"])))
    assert not discards(room("shop", potions=BELT, gold=0))
    assert not discards(room("shop", potions=BELT, gold=500, relics=["Sozu"]))
