"""The hero and the monsters, side by side: HP, Block, intent and powers."""

from collections.abc import Sequence
from typing import Final

from textual.content import Content

from rulesets.spire.characters.silent.poison import POISON
from rulesets.spire.characters.watcher.powers import MANTRA, MANTRA_FOR_DIVINITY
from rulesets.spire.fight.terms import CALM, DIVINITY, WRATH
from rulesets.spire.fight_view import Monster, Power
from rulesets.spire.notes import card_note, power_note
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.common import FOCUS
from rulesets.spire.powers.monstrous import STASIS
from tourney.display.names import abbreviated
from tourney.games.spire.tui import facts, notes
from tourney.games.spire.tui.cursor import targets_of
from tourney.games.spire.tui.pictures import sprites, styles
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.styles import (
    BAD,
    BLOCK,
    FAINT,
    GOLD,
    GOOD,
    MAGIC,
    MUTED,
)
from tourney.games.spire.tui.scene import HERO, Scene, Spot
from tourney.tui.play.drawing import (
    DASHED,
    DOUBLE,
    HEAVY,
    PLAIN,
    Picture,
    first_fitting,
    width_of,
    wrapped,
)

_WIDEST: Final = 38
# What a figure must leave for HP, the intent and the powers, below it or beside it.
_NUMBERS_HEIGHT: Final = 7
_NUMBERS_WIDTH: Final = 16
_USUAL_HEIGHT: Final = 4  # of a figure; the smaller ones are for corners
_USUAL_LABEL: Final = 10  # kept free, so that a figure seldom changes size with the intent
_INTENT_COLOURS: Final = {"ATTACK": BAD, "DEFEND": BLOCK, "BUFF": GOOD, "DEBUFF": MAGIC}
_STANCE_COLOURS: Final = {CALM: BLOCK, WRATH: BAD, DIVINITY: GOLD}
_DOOMED: Final = Content.styled("Will die", f"bold reverse {GOOD}")
# A whole deck turns on these, so they are the last to give way.
_FOREMOST: Final = (POISON, MANTRA, FOCUS)
_SHORT_NAMES: Final = {"Vulnerable": "Vuln", "Strength": "Str", "Dexterity": "Dex"}


