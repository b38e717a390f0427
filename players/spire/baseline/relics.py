"""What relics are worth to this player, in gold."""

from typing import Final

from rulesets.spire.relics.base import RELICS

# Best first. One that is not listed is left in the chest.
BOSS_RELICS: Final = (
    "Nuclear Battery",
    "Cursed Key",
    "Sozu",
    "Fusion Hammer",
    "Philosopher's Stone",
    "Velvet Choker",
    "Snecko Eye",
    "Mark of Pain",
    "Ectoplasm",
    "Coffee Dripper",
    "SlaversCollar",
    "Black Blood",
    "VioletLotus",
    "Inserter",
    "HolyWater",
    "Ring of the Serpent",
    "WristBlade",
    "FrozenCore",
    "HoveringKite",
    "Busted Crown",
    "Pandora's Box",
    "Astrolabe",
    "Runic Pyramid",
    "Runic Cube",
    "Tiny House",
    "Empty Cage",
    "Calling Bell",
    "SacredBark",
    "Runic Dome",
    "Black Star",
)

_BY_TIER: Final = {"common": 170, "uncommon": 220, "rare": 280, "boss": 200, "shop": 120}
_ANY_TIER: Final = 190
_GOOD: Final = (
    *("Anchor", "Vajra", "Orichalcum", "Oddly Smooth Stone", "Bag of Preparation", "Pen Nib"),
    *("Bronze Scales", "Lantern", "Happy Flower", "Akabeko", "Blood Vial", "Red Skull"),
    *("Meat on the Bone", "Pantograph", "HornCleat", "Paper Frog", "Shuriken", "Kunai"),
    *("Mercury Hourglass", "Eternal Feather", "Self Forming Clay", "Ornamental Fan", "Pear"),
    *("Thread and Needle", "TungstenRod", "Torii", "Incense Burner", "FossilizedHelix"),
    *("Lizard Tail", "Mango", "CaptainsWheel", "Champion Belt", "Lee's Waffle", "Brimstone"),
    *("Necronomicon", "Red Mask", "Paper Crane", "Ninja Scroll", "TwistedFunnel", "DataDisk"),
    *("Cables", "Symbiotic Virus", "Runic Capacitor", "Yang", "CloakClasp", "TeardropLocket"),
)
_GOOD_WORTH: Final = 330
_POOR: Final = (
    *("Juzu Bracelet", "Tiny Chest", "Omamori", "CeramicFish", "Smiling Mask", "Potion Belt"),
    *("Blue Candle", "Darkstone Periapt", "Matryoshka", "Calipers", "Unceasing Top", "Boot"),
    *("WingedGreaves", "Frozen Eye", "Chemical X", "Strange Spoon", "HandDrill", "Cauldron"),
    *("Sundial", "Dream Catcher", "Circlet", "Nloth's Gift", "CultistMask", "Spirit Poop"),
    *("PrismaticShard", "GoldenEye", "Melange"),
)
_POOR_WORTH: Final = 40
RELIC_WORTH: Final = {
    **dict.fromkeys(_GOOD, _GOOD_WORTH),
    **dict.fromkeys(_POOR, _POOR_WORTH),
    "Burning Blood": 500,
    **dict.fromkeys(("Ring of the Snake", "Cracked Core", "PureWater"), 400),
    "NeowsBlessing": 110,
    "PrismaticShard": -10,  # its cards seldom suit the deck
    "GremlinMask": -60,
    "NlothsMask": -120,
    "Mark of the Bloom": -2000,
}


def relic_worth(id: str, tier: str = "") -> int:
    """With no id, that of a random relic of the tier, or of any tier."""
    if id in RELIC_WORTH:
        return RELIC_WORTH[id]
    if id in RELICS:
        return _BY_TIER.get(RELICS[id].tier, _BY_TIER["shop"])
    return _BY_TIER.get(tier, _ANY_TIER)
