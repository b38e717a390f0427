"""The events that a run meets at most once, in any of several acts."""

from typing import Final

from rulesets.spire.cards.pools import pool
from rulesets.spire.events.base import (
    EVERY_ACT,
    LEAVE,
    ONE_TIME,
    RANDOM_RELIC,
    REMOVE,
    UPGRADE,
    Outcomes,
    can,
    ceiled,
    copies,
    curse,
    event,
    floored,
    hard,
    leave,
    lose_shown_card,
    one_by_shuffle,
    one_relic_of,
    option,
    purchase,
    turn_to,
)
from rulesets.spire.fight_view import Card
from rulesets.spire.run.deck import rarity_of, type_of
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option, Outcome, View, Visit


@event("Accursed Blacksmith", EVERY_ACT, ONE_TIME, name="Ominous Forge")
def ominous_forge(view: View) -> list[Option]:
    return [
        option("Forge", UPGRADE, needs=can(view, UPGRADE)),
        option("Rummage", curse("Pain"), Outcome("relic", id="WarpedTongs")),
        LEAVE,
    ]


def _thank(run: Run, offered: Card) -> Outcomes:
    if type_of(offered) == "curse":
        return (Outcome("relic", id="Spirit Poop"),)
    heal = Outcome("hp", run.hero.max_hp - run.hero.hp)
    by_rarity: dict[str, Outcomes] = {
        "basic": (),
        "uncommon": (heal,),
        "rare": (Outcome("max_hp", 10), heal),
    }
    return by_rarity.get(rarity_of(offered), (Outcome("hp", 5),))


@event("Bonfire Elementals", EVERY_ACT, ONE_TIME, name="Bonfire Spirits", after_pick=_thank)
def bonfire_spirits(view: View) -> list[Option]:
    text = (
        "Remove a card. A common one heals 5 HP, an uncommon one heals fully, a rare one also "
        "gives 10 max HP, and a curse gives Spirit Poop."
    )
    return [option("Offer", REMOVE, Outcome("other"), text=text)]


def _pick_services(run: Run) -> Visit:
    """The numbers say whether the first and the second service are of the two-card kind."""
    draws = run.room_draws()
    return Visit(numbers=(int(not draws.coin()), int(not draws.coin())))


@event(
    "Designer",
    (2, 3),
    ONE_TIME,
    name="Designer In-Spire",
    when=lambda view: view.gold >= 75,
    arrive=_pick_services,
)
def designer(view: View) -> list[Option]:
    upgrades_two, transforms = view.visit.numbers or (0, 0)
    adjust = Outcome("upgrade_random", 2) if upgrades_two else UPGRADE
    clean = Outcome("transform", 2) if transforms else REMOVE
    adjust_id = "Upgraded Two" if upgrades_two else "Upgrade"
    clean_id = "Transformed Cards" if transforms else "Single Remove"
    both = (REMOVE, Outcome("upgrade_random"))
    return [
        purchase(view, adjust_id, hard(view, 40, 50), adjust, needs=can(view, UPGRADE)),
        purchase(view, clean_id, hard(view, 60, 75), clean, needs=can(view, clean)),
        purchase(view, "Upgrade and Remove", hard(view, 90, 110), *both, needs=can(view, REMOVE)),
        option("Punched", Outcome("hp", -hard(view, 3, 5))),
    ]


@event("Duplicator", (2, 3), ONE_TIME)
def duplicator(view: View) -> list[Option]:
    return [option("Copied", Outcome("duplicate")), LEAVE]


_FACES: Final = ("CultistMask", "FaceOfCleric", "GremlinMask", "NlothsMask", "SsserpentHead")


@event("FaceTrader", (1, 2), ONE_TIME, name="Face Trader", choose=one_by_shuffle)
def face_trader(view: View) -> list[Option]:
    wound = Outcome("hp", -max(1, floored(view, 10)))
    return [
        option("Touch", Outcome("gold", hard(view, 75, 50)), wound),
        option("Trade", *one_relic_of(view, _FACES)),
        leave("Leave"),
    ]


@event(
    "Fountain of Cleansing",
    EVERY_ACT,
    ONE_TIME,
    name="The Divine Fountain",
    when=lambda view: any(card.id in pool("curse") for card in view.deck),
)
def the_divine_fountain(view: View) -> list[Option]:
    curses = [Outcome("lose_card", copies(view, id), id) for id in pool("curse")]
    return [option("Removed Curses", *curses), LEAVE]


# Knowing Skull: the ids are the requests made so far.
_SKULL_GIFTS: Final = {
    "Potion": Outcome("potion"),
    "Gold": Outcome("gold", 90),
    "Card": Outcome("card", rarity="uncommon", among="colorless"),
}


