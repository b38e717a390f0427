"""Every field of a fight's state, found by introspection, and a way to change each."""

from rulesets.spire.cards.base import new_card
from rulesets.spire.fight.applying import gain_energy
from rulesets.spire.fight.enemies import add_enemy, leave
from rulesets.spire.fight_view import Card, Orb
from rulesets.spire.luck.independent_fight import luck
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.narration import new_event
from tests.rulesets.spire.fight.staging import end_turn, play, stage

EXTRA = new_card("Dash")._replace(uid=77)


def base_fight(character="silent"):
    """It waits for a pick, so that the fields that matter only then are in use."""
    fight = end_turn(stage(against="2 Thieves", potions=["Fire Potion"], character=character))
    dealt = stage(["Survivor", "Follow-Up", "Slice"], ["Bane", "Blur"], ["Deflect"])
    fight.hand, fight.draw, fight.discard = dealt.hand, dealt.draw, dealt.discard
    fight.last_uid = dealt.last_uid
    fight.hero.set_power("Burst", 1)
    fight.hero.set_power("Weakened", 1)
    fight.present[0].set_power("Weakened", 1)
    return play(fight, "Survivor")


def owners(fight):
    """The card is the hand's last."""
    return {
        "Fight": fight,
        "Tally": fight.tally,
        "Hero": fight.hero,
        "Enemy": fight.enemies[0],
        "Card": fight.hand[-1],
    }


def attributes(owner):
    """A compiled class has no `__dict__`, but lists its attributes for pickling."""
    return owner._asdict() if isinstance(owner, Card) else owner.__getstate__()


def value_of(fight, field):
    owner, name = field.split(".")
    return getattr(owners(fight)[owner], name)


# These have no value of their own to change.
_DERIVED = {
    "Fight.hero": "its fields are listed",
    "Fight.tally": "its fields are listed",
    "Hero.hooks": "follows from powers",
    "Hero.relic_hooks": "follows from relics",
    "Hero.index": "constant",
    "Hero.name": "constant",
    "Enemy.hooks": "follows from powers",
    "Enemy.index": "its place in Fight.enemies",
    "Enemy.name": "follows from kind",
}
FIELDS = [
    field
    for owner, held in owners(base_fight()).items()
    for name in attributes(held)
    if (field := f"{owner}.{name}") not in _DERIVED
]


def _add_one_that_left(fight):
    leave(fight, add_enemy(fight, "Looter", 2).index)


def _ask_for_more(fight):
    fight.asking = fight.asking._replace(pick=fight.asking.pick._replace(most=2))


def _turn_into_a_mugger(fight):
    fight.enemies[0].kind, fight.enemies[0].name = MONSTERS["Mugger"], "Mugger"


# A number rises by 1 and a flag flips. Any other field needs a new value here, or a function.
_CHANGES = {
    "Fight.encounter": "Looter",
    "Fight.room": "elite",
    "Fight.luck": luck(99),
    "Fight.events": [new_event("shuffle")],
    "Fight.places": (1, 0),
    "Fight.result": "fled",
    "Fight.phase": "cut short",
    "Fight.last_played": "attack",
    "Fight.stance": "Calm",
    "Fight.orbs": (Orb("Dark", 12),),
    "Fight.next_turn_cards": (EXTRA,),
    "Fight.hand": lambda fight: fight.hand.append(EXTRA),
    "Fight.draw": lambda fight: fight.draw.append(EXTRA),
    "Fight.discard": [EXTRA],
    "Fight.exhaust": [EXTRA],
    "Fight.playing": EXTRA,
    "Fight.fate": "exhaust",
    "Fight.enemies": _add_one_that_left,
    "Fight.present": lambda fight: leave(fight, 1),
    "Fight.to_act": [1],
    "Fight.queue": lambda fight: fight.later(gain_energy, 1),
    "Fight.line": [],
    "Fight.asking": _ask_for_more,
    "Fight.memory": {"Mantra gained": 3},
    "Tally.biggest_hit": 99,
    "Tally.most_cards_in_turn": 20,
    "Tally.killer": "Looter",
    "Hero.powers": lambda fight: fight.hero.set_power("Blur", 1),
    "Hero.extras": {"Weakened": 1},
    "Hero.character": "watcher",
    "Hero.deck": [EXTRA],
    "Hero.relics": lambda fight: fight.hero.add_relic("Pen Nib"),
    "Hero.potions": [None, None, None],
    "Enemy.powers": lambda fight: fight.enemies[0].set_power("Poison", 3),
    "Enemy.extras": {"Weakened": 1},
    "Enemy.kind": _turn_into_a_mugger,
    "Enemy.past": (1, 1),
    "Enemy.done": (1, 1),
    "Enemy.memory": {"stolen": 7},
    "Enemy.held": EXTRA,
    "Card.id": "Bane",
}


def changed(field, character="silent"):
    """The base fight, with another value in that field."""
    fight = base_fight(character)
    owner, name = field.split(".")
    old = value_of(fight, field)
    assert field in _CHANGES or isinstance(old, int), f"{field} needs an entry in _CHANGES"
    new = _CHANGES[field] if field in _CHANGES else not old if isinstance(old, bool) else old + 1
    if callable(new):
        new(fight)
    elif owner == "Card":
        fight.hand[-1] = fight.hand[-1]._replace(**{name: new})
    else:
        setattr(owners(fight)[owner], name, new.copy() if isinstance(new, list | dict) else new)
    return fight
