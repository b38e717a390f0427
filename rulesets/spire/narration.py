"""Events: what the player sees happen, as data, and the sentence that is made from each."""

from typing import Final, NamedTuple

from rulesets.spire.creature import HERO, NOBODY


class Event(NamedTuple):
    """A monster is given by its place in the view on which the latest action was chosen.

    Any monster that is not in that view has a higher number. An event from a log of format 1 has
    only its `kind` and `text`.
    """

    kind: str  # action, move (a monster's), turn, floor, or effect for anything else
    text: str  # for people only: nothing may depend on its wording
    type: str = ""  # a key of SENTENCES
    target: int = NOBODY  # whom it happens to: HERO, a monster or NOBODY
    name: str = ""  # of the card, power, move or other thing concerned
    amount: int = 0
    source: int = NOBODY  # who causes it
    blocked: int = 0  # the damage that the target's Block took


# By type. `{s}` ends a verb whose subject is the target, `{at}` names a monster that is aimed at,
# and `{aside}` mentions any Block that was used up.
SENTENCES: Final = {
    "play": "You play {name}{at}.",
    "use": "You use {name}{at}.",
    "discard": "You discard {name}{at}.",
    "pick": "You pick {name}.",
    "choose": 'You choose "{name}"',
    "rest site": "You stop to {name}.",
    "open": "You open the {name} chest.",
    "end turn": "You end your turn.",
    "move": "{source} uses {name}.",
    "turn": "Turn {amount}.",
    "act": "Act {amount}: {name}.",
    "floor": "Floor {amount}: {name}.",
    "won": "You win on {name}, with a score of {amount}.",
    "died": "You die on {name}, with a score of {amount}.",
    "resigned": "You give up on {name}, with a score of {amount}.",
    "fight over": "{name}.",
    # Creatures.
    "lose hp": "{target} lose{s} {amount} HP{aside}.",
    "block": "{target} block{s} {blocked} damage.",
    "gain block": "{target} gain{s} {amount} Block.",
    "heal": "{target} heal{s} {amount} HP.",
    "gain": "{target} gain{s} {amount} {name}.",
    "lose": "{target} lose{s} {amount} {name}.",
    "get": "{target} gain{s} {name}.",
    "part with": "{target} lose{s} {name}.",
    "suffer": "{target} suffer{s} from {name}.",
    "resist": "{target} resist{s} {name}.",
    "die": "{target} die{s}.",
    "fall": "{target} fall{s}.",
    "flee": "{target} flee{s}.",
    "revive": "{name} brings you back with {amount} HP.",
    "appear": "{target} appears.",
    "leave": "{target} is gone.",
    "wake": "{target} wakes up.",
    "ground": "{target} is knocked to the ground.",
    "close up": "{target} closes up.",
    "steal gold": "{source} steals {amount} gold.",
    "steal card": "{source} takes {name}.",
    "cut short": "{name} ends your turn.",
    "time out": "The fight has gone on too long, and is lost.",
    # Cards.
    "draw": "You draw {name}.",
    "shuffle": "You shuffle your discard pile into your draw pile.",
    "create": "{name} goes {place}.",
    "create many": "{amount} copies of {name} go {place}.",
    "auto play": "{name} is played{at}.",
    "replay": "{name} is played again{at}.",
    "linger": "{name} takes effect.",
    "unplayable": "{name} cannot be played.",
    "discard card": "{name} is discarded.",
    "return": "{name} returns to your hand.",
    "exhaust": "{name} is exhausted.",
    "free": "{name} costs 0 this turn.",
    "upgrade": "{name} is upgraded.",
    "bottle": "{name} is bottled.",
    "add card": "{name} joins your deck.",
    "refuse card": "{name} is kept out of your deck.",
    "remove card": "{name} leaves your deck.",
    "reveal": "Card {amount} is {name}.",
    # Orbs and stances.
    "channel": "You channel {name}.",
    "evoke": "You evoke {name}.",
    "stance": "Your stance is now {name}.",
    # Outside fights.
    "max hp": "Your max HP is now {amount}.",
    "pay": "You pay {amount} gold.",
    "key": "You gain the {name} Key.",
    "refuse potion": "You cannot keep {name}.",
    "find nothing": "You find nothing.",
}
_KINDS: Final = {
    **dict.fromkeys(("play", "use", "discard", "pick", "choose", "rest site"), "action"),
    **dict.fromkeys(("open", "end turn"), "action"),
    **dict.fromkeys(("act", "floor", "won", "died", "resigned", "fight over"), "floor"),
    "move": "move",
    "turn": "turn",
}
# Any other encounter's id is its name, but these do not name their monsters as a player would.
ENCOUNTER_NAMES: Final = {
    "2 Louse": "2 Lice",
    "3 Louse": "3 Lice",
    "Shell Parasite": "Shelled Parasite",
    "Centurion and Healer": "Centurion and Mystic",
    "Chosen and Byrds": "Chosen and Byrd",
}
# Powers that would read as the opposite of what they do.
_GAINS: Final = {
    f"{stat} Down": f"{{target}} will lose {{amount}} {stat} as this turn ends."
    for stat in ("Strength", "Dexterity")
}
_FIGHT_ENDINGS: Final = {
    "won fight": "Won the fight",
    "fled": "Fled from the fight",
    "died": "Died",
    "resigned": "Gave up",
    "won": "Met no further fight",
}


def fight_ending(result: str, hp_lost: int) -> str:
    """How a game that ends with a fight went, as in "Won the fight, 12 HP lost"."""
    return f"{_FIGHT_ENDINGS[result]}, {abs(hp_lost)} HP {'gained' if hp_lost < 0 else 'lost'}"


def new_event(
    type: str,
    name: str = "",
    amount: int = 0,
    target: int = HERO,
    source: int = NOBODY,
    blocked: int = 0,
    target_name: str = "You",
    source_name: str = "",
    place: str = "",
) -> Event:
    kind = _KINDS.get(type, "effect")
    sentence = _GAINS[name] if type == "gain" and name in _GAINS else SENTENCES[type]
    text = sentence.format(
        name=ENCOUNTER_NAMES.get(name, name),
        amount=amount,
        blocked=blocked,
        target=target_name,
        source=source_name,
        place=place,
        s="" if target == HERO else "s",
        at=f" at {target_name}" if target >= 0 else "",
        aside=f" ({blocked} blocked)" if blocked else "",
    )
    source = HERO if kind == "action" else source
    return Event(kind, text, type, target, name, amount, source, blocked)
