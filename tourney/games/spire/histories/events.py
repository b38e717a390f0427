"""Making a history's choices at Neow and in events, and comparing what came of them."""

import re
from typing import Final

from rulesets.spire.actions import CHOOSE, move
from rulesets.spire.luck.lists import CURSES
from rulesets.spire.run.flow import take
from tourney.games.spire.histories import potions
from tourney.games.spire.histories.follower import Follower, card_id, card_text, without
from tourney.games.spire.histories.guesses import THIS_FLOOR
from tourney.games.spire.histories.run_file import EventChoice, NeowGift, RunFile

_LEAVE: Final = "Ignored"
_NO_COST: Final = "NONE"
_MATCH: Final = "Match and Keep!"
_WHEEL: Final = "Wheel of Change"
# The game logs nothing when the player walks away from this one.
_LEFT_UNLOGGED: Final = "Addict"
# Where the logged choice is on a second page, the option that leads there.
_LEADS_ON: Final = {"Golden Idol": "Take", "Cursed Tome": "Read"}
# Where there is only one option, and the log names what came of it.
_ONLY_OPTION: Final = {_WHEEL: "Spin", "Bonfire Elementals": "Offer"}
_SLICES: Final = {"gold": "Gold", "relic": "Relic", "curse": "Cursed", "remove": "Card Removal"}
_MOST_TRIES: Final = 20


def logged_outcome(follower: Follower) -> EventChoice | None:
    """Of this floor's event. The game logs some twice, and the last entry is then the whole."""
    gift = follower.history.file.neow_bonus_log
    if follower.floor.room == "neow":
        return None if gift is None else _as_event(gift)
    return follower.floor.events[-1] if follower.floor.events else None


def _as_event(gift: NeowGift) -> EventChoice:
    return EventChoice(
        floor=0,
        event_name="",
        gold_gain=gift.gold_gained,
        gold_loss=gift.gold_lost,
        cards_obtained=gift.cards_obtained,
        cards_removed=gift.cards_removed,
        cards_transformed=gift.cards_transformed,
        cards_upgraded=gift.cards_upgraded,
        relics_obtained=gift.relics_obtained,
    )


def arrive(follower: Follower) -> None:
    logged = logged_outcome(follower)
    if logged is not None:
        follower.pending.picks = {
            "remove": list(logged.cards_removed),
            "upgrade": list(logged.cards_upgraded),
            "transform": list(logged.cards_transformed),
            "duplicate": list(logged.cards_obtained),
            "obtain": list(logged.cards_obtained),
        }
    if follower.floor.room == "neow":
        _meet_neow(follower, follower.history.file)
        return
    name = follower.run.room_name
    for entry in follower.floor.events:
        follower.compare("event", entry.event_name, name)
    if logged is not None:
        follower.pending.options = _options_chosen(follower, logged)
        if follower.floor.hp:  # a potion may have saved the player
            follower.hero.hp = max(follower.hero.hp, logged.damage_taken + 1)
    elif not follower.is_lost_here:
        follower.check("event", name == _LEFT_UNLOGGED, "an event with no entry", name)
        follower.pending.options = [_LEAVE]
    if name == "Falling" and logged is not None and follower.history.is_detailed:
        lost = [o.outcomes[0].card for o in follower.options if o.id != logged.player_choice]
        spared = [card_text(card) for card in lost if card is not None]
        follower.compare_unordered(
            "event outcome", follower.history.file.falling_options_log, spared
        )


def _meet_neow(follower: Follower, file: RunFile) -> None:
    paid_for, cost = follower.run.visit.ids[2:] or ("", "")
    offers = [f"{o.id} for {cost if o.id == paid_for else _NO_COST}" for o in follower.options]
    if not file.neow_bonus:
        follower.check("Neow", follower.is_lost_here, None, offers)
        return
    chosen = f"{file.neow_bonus} for {file.neow_cost}"
    follower.check("Neow", chosen in offers, chosen, offers)
    if file.neow_bonuses_skipped_log:
        skipped = zip(file.neow_bonuses_skipped_log, file.neow_costs_skipped_log, strict=True)
        logged = [f"{bonus} for {cost}" for bonus, cost in skipped]
        follower.compare("Neow", logged, without(offers, [chosen]))
    follower.pending.options = [file.neow_bonus]


def _options_chosen(follower: Follower, logged: EventChoice) -> list[str]:
    name, choice = logged.event_name, logged.player_choice
    if name in _ONLY_OPTION:
        return [_ONLY_OPTION[name]]
    if name in _LEADS_ON and choice != _LEAVE:
        return [_LEADS_ON[name], choice]
    if name == "Colosseum":
        return [entry.player_choice for entry in follower.floor.events]
    if name == "Knowing Skull":
        return [*choice.title().split(), "Leave"]
    if name == _MATCH:
        return _cards_turned(follower, logged)
    if name == "Dead Adventurer" and (found := re.fullmatch(r"Searched '([0-3])' times", choice)):
        has_ended = found[1] == "3" or bool(follower.floor.fights)
        return ["Search"] * int(found[1]) + ([] if has_ended else [_LEAVE])
    if name == "Scrap Ooze":
        first = -follower.options[0].outcomes[0].amount
        costs = [sum(range(first, first + tries)) for tries in range(_MOST_TRIES)]
        tries = len([cost for cost in costs if cost < logged.damage_taken])
        return ["Reach"] * tries + ([] if choice == "Success" else [choice])
    return [choice]


