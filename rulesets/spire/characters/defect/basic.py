"""The Defect's starting cards."""

from rulesets.spire.cards.base import ATTACK, ENEMY, NO_TARGET, SKILL, CardDef
from rulesets.spire.cards.steps import Block, Does, Hit
from rulesets.spire.characters.defect.steps import Channel
from rulesets.spire.fight.orbs import evoke
from rulesets.spire.fight.terms import LIGHTNING

CardDef("Defend_B", "blue", "basic", SKILL, 1, NO_TARGET, Block((5, 8)), name="Defend")
CardDef(
    "Dualcast",
    "blue",
    "basic",
    SKILL,
    (1, 0),
    NO_TARGET,
    Does(evoke, "Evoke your oldest orb{times}.", 2),
)
CardDef("Strike_B", "blue", "basic", ATTACK, 1, ENEMY, Hit((6, 9)), name="Strike", strike=True)
CardDef("Zap", "blue", "basic", SKILL, (1, 0), NO_TARGET, Channel(LIGHTNING))
