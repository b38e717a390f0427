"""What a model is told of the Silent's, the Defect's and the Watcher's own mechanics.

It reaches the prompt through the templates that the Ironclad has. A player's templates are part of
its fingerprint, so the player and any edited copy of them stay the same for every character.
"""

from typing import Final

from players.spire.llm.names import CardNames
from rulesets.spire.cards.keywords import KEYWORDS
from rulesets.spire.characters.base import CHARACTERS, DEFECT, IRONCLAD, SILENT, WATCHER
from rulesets.spire.fight.orbs import orb_numbers
from rulesets.spire.fight.terms import DARK, FROST, LIGHTNING, PLASMA
from rulesets.spire.fight_view import NEUTRAL, FightView
from rulesets.spire.powers.common import FOCUS

# The keywords that the rules explain to each character, and so no position does.
OWN_KEYWORDS: Final = {
    IRONCLAD: (),
    SILENT: ("Poison",),
    DEFECT: ("Channel", "Evoke", LIGHTNING, FROST, DARK, PLASMA, "Focus"),
    WATCHER: ("Calm", "Wrath", "Divinity", "Mantra", "Scry", "Retain"),
}
_IDEAS: Final = {
    SILENT: (
        "Poison ignores Block. A card counts as discarded only if an effect discards it from your"
        " hand, and not when the turn ends."
    ),
    DEFECT: (
        "You keep orbs in slots, and start each fight with {orb_slots} slots. An orb acts by itself"
        " each turn, and its damage is no attack, so Strength and Vulnerable do not change it."
    ),
    WATCHER: (
        "You are in at most one stance, and start each fight in none. Calm and Wrath last from turn"
        " to turn until you leave them. Intents show their damage for the stance that you are in."
    ),
}
_ORB_EFFECTS: Final = {
    LIGHTNING: "{} damage each turn, {} when evoked",
    FROST: "{} Block each turn, {} when evoked",
    DARK: "stores {} more each turn, deals {} when evoked",
    PLASMA: "{} energy each turn, {} when evoked",
}
_AFTER_A_TYPE: Final = ("CrushJoints", "FollowUp", "Sanctity", "SashWhip")
_AFTER_A_DISCARD: Final = ("Underhanded Strike", "Eviscerate")


def rules_for(character: str, rules: str) -> str:
    """`rules` are a template's, which may call the hero the Ironclad."""
    if character == IRONCLAD:
        return rules
    hero = CHARACTERS[character]
    lines = [
        rules.replace(f"as the {CHARACTERS[IRONCLAD].name}", f"as the {hero.name}"),
        f"As the {hero.name}: {_IDEAS[character].format(orb_slots=hero.orb_slots)}",
        *[f"{word}: {KEYWORDS[word]}" for word in OWN_KEYWORDS[character]],
    ]
    return "\n".join(filter(None, lines))


def hero_lines(character: str, fight: FightView, names: CardNames) -> list[str]:
    """What else bears on the hero's cards, to stand among its powers."""
    lines = []
    if fight.stance != NEUTRAL:
        lines.append(f"Stance: {fight.stance}.")
    elif character == WATCHER:
        lines.append("Stance: none.")
    if fight.orb_slots:
        lines.append(_orbs(fight))
    if fight.next_turn_cards:
        lines.append(f"To be copied next turn: {', '.join(map(names.of, fight.next_turn_cards))}.")
    in_hand = {card.id for card in fight.hand}
    if in_hand.intersection(_AFTER_A_TYPE):
        lines.append(f"Type of the last card played: {fight.last_played or 'none'}.")
    if in_hand.intersection(_AFTER_A_DISCARD):
        lines.append(f"Cards discarded this turn: {fight.discarded}.")
    return lines


def known_places(fight: FightView, names: CardNames) -> str:
    """To follow the list of the draw pile."""
    ends = (("top", fight.draw_top), ("bottom", fight.draw_bottom))
    return "".join(
        f". Of these, known to be at the {end}, in drawing order: {', '.join(map(names.of, cards))}"
        for end, cards in ends
        if cards
    )


def _orbs(fight: FightView) -> str:
    focus = sum(power.amount for power in fight.powers if power.id == FOCUS)
    orbs = [
        f"{orb.id} ({_ORB_EFFECTS[orb.id].format(*orb_numbers(orb, focus))})" for orb in fight.orbs
    ]
    filled = f"Orb slots: {len(orbs)} of {fight.orb_slots} filled."
    return f"{filled} Oldest first, with Focus counted: {'; '.join(orbs)}." if orbs else filled
