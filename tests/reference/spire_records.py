"""Between a `Fight` and the flat state of a recorded one: reading ours off, and imposing theirs.

The records of the other three characters have more keys than the Ironclad's, and `base` for `vars`.
"""

import re

from rulesets.spire.cards.base import CARDS, SKILL, card_name, new_card
from rulesets.spire.characters.base import CHARACTERS, DEFECT, IRONCLAD
from rulesets.spire.characters.ironclad.powers import CORRUPTION
from rulesets.spire.characters.owners import found_by
from rulesets.spire.creature import NO_MOVE
from rulesets.spire.fight.enemies import add_enemy, intended_attack
from rulesets.spire.fight.piles import pile, with_new_uid
from rulesets.spire.fight.records import Tally
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import PLAYING
from rulesets.spire.fight.turns import settle
from rulesets.spire.fight_view import Orb
from rulesets.spire.hero import Hero
from rulesets.spire.luck.independent_fight import luck
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.monsters.steps import RolledAttack
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.powers.base import POWERS
from rulesets.spire.powers.colorless import BOMBS, PANACHE, PANACHE_CARDS, next_bomb
from rulesets.spire.powers.common import ENEMY_INTANGIBLE, INTANGIBLE
from rulesets.spire.powers.next_turn import ENERGIZED, ENERGIZED_BLUE
from rulesets.spire.relics.base import RELICS
from rulesets.spire.relics.recovery import USED_UP
from rulesets.spire.view import NO_COUNTER

PILES = ("hand", "draw", "discard", "exhaust")
RESULTS = {"won": "win", "fled": "fled", "died": "loss", "": None}

# The records' spellings, where they are not the rules'.
POWER_NAMES = {
    "Confusion": "Confused",
    "Regeneration": "Regeneration",
    "Sadistic": "Sadistic Nature",
}
MONSTER_NAMES = {
    "FuzzyLouseNormal": "Red Louse",
    "FuzzyLouseDefensive": "Green Louse",
    "SlaverRed": "Red Slaver",
    "SlaverBlue": "Blue Slaver",
    "BronzeOrb": "Bronze Orb",
}
MOVE_NAMES = {
    ("BookOfStabbing", 1): "Multi Stab",
    ("WrithingMass", 1): "Multi Strike",
    ("Nemesis", 4): "Debuff",
    ("Healer", 1): "Attack Debuff",
    ("SphericGuardian", 4): "Attack Debuff",
    ("TheCollector", 5): "Spawn",
}
ENCOUNTER_NAMES = {
    "Two Louse": "2 Louse",
    "Three Louse": "3 Louse",
    "Two Fungi Beasts": "2 Fungi Beasts",
    "Three Sentries": "3 Sentries",
    "Two Thieves": "2 Thieves",
    "Three Byrds": "3 Byrds",
    "Three Cultist": "3 Cultists",
    "Three Darklings": "3 Darklings",
    "Three Shapes": "3 Shapes",
    "Four Shapes": "4 Shapes",
    "Sphere and Two Shapes": "Sphere and 2 Shapes",
    "Shelled Parasite": "Shell Parasite",
    "Lagavulin (event)": "Lagavulin Event",
    "Mushrooms": "The Mushroom Lair",
    "Mysterious Sphere": "2 Orb Walkers",
}
UNSHOWN_POWERS = {"Explosive", "Split", "Unawakened", "BackAttack"}
COUNTING_RELICS = {
    "Pen Nib",
    "Nunchaku",
    "InkBottle",
    "Sundial",
    "Happy Flower",
    "Incense Burner",
    "Inserter",
}
REMEMBERING_RELICS = {"Centennial Puzzle", "Necronomicon", "OrangePellets"}
MARKED_RELICS = {"Emotion Chip"}  # in `fight.memory` too, but left out at 0
COUNTING_POWERS = {"Combust", "DevaForm", "Echo Form"}  # in `hero.extras`, and left out at 0
REMEMBERED_TALLIES = {
    "lightning": "Lightning channelled",
    "frost": "Frost channelled",
    "mantra": "Mantra gained",
}

# By character, since each has a Strike and a Defend.
CARD_IDS = {
    character: {kind.name: id for id, kind in (*CARDS.items(), *found_by(character, CARDS).items())}
    for character in CHARACTERS
}
RELIC_IDS = {kind.name: id for id, kind in RELICS.items()}
POTION_IDS = {kind.name: id for id, kind in POTIONS.items()}
POWER_IDS = {POWER_NAMES.get(id, kind.name): id for id, kind in POWERS.items()}
MONSTER_IDS = {MONSTER_NAMES.get(id, kind.name): id for id, kind in MONSTERS.items()}


# Cards.


