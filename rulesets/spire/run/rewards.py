"""The rewards screen: what fights, chests and outcomes put on it, and taking things from it."""

from typing import Final

from rulesets.spire.fight_view import Card
from rulesets.spire.luck.draws import ASIDE, MISC, POTION, RELIC, TREASURE
from rulesets.spire.relics.run_base import (
    CAMP,
    FROM_TINY_HOUSE,
    SECOND_CARD_REWARD,
    SECOND_ELITE_RELIC,
    SURE_POTIONS,
    run_relics,
)
from rulesets.spire.run.card_offers import as_offered, card_choice, card_reward
from rulesets.spire.run.changes import change_gold, change_max_hp, gain_card
from rulesets.spire.run.loot import (
    draw_relic,
    gain_potion,
    gain_relic,
    has_room_for_potion,
    relic_for,
    roll_tier,
)
from rulesets.spire.run.state import Run
from rulesets.spire.view import Option, Outcome, Room

_GOLD_BY_ROOM: Final[dict[Room, tuple[int, int]]] = {
    "monster": (10, 20),
    "elite": (25, 35),
    "boss": (95, 105),
}
_MOST_ITEMS_BEFORE_A_POTION: Final = 3
POTION_DRIFT: Final = 10

# By size: its gold, then the percent chances of that gold, a common relic and an uncommon one.
# One roll decides both, so gold always comes with the chest's lowest tier.
_CHESTS: Final = {
    "small": (25, 50, 75, 25),
    "medium": (50, 35, 35, 50),
    "large": (75, 50, 0, 75),
}


def fight_rewards(
    run: Run, prizes: tuple[Outcome, ...], stolen: int, all_fled: bool, burning: bool
) -> list[Option]:
    """All that a won fight offers. `prizes` are an event's, in place of the room's own."""
    options = offers(run, prizes)
    if stolen:
        options.append(Option("gold", text="Stolen from you.", amount=stolen))
    if run.room in _GOLD_BY_ROOM and not all_fled:
        draws = run.draws("gold", MISC if run.room == "boss" else TREASURE)
        gold = draws.between(*_GOLD_BY_ROOM[run.room])
        if run.room == "boss" and run.hero.ascension >= 13:
            gold = (gold * 75 + 50) // 100
        options.append(_gold(run, gold))
    options += [Option("relic", id) for id in _elite_relics(run)]
    if burning:
        options.append(Option("key", "emerald"))
    options += roll_potion(run, len(options), all_fled)
    for _ in range(2 if run.room == "monster" and run.has(SECOND_CARD_REWARD) else 1):
        _add_cards(options, card_reward(run))
    return options


def unseen_rewards(run: Run) -> None:
    """What is still rolled after a fight that offers nothing."""
    if run.room in ("monster", "elite"):
        run.luck.waste(TREASURE)
    _elite_relics(run, shown=False)
    roll_potion(run, 0, shown=False)


def _elite_relics(run: Run, shown: bool = True) -> list[str]:
    if run.room != "elite":
        return []
    ids = [draw_relic(run, roll_tier(run.draws("relics", RELIC)), "", shown)]
    if run.has(SECOND_ELITE_RELIC):
        ids.append(draw_relic(run, roll_tier(run.draws("extra relics", RELIC)), CAMP, shown))
    return ids


def roll_potion(run: Run, listed: int, all_fled: bool = False, shown: bool = True) -> list[Option]:
    draws = run.draws("potions", POTION)
    chance = 100 if run.has(SURE_POTIONS) else 0 if all_fled else run.odds.potion
    drops = draws.below(100) < chance and listed <= _MOST_ITEMS_BEFORE_A_POTION
    drift = -POTION_DRIFT if drops else POTION_DRIFT
    run.odds = run.odds._replace(potion=run.odds.potion + drift)
    if shown:
        run.counted_odds = run.counted_odds._replace(potion=run.counted_odds.potion + drift)
    return [Option("potion", draws.potion_by_rarity(run.hero.character))] if drops else []


