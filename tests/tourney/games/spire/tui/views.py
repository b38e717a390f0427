"""Views built by hand, so that no tuning of the engine changes them."""

from rulesets.spire.cards.base import new_card
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by
from rulesets.spire.fight.viewing import fight_view
from rulesets.spire.fight_view import FightView, Monster, Orb, Pick, Power
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.shop import ON_SALE
from rulesets.spire.view import Node, Option, Outcome, Relic, View
from tests.rulesets.spire.monsters.facing import face


def cards(*names):
    made = [new_card(name.rstrip("+"), name.count("+")) for name in names]
    return tuple(card._replace(uid=uid) for uid, card in enumerate(made, 1))


def powers(**amounts):
    return tuple(Power(id.replace("_", " "), amount) for id, amount in amounts.items())


def offered(*names, **fields):
    return tuple(Option("card", card=card, **fields) for card in cards(*names))


# A line for each row: a column and a room, and after the colon the columns that it leads to.
_ROWS = """
    0m:1 3m:23 5m:6
    1?:01 2m:2 3$:4 6m:5
    0m:0 1m:2 2?:2 4?:34 5m:56
    0?:1 2m:12 3m:3 4m:4 5?:4 6$:6
    1m:01 2?:3 3?:3 4m:45 6m:5
    0R:0 1E:12 3R:23 4E:4 5R:56
    0m:1 1?:1 2m:2 3*:4 4m:4 5m:5 6E:5
    1E:01 2R:23 4?:34 5?:56
    0T:0 1T:1 2T:1 3T:3 4T:5 5T:5 6T:6
    0m:1 1R:12 3m:23 5$:45 6m:5
    1?:0 2m:2 3R:3 4m:3 5E:56
    0E:01 2?:12 3m:34 5R:4 6?:6
    0m:0 1R:2 2m:2 3E:3 4?:45 6m:5
    0?:1 2m:12 3m:3 4$:3 5m:56
    1R:3 2R:3 3R:3 5R:3 6R:3
    3B:
"""
_ROOMS = {"m": "monster", "?": "unknown", "$": "shop", "R": "rest", "T": "chest", "B": "boss"}
MAP = tuple(
    Node(row, int(node[0]), _ROOMS.get(node[1], "elite"), (*map(int, node[3:]),), node[1] == "*")
    for row, line in enumerate(_ROWS.strip().splitlines(), 1)
    for node in line.split()
)
DECK = cards(*["Strike_R"] * 4, *["Defend_R"] * 4, "Bash+", "Inflame", "Shrug It Off", "Cleave")
RUN = View(
    "map",
    "map",
    act=1,
    floor=6,
    hp=58,
    max_hp=80,
    gold=112,
    deck=DECK,
    relics=(Relic("Burning Blood"), Relic("Anchor"), Relic("Pen Nib", 7)),
    potions=("Fire Potion", None, None),
    boss="Hexaghost",
    map=MAP,
    path=(3, 3, 4, 3, 3, 3),
    room="monster",
)


def fighting(hand, monsters, hero=(), energy=3, block=0, **run):
    fight = FightView(2, energy, block, hero, cards(*hand), DECK[:4], DECK[4:7], (), monsters)
    return RUN._replace(context="fight", screen="fight", fight=fight, **run)


def showing(screen, context, options, **fields):
    return RUN._replace(screen=screen, context=context, options=tuple(options), **fields)