def card_string(fight, card, in_hand):
    kind = CARDS[card.id]
    text = card_name(card)
    if not (kind.type == SKILL and CORRUPTION in fight.hero.powers):
        if card.cost != kind.cost(card.upgrades):
            text += f"|cost={card.cost}"
        if in_hand and card.turn_cost != card.cost:
            text += f"|turn={card.turn_cost}"
        if card.free:
            text += "|free"
    if card.id == "Expunger":
        text += f"|hits={kind.hits(card)}"
    elif card.growth and kind.hit_step:
        text += f"|damage={kind.damage(card)}"
    elif card.growth:
        text += f"|block={kind.block_step.base(fight, card)}"
    return text


def parse_card(fight, text):
    title, *marks = text.split("|")
    name, plus, count = re.fullmatch(r"(.+?)(\+(\d*))?", title).groups()
    card = new_card(CARD_IDS[fight.hero.character][name], int(count or 1) if plus else 0)
    marks = dict(mark.partition("=")[::2] for mark in marks)
    cost = int(marks.get("cost", card.cost))
    kind = CARDS[card.id]
    printed = {"damage": kind.damage(card), "block": kind.block(card), "hits": kind.hits(card)}
    card = card._replace(
        cost=cost,
        turn_cost=int(marks.get("turn", cost)),
        free="free" in marks,
        growth=sum(int(marks[mark]) - printed[mark] for mark in marks.keys() & printed.keys()),
    )
    return with_new_uid(fight, card)


def read_pile(fight, name):
    texts = [card_string(fight, card, name == "hand") for card in pile(fight, name)]
    return texts[::-1] if name == "draw" else sorted(texts)


def impose_pile(fight, name, texts):
    """Our own cards stay wherever they fit, so that what the strings leave out is not lost."""
    ours = {}
    for card in pile(fight, name):
        ours.setdefault(card_string(fight, card, name == "hand"), []).append(card)
    cards = [ours[text].pop() if ours.get(text) else parse_card(fight, text) for text in texts]
    pile(fight, name)[:] = cards[::-1] if name == "draw" else cards


# Powers and counters.


def read_powers(owner):
    powers = {}
    for id, amount in owner.powers.items():
        name = POWER_NAMES.get(id, POWERS[id].name)
        if id in BOMBS:
            name = f"{name} {amount}"
        if id in BOMBS or id == PANACHE:
            amount = owner.extras[id]
        if amount and id not in UNSHOWN_POWERS:
            powers[name] = powers.get(name, 0) + amount
    return powers


def impose_powers(owner, powers):
    if read_powers(owner) == powers:
        return
    ids = {**POWER_IDS, "Intangible": ENEMY_INTANGIBLE}
    if isinstance(owner, Hero):
        ids["Intangible"] = INTANGIBLE
        ids["Energized"] = ENERGIZED_BLUE if owner.character == DEFECT else ENERGIZED
    kept = {ids.get(name) for name in powers} | UNSHOWN_POWERS
    for id, amount in list(owner.powers.items()):
        if id in ("Slow", "Time Warp", "Invincible"):
            owner.set_power(id, 0)
        elif amount and id not in kept:
            owner.drop_power(id)
    for name, amount in powers.items():
        if name.startswith("The Bomb"):
            bomb = next_bomb(owner)
            owner.set_power(bomb, int(name[-1]))
            owner.extras[bomb] = amount
        elif name == PANACHE:
            owner.set_power(PANACHE, owner.amount(PANACHE) or PANACHE_CARDS)
            owner.extras[PANACHE] = amount
        else:
            owner.set_power(ids[name], amount)


def read_counters(fight):
    hero = fight.hero
    counters = {}
    for id, counter in hero.relics.items():
        if id in COUNTING_RELICS:
            counters[RELICS[id].name] = counter
        elif id in REMEMBERING_RELICS:
            counters[RELICS[id].name] = fight.memory.get(id, 0)
        elif id == "Lizard Tail":
            counters[id] = int(counter == USED_UP)
        elif id in MARKED_RELICS and fight.memory.get(id):
            counters[RELICS[id].name] = 1
    if "HoveringKite" in hero.relics and fight.discarded:
        counters["Hovering Kite"] = 1
    for id in COUNTING_POWERS:
        if hero.extras.get(id):
            counters[POWERS[id].name] = hero.extras[id]
    if fight.next_turn_cards:
        counters["Nightmare"] = [card_string(fight, card, False) for card in fight.next_turn_cards]
    if PANACHE in hero.powers:
        counters[PANACHE] = hero.powers[PANACHE]
    return counters


