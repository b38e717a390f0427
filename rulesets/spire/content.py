"""Every module that defines content. Importing one fills its registry."""

# ruff: noqa: F401
import rulesets.spire.cards.basic
import rulesets.spire.cards.statuses
import rulesets.spire.encounters
import rulesets.spire.monsters.exordium
import rulesets.spire.potions.common
import rulesets.spire.powers.common
import rulesets.spire.powers.hindrances
import rulesets.spire.powers.next_card
