"""Picking cards. They are marked on the screen, and the run hears of them only once confirmed.

An option that opens a pick from the deck, such as Smith, is held back until then too.
"""

from typing import Final

from rulesets.spire.fight.terms import DRAW_TOP
from rulesets.spire.fight_view import Pick
from rulesets.spire.notes import PURPOSES, card_note, name_of
from rulesets.spire.run.deck import PICK_KINDS, candidates
from rulesets.spire.view import Option, Outcome, View
from tourney.games.spire.tui.scene import PILES, Scene, Spot
from tourney.util.text import counted

_VERBS: Final = {
    **dict.fromkeys(("obtain", "to_hand"), "Take"),
    **dict.fromkeys(("to_draw_top", "to_draw_bottom"), "Put back"),
    "shuffle_in": "Shuffle in",
    "scry": "Discard",
}
# These neither change the deck nor show anything that bears on the pick.
_HARMLESS_BEFORE: Final = ("hp", "max_hp", "gold")


def foreseen(view: View, option: Option) -> View | None:
    """The pick that the option is certain to open, worked out from the view alone."""
    outcomes = (Outcome("remove"),) if option.kind == "removal" else option.outcomes
    first = next((each for each in outcomes if each.kind not in _HARMLESS_BEFORE), None)
    if first is None or first.kind not in PICK_KINDS or first.chance < 1:
        return None
    cards = candidates(view.deck, first)
    if not (count := min(first.amount, len(cards))):
        return None
    return view._replace(
        screen="pick",
        options=tuple(Option("card", card=card) for card in cards),
        pick=Pick(first.kind, "deck", count, count, view.event),
    )


def opener(scene: Scene) -> Option | None:
    """The option that is being held back."""
    return scene.behind.view.options[scene.behind.cursor.at] if scene.behind else None


def toggled(scene: Scene, at: int) -> Scene:
    """If no more can be picked, it takes the place of the last."""
    if at in scene.picked:
        picked = tuple(each for each in scene.picked if each != at)
    else:
        picked = (*scene.picked[: -1 if scene.is_picked_in_full else None], at)
    return scene._replace(picked=picked, cursor=Spot("option", at))


def cancelled(scene: Scene) -> Scene | None:
    """One step back, or None where the pick has to be made."""
    if scene.picked:
        return toggled(scene, scene.picked[-1])
    return scene.behind


def verb(pick: Pick) -> str:
    return _VERBS.get(pick.purpose, pick.purpose.replace("_", " ").capitalize())


def request(pick: Pick) -> str:
    if pick.purpose == "choose":
        return "Choose one"
    if pick.purpose == "scry":
        return "Pick any cards to discard"
    count = "a card" if pick.most == 1 else f"{pick.most} cards"
    if pick.most > 1 and pick.least < pick.most:
        count = "any cards" if pick.most >= 10 else f"up to {count}"
    elif not pick.least:
        count += ", or none,"
    return f"Pick {count} to {PURPOSES.get(pick.purpose, pick.purpose)}"


def title(scene: Scene) -> str:
    pick, held = scene.view.pick, opener(scene)
    assert pick is not None
    cause = name_of(pick.cause) or (held.id.title() if held else "")
    source = f", from the {pick.source} pile" if pick.source in PILES else ""
    source = " from the top of your draw pile" if pick.source == DRAW_TOP else source
    return f"{cause}{': ' * bool(cause)}{request(pick)}{source}"


def question(scene: Scene) -> str:
    pick, held = scene.view.pick, opener(scene)
    assert pick is not None
    if not scene.is_picked_in_full:
        return request(pick) + (f": {len(scene.picked)} so far." if scene.picked else ".")
    cards = [card for at in scene.picked if (card := scene.view.options[at].card)]
    titles = " and ".join(card_note(card).title for card in cards)
    price = f" for {held.price} gold" if held and held.price else ""
    return f"{verb(pick)} {titles if len(cards) <= 2 else counted(len(cards), 'card')}{price}?"
