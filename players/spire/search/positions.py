"""What the search asks of a position: which moves to try, and whether it has been seen."""

from typing import Final

from players.spire.search.yields import PLAIN_YIELDS
from rulesets.rng import derive
from rulesets.spire.actions import CHOOSE, DONE, PLAY, USE_POTION, Move, move
from rulesets.spire.cards.base import CARDS, any_among
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.watcher.steps import IfPrevious
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import NEUTRAL, Card, Pick, alike

# Free cards that draw can go round for ever.
MOST_CARDS_IN_A_TURN: Final = 60
_SEARCHED_PURPOSES: Final = ("exhaust", "upgrade", "copy", "to_hand")
_READ_LAST_PLAYED: Final = {
    id for id, kind in CARDS.items() if any(isinstance(step, IfPrevious) for step in kind.steps)
}


def is_searched(pick: Pick) -> bool:
    """Whether the worth of a position can tell this pick's options apart."""
    return pick.most == 1 and not pick.picked and pick.purpose in _SEARCHED_PURPOSES


def luck_used(fight: Fight) -> int:
    """A number that changes when a card or a random number is drawn."""
    return 1000 * fight.luck.card_draws() - len(fight.draw)


def sensible_moves(fight: Fight, with_potions: bool) -> list[Move]:
    """Plays and picks, of only one of each set of like cards."""
    cards = fight.hand if fight.asking is None else list(fight.asking.cards)
    moves: list[Move] = []
    for each in fight.legal_actions():
        if each.kind in (PLAY, CHOOSE):
            if not _has_earlier_twin(cards, each.index):
                moves.append(each)
        elif each is DONE or (with_potions and each.kind == USE_POTION):
            moves.append(each)
    return moves


def _has_earlier_twin(cards: list[Card], position: int) -> bool:
    card = cards[position]
    for earlier in range(position):  # noqa: SIM110 - a generator would cost more
        if alike(cards[earlier], card):
            return True
    return False


def routine_pick(asking: Asking) -> Move:
    """A stand-in for the picks that rules make: part with junk, and with nothing else by choice."""
    if asking.pick.purpose in ("exhaust", "discard"):
        for position, card in enumerate(asking.cards):
            if PLAIN_YIELDS[card.id].junk:
                return move(CHOOSE, position)
    return move(CHOOSE, 0) if asking.pick.least else DONE


def fingerprint(fight: Fight) -> int:
    """The same for positions that differ only in the order of cards and powers.

    An Ironclad without orb slots or a stance has a coarser key, on which his ratings rest.
    """
    hero = fight.hero
    key = _mix(hero.hp, hero.block)
    key = _mix(key, fight.energy + 32 * len(fight.draw) + 4096 * len(fight.exhaust))
    key = _mix(key, _sum_of_cards(fight.hand))
    key = _mix(key, _sum_of_cards(fight.discard))
    key = _mix(key, _sum_of_counts(hero.powers))
    for potion in hero.potions:
        key = _mix(key, 0 if potion is None else 1)
    for enemy in fight.present:
        key = _mix(key, enemy.hp + 1024 * enemy.block)
        key = _mix(key, _sum_of_counts(enemy.powers) + enemy.move)
    if hero.character == IRONCLAD and not fight.orb_slots and fight.stance == NEUTRAL:
        return key
    return _with_details(key, fight)


def _with_details(key: int, fight: Fight) -> int:
    key = _mix(key, _code(fight.stance) + fight.orb_slots + 16 * fight.turn)
    for orb in fight.orbs:
        key = _mix(key, _code(orb.id) + orb.stored)
    key = _mix(key, fight.cards_played + 256 * fight.attacks_played + 65536 * fight.skills_played)
    key = _mix(key, fight.discarded + 256 * fight.powers_played)
    # Nearly every order of plays ends on another type, so it counts only for a card that asks.
    if any_among(fight.hand, _READ_LAST_PLAYED):
        key = _mix(key, _code(fight.last_played))
    key = _mix(key, _sum_of_counts(fight.memory))
    key = _mix(key, _sum_of_counts(fight.hero.extras))
    for enemy in fight.present:
        key = _mix(key, _sum_of_counts(enemy.extras))
    for pile in (fight.hand, fight.draw, fight.discard):
        key = _mix(key, _sum_of_marks(pile))
    for card in fight.next_turn_cards:
        key = _mix(key, _code(card.id) * (1 + card.upgrades) + _marks(card))
    for depth in range(fight.tally.known_top):
        card = fight.draw[-1 - depth]
        key = _mix(key, _code(card.id) * (1 + card.upgrades))
    return key


def _mix(key: int, number: int) -> int:
    return (key * 1_000_003 + number) % 2_199_023_255_531


_CODES: Final[dict[str, int]] = {}


def _code(id: str) -> int:
    """Python's own hash of a string changes from one process to the next."""
    code = _CODES.get(id, 0)
    if not code:
        code = _CODES[id] = derive(0, id) >> 34
    return code


def _sum_of_cards(pile: list[Card]) -> int:
    total = 0
    for card in pile:
        total += _code(card.id) * (3 + 7 * card.upgrades + card.turn_cost)
    return total


def _marks(card: Card) -> int:
    """What a copy has beyond its upgrades and its cost for this turn."""
    return 1 + 2 * int(card.free) + 4 * int(card.retained) + 8 * card.cost + 256 * card.growth


def _sum_of_marks(pile: list[Card]) -> int:
    total = 0
    for card in pile:
        if card.growth or card.free or card.retained or card.cost != card.turn_cost:
            total += _code(card.id) * _marks(card)
    return total


def _sum_of_counts(counts: dict[str, int]) -> int:
    total = 0
    for id, amount in counts.items():
        total += _code(id) * amount
    return total