FIGHT = fighting(
    ["Bash+", "Strike_R", "Defend_R", "Inflame", "Carnage"],
    (
        Monster("JawWorm", 26, 42, 0, powers(Vulnerable=2), "ATTACK", 11, 1, past_moves=(2,)),
        Monster("Cultist", 45, 50, 0, powers(Ritual=3), "ATTACK", 6, 1, past_moves=(3,)),
    ),
    powers(Strength=2),
    block=5,
)
_MANY = powers(Strength=12, Vulnerable=3, Weakened=2, Artifact=1, Metallicize=4, Thorns=3)
CROWD = fighting(
    [
        *["Perfected Strike+", "Strike_R", "Shrug It Off", "Wound", "Dark Embrace"],
        *["Whirlwind", "Blood for Blood", "Bludgeon", "Defend_R", "Sword Boomerang+"],
    ],
    (
        Monster("SpikeSlime_L", 164, 170, 25, _MANY, "ATTACK_DEBUFF", 21, 1),
        Monster("AcidSlime_M", 9, 30, 0, _MANY, "DEBUFF"),
        Monster("AcidSlime_M", 30, 31, 0, _MANY, "ATTACK", 16, 1),
        Monster("JawWorm", 40, 42, 6, _MANY, "DEFEND_BUFF"),
        Monster("Cultist", 45, 50, 0, _MANY, "ATTACK", 13, 1, past_moves=(3,)),
    ),
    powers(Strength=4, Dexterity=-1, Frail=2, Demon_Form=3, Barricade=1, Feel_No_Pain=4, Rage=3),
    energy=2,
    block=12,
    relics=tuple(
        Relic(id) for id in sorted(found_by(IRONCLAD, RELICS)) if RELICS[id].tier == "common"
    )[:25],
    potions=("Fire Potion", "Block Potion", "EntropicBrew", "FairyPotion", "Explosive Potion"),
    keys=("ruby", "emerald"),
    gold=1234,
)
WAYS = showing(
    "map", "map", [Option("node", node=n) for n in MAP if n.row == 7 and n.column in (2, 3)]
)
REWARDS = showing(
    "rewards",
    "reward",
    [
        Option("gold", amount=17),
        Option("potion", "Block Potion"),
        *offered("Pommel Strike", "Battle Trance", "Demon Form", group=1),
    ],
)
_PRICES = (48, 36, 52, 148, 79, 93, 175)
_STOCK = offered("Anger", "Uppercut", "True Grit", "Offering", "Inflame", "Blind", "Apotheosis")
_STOCK = (_STOCK[0], _STOCK[1]._replace(text=ON_SALE), *_STOCK[2:])
SHOP = showing(
    "shop",
    "shop",
    [
        option._replace(enabled=option.price <= RUN.gold)
        for option in (
            *[card._replace(price=price) for card, price in zip(_STOCK, _PRICES, strict=True)],
            *[Option("relic", id, price=153) for id in ("Vajra", "Kunai", "Membership Card")],
            *[Option("potion", f"{id} Potion", price=51) for id in ("Weak", "Swift", "Energy")],
            Option("removal", price=75),
        )
    ],
    room="shop",
)
REST = showing(
    "rest",
    "rest",
    [
        Option("rest", "rest", "Heal 24 HP.", amount=24),
        Option("rest", "smith", "Upgrade a card.", outcomes=(Outcome("upgrade"),)),
    ],
    room="rest",
)
EVENT = showing(
    "event",
    "event",
    [
        Option("event", "Banana", "Heal 26 HP."),
        Option("event", "Donut", "Gain 5 max HP."),
        Option(
            "event", "Box", "Gain a relic and Regret.", outcomes=(Outcome("curse", 1, "Regret"),)
        ),
    ],
    event="Big Fish",
    room="event",
    room_name="Big Fish",
)
CHEST = showing("chest", "reward", [Option("open", "medium")], room="chest")
BOSS_RELICS = showing(
    "boss relic",
    "reward",
    [Option("relic", id, group=1) for id in ("Snecko Eye", "Runic Pyramid", "Sozu")],
    room="boss chest",
)
SMITH = showing(
    "pick",
    "rest",
    [Option("card", card=card) for card in DECK if not card.upgrades],
    pick=Pick("upgrade", "deck", 1, 1),
    room="rest",
)
EXHAUSTING = FIGHT._replace(
    screen="pick",
    options=tuple(Option("card", card=card) for card in FIGHT.fight.hand),
    pick=Pick("exhaust", "hand", 0, 3, "Purity"),
)


def as_(character, view, hand, hero=(), **fight):
    changed = view.fight._replace(hand=cards(*hand), powers=hero, **fight)
    return view._replace(character=character, fight=changed)


POISONED = as_(
    "silent",
    FIGHT,
    ["Neutralize", "Survivor", "Shiv", "Deadly Poison", "Blind"],
    monsters=(
        FIGHT.fight.monsters[0]._replace(hp=9, block=20, powers=powers(Weakened=1, Poison=9)),
        FIGHT.fight.monsters[1]._replace(powers=powers(Ritual=3, Poison=12)),
    ),
)
ORBS = as_(
    "defect",
    FIGHT,
    ["Zap", "Dualcast", "Strike_B", "Defend_B", "Defragment"],
    powers(Focus=1),
    orbs=(Orb("Frost"), Orb("Dark", 20)),
    orb_slots=3,
)
TEN_ORBS = as_(
    "defect",
    CROWD,
    [
        *["Ball Lightning+", "Zap", "Dualcast", "Glacier", "Multi-Cast"],
        *["Echo Form", "Bash", "Shiv", "Eruption", "Protect"],
    ],
    (*CROWD.fight.powers, Power("Focus", 12)),
    orbs=(
        Orb("Dark", 132),
        *map(Orb, ["Lightning", "Frost"] * 3),
        Orb("Plasma"),
        Orb("Dark", 24),
        Orb("Frost"),
    ),
    orb_slots=10,
    stance="Calm",
)
WRATH = as_(
    "watcher",
    FIGHT,
    ["Eruption", "Miracle", "Protect", "ThirdEye", "Wish"],
    powers(Strength=1, Mantra=6),
    stance="Wrath",
    draw_top=DECK[:2],
)
SCRYING = WRATH._replace(
    screen="pick",
    options=tuple(Option("card", card=card) for card in (DECK[4], DECK[0], DECK[8])),
    fight=WRATH.fight._replace(
        draw=(DECK[8], DECK[4], DECK[0]), draw_top=(DECK[4], DECK[0], DECK[8])
    ),
    pick=Pick("scry", "draw top", 0, 3, "Scry"),
)
VIEWS = {
    "poison": POISONED,
    "orbs": ORBS,
    "ten-orbs": TEN_ORBS,
    "wrath": WRATH,
    "scrying": SCRYING,
    "fight": FIGHT,
    "crowd": CROWD,
    "map": WAYS,
    "rewards": REWARDS,
    "shop": SHOP,
    "rest": REST,
    "event": EVENT,
    "chest": CHEST,
    "boss-relics": BOSS_RELICS,
    "smith": SMITH,
    "exhausting": EXHAUSTING,
}


def meeting(encounter, ascension=0):
    """The first turn against an encounter, as the engine sets it up."""
    monsters = fight_view(face(encounter, ascension)).monsters
    return FIGHT._replace(fight=FIGHT.fight._replace(monsters=monsters), ascension=ascension)
