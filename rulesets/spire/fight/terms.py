"""The words and limits that the parts of the fight engine share."""

from typing import Final

HAND_LIMIT: Final = 10
MOST_MONSTERS: Final = 9
MOST_ORB_SLOTS: Final = 10
TURN_DRAW: Final = 5
TURN_ENERGY: Final = 3
CAP: Final = 999  # of Block, energy, Strength and Dexterity

# The game has no such limits. A fight that passes any of them is lost, so that every fight ends.
MOST_TURNS: Final = 300
MOST_ACTIONS: Final = 5000
MOST_EFFECTS: Final = 200_000  # in a row, without a decision

# The game's score rewards a hit of this size, and a turn with so many cards.
OVERKILL: Final = 99
COMBO: Final = 20

# Kinds of damage.
HIT: Final = 0  # an attack's
PLAIN: Final = 1
HP_LOSS: Final = 2

# Places. A card that is put in DRAW is shuffled in. OFFER is only ever a pick's source.
HAND: Final = "hand"
DRAW: Final = "draw"
DRAW_TOP: Final = "draw top"
DRAW_BOTTOM: Final = "draw bottom"
DISCARD: Final = "discard"
EXHAUST: Final = "exhaust"
OFFER: Final = "offer"
VANISH: Final = "vanish"

# How a card comes to act.
FROM_HAND: Final = "from hand"
REPLAY: Final = "replay"
AUTO: Final = "auto"
AUTO_EXHAUST: Final = "auto exhaust"
LINGER: Final = "linger"

# Phases, in order. Each lasts until nothing waits.
ARRIVING: Final = "arriving"
OPENING: Final = "opening"
FIRST_DRAW: Final = "first draw"
PLAYING: Final = ""
CUT_SHORT: Final = "cut short"  # the player's turn ends as soon as nothing waits
ENDING: Final = "ending"
DISCARDING: Final = "discarding"
ENEMY_TURN: Final = "enemy turn"

# Stances, beside NEUTRAL.
CALM: Final = "Calm"
WRATH: Final = "Wrath"
DIVINITY: Final = "Divinity"

# Orbs.
LIGHTNING: Final = "Lightning"
FROST: Final = "Frost"
DARK: Final = "Dark"
PLASMA: Final = "Plasma"

# Keys of `fight.memory`.
EXTRA_TURN: Final = "extra turn"  # the enemies' next turn and the end of the round are skipped
EXTRA_TURNS_TAKEN: Final = "extra turns taken"

# The last of a view's effects in the enemies' turn. Its creatures are those still to act.
ENEMIES_TO_ACT: Final = "enemies act"

# Results.
WON: Final = "won"
DIED: Final = "died"
FLED: Final = "fled"
