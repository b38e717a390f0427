"""The Watcher's starting cards."""

from rulesets.spire.cards.base import ATTACK, ENEMY, NO_TARGET, SKILL, CardDef
from rulesets.spire.cards.steps import Block, Hit
from rulesets.spire.characters.watcher.steps import Enter
from rulesets.spire.fight.terms import CALM, WRATH

CardDef("Defend_P", "purple", "basic", SKILL, 1, NO_TARGET, Block((5, 8)), name="Defend")
CardDef("Eruption", "purple", "basic", ATTACK, (2, 1), ENEMY, Hit(9), Enter(WRATH))
CardDef("Strike_P", "purple", "basic", ATTACK, 1, ENEMY, Hit((6, 9)), name="Strike", strike=True)
CardDef("Vigilance", "purple", "basic", SKILL, 2, NO_TARGET, Block((8, 12)), Enter(CALM))
