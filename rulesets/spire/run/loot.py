"""Drawing, gaining and losing relics and potions."""

from typing import Final

from rulesets.spire.luck.draws import RELIC, Draws
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import NO_NEW_POTIONS, RELICS, RelicDef
from rulesets.spire.relics.run_base import NEEDS_SCREEN, NOT_IN_SHOPS, STACKS, RunRelic
from rulesets.spire.run.state import Run
from rulesets.spire.view import Outcome

_WHEN_EMPTY: Final = {"common": "uncommon", "shop": "uncommon", "uncommon": "rare"}


def roll_tier(draws: Draws, common: int = 50, uncommon: int = 33) -> str:
    roll = draws.below(100)
    return "common" if roll < common else "uncommon" if roll < common + uncommon else "rare"


def draw_relic(
    run: Run, tier: str, without: str = "", shown: bool = True, from_back: bool = False
) -> str:
    """Take the next relic out of a pool. Any with the trait `without` is thrown away on the way."""
    gone, held = run.relics_gone, run.hero.relics
    left = [id for id in run.luck.relic_pool(run, tier) if id not in gone and id not in held]
    while left:
        id = run.luck.next_relic(left, from_back)
        run.relics_gone |= {id}
        spawns = _can_spawn(run, RELICS[id])
        if spawns and without not in RELICS[id].traits:
            if shown:
                run.relics_seen += (id,)
            return id
        from_back = not spawns and tier != "boss"
    if tier in _WHEN_EMPTY:
        return draw_relic(run, _WHEN_EMPTY[tier], without, shown)
    return "Red Circlet" if tier == "boss" else "Circlet"


def _can_spawn(run: Run, relic: RelicDef) -> bool:
    if 0 < relic.last_floor < run.floor or (run.room == "shop" and NOT_IN_SHOPS in relic.traits):
        return False
    return not isinstance(relic, RunRelic) or relic.can_spawn(run.hero, run.act)


def relic_for(run: Run, outcome: Outcome) -> str:
    """The relic that an outcome gives."""
    if outcome.id:
        return "Circlet" if outcome.id in run.hero.relics else outcome.id
    if outcome.rarity and run.room == "rest":
        run.luck.waste(RELIC)
    tier = outcome.rarity or roll_tier(run.draws("relics", RELIC))
    return draw_relic(run, tier, NEEDS_SCREEN if outcome.among == "screenless" else "")


def gain_relic(run: Run, id: str) -> None:
    hero, relic = run.hero, RELICS[id]
    run.note("get", relic.name)
    if id in hero.relics:
        if STACKS in relic.traits:
            hero.relics[id] += 1
        return
    replaced = relic.replaces() if isinstance(relic, RunRelic) else ""
    if replaced in hero.relics:
        slots = [
            (id, relic.counter) if old == replaced else (old, n) for old, n in hero.relics.items()
        ]
        hero.set_relics(dict(slots))
    else:
        hero.add_relic(id)
    if isinstance(relic, RunRelic):
        run.do(relic.picked_up(hero))


def lose_relic(run: Run, id: str) -> None:
    hero = run.hero
    if id in hero.relics:
        relic = RELICS[id]
        run.note("part with", relic.name)
        hero.set_relics({held: counter for held, counter in hero.relics.items() if held != id})
        if isinstance(relic, RunRelic):
            run.do(relic.lost(hero))


def has_room_for_potion(run: Run) -> bool:
    return None in run.hero.potions and not run.has(NO_NEW_POTIONS)


def gain_potion(run: Run, id: str) -> None:
    if has_room_for_potion(run):
        run.hero.potions[run.hero.potions.index(None)] = id
        run.note("get", POTIONS[id].name)
    else:
        run.note("refuse potion", POTIONS[id].name)
