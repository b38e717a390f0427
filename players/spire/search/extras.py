"""What the Silent's, the Defect's and the Watcher's cards and powers give beyond printed numbers.

The figures are averages over fights, as a language model judged them.
"""

from typing import Final

# What a power's figures may be multiplied by: so many of these in a turn.
ONCE: Final = 0
PER_CARD: Final = 1
PER_SHIV: Final = 2
PER_HIT: Final = 3
PER_STANCE: Final = 4


class Extra:
    """Of a card, each time that it is played. Of a power, for each stack and turn."""

    def __init__(
        self,
        damage: float = 0.0,
        hits: float = 0.0,  # that Strength adds to
        block: float = 0.0,
        blocks: float = 0.0,  # that Dexterity adds to
        energy: float = 0.0,
        drawn: float = 0.0,
        poison: float = 0.0,
        shivs: float = 0.0,
        lightning: float = 0.0,
        frost: float = 0.0,
        dark: float = 0.0,
        evokes: float = 0.0,  # beyond those that channelling brings
        stances: float = 0.0,  # changes of stance
        wrath: float = 0.0,  # entries into it
        share: float = 0.0,  # by which all that the cards give is raised
        per: int = ONCE,
    ) -> None:
        self.damage = damage
        self.hits = hits
        self.block = block
        self.blocks = blocks
        self.energy = energy
        self.drawn = drawn
        self.poison = poison
        self.shivs = shivs
        self.lightning = lightning
        self.frost = frost
        self.dark = dark
        self.evokes = evokes
        self.stances = stances
        self.wrath = wrath
        self.share = share
        self.per = per


