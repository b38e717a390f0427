"""Every module that defines content. Importing one fills its registry."""

# ruff: noqa: F401
import rulesets.spire.cards.attacks
import rulesets.spire.cards.basic
import rulesets.spire.cards.colorless
import rulesets.spire.cards.colorless_skills
import rulesets.spire.cards.power_cards
import rulesets.spire.cards.skills
import rulesets.spire.cards.statuses
import rulesets.spire.encounters
import rulesets.spire.monsters.exordium
import rulesets.spire.potions.anytime
import rulesets.spire.potions.granting
import rulesets.spire.potions.instant
import rulesets.spire.potions.picking
import rulesets.spire.powers.common
import rulesets.spire.powers.hindrances
import rulesets.spire.powers.next_card
import rulesets.spire.relics.gains
import rulesets.spire.relics.lasting
import rulesets.spire.relics.modifiers
import rulesets.spire.relics.opening
import rulesets.spire.relics.pickups
import rulesets.spire.relics.plays
import rulesets.spire.relics.reactions
import rulesets.spire.relics.recovery
import rulesets.spire.relics.rooms
import rulesets.spire.relics.turns
