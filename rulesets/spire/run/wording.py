"""Outcomes in our own words."""

from collections.abc import Sequence
from typing import Final

from rulesets.spire.cards.base import CARDS, card_name
from rulesets.spire.phrases import how_often
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import Outcome

_GAIN_LOSS_UNIT: Final = {
    "hp": ("heal", "lose", "HP"),
    "max_hp": ("gain", "lose", "max HP"),
    "gold": ("gain", "lose", "gold"),
}


def describe(outcomes: Sequence[Outcome]) -> str:
    """A sentence for each. Equally likely fights or relics in a row are read as alternatives."""
    phrases: list[str] = []
    told = [outcome for outcome in outcomes if outcome.kind not in ("other", "page")]
    fought = False
    for outcome in told:
        rivals = [o for o in told if o.kind == outcome.kind and o.id and o.chance < 1]
        if outcome in rivals[1:]:
            continue
        if outcome in rivals and len(rivals) > 1:
            names = ", ".join([_thing(rival) for rival in rivals])
            phrase = f"{'fight' if outcome.kind == 'fight' else 'gain'} one of {names}, at random"
        elif outcome.chance < 1:
            phrase = f"{outcome.chance:.0%} chance to {_phrase(outcome)}"
        elif fought and outcome.offered:
            phrases[-1] += f"{' and' if ', for ' in phrases[-1] else ', for'} {_thing(outcome)}"
            continue
        else:
            phrase = _phrase(outcome)
        phrases.append(phrase)
        fought = outcome.kind == "fight"
    return (
        " ".join([f"{phrase[0].upper()}{phrase[1:].rstrip('.')}." for phrase in phrases])
        or "Leave."
    )


def _phrase(outcome: Outcome) -> str:
    kind = outcome.kind
    if kind in _GAIN_LOSS_UNIT:
        gain, loss, _ = _GAIN_LOSS_UNIT[kind]
        return f"{loss if outcome.amount < 0 else gain} {_thing(outcome)}"
    if kind == "card_choice":
        times = f",{how_often(outcome.amount)}" if outcome.amount > 1 else ""
        return f"pick from {_words(outcome.rarity, outcome.among, 'cards')}{times}"
    if kind in ("remove", "upgrade", "transform", "duplicate"):
        return f"{kind} {_count(outcome.amount, 'card')}"
    if kind == "upgrade_random":
        return f"upgrade {_count(outcome.amount, 'random card')}"
    verb = "fight" if kind == "fight" else "lose" if kind.startswith("lose_") else "gain"
    return f"{verb} {_thing(outcome)}"


def _thing(outcome: Outcome) -> str:
    kind = outcome.kind.removeprefix("lose_")
    if kind in _GAIN_LOSS_UNIT:
        most = "" if outcome.up_to is None else f" to {abs(outcome.up_to)}"
        return f"{abs(outcome.amount)}{most} {_GAIN_LOSS_UNIT[kind][2]}"
    if kind == "fight":
        return outcome.id.removesuffix(" Event") or "an elite"
    if outcome.card is not None:
        return card_name(outcome.card)
    if not outcome.id:
        among = "" if kind == "relic" else outcome.among
        return _count(outcome.amount, _words("random", outcome.rarity, among, kind))
    if kind in ("relic", "potion"):
        return RELICS[outcome.id].name if kind == "relic" else POTIONS[outcome.id].name
    name = CARDS[outcome.id].name + (" (a curse)" if kind == "curse" else "")
    return name if outcome.amount == 1 else f"{outcome.amount} copies of {name}"


def _words(*words: str) -> str:
    return " ".join([word for word in words if word])


def _count(amount: int, noun: str) -> str:
    return f"a {noun}" if amount == 1 else f"{amount} {noun}s"