def offers(run: Run, outcomes: tuple[Outcome, ...]) -> list[Option]:
    options: list[Option] = []
    for outcome in outcomes:
        if outcome.kind == "gold":
            options.append(_gold(run, rolled_amount(run, outcome)))
            continue
        for _ in range(outcome.amount):
            if outcome.kind == "relic":
                options.append(Option("relic", relic_for(run, outcome)))
            elif outcome.kind == "potion":
                stream = MISC if outcome.among == FROM_TINY_HOUSE else POTION
                options.append(
                    Option("potion", run.room_draws(stream).any_potion(run.hero.character))
                )
            else:
                _add_cards(options, card_choice(run, outcome))
    return options


def rolled_amount(run: Run, outcome: Outcome) -> int:
    if outcome.up_to is None:
        return outcome.amount
    low, high = sorted((outcome.amount, outcome.up_to))
    return run.room_draws(ASIDE if outcome.offered else MISC).between(low, high)


def _gold(run: Run, amount: int) -> Option:
    for relic in run_relics(run.hero):
        amount = relic.reward_gold(amount)
    return Option("gold", amount=amount)


def _add_cards(options: list[Option], cards: list[Card]) -> None:
    group = max([option.group for option in options], default=0) + 1
    options += [Option("card", card=card, group=group) for card in cards]


def roll_chest_size(run: Run) -> str:
    roll = run.draws("chests", TREASURE).below(100)
    run.luck.set_aside(TREASURE)  # for its contents
    return "small" if roll < 50 else "medium" if roll < 83 else "large"


def chest_contents(run: Run, size: str) -> list[Option]:
    hero, draws = run.hero, run.draws("chest contents", TREASURE)
    gold, gold_percent, common, uncommon = _CHESTS[size]
    roll, gold_draws = draws.on(ASIDE).below(100), draws.reserve(1)
    own_tier = "common" if roll < common else "uncommon" if roll < common + uncommon else "rare"
    extras = [relic.extra_chest_relic(hero, draws.on(RELIC)) for relic in run_relics(hero)]
    tiers = [*[tier for tier in extras if tier], own_tier]
    for relic in run_relics(hero):
        if relic.takes_chest_relic(hero):
            draw_relic(run, tiers.pop(0), shown=False)

    options: list[Option] = []
    if roll < gold_percent:
        options.append(Option("gold", amount=int(gold_draws.amount_near(gold, 0.1) + 0.5)))
    options += [Option("relic", draw_relic(run, tier)) for tier in tiers]
    if tiers and run.acts == 4 and "sapphire" not in run.keys:
        options[-1:] = [options[-1]._replace(group=1), Option("key", "sapphire", group=1)]
    return options


def up_to_date(run: Run, options: tuple[Option, ...]) -> list[Option]:
    """The options as the hero's present relics and potions have them."""
    fresh: list[Option] = []
    for index, option in enumerate(options):
        if option.kind == "potion":
            option = option._replace(enabled=has_room_for_potion(run))
        elif option.card is not None:
            option = option._replace(card=as_offered(run, option.card))
        fresh.append(option)
        ends_group = index + 1 == len(options) or options[index + 1].group != option.group
        if option.kind == "card" and ends_group:
            swaps = [relic.instead_of_cards() for relic in run_relics(run.hero)]
            fresh += [swap._replace(group=option.group) for swap in swaps if swap is not None]
    return fresh


def take(run: Run, index: int) -> None:
    options = run.screens[-1].options
    taken = options[index]
    run.show(
        [
            option
            for place, option in enumerate(options)
            if place != index and not (taken.group and option.group == taken.group)
        ]
    )
    receive(run, taken)


def receive(run: Run, option: Option) -> None:
    if option.card is not None:
        gain_card(run, option.card)
    elif option.kind == "relic":
        gain_relic(run, option.id)
    elif option.kind == "potion":
        gain_potion(run, option.id)
    elif option.kind == "gold":
        change_gold(run, option.amount)
    elif option.kind == "max_hp":
        change_max_hp(run, option.amount)
    else:
        gain_key(run, option.id)


def gain_key(run: Run, key: str) -> None:
    run.keys += (key,)
    run.note("key", key.title())
