"""A third form of position: the start of a run with the real game's luck and a given profile.

{"profile": {"short_neow": true, "unmet_bosses": ["The Guardian"]}, "ascension": 0, "acts": 3}
"""

from typing import Any, Final, NamedTuple

from rulesets.errors import InputError
from rulesets.settings import Setting, check_value, settle
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.fight_setup import card_from_json
from rulesets.spire.luck.profile import DEFAULT, Profile
from rulesets.spire.names import Names
from rulesets.spire.notes import name_of
from rulesets.spire.run.acts import ACTS

_FLOOR: Final = Setting("floor", int, "", low=0, high=57)
_KEYS: Final = (
    Setting("profile", dict, "what the run takes from the player's profile", required=True),
    Setting("ascension", int, "", default=0, low=0, high=20),
    Setting("acts", int, "", default=3, low=1, high=4),
    Setting("character", str, "", default=IRONCLAD, choices=tuple(CHARACTERS)),
)
_PROFILE_KEYS: Final = (
    Setting("unmet_bosses", list, ""),
    Setting("short_neow", bool, ""),
    Setting("note", bool, ""),
    Setting("note_card", str, ""),
    _FLOOR._replace(name="portal_floor"),
    Setting("reloads", list, ""),
)


class ProfileStart(NamedTuple):
    profile: Profile
    ascension: int
    acts: int
    character: str = IRONCLAD


def is_profile_start(position: Any) -> bool:
    return isinstance(position, dict) and "profile" in position


def profile_start_to_json(start: ProfileStart) -> dict[str, Any]:
    """What is as in the default profile is left out."""
    usual = DEFAULT._asdict()
    profile = {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in start.profile._asdict().items()
        if value != usual[name]
    }
    who = {} if start.character == IRONCLAD else {"character": start.character}
    return {"profile": profile, "ascension": start.ascension, "acts": start.acts, **who}


def profile_start_from_json(data: dict[str, Any]) -> ProfileStart:
    """Raises `InputError` with the cause."""
    start = settle(_KEYS, data, "key")
    given = settle(_PROFILE_KEYS, start["profile"], "key of a profile")
    bosses = Names("boss", {id: (name_of(id),) for act in ACTS.values() for id in act.bosses})
    given["unmet_bosses"] = tuple(
        [bosses.find(str(boss)) for boss in given.get("unmet_bosses", ())]
    )
    given["reloads"] = tuple([check_value(_FLOOR, floor) for floor in given.get("reloads", ())])
    if "note_card" in given:
        card = card_from_json(given["note_card"], start["character"])
        if card.upgrades > 1:
            raise InputError("note_card can be upgraded only once")
        given["note_card"] = card.id + "+" * card.upgrades
    return ProfileStart(Profile(**given), start["ascension"], start["acts"], start["character"])
