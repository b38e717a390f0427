"""Picking cards from the deck, or from an event's offer, where a history may not say which."""

from collections import Counter
from typing import Final

from rulesets.spire.actions import DONE
from rulesets.spire.fight_view import Card, Pick
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.deck import rarity_of
from tourney.games.spire.histories.differences import Kind
from tourney.games.spire.histories.follower import Follower, card_id, card_text, without
from tourney.games.spire.histories.guesses import OF_DECK
from tourney.games.spire.histories.history import offered

_USUALLY_REMOVED: Final = ("curse", "basic")


def follow_pick(follower: Follower) -> None:
    pick = follower.run.screens[-1].pick
    assert pick is not None
    cards = [option.card for option in follower.options if option.card is not None]
    if pick.source == "offer":
        _match_offer(follower, cards)
    by_relic = pick.cause in RELICS and follower.floor.room != "rest"
    logged = [] if by_relic else follower.pending.picks.get(pick.purpose, [])
    places = _logged_places(follower, pick, cards, logged.pop(0)) if logged else []
    if not places and not pick.least:
        follower.game.apply(DONE)
        return
    places = _unlike(cards, places or _likely_places(follower, pick, cards))
    if pick.purpose != "bottle" and len(places) > 1:
        follower.deck_guessed_on += (follower.floor.number,)
    follower.choose(follower.guess(pick.purpose, places, OF_DECK, pick.purpose == "bottle"))


def _match_offer(follower: Follower, cards: list[Card]) -> None:
    """Some files list The Library's cards as an offer."""
    ours = sorted(map(card_text, cards))
    follower.seen.offers.append(ours)
    for choice in follower.pending.offers.copy():
        picked = [card_id(card) for card in without(ours, choice.not_picked)]
        if picked == [card_id(choice.picked)] and len(offered(choice)) == len(ours):
            follower.matched("card offer")
            follower.pending.offers.remove(choice)


def _logged_places(follower: Follower, pick: Pick, cards: list[Card], logged: str) -> list[int]:
    # Shops and rest sites log a card's upgrades, and events do not.
    is_exact = follower.floor.room in ("shop", "rest") or "+" in logged
    if follower.upgrades_are_unknown and logged not in map(card_text, cards):
        is_exact, logged = False, card_id(logged)
        if pick.purpose == "upgrade" and any(card.id == logged for card in follower.hero.deck):
            return [0]  # a random upgrade has fallen on it here, and on another in the real game
    texts = [card_text(card) if is_exact else card.id for card in cards]
    kind: Kind = "deck" if pick.source == "deck" else "event outcome"
    follower.check(kind, logged in texts, f"{pick.purpose} {logged}", "no such card to pick")
    places = [place for place, text in enumerate(texts) if text == logged]
    sign = -1 if pick.purpose == "duplicate" else 1
    return sorted(places, key=lambda place: sign * cards[place].upgrades)


def _likely_places(follower: Follower, pick: Pick, cards: list[Card]) -> list[int]:
    spare = spare_cards(follower)
    spare.subtract(card.id for card in pick.picked)
    lost = _lost_later(follower)

    def unlikeliness(place: int) -> tuple[int, ...]:
        card = cards[place]
        if pick.purpose == "upgrade":  # by Neow, and the character's own basic cards are last
            return (-place,)
        if pick.purpose == "bottle":  # a bottled card can seldom be removed
            return (lost[card.id], rarity_of(card) == "basic", -card.upgrades)
        if pick.purpose == "duplicate":
            return (spare[card.id], -card.upgrades)
        return (spare[card.id] <= 0, rarity_of(card) not in _USUALLY_REMOVED, card.upgrades)

    return sorted(range(len(cards)), key=unlikeliness)


def _unlike(cards: list[Card], places: list[int]) -> list[int]:
    """One of each row of equal cards, among which it makes no difference which is picked."""
    bare = [card._replace(uid=0) for card in cards]
    return [place for place in places if place == 0 or bare[place] != bare[place - 1]]


def spare_cards(follower: Follower) -> Counter[str]:
    """By id, how many more cards the logged changes would leave than the final deck has."""
    spare = Counter(card.id for card in follower.hero.deck)
    for floor in follower.history.floors[follower.floor.number + 1 :]:
        gained = [*floor.purchases, *(offer.picked for offer in floor.offers)]
        gained += [card for event in floor.events[-1:] for card in event.cards_obtained]
        spare.update(map(card_id, gained))
    spare.subtract(_lost_later(follower))
    spare.subtract(map(card_id, follower.history.file.master_deck))
    return spare


def _lost_later(follower: Follower) -> Counter[str]:
    lost: list[str] = []
    for floor in follower.history.floors[follower.floor.number + 1 :]:
        lost += floor.purged
        for event in floor.events[-1:]:
            lost += event.cards_removed + event.cards_transformed
        if floor.campfire and floor.campfire.key == "PURGE" and floor.campfire.data:
            lost.append(floor.campfire.data)
    return Counter(map(card_id, lost))
