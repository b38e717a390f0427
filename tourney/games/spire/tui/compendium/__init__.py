"""The compendium: every card, relic, potion, power, keyword and monster, from the rules."""
