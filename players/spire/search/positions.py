"""What the search asks of a position: which moves to try, and whether it has been seen."""

from typing import Final

from mypy_extensions import i64

from players.spire.baseline.deck import LIKES_TO_BE_DISCARDED
from players.spire.search.yields import PLAIN_YIELDS
from rulesets.rng import derive
from rulesets.spire.actions import CHOOSE, DONE, PLAY, USE_POTION, Move, move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.watcher.steps import IfPrevious
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.records import Asking
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import DRAW_TOP
from rulesets.spire.fight_view import NEUTRAL, Card, Pick, alike

# Free cards that draw can go round for ever.
MOST_CARDS_IN_A_TURN: Final = 60
_BRANCHED_PURPOSES: Final = ("exhaust", "upgrade", "copy", "to_hand", "choose", "play")
_KEYS: Final = 2_199_023_255_531  # a prime, small enough for `_mix` to work in 64 bits
_WORTH_DRAWING: Final = 15.0  # a liking, above the basic Strikes' and Defends'
_READ_LAST_PLAYED: Final = {
    id for id, kind in CARDS.items() if any(isinstance(step, IfPrevious) for step in kind.steps)
}


def is_searched(pick: Pick) -> bool:
    """Whether the worth of a position can tell this pick's options apart."""
    return is_branched(pick) or (pick.purpose == "discard" and pick.least > 0)


def is_branched(pick: Pick) -> bool:
    """Whether each option is tried even where the pick comes up in the middle of a line."""
    return pick.most == 1 and not pick.picked and pick.purpose in _BRANCHED_PURPOSES


def luck_used(fight: Fight) -> int:
    """A number that changes when a card is drawn or scried, or a random number is drawn."""
    scrying = fight.asking is not None and fight.asking.pick.source == DRAW_TOP
    return 1000 * fight.luck.card_draws() - len(fight.draw) + (500 if scrying else 0)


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


def routine_pick(fight: Fight, asking: Asking) -> Move:
    """A quick stand-in for the picks that are not tried."""
    pick, cards = asking
    if pick.purpose == "discard" and pick.least:
        return move(CHOOSE, _least_useful(fight, cards))
    if pick.purpose in ("retain", "scry") or (pick.purpose == "to_hand" and pick.cause in CARDS):
        likings = [PLAIN_YIELDS[card.id].liking for card in cards]
        if pick.purpose != "scry":
            return move(CHOOSE, likings.index(max(likings)))
        return move(CHOOSE, likings.index(min(likings))) if min(likings) < _WORTH_DRAWING else DONE
    if asking.pick.purpose in ("exhaust", "discard"):
        for position, card in enumerate(asking.cards):
            if PLAIN_YIELDS[card.id].junk:
                return move(CHOOSE, position)
    return move(CHOOSE, 0) if asking.pick.least else DONE


def _least_useful(fight: Fight, cards: tuple[Card, ...]) -> int:
    """In what is left of this turn."""
    unblocked = -fight.hero.block
    for enemy in fight.present:
        damage, hits = intended_attack(fight, enemy)
        unblocked += damage * hits
    uses: list[float] = []
    for card in cards:
        gives = PLAIN_YIELDS[card.id]
        if card.id in LIKES_TO_BE_DISCARDED:
            uses.append(-100.0)
        elif gives.junk:
            uses.append(gives.liking + gives.block)
        elif card.turn_cost > fight.energy or (gives.block > gives.damage and unblocked <= 0):
            uses.append(0.0)
        else:
            uses.append(gives.liking + (2 * gives.block if unblocked > 0 else gives.damage))
    return uses.index(min(uses))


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
    if any(card.id in _READ_LAST_PLAYED for card in fight.hand):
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
    return (i64(key) * 1_000_003 + i64(number % _KEYS)) % _KEYS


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