def impose_counters(fight, counters):
    hero = fight.hero
    for id in MARKED_RELICS:
        fight.memory.pop(id, None)
    for id in COUNTING_POWERS & hero.extras.keys():
        hero.extras[id] = 0
    fight.next_turn_cards = ()
    for name, count in counters.items():
        if POWER_IDS.get(name) in COUNTING_POWERS:
            hero.extras[POWER_IDS[name]] = count
        elif name == "Nightmare":
            fight.next_turn_cards = tuple(parse_card(fight, text) for text in count)
        elif name == PANACHE:
            hero.set_power(PANACHE, count)
        elif name == "Lizard Tail":
            hero.relics[name] = USED_UP if count else NO_COUNTER
        elif RELIC_IDS[name] in COUNTING_RELICS:
            hero.relics[RELIC_IDS[name]] = count
        elif name != "Hovering Kite":  # which follows from the tally
            fight.memory[RELIC_IDS[name]] = count


def read_tally(fight):
    tally = {
        "discarded": fight.discarded,
        "powers": fight.powers_played,
        "last": fight.last_played.title(),
        **{name: fight.memory.get(key) for name, key in REMEMBERED_TALLIES.items()},
    }
    return {name: value for name, value in tally.items() if value}


def impose_tally(fight, tally):
    fight.discarded = tally.get("discarded", 0)
    fight.powers_played = tally.get("powers", 0)
    fight.last_played = tally.get("last", "").lower()
    for name, key in REMEMBERED_TALLIES.items():
        fight.memory.pop(key, None)
        if name in tally:
            fight.memory[key] = tally[name]


def read_orbs(fight):
    orbs = [f"{orb.id} {orb.stored}" if orb.id == "Dark" else orb.id for orb in fight.orbs]
    return orbs + [None] * (fight.orb_slots - len(orbs))


def impose_orbs(fight, slots):
    held = [text.partition(" ") for text in slots if text]
    fight.orbs = tuple(Orb(id, int(stored or 0)) for id, _, stored in held)
    fight.orb_slots = len(slots)


# Monsters.


def monster_name(enemy):
    return MONSTER_NAMES.get(enemy.kind.id, enemy.kind.name)


def move_name(enemy, move):
    return MOVE_NAMES.get((enemy.kind.id, move), enemy.kind.moves[move].name)


def impose_move(enemy, name):
    """It replaces the move that was rolled. Of two with one name, the first is only for turn 1."""
    if enemy.move == NO_MOVE or move_name(enemy, enemy.move) != name:
        moves = [move for move in enemy.kind.moves if move_name(enemy, move) == name]
        enemy.move = moves[-1] if enemy.past else moves[0]


def read_vars(fight, enemy):
    id = enemy.kind.id
    found = {key: enemy.memory[key] for key in ("damage", "stolen") if key in enemy.memory}
    if "Thievery" in enemy.powers:
        found.setdefault("stolen", 0)
    if enemy.held is not None:
        found["card"] = card_string(fight, enemy.held, False)
    if id == "BookOfStabbing":
        found["hits"] = 1 + (*enemy.past, enemy.move).count(1)
    if id == "AwakenedOne":
        found["phase"] = 1 if "Unawakened" in enemy.powers or not enemy.alive else 2
    return found


def impose_vars(fight, enemy, found):
    enemy.memory.update({key: found[key] for key in ("damage", "stolen") if key in found})
    enemy.held = parse_card(fight, found["card"]) if "card" in found else None


def read_base(fight, enemy):
    for step in enemy.kind.moves[enemy.move].steps:
        if hits := step.hits(fight, enemy):
            return [step.damage(fight, enemy), hits]
    return None


def impose_base(enemy, base):
    """Only a secret roll is taken over. The rules fix every other figure."""
    if any(isinstance(step, RolledAttack) for step in enemy.kind.moves[enemy.move].steps):
        enemy.memory["damage"] = base[0]


def read_facing(fight):
    behind = ["BackAttack" in enemy.powers for enemy in fight.present]
    return behind.index(False) if True in behind else None


def impose_facing(fight, facing):
    for position, enemy in enumerate(fight.present):
        if facing in (None, position):
            enemy.drop_power("BackAttack")
        else:
            enemy.set_power("BackAttack", 1)


def impose_line_up(fight, state, before):
    """Stand the record's monsters, as our own where one fits. `before` is the fight a step ago."""
    standing = {enemy.index for enemy in before.present}
    spare = [e for e in fight.enemies if e.index in standing or e.index >= len(before.enemies)]
    ours = fight.present.copy()
    fight.present.clear()
    for position in range(state["monsters"]):
        name, max_hp = state[f"m{position}.name"], state[f"m{position}.max_hp"]
        fitting = [
            enemy
            for enemy in sorted(spare, key=lambda enemy: enemy not in ours)
            if monster_name(enemy) == name
            and (enemy.max_hp == max_hp or enemy.index not in standing)
        ]
        if fitting:
            spare.remove(fitting[0])
            fight.present.append(fitting[0])
        else:
            enemy = add_enemy(fight, MONSTER_IDS[name], position)
            enemy.kind.arrive(fight, enemy)
            if position < len(ours) and ours[position].index not in standing:
                enemy.memory = ours[position].memory.copy()
    for enemy in spare:
        enemy.alive = False
    fight.queue.clear()


