"""A fight, without the order of the draw pile or the ids of the moves that monsters intend."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from typing import Final

from rulesets.rng import Rng
from rulesets.spire.actions import DISCARD_POTION, END_TURN, NONE, PLAY, USE_POTION, Move, move
from rulesets.spire.cards.base import CARDS, ENEMY
from rulesets.spire.encounters import ENCOUNTERS, Dealt, Encounter, OneOf
from rulesets.spire.fight.damage import enemy_damage
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight_view import Card, FightRoom, FightView, Monster, Power
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.notes import knows_draw_order
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.run.acts import ACTS
from rulesets.spire.view import View
from tourney.games.spire.realgame.card_memory import FightCards
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.games.spire.realgame.expectation import Unshown
from tourney.games.spire.realgame.hero_memory import recall_hero
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import Json, Message
from tourney.games.spire.realgame.monster_memory import recall_monsters
from tourney.games.spire.realgame.position import Commands, Position

_HIDDEN: Final = "NONE"
NOT_YET_DRAWN: Final = "DEBUG"
_EVENT_OF_FIGHT: Final = {
    **dict.fromkeys(("3 Sentries", "Gremlin Nob", "Lagavulin Event"), "Dead Adventurer"),
    **dict.fromkeys(("Colosseum Slavers", "Colosseum Nobs"), "Colosseum"),
    "2 Orb Walkers": "Mysterious Sphere",
    "Masked Bandits": "Masked Bandits",
    "The Mushroom Lair": "Mushrooms",
}
_KIND_OF_EVENT_FIGHT: Final[dict[str, FightRoom]] = {
    "Dead Adventurer": "elite",
    "MindBloom": "boss",
}


class FightReader:
    """`view` is the whole view. The dead stay in the game's list, so its places are not ours."""

    def __init__(
        self, message: Message, view: View, ids: Ids, gold_lost: int, earlier: Unshown
    ) -> None:
        self._message = message
        self._ids = ids
        self._combat = combat = message.state["combat_state"]
        self._present = [
            (place, data) for place, data in enumerate(combat["monsters"]) if is_present(data)
        ]
        cards = FightCards(message.state["deck"], ids, view, earlier.cards)
        self.card = cards.read
        self._hand = [
            (place, data, card)
            for place, data in enumerate(combat["hand"])
            if (card := self.card(data))
        ]
        fight = self._fight(view)
        if view.room == "event" and not view.event:
            view = _with_event_of(view, fight.encounter)
        fight = fight._replace(room=_kind(view, fight.encounter))
        order = self._pile(self._listed("draw_pile"))
        self.unshown = Unshown(cards.by_uuid, tuple(card.uid for card in order))
        if view.fight is not None:
            fight = _with_known_ends(fight, view.fight, order[::-1])
        name = view.room_name if view.room == "event" else fight.encounter
        seen = view._replace(
            context="fight", screen="fight", fight=fight, pick=None, room_name=name
        )
        listed = [data for _, data in self._present]
        seen = self._with_intents(recall_hero(view.fight, seen, listed))
        self.view = recall_monsters(view.fight, seen, listed, gold_lost)

    def position(self) -> Position:
        commands: dict[Move, Commands] = {}
        if "play" in self._message.commands:
            for index, (place, data, card) in enumerate(self._hand):
                if data.get("is_playable"):
                    aimed = CARDS[card.id].target(card.upgrades) == ENEMY
                    for target, at in self._aims(aimed, data.get("has_target", aimed)):
                        commands[move(PLAY, index, target)] = (f"play {place + 1}{at}",)
        if "end" in self._message.commands:
            commands[END_TURN] = ("end",)
        if commands and "potion" in self._message.commands:
            commands |= self._potion_commands()
        return Position(self.view, commands)

    def _potion_commands(self) -> dict[Move, Commands]:
        commands: dict[Move, Commands] = {}
        for slot, id in enumerate(self.view.potions):
            data = self._message.state["potions"][slot]
            # The game's flag alone is not enough, where a potion acts only by itself.
            if id and data.get("can_use") and POTIONS[id].usable(sample_fight(self.view, Rng(0))):
                for target, at in self._aims(POTIONS[id].targeted, data.get("requires_target")):
                    commands[move(USE_POTION, slot, target)] = (f"potion use {slot}{at}",)
            if id and data.get("can_discard"):
                commands[move(DISCARD_POTION, slot)] = (f"potion discard {slot}",)
        return commands

    def _aims(self, aimed: bool, game_wants_one: bool) -> list[tuple[int, str]]:
        """Our targets, each with the end of its command. The game wants one for all it throws."""
        living = [
            (target, f" {place}" if game_wants_one else "")
            for target, (place, data) in enumerate(self._present)
            if not data.get("half_dead")
        ]
        if aimed:
            return living
        return [(NONE, at) for _, at in living[:1]] if game_wants_one else [(NONE, "")]

    def _fight(self, view: View) -> FightView:
        combat, player = self._combat, self._combat["player"]
        monsters = tuple(self._monster(data) for _, data in self._present)
        powers = self._ids.powers(player["powers"])
        discard, exhaust = (self._pile(self._listed(f"{id}_pile")) for id in ("discard", "exhaust"))
        if knows_draw_order(view):
            draw = self._pile(reversed(self._listed("draw_pile")))
        else:
            # Sorted before new cards get their uids too, which would otherwise tell the order.
            draw = tuple(sorted(self._pile(sorted(self._listed("draw_pile"), key=card_order))))
        hand = tuple(
            card._replace(free=_is_free(card, data, player["energy"], powers))
            for _, data, card in self._hand
        )
        if any(power.id == "Confusion" for power in powers):
            hand = tuple(card._replace(cost=card.turn_cost) for card in hand)
        encounter = _encounter(view, [monster.id for monster in monsters])
        copied = [self.card(data["card"]) for data in player["powers"] if data.get("card")]
        return FightView(
            turn=combat["turn"],
            energy=player["energy"],
            block=player["block"],
            powers=powers,
            hand=hand,
            draw=draw,
            discard=discard,
            exhaust=exhaust,
            monsters=monsters,
            encounter=encounter,
            times_hurt=combat.get("times_damaged", 0),
            discarded=combat.get("cards_discarded_this_turn", 0),
            orbs=self._ids.orbs(player.get("orbs", ())),
            orb_slots=len(player.get("orbs", ())),
            next_turn_cards=tuple(card for card in copied if card),
        )

    def _listed(self, pile: str) -> list[Json]:
        """The game leaves what is picked from a grid in its pile until the pick is confirmed."""
        picked = {data.get("uuid") for data in self._message.shown.get("selected_cards", ())}
        return [data for data in self._combat[pile] if data.get("uuid") not in picked]

    def _pile(self, listed: Iterable[Json]) -> tuple[Card, ...]:
        """Outside the hand, a changed cost is one that lasts."""
        return tuple(c._replace(cost=c.turn_cost) for data in listed if (c := self.card(data)))

    def _monster(self, data: Json) -> Monster:
        id = self._ids.find("monster", data["id"])
        if id is None:
            raise CannotFollowError(f"our rules do not have the monster {data['id']!r}")
        past = (data.get("second_last_move_id"), data.get("last_move_id"))
        held = [power["card"] for power in data["powers"] if power.get("card")]
        intent = data.get("intent", _HIDDEN)
        attacks = intent.startswith("ATTACK") and data.get("move_adjusted_damage", -1) >= 0
        return Monster(
            id,
            data["current_hp"],
            data["max_hp"],
            data["block"],
            self._ids.powers(data["powers"]),
            _HIDDEN if intent == NOT_YET_DRAWN else intent,
            data["move_adjusted_damage"] if attacks else 0,
            _hits(data) if attacks else 0,
            down=bool(data.get("half_dead")),
            past_moves=tuple(move for move in past if move in MONSTERS[id].moves),
            held=self.card(held[0]) if held else None,
        )

    def _with_intents(self, view: View) -> View:
        """Work out the intents that the game is about to show, early in the first turn."""
        assert view.fight is not None
        if all(data.get("intent") != NOT_YET_DRAWN for _, data in self._present):
            return view
        fight = sample_fight(view, Rng(0))
        monsters = []
        for (_, data), seen, enemy in zip(
            self._present, view.fight.monsters, fight.present, strict=True
        ):
            if data.get("intent") == NOT_YET_DRAWN:
                base = data.get("move_base_damage", -1)
                intent = "ATTACK" if base >= 0 else "UNKNOWN"
                if data.get("move_id") in enemy.kind.moves:
                    intent = enemy.kind.intent(fight, data["move_id"])
                seen = seen._replace(intent=intent)
                if base >= 0 and intent.startswith("ATTACK"):
                    seen = seen._replace(damage=enemy_damage(fight, enemy, base), hits=_hits(data))
            monsters.append(seen)
        return view._replace(fight=view.fight._replace(monsters=tuple(monsters)))


