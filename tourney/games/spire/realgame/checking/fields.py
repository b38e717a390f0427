"""The hero and the fight, as a message has them and as the engine does, in the same plain values.

A field that the message lacks, or that the game leaves stale, is missing from the real side, and
is not compared.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, Final, TypeAlias

from rulesets.spire.actions import PLAY
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.creature import Creature, Enemy
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight_view import Card, Orb
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.state import Run
from rulesets.spire.view import Node
from tourney.games.spire.realgame.ids import Ids, with_our_amounts
from tourney.games.spire.realgame.link import Json
from tourney.games.spire.realgame.screens.fights import NOT_YET_DRAWN, is_present
from tourney.games.spire.realgame.surroundings import KEYS, ROOMS, read_node

Fields: TypeAlias = dict[str, Any]

# The game shows a count on these, which our rules read from the fight or the deck instead.
_COUNTED_ELSEWHERE: Final = (
    *("CaptainsWheel", "Du-Vu Doll", "HornCleat", "Kunai", "Letter Opener", "Ornamental Fan"),
    *("Pocketwatch", "Shuriken", "StoneCalendar", "Velvet Choker"),
)
_BOMB: Final = "TheBomb"
_EMPTY_SLOT: Final = "Potion Slot"


def our_id(what: str, data: Json) -> str:
    """Our spelling of the thing's id, or the game's if our rules lack it."""
    return Ids().find(what, data["id"]) or str(data["id"])


def real_card(data: Json) -> str:
    return _card(our_id("card", data), data["upgrades"])


def our_card(card: Card) -> str:
    return _card(card.id, card.upgrades)


def _card(id: str, upgrades: int) -> str:
    return f"{id}+{upgrades}" if upgrades else id


def real_cards(listed: Iterable[Json]) -> list[str]:
    return [real_card(data) for data in listed]


def our_cards(cards: Iterable[Card]) -> list[str]:
    return [our_card(card) for card in cards]


def real_hero(state: Json) -> Fields:
    fields = {
        "character": state["class"].upper(),
        "ascension": state["ascension_level"],
        "act": state["act"],
        "floor": state["floor"],
        "room": ROOMS.get(state["room_type"], state["room_type"]),
        "boss": state["act_boss"],
        "map": [_node(read_node(data)) for data in sorted(state["map"], key=read_node)],
        "HP": state["current_hp"],
        "max HP": state["max_hp"],
        "gold": state["gold"],
        "deck": real_cards(state["deck"]),
        "relics": [_real_relic(data) for data in state["relics"]],
        "potions": [our_id("potion", data) for data in state["potions"]],
    }
    if state["act"] == 4:  # its map is not drawn from the seed, and the game lists its boss
        del fields["map"]
    if state["room_type"] == "EmptyRoom":  # before an act's first floor
        del fields["room"]
    if state.get("keys"):
        fields["keys"] = [key for key in KEYS if state["keys"].get(key)]
    return fields


def our_hero(run: Run) -> Fields:
    hero = run.hero
    room = run.room or run.history[-1].room
    return {
        "character": CHARACTERS[hero.character].game_id,
        "ascension": hero.ascension,
        "act": run.act,
        "floor": run.floor,
        "room": "victory" if room == "door" else room,
        "boss": run.boss,
        "map": [_node(node) for node in run.map if node.room != "boss"],
        "HP": hero.hp,
        "max HP": hero.max_hp,
        "gold": hero.gold,
        "deck": our_cards(hero.deck),
        "relics": [_relic(id, counter) for id, counter in hero.relics.items()],
        "potions": [id or _EMPTY_SLOT for id in hero.potions],
        "keys": [key for key in KEYS if key in run.keys],
    }


def _node(node: Node) -> str:
    return f"{node.room} in row {node.row}, column {node.column}, to {list(node.exits)}"


def _real_relic(data: Json) -> str:
    known = Ids().relics([data])
    return _relic(*known[0]) if known else str(data["id"])


def _relic(id: str, counter: int) -> str:
    is_plain = id in _COUNTED_ELSEWHERE or counter == RELICS[id].counter == -1
    return id if is_plain else f"{id} ({counter})"


def real_fight(combat: Json, can_play: bool) -> Fields:
    player, hand = combat["player"], combat["hand"]
    present = [data for data in combat["monsters"] if is_present(data)]
    gone = [data for data in combat["monsters"] if not is_present(data)]
    fields = {
        "turn": combat["turn"],
        "monsters": [our_id("monster", data) for data in present],
        "monsters gone": sorted(
            _gone(our_id("monster", data), data["current_hp"], data["max_hp"]) for data in gone
        ),
        "hand": real_cards(hand),
        "draw pile": real_cards(reversed(combat["draw_pile"])),
        "discard pile": real_cards(combat["discard_pile"]),
        "exhaust pile": _exhausted(real_cards(combat["exhaust_pile"])),
        "energy": player["energy"],
        "Block": player["block"],
        "powers": _real_powers(player["powers"]),
    }
    for name, key in (("HP in the fight", "current_hp"), ("max HP in the fight", "max_hp")):
        if key in player:
            fields[name] = player[key]
    if "orbs" in player:
        fields["orbs"] = _orbs(Ids().orbs(player["orbs"]), len(player["orbs"]))
    if can_play and "cards_discarded_this_turn" in combat:
        fields["cards discarded this turn"] = combat["cards_discarded_this_turn"]
    if can_play:
        fields["costs in hand"] = [data["cost"] for data in hand]
    # The game calls an Attack playable even while there is nobody to aim it at.
    if can_play and not all(data.get("half_dead") for data in present):
        fields["playable cards"] = [at for at, data in enumerate(hand, 1) if data["is_playable"]]
    for number, data in enumerate(present, start=1):
        fields |= _of_monster(number, _real_monster(data))
    return fields


def our_fight(fight: Fight) -> Fields:
    gone = [enemy for enemy in fight.enemies if enemy not in fight.present]
    fields = {
        "turn": fight.turn,
        "monsters": [enemy.kind.id for enemy in fight.present],
        "monsters gone": sorted(_gone(each.kind.id, _hp_left(each), each.max_hp) for each in gone),
        "hand": our_cards(fight.hand),
        "draw pile": our_cards(reversed(fight.draw)),
        "discard pile": our_cards(fight.discard),
        "exhaust pile": _exhausted(our_cards(fight.exhaust)),
        "energy": fight.energy,
        "Block": fight.hero.block,
        "powers": _our_powers(fight.hero),
        "orbs": _orbs(fight.orbs, fight.orb_slots),
        "cards discarded this turn": fight.discarded,
        "HP in the fight": fight.hero.hp,
        "max HP in the fight": fight.hero.max_hp,
        "costs in hand": [card.turn_cost for card in fight.view().hand],
        "playable cards": sorted({m.index + 1 for m in fight.legal_actions() if m.kind == PLAY}),
    }
    for number, enemy in enumerate(fight.present, start=1):
        fields |= _of_monster(number, _our_monster(fight, enemy))
    return fields


def _orbs(orbs: Sequence[Orb], slots: int) -> list[str]:
    held = [f"{orb.id} {orb.stored}" if orb.stored else orb.id for orb in orbs]
    return held + ["empty"] * (slots - len(held))


def _of_monster(number: int, fields: Fields) -> Fields:
    return {f"monster {number}'s {name}": value for name, value in fields.items()}


def _real_monster(data: Json) -> Fields:
    fields = {
        "HP": data["current_hp"],
        "max HP": data["max_hp"],
        "Block": data["block"],
        "powers": _real_powers(data["powers"]),
    }
    if "move_id" not in data:  # under Runic Dome
        return fields
    fields |= {"move": data["move_id"], "base damage": data["move_base_damage"]}
    fields["hits"] = max(1, data["move_hits"])
    if data["intent"] != NOT_YET_DRAWN:
        fields["intent"] = data["intent"]
        fields["damage"] = data["move_adjusted_damage"]
    return fields


def _our_monster(fight: Fight, enemy: Enemy) -> Fields:
    damage, hits = intended_attack(fight, enemy)
    attacks = [step for step in enemy.kind.moves[enemy.move].steps if step.hits(fight, enemy)]
    return {
        "HP": enemy.hp,
        "max HP": enemy.max_hp,
        "Block": enemy.block,
        "powers": _our_powers(enemy),
        "move": enemy.move,
        "base damage": attacks[0].damage(fight, enemy) if attacks else -1,
        "hits": max(1, hits),
        "intent": enemy.kind.intent(fight, enemy.move),
        "damage": damage if hits else -1,
    }


def _gone(id: str, hp: int, max_hp: int) -> str:
    return f"{id} ({hp}/{max_hp})"


def _hp_left(enemy: Enemy) -> int:
    """To the game, a slime that splits has died."""
    return 0 if enemy.left and enemy.kind.moves[enemy.move].name == "Split" else enemy.hp


def _real_powers(listed: Sequence[Json]) -> list[str]:
    listed = with_our_amounts(listed)
    named = [_BOMB + "0" if d["id"].startswith(_BOMB) else our_id("power", d) for d in listed]
    return _powers(zip(named, [data["amount"] for data in listed], strict=True))


def _our_powers(owner: Creature) -> list[str]:
    return _powers(owner.powers.items())


def _powers(amounts: Iterable[tuple[str, int]]) -> list[str]:
    """The game sorts powers by a rank of its own, and numbers Bombs through its whole session."""
    return sorted(
        f"{_BOMB if id.startswith(_BOMB) else id} {amount}"
        if id not in POWERS or POWERS[id].stacks
        else id
        for id, amount in amounts
        if amount
    )


def _exhausted(cards: Sequence[str]) -> list[str]:
    """No seed decides the order in which Ethereal cards exhaust, so each row of them is sorted."""
    rows = groupby(cards, _is_ethereal)
    return [card for is_ethereal, row in rows for card in (sorted(row) if is_ethereal else row)]


def _is_ethereal(card: str) -> bool:
    id, _, upgrades = card.partition("+")
    return id in CARDS and CARDS[id].ethereal(int(upgrades or 0))
