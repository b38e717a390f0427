"""Run histories in the real game's format, written from runs of our own engine."""

import json
from collections import Counter, defaultdict
from functools import cache
from itertools import groupby

from rulesets.spire import RULESET
from rulesets.spire.actions import CHOOSE, USE_POTION
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.creature import HERO
from tests.players.spire.racing import decisions, seated

LETTERS = {"monster": "M", "elite": "E", "unknown": "?", "shop": "$", "rest": "R", "chest": "T"}
LETTERS |= {"event": "?", "boss": "B"}
COSTS = {"max_hp": "TEN_PERCENT_HP_LOSS", "gold": "NO_GOLD", "hp": "PERCENT_DAMAGE"}
ENDED = 1_650_000_000


def run_file(seed, ascension=0, floors=57, character=IRONCLAD, **fields):
    """A run of `baseline`, given up on leaving the floor `floors`, with `fields` changed."""
    return json.loads(_history(seed, ascension, floors, character)) | fields


def write_runs(folder, *runs):
    """As the game names and places them."""
    for run in runs:
        file = folder / run["character_chosen"] / f"{run['timestamp']}.run"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(run), encoding="utf-8")
    return folder


@cache
def played(seed, ascension=0, floors=57, character=IRONCLAD):
    """The finished game, and each decision as its view, its move, its events and the next view."""
    options = {"ascension": ascension, "acts": 4, "luck": "game", "character": character}
    game, moves = RULESET.new_game(RULESET.settle_options(options), seed), []
    for view, _, move in decisions(seated("baseline"), game):
        if view.screen == "map" and view.floor >= floors:
            game.resign()
            break
        moves.append(move)
    steps = zip(game.steps, moves, game.steps[1:], strict=False)
    return game, [(before.view, move, after.events, after.view) for before, move, after in steps]


def text_of(card):
    return card.id + f"+{card.upgrades}" * bool(card.upgrades)


@cache
def _history(seed, ascension, floors, character):
    game, steps = played(seed, ascension, floors, character)
    end, lists = game.view(), defaultdict(list)
    for floor, own in groupby(steps, lambda step: step[3 if step[0].screen == "map" else 0].floor):
        _log_floor(lists, float(floor), list(own))
    rooms = end.history[1:]
    left = rooms[: len(rooms) - (end.result == "won")]
    gold = {view.floor: view.gold for _, _, view in game.steps}
    # The game logs a boss's chest after the next act has healed the hero.
    hp = {view.floor: view.hp for _, _, view in game.steps if view.screen == "map"}
    return json.dumps(
        {
            "character_chosen": CHARACTERS[character].game_id,
            "build_version": "2022-12-18",
            "play_id": f"play-{seed}",
            "local_time": "20220415052000",
            "seed_played": str(seed),
            "chose_seed": False,
            "timestamp": ENDED + seed % 1_000_000,
            "playtime": 60 * end.floor,
            "ascension_level": ascension,
            "is_ascension_mode": ascension > 0,
            "victory": end.result == "won",
            "floor_reached": end.floor,
            "score": end.score,
            "gold": end.gold,
            "master_deck": [text_of(card) for card in end.deck],
            "relics": [relic.id for relic in end.relics],
            "path_per_floor": [LETTERS.get(each.room) for each in rooms],
            "current_hp_per_floor": [hp.get(each.number, each.hp) for each in left],
            "gold_per_floor": [gold[each.number - (each.room == "door")] for each in left],
            "path_taken": [],
            "max_hp_per_floor": [each.max_hp for each in left],
            **({"killed_by": game.run.killed_by} if end.result == "died" else {}),
            **_neow(*steps[0][:2]),
            **lists,
        }
    )


def _neow(view, move):
    option = view.options[move.index]
    costs = [COSTS[each.kind] for each in option.outcomes if each.amount < 0]
    costs += ["CURSE" for each in option.outcomes if each.kind == "curse"]
    return {"neow_bonus": option.id, "neow_cost": [*costs, "NONE"][0]}


def _log_floor(lists, floor, steps):
    first, last = steps[0][0], steps[-1][3]
    for encounter, own in groupby(steps, lambda step: step[0].fight and step[0].fight.encounter):
        if encounter:
            own = list(own)
            told = [each for step in own for each in step[2] if each.type == "lose hp"]
            damage = sum(each.amount for each in told if each.target == HERO)
            fight = {"enemies": encounter, "damage": damage, "turns": own[-1][0].fight.turn}
            lists["damage_taken"].append({"floor": floor, **fight})
    chosen = []
    for view, move, _, after in steps:
        option = view.options[move.index] if move.kind == CHOOSE and not view.fight else None
        chosen += [option] if option else []
        lists["potions_floor_usage"] += [floor] * (move.kind == USE_POTION)
        if view.fight and not after.fight:
            lists["potions_floor_spawned"] += [floor] * (after.odds.potion < view.odds.potion)
        if view.screen == "rewards":
            _log_rewards(lists, floor, view, option, after)
        elif view.screen == "boss relic" and option:
            others = [each.id for each in view.options if each != option]
            lists["boss_relics"].append({"picked": option.id, "not_picked": others})
        elif view.screen == "shop" and option and option.kind != "removal":
            lists["items_purchased"].append(text_of(option.card) if option.card else option.id)
            lists["item_purchase_floors"].append(floor)
        elif view.screen == "pick" and view.room == "shop" and view.pick.purpose == "remove":
            lists["items_purged"].append(text_of(option.card))
            lists["items_purged_floors"].append(floor)
    lists["path_taken"] += [LETTERS[o.node.room].replace("B", "BOSS") for o in chosen if o.node]
    for rest in [each for each in chosen if each.kind == "rest"][-1:]:
        key = rest.id.upper().replace("TOKE", "PURGE")
        card = {"data": text_of(chosen[-1].card)} if key in ("SMITH", "PURGE") else {}
        lists["campfire_choices"].append({"floor": floor, "key": key, **card})
    if floor and (views := [step for step in steps if step[0].room == "event"]):
        labels = [each.id for each in chosen if each.kind == "event"]
        fought = next((step[0] for step in views if step[0].screen in ("fight", "rewards")), last)
        event = {"event_name": views[0][0].event, "player_choice": labels[-1]}
        lists["event_choices"].append({"floor": floor, **event, **_changes(first, fought)})


def _log_rewards(lists, floor, view, option, after):
    if option and option.kind in ("relic", "potion"):
        lists[f"{option.kind}s_obtained"].append({"floor": floor, "key": option.id})
    groups = {each.group for each in view.options if each.card}
    for group in groups & {option.group} if option else groups if after.screen != "rewards" else ():
        picked = "SKIP" if not option else text_of(option.card) if option.card else "Singing Bowl"
        cards = [each for each in view.options if each.card and each.group == group]
        others = [text_of(each.card) for each in cards if each != option]
        lists["card_choices"].append({"floor": floor, "picked": picked, "not_picked": others})


def _changes(before, after):
    old, new = ({card.uid: card for card in view.deck} for view in (before, after))
    had, has = (Counter(relic.id for relic in view.relics) for view in (before, after))
    return {
        "cards_obtained": [card.id for uid, card in new.items() if uid not in old],
        "cards_removed": [card.id for uid, card in old.items() if uid not in new],
        "cards_upgraded": [
            card.id for uid, card in new.items() if card.upgrades > old.get(uid, card).upgrades
        ],
        "relics_obtained": list(has - had),
        "relics_lost": list(had - has),
        "gold_gain": max(after.gold - before.gold, 0),
    }
