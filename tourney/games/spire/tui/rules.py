"""What `?` shows: the present screen, the character, and the game for a newcomer to it."""

from typing import Final

from rulesets.spire.characters.base import CHARACTERS, DEFECT, SILENT, WATCHER
from rulesets.spire.view import ScreenName, View

_FIGHT: Final = """\
### This fight

- A card's **number** plays it. If it needs a target and there are several, **← →** choose one, and
  the number again plays it there. To read a card first, raise it with **← →**; **Enter** plays it.
- A card's cost in energy is in its corner. Its numbers are live: they count your powers and those
  of the marked target. **Tab** marks another.
- **p** goes to a potion, and **Enter** uses it. **↑** reaches the enemies and your relics, and
  **i** explains whatever the cursor is on. **c** then opens the compendium, with an enemy's moves.
- Under each enemy's HP is its **intent**, which it carries out when you end your turn with **e**.
  `Attack 6×2` is two hits of 6. The line above your hand says how much HP that would cost you.
- **Block** stops damage until your next turn. Each turn brings 3 energy and 5 new cards, and what
  you did not use is gone. The discard pile is shuffled back when the draw pile runs out.
"""
_MAP: Final = """\
### The map

You travel from left to right, a room for each floor, along the dotted paths. **↑ ↓** choose among
the rooms in brackets and light up where each leads; **Enter** goes there. Elites are dangerous but
give relics, and a rest site always comes before the boss.

**→** looks further ahead, and **k** marks a room that you mean to reach. The ways through your
marks stay lit, and you are asked before you leave them. The line under the legend gives the chances
for the next fight and the next '?' room.
"""
_BY_SCREEN: Final[dict[ScreenName, str]] = {
    "fight": _FIGHT,
    "map": _MAP,
    "rewards": "### Rewards\n\n**Enter** takes the thing under the cursor, **t** takes all but the"
    " cards, and **e** moves on. You may take one card of an offer, or none: a small deck draws its"
    " best cards more often.",
    "shop": "### The shop\n\n**Enter** buys the thing under the cursor, and **e** leaves. Removing"
    " a weak card is often as good as buying a strong one.",
    "rest": "### A rest site\n\nYou can do one thing here. Smith shows what each card's upgrade"
    " would do, and **Esc** comes back from it.",
    "pick": "### Picking cards\n\n**Enter** picks the card under the cursor, or puts it back."
    " Nothing happens until you confirm with **y**. **Esc** goes back a step.",
}
_CHOICE: Final = """\
### This screen

Arrows move the cursor and **Enter** chooses. **i** explains the cards, relics and keywords that a
choice mentions.
"""
_BY_CHARACTER: Final = {
    SILENT: """\
### The Silent

**Poison** takes HP as an enemy's turn starts, through any Block. The part of its bar that will go
is shaded, and `Will die` replaces the intent of an enemy that will not live to move. **Shivs** are
free attacks that other cards make. Some cards have you **discard**, and others reward it.
""",
    DEFECT: """\
### The Defect

Cards **channel** orbs into the slots under the enemies. `Frost 2/5` gives 2 Block each turn, and 5
when it is **evoked**, which uses it up. The orb on the left is evoked next: by a card, or when you
channel with no slot empty. Lightning hits a random enemy, Plasma gives energy, and Dark stores more
damage each turn. The numbers include your **Focus**. **↑** reaches the orbs.
""",
    WATCHER: """\
### The Watcher

Your **stance** is under your HP. In **Wrath** you deal and take double, and the intents already
count that. Leaving **Calm** gives energy. Enough **Mantra** brings **Divinity**, with triple damage
for a turn. A card marked `retain` stays in your hand. **Scry** shows your next draws, to discard
any that you pick.
""",
}
_GAME: Final = """\
### The game

**Climb as high as you can.** You are the {hero}, and fight with a deck of cards that grows as you
go. Each act is a map that ends in a boss, and this run has {acts}. HP carries over from fight to
fight, and at 0 the run is over.

**Relics** work by themselves for the rest of the run. **Potions** work once and cost no energy.

Your rivals run the same seed: the same maps, and the same luck as far as their choices allow. A win
ranks first, then the higher floor. Every decision is saved, so **Esc** loses nothing.

With the mouse, a click points, a double click chooses, and hovering or a right click explains.
"""


def rules_for(view: View) -> str:
    """Markdown."""
    game = _GAME.format(hero=CHARACTERS[view.character].name, acts=view.acts)
    return "\n\n".join(
        [_BY_SCREEN.get(view.screen, _CHOICE), _BY_CHARACTER.get(view.character, ""), game]
    )
