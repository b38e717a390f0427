"""Find the profile under which a transcript follows from its seed, and explain a difference."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, Final, NamedTuple

from rulesets.game import Options
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.luck.profile import DEFAULT, GAME, NOTE, Profile
from rulesets.spire.relics.base import RELICS
from rulesets.spire.run.acts import ACTS
from rulesets.spire.run.travel import new_run
from tourney.games.spire.realgame.checking.follower import (
    IDLE,
    Follower,
    Mismatch,
)
from tourney.games.spire.realgame.checking.replay import Replay, Stop, verb_of
from tourney.games.spire.realgame.link import Message
from tourney.games.spire.realgame.screens.visits import card_of_note
from tourney.games.spire.realgame.transcript import Exchange, read_exchange
from tourney.results.real_checks import Cause, Difference, RealCheck

_NOTE_ASCENSIONS: Final = range(1, 15)


class _Setting(NamedTuple):
    """What the run took from outside its seed, with a clause for each thing that is unusual."""

    profile: Profile = DEFAULT
    acts: int = 3  # a profile with Act 4 unlocked has keys and burning elites, whatever we play
    is_curse_late: bool = False
    assumed: tuple[str, ...] = ()


def check_run(transcript: Sequence[bytes], seed: int, options: Options) -> RealCheck:
    """Each fact about the profile is assumed only if the run then follows further."""
    if read_exchange(transcript[0]).message.state["seed"] != seed:
        raise ValueError("it is of another seed")
    ascension, character = options["ascension"], options.get("character", IRONCLAD)

    def attempt(setting: _Setting) -> tuple[int, _Setting, Stop | None]:
        run = new_run(ascension, setting.acts, seed, False, GAME, setting.profile, character)
        stop = Replay(transcript, seed).follow(Follower(run, setting.is_curse_late))
        return len(transcript) if stop is None else stop.line, setting, stop

    matched, setting, stop = attempt(_Setting())
    while stop is not None:
        tried = map(attempt, _other_settings(setting, ascension, transcript[: stop.line + 1]))
        best = max(tried, key=lambda each: each[0], default=None)
        if best is None or best[0] <= matched:
            break
        matched, setting, stop = best
    floor = read_exchange(transcript[matched - 1]).message.state["floor"] if matched else 0
    return RealCheck(matched, floor, setting.assumed, stop and _difference(transcript, stop))


def _other_settings(
    setting: _Setting, ascension: int, so_far: Sequence[bytes]
) -> Iterator[_Setting]:
    profile, joined, floor = setting.profile, [], 0
    bosses: dict[int, str] = {}
    for command, message in map(read_exchange, so_far):
        bosses.setdefault(message.state.get("act", 0), message.state.get("act_boss", ""))
        floor = message.state.get("floor", floor)
        joined += [] if command else [floor + 1]

    def assuming(fact: str, **changes: Any) -> _Setting:
        return setting._replace(
            profile=profile._replace(**changes), assumed=(*setting.assumed, fact)
        )

    # Unlocking Act 4 takes three wins, in which every boss is met.
    if setting.acts == 3 and not profile.unmet_bosses:
        yield setting._replace(acts=4)
    for act in (1, 2, 3) if setting.acts == 3 else ():
        if (boss := bosses.get(act, "")) in ACTS[act].bosses and boss not in profile.unmet_bosses:
            unmet = (*profile.unmet_bosses, boss)
            yield assuming(f"the profile had not yet met {boss}", unmet_bosses=unmet)
    if floor == 0 and not profile.short_neow:
        yield assuming("Neow made his offer of two options", short_neow=True)
    if floor <= 1 and not setting.is_curse_late:
        fact = "a card was picked before Neow's curse had reached the deck"
        yield assuming(fact)._replace(is_curse_late=True)
    for card in card_of_note(message) if message.shown.get("event_id") == NOTE else ():
        yield assuming(f"the profile's note held {card}", note_card=card)
    if ascension in _NOTE_ASCENSIONS and profile.note is None:
        yield assuming("the profile had unlocked a higher Ascension", note=True)
    if 3 in bosses and profile.portal_floor <= floor:
        fact = f"less than 800 seconds had been played on floor {floor}"
        yield assuming(fact, portal_floor=floor + 1)
    if joined and joined[-1] not in profile.reloads:
        fact = f"the game was loaded from its save on floor {joined[-1] - 1}"
        yield assuming(fact, reloads=(*profile.reloads, joined[-1]))


def _difference(transcript: Sequence[bytes], stop: Stop) -> Difference:
    command, message = read_exchange(transcript[stop.line])
    cause, explanation = stop.cause, stop.explanation
    if cause == "simulator":
        earlier = map(read_exchange, transcript[: stop.line])
        cause, explanation = _other_cause(stop, command, earlier) or (cause, explanation)
    floor = message.state.get("floor", 0)
    return Difference(cause, floor, stop.line + 1, command, *stop.mismatch, explanation)


def _other_cause(stop: Stop, command: str, earlier: Iterator[Exchange]) -> tuple[Cause, str] | None:
    verb, field = verb_of(command), stop.mismatch.field
    if stop.line == 0:
        if verb != "start":
            return "takeover", "the run was under way before tourney began to record it"
    # Intents and new cards are shown a moment late, with nobody's help.
    elif verb in IDLE and verb != "wait" and not field.endswith(("intent", "damage", "deck")):
        why = "the game went on without tourney, as when a person makes a move or loads a save"
        return "person", why
    kind = _kind_of_offer(stop.mismatch)
    if kind and not any(_has_drawn(kind, message) for _, message in earlier):
        why = f"the first {kind} of the run differs, as with locked {kind}s or a mod"
        return "profile", why
    return None


def _kind_of_offer(mismatch: Mismatch) -> str:
    """Whether the game has a card or a relic that we have not, in something just drawn."""
    if mismatch.field not in ("cards offered", "deck", "rewards", "relics", "shop"):
        return ""
    real, ours = (
        {re.sub(r"^relic: |(\+\d+)?( for \d+| \(.*\))?$", "", entry) for entry in entries}
        for entries in (mismatch.real, mismatch.ours)
    )
    kinds = (("card", CARDS.keys()), ("relic", RELICS.keys()))
    return next((kind for kind, ids in kinds if ids & (real - ours) and ids & (ours - real)), "")


def _has_drawn(kind: str, message: Message) -> bool:
    """Whether that pool has been seen to be ours. Neow's cards may be colorless ones."""
    if message.screen == "SHOP_SCREEN":
        return True
    if kind == "card":
        return message.screen == "CARD_REWARD" and message.state["floor"] > 0
    tiers = [RELICS[r["id"]].tier for r in message.state["relics"] if r["id"] in RELICS]
    return any(tier in ("common", "uncommon", "rare") for tier in tiers)
