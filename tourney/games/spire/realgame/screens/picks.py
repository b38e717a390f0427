"""Picking cards. The mod rarely says what for, so that comes from whatever asked."""

from collections.abc import Callable
from typing import Final

from rulesets.spire.fight.picks import PICKERS
from rulesets.spire.fight.sampling import hero_of
from rulesets.spire.fight.scrying import SCRY
from rulesets.spire.fight.terms import DISCARDING, DRAW, DRAW_TOP, ENDING, HAND, OFFER, PLAYING
from rulesets.spire.fight_view import Card, FightView, Pick
from rulesets.spire.notes import knows_draw_order
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import RunRelic
from rulesets.spire.run.deck import PICK_KINDS
from rulesets.spire.run.state import CONTEXT_OF_ROOM
from rulesets.spire.view import Option, View
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import WAIT, Json, Message
from tourney.games.spire.realgame.position import BACK, FORWARD, MenuItem, Reading, choosing, menu
from tourney.games.spire.realgame.screens.fights import FightReader, card_order

# What asks, by the game's name for the action under way, where no card or potion of ours tells.
_CAUSE_OF_ACTION: Final = {
    "ArmamentsAction": "Armaments",
    "AttackFromDeckToHandAction": "Secret Weapon",
    "BetterDiscardPileToHandAction": "LiquidMemories",
    "BetterDrawPileToHandAction": "Seek",
    "ChooseOneColorless": "Toolbox",
    "CodexAction": "Nilry's Codex",
    "DiscardAction": "Tools Of The Trade",
    "DiscardPileToTopOfDeckAction": "Headbutt",
    "DiscoveryAction": "Discovery",
    "DualWieldAction": "Dual Wield",
    "ExhaustAction": "True Grit",
    "ExhumeAction": "Exhume",
    "ForeignInfluenceAction": "ForeignInfluence",
    "ForethoughtAction": "Forethought",
    "GamblingChipAction": "Gambling Chip",
    "MeditateAction": "Meditate",
    "NightmareAction": "Night Terror",
    "OmniscienceAction": "Omniscience",
    "PutOnDeckAction": "Warcry",
    "RecycleAction": "Recycle",
    "RetainCardsAction": "Retain Cards",
    "ScryAction": "Scry",
    "SetupAction": "Setup",
    "SkillFromDeckToHandAction": "Secret Technique",
}
_CAUSE_OF_OPTION: Final = {"Calm": "StancePotion", "BecomeAlmighty": "Wish"}
_PHASE_OF_CAUSE: Final = {"Nilry's Codex": ENDING, "Retain Cards": DISCARDING}
_USUAL_CAUSE: Final = {"HAND_SELECT": "True Grit", "GRID": "Headbutt", "CARD_REWARD": "Discovery"}
_SOURCES: Final = {
    "HAND_SELECT": ("hand",),
    "GRID": ("draw", "draw top", "discard", "exhaust"),
    "CARD_REWARD": ("offer",),
}
_PURPOSE_OF_FLAG: Final = {"for_upgrade": "upgrade", "for_transform": "transform"}


def read_fight_pick(message: Message, view: View, reader: FightReader) -> Reading:
    in_play = message.state["combat_state"].get("card_in_play")
    playing = in_play and reader.card(in_play)
    cause = _cause_in_fight(message, playing, view.pick)
    picker, fight = PICKERS[cause], reader.view.fight
    assert fight is not None
    pick = Pick(picker.purpose, picker.source, 0, 0, cause)
    fight = fight._replace(phase=_PHASE_OF_CAUSE.get(cause, PLAYING))
    if playing and cause in (playing.id, SCRY.cause):
        fight = fight._replace(playing=playing)
    if view.fight and view.pick and view.pick[:2] == pick[:2] and view.pick.cause == cause:
        pick = pick._replace(copies=view.pick.copies)
        fight = _with_what_waits(fight, view.fight)
    reading = _read_pick(message, reader.view._replace(fight=fight), pick, reader.card)
    if isinstance(reading, str) or pick.source == OFFER:
        return reading
    source = DRAW if pick.source == DRAW_TOP else pick.source
    view = _in_their_pile(reading.view, source)
    return reading._replace(view=_with_seen_top(view) if pick.source == DRAW_TOP else view)


def _with_what_waits(fight: FightView, expected: FightView) -> FightView:
    """All that our rules have waiting behind this pick, if they came to it the same way."""
    fight = fight._replace(phase=expected.phase)
    monsters = len(fight.monsters)
    left, foreseen = (sorted(card.id for card in each.draw) for each in (fight, expected))
    if left != foreseen or monsters != len(expected.monsters):
        return fight
    effects = [each for each in expected.effects if max(each.creatures, default=0) < monsters]
    return fight._replace(effects=tuple(effects), waiting=expected.waiting, fate=expected.fate)


def _with_seen_top(view: View) -> View:
    assert view.fight is not None
    seen = tuple(option.card for option in view.options if option.card)
    if knows_draw_order(view) or view.fight.draw_top[: len(seen)] == seen:
        return view
    bottom = tuple(card for card in view.fight.draw_bottom if card not in seen)
    return view._replace(fight=view.fight._replace(draw_top=seen, draw_bottom=bottom))


