"""Turn a run's messages, one after another, into decisions and the commands between them."""

from typing import Final

from rulesets.spire.actions import DONE, Move
from rulesets.spire.events.neow import NEOW
from rulesets.spire.view import ScreenName, View
from tourney.games.spire.realgame.aftermath import fight_is_decided, is_escaping
from tourney.games.spire.realgame.errors import CannotFollowError
from tourney.games.spire.realgame.expectation import Unshown
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import WAIT, Message
from tourney.games.spire.realgame.memory import after_move, blank_view, follow_on, note_offers
from tourney.games.spire.realgame.position import BACK, FORWARD, Position, Reading
from tourney.games.spire.realgame.screens.events import event_in, read_event
from tourney.games.spire.realgame.screens.fights import FightReader
from tourney.games.spire.realgame.screens.picks import read_deck_pick, read_fight_pick
from tourney.games.spire.realgame.screens.rewards import RewardsReader, read_boss_relics
from tourney.games.spire.realgame.screens.rooms import read_chest, read_map, read_rest, read_shop
from tourney.games.spire.realgame.surroundings import read_surroundings

_PICKS: Final = ("HAND_SELECT", "GRID", "CARD_REWARD")
# Leaving one of our screens lands on this one of the game's, which would only lead back in.
_WAY_OUT_OF: Final[dict[ScreenName, str]] = {"shop": "SHOP_ROOM", "boss relic": "CHEST"}


class Reader:
    """A decision's view has all the memory that is needed, so a new reader can go on from any."""

    def __init__(self, acts: int) -> None:
        self.known = blank_view(acts)  # as of the latest message
        self.unknown: list[str] = []  # what that message had and our rules lack
        self._decided: tuple[View, Move] | None = None
        self._gold = 0  # at the latest decision
        self._unshown = Unshown()  # of the latest decision
        self._rewards = RewardsReader()

    def go_on_from(self, view: View, move: Move | None) -> None:
        """That decision is the latest, and the game has carried out `move`, if there is one."""
        self.known = view if move is None else after_move(view, move, self._unshown)
        self._decided = None if move is None else (view, move)
        self._gold = view.gold

    def read(self, message: Message) -> Reading | None:
        """None once the game shows the end of the run."""
        if message.is_covered:
            return WAIT
        ids = Ids()
        try:
            self.known = self._surroundings(message, ids)
            reading = self._screen(message, self.known, ids)
        except (LookupError, TypeError, AttributeError) as error:
            raise CannotFollowError(
                f"the mod's {message.screen} message is not as expected: {error!r}"
            ) from error
        self.unknown = list(dict.fromkeys(ids.unknown))
        if not isinstance(reading, Position):
            return reading
        if not reading.commands:
            return message.button(*FORWARD) or WAIT
        view = note_offers(self._decided and self._decided[0], reading.view)
        self.go_on_from(view, None)
        return reading._replace(view=view)

    def _surroundings(self, message: Message, ids: Ids) -> View:
        seen = read_surroundings(message.state, self.known, ids)
        view = follow_on(self.known, seen, message.screen == "MAP")
        if message.screen == "EVENT" or view.room == "neow":
            event = NEOW if view.room == "neow" else event_in(message)
            visit = view.visit._replace(max_hp=view.visit.max_hp or view.max_hp)
            view = view._replace(event=event, room_name=event, visit=visit)
        combat = message.state.get("combat_state")
        # A saved game that is continued starts its fight again.
        if combat is None or (view.fight and combat["turn"] < view.fight.turn):
            view = view._replace(fight=None)
        if message.screen in ("COMBAT_REWARD", "CARD_REWARD"):  # Orrery's lie over its shop
            view = view._replace(behind=tuple(each for each in view.behind if each.name == "shop"))
        elif message.screen not in (*_PICKS, "NONE"):
            view = view._replace(behind=())
        if message.screen not in (*_PICKS, "NONE"):
            view = view._replace(pick=None, then=())
        return view

    def _screen(self, message: Message, view: View, ids: Ids) -> Reading | None:
        screen, onward = message.screen, message.button(*FORWARD)
        if screen == "GAME_OVER":
            return None
        if "combat_state" in message.state and self._decided and is_escaping(*self._decided, view):
            return WAIT
        if "combat_state" in message.state and screen in ("NONE", *_PICKS):
            if screen == "NONE" and message.state.get("room_phase") == "COMPLETE":
                return onward or WAIT
            return self._fight(message, view, ids)
        if onward and self._has_left(screen, view):
            return onward
        match screen:
            case "EVENT":
                return read_event(message, view, self._decided and self._decided[0], ids)
            case "MAP":
                return read_map(message, view, ids)
            case "COMBAT_REWARD":
                return self._rewards.read_list(message, view, ids)
            case "CARD_REWARD":
                return self._rewards.read_cards(message, view._replace(pick=None), ids)
            case "BOSS_REWARD":
                return read_boss_relics(message, view, ids)
            case "CHEST":
                return read_chest(message, view, ids)
            case "REST":
                return read_rest(message, view, ids)
            case "SHOP_ROOM":
                return "choose 0" if message.choices else onward or WAIT
            case "SHOP_SCREEN":
                return read_shop(message, view, ids)
            case "GRID" | "HAND_SELECT":
                return read_deck_pick(message, view, ids)
            case "COMPLETE" | "NONE":
                return onward or message.button(*BACK) or WAIT
        raise CannotFollowError(f"the game shows a screen that is new to us: {screen!r}")

    def _fight(self, message: Message, view: View, ids: Ids) -> Reading:
        fight = FightReader(message, view, ids, self._gold - view.gold, self._unshown)
        if message.screen == "NONE":
            reading: Reading = WAIT if fight_is_decided(fight.view) else fight.position()
        else:
            reading = read_fight_pick(message, view, fight)
        if isinstance(reading, Position) and reading.commands:
            self._unshown = fight.unshown
        return reading

    def _has_left(self, screen: str, view: View) -> bool:
        if self._decided is None:
            return False
        left, move = self._decided
        return move is DONE and left.floor == view.floor and _WAY_OUT_OF.get(left.screen) == screen
