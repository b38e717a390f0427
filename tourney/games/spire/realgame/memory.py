"""What a person would remember of a run and the mod does not report. It lives in the view."""

from rulesets.spire.actions import CHOOSE, Move
from rulesets.spire.fight_view import Pick
from rulesets.spire.run.card_offers import odds_after_card
from rulesets.spire.run.deck import PICK_KINDS, rarity_of
from rulesets.spire.run.rewards import POTION_DRIFT
from rulesets.spire.run.unknown_rooms import odds_after_room
from rulesets.spire.view import Floor, Odds, Option, Screen, View, Visit
from tourney.games.spire.realgame.expectation import Unshown, after_fight_move
from tourney.games.spire.realgame.screens.visits import after_option


def blank_view(acts: int) -> View:
    """What is known before the first message."""
    return View("map", "map", 1, -1, 0, 0, 0, (), (), (), acts=acts)


def after_move(view: View, move: Move, unshown: Unshown) -> View:
    """What is known once the move is made. Its `pick` is the one to expect, if any."""
    if view.fight is not None:
        return after_fight_move(view, move, unshown)
    if move.kind != CHOOSE:
        return view._replace(pick=None)
    option = view.options[move.index]
    if view.pick is None:
        return _after_option(view, option)
    if view.pick.purpose == "bottle":
        deck = [card._replace(bottled=True) if card == option.card else card for card in view.deck]
        view = view._replace(deck=tuple(deck))
    return view


def _after_option(view: View, option: Option) -> View:
    if option.node is not None:
        return view._replace(path=(*view.path, option.node.column))
    if option.kind == "key" or option.id == "recall":
        return view._replace(keys=(*view.keys, option.id if option.kind == "key" else "ruby"))
    if view.screen in ("shop", "rewards"):
        rest = [
            o for o in view.options if o is not option and (not o.group or o.group != option.group)
        ]
        behind = (*view.behind, Screen(view.screen, view.context, tuple(rest)))
        return view._replace(behind=behind, removals=view.removals + (option.kind == "removal"))
    if view.screen == "event":
        view = view._replace(visit=after_option(view, option))
    for place, outcome in enumerate(option.outcomes):
        rest_of_it = [o._replace(chance=1.0) for o in option.outcomes[place + 1 :]]
        if outcome.kind == "fight":
            return view._replace(then=tuple(o for o in rest_of_it if o.offered))
        if outcome.kind in PICK_KINDS and outcome.chance == 1:
            pick = Pick(outcome.kind, "deck", 0, 0, view.event)
            return view._replace(pick=pick, then=tuple(rest_of_it))
    return view


def follow_on(known: View, seen: View, on_map: bool) -> View:
    """`seen`, which still has `known`'s memory, with that memory brought up to date."""
    if known.floor < 0:
        return seen._replace(room="" if on_map else seen.room)
    seen = seen._replace(gold_gained=known.gold_gained + max(0, seen.gold - known.gold))
    if seen.floor == known.floor and not on_map:
        return seen
    if known.room and not any(floor.number == known.floor for floor in known.history):
        # What the next floor or act does to HP is not this floor's doing.
        left = seen if (seen.floor, seen.act) == (known.floor, known.act) else known
        floor = Floor(known.floor, known.room, known.room_name, left.hp, left.max_hp)
        seen = _with_feats(seen._replace(history=(*known.history, floor)), known)
    if seen.act != known.act:
        seen = seen._replace(path=(), odds=Odds(rare_offset=seen.odds.rare_offset))
    elif not on_map and _entered_unknown_node(seen):
        feats = seen.feats._replace(unknown_nodes=seen.feats.unknown_nodes + 1)
        seen = seen._replace(odds=odds_after_room(seen.odds, seen.room), feats=feats)
    room = "" if on_map else seen.room
    return seen._replace(
        room=room, room_name="", event="", visit=Visit(), fight=None, pick=None, then=(), behind=()
    )


def note_offers(before: View | None, view: View) -> View:
    """Count what a decision shows for the first time. `before` is the decision before it."""
    relics = [option.id for option in view.options if option.kind == "relic"]
    view = view._replace(relics_seen=tuple(dict.fromkeys([*view.relics_seen, *relics])))
    if view.screen != "rewards" or before is None or before.fight is None:
        return view
    dropped = any(option.kind == "potion" for option in view.options)
    odds = view.odds._replace(potion=view.odds.potion + POTION_DRIFT * (-1 if dropped else 1))
    for option in view.options:
        if option.card is not None:
            odds = odds_after_card(odds, rarity_of(option.card))
    return view._replace(odds=odds)


def _with_feats(view: View, left: View) -> View:
    feats = view.feats
    return view._replace(
        feats=feats._replace(
            fights=feats.fights + (left.room == "monster"),
            elites=feats.elites + (left.act,) * (left.room == "elite"),
            bosses=feats.bosses + (left.room == "boss"),
        )
    )


def _entered_unknown_node(view: View) -> bool:
    here = (len(view.path), view.path[-1], "unknown") if view.path else None
    return any(node[:3] == here for node in view.map)
