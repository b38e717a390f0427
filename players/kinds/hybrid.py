"""`kind = "hybrid"`: a Spire player that hands each context to another player."""

from dataclasses import asdict, replace
from typing import Final

from players.base import AnyPlayer
from players.entrant import Definition, Entrant, fingerprint
from players.kinds import Lookup, make_player
from players.spire.routing import Router
from players.support import common_support
from rulesets.errors import InputError, OtherGameError
from rulesets.settings import Setting, settle
from rulesets.spire.view import CONTEXTS

_RULESET: Final = "spire"
SETTINGS: Final = (
    Setting("default", str, "the player for every context that names no other", required=True),
    *[Setting(context, str, f"the player for {context} decisions") for context in CONTEXTS],
)


def prepare(definition: Definition, roster: Lookup) -> Entrant:
    if roster.ruleset != _RULESET:
        raise OtherGameError(f"a hybrid plays {_RULESET}, not {roster.ruleset}")
    names = settle(SETTINGS, definition.table, "key")
    named = {key: _part(roster, key, name) for key, name in names.items()}
    by_context = {context: named.get(context, named["default"]) for context in CONTEXTS}
    # A player with several contexts is one part, so that it has one memory.
    parts = {part.identity: part for part in by_context.values()}
    places = {context: list(parts).index(part.identity) for context, part in by_context.items()}
    # Renaming a bot changes nothing, but a person is known only by name.
    digests = [part.identity if part.is_person else part.fingerprint for part in parts.values()]
    costly = [part for part in parts.values() if part.is_costly]
    return Entrant(
        definition.name,
        "hybrid",
        {"parts": [asdict(part) for part in parts.values()], "contexts": places},
        fingerprint(digests, places),
        is_person=any(part.is_person for part in parts.values()),
        is_costly=bool(costly),
        concurrency=min([part.concurrency for part in costly], default=1),
        is_outside=any(part.is_outside for part in parts.values()),
        support=common_support(list(parts.values()), _RULESET),
    )


def _part(roster: Lookup, key: str, name: str) -> Entrant:
    try:
        return roster.entrant(name)
    except InputError as error:
        raise InputError(f"{key}: {error}") from error


def with_only_models(entrant: Entrant, stand_in: Entrant) -> Entrant:
    """The same hybrid, with `stand_in` for every part that is not an LLM player."""
    parts = [Entrant(**part) for part in entrant.settings["parts"]]
    for place, part in enumerate(parts):
        if part.kind != "llm":
            nested = part.kind == "hybrid"
            parts[place] = with_only_models(part, stand_in) if nested else stand_in
    settings = {**entrant.settings, "parts": [asdict(part) for part in parts]}
    return replace(entrant, settings=settings, is_outside=False, is_person=False)


def make(entrant: Entrant, ruleset: str) -> AnyPlayer:
    parts = [make_player(Entrant(**part), ruleset) for part in entrant.settings["parts"]]
    places = entrant.settings["contexts"]
    return Router(parts[0], {context: parts[place] for context, place in places.items()})
