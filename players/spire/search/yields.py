"""What a card gives on average each time it comes round, and what a monster does in a turn."""

from typing import Final

from players.spire.baseline.deck import quality
from players.spire.search.extras import CARD_EXTRAS, Extra
from rulesets.spire.cards.base import ATTACK, CARDS, CURSE, POWER, SKILL, STATUS, new_card
from rulesets.spire.fight_view import X_COST

# Where the printed numbers mislead: damage, hits (which Strength adds to) and Block.
_AS_IF: Final[dict[str, tuple[float, float, float]]] = {
    "Bash": (14, 1, 0),
    "Body Slam": (9, 1, 0),
    "Clash": (6, 0.4, 0),
    "Clothesline": (13, 1, 5),
    "Disarm": (0, 0, 20),
    "Double Tap": (10, 1, 0),
    "Entrench": (0, 0, 9),
    "Fiend Fire": (28, 3.5, 0),
    "Flex": (4, 0, 0),
    "Ghostly": (0, 0, 22),
    "Heavy Blade": (14, 3, 0),
    "Limit Break": (12, 2, 0),
    "Mind Blast": (12, 1, 0),
    "Offering": (20, 1, 8),
    "Perfected Strike": (18, 1, 0),
    "Rage": (0, 0, 6),
    "Reaper": (5, 1, 10),
    "Second Wind": (0, 0, 9),
    "Shockwave": (22, 0, 14),
    "Spot Weakness": (14, 0, 0),
    "Thunderclap": (7, 1, 0),
    "Uppercut": (17, 1, 3),
    "Whirlwind": (15, 3, 0),
}
_ANY_TRICK: Final = (4.0, 0.0, 2.0)
_CARDS_DRAWN: Final[dict[str, float]] = {
    "Battle Trance": 2.5,
    "Burning Pact": 1.5,
    "Finesse": 1,
    "Flash of Steel": 1,
    "Pommel Strike": 0.8,
    "Shrug It Off": 0.8,
}
_EXHAUSTS_OTHERS: Final[dict[str, float]] = {
    "Burning Pact": 1,
    "Fiend Fire": 3,
    "Second Wind": 2,
    "Sever Soul": 1.5,
    "True Grit": 1,
}
_HURTS: Final[dict[str, float]] = {"Burn": 3, "Decay": 3, "Regret": 4, "Pain": 4, "Normality": 4}
_UPGRADE_FACTOR: Final = 1.3
_ONE_USE: Final = 0.5  # the weight of a card that comes round only once
_USUAL_X: Final = 3


class Yield:
    def __init__(self, id: str, upgrades: int) -> None:
        kind, card = CARDS[id], new_card(id, upgrades)
        self.junk = kind.type in (STATUS, CURSE)
        self.power = kind.type == POWER
        self.skill = kind.type == SKILL
        damage, hits, block = (
            float(kind.damage(card)),
            float(kind.hits(card)),
            float(kind.block(card)),
        )
        damage *= hits
        extra = CARD_EXTRAS.get(id)
        self.boost = _UPGRADE_FACTOR if upgrades else 1.0
        if extra is not None:
            damage += self.boost * extra.damage
            hits += extra.hits
            block += self.boost * extra.block
        elif id in _AS_IF or (kind.type in (ATTACK, SKILL) and not damage and not block):
            damage, hits, block = _AS_IF.get(id, _ANY_TRICK)
            if upgrades:
                damage, block = damage * _UPGRADE_FACTOR, block * _UPGRADE_FACTOR
        once = kind.exhausts(upgrades) or (self.junk and kind.ethereal(upgrades))
        weight = _ONE_USE if once else 0.0 if self.power else 1.0
        self.damage = weight * damage
        self.hits = weight * hits
        self.block = weight * block - _HURTS.get(id, 0.0)
        self.blocks = weight if kind.block_step is not None else 0.0
        cost = _USUAL_X if card.cost == X_COST else max(0, card.cost)
        self.cost = 0.0 if self.junk else weight * cost
        self.room = weight - _CARDS_DRAWN.get(id, 0.0)  # that it takes up in a hand
        self.exhausts = (_ONE_USE if once else 0.0) + _EXHAUSTS_OTHERS.get(id, 0.0)
        self.weight = weight
        self.liking = quality(card)
        self.extra: Extra | None = extra
        if extra is not None:
            self.blocks += weight * extra.blocks
            self.cost -= weight * extra.energy
            self.room -= weight * extra.drawn


