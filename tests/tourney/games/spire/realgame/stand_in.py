"""A stand-in for the game: the mod's protocol, with its extra screens and traps, on our engine."""

import json
from collections import Counter, deque
from itertools import groupby

from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, DISCARD_POTION, DONE, END_TURN, PLAY, USE_POTION, move
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.profile_start import ProfileStart, profile_start_to_json
from tests.reference.mod_protocol import objection
from tests.tourney.games.spire.realgame import messages as words
from tourney.games.spire.realgame.errors import GameClosedError

ACTIONS = {
    "Toolbox": "ChooseOneColorless",
    "Gambling Chip": "GamblingChipAction",
    "Nilry's Codex": "CodexAction",
    "Retain Cards": "RetainCardsAction",
    "Scry": "ScryAction",
    "Tools Of The Trade": "DiscardAction",
}
IN_THE_ROOM = ("NONE", "EVENT", "CHEST", "REST", "SHOP_ROOM")
PHASES = {"event": "EVENT", "rest": "INCOMPLETE"}
GOODS = ("removal", "card", "relic", "potion")
ESCAPE_WAITS = 5
MOST_COMMANDS = 20_000


class StandIn:
    """`prepare(run)` changes each new run. `meddle(self, command)` may answer in its place.

    With a `profile` it has the real game's luck too.
    """

    def __init__(self, acts=3, prepare=None, meddle=None, profile=None):
        self.profile = profile
        self.acts, self.prepare, self.meddle = acts, prepare, meddle
        self.game = None
        self.starts = 0
        self.commands = []
        self.refusals = []
        self.screens = Counter()
        self.finished = []  # the engine's games
        self.inside = None  # which of the game's own screens is open, where ours has one
        self.buttons = {}
        self.cover = None  # the name of a screen that a watcher has opened
        self.lingering = deque()  # messages that show the last room, one for each wait

    def answer(self, command):
        """The lines that come back."""
        self.commands.append(command)
        assert len(self.commands) < MOST_COMMANDS, "the session does not end"
        lines = self.meddle and self.meddle(self, command)
        return self.obey(command) if lines is None else lines

    def obey(self, command):
        verb, *rest = command.split()
        if self.lingering:
            assert verb in ("state", "wait"), f"{command!r} was sent to a room that is over"
            self.lingering.popleft()
        if verb not in ("state", "wait"):
            assert not (self.cover == "MAP" and verb == "choose"), "it chose on a watcher's map"
            if reason := objection(self.message(), command):
                self.refusals.append((command, reason))
                refusal = json.dumps({"error": reason, "ready_for_command": True})
                return [] if "no reply" in reason else [refusal]
            if verb in ("start", "play", "potion"):
                getattr(self, f"_{verb}")(*rest)
            else:
                self.buttons[int(rest[0]) if rest else verb]()
        return [self.line()]

    def line(self):
        return json.dumps(self.message())

    def message(self):
        if self.lingering:
            return self.lingering[0]
        message = self._uncovered()
        return _covered(message, self.cover) if self.cover else message

    def _uncovered(self):
        self.buttons = {}
        if self.game is None:
            return {"available_commands": ["start", "state"], "ready_for_command": True}
        view, run = self.game.view(), self.game.run
        self.state = state = self._surroundings(view, run)
        name = "over" if view.result else view.screen.replace(" ", "_")
        state["screen_type"], state["screen_state"], choices = getattr(self, f"_{name}")(view)
        self.screens[state["screen_type"]] += 1
        state["is_screen_up"] = state["screen_type"] not in IN_THE_ROOM
        state["screen_name"] = state["screen_type"] if state["is_screen_up"] else "NONE"
        commands = [each for each in self.buttons if isinstance(each, str)] + ["wait", "state"]
        if choices:
            state["choice_list"] = [label for label, _ in choices]
            self.buttons |= dict(enumerate(act for _, act in choices))
        playable = view.screen == "fight" and any(m.kind == PLAY for m in self.game.actions)
        commands += (
            ["choose"] * bool(choices) + ["play"] * playable + ["potion"] * any(view.potions)
        )
        return {"available_commands": commands, "ready_for_command": True, "game_state": state}

    def _surroundings(self, view, run):
        room = view.room or (view.history[-1].room if view.history else "neow")
        fight = run.fight or (self.last_fight if view.result == "died" else None)
        locked = view.event == "WeMeetAgain"
        return {
            "class": CHARACTERS[view.character].game_id,
            "seed": self.seed,
            "ascension_level": view.ascension,
            "act": view.act,
            "act_boss": view.boss,
            "floor": view.floor,
            "current_hp": view.hp,
            "max_hp": view.max_hp,
            "gold": view.gold,
            "deck": self._cards(view.deck),
            "relics": [words.relic(*each) for each in view.relics],
            "potions": [words.potion(id, run.fight, locked) for id in view.potions],
            "map": [words.node(each) for each in view.map if each.room != "boss"],
            "room_type": words.ROOMS[room],
            "room_phase": "COMBAT" if fight else PHASES.get(view.context, "COMPLETE"),
        } | ({"combat_state": words.combat(fight, self.starts)} if fight else {})

    def _cards(self, cards):
        return [words.card(each, self.starts) for each in cards]

    # Commands.

    def _start(self, character, ascension, seed):
        self.starts += 1
        number = int("".join(chr(ord(d) - (d > "O")) for d in seed), 35)
        self.seed = number - (number >> 63 << 64)
        options = {"ascension": int(ascension), "acts": self.acts, "character": character}
        self.game = RULESET.new_game(options, number)
        if self.profile:
            start = ProfileStart(self.profile, int(ascension), self.acts, character)
            self.game = RULESET.game_from(profile_start_to_json(start), number)
        self.inside = self.last_fight = self.greeted = self.leaving = None
        if self.prepare:
            self.prepare(self.game.run)
            self.game.advance()

    def _apply(self, action, inside=None):
        self.last_fight, self.inside = self.game.run.fight, inside
        self.game.apply(action)

    def _doing(self, action, inside=None):
        return lambda: self._apply(action, inside)

    def _opening(self, inside):
        return lambda: setattr(self, "inside", inside)

    def _never(self, deed):
        def fail():
            raise AssertionError(f"it {deed}")

        return fail

    def _target(self, place):
        fight = self.game.run.fight
        return fight.present.index(words.monsters_in_order(fight)[int(place)])

    def _play(self, number, *place):
        self._apply(move(PLAY, int(number) - 1, *map(self._target, place)))

    def _potion(self, how, slot, *place):
        aimed = POTIONS[self.game.view().potions[int(slot)]].targeted
        kind = USE_POTION if how == "use" else DISCARD_POTION
        if (how, self.game.view().potions[int(slot)]) == ("use", "SmokeBomb"):
            fight = self.message()
            fight["game_state"]["potions"][int(slot)] = words.potion(None)
            self.lingering += [fight] * ESCAPE_WAITS
        self._apply(move(kind, int(slot), *map(self._target, place * aimed)), self.inside)

    # Screens: each gives its type, its state, and its choices with what they do.

    def _over(self, view):
        def leave():
            self.finished.append(self.game)
            self.game = None

        self.buttons["proceed"] = leave
        return "GAME_OVER", {"victory": view.result == "won", "score": view.score}, []

    def _fight(self, view):
        self.buttons["end"] = self._doing(END_TURN)
        return "NONE", {}, []

    def _pick(self, view):
        pick, cards = view.pick, [option.card for option in view.options]
        if pick.cause in ACTIONS:
            self.state["current_action"] = ACTIONS[pick.cause]
        if view.fight and pick.source == "offer":
            if not pick.least:
                self.buttons["skip"] = self._doing(DONE)
            choices = [(c.id, self._doing(move(CHOOSE, at))) for at, c in enumerate(cards)]
            return "CARD_REWARD", {"cards": self._cards(cards)}, choices
        last = (
            self.inside[1] if isinstance(self.inside, tuple) and self.inside[0] == "last" else None
        )
        stay = "shop" if view.context == "shop" else None
        if last is not None or not pick.least:
            action = DONE if last is None else move(CHOOSE, last)
            self.buttons["confirm"] = self._doing(action, stay)

        def picking(at):
            return self._opening(("last", at)) if pick.most == 1 else self._doing(move(CHOOSE, at))

        choices = [] if last is not None else [(c.id, picking(at)) for at, c in enumerate(cards)]
        picked = self._cards([*pick.picked, *([] if last is None else [cards[last]])])
        count = len(pick.picked) + pick.most
        if pick.source == "hand":
            hand = self._cards(card for at, card in enumerate(cards) if at != last)
            self.state["combat_state"]["hand"] = self._cards(
                card for card in view.fight.hand if last is None or card != cards[last]
            )
            return "HAND_SELECT", {"hand": hand, "selected": picked, "max_cards": count}, choices
        # What is picked stays in a grid and in its pile, and only a scry's grid is in our order.
        is_scry = pick.purpose == "scry"
        if not pick.picked:
            order = -1 if view.fight and not is_scry else 1
            self.grid = cards[::order], self.state.get("combat_state")
        grid, combat = self.grid
        self.state |= {"combat_state": combat} if combat else {}
        shown = {
            "cards": self._cards(grid),
            "selected_cards": picked,
            "num_cards": count,
            "any_number": is_scry,
            "confirm_up": last is not None and not is_scry,
            "for_upgrade": pick.purpose == "upgrade",
            "for_transform": pick.purpose == "transform" and count == 1,
            "for_purge": pick.purpose == "remove",
        }
        acts = dict(zip(cards, choices, strict=False))
        return "GRID", shown, choices and [acts.get(card, (card.id, None)) for card in grid]

    def _map(self, view):
        if self.leaving == "shop":
            return self._room_behind("SHOP_ROOM", {}, "shop")
        if self.leaving == "boss relic":
            self.state |= {"act": view.act - 1, "current_hp": view.history[-1].hp}
            return self._room_behind("CHEST", {"chest_type": "BossChest"}, "open")
        nodes = [option.node for option in view.options]
        boss = nodes[0].room == "boss"
        here = {"x": view.path[-1], "y": len(view.path) - 1} if view.path else {"x": 0, "y": -1}
        shown = {"boss_available": boss, "first_node_chosen": bool(view.path), "current_node": here}
        shown["next_nodes"] = [] if boss else [words.node(each) for each in nodes]
        if view.path:
            self.buttons["return"] = self._never("went back from the map")
        return "MAP", shown, [("x", self._doing(move(CHOOSE, at))) for at in range(len(nodes))]

    def _room_behind(self, screen, shown, way_back_in):
        loop = self._never(f"went back into the {self.leaving} that it had left")
        self.buttons["proceed"] = lambda: setattr(self, "leaving", None)
        return screen, shown, [(way_back_in, loop)]

    def _leave(self):
        self.leaving = self.game.view().screen
        self._apply(DONE)

    def _leave_for_the_map(self):
        while self.game.view().screen != "map":
            self._apply(DONE)

    def _rewards(self, view):
        stay = "shop" if view.room == "shop" else None
        rewards, choices, opened = [], [], None
        runs = groupby(
            enumerate(view.options),
            lambda e: e[1].group if e[1].kind in ("card", "max_hp") else -1 - e[0],
        )
        for group, entries in runs:
            entries = list(entries)
            at, option = entries[0]
            if option.kind == "card":
                rewards.append({"reward_type": "CARD"})
                choices.append(("card", self._opening(("cards", group))))
                opened = entries if self.inside == ("cards", group) else opened
            else:
                rewards.append(_reward(option))
                choices.append((option.kind, self._doing(move(CHOOSE, at), stay)))
        if opened:
            self.buttons["skip"] = self._opening(stay)
            cards = self._cards(option.card for _, option in opened if option.card)
            choices = [(o.kind, self._doing(move(CHOOSE, at), stay)) for at, o in opened]
            return (
                "CARD_REWARD",
                {"cards": cards, "bowl_available": len(cards) < len(opened)},
                choices,
            )
        self.buttons["proceed"] = self._doing(DONE)
        if stay:
            self.buttons["skip"] = self._doing(DONE, stay)
            self.buttons["proceed"] = self._leave_for_the_map
        return "COMBAT_REWARD", {"rewards": rewards}, choices

    def _boss_relic(self, view):
        if self.inside != "chest":
            self.buttons["proceed"] = self._doing(DONE)
            return "CHEST", {"chest_type": "BossChest"}, [("open", self._opening("chest"))]
        self.buttons["skip"] = self._leave
        choices = [(o.id, self._doing(move(CHOOSE, at))) for at, o in enumerate(view.options)]
        return "BOSS_REWARD", {"relics": [words.relic(o.id) for o in view.options]}, choices

    def _chest(self, view):
        self.buttons["proceed"] = self._doing(DONE)
        shown = {"chest_type": f"{view.options[0].id.title()}Chest", "chest_open": False}
        return "CHEST", shown, [("open", self._doing(move(CHOOSE, 0)))]

    def _rest(self, view):
        choices = [
            (o.id, self._doing(move(CHOOSE, at))) for at, o in enumerate(view.options) if o.enabled
        ]
        if not choices:
            self.buttons["proceed"] = self._doing(DONE)
        return "REST", {"rest_options": [id for id, _ in choices], "has_rested": False}, choices

    def _shop(self, view):
        if self.inside != "shop":
            self.buttons["proceed"] = self._doing(DONE)
            return "SHOP_ROOM", {}, [("shop", self._opening("shop"))]
        self.buttons["leave"] = self._leave
        shown, choices = {"cards": [], "relics": [], "potions": [], "purge_available": False}, []
        for at, option in sorted(enumerate(view.options), key=lambda e: GOODS.index(e[1].kind)):
            if option.kind == "removal":
                data = {"name": "purge"}
                shown |= {"purge_available": True, "purge_cost": option.price}
            else:
                data = (
                    self._cards([option.card])[0] if option.card else _reward(option)[option.kind]
                )
                shown[f"{option.kind}s"].append(data | {"price": option.price})
            if option.price <= view.gold:
                choices.append((data["name"].lower(), self._doing(move(CHOOSE, at), "shop")))
        return "SHOP_SCREEN", shown, choices

    def _event(self, view):
        body = words.MARKS[view.visit.ids[0]] if view.event == "Dead Adventurer" else ""
        shown, choices = {"event_id": view.event, "body_text": body, "options": []}, []
        if self.greeted != view.floor:
            shown["options"].append({"text": "[Continue]", "disabled": False, "choice_index": 0})
            return "EVENT", shown | {"body_text": "…"}, [("continue", self._greet)]
        for at, option in enumerate(view.options):
            button = {"text": words.button_text(view, at), "disabled": not option.enabled}
            if option.enabled:
                button["choice_index"] = len(choices)
                label = option.card.id if option.card else f"card{at}"
                choices.append((label, self._doing(move(CHOOSE, at))))
            if view.event != "Match and Keep!":
                shown["options"].append(button)
        return "EVENT", shown, choices

    def _greet(self):
        self.greeted = self.game.view().floor


