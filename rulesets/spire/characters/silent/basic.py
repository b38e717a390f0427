"""The Silent's starting cards."""

from rulesets.spire.cards.base import ATTACK, ENEMY, NO_TARGET, SKILL, CardDef
from rulesets.spire.cards.steps import Block, Hit, Inflict
from rulesets.spire.characters.silent.discarding import Discard
from rulesets.spire.powers.common import WEAK

CardDef("Defend_G", "green", "basic", SKILL, 1, NO_TARGET, Block((5, 8)), name="Defend")
CardDef("Neutralize", "green", "basic", ATTACK, 0, ENEMY, Hit((3, 4)), Inflict(WEAK, (1, 2)))
CardDef("Strike_G", "green", "basic", ATTACK, 1, ENEMY, Hit((6, 9)), name="Strike", strike=True)
CardDef("Survivor", "green", "basic", SKILL, 1, NO_TARGET, Block((8, 11)), Discard("Survivor"))