PLAIN_YIELDS: Final = {id: Yield(id, 0) for id in CARDS}
_UPGRADED_YIELDS: Final = {id: Yield(id, 1) for id in CARDS}


def yield_of(id: str, upgrades: int) -> Yield:
    return (_UPGRADED_YIELDS if upgrades else PLAIN_YIELDS)[id]


class Menace:
    """A monster's average turn: damage before Strength, hits, and the Strength that it gains.

    The damage includes an allowance for debuffs and Statuses, and the growth for whatever else
    makes a long fight worse.
    """

    def __init__(self, damage: float, hits: float, growth: float = 0.0) -> None:
        self.damage = damage
        self.hits = hits
        self.growth = growth


ANY_MENACE: Final = Menace(9, 0.8)
MENACES: Final = {
    "AcidSlime_L": Menace(12, 0.7),
    "AcidSlime_M": Menace(7, 0.7),
    "AcidSlime_S": Menace(3, 0.5),
    "AwakenedOne": Menace(22, 1.8, 0.2),
    "BanditBear": Menace(13, 1),
    "BookOfStabbing": Menace(21, 3, 0.8),
    "BronzeAutomaton": Menace(13, 0.85, 1.3),
    "BronzeOrb": Menace(6, 0.4),
    "Byrd": Menace(6, 2.2, 0.3),
    "Centurion": Menace(11, 1),
    "Champ": Menace(13, 0.8, 1),
    "Chosen": Menace(13, 1, 0.6),
    "CorruptHeart": Menace(28, 4, 0.7),
    "Cultist": Menace(6, 1, 3),
    "Dagger": Menace(16, 1),
    "Darkling": Menace(7, 0.7),
    "Deca": Menace(14, 1, 1.2),
    "Donu": Menace(11, 1, 2),
    "Exploder": Menace(16, 0.7),
    "FungiBeast": Menace(4, 0.6, 1.2),
    "FuzzyLouseDefensive": Menace(5, 0.75),
    "FuzzyLouseNormal": Menace(5, 0.75, 0.7),
    "GiantHead": Menace(16, 0.8, 4),
    "GremlinFat": Menace(6, 1),
    "GremlinLeader": Menace(10, 1.2, 1.2),
    "GremlinNob": Menace(17, 1, 1.5),
    "GremlinThief": Menace(9, 1),
    "GremlinTsundere": Menace(3, 0.3),
    "GremlinWarrior": Menace(5, 1),
    "GremlinWizard": Menace(10, 0.3),
    "Healer": Menace(7, 0.4, 1),
    "Hexaghost": Menace(9, 1.5, 0.6),
    "JawWorm": Menace(7, 0.6, 1.2),
    "Lagavulin": Menace(14, 0.7, 1.5),
    "Looter": Menace(10, 0.8),
    "Maw": Menace(15, 1.5, 1.5),
    "Mugger": Menace(11, 0.8),
    "Nemesis": Menace(21, 1.3),
    "Orb Walker": Menace(14, 1, 3),
    "Reptomancer": Menace(24, 1),
    "Repulsor": Menace(6, 0.2),
    "Sentry": Menace(7, 0.5, 0.6),
    "Serpent": Menace(26, 0.9),
    "Shelled Parasite": Menace(14, 1.3),
    "SlaverBlue": Menace(11, 1),
    "SlaverBoss": Menace(9, 1),
    "SlaverRed": Menace(13, 0.9),
    "SlimeBoss": Menace(15, 0.5),
    "SnakePlant": Menace(17, 2),
    "Snecko": Menace(16, 1),
    "SphericGuardian": Menace(15, 1.5),
    "SpikeSlime_L": Menace(10, 0.4),
    "SpikeSlime_M": Menace(5, 0.4),
    "SpikeSlime_S": Menace(5, 1),
    "Spiker": Menace(4, 0.5),
    "SpireShield": Menace(17, 0.7, 1),
    "SpireSpear": Menace(16, 1.7, 0.7),
    "TheCollector": Menace(16, 0.55, 1.5),
    "TheGuardian": Menace(12, 1.2),
    "TimeEater": Menace(21, 1.7, 0.6),
    "TorchHead": Menace(7, 1),
    "Transient": Menace(25, 1),
    "WrithingMass": Menace(15, 1.2),
}
