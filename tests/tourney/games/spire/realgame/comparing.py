"""Walk the stand-in at random, and hold each translated view against the engine's own."""

from collections import Counter

from rulesets.rng import stream
from rulesets.spire.actions import CHOOSE, PLAY
from rulesets.spire.cards.base import new_card
from rulesets.spire.cards.pools import ANY_COLOUR, pool
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.characters.owners import owner_of
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.travel import open_room
from tests.tourney.games.spire.realgame.stand_in import DirectWire, StandIn
from tourney.games.spire.realgame.checking.follower import Follower
from tourney.games.spire.realgame.checking.replay import Replay
from tourney.games.spire.realgame.driver import Driver, start_run
from tourney.games.spire.realgame.link import Link
from tourney.games.spire.realgame.transcript import write_exchange

# What is not here is not reported by the mod, and docs/real-game.md lists it.
SAME = """context screen act floor hp max_hp gold relics potions event ascension acts keys boss path
room room_name removals character orb_slots""".split()  # noqa: SIM905
SAME_IN_FIGHT = "turn energy block encounter room times_hurt discarded orbs orb_slots".split()  # noqa: SIM905
TRACKED = ("memory", "gold_recovered", "stance", "powers_played", "last_played")
MONSTER_COUNTS = ("shifts", "stolen", "stabs", "implanted", "damage")


def _card(card):
    return card and (card.id, card.upgrades)


def _powers(powers):
    return [("TheBomb" if p.id.startswith("TheBomb") else p.id, *p[1:]) for p in powers]


def _option(view, option):
    in_event = view.screen == "event"
    if in_event and view.event == "Match and Keep!":
        return option.id, option.enabled
    return option._replace(
        card=_card(option.card),
        node=option.node and option.node._replace(burning=False),
        text="" if option.text == "On sale." else option.text,
        group=[other.group for other in view.options].index(option.group) if option.group else -1,
        outcomes=[o._replace(card=_card(o.card)) for o in option.outcomes if in_event],
    )


def comparable(view):
    facts = {name: getattr(view, name) for name in SAME}
    facts["deck"] = [(*_card(card), card.growth, card.bottled) for card in view.deck]
    facts["map"] = [node._replace(burning=False) for node in view.map]
    facts["history"] = [floor[:3] for floor in view.history if floor.room != "door"]
    facts["options"] = [_option(view, option) for option in view.options]
    facts["pick"] = view.pick and (*view.pick[:4], len(view.pick.picked))
    if fight := view.fight:
        facts |= {f"fight {name}": getattr(fight, name) for name in SAME_IN_FIGHT}
        facts["powers"] = _powers(fight.powers)
        facts["hand"] = [(*_card(card), max(card.turn_cost, -1)) for card in fight.hand]
        for pile in ("draw", "discard", "exhaust"):
            facts[pile] = [_card(card) for card in getattr(fight, pile)]
        facts["monsters"] = [
            (*m[:4], _powers(m.powers), m.intent, m.damage, m.hits, m.down, _card(m.held))
            for m in fight.monsters
        ]
    return facts


def _tracked(fight):
    facts = {name: getattr(fight, name) for name in TRACKED}
    for pile in ("hand", "draw", "discard", "next_turn_cards", "draw_top", "draw_bottom"):
        marked = [(card.id, card.growth, card.free) for card in getattr(fight, pile)]
        facts[pile] = sorted(marked) if pile == "draw" else marked
    return facts


def wrong_guesses(view, engine_game):
    """What a game sampled from the view gets wrong, among the things that the mod leaves out."""
    if view.fight is None:
        return {}
    true_view = engine_game.view().fight
    sampled = sample_fight(view, stream(0, "sample"))
    ours, true = _tracked(view.fight), _tracked(true_view)
    for place, (enemy, monster) in enumerate(zip(sampled.present, true_view.monsters, strict=True)):
        if monster.id != "WrithingMass":  # one card can change its intent more than twice
            # No message tells whether a Darkling fell before, in or after its move.
            known = slice(-2 if monster.id == "Darkling" else 0, None)
            ours[place, "past"] = enemy.past[known]
            true[place, "past"] = engine_game.run.fight.present[place].past[known]
        for key, number in monster.memory:
            unused = key == "stabs" and view.ascension >= 18
            unseen = key == "damage" and monster.intent == "NONE"
            if key in MONSTER_COUNTS and not unused and not unseen:
                ours[monster.id, place, key] = enemy.memory.get(key)
                true[monster.id, place, key] = number
    return {key: (ours[key], true[key]) for key in true if ours[key] != true[key]}


