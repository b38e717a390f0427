"""The part of a view that every message has: the hero, the map and the room."""

from typing import Final

from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.fight_view import Card
from rulesets.spire.hero import Hero
from rulesets.spire.run.acts import ACTS
from rulesets.spire.run.maps import MIDDLE
from rulesets.spire.view import MapRoom, Node, Room, View
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import Json

_CHARACTER_OF_CLASS: Final = {each.game_id: each.id for each in CHARACTERS.values()}

_SYMBOLS: Final[dict[str, MapRoom]] = {
    "M": "monster",
    "E": "elite",
    "$": "shop",
    "R": "rest",
    "T": "chest",
    "B": "boss",
}
ROOMS: Final[dict[str, Room]] = {
    "NeowRoom": "neow",
    "MonsterRoom": "monster",
    "MonsterRoomElite": "elite",
    "MonsterRoomBoss": "boss",
    "EventRoom": "event",
    "ShopRoom": "shop",
    "RestRoom": "rest",
    "TreasureRoom": "chest",
    "TreasureRoomBoss": "boss chest",
    "VictoryRoom": "victory",
    "TrueVictoryRoom": "victory",
}
KEYS: Final = ("ruby", "sapphire", "emerald")


def character_in(state: Json) -> str:
    if state["class"].upper() not in _CHARACTER_OF_CLASS:
        raise CannotFollowError(f"our rules do not have this run's character, {state['class']}")
    return _CHARACTER_OF_CLASS[state["class"].upper()]


def read_surroundings(state: Json, known: View, ids: Ids) -> View:
    """`known` with what the message says in place of what it had. Its screen is read later."""
    if state["act"] not in ACTS:
        raise CannotFollowError(f"the game is in act {state['act']}, which our rules do not have")
    bosses = {boss.casefold(): boss for boss in ACTS[state["act"]].bosses}
    keys = known.keys + tuple(key for key in KEYS if (state.get("keys") or {}).get(key))
    room = ROOMS.get(state["room_type"], "")
    opens = state["room_type"] == "VictoryRoom" and set(keys) == set(KEYS)
    hero = Hero(0, 0, character=character_in(state))
    deck, relics = _deck(state, known, ids), ids.relics(state["relics"])
    for relic in relics:
        hero.add_relic(relic.id)
    return known._replace(
        context="map",
        screen="map",
        act=state["act"],
        floor=state["floor"],
        hp=max(0, state["current_hp"]),
        max_hp=state["max_hp"],
        gold=state["gold"],
        deck=deck,
        relics=relics,
        potions=tuple(ids.find("potion", potion["id"]) for potion in state["potions"]),
        options=(),
        ascension=state["ascension_level"],
        keys=tuple(dict.fromkeys(keys)),
        boss=bosses.get((state.get("act_boss") or "").casefold(), ""),
        map=_map(state.get("map") or []),
        room="door" if opens else room,
        character=hero.character,
        orb_slots=max(hero.orb_slots, known.orb_slots),
    )


def read_node(data: Json) -> Node:
    exits = tuple(sorted(child["x"] for child in data.get("children", ())))
    return Node(data["y"] + 1, data["x"], _SYMBOLS.get(data.get("symbol", ""), "unknown"), exits)


def _map(listed: list[Json]) -> tuple[Node, ...]:
    nodes = sorted(map(read_node, listed))
    if nodes and nodes[-1].room != "boss":
        nodes.append(Node(nodes[-1].row + 1, MIDDLE, "boss"))
    return tuple(nodes)


def _deck(state: Json, known: View, ids: Ids) -> tuple[Card, ...]:
    """A card's uid is its place in the game's list. Only our memory says which are bottled."""
    deck = [
        card._replace(uid=uid)
        for uid, data in enumerate(state["deck"], start=1)
        if (card := ids.card(data))
    ]
    for bottled in [card for card in known.deck if card.bottled]:
        # Removals move a card up the list, and nothing moves it down.
        copies = [card for card in deck if card.id == bottled.id and card.uid <= bottled.uid]
        if alike := [card for card in copies if card.upgrades >= bottled.upgrades]:
            deck[deck.index(alike[-1])] = alike[-1]._replace(bottled=True)
    return tuple(deck)
