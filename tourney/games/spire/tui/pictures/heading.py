"""The two lines at the top: where the run stands, its potions and its relics."""

from textual.content import Content

from rulesets.spire.notes import name_of, potion_note, relic_note
from rulesets.spire.view import Relic
from tourney.display.names import abbreviated
from tourney.games.spire.tui import facts
from tourney.games.spire.tui.pictures import styles
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.styles import BAD, FAINT, GOLD, MAGIC, MUTED
from tourney.games.spire.tui.scene import PAGES, Scene, Spot, pages_of, relic_spots
from tourney.tui.play.drawing import first_fitting

_BAND = "on $panel"
_SHORTEST_RELIC = 5


def draw_heading(area: Area, scene: Scene) -> None:
    area.write(0, 0, (" " * area.width, _BAND))
    area = area.inset(1)
    view = scene.view
    belt = sum(10 if potion else 3 for potion in view.potions)
    end = area.write(0, 0, _standing(scene, area.width - belt).stylize(_BAND))
    _draw_potions(area.part(end + 1, 0, area.width, 1), scene)
    if scene.page:
        _draw_tabs(area.below(1), scene)
        return
    if scene.is_summary and not view.deck:
        area.write(0, 1, ("The run's file does not give the deck on this floor.", FAINT))
        return
    deck = Content.styled(f"deck {len(view.deck)}", f"underline {MUTED}")
    area.right(1, deck, spot=Spot("page", PAGES.index("deck")))
    _draw_relics(area.part(0, 1, area.width - len(deck) - 1, 1), scene)


def _standing(scene: Scene, width: int) -> Content:
    view = scene.view
    hp = [("♥ ", BAD), (f"{view.hp}/{view.max_hp}", "bold")]
    level = f" · A{view.ascension}" if view.ascension else ""
    place = f"act {view.act} · floor {view.floor}{level}  "
    gold = [(f"  {view.gold}", f"bold {GOLD}"), (" gold", GOLD)]
    keys = ("  keys " + " ".join(view.keys), MAGIC) if view.keys else ""
    initials = (" " + "".join(key[0].upper() for key in view.keys), MAGIC) if view.keys else ""
    return first_fitting(
        width,
        Content.assemble(
            (facts.hero_name(view), f"bold {styles.hero_colour(view)}"),
            " · ",
            place,
            *hp,
            *gold,
            keys,
        ),
        Content.assemble(place, *hp, *gold, initials),
        Content.assemble(f"floor {view.floor} ", *hp, (f" ${view.gold}", f"bold {GOLD}"), initials),
        cut=False,
    )


def _draw_potions(area: Area, scene: Scene) -> None:
    potions = scene.view.potions
    names = [potion_note(scene.view, id).title if id else "·" for id in potions]
    if sum(len(name) + 2 for name in names) > area.width:
        names = [name.removesuffix(" Potion") for name in names]
    if sum(len(name) + 2 for name in names) > area.width:
        names = [name.split()[0] for name in names]
    room = max((len(name) for name in names), default=0)
    while room > 3 and sum(min(len(name), room) + 2 for name in names) > area.width:
        room -= 1
    labels = [f"[{abbreviated(name, room)}]" for name in names]
    x = max(area.width - len("".join(labels)), 0)
    for slot, label in enumerate(labels):
        spot = Spot("potion", slot) if potions[slot] and not scene.page else None
        style = f"{MAGIC if potions[slot] else FAINT} {_BAND}"
        x = area.write(x, 0, (label, styles.CURSOR if spot == scene.cursor else style), spot=spot)


def _draw_relics(area: Area, scene: Scene) -> None:
    """As many as fit, from the first or up to the cursor, and a count of the others."""
    spots, room = relic_spots(scene.view), area.width - len("+99 more")
    labels = _relic_labels([scene.view.relics[spot.at] for spot in spots], room)
    first = 0
    if scene.cursor in spots:
        end = spots.index(scene.cursor) + 1
        while first < end - 1 and len(" · ".join(labels[first:end])) > room - 3 * bool(first):
            first += 1
    x = shown = 0
    for at in range(first, len(labels)):
        between = " · " if shown else "… " if first else ""
        last = not first and at == len(labels) - 1
        if x + len(between + labels[at]) > (area.width if last else room):
            break
        style = "" if facts.is_counting(scene.view.relics[spots[at].at]) else MUTED
        style = styles.CURSOR if spots[at] == scene.cursor else style
        x = area.write(area.write(x, 0, (between, FAINT)), 0, (labels[at], style), spot=spots[at])
        shown += 1
    if shown < len(labels):
        more = (f"+{len(labels) - shown} more", f"underline {MUTED}")
        area.write(x + 1, 0, more, spot=Spot("page", PAGES.index("relics")))


def _relic_labels(relics: list[Relic], room: int) -> list[str]:
    """Those with counters lose letters until all of them fit."""
    counting = [f"{name_of(each.id)} {each.counter}" for each in relics if facts.is_counting(each)]
    labels = [relic_note(relic).title for relic in relics]
    width = max(map(len, counting), default=0)
    while width >= _SHORTEST_RELIC and len(" · ".join(labels[: len(counting)])) > room:
        labels[: len(counting)] = [abbreviated(label, width) for label in counting]
        width -= 1
    return labels


def _draw_tabs(area: Area, scene: Scene) -> None:
    view, x = scene.view, 0
    for page in pages_of(view):
        things = (
            getattr(view.fight, page, None)
            if page not in ("deck", "relics")
            else getattr(view, page)
        )
        label = f" {page.capitalize()}{'' if things is None else f' {len(things)}'} "
        style = "bold reverse $primary" if page == scene.page else MUTED
        x = area.write(x, 0, (label, style), spot=Spot("page", PAGES.index(page))) + 1
