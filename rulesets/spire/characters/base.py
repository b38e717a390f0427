"""The four characters as data. What is listed here is theirs alone, and the rest is shared."""

from typing import Final, NamedTuple

IRONCLAD: Final = "ironclad"
SILENT: Final = "silent"
DEFECT: Final = "defect"
WATCHER: Final = "watcher"


class Character(NamedTuple):
    id: str
    name: str
    game_id: str  # the real game's name for its class
    colour: str  # of its cards
    # Raise it for a change of rules that affects only this character's runs.
    revision: int
    max_hp: int
    lowered_max_hp: int  # from Ascension 14
    strike: str
    defend: str
    deck: tuple[str, ...]
    starter_relic: str
    orb_slots: int
    matched_card: str  # its basic card in Match and Keep!
    made_cards: tuple[str, ...]  # colorless ones that only its own content makes
    # These three are in the real game's order.
    cards: dict[str, tuple[str, ...]]  # by rarity, as card rewards list them
    relics: dict[str, tuple[str, ...]]  # by tier; they follow the shared ones
    potions: tuple[str, ...]  # they precede the shared ones


# fmt: off
_IRONCLAD: Final = Character(
    id=IRONCLAD,
    name="Ironclad",
    game_id="IRONCLAD",
    colour="red",
    revision=0,
    max_hp=80,
    lowered_max_hp=75,
    strike="Strike_R",
    defend="Defend_R",
    deck=("Strike_R",) * 5 + ("Defend_R",) * 4 + ("Bash",),
    starter_relic="Burning Blood",
    orb_slots=0,
    matched_card="Bash",
    made_cards=(),
    cards={
        "common": (
            "Anger", "Cleave", "Warcry", "Flex", "Iron Wave", "Body Slam", "True Grit",
            "Shrug It Off", "Clash", "Thunderclap", "Pommel Strike", "Twin Strike", "Clothesline",
            "Armaments", "Havoc", "Headbutt", "Wild Strike", "Heavy Blade", "Perfected Strike",
            "Sword Boomerang",
        ),
        "uncommon": (
            "Spot Weakness", "Inflame", "Power Through", "Dual Wield", "Infernal Blade",
            "Reckless Charge", "Hemokinesis", "Intimidate", "Blood for Blood", "Flame Barrier",
            "Pummel", "Burning Pact", "Metallicize", "Shockwave", "Rampage", "Sever Soul",
            "Whirlwind", "Combust", "Dark Embrace", "Seeing Red", "Disarm", "Feel No Pain", "Rage",
            "Entrench", "Sentinel", "Battle Trance", "Searing Blow", "Second Wind", "Rupture",
            "Bloodletting", "Carnage", "Dropkick", "Fire Breathing", "Ghostly Armor", "Uppercut",
            "Evolve",
        ),
        "rare": (
            "Immolate", "Offering", "Exhume", "Reaper", "Brutality", "Juggernaut", "Impervious",
            "Berserk", "Fiend Fire", "Barricade", "Corruption", "Limit Break", "Feed", "Bludgeon",
            "Demon Form", "Double Tap",
        ),
    },
    relics={
        "common": ("Red Skull",),
        "uncommon": ("Self Forming Clay", "Paper Frog"),
        "rare": ("Magic Flower", "Charon's Ashes", "Champion Belt"),
        "shop": ("Brimstone",),
        "boss": ("Black Blood", "Mark of Pain", "Runic Cube"),
    },
    potions=("BloodPotion", "ElixirPotion", "HeartOfIron"),
)
_SILENT: Final = Character(
    id=SILENT,
    name="Silent",
    game_id="THE_SILENT",
    colour="green",
    revision=0,
    max_hp=70,
    lowered_max_hp=66,
    strike="Strike_G",
    defend="Defend_G",
    deck=("Strike_G",) * 5 + ("Defend_G",) * 5 + ("Survivor", "Neutralize"),
    starter_relic="Ring of the Snake",
    orb_slots=0,
    matched_card="Neutralize",
    made_cards=("Shiv",),
    cards={
        "common": (
            "Cloak And Dagger", "Underhanded Strike", "Deadly Poison", "Dagger Spray", "Bane",
            "Blade Dance", "Deflect", "Dagger Throw", "Poisoned Stab", "Acrobatics", "Quick Slash",
            "Slice", "Backflip", "Outmaneuver", "Prepared", "PiercingWail", "Sucker Punch",
            "Dodge and Roll", "Flying Knee",
        ),
        "uncommon": (
            "Crippling Poison", "Leg Sweep", "Catalyst", "Tactician", "Expertise", "Choke",
            "Caltrops", "Blur", "Setup", "Endless Agony", "Riddle With Holes", "Skewer",
            "Calculated Gamble", "Escape Plan", "Finisher", "Well Laid Plans", "Terror",
            "Heel Hook", "Noxious Fumes", "Infinite Blades", "Reflex", "Eviscerate", "Dash",
            "Backstab", "Bouncing Flask", "Concentrate", "Flechettes", "Masterful Stab", "Accuracy",
            "Footwork", "Distraction", "All Out Attack", "Predator",
        ),
        "rare": (
            "Grand Finale", "A Thousand Cuts", "Glass Knife", "Storm of Steel", "Bullet Time",
            "After Image", "Unload", "Night Terror", "Tools of the Trade", "Wraith Form v2",
            "Burst", "Doppelganger", "Envenom", "Adrenaline", "Die Die Die", "Phantasmal Killer",
            "Malaise", "Corpse Explosion", "Venomology",
        ),
    },
    relics={
        "common": ("Snake Skull",),
        "uncommon": ("Ninja Scroll", "Paper Crane"),
        "rare": ("Tough Bandages", "The Specimen", "Tingsha"),
        "shop": ("TwistedFunnel",),
        "boss": ("WristBlade", "HoveringKite", "Ring of the Serpent"),
    },
    potions=("Poison Potion", "CunningPotion", "GhostInAJar"),
)
_DEFECT: Final = Character(
    id=DEFECT,
    name="Defect",
    game_id="DEFECT",
    colour="blue",
    revision=0,
    max_hp=75,
    lowered_max_hp=71,
    strike="Strike_B",
    defend="Defend_B",
    deck=("Strike_B",) * 4 + ("Defend_B",) * 4 + ("Zap", "Dualcast"),
    starter_relic="Cracked Core",
    orb_slots=3,
    matched_card="Zap",
    made_cards=(),
    cards={
        "common": (
            "Go for the Eyes", "Ball Lightning", "Streamline", "Redo", "Compile Driver", "Barrage",
            "Stack", "Rebound", "Gash", "Coolheaded", "Turbo", "Sweeping Beam", "Conserve Battery",
            "Hologram", "Beam Cell", "Leap", "Cold Snap", "Steam",
        ),
        "uncommon": (
            "Storm", "Genetic Algorithm", "Steam Power", "Hello World", "Sunder", "Glacier",
            "Consume", "Fusion", "Aggregate", "Blizzard", "Chaos", "Melter", "Self Repair", "Loop",
            "Chill", "BootSequence", "Static Discharge", "Heatsinks", "Tempest", "Undo",
            "Force Field", "FTL", "Rip and Tear", "Darkness", "Double Energy", "Reinforced Body",
            "Auto Shields", "Reprogram", "Lockon", "Scrape", "Recycle", "Skim", "White Noise",
            "Capacitor", "Defragment", "Doom and Gloom",
        ),
        "rare": (
            "Core Surge", "Fission", "Creative AI", "Amplify", "Reboot", "All For One", "Echo Form",
            "Meteor Strike", "Seek", "Rainbow", "Buffer", "Electrodynamics", "Machine Learning",
            "Biased Cognition", "Thunder Strike", "Hyperbeam", "Multi-Cast",
        ),
    },
    relics={
        "common": ("DataDisk",),
        "uncommon": ("Symbiotic Virus", "Cables"),
        "rare": ("Emotion Chip",),
        "shop": ("Runic Capacitor",),
        "boss": ("Inserter", "FrozenCore", "Nuclear Battery"),
    },
    potions=("FocusPotion", "PotionOfCapacity", "EssenceOfDarkness"),
)
_WATCHER: Final = Character(
    id=WATCHER,
    name="Watcher",
    game_id="WATCHER",
    colour="purple",
    revision=0,
    max_hp=72,
    lowered_max_hp=68,
    strike="Strike_P",
    defend="Defend_P",
    deck=("Strike_P",) * 4 + ("Defend_P",) * 4 + ("Eruption", "Vigilance"),
    starter_relic="PureWater",
    orb_slots=0,
    matched_card="Eruption",
    made_cards=(
        "Miracle", "Insight", "Smite", "Safety", "ThroughViolence", "Beta", "Omega", "Expunger",
        "BecomeAlmighty", "FameAndFortune", "LiveForever", "Wrath", "Calm",
    ),
    cards={
        "common": (
            "Consecrate", "BowlingBash", "FlyingSleeves", "Halt", "JustLucky", "FlurryOfBlows",
            "Protect", "ThirdEye", "Crescendo", "ClearTheMind", "EmptyBody", "SashWhip",
            "CutThroughFate", "FollowUp", "PathToVictory", "CrushJoints", "Evaluate", "Prostrate",
            "EmptyFist",
        ),
        "uncommon": (
            "WheelKick", "Vengeance", "Wireheading", "Sanctity", "TalkToTheHand", "BattleHymn",
            "Indignation", "WindmillStrike", "ForeignInfluence", "LikeWater", "Fasting2",
            "CarveReality", "Wallop", "WreathOfFlame", "Collect", "InnerPeace", "Adaptation",
            "DeceiveReality", "MentalFortress", "ReachHeaven", "FearNoEvil", "SandsOfTime",
            "WaveOfTheHand", "Study", "Meditate", "Perseverance", "Swivel", "Worship", "Conclude",
            "Tantrum", "Nirvana", "EmptyMind", "Weave", "SignatureMove", "Pray",
        ),
        "rare": (
            "DeusExMachina", "DevaForm", "SpiritShield", "Establishment", "Omniscience", "Wish",
            "Alpha", "Vault", "Scrawl", "LessonLearned", "Ragnarok", "Blasphemy", "Devotion",
            "Brilliance", "MasterReality", "ConjureBlade", "Judgement",
        ),
    },
    relics={
        "common": ("Damaru",),
        "uncommon": ("Yang", "TeardropLocket"),
        "rare": ("CloakClasp", "GoldenEye"),
        "shop": ("Melange",),
        "boss": ("HolyWater", "VioletLotus"),
    },
    potions=("BottledMiracle", "StancePotion", "Ambrosia"),
)
# fmt: on

CHARACTERS: Final = {each.id: each for each in (_IRONCLAD, _SILENT, _DEFECT, _WATCHER)}


def _own_content(character: Character) -> list[str]:
    relics = [id for ids in character.relics.values() for id in ids]
    return [character.starter_relic, *relics, *character.potions, *character.made_cards]


# By id. A card that has a character's colour needs no entry.
OWNERS: Final = {id: each.id for each in CHARACTERS.values() for id in _own_content(each)}
