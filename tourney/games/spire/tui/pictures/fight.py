"""The lower part of a fight: energy, what is coming, the piles and the hand."""

from typing import Final

from textual.content import Content

from rulesets.spire.fight.turns import will_be_retained
from rulesets.spire.fight_view import Card
from rulesets.spire.notes import card_note, knows_draw_order
from rulesets.spire.view import View
from tourney.games.spire.tui import facts, picks
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.cards import Face, cost_text, draw_row, face_of
from tourney.games.spire.tui.pictures.lists import listed_face
from tourney.games.spire.tui.pictures.styles import BAD, GOLD, GOOD, MAGIC, MUTED
from tourney.games.spire.tui.scene import PAGES, PILES, Scene, Spot, card_at, digits_of, main_rows
from tourney.tui.play.drawing import Part, Picture, wrapped

_MOST_TOP_CARDS: Final = 5


def draw_status(area: Area, scene: Scene) -> None:
    fight = scene.view.fight
    assert fight is not None
    area = area.inset(1)
    right = area.width
    for pile in reversed(PILES):
        label = f"{pile} {len(getattr(fight, pile))}"
        right -= len(label)
        area.write(right, 0, (label, f"underline {MUTED}"), spot=Spot("page", PAGES.index(pile)))
        right -= 2
    if scene.enemies_act:
        return
    pips = " " + "●" * fight.energy if 0 < fight.energy <= 6 else ""
    energy = (f"Energy {fight.energy}{pips}", f"bold {GOLD}" if fight.energy else MUTED), "   "
    lead, wordy, terse = _threat(scene.view)
    wordings = (*energy, lead, wordy), (*energy, lead, terse)
    fitting = [each for each in wordings if len(Content.assemble(*each)) <= right]
    area.write(0, 0, *(fitting[0] if fitting else (lead, terse)))


def _threat(view: View) -> tuple[str, Part, Part]:
    """How it starts, and its ending in full and in brief."""
    assert view.fight is not None
    _, _, loss, lethal = facts.forecast(view)
    monsters = [m for at, m in enumerate(view.fight.monsters) if not facts.dies_of_poison(view, at)]
    incoming = sum(monster.damage * monster.hits for monster in monsters)
    alarm = f"bold reverse {BAD}"
    if facts.is_blasphemer(view):
        return "", (" BLASPHEMER: win this turn ", alarm), (" BLASPHEMER ", alarm)
    if any(monster.intent == "NONE" and not monster.down for monster in monsters):
        return "", ("Intents are hidden", MUTED), ("In ?", MUTED)
    if not incoming and not loss:
        return "", ("No attack coming", GOOD), ("No attack", GOOD)
    if lethal:
        outcome = short = (" LETHAL " if facts.is_forecast_sure(view) else " LETHAL? ", alarm)
    elif loss:
        verb, mark = ("would", "") if facts.is_forecast_sure(view) else ("could", "≤")
        outcome = f"you {verb} lose {loss}", f"bold {BAD}"
        short = f"lose {mark}{loss}", f"bold {BAD}"
    else:
        outcome, short = ("you lose no HP", GOOD), ("safe", GOOD)
    return f"Incoming {incoming}, ", outcome, short


def draw_hand(area: Area, scene: Scene, widest: int) -> bool:
    """Or the cards to pick from. Returns whether all of the raised card's text is there."""
    digits = digits_of(scene)
    faces = [
        _face(scene, spot)._replace(key=digits[spot]) for row in main_rows(scene) for spot in row
    ]
    if not faces:
        area.centre(area.height // 2, ("Your hand is empty.", MUTED))
    return draw_row(
        area, faces, scene.focus if scene.view.pick else Spot("card", scene.held), widest
    )


def hand_lines(scene: Scene, width: int) -> Picture:
    """The hand by its names and costs, for when something else lies in its place."""
    fight = scene.view.fight
    assert fight is not None
    names = [
        Content.assemble(
            card_note(card).title.replace(" ", "\N{NO-BREAK SPACE}"),
            (f"({cost_text(card)})" if cost_text(card) else "", GOLD),
        )
        for card in fight.hand
    ]
    listed = Content(" ").join(names) if names else Content("empty")
    return wrapped(Content.assemble(("Hand: ", MUTED), listed), width)


def remarks(scene: Scene, width: int) -> Picture:
    """What goes just above the status line, the most needed first.

    That is the hand if a pick lies in its place, what the pick asks, and the known top cards.
    """
    view, fight = scene.view, scene.view.fight
    assert fight is not None
    if view.pick:
        title = Content.styled(f" {picks.title(scene)} ", f"bold reverse {MAGIC}")
        hand = hand_lines(scene, width) if view.pick.source != "hand" else []
        return hand + [title] * (scene.layout == "fight")
    top = fight.draw[:_MOST_TOP_CARDS] if knows_draw_order(view) else fight.draw_top
    names = ", ".join(card_note(card).title for card in top)
    return [Content.assemble(("Next draws: ", MUTED), names)] if top else []


def _face(scene: Scene, spot: Spot) -> Face:
    view, card = scene.view, card_at(scene, spot)
    assert card is not None and view.fight is not None
    if spot.kind == "option":
        face, hand = listed_face(scene, spot, card), view.fight.hand
        is_held = view.pick is not None and view.pick.source == "hand" and card in hand
        return _with_live_numbers(face, scene, card, hand.index(card)) if is_held else face
    return _with_live_numbers(face_of(card), scene, card, spot.at)._replace(
        spot=spot,
        tag=(" retain ", f"bold {GOLD}") if will_be_retained(card) else "",
        enabled=not facts.why_unplayable(view, spot.at),
    )


def _with_live_numbers(face: Face, scene: Scene, card: Card, place: int) -> Face:
    return face._replace(
        text=facts.live_text(scene.view, place, scene.target),
        numbers=facts.card_numbers(card, facts.live_numbers(scene.view, place, scene.target)),
        printed=face.text,
    )
