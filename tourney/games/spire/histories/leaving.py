"""Leaving a floor: all that it logs must have been matched, and the hero takes its figures."""

from rulesets.spire.cards.base import CARDS, new_card
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.run_base import run_relics
from rulesets.spire.run.ending import end_run
from rulesets.spire.run.state import EVENT_ROOMS
from tourney.games.spire.histories import events, potions
from tourney.games.spire.histories.differences import Kind
from tourney.games.spire.histories.follower import Follower, card_id, card_text
from tourney.games.spire.histories.guesses import THIS_FLOOR
from tourney.games.spire.histories.history import BOWL, SKIPPED, offered


def leave_floor(follower: Follower) -> None:
    floor = follower.floor
    _fail_what_had_no_place(follower)
    missing = events.compare_outcome(follower) if floor.room in EVENT_ROOMS else []
    missing += _fail_rewards_not_offered(follower)
    _compare_rewards_left(follower)
    potions.use_the_rest(follower)
    _give(follower, missing + follower.seen.unbought)
    _compare_gold(follower)
    _compare_max_hp(follower)
    if floor.number == follower.history.file.floor_reached:
        _end(follower)
    _take_hp(follower)


def _fail_what_had_no_place(follower: Follower) -> None:
    floor, pending = follower.floor, follower.pending
    unmatched: dict[Kind, object] = {
        "encounter": [fight.enemies for fight in pending.fights],
        "event": floor.room != "event" and [event.event_name for event in floor.events],
        "deck": pending.lessons,
        "rest site": pending.campfire and pending.campfire.key,
        "shop": pending.purchases + pending.purged or (pending.left_in_shop and "its stock"),
        "boss relics": pending.boss_relics and pending.boss_relics.not_picked,
    }
    for kind, logged in unmatched.items():
        if logged:
            follower.check(kind, False, logged, None)


def _fail_rewards_not_offered(follower: Follower) -> list[str]:
    """Returns the cards and relics among them that the player took."""
    pending, seen = follower.pending, follower.seen
    for choice in pending.offers:
        ours = " / ".join(", ".join(cards) for cards in seen.offers)
        follower.check("card offer", False, offered(choice), ours)
    unmatched: dict[Kind, list[str]] = {"relic": pending.relics, "potion": pending.potions}
    for kind, logged in unmatched.items():
        if logged:
            follower.check(kind, False, logged, [o.id for o in seen.offered if o.kind == kind])
    cards = [choice.picked for choice in pending.offers if choice.picked not in (SKIPPED, BOWL)]
    return cards + pending.relics


def _compare_rewards_left(follower: Follower) -> None:
    floor, seen, file = follower.floor, follower.seen, follower.history.file
    if floor.fights or floor.potions_dropped:
        drops = (f"{count} dropped" for count in (floor.potions_dropped, seen.potions_dropped))
        follower.compare("potion", *drops)
    for goods in floor.left_in_rewards[-1:]:
        left = [option.id for option in seen.left if option.kind == "relic"]
        follower.compare_unordered("relic", goods.relics, left)
        left = [option.id for option in seen.left if option.kind == "potion"]
        follower.compare_unordered("potion", goods.potions, left)
    blue_key = file.blue_key_relic_skipped_log
    if blue_key is not None and blue_key.floor == floor.number:
        follower.check("key", "sapphire" in follower.run.keys, "the Sapphire Key", None)
    if file.green_key_taken_log == floor.number:
        follower.check("key", "emerald" in follower.run.keys, "the Emerald Key", None)


def _give(follower: Follower, names: list[str]) -> None:
    """After a difference, the cards and relics that the player got and the engine did not offer."""
    hero = follower.hero
    for name in names:
        id, plus, _ = name.partition("+")
        if id in CARDS:
            hero.add_card(new_card(id, min(len(plus), CARDS[id].most_upgrades)))
        elif id in RELICS and id not in hero.relics:
            hero.add_relic(id)


def _compare_gold(follower: Follower) -> None:
    logged = follower.floor.gold
    if logged is not None:
        gold = follower.hero.gold - _gold_from_next_floor(follower)
        follower.check("gold", logged - gold in follower.seen.fight_gold, logged, gold)
        follower.hero.gold += logged - gold


def _gold_from_next_floor(follower: Follower) -> int:
    """After a boss the engine enters the next floor at once, where a relic may give gold."""
    if follower.run.floor == follower.floor.number:
        return 0
    hero = follower.hero.clone()
    for relic in run_relics(hero):
        for outcome in relic.floor_entered(hero, "boss", "boss"):
            hero.gain_gold(outcome.amount if outcome.kind == "gold" else 0)
    return hero.gold - follower.hero.gold


def _compare_max_hp(follower: Follower) -> None:
    logged, hero = follower.floor.max_hp, follower.hero
    if logged is not None:
        may_grow = follower.seen.may_have_fed or potions.may_have_drunk(follower, "Fruit Juice")
        holds = logged >= hero.max_hp if may_grow else logged == hero.max_hp
        follower.check("max HP", holds, logged, hero.max_hp)
        hero.max_hp = max(1, logged)


def _take_hp(follower: Follower) -> None:
    """It depends on how the fights were played, so it is not compared."""
    floor, hero, run = follower.floor, follower.hero, follower.run
    if floor.hp is not None:
        hero.hp = min(max(floor.hp, 0 if run.result else 1), hero.max_hp)
        run.history = tuple(
            past._replace(hp=hero.hp, max_hp=hero.max_hp) if past.number == floor.number else past
            for past in run.history
        )


def _end(follower: Follower) -> None:
    file, run = follower.history.file, follower.run
    if follower.floor.hp == 0 and not run.result:
        end_run(run, "died")
        follower.game.advance()
    follower.game.resign()
    run.score = file.score
    logged, ours = ("a win" if won else "a loss" for won in (file.victory, run.result == "won"))
    follower.compare("ending", logged, ours)
    follower.compare("gold", file.gold, run.hero.gold - _gold_from_next_floor(follower))
    follower.compare_unordered("relic", file.relics, list(run.hero.relics))
    deck = run.hero.deck
    # A card takes a moment to reach the deck, in which the player can give up.
    arrived = [card for card in deck if card.uid <= follower.seen.hero.last_uid]
    if not file.victory and arrived != deck:
        deck = follower.guess("arrived", (deck, arrived, deck[:-1]), THIS_FLOOR, is_long_shot=True)
    decks = [list(file.master_deck), list(map(card_text, deck))]
    if follower.upgrades_are_unknown:
        decks = [list(map(card_id, deck)) for deck in decks]
    follower.compare_unordered("deck", *decks)
