"""Whether a message of CommunicationMod allows a command. It uses nothing of the product's."""

import re


def objection(message, command):
    """Why the mod would refuse the command or never answer it, or None."""
    if not command:
        return "no command was sent"
    verb, *words = command.lower().split()
    if "error" in message or not message.get("ready_for_command"):
        return None if (verb, words) == ("state", []) else "only `state` is safe now"
    if verb not in message["available_commands"]:
        return f"it is not among {message['available_commands']}"
    state = message.get("game_state", {})
    if state.get("screen_type") == "MAP" and state["room_phase"] != "COMPLETE":
        return None if verb in ("state", "wait") else "a watcher has opened the map in mid-room"
    if verb in ("state", "wait") and {"choose", "end", "start"} & {*message["available_commands"]}:
        return "the game is waiting for a decision"
    check = {"start": _start, "play": _play, "potion": _potion, "choose": _choose, "wait": _wait}
    if verb in check:
        return check[verb](state, words)
    return "it takes no arguments" if words else None


def _number(words, place, below):
    """The argument in that place, if it is a whole number below the limit."""
    fits = place < len(words) and words[place].isdigit() and int(words[place]) < below
    return int(words[place]) if fits else None


def _start(state, words):
    sound = re.fullmatch(
        r"(ironclad|(the_)?silent|defect|watcher)( (1?\d|20)( [0-9a-z]+)?)?", " ".join(words)
    )
    return None if sound else "it wants a character, an ascension and a seed"


def _wait(state, words):
    return "it wants a number of frames" if _number(words, 0, 10**6) is None else None


def _play(state, words):
    hand, number = state["combat_state"]["hand"], _number(words, 0, 11)
    if number is None or (number or 10) > len(hand):
        return "the hand has no such card"
    card = hand[(number or 10) - 1]
    if not card["is_playable"]:
        return f"{card['id']} cannot be played"
    return _target(state, words, 1) if card["has_target"] else None


def _target(state, words, place):
    monsters = state.get("combat_state", {}).get("monsters", [])
    target = _number(words, place, len(monsters))
    if target is None:
        return "it needs a monster as its target"
    monster = monsters[target]
    gone = monster["is_gone"] or monster["half_dead"] or monster["current_hp"] <= 0
    return "its target is gone" if gone else None


def _potion(state, words):
    slot = _number(words, 1, len(state["potions"]))
    if slot is None or words[0] not in ("use", "discard"):
        return "it wants use or discard, and a slot"
    potion = state["potions"][slot]
    if potion["id"] == "Potion Slot" or not potion[f"can_{words[0]}"]:
        return f"it cannot {words[0]} {potion['id']}"
    return _target(state, words, 2) if words[0] == "use" and potion["requires_target"] else None


def _choose(state, words):
    index = _number(words, 0, len(state["choice_list"]))
    if index is None or len(words) > 1:
        return "there is no such choice"
    shown, choice = state["screen_state"], state["choice_list"][index]
    if state["screen_type"] == "GRID" and index < len(shown["cards"]):
        picked = [card["uuid"] for card in shown["selected_cards"]]
        return (
            "it would put a picked card back" if shown["cards"][index]["uuid"] in picked else None
        )
    is_potion = choice == "potion" or choice in [
        p["name"].lower() for p in shown.get("potions", ())
    ]
    if is_potion and all(potion["id"] != "Potion Slot" for potion in state["potions"]):
        return "the potion slots are full, so no reply would come"
    return None
