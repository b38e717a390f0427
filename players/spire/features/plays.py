"""Features of playing a card, using a potion and ending the turn."""

from collections.abc import Sequence
from typing import Final

from players.spire.features.columns import Row, add
from players.spire.features.hand_sums import Opening, hand_sums
from players.spire.features.standoff import Effect, Standoff
from players.spire.features.traits import traits
from rulesets.spire.actions import END_TURN, NONE, PLAY, USE_POTION, Move
from rulesets.spire.cards.base import CARDS, POWER, SKILL
from rulesets.spire.fight_view import Card

_TIME_WARP: Final = 12
_PROVOKED_BY: Final = {SKILL: "Anger", POWER: "Curiosity"}


def play_rows(now: Standoff, actions: Sequence[Move], legal: Sequence[Move]) -> list[Row]:
    """Of these among the `legal` actions."""
    openings = [_opening(now, action) for action in actions]
    rows = [_play_row(now, *each) for each in zip(actions, openings, strict=True)]
    if now.standing:
        playable = sorted({action.index for action in legal if action.kind == PLAY})
        for row, sums in zip(rows, hand_sums(now, playable, openings), strict=True):
            row |= sums
    return rows


def _opening(now: Standoff, action: Move) -> Opening:
    if action.kind == PLAY:
        return Opening(now.hand[action.index], action.index, action.target)
    potion = now.view.potions[action.index] if action.kind == USE_POTION else None
    if potion is not None:
        return Opening(now.potion_effect(potion), NONE, action.target)
    return Opening(Effect(0, (0,) * len(now.monsters)), NONE, NONE, action is END_TURN)


def _play_row(now: Standoff, action: Move, opening: Opening) -> Row:
    row: Row = {action.kind: 1}
    if action.kind == PLAY:
        row |= _card_row(now, now.fight.hand[action.index])
    elif action is not END_TURN:
        row[f"drink:{now.view.potions[action.index]}"] = action.kind == USE_POTION
    effect, extras = opening.effect, opening.effect.extras
    energy = now.fight.energy - effect.cost
    useful = min(effect.block, now.unblocked)
    row |= {
        "cost": effect.cost / 2,
        "free": action.kind == PLAY and effect.cost <= 0,
        "energy left": energy / 2,
        "no energy left": energy == 0,
        "draws with energy": min(extras.draw, energy) * ("No Draw" not in now.powers),
        "useful block": useful / 6,
        "spare block": (effect.block - useful) / 6,
        "useful block for cost": useful / 6 / max(0.5, effect.cost),
        "hp share paid": 4 * extras.hp / max(1, now.view.hp),
        "pays with life": 0 < now.view.hp <= extras.hp,
    }
    if action.target != NONE:
        row |= _target_row(now, action.target)
    if effect.hits or extras.weak or extras.vulnerable or any(effect.damage):
        for place in now.standing:
            if action.target in (NONE, place):
                _add_harm(row, now, effect, place)
    return row


def _card_row(now: Standoff, card: Card) -> Row:
    kind = CARDS[card.id]
    row = {f"play:{card.id}": 1.0, **traits("card", card.id, card.upgrades)}
    row["grown"] = card.growth / 10
    for powers in now.enemy_powers:
        if powers.get("Time Warp") == _TIME_WARP - 1:
            row["stops time"] = 1
        if _PROVOKED_BY.get(kind.type) in powers:
            row["provokes"] = 1
    return row


def _target_row(now: Standoff, place: int) -> Row:
    monster = now.monsters[place]
    row: Row = {f"target power:{id}": power_amount(n) for id, n in now.enemy_powers[place].items()}
    row[f"target:{monster.id}"] = 1
    row["target hp"] = monster.hp / 40
    row["target block"] = monster.block / 10
    row["target blow"] = now.blows[place] / 10
    if len(now.standing) > 1:
        left = [now.monsters[other].hp + now.monsters[other].block for other in now.standing]
        own = monster.hp + monster.block
        row["target weakest"] = own == min(left)
        row["target over weakest"] = (own - min(left)) / 15
        row["target health"] = monster.hp / max(1, monster.max_hp)
        row["target blow for hp"] = 2 * now.blows[place] / max(1, own)
        row["target hits hardest"] = now.blows[place] == max(now.blows)
    return row


def _add_harm(row: Row, now: Standoff, effect: Effect, place: int) -> None:
    monster, powers, blow = now.monsters[place], now.enemy_powers[place], now.blows[place]
    damage = effect.damage[place]
    dealt = min(monster.hp, max(0, damage - monster.block))
    left = monster.hp - dealt
    add(row, "damage", dealt / 10)
    add(row, "damage for cost", dealt / 10 / max(0.5, effect.cost))
    add(row, "damage share", 3 * dealt / max(1, now.enemy_hp))
    add(row, "damage blocked", min(damage, monster.block) / 10)
    add(row, "thorns", effect.hits * powers.get("Thorns", 0) / 4)
    add(row, "thorns", (effect.hits > 0) * powers.get("Sharp Hide", 0) / 4)
    if not left:
        add(row, "kills", 1)
        add(row, "overkill", (damage - dealt - monster.block) / 10)
        add(row, "blow stopped", min(blow, now.unblocked) / 10)
        row["wins"] = row["kills"] == len(now.standing)
        return
    if "Split" in powers and 2 * left <= monster.max_hp:
        row["splits"] = 2 * monster.hp > monster.max_hp
        row["split size"] = 2 * left / monster.max_hp
    if dealt >= powers.get("Mode Shift", dealt + 1) or 0 < powers.get("Flight", 0) <= effect.hits:
        add(row, "blow interrupted", (1 + blow) / 10)
    if "Shifting" in powers:
        add(row, "blow interrupted", min(dealt, now.unblocked) / 10)
    extras = effect.extras
    if "Artifact" in powers:
        add(row, "strips artifact", extras.weak + extras.vulnerable > 0)
        return
    if extras.weak and "Weakened" not in powers:
        add(row, "weakens", 1)
        add(row, "blow weakened", min(blow / 4, now.unblocked) / 4)
    if extras.vulnerable and "Vulnerable" not in powers:
        add(row, "exposes", left / 40)


def power_amount(amount: int) -> float:
    """Having a power at all counts for as much as several stacks."""
    return amount / 4 + (0.5 if amount >= 0 else -0.5)
