"""Buying what a history says was bought, and comparing what was left."""

from rulesets.spire.actions import DONE
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.relics.run_base import RESTOCKS
from rulesets.spire.run.deck import is_colorless
from rulesets.spire.view import Option
from tourney.games.spire.histories import potions
from tourney.games.spire.histories.follower import Follower, card_id, option_text, without
from tourney.games.spire.histories.guesses import OF_DECK, THIS_FLOOR
from tourney.games.spire.histories.rewards import ACT_ON_CARDS


def follow_shop(follower: Follower) -> None:
    pending = follower.pending
    if pending.purged and _removes_now(follower):
        _remove_card(follower)
    elif pending.purchases:
        _buy(follower, pending.purchases.pop(0))
    else:
        _compare_what_is_left(follower)
        follower.game.apply(DONE)


def _removes_now(follower: Follower) -> bool:
    """The file does not say where among the purchases the removal came."""
    purchases = follower.pending.purchases
    if not purchases:
        return True
    matters = purchases[0] in ACT_ON_CARDS or purchases[0] == "Membership Card"
    return matters and follower.guess_whether("remove first", OF_DECK)


def _remove_card(follower: Follower) -> None:
    places = follower.places("removal")
    follower.pending.picks = {"remove": [follower.pending.purged.pop(0)]}
    if follower.check("shop", bool(places), "a card removed", "no removal on sale"):
        _pay(follower, places[0])


def _buy(follower: Follower, logged: str) -> None:
    options = follower.options
    places = [at for at, option in enumerate(options) if option_text(option) == logged]
    places = [at for at in places if at not in follower.seen.restocked]
    places += [at for at in follower.seen.restocked if _could_be(options[at], logged)]
    if not follower.check("shop", bool(places), logged, _goods(follower, "")):
        follower.seen.unbought.append(logged)
        return
    cheapest_first = sorted(places, key=lambda at: options[at].price)
    place = follower.guess("which copy", cheapest_first, THIS_FLOOR)
    option = options[place]
    if place in follower.seen.restocked:
        bought = option._replace(card=new_card(card_id(logged)))
        follower.run.show([bought if at == place else o for at, o in enumerate(options)])
    if option.kind == "potion" and not potions.make_room(follower):
        follower.check("shop", False, logged, "Sozu")
        return
    if option.card is not None and not is_colorless(option.card) and follower.run.has(RESTOCKS):
        follower.seen.restocked.add(place)
    _pay(follower, place)


def _pay(follower: Follower, place: int) -> None:
    hero, price = follower.hero, follower.options[place].price
    if not follower.check(
        "gold", price <= hero.gold, f"{hero.gold} to spend", f"a price of {price}"
    ):
        hero.gold = price
    if not follower.options[place].enabled:
        follower.game.advance()
    if follower.check("shop", follower.options[place].enabled, "a purchase", "no way to make it"):
        follower.choose(place)


def _could_be(restocked: Option, logged: str) -> bool:
    """The seed decides the type and rarity of the card that The Courier restocks, and no more."""
    assert restocked.card is not None
    ours, theirs = CARDS[restocked.card.id], CARDS.get(card_id(logged))
    if theirs is None:
        return False
    return (ours.colour, ours.type, ours.rarity) == (theirs.colour, theirs.type, theirs.rarity)


def _goods(follower: Follower, kind: str) -> list[str]:
    return [
        option_text(option)
        for at, option in enumerate(follower.options)
        if kind in ("", option.kind) and option_text(option) and at not in follower.seen.restocked
    ]


def _compare_what_is_left(follower: Follower) -> None:
    logged, follower.pending.left_in_shop = follower.pending.left_in_shop, None
    if logged is None:
        return
    cards = list(logged.cards)
    for place in follower.seen.restocked:
        unknown = without(cards, _goods(follower, "card"))
        fitting = [card for card in unknown if _could_be(follower.options[place], card)]
        cards = without(cards, fitting[:1])
    follower.compare_unordered("shop", cards, _goods(follower, "card"))
    follower.compare_unordered("shop", logged.relics, _goods(follower, "relic"))
    follower.compare_unordered("shop", logged.potions, _goods(follower, "potion"))
