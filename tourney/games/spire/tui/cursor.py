"""Moving over a scene's spots. Each function returns the scene as it then is."""

from collections.abc import Sequence

from rulesets.spire.narration import Event
from rulesets.spire.view import Node, View
from tourney.games.spire.tui import facts, lineup, routes
from tourney.games.spire.tui.scene import (
    HERO,
    NOWHERE,
    ONWARD,
    SHELVED,
    Scene,
    Spot,
    all_rows,
    main_rows,
    node_at,
    option_at,
    rooms_to_come,
    slot_spots,
)
from tourney.games.spire.tui.shelf import restocked, slots_of


def pointed(scene: Scene, spot: Spot) -> Scene:
    """Pointing at a card raises it, and pointing at a monster makes it the target."""
    if spot.kind == "monster" and spot.at in targets_of(scene.view):
        return scene._replace(cursor=spot, target=spot.at)
    held = spot.at if spot.kind == "card" else scene.held
    return scene._replace(cursor=spot, held=held, aiming=NOWHERE)


def aimed(scene: Scene, spot: Spot) -> Scene:
    """The cursor goes among the enemies, until the card or potion has its target."""
    return pointed(scene, spot)._replace(cursor=Spot("monster", scene.target), aiming=spot)


def stepped(scene: Scene, across: int, down: int, with_onward: bool = False) -> Scene:
    """Sideways it wraps round, or goes up and down a list."""
    if scene.aiming.kind:
        return retargeted(scene, across) if across else pointed(scene, scene.aiming)
    if scene.is_picked_in_full and not scene.page:
        other = Spot("option", scene.picked[-1]) if scene.cursor == ONWARD else ONWARD
        return pointed(scene, other) if across else scene
    if scene.layout == "map" and (further := _along_map(scene, across, down)):
        return pointed(scene, further)
    rows = all_rows(scene) + [[ONWARD]] * with_onward
    place = next((at for at, row in enumerate(rows) if scene.cursor in row), None)
    if place is None:
        return pointed(scene, rows[-1][0]) if rows else scene
    row = rows[place]
    column = row.index(scene.cursor)
    if across and len(row) > 1:
        return pointed(scene, row[(column + across) % len(row)])
    if across and scene.layout == "fight" and scene.cursor != ONWARD:
        return scene
    down = down or (-1 if scene.cursor == ONWARD else across)
    ahead = rows[max(0, min(place + down, len(rows) - 1))]
    if ahead is row:
        return scene
    remembered = (Spot("card", scene.held), Spot("monster", scene.target))
    fallback = ahead[min(column, len(ahead) - 1) if scene.layout == "grid" else 0]
    return pointed(scene, next((spot for spot in remembered if spot in ahead), fallback))


def _along_map(scene: Scene, across: int, down: int) -> Spot | None:
    """None for up and down among the next rooms, which are a list like any other."""
    rooms, here = rooms_to_come(scene), node_at(scene, scene.cursor)
    if here is None or (down and [scene.cursor] in main_rows(scene)):
        return None
    ahead = [
        n for n in rooms if n.row == here.row + across and (n.column - here.column) * down >= 0
    ]

    def remoteness(node: Node) -> tuple[bool, int]:
        first, second = sorted((here, node))
        return bool(across) and second.column not in first.exits, abs(node.column - here.column)

    return rooms[min(set(ahead) - {here}, key=lambda n: (remoteness(n), n), default=here)]


def past_picked(scene: Scene) -> Scene:
    """With the cursor on the next card that has not been picked."""
    spots = [spot for row in main_rows(scene) for spot in row]
    here = spots.index(scene.cursor)
    ahead = (spot for spot in spots[here:] + spots[:here] if spot.at not in scene.picked)
    return pointed(scene, next(ahead, scene.cursor))


def marked(scene: Scene) -> Scene:
    """With the room under the cursor put on the route, or taken off it."""
    node = node_at(scene, scene.cursor)
    assert node is not None
    return scene._replace(route=routes.with_mark(scene.view.map, scene.route, node))


def route_of(scene: Scene) -> set[Node]:
    """The rooms that lead through the marked ones."""
    starts = [node for (spot,) in main_rows(scene) if (node := node_at(scene, spot))]
    return routes.marked_way(scene.view.map, starts, scene.route)


