"""The order in which the real game lists what it draws from, by id.

Each `Character` has its own part of the lists.
"""

from typing import Final

from rulesets.spire.characters.base import CHARACTERS

# fmt: off
COLORLESS: Final[tuple[str, ...]] = (
    "Dark Shackles", "Sadistic Nature", "PanicButton", "Trip", "Dramatic Entrance", "Impatience",
    "The Bomb", "Blind", "Bandage Up", "Secret Technique", "Deep Breath", "Violence", "Panache",
    "Secret Weapon", "Apotheosis", "Mayhem", "HandOfGreed", "Flash of Steel", "Forethought",
    "Enlightenment", "Purity", "Panacea", "Transmutation", "Chrysalis", "Discovery", "Finesse",
    "Magnetism", "Master of Strategy", "Good Instincts", "Swift Strike", "Jack Of All Trades",
    "Metamorphosis", "Mind Blast", "Thinking Ahead", "Madness",
)
CURSES: Final[tuple[str, ...]] = (
    "Regret", "Injury", "Shame", "Parasite", "Normality", "Doubt", "Writhe", "Pain", "Decay",
    "Clumsy",
)

# The tiers are in the order in which a run shuffles them.
SHARED_RELICS: Final[dict[str, tuple[str, ...]]] = {
    "common": (
        "Whetstone", "Boot", "Blood Vial", "MealTicket", "Pen Nib", "Akabeko", "Lantern",
        "Regal Pillow", "Bag of Preparation", "Ancient Tea Set", "Smiling Mask", "Potion Belt",
        "PreservedInsect", "Omamori", "MawBank", "Art of War", "Toy Ornithopter", "CeramicFish",
        "Vajra", "Centennial Puzzle", "Strawberry", "Happy Flower", "Oddly Smooth Stone",
        "War Paint", "Bronze Scales", "Juzu Bracelet", "Dream Catcher", "Nunchaku", "Tiny Chest",
        "Orichalcum", "Anchor", "Bag of Marbles",
    ),
    "uncommon": (
        "Bottled Tornado", "Sundial", "Kunai", "Pear", "Blue Candle", "Eternal Feather",
        "StrikeDummy", "Singing Bowl", "Matryoshka", "InkBottle", "The Courier", "Frozen Egg 2",
        "Ornamental Fan", "Bottled Lightning", "Gremlin Horn", "HornCleat", "Toxic Egg 2",
        "Letter Opener", "Question Card", "Bottled Flame", "Shuriken", "Molten Egg 2",
        "Meat on the Bone", "Darkstone Periapt", "Mummified Hand", "Pantograph",
        "White Beast Statue", "Mercury Hourglass",
    ),
    "rare": (
        "Ginger", "Old Coin", "Bird Faced Urn", "Unceasing Top", "Torii", "StoneCalendar",
        "Shovel", "WingedGreaves", "Thread and Needle", "Turnip", "Ice Cream", "Calipers",
        "Lizard Tail", "Prayer Wheel", "Girya", "Dead Branch", "Du-Vu Doll", "Pocketwatch",
        "Mango", "Incense Burner", "Gambling Chip", "Peace Pipe", "CaptainsWheel",
        "FossilizedHelix", "TungstenRod",
    ),
    "shop": (
        "Sling", "HandDrill", "Toolbox", "Chemical X", "Lee's Waffle", "Orrery", "DollysMirror",
        "OrangePellets", "PrismaticShard", "ClockworkSouvenir", "Frozen Eye", "TheAbacus",
        "Medical Kit", "Cauldron", "Strange Spoon", "Membership Card",
    ),
    "boss": (
        "Fusion Hammer", "Velvet Choker", "Runic Dome", "SlaversCollar", "Snecko Eye",
        "Pandora's Box", "Cursed Key", "Busted Crown", "Ectoplasm", "Tiny House", "Sozu",
        "Philosopher's Stone", "Astrolabe", "Black Star", "SacredBark", "Empty Cage",
        "Runic Pyramid", "Calling Bell", "Coffee Dripper",
    ),
}

SHARED_POTIONS: Final[tuple[str, ...]] = (
    "Block Potion", "Dexterity Potion", "Energy Potion", "Explosive Potion", "Fire Potion",
    "Strength Potion", "Swift Potion", "Weak Potion", "FearPotion", "AttackPotion",
    "SkillPotion", "PowerPotion", "ColorlessPotion", "SteroidPotion", "SpeedPotion",
    "BlessingOfTheForge", "Regen Potion", "Ancient Potion", "LiquidBronze", "GamblersBrew",
    "EssenceOfSteel", "DuplicationPotion", "DistilledChaos", "LiquidMemories", "CultistPotion",
    "Fruit Juice", "SneckoOil", "FairyPotion", "SmokeBomb", "EntropicBrew",
)

ACT_EVENTS: Final[dict[int, tuple[str, ...]]] = {
    1: (
        "Big Fish", "The Cleric", "Dead Adventurer", "Golden Idol", "Golden Wing",
        "World of Goop", "Liars Game", "Living Wall", "Mushrooms", "Scrap Ooze", "Shining Light",
    ),
    2: (
        "Addict", "Back to Basics", "Beggar", "Colosseum", "Cursed Tome", "Drug Dealer",
        "Forgotten Altar", "Ghosts", "Masked Bandits", "Nest", "The Library", "The Mausoleum",
        "Vampires",
    ),
    3: (
        "Falling", "MindBloom", "The Moai Head", "Mysterious Sphere", "SensoryStone",
        "Tomb of Lord Red Mask", "Winding Halls",
    ),
}
FIRST_SHRINES: Final[tuple[str, ...]] = (
    "Match and Keep!", "Golden Shrine", "Transmorgrifier", "Purifier", "Upgrade Shrine",
    "Wheel of Change",
)
LATER_SHRINES: Final[tuple[str, ...]] = (
    "Match and Keep!", "Wheel of Change", "Golden Shrine", "Transmorgrifier", "Purifier",
    "Upgrade Shrine",
)
ONE_TIME_EVENTS: Final[tuple[str, ...]] = (
    "Accursed Blacksmith", "Bonfire Elementals", "Designer", "Duplicator", "FaceTrader",
    "Fountain of Cleansing", "Knowing Skull", "Lab", "N'loth", "NoteForYourself", "SecretPortal",
    "The Joust", "WeMeetAgain", "The Woman in Blue",
)
# fmt: on


def all_cards(character: str) -> tuple[str, ...]:
    """The commons, uncommons and rares, each reversed."""
    return tuple([id for ids in CHARACTERS[character].cards.values() for id in ids[::-1]])


def all_potions(character: str) -> tuple[str, ...]:
    return CHARACTERS[character].potions + SHARED_POTIONS