def _played_from_a_shuffled_pile(engine_game):
    """In one move of this floor. No message has told the order of that pile."""
    floor = engine_game.view().floor
    steps = [step for step in engine_game.steps if step.view.floor == floor]
    return any({"shuffle", "auto play"} <= {e.type for e in step.events} for step in steps)


def walk(
    seed,
    prepare=None,
    acts=3,
    ascension=0,
    until=lambda view: False,
    on_view=None,
    character="ironclad",
):
    """Returns the stand-in, and how many decisions of each screen were compared.

    Afterwards, a second engine has to get through the same states by the commands alone.
    """
    stand_in = StandIn(acts, prepare)
    said = []
    link = Link(DirectWire(stand_in), 1, said.append)
    driver, rng, compared = Driver(link, acts, said.append), stream(seed, "walk"), Counter()
    transcript = []
    link.on_change = lambda *exchange: transcript.append(write_exchange(*exchange))
    start_run(link, character, ascension, seed)
    follower = Follower(stand_in.game.run.clone())
    while (position := driver.next_decision()) and not until(position.view):
        ours, engines = comparable(position.view), comparable(stand_in.game.view())
        differences = {
            key: (ours.get(key), it) for key, it in engines.items() if ours.get(key) != it
        }
        assert not differences, (seed, position.view.floor, position.view.event, differences)
        guesses = wrong_guesses(position.view, stand_in.game)
        if guesses and _played_from_a_shuffled_pile(stand_in.game):
            guesses = {key: it for key, it in guesses.items() if isinstance(key, tuple)}
        assert not guesses, (seed, guesses)
        moves = tuple(position.commands)
        assert moves == stand_in.game.legal_actions(), (seed, position.view.floor)
        if on_view:
            on_view(position.view, moves)
        compared[position.view.screen] += 1
        eager = [move for move in moves if move.kind in (PLAY, CHOOSE)]
        assert driver.carry_out(position, rng.choice(eager if eager and rng.below(8) else moves))
    assert said == []
    stop = Replay(transcript, seed).follow(follower)
    assert stop is None, stop
    return stand_in, compared


def mighty(run):
    """A hero who gets far by random play, and soon."""
    run.hero.hp = run.hero.max_hp = 4000
    run.hero.gold = 1500
    run.hero.deck[:] = [
        card._replace(id="Searing Blow", upgrades=14, cost=2, turn_cost=2)
        if card.id == CHARACTERS[run.hero.character].strike
        else card
        for card in run.hero.deck
    ]
    run.visit = run.visit._replace(max_hp=4000)


def entering(room, name="", relics=(), cards=(), potion="Fire Potion"):
    def prepare(run):
        mighty(run)
        run.screens, run.hero.potions[0] = (), potion
        for id in cards:
            run.hero.add_card(new_card(id))
        for id in relics:
            run.hero.add_relic(id)
        run.floor = 1
        open_room(run, room, name)

    return prepare


def with_own_content(seed):
    """Random cards, relics and potions of the hero's character, in a fight that lasts."""

    def prepare(run):
        hero, rng = run.hero, stream(seed, "content")
        hero.hp = hero.max_hp = 4000
        run.screens, run.floor = (), 1
        del hero.deck[:-3]
        for colour, count in ((hero.colour, 16), (ANY_COLOUR, 2)):
            for _ in range(count):
                hero.add_card(new_card(rng.choice(pool(colour)), rng.below(2)))
        own = [id for id in RELICS if owner_of(id) == hero.character]
        for id in ("Sozu", "Coffee Dripper", *[rng.choice(own) for _ in range(4)]):
            hero.add_relic(id)
        hero.potions = list(CHARACTERS[hero.character].potions)
        open_room(run, "monster", rng.choice(["Champ", "Slavers", "Donu and Deca", "3 Darklings"]))

    return prepare
