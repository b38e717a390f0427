"""Opening a run at a view, and refusing a view that contradicts itself.

The main check is that the opened run shows the same view. The others catch what the engine would
take on trust.
"""

from typing import Any, Final

from rulesets.errors import InputError
from rulesets.rng import stream
from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight.terms import (
    HAND_LIMIT,
    MOST_MONSTERS,
    MOST_ORB_SLOTS,
    MOST_TURNS,
    PLAYING,
)
from rulesets.spire.fight_setup import MOST_POTIONS
from rulesets.spire.fight_view import Card, FightView, Monster
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.notes import knows_draw_order
from rulesets.spire.run.fights import LAST_FIGHT
from rulesets.spire.run.game import Spire
from rulesets.spire.run.log import WORDING
from rulesets.spire.run.maps import ROWS
from rulesets.spire.run.sampling import met_portal, sample_run
from rulesets.spire.run.view_reading import GREATEST_NUMBER, brief, require_known
from rulesets.spire.view import View

_BELT: Final = "Potion Belt"
_FIGHT_OF_ROOM: Final = {"monster": "normal", "elite": "elite", "boss": "boss"}
# What the engine raises when a view leaves out something that it relies on.
_ENGINE_ERRORS: Final = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    ArithmeticError,
    StopIteration,
)


def open_view(view: View, seed: int) -> Spire:
    _check_hero(view)
    _check_screen(view)
    if view.fight is not None:
        view = view._replace(fight=_in_order(view, view.fight))
        _check_fight(view)
    game = _opened(view, seed)
    _compare(view, game.view(), "")
    for action in game.legal_actions():
        try:
            game.clone().apply(action)
        except _ENGINE_ERRORS as error:
            raise InputError(f"the position breaks down after '{action}': {error!r}") from error
    return game


def under_todays_rules(view: View) -> View:
    """With today's intents and options."""
    return _opened(view, 0).view()


def _opened(view: View, seed: int) -> Spire:
    try:
        run = sample_run(view, stream(seed, "position"))
        run.logging = True
        if run.fight is not None:
            run.fight.logging = True
        game = Spire(run)
        game.advance()
    except InputError:
        raise
    except _ENGINE_ERRORS as error:
        raise InputError(f"the {view.screen} screen cannot be as given: {error!r}") from error
    return game


def check_encounter(view: View) -> None:
    """It is quick enough for every sample."""
    fight = view.fight
    if fight is None or not fight.encounter:
        return
    require_known("fight.encounter", "encounter", fight.encounter, ENCOUNTERS)
    possible = ENCOUNTERS[fight.encounter].possible_monsters()
    for at, monster in enumerate(fight.monsters):
        if monster.id not in possible:
            raise InputError(
                f"fight.encounter is {fight.encounter!r}, which has no {monster.id!r}"
                f" (fight.monsters[{at}]); a fight setup can start any encounter"
            )
    if view.room_name in ENCOUNTERS and view.room != "event" and view.room_name != fight.encounter:
        raise InputError(
            f"fight.encounter is {fight.encounter!r}, but room_name is {view.room_name!r}"
        )


def _within(path: str, value: int, low: int, high: int = GREATEST_NUMBER, limit: str = "") -> None:
    if value < low:
        raise InputError(f"{path} is {value}, but must be at least {low}")
    if value > high:
        raise InputError(
            f"{path} is {value}, but must be at most {high}{limit and ', the '}{limit}"
        )


def _check_hero(view: View) -> None:
    _within("max_hp", view.max_hp, 1)
    _within("hp", view.hp, int(view.screen != "over"), view.max_hp, "max_hp")
    _within("gold", view.gold, 0)
    _within("ascension", view.ascension, 0, 20)
    _within("orb_slots", view.orb_slots, 0, max(1, CHARACTERS[view.character].orb_slots))
    _within("acts", view.acts, 1, 4)
    _within("act", view.act, 1, 4)
    floors = ROWS + 2
    lowest = floors * (min(view.act, 3) - 1 if met_portal(view) else view.act - 1)
    _within(f"floor in act {view.act}", view.floor, lowest, floors * view.act + 2)
    ids = [relic.id for relic in view.relics]
    for at, id in enumerate(ids):
        if ids.index(id) < at:
            raise InputError(f"relics[{at}] is a second {id!r}")
    slots = (2 if view.ascension >= 11 else 3) + 2 * (_BELT in ids)
    _within(
        "the number of potions",
        len(view.potions),
        0,
        MOST_POTIONS if LAST_FIGHT in view.then else slots,
        "number of slots",
    )
    for at, card in enumerate(view.deck):
        _check_card(f"deck[{at}]", card)