def _is_free(card: Card, data: Json, energy: int, powers: tuple[Power, ...]) -> bool:
    """A free play shows only in that the game allows a card which costs too much."""
    is_waived = any(POWERS[power.id].waives_cost(CARDS[card.id]) for power in powers)
    return card.free or (
        bool(data.get("is_playable")) and card.turn_cost > energy and not is_waived
    )


def _with_known_ends(fight: FightView, expected: FightView, order: tuple[Card, ...]) -> FightView:
    """The cards that the player has seen at either end of the draw pile, which is in `order`."""
    top, bottom = order[: len(expected.draw_top)], order[len(order) - len(expected.draw_bottom) :]
    foreseen = (*expected.draw_top, *expected.draw_bottom)
    is_so = [card.id for card in top + bottom] == [card.id for card in foreseen]
    if is_so and len(foreseen) <= len(order):
        return fight._replace(draw_top=top, draw_bottom=bottom)
    return fight


def card_order(data: Json) -> tuple[str, int, int, str]:
    return data["id"], data.get("upgrades", 0), data.get("cost", 0), data.get("uuid", "")


def enemy_hp(combat: Json) -> tuple[int, int]:
    """The HP left and the max HP of all the enemies that did not flee or split."""
    stayed = [data for data in combat["monsters"] if is_present(data) or not _left(data)]
    return sum(max(0, data["current_hp"]) for data in stayed), sum(d["max_hp"] for d in stayed)


