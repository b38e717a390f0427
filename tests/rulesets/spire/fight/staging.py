"""Setting a fight up by hand, and playing it by card name."""

from rulesets.spire.actions import CHOOSE, END_TURN, NONE, PLAY, USE_POTION, move
from rulesets.spire.cards.base import CARDS, ENEMY, card_name, new_card
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.fight.piles import with_new_uid
from rulesets.spire.fight.start import start_fight
from rulesets.spire.fight.viewing import fight_view, shown_asking
from rulesets.spire.hero import Hero
from rulesets.spire.luck.game_fight import GameFightLuck
from rulesets.spire.luck.generator import seeded
from rulesets.spire.luck.independent_fight import luck
from rulesets.spire.luck.streams import floor_streams
from rulesets.spire.view import Option, Relic, View

ENEMY_HP = 500


def game_luck(seed, floor=1):
    return GameFightLuck(floor_streams(seed, floor, seeded(seed), seeded(seed)), seed % 4)


def card(name, character=IRONCLAD):
    """Where cards share a name, it means the hero's own."""
    ids = [id for id, kind in CARDS.items() if kind.name == name.removesuffix("+")]
    (id,) = [id for id in ids if owner_of(id) in ("", character)] or ids
    return new_card(id, int(name.endswith("+")))


def names(cards):
    return [card_name(each) for each in cards]


def hero_with(deck=(), relics=(), potions=(), hp=80, character=IRONCLAD):
    hero = Hero(hp, hp, character=character)
    for name in deck:
        hero.add_card(card(name, character))
    for relic in relics:
        hero.add_relic(relic)
    hero.potions[: len(potions)] = potions
    return hero


def stage(
    hand=(),
    draw=(),
    discard=(),
    *,
    powers=None,
    relics=(),
    potions=(),
    energy=9,
    against="Cultist",
    seed=0,
    luck=luck,
    character=IRONCLAD,
):
    """Turn 1, against monsters with ENEMY_HP. `draw` has the next card first."""
    fight = start_fight(
        hero_with((), relics, potions, character=character), against, "normal", luck(seed)
    )
    fight.hand = [with_new_uid(fight, card(name, character)) for name in hand]
    fight.draw = [with_new_uid(fight, card(name, character)) for name in reversed(draw)]
    fight.discard = [with_new_uid(fight, card(name, character)) for name in discard]
    fight.energy = energy
    for power, amount in (powers or {}).items():
        fight.hero.set_power(power, amount)
    for enemy in fight.present:
        enemy.hp = enemy.max_hp = ENEMY_HP
    return fight


def play(fight, *played, at=0):
    for name in played:
        position = names(fight.hand).index(name)
        held = fight.hand[position]
        aimed = CARDS[held.id].target(held.upgrades) == ENEMY
        fight.apply(move(PLAY, position, at if aimed else NONE))
    return fight


def pick(fight, *picked):
    for name in picked:
        fight.apply(move(CHOOSE, names(fight.pending().cards).index(name)))
    return fight


def drink(fight):
    fight.apply(move(USE_POTION, 0))
    return fight


def end_turn(fight):
    fight.apply(END_TURN)
    return fight


def dealt(fight, position=0):
    return ENEMY_HP - fight.present[position].hp


def playable(fight):
    positions = {each.index for each in fight.legal_actions() if each.kind == PLAY}
    return [name for position, name in enumerate(names(fight.hand)) if position in positions]


def whole_view(fight):
    """The view of a fight that is not part of a run."""
    hero = fight.hero
    asking = shown_asking(fight)
    return View(
        "fight",
        "fight" if asking is None else "pick",
        1,
        1,
        hero.hp,
        hero.max_hp,
        hero.gold,
        tuple(hero.deck),
        tuple([Relic(id, counter) for id, counter in hero.relics.items()]),
        tuple(hero.potions),
        () if asking is None else tuple([Option("card", card=card) for card in asking.cards]),
        fight_view(fight),
        None if asking is None else asking.pick,
        ascension=hero.ascension,
        character=hero.character,
        orb_slots=hero.orb_slots,
    )