def targets_of(view: View) -> list[int]:
    monsters = view.fight.monsters if view.fight else ()
    return [at for at, monster in enumerate(monsters) if not monster.down]


def retargeted(scene: Scene, direction: int) -> Scene:
    targets = targets_of(scene.view)
    target = targets[(targets.index(scene.target) + direction) % len(targets)]
    on_creatures = scene.cursor == HERO or scene.cursor.kind == "monster"
    return scene._replace(
        target=target, cursor=Spot("monster", target) if on_creatures else scene.cursor
    )


def opened(scene: Scene) -> Scene:
    """With the cursor on the first thing worth choosing, or at the log's end."""
    spots = _choosable(scene)
    if not spots:
        return scene._replace(cursor=NOWHERE if scene.page else ONWARD, held=-1, aiming=NOWHERE)
    if scene.layout == "map":
        route = route_of(scene)
        spots.sort(key=lambda spot: node_at(scene, spot) not in route)
    elif scene.layout == "offers":
        spots.sort(key=lambda spot: facts.wasted_share(scene.view, option_at(scene, spot)) > 0.5)
    return pointed(scene._replace(held=-1), spots[-1 if scene.page == "log" else 0])


def carried_over(scene: Scene, view: View, events: Sequence[Event] = ()) -> Scene:
    """The scene after the events, with the target kept and the cursor near where it was."""
    scene = scene.behind or scene
    old, shelf = scene.view, scene.shelf
    if old.floor != view.floor:
        shelf = ()
    if view.screen in SHELVED:
        is_same = shelf and old.screen in (view.screen, "pick")
        shelf = restocked(shelf, old, view, scene.cursor.at) if is_same else slots_of(view)
    after = scene._replace(
        view=view,
        target=_same_target(scene, view),
        log=scene.log + lineup.renamed(old, scene.numbers, events, view),
        fresh=len(events),
        before=old,
        picked=(),
        numbers=lineup.numbers_after(old, scene.numbers, events, view),
        shelf=shelf,
        route=scene.route & set(view.map),
    )
    after = opened(after)
    spots = _choosable(after)
    if (old.screen, view.screen) == ("pick", "shop"):
        sold = [spot for spot in slot_spots(after) if spot.kind == "gone"]
        return pointed(after, sold[-1]) if sold else after
    if not spots or (old.floor, old.screen) != (view.floor, view.screen):
        return after
    if old.fight and view.fight and view.screen == "fight" and old.fight.turn == view.fight.turn:
        return pointed(after, min(spots, key=lambda spot: abs(spot.at - scene.held)))
    if scene.cursor.kind != "option":
        return after
    if view.screen in SHELVED and len(scene.slots) == len(shelf):
        # It goes on by itself only to what is free, so that the next Enter gives nothing up.
        is_free = view.screen == "rewards" and not option_at(after, after.cursor).group
        same = slot_spots(after)[slot_spots(scene).index(scene.cursor)]
        return after if is_free else pointed(after, same)
    if len(old.options) > 4:
        return pointed(after, min(spots, key=lambda spot: abs(spot.at - scene.cursor.at)))
    return after


def _choosable(scene: Scene) -> list[Spot]:
    """The main spots that can be chosen, or all of them if none can."""
    spots = [spot for row in main_rows(scene) for spot in row if spot.kind != "gone"]
    return [spot for spot in spots if is_enabled(scene.view, spot)] or spots


def is_enabled(view: View, spot: Spot) -> bool:
    if spot.kind == "card":
        return not facts.why_unplayable(view, spot.at)
    return spot.kind != "option" or view.options[spot.at].enabled


def _same_target(scene: Scene, view: View) -> int:
    """Monsters leave and arrive, so an index alone does not follow one."""
    targets, old, new = targets_of(view), scene.view.fight, view.fight
    if not (targets and old and new and old.monsters) or scene.view.floor != view.floor:
        return targets[0] if targets else 0
    aimed_at = old.monsters[scene.target]

    def unlikeness(at: int) -> tuple[bool, int]:
        monster = new.monsters[at]
        differs = (monster.id, monster.max_hp) != (aimed_at.id, aimed_at.max_hp)
        return differs, abs(at - scene.target)

    return min(targets, key=unlikeness)
