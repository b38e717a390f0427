"""Outside fights, both kinds of luck give each outcome the same odds.

Each test compares its tables by chi-square, and shares its 0.1% chance of a false alarm among them.
Run with `-m slow -n0 -s` to see the figures.
"""

from collections import Counter, defaultdict

import pytest

from rulesets.rng import derive
from rulesets.spire.actions import CHOOSE, move
from rulesets.spire.events import EVENTS
from rulesets.spire.events.neow import NEOW
from rulesets.spire.luck.profile import LUCKS, NO_PROFILE
from rulesets.spire.run.fights import decide_fight
from rulesets.spire.run.game import Spire
from rulesets.spire.run.loot import gain_relic
from rulesets.spire.run.rewards import chest_contents, fight_rewards, roll_chest_size
from rulesets.spire.run.shop import stock
from rulesets.spire.run.travel import open_room
from rulesets.spire.run.unknown_rooms import draw_event, roll_room
from rulesets.spire.view import Visit
from tests.reference.significance import FALSE_ALARMS, p_value
from tests.rulesets.spire.run.staging import STARTERS, name_of, staged

DECK = (*STARTERS, "Anger", "Feed", "Inflame", "Barricade", "Flex", "Trip", "Doubt")
PICKUPS = ("Pandora's Box", "Astrolabe", "Tiny House", "Cauldron", "Calling Bell", "War Paint")


def maps(run):
    yield from Counter(node.room for node in run.map).items()
    for row in (1, 7, 14):
        yield f"row {row}", tuple(node.column for node in run.map if node.row == row)
    yield "edges", sum(len(node.exits) for node in run.map)
    yield "burning", next((node.row for node in run.map if node.burning), 0)


def encounters(run):
    fights, elites = [], []
    for nth in range(7):
        fights.append(run.luck.fight(run, fights))
        yield (run.act, "fight", nth), fights[-1]
    for _ in range(2):
        elites.append(run.luck.elite(run, elites))
    yield (run.act, "elites"), tuple(elites)
    yield (run.act, "boss"), run.boss


def unknown_rooms(run):
    # From the fifth room on, the game's single precision takes a point off some chances.
    for nth in range(4):
        yield nth, roll_room(run)
    yield (run.act, "event"), draw_event(run)


def described(place, options):
    """Each kind is counted by itself, since the game's streams repeat each other's numbers."""
    seen = Counter()
    for option in options:
        seen[option.kind] += 1
        slot = (place, option.kind, seen[option.kind])
        yield slot, (name_of(option), option.amount)
        yield (*slot, "price"), option.price
        yield (*slot, "upgrades"), option.card and option.card.upgrades
    yield (place, "potions offered"), seen["potion"]


def rewards(run):
    for run.room in ("monster", "elite", "boss"):
        yield from described(run.room, fight_rewards(run, (), 0, False, False))


def chests_and_shops(run):
    run.hero.add_relic("Matryoshka")
    size = roll_chest_size(run)
    yield "size", size
    yield from described(size, chest_contents(run, size))
    run.room = "shop"
    goods = stock(run)
    yield "sale", [option.text for option in goods].index("On sale.")
    # Only the game's luck sells it to the Ironclad.
    if all(option.id != "PrismaticShard" for option in goods):
        yield from described("shop", goods)


def after_choosing(place, game, first):
    """Take that option, and then the first of each screen until the room's rewards or its end."""
    for step in range(6):
        if game.run.fight is not None:
            yield (place, "fight"), game.run.fight.encounter
            decide_fight(game.run, "won")
            game.advance()
        view = game.view()
        if view.screen not in ("event", "pick"):
            break
        enabled = [index for index, option in enumerate(view.options) if option.enabled]
        yield (place, "asks", step), view.options[enabled[-1] if step else first].text
        game.apply(move(CHOOSE, enabled[-1 if view.pick else 0] if step else first))
    view = game.view()
    yield (place, "hp"), view.hp
    yield (place, "gold"), view.gold
    yield (place, "relic"), view.relics[-1].id
    yield (place, "potions"), view.potions
    yield (place, "last card"), view.deck[-1].id
    yield (place, "upgraded"), next((card.id for card in view.deck if card.upgrades), "")
    yield from described(place, view.options if view.screen == "rewards" else ())


def events(run):
    for id in sorted(EVENTS.keys() - {NEOW}):
        game = Spire(run.clone())
        open_room(game.run, "event", id)
        game.advance()
        for index, option in enumerate(game.view().options[:3]):
            if option.enabled:
                yield from after_choosing((id, index), game.clone(), index)


def neow_and_pickups(run):
    game = Spire(run.clone())
    open_room(game.run, "neow", NEOW)
    yield from enumerate(game.run.visit.ids)
    # Offers are forced, because the streams that repeat each other tie an offer to its cards.
    for free, paid in [
        ("THREE_CARDS", "THREE_RARE_CARDS"),
        ("RANDOM_COLORLESS", "RANDOM_COLORLESS_2"),
        ("ONE_RANDOM_RARE_CARD", "TRANSFORM_TWO_CARDS"),
    ]:
        game.run.visit = Visit(ids=(free, "THREE_SMALL_POTIONS", paid, "CURSE"))
        game.advance()
        for index in range(4):
            yield from after_choosing((free, index), game.clone(), index)
    for id in PICKUPS:
        game = Spire(run.clone())
        game.run.room = "chest"
        gain_relic(game.run, id)
        game.advance()
        yield from after_choosing(id, game, 0)


def tables(observe, luck, size):
    counts = defaultdict(Counter)
    for number in range(size):
        run = staged(
            derive(number, luck),
            acts=4,
            act=1 + number % 3,
            floor=10 + 17 * (number % 3),
            deck=DECK,
            relics=["Burning Blood", "Anchor", "Vajra"],
            potions=["Fire Potion", "Block Potion"],
            luck=luck,
            profile=NO_PROFILE,
        ).run
        run.luck.enter_floor(run)
        for table, outcome in observe(run):
            counts[table][outcome] += 1
    return counts


@pytest.mark.slow
@pytest.mark.parametrize(
    ("observe", "size"),
    [
        (maps, 5000),
        (encounters, 5000),
        (unknown_rooms, 5000),
        (rewards, 5000),
        (chests_and_shops, 5000),
        (neow_and_pickups, 1500),
        (events, 300),
    ],
)
def test_both_kinds_of_luck_have_the_same_odds(observe, size):
    ours, games = [tables(observe, luck, size) for luck in LUCKS]
    varying = [key for key in ours if games[key] and len(ours[key] | games[key]) > 1]
    p_values = {key: p_value(ours[key], games[key]) for key in varying}
    worst = min(p_values, key=p_values.get)
    print(f"\n{observe.__name__}: {len(p_values)} tables, least p {p_values[worst]:.2g}, {worst}")
    assert p_values[worst] > FALSE_ALARMS / len(p_values), (ours[worst], games[worst])
