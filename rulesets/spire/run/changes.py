"""Changes to the hero's HP, gold and deck outside fights, each with its event."""

from rulesets.spire.cards.base import CARDS, can_upgrade, card_name, new_card, upgraded
from rulesets.spire.fight_view import Card
from rulesets.spire.run.state import Run


def change_hp(run: Run, amount: int, attack: bool = False) -> None:
    hero = run.hero
    if amount >= 0:
        healed = hero.heal(amount)
        if healed:
            run.note("heal", amount=healed)
        return
    loss = -amount
    for relic in hero.relic_hooks.hit_taken if attack else ():
        loss = relic.hit_taken(loss)
    for relic in hero.relic_hooks.losing_hp:
        loss = relic.losing_hp(hero, loss)
    hero.hp = max(0, hero.hp - loss)
    run.note("lose hp", amount=loss)
    if not hero.hp:
        saviour = hero.save_from_death()
        if saviour:
            run.note("revive", saviour, hero.hp)


def change_max_hp(run: Run, amount: int) -> None:
    if amount > 0:
        run.hero.gain_max_hp(amount)
    else:
        run.hero.lose_max_hp(-amount)
    run.note("max hp", amount=run.hero.max_hp)


def change_gold(run: Run, amount: int) -> None:
    hero, before = run.hero, run.hero.gold
    if amount > 0:
        hero.gain_gold(amount)
    else:
        hero.gold = max(0, hero.gold + amount)
    if hero.gold != before:
        run.note("gain" if amount > 0 else "lose", "gold", abs(hero.gold - before))


def gain_card(run: Run, card: Card) -> None:
    added = run.hero.add_card(card)
    if added is None:
        run.note("refuse card", card_name(card))
    else:
        run.note("add card", card_name(added))


def remove_card(run: Run, card: Card) -> None:
    run.hero.deck.remove(card)
    run.note("remove card", card_name(card))
    cost = CARDS[card.id].max_hp_lost_on_removal()
    if cost:
        change_max_hp(run, -cost)


def upgrade_card(run: Run, card: Card) -> None:
    deck = run.hero.deck
    deck[deck.index(card)] = upgraded(card)
    run.note("upgrade", card_name(card))


def bottle_card(run: Run, card: Card) -> None:
    deck = run.hero.deck
    deck[deck.index(card)] = card._replace(bottled=True)
    run.note("bottle", card_name(card))


def transform_card(run: Run, card: Card, upgrade: bool, stream: str) -> None:
    remove_card(run, card)
    others = [id for id in run.luck.transform_pool(run.hero, card) if id != card.id]
    result = new_card(run.room_draws(stream).choice(others))
    gain_card(run, upgraded(result) if upgrade and can_upgrade(result) else result)