def _cards_turned(follower: Follower, logged: EventChoice) -> list[str]:
    """Five attempts that match just the logged cards. The file does not say what else was seen."""
    board = dict(enumerate(follower.run.secret, 1))
    turned: list[int] = []
    for id in logged.cards_obtained:
        pair = [place for place, card in board.items() if card == id][:2]
        follower.check("event outcome", bool(pair), id, sorted(set(board.values())))
        board = {place: card for place, card in board.items() if place not in pair}
        turned += pair
    misses = [[one, other] for one in board for other in board if board[one] != board[other]]
    turned += misses[0] * (5 - len(turned) // 2) if misses else []
    return [f"Card {place}" for place in turned]


def choose_option(follower: Follower) -> bool:
    """Returns False if the history has no more to say about this event."""
    options, logged = follower.options, logged_outcome(follower)
    possible = [at for at, option in enumerate(options) if option.enabled]
    if not follower.pending.options and follower.is_lost_here:
        # An event is logged as it ends, which a death in it comes before.
        place = follower.guess("last option", [None, *possible], THIS_FLOOR)
        if place is not None:
            follower.choose(place)
        return place is not None
    id = follower.pending.options.pop(0) if follower.pending.options else "no further choice"
    places = [at for at in possible if options[at].id == id]
    if logged is not None and logged.event_name == "N'loth" and logged.relics_lost:
        places = [at for at in places if options[at].outcomes[0].id in logged.relics_lost]
    if not follower.check("event outcome", bool(places), id, [options[at].id for at in possible]):
        places = possible[-1:]
    if logged is not None and logged.event_name == _WHEEL:
        follower.compare("event outcome", logged.player_choice, _slice(follower))
    hero = follower.hero
    outcomes = options[places[0]].outcomes
    for curse in [outcome for outcome in outcomes if outcome.kind == "curse" and outcome.id]:
        follower.seen.curses += [curse.id] * curse.amount
    if any(outcome.kind == "potion" and not outcome.offered for outcome in outcomes):
        potions.make_room(follower)
    gold, gained, held = hero.gold, hero.gold_gained, potions.belt(follower)
    follower.choose(places[0])
    if not follower.history.is_detailed:  # the player may have given up another
        follower.maybe_held += tuple(without(held, potions.belt(follower)))
    follower.seen.gifts += without(potions.belt(follower), held)
    gained = hero.gold_gained - gained
    before = follower.seen.event_gold
    follower.seen.event_gold = (before[0] + gained, before[1] + gold + gained - hero.gold)
    return True


def _slice(follower: Follower) -> str:
    run = follower.run.clone()
    take(run, move(CHOOSE, 0))
    outcome = run.agenda[0]
    return _SLICES.get(outcome.kind, "Damaged" if outcome.amount < 0 else "Full Heal")


def compare_outcome(follower: Follower) -> list[str]:
    """Returns the cards and relics that the file says were gained and the engine did not give."""
    if follower.pending.options:
        follower.check("event outcome", False, follower.pending.options, "the event's end")
    logged = logged_outcome(follower)
    if logged is None:
        return []
    before, after = follower.seen.hero, follower.hero
    old, new = ({card.uid: card for card in hero.deck} for hero in (before, after))
    obtained = [card.id for uid, card in new.items() if uid not in old]
    lost = [card.id for uid, card in old.items() if uid not in new]
    upgraded = [c.id for uid, c in new.items() if uid in old and c.upgrades > old[uid].upgrades]
    if after.relics.get("Omamori") != before.relics.get("Omamori"):
        # The file lists a curse that was stopped. One that was drawn at random left no trace.
        obtained += follower.seen.curses or [id for id in logged.cards_obtained if id in CURSES]
    relics = without(after.relics, before.relics)
    missing = _compare_part(follower, "gain", logged.cards_obtained, obtained)
    missing += _compare_part(follower, "gain", logged.relics_obtained, relics)
    _compare_part(follower, "loss", logged.cards_removed + logged.cards_transformed, lost)
    _compare_part(follower, "loss", logged.relics_lost, without(before.relics, after.relics))
    if not follower.upgrades_are_unknown:
        _compare_part(follower, "upgrade", logged.cards_upgraded, upgraded)
    _compare_part(follower, "gain", logged.potions_obtained, follower.seen.gifts)
    if not {"Ectoplasm", "CeramicFish"} & set(after.relics) and "Old Coin" not in relics:
        gold = (logged.gold_gain, logged.gold_loss)
        if gold != (0, 0):  # some events do not log it
            follower.compare("gold", gold, follower.seen.event_gold)
    return missing


def _compare_part(
    follower: Follower, change: str, logged: tuple[str, ...], engine: list[str]
) -> list[str]:
    """The engine may have done more, since an event's entry leaves out what its rewards gave."""
    missing = without(map(card_id, logged), engine)
    if logged:
        follower.check("event outcome", not missing, f"the {change} of {', '.join(logged)}", engine)
    return missing