def _check_card(path: str, card: Card) -> None:
    # An enemy can upgrade a Status.
    _within(f"{path}.upgrades", card.upgrades, 0, max(1, CARDS[card.id].most_upgrades))
    # A cost may differ from the printed one, but not to or from X or Unplayable.
    printed = new_card(card.id, card.upgrades).cost
    for name, cost in (("cost", card.cost), ("turn_cost", card.turn_cost)):
        if cost != printed and min(cost, printed) < 0:
            raise InputError(f"{path}.{name} is {cost}, but {card.id!r} is printed with {printed}")


def _check_screen(view: View) -> None:
    screen = view.screen
    if view.fight is not None and screen not in ("fight", "pick"):
        raise InputError(f"fight is set, but screen is {screen!r}")
    if view.fight is None and screen == "fight":
        raise InputError("screen is 'fight', but fight is missing")
    if (view.pick is not None) != (screen == "pick"):
        raise InputError(f"screen is {screen!r}, but pick is {'set' if view.pick else 'missing'}")
    if view.result and screen != "over":
        raise InputError(f"result is {view.result!r}, but screen is {screen!r}")
    if view.hp_lost is not None and screen != "over":
        raise InputError(f"hp_lost is set, but screen is {screen!r}")


def _in_order(view: View, fight: FightView) -> FightView:
    """With the lists whose order means nothing sorted, as a view has them."""
    return fight._replace(
        draw=fight.draw if knows_draw_order(view) else tuple(sorted(fight.draw)),
        memory=tuple(sorted(fight.memory)),
    )


def _check_fight(view: View) -> None:
    fight = view.fight
    assert fight is not None
    check_encounter(view)
    if _FIGHT_OF_ROOM.get(view.room, fight.room) != fight.room:
        raise InputError(f"fight.room is {fight.room!r}, but room is {view.room!r}")
    if view.pick is None and (fight.phase != PLAYING or fight.playing or fight.waiting):
        raise InputError("fight.phase, fight.playing and fight.waiting are set only during a pick")
    _within("fight.turn", fight.turn, 1, MOST_TURNS)
    _within("fight.energy", fight.energy, 0)
    _within("fight.block", fight.block, 0)
    _within("the number of cards in fight.hand", len(fight.hand), 0, HAND_LIMIT)
    _within("fight.orb_slots", fight.orb_slots, 0, MOST_ORB_SLOTS)
    _within("the number of fight.orbs", len(fight.orbs), 0, fight.orb_slots, "number of slots")
    _within("the number of fight.monsters", len(fight.monsters), 1, MOST_MONSTERS)
    for pile in ("hand", "draw", "discard", "exhaust"):
        for at, card in enumerate(getattr(fight, pile)):
            _check_card(f"fight.{pile}[{at}]", card)
    for at, monster in enumerate(fight.monsters):
        _check_monster(f"fight.monsters[{at}]", monster)


def _check_monster(path: str, monster: Monster) -> None:
    _within(f"{path}.hp", monster.hp, int(not monster.down), monster.max_hp, "max_hp")
    _within(f"{path}.block", monster.block, 0)
    moves = MONSTERS[monster.id].moves
    for past in monster.past_moves:
        if past not in moves:
            listed = ", ".join([f"{id} ({move.name})" for id, move in moves.items()])
            raise InputError(f"{path}.past_moves has {past}, but its moves are {listed}")


def _compare(given: Any, shown: Any, path: str) -> None:
    """A field that was left at its default may be anything."""
    if given == shown:
        return
    if hasattr(given, "_fields") and shown is not None:
        for name, part, shown_part in zip(given._fields, given, shown, strict=True):
            is_default = part == given._field_defaults.get(name, ...)
            if name == "memory" and set(part) <= set(shown_part):
                continue
            if not is_default and f"{type(given).__name__}.{name}" not in WORDING:
                _compare(part, shown_part, f"{path}.{name}" if path else name)
    elif type(given) is tuple and len(given) != len(shown):
        raise InputError(
            f"{path} has a length of {len(given)}, but the rest of the position gives {len(shown)}"
        )
    elif type(given) is tuple:
        for at, part in enumerate(given):
            _compare(part, shown[at], f"{path}[{at}]")
    else:
        raise InputError(
            f"{path} is {brief(given)}, but the rest of the position gives {brief(shown)}"
        )
