"""Changes to the hero's HP, gold and deck outside fights, each told in a sentence."""

from rulesets.spire.cards.base import CARDS, can_upgrade, card_name, new_card, upgraded
from rulesets.spire.fight_view import Card
from rulesets.spire.run.deck import transform_pool
from rulesets.spire.run.state import Run


def change_hp(run: Run, amount: int, attack: bool = False) -> None:
    hero = run.hero
    if amount >= 0:
        healed = hero.heal(amount)
        if healed:
            run.say(f"You heal {healed} HP.")
        return
    loss = -amount
    for relic in hero.relic_hooks.hit_taken if attack else ():
        loss = relic.hit_taken(loss)
    for relic in hero.relic_hooks.losing_hp:
        loss = relic.losing_hp(hero, loss)
    hero.hp = max(0, hero.hp - loss)
    run.say(f"You lose {loss} HP.")
    if not hero.hp:
        saviour = hero.save_from_death()
        if saviour:
            run.say(f"{saviour} brings you back with {hero.hp} HP.")


def change_max_hp(run: Run, amount: int) -> None:
    if amount > 0:
        run.hero.gain_max_hp(amount)
    else:
        run.hero.lose_max_hp(-amount)
    run.say(f"Your max HP is now {run.hero.max_hp}.")


def change_gold(run: Run, amount: int) -> None:
    hero, before = run.hero, run.hero.gold
    if amount > 0:
        hero.gain_gold(amount)
    else:
        hero.gold = max(0, hero.gold + amount)
    if hero.gold != before:
        run.say(f"You {'gain' if amount > 0 else 'lose'} {abs(hero.gold - before)} gold.")


def gain_card(run: Run, card: Card) -> None:
    added = run.hero.add_card(card)
    if added is None:
        run.say(f"{card_name(card)} is kept out of your deck.")
    else:
        run.say(f"{card_name(added)} joins your deck.")


def remove_card(run: Run, card: Card) -> None:
    run.hero.deck.remove(card)
    run.say(f"{card_name(card)} leaves your deck.")
    cost = CARDS[card.id].max_hp_lost_on_removal()
    if cost:
        change_max_hp(run, -cost)


def upgrade_card(run: Run, card: Card) -> None:
    deck = run.hero.deck
    deck[deck.index(card)] = upgraded(card)
    run.say(f"{card_name(card)} is upgraded.")


def bottle_card(run: Run, card: Card) -> None:
    deck = run.hero.deck
    deck[deck.index(card)] = card._replace(bottled=True)
    run.say(f"{card_name(card)} is bottled.")


def transform_card(run: Run, card: Card, upgrade: bool) -> None:
    remove_card(run, card)
    result = new_card(run.room_luck().choice(transform_pool(card)))
    gain_card(run, upgraded(result) if upgrade and can_upgrade(result) else result)