def draw_creatures(area: Area, scene: Scene) -> None:
    view, fight = scene.view, scene.view.fight
    assert fight is not None
    width = min(_WIDEST, area.width // (len(fight.monsters) + 1))
    spare = area.width - width * (len(fight.monsters) + 1)
    gap = min(spare, 2)
    left = (spare - gap) // 2
    hero_change, changes = _hp_changes(scene)
    hero = Monster(facts.hero_name(view), view.hp, view.max_hp, fight.block, fight.powers)
    place = area.part(left, 0, width, area.height)
    inside = _frame(place, scene, HERO, hero.id, hero_change)
    place.write(1, area.height - 1, (f" Turn {fight.turn} ", MUTED))
    # All stand on one line, so the tallest sets the room for each.
    tallest = max(
        len(sprites.figure(each.id, _within_margins(inside).width, inside.height - _NUMBERS_HEIGHT))
        for each in (hero, *fight.monsters)
    )
    at_risk = 0 if scene.enemies_act else facts.forecast(view).hp_lost
    bar = (styles.hp_colour(view.hp, view.max_hp), at_risk, "$error")
    _fill(inside, hero, tallest, bar, _stance(fight.stance))
    for at, (monster, name) in enumerate(zip(fight.monsters, scene.monster_names, strict=True)):
        place = area.part(left + gap + (at + 1) * width, 0, width, area.height)
        inside = _frame(place, scene, Spot("monster", at), name, changes.get(at, 0))
        at_risk = 0 if scene.enemies_act else facts.poison_losses(view)[at]
        _fill(inside, monster, tallest, ("$error", at_risk, "$success"), _intent(scene, at))


def _frame(area: Area, scene: Scene, spot: Spot, name: str, hp_change: int) -> Area:
    targets = targets_of(scene.view)
    is_target = spot == Spot("monster", scene.target) and len(targets) > 1
    is_target &= not scene.enemies_act
    is_down = spot != HERO and spot.at not in targets
    edges = HEAVY if is_target else DASHED if is_down else PLAIN
    pointed_at = spot == scene.cursor
    title = (abbreviated(name, area.width - 2), styles.CURSOR if pointed_at else "bold")
    inside = area.box(
        GOLD if is_target or pointed_at else FAINT, DOUBLE if pointed_at else edges, title
    )
    area.mark(spot)
    rim = area.inset(1).below(area.height - 1)
    change = f" {hp_change:+} " if hp_change else ""
    if is_target:
        labels = [Content.styled(words, f"bold {GOLD}") for words in (" ▲ target ", "▲target", "▲")]
        rim.write(0, 0, first_fitting(rim.width - len(change), *labels))
    rim.right(0, (change, f"bold {BAD if hp_change < 0 else GOOD}"))
    return inside


def _within_margins(box: Area) -> Area:
    return box.inset(1) if box.width >= 16 else box


def _fill(
    box: Area, creature: Monster, tallest: int, bar: tuple[str, int, str], intent: Picture
) -> None:
    """`bar` is the HP bar's colour, the HP at risk, and the colour of that."""
    area, tint = _within_margins(box), FAINT if creature.down else ""
    # The figure goes above the numbers, else beside them, else in a corner that they leave free.
    above = sprites.figure(creature.id, area.width, tallest, tint)
    beside = sprites.figure(creature.id, area.width - _NUMBERS_WIDTH, area.height, tint)
    if len(beside) < _USUAL_HEIGHT:
        beside = []
    if above:
        ground = tallest + min((area.height - tallest - _NUMBERS_HEIGHT + 1) // 2, 2)
        area.narrowed(width_of(above)).below(ground - len(above)).lines(above)
        area = area.below(ground + 1)
    elif beside:
        area.below((area.height - len(beside)) // 2).lines(beside)
        area = area.part(width_of(beside) + 2, 0, area.width, area.height)
    hp = Content.assemble((str(creature.hp), "bold"), (f"/{creature.max_hp}", MUTED))
    area.lines([styles.bar(creature.hp, creature.max_hp, area.width, *bar), hp])
    if creature.block:
        label = f"Block {creature.block}"
        fits = len(hp) + 1 + len(label) <= area.width
        area.right(1, (label if fits else f"■{creature.block}", f"bold {BLOCK}"))
    area = area.below(2)
    # A figure in the corner stands in the margin, or else a cell is kept between it and the text.
    gap = int(area.width == box.width)
    corner = [] if above or beside else _corner_figure(area, creature, intent, tint, gap)
    room = area.width - (width_of(corner) + gap if corner else 0)
    box.part(box.width - width_of(corner), box.height - len(corner), box.width, box.height).lines(
        corner
    )
    padded = [line.pad(1, 1).stylize(line.spans[0].style) for line in intent]
    # The first line runs over a figure that is low enough.
    widths = [area.width if len(corner) < area.height else room, *[room] * len(intent)]
    is_roomy = len(_packed(padded, room, " ")) == len(_packed(intent, room, " "))
    is_roomy &= all(len(line) <= width for line, width in zip(padded, widths, strict=False))
    lines = _packed(padded if is_roomy else intent, room, " ")
    powers = creature.powers
    if creature.held:  # it says more than the name of the power does
        held = Content.styled(f"Holds {card_note(creature.held).title}", GOOD)
        lines += styles.at_most(wrapped(held, room), 2, room)
        powers = tuple(each for each in powers if each.id != STASIS)
    area.lines(lines + _powers(powers, room, area.height - len(lines)))


def _corner_figure(area: Area, creature: Monster, intent: Picture, tint: str, gap: int) -> Picture:
    """The largest that takes nothing from the intent and the powers."""
    labels = [*intent, *[_label(power, area.width, short=True) for power in creature.powers]]
    if len(labels) > area.height:
        return []
    beside_all = area.width - gap - max(width_of(labels), _USUAL_LABEL)
    return sprites.figure(creature.id, beside_all, area.height, tint) or sprites.figure(
        creature.id, area.width - gap - width_of(labels[1:]), area.height - 1, tint
    )


def _stance(stance: str) -> Picture:
    colour = _STANCE_COLOURS.get(stance)
    return [Content.styled(stance, f"bold reverse {colour}")] if colour else []


def _intent(scene: Scene, at: int) -> Picture:
    """In reverse video, which no power is."""
    assert scene.view.fight is not None
    monster = scene.view.fight.monsters[at]
    if scene.enemies_act and not (monster.hp or monster.down):
        return []
    if not scene.enemies_act and facts.dies_of_poison(scene.view, at):
        return [_DOOMED]
    return [
        Content.styled(
            word, f"bold reverse {_INTENT_COLOURS.get(part.removeprefix('STRONG_'), MUTED)}"
        )
        for part, word in notes.intent_labels(monster)
    ]


def _powers(powers: Sequence[Power], width: int, height: int) -> Picture:
    """In full if they fit, else shortened, else the first few and how many more."""
    powers = sorted(powers, key=lambda power: power.id not in _FOREMOST)
    full = [_label(power, width, len(power_note(power).title) > width) for power in powers]
    if len(full) <= height:
        return full
    if len(lines := _packed(full, width, ", ")) <= height:
        return lines
    short = [_label(power, width, short=True) for power in powers]
    for count in range(len(short), -1, -1):
        more = [Content.styled(f"+{len(short) - count}", "bold")] if count < len(short) else []
        if len(lines := _packed(short[:count] + more, width, " ")) <= height:
            break
    return lines


def _label(power: Power, width: int, short: bool) -> Content:
    words = power_note(power).title.split()
    if power.id == MANTRA:
        words[-1] += f"/{MANTRA_FOR_DIVINITY}"
    name = " ".join([_SHORT_NAMES.get(word, word) for word in words] if short else words)
    colour = MAGIC if POWERS[power.id].is_debuff(power.amount) else GOOD
    return Content.styled(abbreviated(name, width), colour)


def _packed(items: Picture, width: int, between: str) -> Picture:
    lines: Picture = []
    for item in items:
        if lines and len(lines[-1]) + len(between) + len(item) <= width:
            lines[-1] = Content.assemble(lines[-1], (between, MUTED), item)
        else:
            lines.append(item)
    return lines


def _hp_changes(scene: Scene) -> tuple[int, dict[int, int]]:
    """The hero's, and by index the monsters' as long as they are the same ones."""
    view, before = scene.view, scene.before
    if not (before and before.fight and view.fight) or before.floor != view.floor:
        return 0, {}
    old, new = before.fight.monsters, view.fight.monsters
    same = [each.id for each in old] == [each.id for each in new]
    return view.hp - before.hp, {at: new[at].hp - old[at].hp for at in range(len(new)) if same}
