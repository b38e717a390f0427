"""Each legal action in plain language, as a prompt lists it and a model may say it back."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from players.spire.llm.names import CardNames
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, NONE, PLAY, USE_POTION, Move
from rulesets.spire.fight_view import Card, Monster
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.wording import describe
from rulesets.spire.view import Option, View

_DIRECT_PURPOSES: Final = (
    *("remove", "upgrade", "transform", "duplicate", "bottle"),
    *("exhaust", "discard", "copy", "retain", "play", "choose"),
)
_LEAVING: Final = {"shop": "leave", "pick": "done"}


class Order(NamedTuple):
    move: Move
    verb: str
    subject: str = ""
    # Its place in the hand or among the options, where another of that name is not the same.
    copy: str = ""
    target: str = ""

    @property
    def phrase(self) -> str:
        parts = (self.verb, self.subject, self.copy, self.target and f"on {self.target}")
        return " ".join(filter(None, parts))


def orders_of(view: View, actions: Sequence[Move], names: CardNames) -> list[Order]:
    """Actions that differ only in which of two equal things they take are offered once."""
    by_phrase: dict[str, Order] = {}
    for action in actions:
        order = order_of(view, action, names)
        by_phrase.setdefault(order.phrase, order)
    return list(by_phrase.values())


def order_of(view: View, move: Move, names: CardNames) -> Order:
    if move is END_TURN:
        return Order(move, "end turn")
    if move is DONE:
        return Order(move, _LEAVING.get(view.screen, "move on"))
    if move.kind == CHOOSE:
        return _choice(view, move, names)
    target = "" if move.target == NONE else monster_names(view)[move.target]
    if move.kind == PLAY and view.fight:
        hand = [anonymous(card) for card in view.fight.hand]
        titles = [names.of(card) for card in hand]
        return Order(move, "play", titles[move.index], _copy(hand, titles, move.index), target)
    verb = "use" if move.kind == USE_POTION else "discard"
    potion = names.shown(POTIONS[view.potions[move.index] or ""].name)
    return Order(move, verb, potion, target=target)


def monsters_of(view: View) -> tuple[Monster, ...]:
    return view.fight.monsters if view.fight else ()


def monster_names(view: View) -> list[str]:
    """Those that share a name are told apart by their place in the whole line."""
    names = [MONSTERS[each.id].name for each in monsters_of(view)]
    return [f"{name} {at}" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def is_scrying(view: View) -> bool:
    return view.pick is not None and view.pick.purpose == "scry"


def anonymous(card: Card) -> Card:
    """Equal to every copy that a person could not tell from it."""
    return card._replace(uid=0)


def title_of(option: Option, names: CardNames) -> str:
    match option.kind:
        case "card" if option.card:
            return names.of(option.card)
        case "node" if option.node:
            room = "burning elite" if option.node.burning else option.node.room
            return room if room == "boss" else f"{room} in column {option.node.column + 1}"
        case "relic":
            return names.shown(RELICS[option.id].name)
        case "potion":
            return names.shown(POTIONS[option.id].name)
        case "key":
            return f"{option.id} key"
        case "gold":
            return f"{option.amount} gold"
        case "max_hp":
            return f"{option.amount} max HP"
        case "removal":
            return "card removal"
        case "open":
            return f"{option.id} chest".strip()
        case "event":
            told = option.text or (describe(option.outcomes) if option.outcomes else option.id)
            return names.shown(" ".join(told.split()))
    return names.shown(option.id or option.kind)


def _choice(view: View, move: Move, names: CardNames) -> Order:
    option = view.options[move.index]
    if option.kind == "event":
        return Order(move, f"choose {move.index + 1}:", title_of(option, names))
    options = [each._replace(card=each.card and anonymous(each.card)) for each in view.options]
    titles = [title_of(each, names) for each in options]
    if is_scrying(view):
        return Order(move, "discard", titles[move.index], _place(options, titles, move.index))
    return Order(move, _verb(view, option), titles[move.index], _copy(options, titles, move.index))


def _verb(view: View, option: Option) -> str:
    if view.pick:
        return view.pick.purpose if view.pick.purpose in _DIRECT_PURPOSES else "pick"
    if view.screen == "shop":
        return "buy"
    return {"node": "go to", "open": "open", "rest": ""}.get(option.kind, "take")


def _copy(things: Sequence[object], titles: Sequence[str], index: int) -> str:
    namesakes = {each for each, title in zip(things, titles, strict=True) if title == titles[index]}
    return f"#{things.index(things[index]) + 1}" if len(namesakes) > 1 else ""


def _place(things: Sequence[object], titles: Sequence[str], index: int) -> str:
    """Where the order matters, only neighbours are alike. The bare name is the first of them."""
    while index and things[index - 1] == things[index]:
        index -= 1
    return "" if titles.index(titles[index]) == index else f"#{index + 1}"
