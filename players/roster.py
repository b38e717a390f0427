"""Turn what follows `-p` into an entrant: a defined name, a built-in, a person or a file."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Final, Protocol

from players.entrant import PREVIOUS, Definition, Entrant, clean_name, rated_name, split_version
from players.files.user_files import portable_path
from players.kinds import KIND_NAMES, get_kind
from players.kinds.builtin import builtins_of
from players.secrets.settings import refuse_secrets
from rulesets import ruleset_names
from rulesets.errors import InputError, OtherGameError, PluginError, name_key, pick
from rulesets.settings import Setting, settle_one

HUMAN: Final = "human"
MAX_NESTING: Final = 4
CHECKPOINT_SUFFIXES: Final = (".safetensors", ".hd5", ".h5", ".hdf5")

_KIND: Final = Setting(
    "kind", str, f"one of {', '.join(KIND_NAMES)}", required=True, choices=KIND_NAMES
)


class Stored(Protocol):
    """The players that earlier tournaments have kept."""

    def version(self, roster: "Roster", name: str, version: str) -> Entrant:
        """Given the two halves of `NAME #VERSION`."""

    def names(self, ruleset: str) -> Collection[str]:
        """Of those that were defined for a tournament."""

    def definition(self, ruleset: str, name: str) -> Definition | None:
        """One of those, as it last played."""


def is_checkpoint_path(given: str) -> bool:
    return Path(given.strip()).suffix.lower() in CHECKPOINT_SUFFIXES


class Roster:
    """The players that can be named for one ruleset. A later definition hides an earlier one."""

    def __init__(
        self,
        ruleset: str,
        definitions: Iterable[Definition] = (),
        file: Path | None = None,
        *,
        counts_found_files: bool = True,
        is_guess: bool = False,
        stored: Stored | None = None,
    ) -> None:
        """`file` is where the names stand, for paths among them to be relative to.

        Without `counts_found_files`, a bot has the fingerprint that release 0.1.0 stored for it.
        `is_guess` says that the user named no game, so a misspelt name may be that of any game.
        """
        self.counts_found_files = counts_found_files
        self.ruleset = ruleset
        self._file = file
        self._stored = stored
        self._is_guess = is_guess
        self._definitions = {name_key(each.name): each for each in definitions}
        # Every definition that an entrant has needed, which is what a resume needs again.
        self.used: dict[str, Definition] = {}
        # What those gave. Only one definition of a name is kept, so namesakes must play alike.
        self.named: list[Entrant] = []
        # The players being checked, each of which is made from the next.
        self._preparing: list[Definition] = []

    def _names_in(self, ruleset: str) -> list[str]:
        names = (*builtins_of(ruleset), *[each.name for each in self._definitions.values()], HUMAN)
        earlier = self._stored.names(ruleset) if self._stored else ()
        return list({name_key(name): name for name in (*earlier, *names)}.values())

    def pick(self, what: str, given: str, names_in: Callable[[str], Collection[str]]) -> str:
        """The name that `given` spells, among those that `names_in` gives for this game."""
        choices = list(names_in(self.ruleset))
        if name_key(given) not in map(name_key, choices):
            for other in ruleset_names():
                with suppress(PluginError):
                    if name_key(given) in map(name_key, names_in(other)):
                        raise OtherGameError(f"{given!r} plays {other}, not {self.ruleset}")
                    if self._is_guess:
                        choices += names_in(other)
        return pick(what, given, choices)

    def entrant(self, given: str) -> Entrant:
        wholes = [each.name for each in self._preparing]
        if name_key(given) in map(name_key, wholes):
            circle = " uses ".join(repr(name) for name in (*wholes, given))
            raise InputError(f"a player cannot be a part of itself: {circle}")
        if len(wholes) > MAX_NESTING:
            raise InputError(f"hybrids are nested more than {MAX_NESTING} deep")
        if wholes:  # the whole has shown which game is meant
            self._is_guess = False
        if version := self._stored_version(given):
            return version
        definition = self._find(given)
        entrant = self.prepare(definition)
        # A part given as a path or as human:NAME is found that way again, and takes no name.
        if not wholes or name_key(given) == name_key(definition.name):
            self.used[name_key(definition.name)] = definition
            self.named.append(entrant)
        for part in definition.parts:
            self.used[name_key(part.name)] = part
            self.named.append(self.prepare(part))
        return entrant

    def members(self, given: str) -> list[str]:
        """The names that `given` stands for, which is itself unless it is a sweep's.

        Those are its members that play this game, and only one of any that would play it alike.
        """
        sweep = self._definitions.get(name_key(given))
        if sweep is None or not sweep.members:
            return [given]
        found: list[Entrant] = []
        refusals = []
        for name in sweep.members:
            try:
                member = self.look_up(name)
            except OtherGameError as error:
                refusals.append(error)
                continue
            if all(member.settings != each.settings for each in found):
                found.append(member)
        if not found:
            raise refusals[0]
        return [each.name for each in found]

    def look_up(self, given: str) -> Entrant:
        """Today's player of that name, which is not counted as used."""
        return self.prepare(self._find(given))

    def _stored_version(self, given: str) -> Entrant | None:
        name, version = split_version(given)
        is_plain = name_key(given) in self._definitions or rated_name(given) != given
        if version is None or self._stored is None or is_plain or is_checkpoint_path(given):
            return None
        if name_key(given) in map(name_key, self._stored.names(self.ruleset)):
            return None
        if version == PREVIOUS and self._preparing:
            raise InputError(f"#{PREVIOUS} changes its meaning, so name a part by its fingerprint")
        return self._stored.version(self, name, version)

    def prepare(self, definition: Definition) -> Entrant:
        """Check a definition, and say in any error whose it is and where."""
        if definition.entrant:
            return definition.entrant
        name = clean_name(definition.name)
        self._preparing.append(Definition(name, definition.table, definition.file))
        try:
            if not definition.is_stored:
                refuse_secrets(definition.table)
            if definition.fault:
                raise InputError(definition.fault)
            if members := definition.members:
                raise InputError(
                    f"it is a sweep, and one player is needed here, such as {members[0]!r}"
                )
            kind, table = settle_one(_KIND, definition.table)
            return get_kind(kind).prepare(replace(definition, name=name, table=table), self)
        except InputError as error:
            place = f"{definition.file}: " if definition.file else ""
            # A part's error has already named the file.
            cause = str(error).replace(place, "", 1)
            kind_of_error = OtherGameError if isinstance(error, OtherGameError) else InputError
            raise kind_of_error(f"{place}player {name!r}: {cause}") from error
        finally:
            self._preparing.pop()

    def _find(self, given: str) -> Definition:
        if name_key(given) in self._definitions:
            return self._definitions[name_key(given)]
        prefix, colon, person = given.partition(":")
        if name_key(prefix) == HUMAN:
            return Definition(clean_name(person) if colon else HUMAN, {"kind": HUMAN})
        if is_checkpoint_path(given):
            path = portable_path(given.strip())
            file = self._preparing[-1].file if self._preparing else self._file
            located = Definition(path.stem, {}, file).locate(str(path))
            return Definition(path.stem, {"kind": "checkpoint", "path": str(located)})
        name = {name_key(each): each for each in builtins_of(self.ruleset)}.get(name_key(given))
        if not name and self._stored and (earlier := self._stored.definition(self.ruleset, given)):
            return earlier
        name = name or self.pick("player", given, self._names_in)
        return Definition(name, {"kind": "builtin", "player": name})
