"""From a spot to a move: what Enter would do there, what to warn of, and why it may be refused."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from rulesets.spire.actions import (
    CHOOSE,
    DISCARD_POTION,
    DONE,
    END_TURN,
    PLAY,
    USE_POTION,
    Move,
    move,
)
from rulesets.spire.fight.turns import will_be_retained
from rulesets.spire.notes import card_note, potion_note
from rulesets.spire.view import Option, ScreenName, View
from tourney.games.spire.tui import cursor, facts, notes, picks
from tourney.games.spire.tui.routes import ROOMS
from tourney.games.spire.tui.scene import ONWARD, Scene, Spot, node_at
from tourney.games.spire.tui.shelf import identity
from tourney.util.text import counted

NO_POTIONS_NOW: Final = "Potions must wait until this is settled."
_LEAVING: Final[dict[ScreenName, str]] = {
    "boss relic": "Skip",
    "over": "See the result",
}
_REQUESTS: Final[dict[ScreenName, str]] = {
    "fight": "Play a card by number",
    "map": "Choose your way: ↑↓. Look ahead: →",
    "rewards": "Take what you like.",
    "shop": "Buy what you like.",
    "rest": "Choose one: ↑↓",
    "event": "Choose one: ↑↓",
    "chest": "You may open it.",
    "boss relic": "Choose one: ↑↓",
}


class Choice(NamedTuple):
    """It makes a move, or only changes the scene, or is refused."""

    label: str
    move: Move | None = None
    then: tuple[Option | Move, ...] = ()  # what to choose after the move, without asking
    scene: Scene | None = None
    warning: str = ""  # a question to ask first
    refusal: str = ""  # why there is no move


def lone_move(view: View) -> Move:
    """The only legal move, for a view on which the referee did not ask."""
    if view.screen == "fight":
        return END_TURN
    enabled = [at for at, option in enumerate(view.options) if option.enabled]
    return move(CHOOSE, enabled[0]) if enabled else DONE


def request(scene: Scene, moves: Sequence[Move]) -> str:
    view = scene.view
    if view.pick:
        return picks.question(scene)
    if scene.aiming.kind:
        return "At which enemy? ←→"
    if view.screen == "fight" and not _plays(moves):
        return "No card can be played."
    if view.screen == "map" and len(view.options) == 1:
        return "There is one way on."
    if view.screen == "shop" and not any(option.enabled for option in view.options):
        return "You can buy nothing here."
    return _REQUESTS.get(view.screen, "")


def choice_at(scene: Scene, spot: Spot, moves: Sequence[Move]) -> Choice | None:
    """None where there is only something to inspect."""
    if spot == ONWARD:
        return onward(scene, moves)
    if spot.kind == "option":
        return _pick(scene, spot.at) if scene.view.pick else _option(scene, spot.at, moves)
    if spot.kind == "gone" and scene.view.screen == "shop":
        return Choice("Sold", refusal="It has been sold.")
    if spot.kind == "gone":
        return Choice("Next", scene=cursor.opened(scene))
    if spot.kind == "node":
        label = "Unmark" if node_at(scene, spot) in scene.route else "Mark for your route"
        return Choice(label, scene=cursor.marked(cursor.pointed(scene, spot)))
    if spot.kind == "potion":
        return _potion(scene, spot.at, moves)
    if scene.aiming.kind == "potion":
        return _potion(scene, scene.aiming.at, moves)
    return _card(scene, spot, moves)


def typed(scene: Scene, spot: Spot, moves: Sequence[Move]) -> Choice | None:
    """What a card's number does in a fight. Among several enemies, the first press only aims."""
    if _needs_aim(scene, spot, moves):
        return Choice("Aim", scene=cursor.aimed(scene, spot))
    return choice_at(cursor.pointed(scene, spot), spot, moves)


def onward(scene: Scene, moves: Sequence[Move]) -> Choice | None:
    view = scene.view
    if view.pick:
        return _confirmation(scene)
    if END_TURN in moves:
        return Choice("End turn", END_TURN, warning=_end_turn_warning(view, moves))
    if DONE not in moves:
        return None
    free = view.screen in ("rewards", "boss relic", "chest")
    warning = _leaving_warning(view) if free else ""
    return Choice(_LEAVING.get(view.screen, "Move on"), DONE, warning=warning)


