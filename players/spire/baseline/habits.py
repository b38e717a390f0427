"""When in a turn each card is played, and what it is worth beyond its damage and Block."""

from collections.abc import Callable
from typing import Final, NamedTuple

from players.spire.baseline.deck import is_junk
from players.spire.baseline.situation import Situation, amount
from rulesets.spire.cards.base import ATTACK, CARDS, POWER
from rulesets.spire.fight.preview import CardPreview
from rulesets.spire.fight.terms import CALM, DARK, FROST, LIGHTNING, PLASMA, WRATH
from rulesets.spire.fight_view import NEUTRAL

# The order of play within a turn.
FUEL, SET_UP, DEBUFF, DRAW, USUAL, LATE, LAST, VERY_LAST = range(8)


class Habit(NamedTuple):
    """Worth is in HP saved."""

    stage: int = USUAL
    worth: float = 0
    per_turn: float = 0  # for each turn that the fight is expected to last
    vulnerable: int = 0  # turns
    weak: int = 0
    hp_cost: int = 0
    stops_all: bool = False  # as good as Block against the whole threat
    needs: Callable[[Situation], bool] | None = None
    damage: float = 0  # that it brings about without hitting, as by making Shivs
    poison: int = 0
    orbs: tuple[str, ...] = ()  # that it channels
    evokes: int = 0
    stance: str = ""  # that it enters


def _short_of_energy(now: Situation) -> bool:
    costs = [each.card.turn_cost for each in now.hand if not is_junk(each.card)]
    return sum(cost for cost in costs if cost > 0) >= now.fight.energy + 2


def _has_energy(now: Situation) -> bool:
    return now.fight.energy > 0


def _has_attack(now: Situation) -> bool:
    return any(each.playable and each.hits for each in now.hand)


def _target_attacks(now: Situation) -> bool:
    return now.target in now.standing and now.blow(now.standing[now.target]) > 0


def _strong(now: Situation) -> bool:
    return amount(now.fight.powers, "Strength") >= 2


def _blocking(now: Situation) -> bool:
    return min(now.fight.block, now.threat) >= 8


def _holds_junk(now: Situation) -> bool:
    return any(is_junk(each.card) for each in now.hand)


def _heavily_attacked(now: Situation) -> bool:
    return now.threat >= 15


def _one_energy_short(now: Situation) -> bool:
    costs = [each.card.turn_cost for each in now.hand if each.hits or now.threat]
    return sum(cost for cost in costs if cost > 0) > now.fight.energy


def _spare_energy(now: Situation) -> bool:
    return now.fight.energy > 1


def _poisoned(now: Situation) -> bool:
    return now.target in now.standing and amount(now.standing[now.target].powers, "Poison") >= 5


def _several_orbs(now: Situation) -> bool:
    return len(now.fight.orbs) >= 3


def _lasts_a_few_turns(now: Situation) -> bool:
    return now.turns_left <= 5


def _judged(now: Situation) -> bool:
    return now.target in now.standing and now.standing[now.target].hp <= 30


def _never(now: Situation) -> bool:
    return False


