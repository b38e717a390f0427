"""What a board shows, and the spots on it that a cursor can visit."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Final, NamedTuple

from rulesets.spire import creature
from rulesets.spire.fight.terms import DRAW_TOP
from rulesets.spire.fight_view import Card
from rulesets.spire.narration import Event
from rulesets.spire.view import Node, Option, View
from tourney.games.spire.tui import facts, lineup
from tourney.games.spire.tui.routes import reachable
from tourney.games.spire.tui.shelf import Slot, slots_of
from tourney.util.text import ordinal

# What can be looked up at any time. The piles exist only in a fight.
PAGES: Final = ("deck", "draw", "discard", "exhaust", "relics", "map", "log")
PILES: Final = ("draw", "discard", "exhaust")
SHELVED: Final = ("shop", "rewards")
_MOST_IN_HAND: Final = 10


class Spot(NamedTuple):
    """Something to point at.

    | kind | `at` indexes |
    |---|---|
    | card, monster | the fight's hand or monsters |
    | potion, relic, option, node | the view's potions, relics, options or map |
    | listed | `listed_cards` |
    | orb | the fight's orb slots |
    | gone | the shelf |
    | page | `PAGES` |
    | line | the log, from its end |
    | hero, onward | nothing; onward ends the turn or a pick, or leaves the screen |
    """

    kind: str
    at: int = 0


NOWHERE: Final = Spot("")
HERO: Final = Spot("hero")
ONWARD: Final = Spot("onward")


class Scene(NamedTuple):
    view: View
    page: str = ""  # one of PAGES, in place of the view's own screen
    cursor: Spot = NOWHERE
    held: int = -1  # the raised card of the hand
    target: int = 0
    log: tuple[Event, ...] = ()
    fresh: int = 0  # how many of the last events are news
    before: View | None = None  # an earlier view, to mark the changes in HP since
    enemies_act: bool = False  # the news takes the hand's place
    is_summary: bool = False  # of a whole floor of an imported run, which the news tells
    aiming: Spot = NOWHERE  # the card or potion for which a target is being chosen
    picked: tuple[int, ...] = ()  # the options of a pick that are marked, in order
    behind: "Scene | None" = None  # where this pick was opened, if the run has not heard of that
    numbers: tuple[int, ...] = ()  # of the monsters, as in `lineup`
    shelf: tuple[Slot, ...] = ()  # of this floor's latest shop or rewards
    route: frozenset[Node] = frozenset()  # the rooms that the player has marked
    columns: int = 2  # of a grid, which is all that depends on the terminal's size
    has_hint: bool = False  # a hint lies over the lower part of the board

    @property
    def is_picked_in_full(self) -> bool:
        return self.view.pick is not None and len(self.picked) == self.view.pick.most

    @property
    def focus(self) -> Spot:
        """The cursor, or the card last picked while the cursor is on the button that confirms."""
        is_away = self.picked and self.cursor == ONWARD
        return Spot("option", self.picked[-1]) if is_away else self.cursor

    @property
    def monster_names(self) -> list[str]:
        return lineup.names(self.view, self.numbers)

    @property
    def slots(self) -> tuple[Slot, ...]:
        return (self.view.screen in SHELVED and self.shelf) or slots_of(self.view)

    @property
    def layout(self) -> str:
        """fight, grid, map, offers, over, relics or log."""
        view = self.view
        if self.page:
            return "grid" if self.page in ("deck", *PILES) else self.page
        if view.screen == "pick":
            return "fight" if view.fight and len(view.options) <= _MOST_IN_HAND else "grid"
        return view.screen if view.screen in ("fight", "map", "over") else "offers"


def pages_of(view: View) -> list[str]:
    return [page for page in PAGES if view.fight or page not in PILES]


def listed_cards(scene: Scene) -> list[Card]:
    """Those of a looked-up page. The piles keep their order, which can matter."""
    if scene.page == "deck":
        return sorted(scene.view.deck, key=facts.card_order)
    fight = scene.view.fight
    if scene.page == "draw" and fight and (fight.draw_top or fight.draw_bottom):
        unknown = Counter(fight.draw) - Counter(fight.draw_top + fight.draw_bottom)
        return [*fight.draw_top, *unknown.elements(), *fight.draw_bottom]
    return list(getattr(fight, scene.page, ()))


def known_place(scene: Scene, at: int) -> str:
    """Where a listed card, or a pick's, is known to lie in the draw pile, or ""."""
    fight, pick = scene.view.fight, None if scene.page else scene.view.pick
    if pick and pick.source == DRAW_TOP:
        return ordinal(at + 1) if at else "next"
    if scene.page != "draw" or fight is None:
        return ""
    if at < len(fight.draw_top) or at >= len(fight.draw) - len(fight.draw_bottom):
        return ordinal(at + 1) if at else "next"
    return ""


def current_node(view: View) -> Node | None:
    place = (len(view.path), *view.path[-1:])
    return next((node for node in view.map if (node.row, node.column) == place), None)


def node_at(scene: Scene, spot: Spot) -> Node | None:
    if spot.kind == "node":
        return scene.view.map[spot.at]
    return scene.view.options[spot.at].node if spot.kind == "option" else None


def card_at(scene: Scene, spot: Spot) -> Card | None:
    if spot.kind == "card" and scene.view.fight:
        return scene.view.fight.hand[spot.at]
    if spot.kind == "listed":
        return listed_cards(scene)[spot.at]
    return scene.view.options[spot.at].card if spot.kind == "option" else None


def option_at(scene: Scene, spot: Spot) -> Option:
    return scene.slots[spot.at].option if spot.kind == "gone" else scene.view.options[spot.at]


