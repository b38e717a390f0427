"""The interpreter: a view as the facts that the templates put into words.

It leaves out what a view holds for search alone, such as the odds and what monsters remember.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Final

from players.spire.llm import glossary, mechanics
from players.spire.llm.names import CardNames, has_other_colours
from players.spire.llm.orders import monster_names, monsters_of, title_of
from rulesets.spire.cards.base import CARDS, can_upgrade, card_text, upgraded
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.fight.preview import CardPreview, preview
from rulesets.spire.fight_view import NEUTRAL, Card, FightView, Monster, Pick
from rulesets.spire.notes import (
    PURPOSES,
    knows_draw_order,
    name_of,
    potion_note,
    power_note,
    relic_note,
)
from rulesets.spire.run.wording import describe
from rulesets.spire.view import Node, Option, Relic, View

_DEEDS: Final = {"NONE": "hidden", "DEFEND": "block", "STRONG_DEBUFF": "strong debuff"}
_PURPOSES: Final = PURPOSES | {
    "scry": "discard from the top of your draw pile (option 1 is the next card)",
    "retain": "keep in your hand",
    "choose": "take effect",
}


def facts_of(view: View, names: CardNames) -> dict[str, Any]:
    fight = view.fight
    cards = fight.hand + fight.draw + fight.discard + fight.exhaust if fight else view.deck
    facts: dict[str, Any] = {
        **{key: getattr(view, key) for key in ("screen", "context", "act", "floor", "ascension")},
        **{key: getattr(view, key) for key in ("hp", "max_hp", "gold", "keys", "boss")},
        "character": CHARACTERS[view.character].name,
        "relics": [relic_note(relic, "counter ").line() for relic in view.relics],
        "potions": [potion_note(view, id).line() for id in view.potions if id],
        "free_slots": view.potions.count(None),
        "deck": _counted(view.deck, names),
        "cards": glossary.card_entries(cards, names),
        "map": _map_ahead(view),
        "event": name_of(view.event),
        "pick": view.pick and _request(view.pick, names),
        "options": _numbered(_option(view, each, names) for each in view.options),
        "then": describe(view.then) if any(each.kind != "page" for each in view.then) else "",
        "mentioned": glossary.mentioned_entries(view),
        "fight": fight and _fight(view, fight, names),
    }
    told = [facts[key] for key in ("relics", "potions", "cards", "options", "mentioned")]
    lines = [line for each in told for line in each]
    if fight and (fight.stance != NEUTRAL or fight.orb_slots):
        lines += mechanics.hero_lines(view.character, fight, names)
    return facts | {"keywords": glossary.keyword_entries(lines, view.character)}


def situation_of(view: View, names: CardNames) -> dict[str, Any]:
    """The little that is remembered of a view."""
    fight = view.fight
    offered = [title_of(each, names) for each in view.options if each.kind != "event"]
    return {
        **{key: getattr(view, key) for key in ("screen", "floor", "hp", "gold")},
        "event": name_of(view.event),
        "offered": list(dict.fromkeys(offered)),
        "fight": fight
        and {
            **{key: getattr(fight, key) for key in ("turn", "energy", "block")},
            "hand": _counted(fight.hand, names),
            "enemies": [
                f"{name} {each.hp} HP ({_intent(each)})"
                for name, each in zip(monster_names(view), fight.monsters, strict=True)
            ],
        },
    }


def _fight(view: View, fight: FightView, names: CardNames) -> dict[str, Any]:
    enemies = monster_names(view)
    # In mid-pick a card is half resolved, and nothing in the hand can be played.
    hand = (
        [glossary.card_entry(card, names) for card in fight.hand]
        if view.pick
        else [_in_hand(view, card, names) for card in preview(view).hand]
    )
    ordered = knows_draw_order(view)
    draw = ", ".join(map(names.of, fight.draw)) if ordered else _counted(fight.draw, names)
    powers = [power_note(power).line() for power in fight.powers]
    return {
        **{key: getattr(fight, key) for key in ("turn", "energy", "block", "cards_played")},
        "powers": mechanics.hero_lines(view.character, fight, names) + powers,
        "hand": _numbered(hand),
        "draw": draw + (mechanics.known_places(fight, names) if has_other_colours(view) else ""),
        "draw_in_order": ordered,
        "discard": _counted(fight.discard, names),
        "exhaust": _counted(fight.exhaust, names),
        "enemies": [
            {
                **{key: getattr(each, key) for key in ("hp", "max_hp", "block")},
                "name": name,
                "intent": _intent(each),
                "powers": [power_note(power).line() for power in each.powers],
                "held": names.of(each.held) if each.held else "",
            }
            for name, each in zip(enemies, fight.monsters, strict=True)
        ],
    }


def _in_hand(view: View, live: CardPreview, names: CardNames) -> str:
    damages = {
        name: damage
        for name, monster, damage in zip(
            monster_names(view), monsters_of(view), live.damage_to, strict=True
        )
        if not monster.down
    }
    if len(alike := set(damages.values())) == 1:
        text = card_text(live.card, alike.pop(), live.block)
    else:
        apart = [f"{damage} to {name}" for name, damage in damages.items() if damage != live.damage]
        text = live.text() + (f" Its hits deal {', '.join(apart)}." if apart else "")
    kind = CARDS[live.card.id]
    if owner_of(kind.id) not in ("", IRONCLAD) and live.hits != kind.hits(live.card):
        text += f" Hits now: {live.hits}."
    refusal = "" if live.playable else f" Not playable now: {live.why_not}"
    return glossary.card_entry(live.card, names, text) + refusal


def _intent(monster: Monster) -> str:
    if monster.down:
        return "down, but will return"
    parts = [monster.intent] if monster.intent in _DEEDS else monster.intent.split("_")
    hits = f" x{monster.hits}" if monster.hits > 1 else ""
    attack = f"attack for {monster.damage}{hits}"
    return " and ".join(
        attack if part == "ATTACK" else _DEEDS.get(part, part.lower()) for part in parts
    )


def _option(view: View, option: Option, names: CardNames) -> str:
    """Nothing for an option that its line among the actions tells in full."""
    if option.enabled and option.kind in ("event", "node") and not (option.node and option.text):
        return ""
    if option.kind == "card" and option.card:
        line = glossary.card_entry(option.card, names)
        if view.pick and view.pick.purpose == "upgrade" and can_upgrade(option.card):
            line += f" Becomes {glossary.card_entry(upgraded(option.card), names)}"
    elif option.kind == "relic":
        line = relic_note(Relic(option.id)).line()
    elif option.kind == "potion":
        line = potion_note(view, option.id).line()
    else:
        line = title_of(option, names).rstrip(".") + "."
    told = option.text or (describe(option.outcomes) if option.outcomes else "")
    has_rivals = option.group and sum(each.group == option.group for each in view.options) > 1
    remarks = (
        told if option.kind != "event" else "",
        f"Price {option.price}." if option.price else "",
        f"(One of group {option.group}.)" if has_rivals else "",
        "" if option.enabled else "(Not available.)",
    )
    return " ".join(filter(None, (line, *remarks)))


def _request(pick: Pick, names: CardNames) -> dict[str, Any]:
    return {
        "purpose": _PURPOSES.get(pick.purpose, pick.purpose),
        "cause": name_of(pick.cause),
        "picked": _counted(pick.picked, names),
        **{key: getattr(pick, key) for key in ("source", "least", "most", "copies")},
    }


def _map_ahead(view: View) -> list[str]:
    """The rooms that can still be reached, a line for each row, the nearest first."""
    starts = {(each.node.row, each.node.column) for each in view.options if each.node}
    here = (len(view.path), view.path[-1]) if view.path else None
    if not starts:
        starts = {here} if here else {(1, node.column) for node in view.map}
    rows: dict[int, list[Node]] = {}
    for node in sorted(view.map):
        if (node.row, node.column) in starts:
            starts.update((node.row + 1, column) for column in node.exits)
            if (node.row, node.column) != here and node.room != "boss":
                rows.setdefault(node.row, []).append(node)
    return [", ".join(map(_room, row)) for row in rows.values()]


def _room(node: Node) -> str:
    exits = "/".join(str(column + 1) for column in node.exits)
    return f"{node.column + 1} {'burning ' * node.burning}{node.room}{'>' * bool(exits)}{exits}"


def _counted(cards: Sequence[Card], names: CardNames) -> str:
    """Sorted by what is shown, so that the order tells of neither the draw nor a hidden name."""
    counts = Counter(names.of(card) + " (bottled)" * card.bottled for card in cards)
    return ", ".join(f"{name} x{n}" if n > 1 else name for name, n in sorted(counts.items()))


def _numbered(lines: Iterable[str]) -> list[str]:
    """Equal lines are given once, after all their numbers."""
    places: dict[str, list[str]] = {}
    for place, line in enumerate(lines, 1):
        places.setdefault(line, []).append(str(place))
    return [f"{', '.join(own)}. {line}" for line, own in places.items() if line]
