"""The Ironclad's starting cards."""

from rulesets.spire.cards.base import ATTACK, ENEMY, NO_TARGET, SKILL, CardDef
from rulesets.spire.cards.steps import Block, Hit, Inflict
from rulesets.spire.powers.common import VULNERABLE

CardDef("Bash", "red", "basic", ATTACK, 2, ENEMY, Hit((8, 10)), Inflict(VULNERABLE, (2, 3)))
CardDef("Defend_R", "red", "basic", SKILL, 1, NO_TARGET, Block((5, 8)), name="Defend")
CardDef("Strike_R", "red", "basic", ATTACK, 1, ENEMY, Hit((6, 9)), name="Strike", strike=True)
