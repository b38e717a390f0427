"""Starting a fight."""

from typing import Final

from rulesets.spire.creature import Enemy
from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.fight.applying import apply_power
from rulesets.spire.fight.enemies import add_enemy, make_enemy, pick_move
from rulesets.spire.fight.records import Tally
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.turns import opening_cards, run, starts_in_hand
from rulesets.spire.fight_view import FightRoom
from rulesets.spire.hero import Hero
from rulesets.spire.luck.fight import MORE_METALLICIZE, MORE_REGENERATE, MORE_STRENGTH, FightLuck
from rulesets.spire.powers.common import METALLICIZE, REGENERATE, STRENGTH

# A burning elite's bonus: one of these powers, with its amount by act, or else a quarter more HP.
_BURNING_POWERS: Final = {
    MORE_STRENGTH: (STRENGTH, (2, 3, 4)),
    MORE_METALLICIZE: (METALLICIZE, (4, 6, 8)),
    MORE_REGENERATE: (REGENERATE, (3, 5, 7)),
}


def start_fight(
    hero: Hero,
    encounter: str,
    room: FightRoom,
    luck: FightLuck,
    burning_act: int = 0,
    logging: bool = False,
) -> Fight:
    """A fight at its first decision, or already over. A burning elite is given its act."""
    fight = Fight(hero, encounter, room, luck, Tally(), logging)
    hero.in_fight = True
    fight.orb_slots = hero.orb_slots
    for id, stands in luck.line_up(ENCOUNTERS[encounter]):
        if stands:
            add_enemy(fight, id, len(fight.present))
        else:
            make_enemy(fight, id)
    for enemy in fight.enemies:
        enemy.kind.arrive(fight, enemy)
    for enemy in fight.enemies:
        pick_move(fight, enemy.index)
    if burning_act:
        bonus = luck.burning_bonus()
        for enemy in fight.enemies:
            _burn(fight, enemy, bonus, burning_act)
    fight.draw = hero.deck.copy()
    luck.shuffle_pile(fight.draw)
    if opening_cards(fight):
        fight.draw.sort(key=starts_in_hand)
    for relic in hero.relic_hooks.all:
        relic.before_fight(fight)
    run(fight)
    return fight


def _burn(fight: Fight, enemy: Enemy, bonus: int, act: int) -> None:
    if bonus in _BURNING_POWERS:
        power, amounts = _BURNING_POWERS[bonus]
        fight.later(apply_power, enemy.index, enemy.index, power, amounts[act - 1])
    else:
        more = (enemy.max_hp + 2) // 4
        enemy.max_hp += more
        enemy.hp += more