def _left(data: Json) -> bool:
    splitting = MONSTERS[data["id"]].move_ids.get("Split") if data["id"] in MONSTERS else None
    return data["current_hp"] > 0 or (splitting is not None and data.get("move_id") == splitting)


def is_present(data: Json) -> bool:
    return bool(data.get("half_dead")) or (not data.get("is_gone") and data["current_hp"] > 0)


def _hits(data: Json) -> int:
    return max(1, int(data.get("move_hits", 1)))


def _encounter(view: View, monsters: list[str]) -> str:
    """The game does not name it, but who stands there at the start tells."""
    if view.fight is not None:
        return view.fight.encounter
    names = [name for name, each in ENCOUNTERS.items() if _could_line_up(each, monsters)]
    if not names:
        boss = ENCOUNTERS.get(view.boss) if view.room == "boss" else None
        return view.boss if boss and set(monsters) <= boss.possible_monsters() else ""
    return names[-1 if view.room == "event" else 0]  # events' own come last


def _could_line_up(encounter: Encounter, monsters: list[str]) -> bool:
    if isinstance(encounter, Dealt):
        return len(monsters) == encounter.count and Counter(monsters) <= Counter(encounter.bag)
    if isinstance(encounter, OneOf):
        return sorted(monsters) in map(sorted, encounter.line_ups)
    bags = encounter.bags()
    return len(bags) == len(monsters) and any(
        all(id in bag for id, bag in zip(order, bags, strict=True))
        for order in permutations(monsters)
    )


def _with_event_of(view: View, encounter: str) -> View:
    """A fight that we have joined does not say which event began it."""
    event = "MindBloom" if encounter in ACTS[1].bosses else _EVENT_OF_FIGHT.get(encounter)
    return view._replace(event=event, room_name=event) if event else view._replace(room="monster")


def _kind(view: View, encounter: str) -> FightRoom:
    if view.room == "elite" or view.room == "boss":
        return view.room
    return (
        "elite" if encounter == "Colosseum Nobs" else _KIND_OF_EVENT_FIGHT.get(view.event, "normal")
    )
