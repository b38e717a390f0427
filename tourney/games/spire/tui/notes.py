"""What there is to say of a screen, and of each spot on it."""

from typing import Final

from rulesets.spire.cards.keywords import KEYWORDS
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA
from rulesets.spire.fight_view import NEUTRAL, Card, FightView, Monster
from rulesets.spire.notes import (
    Note,
    card_note,
    knows_draw_order,
    name_of,
    outcome_notes,
    potion_note,
    power_note,
    relic_note,
)
from rulesets.spire.view import Node, Option, Relic, ScreenName, View
from tourney.games.spire.tui import facts, odds, picks
from tourney.games.spire.tui.routes import ROOMS, rooms_ahead
from tourney.games.spire.tui.scene import Scene, Spot, card_at, listed_cards, node_at
from tourney.util.text import counted

_TITLES: Final[dict[ScreenName, str]] = {
    "rewards": "Rewards",
    "boss relic": "Take one boss relic",
    "chest": "Treasure",
    "shop": "Shop",
    "rest": "Rest site",
}
_BURNING: Final = Note("Burning elite", "A harder elite, with the Emerald Key as well.")
_KEY_TEXT: Final = "One of the three keys to Act 4."
# An intent's name is one of these, or two of them joined by an underscore.
_INTENTS: Final = {
    "ATTACK": ("Attack", "attack"),
    "DEFEND": ("Block", "gain Block"),
    "BUFF": ("Buff", "strengthen itself or its side"),
    "DEBUFF": ("Debuff", "hinder you"),
    "STRONG_DEBUFF": ("Debuff!!", "hinder you badly"),
    "ESCAPE": ("Flee", "run away"),
    "SLEEP": ("Asleep", "sleep"),
    "STUN": ("Stunned", "do nothing, as it is stunned"),
}
_UNKNOWN_INTENT: Final = ("Unknown", "do something other than attack")
_ORBS: Final = {
    LIGHTNING: "Deals {} damage to a random enemy as your turn ends, and {} when evoked.",
    FROST: "Gives {} Block as your turn ends, and {} when evoked.",
    DARK: "Stores {} more as your turn ends. Evoked, it deals {} to the enemy with the least HP.",
    PLASMA: "Gives {} energy as your turn starts, and {} when evoked.",
}


def screen_title(view: View) -> str:
    return name_of(view.event) if view.screen == "event" else _TITLES[view.screen]


def grid_title(scene: Scene) -> str:
    if not scene.page:
        return picks.title(scene)
    cards = counted(len(listed_cards(scene)), "card")
    if scene.page == "draw":
        fight = scene.view.fight
        if knows_draw_order(scene.view):
            cards += ", the next one first"
        elif fight and (fight.draw_top or fight.draw_bottom):
            cards += ", with their places where you know them"
        else:
            cards += ", not in the order in which they will come"
    return f"Your {scene.page}{'' if scene.page == 'deck' else ' pile'}: {cards}"


def option_note(view: View, option: Option) -> Note:
    """An event's options have no title."""
    instead = " You give up the relic." if option.group else ""
    match option.kind:
        case "card" if option.card:
            return card_note(option.card)
        case "node" if option.node:
            title, text = _node_note(view, option.node)
            return Note(title, f"{option.text} {text}".strip())
        case "relic":
            return relic_note(Relic(option.id))
        case "potion":
            return potion_note(view, option.id)
        case "key":
            return Note(f"{option.id.title()} Key", _KEY_TEXT + instead)
        case "gold":
            return Note(f"{option.amount} gold", option.text or "To spend in shops.")
        case "max_hp":
            return Note(f"{option.amount} max HP", option.text or "In place of a card.")
        case "removal":
            return Note("Card removal", "Remove a card from your deck.")
        case "open":
            return Note(f"Open the {option.id} chest", "It holds a relic, and perhaps gold.")
        case "rest":
            return Note(option.id.title(), option.text + _rest_remark(view, option))
    return Note("", option.text)


def _rest_remark(view: View, option: Option) -> str:
    if not option.enabled:
        return f" {facts.why_not_at_rest(view, option)}"
    missing = view.max_hp - view.hp
    if option.id != "rest" or missing >= option.amount:
        return ""
    return f" You are only {missing} short of full." if missing else " Your HP is full."


def notes_on(scene: Scene, spot: Spot, in_full: bool = True) -> list[Note]:
    """The thing itself first, and in full also whatever it mentions."""
    notes = _own_notes(scene, spot)
    if (node := node_at(scene, spot)) and node.room != "boss":
        ahead = _rooms_to_the_boss(scene.view, node)
        if not in_full:
            return [Note(f"{notes[0].title}, and on to the boss", ahead)]
        chances = odds.notes_on_room(scene.view, node.room)
        return [*notes, Note("This way to the boss", ahead), *chances]
    if in_full:
        said = {note.title.rstrip("-0123456789 ") for note in notes}
        mentioned = facts.keyword_notes(" ".join(note.text for note in notes))
        notes += [note for note in mentioned if note.title not in said]
    return notes


