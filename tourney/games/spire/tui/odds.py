"""The chances of a potion, a rare card and each kind of '?' room, in words."""

from typing import Final

from rulesets.spire.notes import Note
from rulesets.spire.run.chances import potion_chance, rare_card_chance, unknown_room_chances
from rulesets.spire.view import MapRoom, Room, View

_UNKNOWN_ROOMS: Final[dict[Room, str]] = {
    "monster": "fight",
    "shop": "shop",
    "chest": "chest",
    "event": "event",
}


def of_fights(view: View) -> list[Note]:
    usual, elite = rare_card_chance(view, "monster"), rare_card_chance(view, "elite")
    return [
        Note("Potion", f"{potion_chance(view):.0%}"),
        Note("Rare card", f"{usual:.0%} ({elite:.0%} at elites)"),
    ]


def of_rooms(view: View) -> list[Note]:
    """An event is what remains of a '?', so it is left out where there is anything else."""
    unknown = _unknown_room(view)
    return [*of_fights(view), Note("?", unknown.rpartition(", event")[0] or unknown)]


def notes_on_room(view: View, room: MapRoom) -> list[Note]:
    if room == "unknown":
        return [Note("If it comes next", f"{_unknown_room(view)}.")]
    if room not in ("monster", "elite"):
        return []
    potion, rare = potion_chance(view), rare_card_chance(view, room)
    chances = f"the chance of a potion is {potion:.0%}, and of a rare card {rare:.0%}."
    return [Note("If it comes next", chances)]


def _unknown_room(view: View) -> str:
    chances = unknown_room_chances(view)
    return ", ".join(
        f"{word} {chances[room]:.0%}" for room, word in _UNKNOWN_ROOMS.items() if room in chances
    )
