"""What the rules say of the things in a view: their names, texts and live numbers."""

import re
from collections.abc import Container, Mapping
from functools import lru_cache
from typing import Any, Final

from rulesets.spire.cards import base as cards
from rulesets.spire.cards.base import CARDS
from rulesets.spire.cards.keywords import KEYWORDS, keywords_in
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.characters.silent.poison import POISON
from rulesets.spire.characters.watcher.powers import BLASPHEMER
from rulesets.spire.events import EVENTS
from rulesets.spire.fight.orbs import orb_numbers
from rulesets.spire.fight.preview import Preview, preview, turn_start_losses
from rulesets.spire.fight.terms import DRAW_TOP, LIGHTNING
from rulesets.spire.fight_view import Card, FightView, Monster, Power
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.notes import Note
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.common import FOCUS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import RunRelic
from rulesets.spire.view import Option, Relic, View

KEYWORD: Final = re.compile(rf"\b({'|'.join(KEYWORDS)})\b")
_KINDS: Final = (cards.ATTACK, cards.SKILL, cards.POWER, cards.STATUS, cards.CURSE)
_REGISTRIES: Final[dict[type, Container[str]]] = {
    Card: CARDS,
    Relic: RELICS,
    Power: POWERS,
    Monster: MONSTERS,
}
_COURSES: Final = 24
_OFFERED: Final[dict[str, Container[str]]] = {"relic": RELICS, "potion": POTIONS}


def is_known(view: View) -> bool:
    """Whether today's rules have everything in the view, which an older run's may not."""
    has_potions = all(each in POTIONS for each in view.potions if each)
    return has_potions and (not view.event or view.event in EVENTS) and _is_known(view)


def _is_known(part: Any) -> bool:
    registry = _OFFERED.get(part.kind) if isinstance(part, Option) else _REGISTRIES.get(type(part))
    if registry is not None and part.id not in registry:
        return False
    return not isinstance(part, tuple) or all(map(_is_known, part))


def card_order(card: Card | None) -> tuple[int, str]:
    """By kind, then by name."""
    return (_KINDS.index(CARDS[card.id].type), cards.card_name(card)) if card else (0, "")


def pick_order(view: View, card: Card | None) -> tuple[int, tuple[int, str]]:
    """Where cards are to be got rid of, curses come first and then the basic ones.

    The top of the draw pile keeps its order.
    """
    rank = 2
    if view.pick and view.pick.source == DRAW_TOP:
        return rank, card_order(None)
    if card and view.pick and view.pick.purpose in ("remove", "transform"):
        kind = CARDS[card.id]
        is_plain = kind.rarity == "basic" and kind.name in ("Strike", "Defend")
        rank = 0 if kind.type == cards.CURSE else 1 if is_plain else 2
    return rank, card_order(card)


def wasted_share(view: View, option: Option) -> float:
    """How much of a rest's healing would go beyond full HP."""
    if (option.kind, option.id) != ("rest", "rest"):
        return 0
    return max(1 - (view.max_hp - view.hp) / max(option.amount, 1), 0)


def is_counting(relic: Relic) -> bool:
    """Whether its counter still matters, which that of one with no charges left does not."""
    return relic.counter > 0 or (relic.counter == 0 and RELICS[relic.id].counter <= 0)


def why_not_at_rest(view: View, option: Option) -> str:
    for relic in view.relics:
        kind = RELICS[relic.id]
        if isinstance(kind, RunRelic) and kind.bars_rest_option(option.id):
            return f"{kind.name} forbids it."
    return "No card qualifies."


def upgraded(card: Card) -> Card | None:
    return cards.upgraded(card) if cards.can_upgrade(card) else None


@lru_cache(maxsize=8)
def forecast(view: View) -> Preview:
    """Where Lightning may or may not kill an attacker, it is the worst of many courses."""
    return max(_courses(view), key=lambda course: (course.lethal, course.hp_lost))


def is_forecast_sure(view: View) -> bool:
    return len({(course.lethal, course.hp_lost) for course in _courses(view)}) == 1


@lru_cache(maxsize=8)
def _courses(view: View) -> list[Preview]:
    assert view.fight is not None
    is_random = len(view.fight.monsters) > 1 and any(orb.id == LIGHTNING for orb in view.fight.orbs)
    return [preview(view, course) for course in range(_COURSES if is_random else 1)]


@lru_cache(maxsize=8)
def poison_losses(view: View) -> tuple[int, ...]:
    """By monster, with whatever a death by Poison sets off."""
    assert view.fight is not None
    monsters = view.fight.monsters
    if any(power.id == POISON for monster in monsters for power in monster.powers):
        return turn_start_losses(view)
    return (0,) * len(monsters)


def dies_of_poison(view: View, at: int) -> bool:
    assert view.fight is not None
    return 0 < view.fight.monsters[at].hp <= poison_losses(view)[at]


def is_blasphemer(view: View) -> bool:
    return view.fight is not None and any(power.id == BLASPHEMER for power in view.fight.powers)


def live_orb_numbers(fight: FightView, at: int) -> tuple[int, int]:
    """Of its passive and of evoking it, with Focus."""
    return orb_numbers(
        fight.orbs[at], sum(each.amount for each in fight.powers if each.id == FOCUS)
    )


def hero_name(view: View) -> str:
    return CHARACTERS[view.character].name


def card_numbers(card: Card, live: Mapping[str, int] | None = None) -> list[tuple[str, int]]:
    """Its damage as "hit" and its Block as "block", in the order of its text."""
    steps = [step for step in CARDS[card.id].steps if step.role in ("hit", "block")]
    return [(s.role, live[s.role] if live else s.n(card)) for s in steps if live or s.n(card)]


def live_numbers(view: View, place: int, target: int) -> dict[str, int]:
    """A card that hits many shows its damage to the target only if it is the same to all."""
    card = forecast(view).hand[place]
    alike = len(set(filter(None, card.damage_to))) <= 1
    aimed = card.damage_to and (card.targeted or alike)
    return {"hit": card.damage_to[target] if aimed else card.damage, "block": card.block}


def live_text(view: View, place: int, target: int) -> str:
    live = live_numbers(view, place, target)
    return cards.card_text(forecast(view).hand[place].card, live["hit"], live["block"])


def why_unplayable(view: View, place: int) -> str:
    return forecast(view).hand[place].why_not


def keyword_notes(text: str) -> list[Note]:
    """On the keywords in a text, and on any other power that it gives."""
    found = {word: KEYWORDS[word] for word in keywords_in(text)}
    for kind in POWERS.values():
        amount = r"(\d+) " if kind.stacks else "()"
        if match := re.search(rf"{amount}{re.escape(kind.name)}\b", text):
            found.setdefault(kind.name, kind.text(int(match[1] or 1)))
    return [Note(*each) for each in found.items()]
