"""The lower part of a fight: energy, what is coming, the piles and the hand."""

from textual.content import Content

from rulesets.spire.notes import card_note
from rulesets.spire.view import View
from tourney.games.spire.tui import facts, picks
from tourney.games.spire.tui.pictures.area import Area
from tourney.games.spire.tui.pictures.cards import Face, cost_text, draw_row, face_of
from tourney.games.spire.tui.pictures.styles import BAD, GOLD, GOOD, MAGIC, MUTED
from tourney.games.spire.tui.scene import PAGES, PILES, Scene, Spot, card_at, digits_of, main_rows
from tourney.tui.play.drawing import Part, Picture, wrapped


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
    turn = (f"Turn {fight.turn}   ", MUTED)
    lead, wordy, terse = _threat(scene.view)
    wordings = (turn, *energy, lead, wordy), (*energy, lead, wordy), (*energy, lead, terse)
    fitting = [each for each in wordings if len(Content.assemble(*each)) <= right]
    area.write(0, 0, *(fitting[0] if fitting else (lead, terse)))


def _threat(view: View) -> tuple[str, Part, Part]:
    """How it starts, and its ending in full and in brief."""
    assert view.fight is not None
    _, incoming, loss, lethal = facts.forecast(view)
    if any(monster.intent == "NONE" and not monster.down for monster in view.fight.monsters):
        return "", ("Intents are hidden", MUTED), ("In ?", MUTED)
    if not incoming and not loss:
        return "", ("No attack coming", GOOD), ("No attack", GOOD)
    if lethal:
        outcome = short = (" LETHAL ", f"bold reverse {BAD}")
    elif loss:
        outcome, short = (f"you would lose {loss}", f"bold {BAD}"), (f"lose {loss}", f"bold {BAD}")
    else:
        outcome, short = ("all blocked", GOOD), ("blocked", GOOD)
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


def pick_lines(scene: Scene, width: int) -> Picture:
    """What is being asked, and the hand if the cards come from elsewhere."""
    pick = scene.view.pick
    if pick is None:
        return []
    title = Content.styled(f" {picks.title(scene)} ", f"bold reverse {MAGIC}")
    hand = hand_lines(scene, width) if pick.source != "hand" else []
    return hand + [title] * (scene.layout == "fight")


def _face(scene: Scene, spot: Spot) -> Face:
    view, card = scene.view, card_at(scene, spot)
    assert card is not None
    face = face_of(card)._replace(spot=spot)
    if spot.kind == "option":
        return face._replace(enabled=view.options[spot.at].enabled, picked=spot.at in scene.picked)
    return face._replace(
        text=facts.live_text(view, spot.at, scene.target),
        numbers=facts.card_numbers(card, facts.live_numbers(view, spot.at, scene.target)),
        printed=face.text,
        enabled=not facts.why_unplayable(view, spot.at),
    )
