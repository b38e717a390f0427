"""How a person goes from a play screen."""

from enum import Enum, auto


class Parting(Enum):
    LEAVE = auto()  # stop playing; whatever is unfinished is saved
    ONWARD = auto()  # to the next game, if there is one
    AGAIN = auto()  # a new casual game with the same players and rules