def _own_notes(scene: Scene, spot: Spot) -> list[Note]:
    view, fight = scene.view, scene.view.fight
    if spot.kind == "option" and view.options[spot.at].kind != "card":
        option = view.options[spot.at]
        return [option_note(view, option), *outcome_notes(view, option)]
    if card := card_at(scene, spot):
        return _card_notes(scene, spot, card)
    match spot.kind:
        case "node":
            return [_node_note(view, view.map[spot.at])]
        case "relic":
            return [relic_note(view.relics[spot.at])]
        case "potion" if potion := view.potions[spot.at]:
            return [potion_note(view, potion)]
        case "monster" if fight:
            is_doomed = facts.dies_of_poison(view, spot.at)
            return _monster_notes(scene.monster_names[spot.at], fight.monsters[spot.at], is_doomed)
        case "hero" if fight:
            return _hero_notes(view, fight)
        case "orb" if fight:
            return [_orb_note(fight, spot.at)]
    return []


def _card_notes(scene: Scene, spot: Spot, card: Card) -> list[Note]:
    view = scene.view
    name, text = card_note(card)
    if spot.kind == "card":
        text = facts.live_text(view, spot.at, scene.target)
        text += " You will Retain it this turn." * card.retained
    notes = [Note(name, text + " It is bottled: it starts each fight in hand." * card.bottled)]
    better = facts.upgraded(card)
    if better and (not view.fight or (view.pick and view.pick.purpose == "upgrade")):
        name, text = card_note(better)
        cheaper = f" Costs {better.cost}." if better.cost != card.cost else ""
        notes.append(Note(f"→ {name}", text + cheaper))
    return notes


def _hero_notes(view: View, fight: FightView) -> list[Note]:
    text = _condition(view.hp, view.max_hp, fight.block)
    if coming := [card_note(card).title for card in fight.next_turn_cards]:
        text += f" Next turn you get copies of {', '.join(coming)}."
    stance = [Note(fight.stance, KEYWORDS[fight.stance])] if fight.stance != NEUTRAL else []
    return [Note(facts.hero_name(view), text), *stance, *map(power_note, fight.powers)]


def _orb_note(fight: FightView, at: int) -> Note:
    if at >= len(fight.orbs):
        return Note("Empty slot", "The next orb that you Channel goes in the first empty slot.")
    id = fight.orbs[at].id
    text = _ORBS[id].format(*facts.live_orb_numbers(fight, at))
    return Note(id, text + " It is the next to be evoked." * (at == 0))


def _monster_notes(name: str, monster: Monster, is_doomed: bool) -> list[Note]:
    condition = _condition(monster.hp, monster.max_hp, monster.block)
    held = f" It holds your {card_note(monster.held).title}." if monster.held else ""
    fate = "It will die as its turn starts." if is_doomed else _intent_sentence(monster)
    own = Note(name, f"{condition} {fate}{held}")
    return [own, *map(power_note, monster.powers)]


def _condition(hp: int, max_hp: int, block: int) -> str:
    return f"{hp} of {max_hp} HP" + (f", {block} Block." if block else ".")


def _node_note(view: View, node: Node) -> Note:
    room = ROOMS[node.room]
    if node.room == "boss":
        return Note(view.boss, room.text)
    return _BURNING if node.burning else Note(room.name, room.text)


def _rooms_to_the_boss(view: View, node: Node) -> str:
    counts = []
    for kind in ("elite", "rest", "shop"):
        low, high = rooms_ahead(view.map, node, kind)
        counts.append(counted(low, kind) if low == high else f"{low}–{high} {kind}s")
    return f"{', '.join(counts)}."


def intent_labels(monster: Monster) -> list[tuple[str, str]]:
    """Each part of an intent as its name and a word or two."""
    if monster.down or monster.intent == "NONE":
        return [("NONE", "Down" if monster.down else "Hidden")]
    damage = f" {monster.damage}" + (f"×{monster.hits}" if monster.hits > 1 else "")
    return [(part, word + damage * (part == "ATTACK")) for part, word, _ in _meanings(monster)]


def _intent_sentence(monster: Monster) -> str:
    if monster.down:
        return "It is down and cannot be targeted, but it will be back."
    if monster.intent == "NONE":
        return "Its intent is hidden."
    damage = str(monster.damage)
    if monster.hits > 1:
        damage = f"{monster.hits} hits of {damage} ({monster.hits * monster.damage} in all)"
    plans = [
        f"{plan} for {damage}" if part == "ATTACK" else plan for part, _, plan in _meanings(monster)
    ]
    return f"After your turn it will {' and '.join(plans)}."


def _meanings(monster: Monster) -> list[tuple[str, str, str]]:
    parts = [monster.intent] if monster.intent in _INTENTS else monster.intent.split("_")
    return [(part, *_INTENTS.get(part, _UNKNOWN_INTENT)) for part in parts]