def slot_spots(scene: Scene) -> list[Spot]:
    """The spot of each slot, in the shelf's order."""
    options = iter(_spots("option", len(scene.view.options)))
    return [
        Spot("gone", at) if slot.is_gone else next(options) for at, slot in enumerate(scene.slots)
    ]


def is_card_row(scene: Scene, row: list[Spot]) -> bool:
    return any(option_at(scene, spot).kind == "card" for spot in row)


def relic_spots(view: View) -> list[Spot]:
    """Those that count come first, since they change."""
    return sorted(
        _spots("relic", len(view.relics)), key=lambda s: not facts.is_counting(view.relics[s.at])
    )


def main_rows(scene: Scene) -> list[list[Spot]]:
    """The spots that the screen is about, as it lays them out from the top."""
    view = scene.view
    options = _spots("option", len(view.options))
    match scene.layout:
        case "fight":
            assert view.fight is not None
            rows = [options if view.pick else _spots("card", len(view.fight.hand))]
        case "grid":
            spots = _spots("listed", len(listed_cards(scene))) if scene.page else options
            if not scene.page:
                spots.sort(key=lambda spot: facts.pick_order(view, view.options[spot.at].card))
            rows = [spots[at : at + scene.columns] for at in range(0, len(spots), scene.columns)]
        case "map":
            rows = [[spot] for spot in (_next_nodes(view) if scene.page else options)]
        case "relics":
            rows = [[spot] for spot in _spots("relic", len(view.relics))]
        case "log":
            rows = [[spot] for spot in reversed(_spots("line", len(scene.log)))]
        case "offers":
            rows = _offer_rows(scene)
        case _:
            rows = []
    return [row for row in rows if row]


def all_rows(scene: Scene) -> list[list[Spot]]:
    """With what lies above the main rows: potions, relics, and a fight's creatures and orbs."""
    if scene.page:
        return main_rows(scene)
    view = scene.view
    rows = [
        [Spot("potion", slot) for slot, potion in enumerate(view.potions) if potion],
        relic_spots(view),
    ]
    if view.fight and scene.layout == "fight":
        rows.append([HERO, *_spots("monster", len(view.fight.monsters))])
        rows.append(_spots("orb", view.fight.orb_slots))
    return [row for row in rows if row] + main_rows(scene)


def digits_of(scene: Scene) -> dict[Spot, str]:
    """What to type for each main spot. In a fight that is one key, so the tenth is 0."""
    if scene.page:
        return {}
    spots = [spot for row in main_rows(scene) for spot in row]
    if scene.layout == "fight":
        return dict(zip(spots, "1234567890", strict=False))
    return {spot: str(number) for number, spot in enumerate(spots, 1)}


def rooms_to_come(scene: Scene) -> dict[Node, Spot]:
    """Every room that can still be reached, with the next ones first."""
    nearest = {node: spot for (spot,) in main_rows(scene) if (node := node_at(scene, spot))}
    further = reachable(scene.view.map, list(nearest)) - set(nearest)
    return nearest | {n: Spot("node", at) for at, n in enumerate(scene.view.map) if n in further}


def _spots(kind: str, count: int) -> list[Spot]:
    return [Spot(kind, at) for at in range(count)]


def _next_nodes(view: View) -> list[Spot]:
    here = current_node(view)
    return [
        Spot("node", at)
        for at, node in enumerate(view.map)
        if node.row == len(view.path) + 1 and (here is None or node.column in here.exits)
    ]


def _offer_rows(scene: Scene) -> list[list[Spot]]:
    """Cards that are offered together lie side by side, and anything else has a row of its own."""

    def group(spot: Spot) -> int:
        return option_at(scene, spot).group

    spots = slot_spots(scene)
    cards = [spot for spot in spots if option_at(scene, spot).kind == "card"]
    card_groups = {group(spot) for spot in cards} - {0}
    together = [spot for spot in spots if spot in cards or group(spot) in card_groups]
    card_rows = [list(row) for _, row in groupby(sorted(together, key=group), group)]
    others = [[spot] for spot in spots if spot not in together]
    return card_rows + others if scene.view.screen == "shop" else others + card_rows


def enemy_moves(scene: Scene, events: Sequence[Event]) -> list[Scene]:
    """A scene for each move of the enemies' turn, which the engine plays as one step.

    They start from the scene before the events, and only HP and the hero's Block change.
    """
    starts = [at for at, event in enumerate(events) if event.kind == "move"]
    view, fight = scene.view, scene.view.fight
    if not starts or fight is None:
        return []
    # The turn may have ended with a pick.
    scene, view = scene._replace(picked=()), view._replace(screen="fight", options=(), pick=None)
    end = next((at for at in range(starts[-1], len(events)) if events[at].kind == "turn"), None)
    scenes = []
    for start, stop in zip(starts, [*starts[1:], end], strict=True):
        told = tuple(events[:stop])
        mover = events[start].source
        own = [each for each in told if each.target == creature.HERO]
        block = sum(each.amount * (each.type == "gain block") - each.blocked for each in own)
        monsters = tuple(
            monster._replace(hp=_hp_after(told, at, monster.hp))
            for at, monster in enumerate(fight.monsters)
        )
        now = fight._replace(block=max(fight.block + block, 0), monsters=monsters)
        scenes.append(
            scene._replace(
                view=view._replace(hp=_hp_after(told, creature.HERO, view.hp), fight=now),
                cursor=Spot("monster", mover) if 0 <= mover < len(fight.monsters) else NOWHERE,
                log=scene.log + told,
                fresh=len(told),
                before=view,
                enemies_act=True,
            )
        )
    return scenes


def _hp_after(events: Sequence[Event], whose: int, hp: int) -> int:
    lost = sum(each.amount for each in events if (each.type, each.target) == ("lose hp", whose))
    return max(hp - lost, 0)