CARD_EXTRAS: Final = {
    # The Silent's.
    "Neutralize": Extra(block=2.5),
    "Acrobatics": Extra(drawn=2),
    "Backflip": Extra(drawn=1.6),
    "Bane": Extra(damage=3),
    "Blade Dance": Extra(shivs=3),
    "Cloak And Dagger": Extra(shivs=1.2),
    "Dagger Throw": Extra(drawn=0.3),
    "Deadly Poison": Extra(poison=5),
    "Dodge and Roll": Extra(block=4, blocks=1),
    "Flying Knee": Extra(energy=0.8),
    "Outmaneuver": Extra(energy=1.6),
    "PiercingWail": Extra(block=14),
    "Poisoned Stab": Extra(poison=3),
    "Prepared": Extra(drawn=0.4),
    "Quick Slash": Extra(drawn=0.8),
    "Underhanded Strike": Extra(energy=0.6),
    "Sucker Punch": Extra(block=2.5),
    "Blur": Extra(block=2),
    "Bouncing Flask": Extra(poison=9),
    "Calculated Gamble": Extra(drawn=0.5),
    "Catalyst": Extra(poison=9),
    "Choke": Extra(damage=5),
    "Concentrate": Extra(energy=0.3),
    "Crippling Poison": Extra(poison=5, block=7),
    "Distraction": Extra(block=5),
    "Endless Agony": Extra(damage=4, hits=1),
    "Escape Plan": Extra(drawn=1),
    "Eviscerate": Extra(energy=0.6),
    "Expertise": Extra(drawn=1.5),
    "Finisher": Extra(damage=8, hits=1.3),
    "Flechettes": Extra(damage=7, hits=1.8),
    "Heel Hook": Extra(energy=0.3, drawn=0.3),
    "Leg Sweep": Extra(block=6),
    "Masterful Stab": Extra(energy=-1),
    "Predator": Extra(drawn=1.5),
    "Reflex": Extra(drawn=0.4),
    "Setup": Extra(),
    "Skewer": Extra(damage=21, hits=3),
    "Tactician": Extra(),
    "Terror": Extra(damage=30),
    "Adrenaline": Extra(energy=1, drawn=1.5),
    "Venomology": Extra(block=10),
    "Bullet Time": Extra(energy=2),
    "Burst": Extra(block=6),
    "Corpse Explosion": Extra(poison=7),
    "Doppelganger": Extra(energy=2, drawn=1.5),
    "Grand Finale": Extra(damage=-46),
    "Malaise": Extra(block=30),
    "Night Terror": Extra(damage=10),
    "Phantasmal Killer": Extra(damage=13),
    "Storm of Steel": Extra(shivs=2),
    # The Defect's.
    "Zap": Extra(lightning=1),
    "Dualcast": Extra(evokes=1.3),
    "Ball Lightning": Extra(lightning=1),
    "Barrage": Extra(damage=10, hits=2.6),
    "Beam Cell": Extra(damage=4),
    "Conserve Battery": Extra(energy=0.8),
    "Gash": Extra(damage=3),
    "Cold Snap": Extra(frost=1),
    "Compile Driver": Extra(drawn=1.3),
    "Coolheaded": Extra(frost=1, drawn=0.9),
    "Go for the Eyes": Extra(block=2.5),
    "Hologram": Extra(block=3),
    "Redo": Extra(evokes=1),
    "Stack": Extra(block=8),
    "Streamline": Extra(energy=0.7),
    "Sweeping Beam": Extra(drawn=0.8),
    "Turbo": Extra(energy=1.3),
    "Aggregate": Extra(energy=2),
    "Auto Shields": Extra(block=-2),
    "Blizzard": Extra(damage=7),
    "Lockon": Extra(damage=4),
    "Chaos": Extra(lightning=0.4, frost=0.3, dark=0.3),
    "Chill": Extra(frost=1.5),
    "Consume": Extra(damage=8, block=5),
    "Darkness": Extra(dark=1),
    "Doom and Gloom": Extra(dark=1),
    "Double Energy": Extra(energy=2),
    "FTL": Extra(drawn=0.8),
    "Force Field": Extra(energy=1.5),
    "Fusion": Extra(energy=2.5),
    "Glacier": Extra(frost=2),
    "Steam Power": Extra(drawn=1.2),
    "Recycle": Extra(energy=1),
    "Reinforced Body": Extra(block=8, blocks=1),
    "Reprogram": Extra(damage=2, block=2),
    "Scrape": Extra(drawn=0.8),
    "Skim": Extra(drawn=2.2),
    "Sunder": Extra(energy=0.6),
    "Tempest": Extra(lightning=3),
    "White Noise": Extra(damage=6, block=4),
    "All For One": Extra(damage=4),
    "Amplify": Extra(block=2),
    "Core Surge": Extra(block=3),
    "Fission": Extra(energy=2, drawn=1),
    "Meteor Strike": Extra(energy=4),
    "Multi-Cast": Extra(evokes=2.5),
    "Rainbow": Extra(lightning=1, frost=1, dark=1),
    "Reboot": Extra(drawn=1),
    "Seek": Extra(drawn=1.3),
    "Thunder Strike": Extra(damage=28, hits=4),
    # The Watcher's.
    "Eruption": Extra(wrath=1, stances=1),
    "Vigilance": Extra(stances=1, energy=1),
    "BowlingBash": Extra(damage=11, hits=1.5),
    "Crescendo": Extra(wrath=1.3, stances=1),
    "CrushJoints": Extra(damage=2),
    "CutThroughFate": Extra(drawn=1.2),
    "EmptyBody": Extra(stances=0.6),
    "EmptyFist": Extra(stances=0.6),
    "Evaluate": Extra(drawn=0.6),
    "FlurryOfBlows": Extra(damage=4, hits=1),
    "FollowUp": Extra(energy=0.6),
    "Halt": Extra(block=3),
    "JustLucky": Extra(drawn=0.2),
    "PathToVictory": Extra(damage=15),
    "Prostrate": Extra(damage=3),
    "SashWhip": Extra(block=1.5),
    "ThirdEye": Extra(drawn=0.5),
    "ClearTheMind": Extra(stances=1, energy=1.3),
    "CarveReality": Extra(damage=10, hits=0.8, energy=-0.8),
    "Collect": Extra(energy=4),
    "DeceiveReality": Extra(block=10, energy=-0.8),
    "EmptyMind": Extra(drawn=1.5, stances=0.6),
    "FearNoEvil": Extra(stances=0.8, energy=0.9),
    "ForeignInfluence": Extra(damage=8),
    "Indignation": Extra(wrath=0.9, stances=0.8),
    "InnerPeace": Extra(stances=0.7, energy=0.9, drawn=0.6),
    "Meditate": Extra(stances=1, energy=1, drawn=1),
    "Perseverance": Extra(block=2),
    "Pray": Extra(damage=5, drawn=0.6),
    "ReachHeaven": Extra(damage=14, hits=0.7),
    "Sanctity": Extra(drawn=0.7),
    "SandsOfTime": Extra(energy=2.3),
    "SignatureMove": Extra(damage=-14),
    "Vengeance": Extra(wrath=0.7, stances=0.8, drawn=1.5),
    "Swivel": Extra(energy=1.2),
    "TalkToTheHand": Extra(block=24),
    "Tantrum": Extra(wrath=1.3, stances=1.2),
    "Wallop": Extra(block=11),
    "WaveOfTheHand": Extra(block=4),
    "Weave": Extra(damage=2),
    "WheelKick": Extra(drawn=1.4),
    "WindmillStrike": Extra(damage=7),
    "Worship": Extra(damage=9),
    "WreathOfFlame": Extra(damage=7),
    "Alpha": Extra(damage=20),
    "Blasphemy": Extra(damage=20),
    "Brilliance": Extra(damage=2),
    "ConjureBlade": Extra(damage=25),
    "DeusExMachina": Extra(energy=2),
    "Judgement": Extra(damage=14),
    "Omniscience": Extra(damage=40, block=10),
    "Scrawl": Extra(drawn=2),
    "SpiritShield": Extra(block=14),
    "Vault": Extra(damage=24, block=20, energy=1),
    "Wish": Extra(block=36),
    "Beta": Extra(damage=50),
    "Insight": Extra(drawn=1),
    "Miracle": Extra(energy=1),
}