def discarding(scene: Scene, moves: Sequence[Move]) -> Choice | None:
    """Of the potion under the cursor."""
    discard = move(DISCARD_POTION, scene.cursor.at)
    if scene.cursor.kind != "potion" or discard not in moves or scene.view.pick:
        return None
    return Choice("Discard", discard, warning=_discard_question(scene.view, scene.cursor.at))


def taking_all(view: View) -> Choice | None:
    """Every reward that forfeits no other, with as many potions as there is room for."""
    free = [each for each in view.options if each.enabled and not each.group]
    potions = [each for each in free if each.kind == "potion"][: view.potions.count(None)]
    # A relic may open a screen of its own, so those come last.
    others = sorted((e for e in free if e.kind != "potion"), key=lambda e: e.kind == "relic")
    if view.screen != "rewards" or not free:
        return None
    first, *rest = *potions, *others
    return Choice("Take all", move(CHOOSE, view.options.index(first)), tuple(rest))


def _needs_aim(scene: Scene, spot: Spot, moves: Sequence[Move]) -> bool:
    is_aimed = move(PLAY if spot.kind == "card" else USE_POTION, spot.at, scene.target) in moves
    return is_aimed and scene.aiming != spot and len(cursor.targets_of(scene.view)) > 1


def _card(scene: Scene, spot: Spot, moves: Sequence[Move]) -> Choice | None:
    view = scene.view
    if view.screen != "fight" or view.fight is None or scene.held < 0:
        return None
    aimed = move(PLAY, scene.held, scene.target)
    if spot.kind != "card" and not (spot == Spot("monster", scene.target) and aimed in moves):
        return None
    label = f"Play {card_note(view.fight.hand[scene.held]).title}"
    if aimed in moves:
        several = len(view.fight.monsters) > 1
        return Choice(label + f" at {scene.monster_names[scene.target]}" * several, aimed)
    if move(PLAY, scene.held) in moves:
        return Choice(label, move(PLAY, scene.held))
    return Choice(label, refusal=facts.why_unplayable(view, scene.held))


def _potion(scene: Scene, slot: int, moves: Sequence[Move]) -> Choice:
    label, spot = "Use", Spot("potion", slot)
    if scene.view.pick or move(DISCARD_POTION, slot) not in moves:
        return Choice(label, refusal=NO_POTIONS_NOW)
    if _needs_aim(scene, spot, moves):
        return Choice("Use on…", scene=cursor.aimed(scene, spot))
    if (aimed := move(USE_POTION, slot, scene.target)) in moves:
        return Choice(f"Use on {scene.monster_names[scene.target]}", aimed)
    if move(USE_POTION, slot) in moves:
        return Choice(label, move(USE_POTION, slot))
    warning = f"It cannot be used now. {_discard_question(scene.view, slot)}"
    return Choice("Discard", move(DISCARD_POTION, slot), warning=warning)


def _discard_question(view: View, slot: int) -> str:
    return f"Throw away your {potion_note(view, str(view.potions[slot])).title}?"


def _option(scene: Scene, at: int, moves: Sequence[Move]) -> Choice:
    view, option = scene.view, scene.view.options[at]
    label = _option_label(view, option)
    if move(CHOOSE, at) not in moves:
        return Choice(label, refusal=_why_not(view, option))
    if pick := picks.foreseen(view, option):
        behind = cursor.pointed(scene, Spot("option", at))
        return Choice(f"{label}…", scene=cursor.opened(scene._replace(view=pick, behind=behind)))
    warning = ""
    if facts.wasted_share(view, option) == 1 and sum(each.enabled for each in view.options) > 1:
        warning = "Your HP is full. Rest all the same?"
    elif option.node and (route := cursor.route_of(scene)) and option.node not in route:
        warning = "This room is off the route that you marked. Go there?"
    return Choice(label, move(CHOOSE, at), warning=warning)


