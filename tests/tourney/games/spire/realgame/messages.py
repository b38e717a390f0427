"""Our engine's true state in the mod's words, with all that the mod leaks."""

from hashlib import md5

from rulesets.spire.cards.base import CARDS, ENEMY, card_name
from rulesets.spire.fight.enemies import intended_attack
from rulesets.spire.fight.orbs import hero_focus, orb_numbers
from rulesets.spire.fight.piles import current_cost
from rulesets.spire.fight.playing import obstacle
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.relics.base import RELICS

SYMBOLS = {"monster": "M", "elite": "E", "unknown": "?", "shop": "$", "rest": "R", "chest": "T"}
ROOMS = {
    "neow": "NeowRoom",
    "monster": "MonsterRoom",
    "elite": "MonsterRoomElite",
    "boss": "MonsterRoomBoss",
    "event": "EventRoom",
    "shop": "ShopRoom",
    "rest": "RestRoom",
    "chest": "TreasureRoom",
    "boss chest": "TreasureRoomBoss",
    "door": "VictoryRoom",
    "victory": "VictoryRoom",
}
THROWN = ("Explosive Potion", "SmokeBomb")
# The real game's counter for these is -2 where ours is this.
USED_UP_AT = {"Ancient Tea Set": 1, "MawBank": -2, "NeowsBlessing": 0, "WingedGreaves": 0}

NEOW_REWARDS = {
    "THREE_CARDS": "Choose a Card to obtain",
    "ONE_RANDOM_RARE_CARD": "Obtain a random rare Card",
    "REMOVE_CARD": "Remove a Card from your deck",
    "UPGRADE_CARD": "Upgrade a Card",
    "TRANSFORM_CARD": "Transform a Card",
    "RANDOM_COLORLESS": "Choose a colorless Card to obtain",
    "THREE_SMALL_POTIONS": "Obtain 3 random Potions",
    "RANDOM_COMMON_RELIC": "Obtain a random common Relic",
    "TEN_PERCENT_HP_BONUS": "Max HP +{tenth}",
    "THREE_ENEMY_KILL": "Enemies in your next three combats have 1 HP",
    "HUNDRED_GOLD": "Obtain 100 Gold",
    "RANDOM_COLORLESS_2": "Choose a rare colorless Card to obtain",
    "REMOVE_TWO": "Remove 2 Cards",
    "ONE_RARE_RELIC": "Obtain a random rare Relic",
    "THREE_RARE_CARDS": "Choose a rare Card to obtain",
    "TWO_FIFTY_GOLD": "Gain 250 Gold",
    "TRANSFORM_TWO_CARDS": "Transform 2 Cards",
    "TWENTY_PERCENT_HP_BONUS": "Max HP +{fifth}",
    "BOSS_RELIC": "Lose your starting Relic Obtain a random boss Relic",
}
NEOW_COSTS = {
    "TEN_PERCENT_HP_LOSS": "Lose {tenth} Max HP",
    "NO_GOLD": "Lose all Gold",
    "CURSE": "Obtain a Curse",
    "PERCENT_DAMAGE": "Take {damage} damage",
}
LABELS = {
    "Falling": ("Land", "Channel", "Strike"),
    "WeMeetAgain": ("Give Potion", "Give Gold", "Give Card"),
}
MARKS = {"3 Sentries": "flames", "Gremlin Nob": "a horned beast", "Lagavulin Event": "claws"}


def card(each, salt, fight=None):
    kind = CARDS[each.id]
    uuid = md5(f"{salt} {each.uid or each.id}".encode()).hexdigest()
    data = {"id": each.id, "name": card_name(each), "upgrades": each.upgrades, "uuid": uuid}
    data |= {"cost": each.turn_cost, "has_target": kind.target(each.upgrades) == ENEMY}
    if each.id in ("RitualDagger", "Genetic Algorithm"):
        data["misc"] = kind.damage(each) or kind.block(each)
    if fight:
        data |= {"cost": current_cost(fight, each), "is_playable": not obstacle(fight, each, kind)}
    return data


def relic(id, counter=-1):
    counter = -2 if USED_UP_AT.get(id) == counter else counter
    return {"id": id, "name": RELICS[id].name, "counter": counter}


def potion(id, fight=None, locked=False):
    if id is None:
        flags = dict.fromkeys(("can_use", "can_discard", "requires_target"), False)
        return {"id": "Potion Slot", "name": "Potion Slot", **flags}
    kind = POTIONS[id]
    return {
        "id": id,
        "name": kind.name,
        "can_use": not locked and (kind.usable(fight) if fight else kind.anytime),
        "can_discard": not locked,
        "requires_target": kind.targeted or id in THROWN,
    }


def node(each):
    children = [{"x": column, "y": each.row} for column in each.exits]
    return {"x": each.column, "y": each.row - 1, "symbol": SYMBOLS[each.room], "children": children}


