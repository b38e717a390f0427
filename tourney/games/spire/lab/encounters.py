"""The encounters that a name stands for: one, or an act's pool."""

from typing import Final

from rulesets.spire.encounters import ENCOUNTERS
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.names import Names
from rulesets.spire.narration import ENCOUNTER_NAMES
from rulesets.spire.run.acts import ACTS

_OTHER_NAMES: Final = {
    **{id: (name,) for id, name in ENCOUNTER_NAMES.items()},
    "3 Sentries": ("Sentries",),
    "Slavers": ("3 Slavers", "Taskmaster"),
    "Shield and Spear": ("Spire Shield and Spire Spear",),
}
_KINDS: Final = {
    "": ("all",),
    "easy": ("weak", "easy pool", "easy fights"),
    "hard": ("strong", "hard pool", "hard fights"),
    "normal": ("hallway", "hallway fights", "normal fights", "monsters"),
    "elites": (),
    "bosses": (),
}


def _pools() -> dict[str, tuple[str, ...]]:
    pools = {}
    for number, act in ACTS.items():
        hard = tuple(dict(act.strong))
        normal = act.weak + hard
        by_kind = (normal + act.elites + act.bosses, act.weak, hard, normal, act.elites, act.bosses)
        for kind, encounters in zip(_KINDS, by_kind, strict=True):
            if encounters:
                pools[f"act {number} {kind}".strip()] = tuple(dict.fromkeys(encounters))
    return pools


def _pool_names(pool: str) -> list[str]:
    act, kind = pool[:5], pool[6:]
    names = [pool, *(f"{act} {each}" for each in _KINDS[kind])]
    return names + [name.replace(" ", "", 1) for name in names]


def _encounter_names(encounter: str) -> list[str]:
    """One that is a single monster goes by the monster's name too, unless another has that."""
    names = [encounter, *_OTHER_NAMES.get(encounter, ())]
    match ENCOUNTERS[encounter].monsters:
        case (str(only),) if MONSTERS[only].name not in ENCOUNTERS:
            names.append(MONSTERS[only].name)
    return names


POOLS: Final = _pools()
NAMES: Final = Names(
    "encounter",
    {each: _encounter_names(each) for each in ENCOUNTERS}
    | {each: _pool_names(each) for each in POOLS},
)


def encounters_of(name: str) -> tuple[str, ...]:
    found = NAMES.find(name)
    return POOLS.get(found, (found,))


def title_of(encounters: list[str]) -> str:
    """The name of their pool, if they are one."""
    pools = [name for name, pool in POOLS.items() if set(pool) == set(encounters)]
    if len(encounters) > 1 and pools:
        return pools[0]
    return " and ".join(encounters) if len(encounters) < 3 else f"{len(encounters)} encounters"