POWER_EXTRAS: Final = {
    "Accuracy": Extra(damage=1, per=PER_SHIV),
    "After Image": Extra(block=1.2, per=PER_CARD),
    "Thousand Cuts": Extra(damage=1.2, per=PER_CARD),
    "Envenom": Extra(poison=0.7, per=PER_HIT),
    "Infinite Blades": Extra(shivs=1),
    "Noxious Fumes": Extra(poison=1.2),
    "Retain Cards": Extra(share=0.06),
    "Tools Of The Trade": Extra(share=0.08),
    "Creative AI": Extra(share=0.25),
    "Draw": Extra(drawn=1),
    "Echo Form": Extra(share=0.4),
    "Heatsink": Extra(drawn=0.15),
    "Hello": Extra(share=0.05),
    "StaticDischarge": Extra(lightning=0.5),
    "Storm": Extra(lightning=0.2),
    "BattleHymn": Extra(damage=5),
    "DevaForm": Extra(energy=2.5),
    "DevotionPower": Extra(damage=3, energy=0.2),
    "EnergyDownPower": Extra(energy=-1),
    "EstablishmentPower": Extra(energy=0.15),
    "WireheadingPower": Extra(share=0.025),
    "LikeWaterPower": Extra(block=0.6),
    "MasterRealityPower": Extra(share=0.03),
    "Controlled": Extra(block=1.2, per=PER_STANCE),
    "Nirvana": Extra(block=0.3),
    "OmegaPower": Extra(damage=1),
    "Adaptation": Extra(share=0.06),
    "Study": Extra(drawn=0.7),
}
