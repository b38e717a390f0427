"""The numbers that a fight shows, and what each card and potion would do by those numbers."""

from typing import Final, NamedTuple

from players.spire.features.traits import Extras, extras_of
from rulesets.spire.actions import NONE
from rulesets.spire.cards.base import ATTACK, CARDS, RANDOM, SKILL
from rulesets.spire.fight.preview import CardPreview, preview
from rulesets.spire.fight_view import X_COST, FightView
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.view import View

_HIDDEN_BLOW_BY_ACT: Final = (8, 12, 16, 22)  # of each monster, under Runic Dome
_BURN: Final = 2
_EXPLOSION: Final = 30
_POTION_EXTRAS: Final = {
    "Energy Potion": "energy",
    "FearPotion": "vulnerable",
    "SteroidPotion": "strength",
    "Strength Potion": "strength",
    "Swift Potion": "draw",
    "Weak Potion": "weak",
}


class Effect(NamedTuple):
    cost: int  # less the energy that it gives
    damage: tuple[float, ...]  # by monster, if aimed at that one
    aimed: bool = False
    hits: int = 0
    block: int = 0
    extras: Extras = Extras()

    def aimed_at(self, target: int) -> list[float]:
        return [each * (target in (NONE, place)) for place, each in enumerate(self.damage)]


class Standoff:
    def __init__(self, view: View, fight: FightView) -> None:
        self.view = view
        self.fight = fight
        self.monsters = fight.monsters
        self.relics = {relic.id for relic in view.relics}
        self.powers = {power.id: power.amount for power in fight.powers}
        self.enemy_powers = [{p.id: p.amount for p in each.powers} for each in fight.monsters]
        self.standing = [place for place, each in enumerate(fight.monsters) if not each.down]
        self.enemy_hp = sum([each.hp for each in fight.monsters])
        self.blows = [self._blow(place) for place in range(len(fight.monsters))]
        self.incoming = sum(self.blows)
        armour = self.powers.get("Metallicize", 0) + self.powers.get("Plated Armor", 0)
        burns = sum([_BURN * (1 + card.upgrades) for card in fight.hand if card.id == "Burn"])
        self.cover = fight.block + armour - burns - self.powers.get("Constricted", 0)
        self.unblocked = max(0, self.incoming - self.cover)
        self.hand = [self._card_effect(each) for each in preview(view).hand]

    def potion_effect(self, id: str) -> Effect:
        potency = POTIONS[id].potency * (2 if "SacredBark" in self.relics else 1)
        extras = Extras(**{_POTION_EXTRAS[id]: potency} if id in _POTION_EXTRAS else {})
        damage = potency * (id in ("Fire Potion", "Explosive Potion"))
        return Effect(
            -extras.energy,
            (damage,) * len(self.monsters),
            POTIONS[id].targeted,
            block=potency * (id == "Block Potion"),
            extras=extras,
        )

    def _blow(self, place: int) -> int:
        monster = self.monsters[place]
        if monster.down:
            return 0
        if self.enemy_powers[place].get("Explosive") == 1:
            return _EXPLOSION
        if monster.intent == "NONE":
            return _HIDDEN_BLOW_BY_ACT[min(self.view.act, 4) - 1]
        return monster.damage * monster.hits

    def _card_effect(self, shown: CardPreview) -> Effect:
        card, kind = shown.card, CARDS[shown.card.id]
        extras = extras_of(card.id, card.upgrades)
        cost = self.fight.energy if card.turn_cost == X_COST else max(0, card.turn_cost)
        share = 1 / max(1, len(self.standing)) if kind.target(card.upgrades) == RANDOM else 1
        block = shown.block * shown.block_times
        if card.id == "Entrench":
            block = self.fight.block
        if kind.type == ATTACK:
            block += self.powers.get("Rage", 0)
        if kind.exhausts(card.upgrades) or (kind.type == SKILL and "Corruption" in self.powers):
            block += self.powers.get("Feel No Pain", 0)
        return Effect(
            (0 if card.free else cost) - extras.energy,
            tuple([each * shown.hits * share for each in shown.damage_to]),
            shown.targeted,
            shown.hits,
            block,
            extras,
        )
