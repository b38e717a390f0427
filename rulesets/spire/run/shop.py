"""Stocking a shop, its prices, and buying."""

from typing import Final

from rulesets.spire.cards import pools
from rulesets.spire.cards.base import new_card
from rulesets.spire.luck.draws import CARD, CLOCK, MERCHANT, POTION, Draws
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import RESTOCKS, RunRelic, run_relics
from rulesets.spire.run.card_offers import as_offered, roll_colorless_rarity, roll_rarity
from rulesets.spire.run.deck import candidates, is_colorless, pool, rarity_of, type_of
from rulesets.spire.run.loot import draw_relic, has_room_for_potion, roll_tier
from rulesets.spire.run.rewards import receive
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option, Outcome

ON_SALE: Final = "On sale."  # an option's text

_CLASS_SLOTS: Final = ("attack", "attack", "skill", "skill", "power")
_CARD_PRICES: Final = {"common": 50, "uncommon": 75, "rare": 150}
_COLORLESS_PERCENT: Final = 120
_RELIC_PRICES: Final = {"common": 150, "uncommon": 250, "rare": 300, "shop": 150}
_POTION_PRICES: Final = {"common": 50, "uncommon": 75, "rare": 100}
_REMOVE: Final = Outcome("remove")


def stock(run: Run) -> list[Option]:
    first = run.draws("shops", MERCHANT)
    ids: list[str] = []
    goods: list[Option] = []
    for card_type in _CLASS_SLOTS:
        id = _class_card(run, card_type, first, CARD)
        while id in ids:
            first.reserve(1)  # for a price that is not needed
            id = _class_card(run, card_type, first, CARD)
        ids.append(id)
        goods.append(_card(id, first))
    # The rest is a use of its own, so that with independent luck rerolled cards do not shift it.
    rest = run.draws("shops", MERCHANT)
    goods += [_colorless_card(rarity, rest) for rarity in ("uncommon", "rare")]
    sale = first.below(len(_CLASS_SLOTS))
    goods[sale] = goods[sale]._replace(price=goods[sale].price // 2, text=ON_SALE)
    tiers = rest.reserve(2)
    goods += [_relic(run, _relic_tier(tiers), rest) for _ in range(2)]
    goods.append(_relic(run, "shop", rest))
    goods += [_potion(run, rest) for _ in range(3)]
    if run.hero.ascension >= 16:
        goods = [_scaled(option, 110) for option in goods]
    return [*[_discounted(run, option) for option in goods], Option("removal")]


def up_to_date(run: Run, options: tuple[Option, ...]) -> list[Option]:
    """The stock as the hero's present gold, relics, deck and potions have it."""
    fresh = []
    for option in options:
        possible = option.kind != "potion" or has_room_for_potion(run)
        if option.card is not None:
            option = option._replace(card=as_offered(run, option.card))
        elif option.kind == "removal":
            option = option._replace(price=_removal_price(run))
            possible = bool(candidates(run.hero.deck, _REMOVE))
        fresh.append(option._replace(enabled=possible and option.price <= run.hero.gold))
    return fresh


def buy(run: Run, index: int) -> None:
    options = list(run.screens[-1].options)
    bought = options.pop(index)
    run.hero.gold -= bought.price
    run.note("pay", amount=bought.price)
    for relic in run_relics(run.hero):
        relic.gold_spent_in_shop(run.hero)
    if bought.kind == "removal":
        run.removals += 1
        run.do((_REMOVE,))
    else:
        receive(run, bought)
        new_relic = RELICS[bought.id] if bought.kind == "relic" else None
        if isinstance(new_relic, RunRelic):
            options = [_scaled(option, new_relic.price_percent()) for option in options]
        if run.has(RESTOCKS):
            options.insert(index, _replacement(run, bought))
    run.show(options)


def _replacement(run: Run, sold: Option) -> Option:
    draws = run.room_draws(MERCHANT)
    if sold.kind == "potion":
        return _discounted(run, _potion(run, draws))
    if sold.card is None:
        return _discounted(run, _relic(run, _relic_tier(draws), draws))
    # Unlike any other price, a restocked card's is rounded only once, and down.
    percent = 100
    for factor in _percents(run):
        percent = percent * factor // 100
    if is_colorless(sold.card):
        return _colorless_card(roll_colorless_rarity(draws), draws, percent)
    return _card(_class_card(run, type_of(sold.card), draws, CLOCK), draws, percent)


def _class_card(run: Run, card_type: str, draws: Draws, pick_stream: str) -> str:
    rarity = roll_rarity(run, draws.on(CARD))
    if not pool(run.hero, card_type, rarity):  # there is no common Power
        rarity = "uncommon"
    return draws.on(pick_stream).choice(pool(run.hero, card_type, rarity))


def _colorless_card(rarity: str, draws: Draws, percent: int = 100) -> Option:
    id = draws.on(CARD).choice(pools.pool("colorless", rarity))
    return _card(id, draws, percent * _COLORLESS_PERCENT // 100)


def _card(id: str, draws: Draws, percent: int = 100) -> Option:
    card = new_card(id)
    price = draws.price(_CARD_PRICES[rarity_of(card)], 0.1, percent)
    return Option("card", card=card, price=int(price))


def _relic_tier(draws: Draws) -> str:
    return roll_tier(draws, 48, 34)


def _relic(run: Run, tier: str, draws: Draws) -> Option:
    id = draw_relic(run, tier, from_back=True)
    price = _RELIC_PRICES.get(RELICS[id].tier, _RELIC_PRICES["rare"])
    return Option("relic", id, price=_jittered(price, draws))


def _potion(run: Run, draws: Draws) -> Option:
    id = draws.on(POTION).potion_by_rarity(run.hero.character)
    return Option("potion", id, price=_jittered(_POTION_PRICES[POTIONS[id].rarity], draws))


def _jittered(price: int, draws: Draws) -> int:
    return int(draws.price(price, 0.05) + 0.5)


def _percents(run: Run) -> list[int]:
    """The relics' price factors, the mildest first."""
    return sorted([relic.price_percent() for relic in run_relics(run.hero)], reverse=True)


def _discounted(run: Run, option: Option) -> Option:
    for percent in _percents(run):
        option = _scaled(option, percent)
    return option


def _scaled(option: Option, percent: int) -> Option:
    return option if percent == 100 else option._replace(price=(option.price * percent + 50) // 100)


def _removal_price(run: Run) -> int:
    price = ((75 + 25 * run.removals) * min(_percents(run), default=100) + 50) // 100
    for relic in run_relics(run.hero):
        price = relic.removal_price(price)
    return price