def monsters_in_order(fight):
    """The dead stay in the list. In front, they shift every place."""
    return [enemy for enemy in fight.enemies if enemy not in fight.present] + fight.present


def combat(fight, salt):
    hero = fight.hero
    state = {
        "turn": fight.turn,
        "times_damaged": fight.tally.times_hurt,
        "cards_discarded_this_turn": fight.discarded,
        "player": {
            "energy": fight.energy,
            "block": hero.block,
            "powers": _hero_powers(fight, salt),
            "orbs": _orbs(fight),
        },
        "hand": [card(each, salt, fight) for each in fight.hand],
        "draw_pile": [card(each, salt) for each in fight.draw],
        "discard_pile": [card(each, salt) for each in fight.discard],
        "exhaust_pile": [card(each, salt) for each in fight.exhaust],
        "monsters": [_monster(fight, enemy, salt) for enemy in monsters_in_order(fight)],
    }
    return state | ({"card_in_play": card(fight.playing, salt)} if fight.playing else {})


def _powers(owner):
    return [
        {"id": id, "amount": amount if POWERS[id].stacks else -1, "misc": owner.extras.get(id, 0)}
        for id, amount in owner.powers.items()
    ]


def _hero_powers(fight, salt):
    listed = []
    for data in _powers(fight.hero):
        if data["id"] == "Night Terror":
            copied = [each._replace(uid=0) for each in fight.next_turn_cards]
            listed += [data | {"amount": 3, "card": card(each, salt)} for each in copied]
        elif data["id"] == "Wraith Form v2":
            listed.append(data | {"amount": -data["amount"]})
        else:
            listed.append(data | {"misc": 0} if data["id"] == "DevaForm" else data)
    return listed


def _orbs(fight):
    """An empty slot has no id until it has held an orb, which here is any but the last."""
    listed = []
    for orb in fight.orbs:
        passive, evoked = orb_numbers(orb, hero_focus(fight))
        listed.append({"id": orb.id, "passive_amount": passive, "evoke_amount": evoked})
    for slot in range(len(listed), fight.orb_slots):
        named = {"id": "Empty"} if slot < fight.orb_slots - 1 else {}
        listed.append(named | {"name": "Orb Slot", "passive_amount": 0, "evoke_amount": 0})
    return listed


def _monster(fight, enemy, salt):
    here = enemy in fight.present
    splits = enemy.left and enemy.kind.moves[enemy.move].name == "Split"
    data = {
        "id": enemy.kind.id,
        "current_hp": 0 if splits else enemy.hp,
        "max_hp": enemy.max_hp,
        "block": enemy.block,
        "powers": _powers(enemy),
        "is_gone": not here or not enemy.alive,
        "half_dead": here and not enemy.alive,
        "intent": "NONE",
    }
    for power in data["powers"]:
        if power["id"] == "Stasis" and enemy.held:
            power["card"] = card(enemy.held, salt)
    data |= dict(zip(("last_move_id", "second_last_move_id"), enemy.past[::-1], strict=False))
    if "Runic Dome" in fight.hero.relics:
        return data
    data["move_id"] = enemy.move
    if not here:
        return data
    damage, hits = intended_attack(fight, enemy)
    steps = [step for step in enemy.kind.moves[enemy.move].steps if step.hits(fight, enemy)]
    too_early = fight.turn == 1 and not fight.cards_played
    return data | {
        "intent": "DEBUG" if too_early else enemy.kind.intent(fight, enemy.move),
        "move_base_damage": steps[0].damage(fight, enemy) if steps else -1,
        "move_adjusted_damage": damage if hits and not too_early else -1,
        "move_hits": hits or 1,
    }


def button_text(view, index):
    option = view.options[index]
    lost = next((each for each in option.outcomes if each.kind.startswith("lose_")), None)
    if view.event in LABELS and not option.enabled:
        return "[Locked] Requires: Power Card"
    if view.event == "N'loth" and lost:
        return f"[Offer: {RELICS[lost.id].name}] Lose this relic. Obtain a special relic."
    if view.event == "Falling" and lost:
        return f"[{LABELS[view.event][index]}] Lose {card_name(lost.card)}"
    if view.event in LABELS and lost:
        name = card_name(lost.card) if lost.card else POTIONS[lost.id].name
        return f"[{LABELS[view.event][index]}] Lose {name}. Obtain a Relic."
    if view.event != "Neow Event":
        return f"[{option.id.split()[0]}] {option.text}"
    text = f"[ {NEOW_COSTS[view.visit.ids[3]] if index == 2 else ''} {NEOW_REWARDS[option.id]} ]"
    tenth = view.visit.max_hp // 10
    return text.format(tenth=tenth, fifth=2 * tenth, damage=view.hp // 10 * 3)