HABITS: Final = {
    # The Ironclad's, and colorless cards.
    "Offering": Habit(FUEL, 6, 2, hp_cost=6),
    "Seeing Red": Habit(FUEL, 9, needs=_short_of_energy),
    "Bloodletting": Habit(FUEL, 7, hp_cost=3, needs=_short_of_energy),
    "Battle Trance": Habit(FUEL, 5, needs=_has_energy),
    "Master of Strategy": Habit(FUEL, 5),
    "Apotheosis": Habit(FUEL, 4, 5),
    "Finesse": Habit(FUEL, 2),
    "Flash of Steel": Habit(FUEL, 2),
    "Infernal Blade": Habit(FUEL, 6),
    "Discovery": Habit(FUEL, 7),
    "Burning Pact": Habit(FUEL, 4, needs=_holds_junk),
    "Armaments": Habit(SET_UP, 3),
    "Demon Form": Habit(SET_UP, -12, 8),
    "Inflame": Habit(SET_UP, 1, 3),
    "Metallicize": Habit(SET_UP, 1, 2.4),
    "Combust": Habit(SET_UP, 0, 2),
    "Brutality": Habit(SET_UP, -2, 1),
    "Feel No Pain": Habit(SET_UP, 0, 1),
    "Juggernaut": Habit(SET_UP, 0, 2.5),
    "Barricade": Habit(SET_UP, 0, 1.5),
    "Berserk": Habit(SET_UP, -6, 2, needs=lambda now: not now.threat),
    "Corruption": Habit(SET_UP, 0, 2),
    "Spot Weakness": Habit(SET_UP, 1, 4, needs=_target_attacks),
    "Limit Break": Habit(SET_UP, 1, 4, needs=_strong),
    "J.A.X.": Habit(SET_UP, 0, 2.5, hp_cost=3),
    "Flex": Habit(SET_UP, 2, needs=_has_attack),
    "Rage": Habit(SET_UP, 3, needs=_has_attack),
    "Double Tap": Habit(SET_UP, 6, needs=lambda now: _has_attack(now) and now.fight.energy > 1),
    "The Bomb": Habit(SET_UP, 20, needs=lambda now: now.turns_left >= 3),
    "Ghostly": Habit(SET_UP, 8, stops_all=True),
    "Bash": Habit(DEBUFF, vulnerable=2),
    "Uppercut": Habit(DEBUFF, vulnerable=1, weak=1),
    "Thunderclap": Habit(DEBUFF, vulnerable=1),
    "Shockwave": Habit(DEBUFF, vulnerable=3, weak=3),
    "Trip": Habit(DEBUFF, vulnerable=2),
    "Clothesline": Habit(DEBUFF, weak=2),
    "Intimidate": Habit(DEBUFF, weak=1),
    "Blind": Habit(DEBUFF, weak=2),
    "Disarm": Habit(DEBUFF, 2, 2.5),
    "Dark Shackles": Habit(DEBUFF, 8, needs=_target_attacks),
    "Pommel Strike": Habit(DRAW, 1),
    "Shrug It Off": Habit(DRAW, 1),
    "Dropkick": Habit(DRAW, 2),
    "Flame Barrier": Habit(worth=3),
    "Hemokinesis": Habit(hp_cost=2),
    "Bandage Up": Habit(worth=4),
    "Bite": Habit(worth=2),
    "Reaper": Habit(LATE, 6),
    "PanicButton": Habit(LAST, needs=_heavily_attacked),
    "Power Through": Habit(worth=-3),
    "Wild Strike": Habit(worth=-1.5),
    "Slimed": Habit(LAST, 0.5),
    "True Grit": Habit(LATE),
    "Entrench": Habit(LATE, 10, needs=_blocking),
    "Body Slam": Habit(LATE),
    "Feed": Habit(LATE),
    "RitualDagger": Habit(LATE),
    "HandOfGreed": Habit(LATE),
    "Second Wind": Habit(LAST),
    "Sever Soul": Habit(LAST),
    "Whirlwind": Habit(LAST),
    "Fiend Fire": Habit(LAST),
    # The Silent's.
    "Adrenaline": Habit(FUEL, 8),
    "Escape Plan": Habit(FUEL, 3),
    "Distraction": Habit(FUEL, 4),
    "Acrobatics": Habit(FUEL, 3, needs=_spare_energy),
    "Prepared": Habit(FUEL, 0.5),
    "Footwork": Habit(SET_UP, 2, 3.5),
    "Noxious Fumes": Habit(SET_UP, 0, 4),
    "After Image": Habit(SET_UP, 2, 3),
    "A Thousand Cuts": Habit(SET_UP, 0, 3),
    "Caltrops": Habit(SET_UP, 0, 2),
    "Infinite Blades": Habit(SET_UP, 0, 2),
    "Envenom": Habit(SET_UP, 0, 2.5),
    "Tools of the Trade": Habit(SET_UP, 0, 1.2),
    "Wraith Form v2": Habit(SET_UP, 12, stops_all=True, needs=_heavily_attacked),
    "Burst": Habit(SET_UP, 3, needs=_spare_energy),
    "Phantasmal Killer": Habit(SET_UP, 9, needs=lambda now: now.turns_left > 1),
    "Venomology": Habit(worth=9),
    "Neutralize": Habit(DEBUFF, weak=1),
    "Sucker Punch": Habit(DEBUFF, weak=1),
    "Leg Sweep": Habit(DEBUFF, weak=2),
    "Terror": Habit(DEBUFF, vulnerable=6),
    "PiercingWail": Habit(DEBUFF, 9, needs=_heavily_attacked),
    "Crippling Poison": Habit(DEBUFF, weak=2, poison=4),
    "Deadly Poison": Habit(DEBUFF, poison=5),
    "Poisoned Stab": Habit(DEBUFF, poison=3),
    "Bouncing Flask": Habit(DEBUFF, poison=9),
    "Corpse Explosion": Habit(DEBUFF, 4, poison=6),
    "Choke": Habit(DEBUFF, 2),
    "Catalyst": Habit(LATE, 2, 4, needs=_poisoned),
    "Malaise": Habit(LAST, 6, 5, weak=3, needs=_spare_energy),
    "Blade Dance": Habit(DRAW, damage=12),
    "Cloak And Dagger": Habit(DRAW, damage=4),
    "Backflip": Habit(DRAW, 2),
    "Dagger Throw": Habit(DRAW, 0.5),
    "Quick Slash": Habit(DRAW, 1),
    "Heel Hook": Habit(DRAW, 1),
    "Dodge and Roll": Habit(worth=3),
    "Blur": Habit(worth=1),
    "Flying Knee": Habit(worth=2),
    "Predator": Habit(worth=3),
    "Outmaneuver": Habit(LATE, 3),
    "Survivor": Habit(LATE),
    "All Out Attack": Habit(LATE),
    "Finisher": Habit(LAST),
    "Unload": Habit(LAST),
    "Skewer": Habit(LAST),
    "Storm of Steel": Habit(LAST, damage=8),
    "Doppelganger": Habit(LAST, 1, needs=_has_energy),
    "Calculated Gamble": Habit(LAST, 0.05, needs=_has_energy),
    "Concentrate": Habit(needs=_never),
    "Setup": Habit(needs=_never),
    # The Defect's.
    "Turbo": Habit(FUEL, 6, needs=_short_of_energy),
    "Double Energy": Habit(FUEL, 6, needs=_short_of_energy),
    "Aggregate": Habit(FUEL, 6, needs=_short_of_energy),
    "Seek": Habit(FUEL, 6),
    "White Noise": Habit(FUEL, 3, 1.5),
    "Skim": Habit(FUEL, 3, needs=_spare_energy),
    "Steam Power": Habit(FUEL, 0.2, needs=_has_energy),
    "FTL": Habit(FUEL, 2),
    "Defragment": Habit(SET_UP, 2, 3.5),
    "Biased Cognition": Habit(SET_UP, 8, 4, needs=_lasts_a_few_turns),
    "Echo Form": Habit(SET_UP, -4, 8),
    "Electrodynamics": Habit(SET_UP, 2, 2, orbs=(LIGHTNING,) * 2),
    "Capacitor": Habit(SET_UP, 0, 1.6),
    "Loop": Habit(SET_UP, 0, 2),
    "Static Discharge": Habit(SET_UP, 0, 2),
    "Creative AI": Habit(SET_UP, -6, 4),
    "Machine Learning": Habit(SET_UP, 0, 1.5),
    "Buffer": Habit(SET_UP, 14),
    "Self Repair": Habit(SET_UP, 7),
    "Consume": Habit(SET_UP, 0, 3, needs=lambda now: now.fight.orb_slots >= 3),
    "Beam Cell": Habit(DEBUFF, vulnerable=1),
    "Go for the Eyes": Habit(DEBUFF, weak=1),
    "Lockon": Habit(DEBUFF, 2),
    "Auto Shields": Habit(DEBUFF, needs=lambda now: not now.fight.block),
    "Zap": Habit(orbs=(LIGHTNING,)),
    "Ball Lightning": Habit(orbs=(LIGHTNING,)),
    "Cold Snap": Habit(orbs=(FROST,)),
    "Coolheaded": Habit(DRAW, 1, orbs=(FROST,)),
    "Chill": Habit(orbs=(FROST,)),
    "Glacier": Habit(orbs=(FROST,) * 2),
    "Darkness": Habit(orbs=(DARK,)),
    "Doom and Gloom": Habit(orbs=(DARK,)),
    "Fusion": Habit(orbs=(PLASMA,)),
    "Meteor Strike": Habit(orbs=(PLASMA,) * 3),
    "Chaos": Habit(orbs=(LIGHTNING,)),
    "Rainbow": Habit(orbs=(LIGHTNING, FROST, DARK)),
    "Tempest": Habit(LAST, orbs=(LIGHTNING,) * 2, needs=_spare_energy),
    "Dualcast": Habit(LATE, evokes=2),
    "Redo": Habit(LATE, 2, evokes=1),
    "Multi-Cast": Habit(LAST, evokes=3, needs=_spare_energy),
    "Fission": Habit(FUEL, 2, needs=lambda now: _several_orbs(now) and _short_of_energy(now)),
    "Sweeping Beam": Habit(DRAW, 1),
    "Compile Driver": Habit(DRAW, 2),
    "Conserve Battery": Habit(worth=2),
    "Genetic Algorithm": Habit(worth=6),
    "Hologram": Habit(worth=1.5),
    "Barrage": Habit(LATE),
    "Hyperbeam": Habit(LATE, 0, -3),
    "Reinforced Body": Habit(LAST),
    "Reprogram": Habit(needs=_never),
    "Recycle": Habit(needs=_never),
    "Reboot": Habit(LAST, 0.05, needs=_has_energy),
    # The Watcher's.
    "Miracle": Habit(FUEL, 4, needs=_one_energy_short),
    "Insight": Habit(FUEL, 4, needs=_has_energy),
    "Scrawl": Habit(FUEL, 6, needs=_spare_energy),
    "ForeignInfluence": Habit(FUEL, 4),
    "Omniscience": Habit(FUEL, 30),
    "MentalFortress": Habit(SET_UP, 1, 3),
    "Adaptation": Habit(SET_UP, 1, 2),
    "Fasting2": Habit(SET_UP, 2, 3.5),
    "BattleHymn": Habit(SET_UP, 0, 2.5),
    "LikeWater": Habit(SET_UP, 0, 2),
    "Devotion": Habit(SET_UP, -2, 2.5),
    "DevaForm": Habit(SET_UP, -6, 5),
    "Omega": Habit(SET_UP, 30, 15),
    "Alpha": Habit(SET_UP, -6, 2),
    "Beta": Habit(SET_UP, -4, 5),
    "Wish": Habit(SET_UP, 8, 4),
    "WreathOfFlame": Habit(SET_UP, 3, needs=_has_attack),
    "WaveOfTheHand": Habit(SET_UP, 3, needs=_heavily_attacked),
    "TalkToTheHand": Habit(SET_UP, 2, 3),
    "Eruption": Habit(DEBUFF, stance=WRATH),
    "Tantrum": Habit(DEBUFF, stance=WRATH),
    "Crescendo": Habit(DEBUFF, -1, stance=WRATH),
    "Indignation": Habit(DEBUFF, stance=WRATH),
    "Vigilance": Habit(LAST, stance=CALM),
    "ClearTheMind": Habit(LAST, -2, stance=CALM),
    "InnerPeace": Habit(LAST, 1, stance=CALM),
    "Meditate": Habit(VERY_LAST, 3, stance=CALM),
    "FearNoEvil": Habit(LAST, stance=CALM),
    "EmptyFist": Habit(LAST, stance=NEUTRAL),
    "EmptyBody": Habit(LAST, stance=NEUTRAL),
    "EmptyMind": Habit(LAST, 1, stance=NEUTRAL),
    "CutThroughFate": Habit(DRAW, 2),
    "WheelKick": Habit(DRAW, 1),
    "ThirdEye": Habit(worth=1),
    "Evaluate": Habit(worth=2),
    "CarveReality": Habit(DRAW, 3),
    "DeceiveReality": Habit(DRAW, 5),
    "ReachHeaven": Habit(worth=5),
    "Swivel": Habit(DEBUFF, 3),
    "Wallop": Habit(LATE, 7),
    "SashWhip": Habit(LATE, weak=1),
    "CrushJoints": Habit(LATE, 1),
    "FollowUp": Habit(LATE, 2),
    "LessonLearned": Habit(LATE),
    "PathToVictory": Habit(worth=1, per_turn=1, damage=8),
    "Judgement": Habit(damage=30, needs=_judged),
    "Prostrate": Habit(worth=1.5),
    "Pray": Habit(worth=3),
    "Worship": Habit(worth=5),
    "Collect": Habit(LAST, 1, needs=_has_energy),
    "ConjureBlade": Habit(LAST, 1, needs=_spare_energy),
    "Conclude": Habit(VERY_LAST),
    "Vault": Habit(VERY_LAST, 6, stops_all=True),
    "Vengeance": Habit(needs=_never),
    "Blasphemy": Habit(needs=_never),
}
_OTHER_POWER: Final = Habit(SET_UP, 0, 0.8)
_OTHER_TRICK: Final = Habit(LATE, 0.5)
_PLAIN: Final = Habit()


def habit_of(shown: CardPreview) -> Habit:
    kind = CARDS[shown.card.id]
    if kind.id in HABITS:
        return HABITS[kind.id]
    if kind.type == POWER:
        return _OTHER_POWER
    plain = kind.type == ATTACK or kind.block_step is not None or is_junk(shown.card)
    return _PLAIN if plain else _OTHER_TRICK
