"""The screen and its offers, as a message has them and as the engine does.

The game has more screens than we do: it wraps a shop, a card reward and a boss's relics in one
each, and stays in a room that is finished. Each is named here for the screen of ours that it shows.
"""

import re
from collections.abc import Sequence
from typing import Final

from rulesets.spire.events import event_options
from rulesets.spire.events.neow import NEOW
from rulesets.spire.view import Option, View
from tourney.games.spire.realgame.checking.fields import Fields, our_card, our_id, real_card
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import Json, Message
from tourney.games.spire.realgame.screens.neow import neow_options
from tourney.games.spire.realgame.screens.visits import MATCH_AND_KEEP, Clues

FINISHED: Final = "a finished room"
PICK_SCREENS: Final = ("GRID", "HAND_SELECT")

_SCREEN_OF: Final = {
    "BOSS_REWARD": "boss relic",
    "COMPLETE": FINISHED,
    "EVENT": "event",
    "GAME_OVER": "over",
    "GRID": "pick",
    "HAND_SELECT": "pick",
    "MAP": "map",
    "SHOP_ROOM": "shop",
    "SHOP_SCREEN": "shop",
}
_SIGNS_OF_A_PICK: Final = ("selected_cards", "for_upgrade", "for_transform", "for_purge")
_AMOUNT: Final = re.compile(r"(?<=hp \+)\d+|\d+(?= (?:max hp|hp|gold|damage))", re.IGNORECASE)


def is_passing(message: Message) -> bool:
    """Whether this is a page to click through, of which our rules have no counterpart."""
    if message.screen == "EVENT":
        return len(message.choices) <= 1 and len(message.shown["options"]) <= 1
    if message.screen == "GRID":  # Pandora's Box and Calling Bell only show their cards in one
        picks = any(message.shown[key] for key in _SIGNS_OF_A_PICK)
        return message.shown["confirm_up"] and not picks
    return message.screen == "NONE" and "combat_state" not in message.state


def real_screen(message: Message, view: View) -> Fields:
    """`view` only helps to read an event's buttons."""
    shown, screen = message.shown, message.screen
    if is_passing(message):
        is_ours = screen == "EVENT" and message.state["room_type"] != "VictoryRoom"
        return {"event": our_id("event", {"id": shown["event_id"]})} if is_ours else {}
    fields: Fields = {"screen": _real_name(message)}
    if screen == "MAP":
        nodes = [f"column {data['x']}" for data in shown["next_nodes"]]
        fields["ways on"] = ["boss"] if shown["boss_available"] else nodes
        if shown["first_node_chosen"]:
            fields["place on the map"] = [shown["current_node"][axis] for axis in "xy"]
    elif screen == "COMBAT_REWARD":
        fields["rewards"] = _by_kind([real_reward(data) for data in shown["rewards"]])
    elif screen == "CARD_REWARD":
        fields["cards offered"] = [real_card(data) for data in shown["cards"]]
        fields["Singing Bowl"] = shown.get("bowl_available", False)
    elif screen == "BOSS_REWARD":
        fields["boss relics"] = [our_id("relic", data) for data in shown["relics"]]
    elif screen == "SHOP_SCREEN":
        fields["shop"] = [f"{name} for {price}" for name, price in real_goods(message)]
    elif screen in PICK_SCREENS:
        listed = shown["cards"] if screen == "GRID" else shown["hand"] + shown["selected"]
        fields["cards to pick from"] = sorted(real_card(data) for data in listed)
        selected = shown["selected_cards" if screen == "GRID" else "selected"]
        fields["cards selected"] = max(len(selected), int(shown.get("confirm_up", False)))
    elif screen == "EVENT":
        fields |= _real_event(message, view)
    elif screen == "GAME_OVER":
        fields["victory"] = shown["victory"]
        if not shown["victory"]:  # a win's has points for speed
            fields["score"] = shown["score"]
    elif fields["screen"] == "rest":
        fields["rest options"] = sorted(id.lower() for id in shown["rest_options"])
    elif fields["screen"] == "chest":
        fields["chest"] = shown["chest_type"].removesuffix("Chest").lower()
    return fields


def _real_name(message: Message) -> str:
    shown, in_fight = message.shown, "combat_state" in message.state
    match message.screen:
        case "NONE":
            return "fight"
        case "CARD_REWARD":
            return "pick" if in_fight else "rewards"
        case "COMBAT_REWARD":
            return "rewards" if shown["rewards"] else FINISHED
        case "REST":
            return FINISHED if shown["has_rested"] else "rest"
        case "CHEST" if shown.get("chest_open"):
            return FINISHED
        case "CHEST":
            return "boss relic" if shown["chest_type"] == "BossChest" else "chest"
    return _SCREEN_OF.get(message.screen, message.screen)