def _ask_the_skull(run: Run, chosen: Option) -> Outcomes:
    if chosen.id not in _SKULL_GIFTS:
        return chosen.outcomes
    run.visit = run.visit._replace(ids=(*run.visit.ids, chosen.id))
    return chosen.outcomes + turn_to(0)


@event("Knowing Skull", (2,), ONE_TIME, when=lambda view: view.hp >= 13, choose=_ask_the_skull)
def knowing_skull(view: View) -> list[Option]:
    toll = 6
    requests = [
        option(id, Outcome("hp", -toll - view.visit.ids.count(id)), gift)
        for id, gift in _SKULL_GIFTS.items()
    ]
    return [*requests, option("Leave", Outcome("hp", -toll), text=f"Lose {toll} HP and leave.")]


@event("Lab", EVERY_ACT, ONE_TIME)
def lab(view: View) -> list[Option]:
    return [option("Got Potions", Outcome("potion", hard(view, 3, 2), offered=True))]


def _eye_two_relics(run: Run) -> Visit:
    ids = list(run.hero.relics)
    run.room_draws().shuffle(ids)
    return Visit(ids=tuple(ids[:2]))


@event("N'loth", (2,), ONE_TIME, when=lambda view: len(view.relics) >= 2, arrive=_eye_two_relics)
def nloth(view: View) -> list[Option]:
    gift = Outcome("relic", id="Nloth's Gift")
    wanted = view.visit.ids or ("", "")
    return [*[option("Traded Relic", Outcome("lose_relic", id=id), gift) for id in wanted], LEAVE]


_OWNER_WINS: Final = 0.3


def _watch_the_joust(run: Run, chosen: Option) -> Outcomes:
    stake, prize = chosen.outcomes
    draws = run.room_draws()
    wins = draws.chance(_OWNER_WINS) if chosen.id == "Bet on Owner" else draws.escapes(_OWNER_WINS)
    return (stake, prize._replace(chance=1.0)) if wins else (stake,)


@event("The Joust", (2,), ONE_TIME, when=lambda view: view.gold >= 50, choose=_watch_the_joust)
def the_joust(view: View) -> list[Option]:
    stake = Outcome("gold", -50)
    return [
        option("Bet on Murderer", stake, Outcome("gold", 100, chance=1 - _OWNER_WINS)),
        option("Bet on Owner", stake, Outcome("gold", 250, chance=_OWNER_WINS)),
    ]


# We Meet Again: the id is the potion asked for, and the numbers are the gold and the card's place.
_LEAST_ASKED: Final = 50
_MOST_ASKED: Final = 150


def _wanted_cards(view: View) -> list[int]:
    return [
        place
        for place, card in enumerate(view.deck)
        if rarity_of(card) != "basic" and type_of(card) != "curse"
    ]


def _most_asked(view: View) -> int:
    return max(_LEAST_ASKED, min(_MOST_ASKED, view.gold))


def _name_prices(run: Run) -> Visit:
    view, draws = run.view(), run.room_draws()
    for_potion, for_gold = draws.reserve(1), draws.reserve(1)
    potions, cards = [id for id in view.potions if id], _wanted_cards(view)
    potion = for_potion.first_shuffled(potions) if potions else ""
    gold = _LEAST_ASKED
    if view.gold >= _LEAST_ASKED:
        gold = for_gold.between(_LEAST_ASKED, _most_asked(view))
    return Visit(ids=(potion,), numbers=(gold, draws.first_shuffled(cards) if cards else -1))


@event(
    "WeMeetAgain",
    EVERY_ACT,
    ONE_TIME,
    name="We Meet Again!",
    arrive=_name_prices,
    allows_potions=False,
)
def we_meet_again(view: View) -> list[Option]:
    ids, numbers = view.visit.ids, view.visit.numbers
    potion = Outcome("lose_potion", id=ids[0] if ids else "")
    if numbers:
        gold = Outcome("gold", -numbers[0])
    else:
        gold = Outcome("gold", -_LEAST_ASKED, up_to=-_most_asked(view))
    card = lose_shown_card(view, 1)
    return [
        option("Gave Potion", potion, RANDOM_RELIC, needs=any(view.potions)),
        option("Paid Gold", gold, RANDOM_RELIC, needs=view.gold >= _LEAST_ASKED),
        option("Gave Card", card, RANDOM_RELIC, needs=bool(_wanted_cards(view))),
        LEAVE,
    ]


@event("The Woman in Blue", EVERY_ACT, ONE_TIME, when=lambda view: view.gold >= 50)
def the_woman_in_blue(view: View) -> list[Option]:
    labels = ("Bought 1 Potion", "Bought 2 Potions", "Bought 3 Potions")
    deals = [
        purchase(view, label, 10 + 10 * count, Outcome("potion", count, offered=True))
        for count, label in enumerate(labels, 1)
    ]
    return [*deals, option("Bought 0 Potions", Outcome("hp", -hard(view, 0, ceiled(view, 5))))]