def _pick(scene: Scene, at: int) -> Choice:
    title = notes.option_note(scene.view, scene.view.options[at]).title
    label = f"Pick {title}" if at not in scene.picked else "Back"
    if at in scene.picked and not scene.is_picked_in_full:
        label = f"Unpick {title}"
    after, pick = picks.toggled(scene, at), scene.view.pick
    if pick and at in after.picked and len(after.picked) < pick.least:
        after = cursor.past_picked(after)
    return Choice(label, scene=after)


def _confirmation(scene: Scene) -> Choice | None:
    pick = scene.view.pick
    assert pick is not None
    if len(scene.picked) < pick.least:
        return None
    none = "Keep all" if pick.purpose == "scry" else "Pick none"
    label = f"{picks.verb(pick) if scene.picked else none} (y)"
    steps: list[Option | Move] = [scene.view.options[at] for at in scene.picked]
    steps += [] if scene.is_picked_in_full else [DONE]
    if scene.behind:
        return Choice(label, move(CHOOSE, scene.behind.cursor.at), tuple(steps))
    return Choice(label, move(CHOOSE, scene.picked[0]) if scene.picked else DONE, tuple(steps[1:]))


def move_for(step: Option | Move, view: View, moves: Sequence[Move]) -> Move | None:
    """The move that takes a step of `Choice.then`, if the run has gone as was foreseen."""
    if isinstance(step, Move):
        return step if view.pick and step in moves else None
    same = [at for at, option in enumerate(view.options) if identity(option) == identity(step)]
    return next((move(CHOOSE, at) for at in same if move(CHOOSE, at) in moves), None)


def _plays(moves: Sequence[Move]) -> set[int]:
    return {each.index for each in moves if each.kind == PLAY}


def _end_turn_warning(view: View, moves: Sequence[Move]) -> str:
    assert view.fight is not None
    lethal = ""
    if facts.forecast(view).lethal:
        lethal = f"What is coming {'would' if facts.is_forecast_sure(view) else 'could'} kill you. "
    elif facts.is_blasphemer(view):
        lethal = "As a Blasphemer, you die as your next turn starts. "
    # A card that stays in the hand is not lost, so it is only worth a word in the face of death.
    hand = view.fight.hand
    if playable := sum(bool(lethal) or not will_be_retained(hand[at]) for at in _plays(moves)):
        left = f"{view.fight.energy} energy and {counted(playable, 'card')} that you can play"
        return f"{lethal}You still have {left}. End the turn?"
    if lethal and any(each.kind == USE_POTION for each in moves):
        return f"{lethal}You still have a potion. End the turn?"
    return ""


def _leaving_warning(view: View) -> str:
    """Passing over cards is an everyday choice, but nothing else that is free."""
    if view.screen == "chest":
        return "Leave the chest unopened?"
    if view.screen == "boss relic":
        return "Leave without a boss relic?"
    left = [
        notes.option_note(view, option).title
        for option in view.options
        if option.enabled and option.kind != "card"
    ]
    return f"You have not taken: {', '.join(left)}. Move on anyway?" if left else ""


def _option_label(view: View, option: Option) -> str:
    title = notes.option_note(view, option).title
    if option.node:
        return f"{'Fly' if option.amount else 'Go'} to: {ROOMS[option.node.room].name}"
    if view.screen == "shop":
        return f"Buy {title} (${option.price})"
    return {"event": "Choose", "rest": title, "open": "Open"}.get(option.kind, f"Take {title}")


def _why_not(view: View, option: Option) -> str:
    costs = [-outcome.amount for outcome in option.outcomes if outcome.kind == "gold"]
    price = max([option.price, *costs])
    if price > view.gold:
        return f"It costs {price} gold, and you have {view.gold}."
    if option.kind == "potion":
        full = None not in view.potions
        return "No free slot: p to use or discard a potion." if full else "A relic forbids potions."
    if option.kind == "removal":
        return "No card can be removed."
    if option.kind == "rest":
        return facts.why_not_at_rest(view, option)
    return "You lack what this needs." if option.card is None else "It is already face up."