def _in_their_pile(view: View, source: str) -> View:
    """Each option is one of its pile's cards, even where the message's two lists disagree."""
    assert view.fight is not None
    unclaimed: list[Card] = list(getattr(view.fight, source))
    options, missing = [], []
    for option in view.options:
        assert option.card is not None
        copies = [card for card in unclaimed if card[:2] == option.card[:2]]
        card = next((card for card in copies if card.uid == option.card.uid), None)
        if card is None:
            missing.append(option.card)
        else:
            unclaimed.remove(card)
        options.append(option._replace(card=card or option.card))
    pile: Json = {source: (*getattr(view.fight, source), *missing)}
    return view._replace(options=tuple(options), fight=view.fight._replace(**pile))


def _cause_in_fight(message: Message, playing: Card | None, expected: Pick | None) -> str:
    """The nearest suspect that does what the action under way does."""
    for data in message.shown.get("cards", ()):
        if data["id"] in _CAUSE_OF_OPTION:
            return _CAUSE_OF_OPTION[data["id"]]
    usual = _CAUSE_OF_ACTION.get(message.state.get("current_action", ""))
    if message.screen == "GRID" and message.shown.get("any_number"):
        usual = usual or SCRY.cause
    if usual and PICKERS[usual].source not in _SOURCES[message.screen]:
        usual = None
    for suspect in (playing and playing.id, expected and expected.cause):
        picker = PICKERS.get(suspect or "")
        fits = picker and picker.source in _SOURCES[message.screen]
        if picker and fits and (usual is None or PICKERS[usual].purpose == picker.purpose):
            return picker.cause
    return usual or _USUAL_CAUSE[message.screen]


def read_deck_pick(message: Message, view: View, ids: Ids) -> Reading:
    uids = {data.get("uuid"): uid for uid, data in enumerate(message.state["deck"], start=1)}
    by_uid = {card.uid: card for card in view.deck}

    def card(data: Json) -> Card | None:
        listed, own = ids.card(data), by_uid.get(uids.get(data.get("uuid"), 0))
        return own if own and listed and own.id == listed.id else listed

    context = view.behind[-1].context if view.behind else CONTEXT_OF_ROOM.get(view.room, "reward")
    owned = any(data.get("uuid") in uids for data in message.shown.get("cards", ()))
    pick = view.pick or _pick_outside_fight(message.shown, view, owned)
    return _read_pick(message, view._replace(context=context), pick, card)


def _pick_outside_fight(shown: Json, view: View, owned: bool) -> Pick:
    purpose = next((each for flag, each in _PURPOSE_OF_FLAG.items() if shown.get(flag)), "")
    newest = RELICS[view.relics[-1].id] if view.relics else None
    in_shop_or_event = view.room in CONTEXT_OF_ROOM and shown.get("for_purge")
    if isinstance(newest, RunRelic) and owned and not purpose and not in_shop_or_event:
        for outcome in newest.picked_up(hero_of(view)):
            if outcome.kind in PICK_KINDS:
                return Pick(outcome.kind, "deck", 0, 0, newest.id)
    if purpose or owned or shown.get("for_purge"):
        usual = "duplicate" if view.event == "Duplicator" else "remove"
        return Pick(purpose or usual, "deck", 0, 0, view.event)
    return Pick("obtain", "offer", 0, 0, view.event)


def _read_pick(
    message: Message, view: View, pick: Pick, card_of: Callable[[Json], Card | None]
) -> Reading:
    shown, confirm = message.shown, message.button(*FORWARD)
    listed = list(enumerate(shown.get("cards") or shown.get("hand") or ()))
    selected = shown.get("selected_cards") or shown.get("selected") or []
    if message.screen == "GRID":
        # A grid keeps what is picked, and choosing that again would put it back.
        taken = {data.get("uuid") for data in selected}
        listed = [(index, data) for index, data in listed if data.get("uuid") not in taken]
    # The game's order may be the draw pile's, which only a scry shows.
    from_pile = view.fight is not None and pick.source not in (HAND, OFFER, DRAW_TOP)
    if from_pile:
        listed.sort(key=lambda entry: card_order(entry[1]))
    cards = [(card, index) for index, data in listed if (card := card_of(data))]
    if from_pile:
        cards.sort()
    items = [MenuItem(Option("card", card=card), choosing(message, index)) for card, index in cards]

    wanted = (shown.get("num_cards") or shown.get("max_cards") or 1) - len(selected)
    most = min(wanted, len(items))
    if shown.get("confirm_up") or not message.choices or (most <= 0 and confirm):
        return confirm or message.button(*BACK) or WAIT
    if not any(entry.commands for entry in items):
        return confirm or "choose 0"  # all are cards that our rules lack
    done = message.button(*BACK) if message.screen == "CARD_REWARD" else confirm
    most = max(1, most)
    picked = tuple(card for data in selected if (card := card_of(data)))
    pick = pick._replace(least=0 if done else most, most=most, picked=picked)
    return menu(message, view._replace(screen="pick", pick=pick), items, done)
