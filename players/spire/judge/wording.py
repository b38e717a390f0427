"""Situations, moves and their outcomes, for a reader."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Final

from players.spire.baseline.potions import potion_worth
from players.spire.judge.endings import won
from players.spire.judge.looks import hides_intents
from players.spire.judge.trials import Trial, Trials
from players.spire.llm.names import CardNames
from players.spire.llm.orders import order_of
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, NONE, PLAY, USE_POTION, Move
from rulesets.spire.characters.watcher.powers import BLASPHEMER
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import FLED, WRATH
from rulesets.spire.fight_view import NEUTRAL
from rulesets.spire.notes import monster_names, name_of
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.view import View

_PLACES: Final = {"rest": "Rest site", "rewards": "Rewards"}
# By a pick's purpose: the verb for a card, and the words for picking none, and no more.
_PICK_WORDS: Final = {
    "scry": ("scry away", "keep all on top", "keep the rest on top"),
    "retain": ("retain", "retain nothing", "retain no more"),
    "play": ("pick and play", "done", "done"),
    "choose": ("choose", "done", "done"),
}
_LIZARD_TAIL: Final = "Lizard Tail"
_WORTH_TELLING: Final = 0.1  # the least chance of dying later in the fight
_LEAST_PRICE_TOLD: Final = 2  # in HP, of the potions that a line only may spend


def context(view: View) -> str:
    if view.fight is None:
        return view.context
    return "fight" if view.fight.room == "normal" else f"{view.fight.room} fight"


def situation(view: View) -> str:
    hp, fight = f"{view.hp}/{view.max_hp} HP", view.fight
    if fight is None:
        screen = view.context if view.pick else view.screen
        place = name_of(view.event) or _PLACES.get(screen, screen.capitalize())
        return f"{place}, {hp}" + f", {view.gold} gold" * (view.context == "shop")
    name = name_of(fight.encounter.removesuffix(" Event")) or " and ".join(monster_names(view))
    incoming = str(sum([each.damage * each.hits for each in fight.monsters]) or "nothing")
    threat = "intents hidden" if hides_intents(view) else f"{incoming} incoming"
    stance = f" in {fight.stance}" * (fight.stance != NEUTRAL)
    doom = ", Blasphemy kills next turn" * any(each.id == BLASPHEMER for each in fight.powers)
    return f"{name}, turn {fight.turn}, {hp}{stance}, {threat}{doom}"


def move_words(view: View, move: Move) -> str:
    order = order_of(view, move, CardNames())
    if move.kind in (PLAY, USE_POTION):
        return order.subject + (
            "" if move.target == NONE else f" → {monster_names(view)[move.target]}"
        )
    if view.pick and view.pick.purpose in _PICK_WORDS:
        verb, *done = _PICK_WORDS[view.pick.purpose]
        return done[bool(view.pick.picked)] if move is DONE else order._replace(verb=verb).phrase
    if view.screen == "event" and order.subject and order.verb.startswith("choose"):
        return order.subject.rstrip(".")
    if move.kind == CHOOSE and view.screen == "map" and len(view.options) > 1:
        # The app numbers the ways, and shows no columns.
        return f"{order.phrase.partition(' in column')[0]} (way {move.index + 1})"
    return order.phrase


def fight_words(trials: Trials, moves: Sequence[Move]) -> tuple[str, ...]:
    fight, words = trials.sample(0).clone(), []
    for move in moves:
        words.append(move_words(trials.player.view_of(fight), move))
        if move is not END_TURN:
            fight.apply(move)
    return tuple(words)


def fight_outcome(trials: Trials, tried: Sequence[Trial]) -> str:
    living = [each for each in tried if not each.estimated.dies]
    if not living:
        return "dies"
    parts = [*_kills(trials.view, living), _damage(living), *_other_changes(trials, living)]
    later = sum([each.final.dies for each in living])
    if later >= _WORTH_TELLING * len(living):
        # Not as a chance: they are few, and careful play survives a close fight more often.
        parts.append(f"dies later in {later} of {len(living)} quick play-outs")
    if len(living) < len(tried):
        parts[0] = f"dies{_how_often(1 - len(living) / len(tried))}; otherwise {parts[0]}"
    return "; ".join(parts + ["the rest of the turn depends on luck"] * tried[0].turn.is_unfinished)


def _how_often(chance: float) -> str:
    return "" if chance == 1 else f" about {max(5, min(95, 5 * round(20 * chance)))}% of the time"


def _kills(view: View, tried: Sequence[Trial]) -> list[str]:
    if all(each.after.result == FLED for each in tried):
        return ["escapes, and so gets no rewards"]
    killed = [
        name
        for place, name in enumerate(monster_names(view))
        if view.fight and not view.fight.monsters[place].down
        if all(each.after.enemies[place].hp <= 0 for each in tried)
    ]
    wins = fmean([bool(each.after.result) for each in tried])
    if 0 < wins < 1 or (wins and len(killed) != 1):
        return [f"wins the fight{_how_often(wins)}"]
    return [f"kills {' and '.join(killed)}"] if killed else []


def _other_changes(trials: Trials, tried: Sequence[Trial]) -> list[str]:
    """To the other things that have a price, since a loss may lie in them alone."""
    view, heroes = trials.view, [each.after.hero for each in tried]
    changes = _potions(trials, tried)
    if all(each.after.stance == WRATH and not each.after.result for each in tried):
        changes.insert(0, "ends the turn in Wrath")
    held = trials.sample(0).hero.relics.get(_LIZARD_TAIL, USED_UP) != USED_UP
    if held and all(hero.relics[_LIZARD_TAIL] == USED_UP for hero in heroes):
        changes.append(f"uses up {_LIZARD_TAIL}")
    if all(len(hero.deck) > len(view.deck) for hero in heroes):
        changes.append("gains a curse")
    # What any win heals goes without saying.
    usual = won(trials.sample(0)).hero.hp - view.hp if tried[0].after.result else 0
    healed = {each.after.hero.hp + each.after.tally.hp_lost - view.hp for each in tried}
    if len(healed) == 1 and max(healed) > usual:
        changes.append(f"heals {max(healed)}")
    max_hp = [each.final.max_hp - view.max_hp for each in tried]
    gold = [_gold(each.after) - _gold(trials.sample(0)) for each in tried]
    for unit, amounts in (("max HP", max_hp), ("gold", gold)):
        if change := round(fmean(amounts)):
            about = "about " * (len(set(amounts)) > 1)
            changes.append(f"{'gains' if change > 0 else 'loses'} {about}{abs(change)} {unit}")
    return changes


def _potions(trials: Trials, tried: Sequence[Trial]) -> list[str]:
    """Those that this turn spends in every sample, and then what else the fight is likely to."""

    def price(potions: Iterable[str | None]) -> float:
        return trials.player.potion_price * sum(map(potion_worth, filter(None, potions)))

    held = trials.view.potions
    spent = [
        id
        for slot, id in enumerate(held)
        if id is not None and all(each.after.hero.potions[slot] != id for each in tried)
    ]
    what = name_of(spent[0]) if len(spent) == 1 else f"{len(spent)} potions"
    changes = [f"spends {what} (worth {price(spent):.0f} HP)"] if spent else []
    rest = price(held) - price(spent) - fmean([price(each.final.potions) for each in tried])
    if abs(rest) >= _LEAST_PRICE_TOLD:
        verb = "later spends" if rest > 0 else "gains"
        changes.append(f"{verb} about {abs(rest):.0f} HP worth of potions")
    return changes


def _gold(fight: Fight) -> int:
    return fight.hero.gold + fight.tally.gold_recovered


def _damage(tried: Sequence[Trial]) -> str:
    now = [each.after.tally.hp_lost for each in tried]
    amount = str(now[0] or "no damage")
    if len(set(now)) > 1:
        amount = f"about {fmean(now):.0f}" if round(fmean(now)) else "next to no damage"
    if all(each.after.result for each in tried):
        return f"takes {amount}" if any(now) else "no damage taken"
    if all(each.final.dies for each in tried):
        return f"takes {amount} now"
    whole = fmean([each.final.damage for each in tried])
    later = (
        f"about {whole:.0f} in the whole fight" if round(whole) else "and most likely none later"
    )
    return f"takes {amount} now, {later}"