def _covered(message, name):
    """The map takes commands wherever it is opened, and the mod knows no other such screen."""
    state = message["game_state"] | {"screen_name": name, "is_screen_up": True}
    state |= {"screen_type": "NONE", "screen_state": {}, "choice_list": []}
    commands = ["potion", "wait", "state"]
    if name == "MAP":
        state |= {"screen_type": "MAP", "choice_list": ["x=0"]}
        state["screen_state"] = {"next_nodes": state["map"][:1], "first_node_chosen": False}
        commands += ["choose", "return"]
    return message | {"available_commands": commands, "game_state": state}


def _reward(option):
    if option.kind == "gold":
        return {"reward_type": "STOLEN_GOLD" if option.text else "GOLD", "gold": option.amount}
    if option.kind == "key":
        return {"reward_type": f"{option.id.upper()}_KEY"}
    described = words.relic(option.id) if option.kind == "relic" else words.potion(option.id)
    return {"reward_type": option.kind.upper(), option.kind: described}


class DirectWire:
    """To a stand-in in this process, where a reply that has not come at once never will."""

    def __init__(self, stand_in, closes_when=lambda stand_in: False):
        self.stand_in, self.closes_when = stand_in, closes_when
        self.lines = deque([stand_in.line()])

    def send(self, line):
        if self.closes_when(self.stand_in):
            raise GameClosedError
        self.lines += self.stand_in.answer(line)

    def receive(self, seconds):
        return self.lines.popleft() if self.lines else None