def our_screen(view: View, opened: int | None, selected: int) -> Fields:
    """`opened` is the group of the card reward that has been opened from a list of rewards."""
    options = view.options
    is_finished = view.screen == "over" and not view.result
    offered = [each for each in options if opened in (None, each.group)]
    nodes = [option.node for option in options if option.node]
    cards = [option.card for option in options if option.card]
    enabled = [option for option in options if option.enabled]
    return {
        "screen": FINISHED if is_finished else view.screen,
        "ways on": ["boss" if n.room == "boss" else f"column {n.column}" for n in nodes],
        "place on the map": [view.path[-1], len(view.path) - 1] if view.path else None,
        "rewards": _by_kind([name for name, _ in our_rewards(view)]),
        "cards offered": [our_card(option.card) for option in offered if option.card],
        "Singing Bowl": any(option.kind == "max_hp" for option in offered),
        "boss relics": [option.id for option in options],
        "shop": [f"{name} for {options[at].price}" for name, at in our_goods(view)],
        "cards to pick from": sorted(map(our_card, cards)),
        "cards selected": selected,
        "event": view.event or (view.room_name if view.room == "event" else ""),
        "event options": [_effects(option) for option in enabled],
        "cards to turn": [option.card.id if option.card else "" for option in enabled],
        "amounts that we lack": [],
        "victory": view.result == "won",
        "score": view.score,
        "rest options": sorted(option.id for option in enabled),
        "chest": options[0].id if options else "",
    }


def real_reward(data: Json) -> str:
    kind = data["reward_type"].lower().replace("_", " ")
    if kind in ("relic", "potion"):
        return f"{kind}: {our_id(kind, data[kind])}"
    return f"{kind}: {data['gold']}" if "gold" in data else kind


def our_rewards(view: View) -> list[tuple[str, int]]:
    """Each entry of the game's list, with the place of its first option."""
    entries: list[tuple[str, int]] = []
    for at, option in enumerate(view.options if view.screen == "rewards" else ()):
        if option.kind == "gold":
            entries.append((f"{'stolen ' if option.text else ''}gold: {option.amount}", at))
        elif option.kind == "key":
            entries.append((f"{option.id} key", at))
        elif option.kind in ("relic", "potion"):
            entries.append((f"{option.kind}: {option.id}", at))
        elif at == 0 or view.options[at - 1].group != option.group:
            entries.append(("card", at))
    return entries


def _by_kind(rewards: list[str]) -> list[str]:
    """Only the order within a kind follows from the seed."""
    return sorted(rewards, key=lambda reward: reward.partition(":")[0])


def real_goods(message: Message) -> list[tuple[str, int]]:
    """With their prices, in the order of the mod's choices."""
    shown = message.shown
    goods = [("removal", shown["purge_cost"])] if shown["purge_available"] else []
    goods += [(real_card(data), data["price"]) for data in shown["cards"]]
    for kind in ("relic", "potion"):
        goods += [(our_id(kind, data), data["price"]) for data in shown[f"{kind}s"]]
    return goods


def our_goods(view: View) -> list[tuple[str, int]]:
    """In the same order, each with the place of its option."""
    goods = [
        (our_card(option.card) if option.card else option.id or option.kind, at)
        for at, option in enumerate(view.options)
    ]
    return sorted(goods, key=lambda each: each[0] != "removal")


def _real_event(message: Message, view: View) -> Fields:
    event = our_id("event", {"id": message.shown["event_id"]})
    if (event, "event") != (view.event, view.screen):
        return {"event": event}
    if event == MATCH_AND_KEEP:
        return {"cards to turn": [Ids().find("card", each) or "" for each in message.choices]}
    buttons = [each for each in message.shown["options"] if not each["disabled"]]
    texts = [str(button["text"]) for button in buttons]
    ours = [option for option in view.options if option.enabled]
    read = _read_options(message, view)
    if len(read) != len(texts):
        return {"event options": texts}
    return {
        "event options": [_effects(o) if o else text for o, text in zip(read, texts, strict=True)],
        "amounts that we lack": [
            text for text, option in zip(texts, ours, strict=False) if _lacks_amount(text, option)
        ],
    }


def _read_options(message: Message, view: View) -> Sequence[Option | None]:
    """The options that our rules would give, if the event had rolled what its buttons say."""
    deck = tuple(card._replace(uid=uid) for uid, card in enumerate(view.deck, start=1))
    clues = Clues(message, view._replace(deck=deck), None, Ids())
    if view.event == NEOW:
        return neow_options(view, clues.texts)[1]
    options = event_options(view._replace(visit=clues.visit()), view.event)
    return [option for option in options if option.enabled]


def _effects(option: Option) -> str:
    parts = [
        f"{each.kind} {our_card(each.card) if each.card else each.id or each.amount}"
        for each in option.outcomes
    ]
    return f"{option.id} ({', '.join(parts)})" if parts else option.id


def _lacks_amount(text: str, option: Option) -> bool:
    ours = {abs(number or 0) for each in option.outcomes for number in (each.amount, each.up_to)}
    ours |= {int(number) for number in re.findall(r"\d+", option.text)}
    return any(int(number) not in ours for number in _AMOUNT.findall(text))