# The whole state.


def read_state(fight):
    """Every key but `playable`, the intents and their bases, with the three derived ones."""
    hero = fight.hero
    state = {
        "result": RESULTS[fight.result],
        "turn": fight.turn,
        "hp": hero.hp,
        "max_hp": hero.max_hp,
        "block": hero.block,
        "energy": fight.energy,
        "gold": hero.gold,
        "powers": read_powers(hero),
        "counters": read_counters(fight),
        "played": [fight.cards_played, fight.attacks_played, fight.skills_played],
        "potions": [potion and POTIONS[potion].name for potion in hero.potions],
        **{name: read_pile(fight, name) for name in PILES},
        "monsters": len(fight.present),
        "facing": read_facing(fight),
    }
    for position, enemy in enumerate(fight.present):
        state[f"m{position}.name"] = monster_name(enemy)
        state[f"m{position}.hp"] = enemy.hp
        state[f"m{position}.max_hp"] = enemy.max_hp
        state[f"m{position}.block"] = enemy.block
        state[f"m{position}.powers"] = read_powers(enemy) if enemy.alive else {}
        state[f"m{position}.move"] = move_name(enemy, enemy.move)
        if hero.character == IRONCLAD:
            state[f"m{position}.vars"] = read_vars(fight, enemy)
    if hero.character != IRONCLAD:
        state.update(stance=fight.stance, orbs=read_orbs(fight), tally=read_tally(fight))
    return with_derived(state)


def with_derived(state):
    return {
        **state,
        "hand": sorted(state["hand"]),
        "discard": sorted(state["discard"]),
        "hand_size": len(state["hand"]),
        "draw_size": len(state["draw"]),
        "all_cards": sorted(text.partition("|")[0] for name in PILES for text in state[name]),
    }


def read_intent(fight, enemy):
    damage, hits = intended_attack(fight, enemy)
    return [damage, hits] if hits else None


def impose(fight, state, keys):
    """Overwrite those keys with the record's. The monsters must already be the record's."""
    hero = fight.hero
    for key in {"hp", "max_hp", "block", "gold"} & keys:
        setattr(hero, key, state[key])
    for key in {"turn", "energy", "stance"} & keys:
        setattr(fight, key, state[key])
    if "hp" in keys and "Red Skull" in hero.relics:
        fight.memory["Red Skull"] = int(2 * hero.hp <= hero.max_hp)
    if "powers" in keys:
        impose_powers(hero, state["powers"])
    if "counters" in keys:
        impose_counters(fight, state["counters"])
    if "tally" in keys:
        impose_tally(fight, state["tally"])
    if "orbs" in keys:
        impose_orbs(fight, state["orbs"])
    if "played" in keys:
        fight.cards_played, fight.attacks_played, fight.skills_played = state["played"]
    if "potions" in keys:
        hero.potions = [name and POTION_IDS[name] for name in state["potions"]]
    for name in PILES:
        if name in keys:
            impose_pile(fight, name, state[name])
    for position, enemy in enumerate(fight.present):
        prefix = f"m{position}."
        found = {key[len(prefix) :]: state[key] for key in keys if key.startswith(prefix)}
        _impose_monster(fight, enemy, found)
    if "facing" in keys:
        impose_facing(fight, state.get("facing"))


def _impose_monster(fight, enemy, found):
    for key in {"hp", "max_hp", "block"} & found.keys():
        setattr(enemy, key, found[key])
    enemy.alive = enemy.hp > 0
    if "powers" in found and enemy.alive:
        impose_powers(enemy, found["powers"])
    if "move" in found:
        impose_move(enemy, found["move"])
    if "vars" in found:
        impose_vars(fight, enemy, found["vars"])
    if found.get("base"):
        impose_base(enemy, found["base"])


def character_of(record):
    return record.get("character", IRONCLAD).lower()


def build_fight(record):
    """The fight at the record's `start`."""
    start = record["start"]
    hero = Hero(start["hp"], start["max_hp"], 0, record.get("ascension", 0), character_of(record))
    hero.in_fight = True
    for name in record["relics"]:
        hero.add_relic(RELIC_IDS[name])
    encounter = ENCOUNTER_NAMES.get(record["encounter"], record["encounter"])
    fight = Fight(hero, encounter, record["room"], luck(0), Tally(), False)
    for position in range(start["monsters"]):
        add_enemy(fight, MONSTER_IDS[start[f"m{position}.name"]], position)
    for enemy in fight.enemies:
        enemy.kind.arrive(fight, enemy)
    settle(fight)
    fight.phase = PLAYING
    impose(fight, start, set(start))
    return fight
