"""The cards, powers, relics and potions that belong to one character, in a folder for each."""
