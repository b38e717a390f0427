"""What the cards played in a fight may have left behind, since a history logs no play."""

from typing import Final

from rulesets.spire.cards.base import can_upgrade, upgraded
from rulesets.spire.characters.base import WATCHER
from rulesets.spire.fight.state import Fight
from rulesets.spire.luck.game_fight import GameFightLuck
from rulesets.spire.powers.monstrous import THIEVERY
from tourney.games.spire.histories import potions
from tourney.games.spire.histories.follower import Follower, card_id
from tourney.games.spire.histories.guesses import THIS_FLOOR
from tourney.games.spire.histories.history import LESSON_LEARNED

_FOREIGN_INFLUENCE: Final = "ForeignInfluence"
_MOST_THEFTS: Final = 3  # by one thief
_GREED_GOLD: Final = (20, 25)
_WISH_GOLD: Final = (25, 30)
_MOST_PLAYS: Final = 3  # of a card that exhausts, since it can be replayed or copied
_KILLS_AFTER_SPLITS: Final = {"Large Slime": 2, "Slime Boss": 4}
# The card, and what can make one during a fight.
_GREED_SOURCES: Final = {
    "HandOfGreed",
    "Toolbox",
    "Jack Of All Trades",
    "Magnetism",
    "Transmutation",
    _FOREIGN_INFLUENCE,
}
# Each play takes three draws, and one more for each repeat that it throws away.
_INFLUENCE_DRAWS: Final = (0, 3, 6, 4, 9, 7, 5, 12, 10, 8)


def allow_for_plays(follower: Follower, fight: Fight) -> None:
    held = [card.id for card in follower.hero.deck] + list(follower.hero.relics)
    follower.seen.may_have_fed = "Feed" in held
    _allow_for_gold(follower, fight, held)
    if LESSON_LEARNED in held:
        _learn_lessons(follower, fight)
    if _FOREIGN_INFLUENCE in held or follower.hero.character == WATCHER:
        _allow_for_influence(follower, fight, _FOREIGN_INFLUENCE in held)


def _allow_for_gold(follower: Follower, fight: Fight, held: list[str]) -> None:
    thefts = {0}
    for enemy in fight.enemies:
        each = enemy.amount(THIEVERY)
        thefts = {lost + each * count for lost in thefts for count in range(_MOST_THEFTS + 1)}
    # The hero's last coins may have gone to one thief, and the rest to another who gave it back.
    if len(fight.enemies) > 1:
        thefts |= {
            follower.hero.gold - lost
            for lost in thefts
            if 0 < lost < follower.hero.gold < max(thefts)
        }
    chances = [_WISH_GOLD] * (_MOST_PLAYS * held.count("Wish"))
    if _GREED_SOURCES.intersection(held) or potions.may_have_drunk(follower, "ColorlessPotion"):
        chances += [_GREED_GOLD] * _most_kills(fight)
    gains = {0}
    for amounts in chances:
        gains |= {gain + gold for gain in gains for gold in amounts}
    follower.seen.fight_gold = {
        earlier + gain - min(lost, follower.hero.gold + before)
        for earlier in follower.seen.fight_gold
        for gain in gains
        for lost in thefts
        for before in (0, gain)
    }


def _most_kills(fight: Fight) -> int:
    return _KILLS_AFTER_SPLITS.get(fight.encounter, len(fight.enemies))


def _learn_lessons(follower: Follower, fight: Fight) -> None:
    """Each kill upgrades a card, by a draw on the stream that then gives a boss's gold."""
    deck, lessons = follower.hero.deck, follower.pending.lessons
    if not follower.history.is_detailed:
        follower.upgrades_are_unknown = True
        follower.deck_guessed_on += (follower.floor.number,)
        if fight.room == "boss":
            for _ in range(follower.guess("lessons", range(_most_kills(fight) + 1), THIS_FLOOR)):
                fight.luck.deck_card_to_upgrade([0])
        return
    # Of two fights on a floor, the file does not say in which they were learned.
    count = len(lessons)
    if follower.pending.fights:
        count = follower.guess("lessons", range(count + 1), THIS_FLOOR)
    for _ in range(count):
        places = [place for place, card in enumerate(deck) if can_upgrade(card)]
        logged = card_id(lessons.pop(0))
        drawn = [fight.luck.deck_card_to_upgrade(places)] if places else []
        follower.compare("deck", [logged], [deck[place].id for place in drawn])
        for place in [place for place in drawn + places if deck[place].id == logged][:1]:
            deck[place] = upgraded(deck[place])


def _allow_for_influence(follower: Follower, fight: Fight, is_held: bool) -> None:
    """Its offers are drawn on the stream of card rewards. Several things can make a copy."""
    assert isinstance(fight.luck, GameFightLuck)
    affects = THIS_FLOOR if follower.floor.offers else ("card offer", "shop", "event outcome")
    for _ in range(follower.guess("influence", _INFLUENCE_DRAWS, affects, not is_held)):
        fight.luck.streams.card.skip()
