"""Finding a card, a relic, a potion or an encounter by its name, as people type it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Final

from rulesets.errors import InputError, name_key, pick
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.characters.owners import found_by

_LONGEST_NAME: Final = 100
_MOST_LISTED: Final = 6
_NUMBERS: Final = {"one": "1", "two": "2", "three": "3", "four": "4"}
_FILLERS: Final = ("the", "and", "of", "a")


def letters(name: str) -> str:
    """What is left of a name without case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", name_key(name))


def _words(name: str) -> list[str]:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", name_key(name)))
    return [_NUMBERS.get(word, word) for word in words if word not in _FILLERS]


def _singular(word: str) -> str:
    """Not always a word, but the same for both "strike" and "strikes", or "bash" and "bashes"."""
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|(?<!s)s$", "", re.sub("ies$", "y", word))


class Names:
    """For each id, the name that is shown and then any others that it goes by.

    Where a name could mean several things, those of other characters give way.
    """

    def __init__(
        self, what: str, spellings: Mapping[str, Sequence[str]], character: str = IRONCLAD
    ) -> None:
        self._own = found_by(character, spellings)
        self.what = what
        self.shown = {id: names[0] for id, names in spellings.items()}
        self._spellings = [(id, name) for id, names in spellings.items() for name in names]
        # An id comes before another thing's name that is spelt like it.
        self._by_letters = {letters(name): id for id, name in self._spellings}
        self._by_letters.update(
            {letters(name): id for id, name in self._spellings if id in self._own}
        )
        self._by_letters.update({letters(id): id for id in spellings})

    def exact(self, given: str) -> str | None:
        """The id of what has that whole name or id, whatever its case, spacing and punctuation."""
        return self._by_letters.get(letters(given))

    def find(self, given: str) -> str:
        """The same, but a plural will do, as will words that only one name has: "nob".

        Raises `InputError` with the nearest name, or with those that the words could mean.
        """
        if found := self.exact(given):
            return found
        meant = self._with_words(_words(given)) if len(given) <= _LONGEST_NAME else []
        meant = [id for id in meant if id in self._own] or meant
        if len(meant) > 1:
            listed = [self.shown[id] for id in meant[:_MOST_LISTED]]
            more = f" and {len(meant) - len(listed)} more" if len(meant) > len(listed) else ""
            raise InputError(f"the {self.what} {given!r} could be {', '.join(listed)}{more}")
        return meant[0] if meant else self.nearest(given)

    def nearest(self, given: str) -> str:
        """Raises `UnknownNameError` with the nearest name, unless `given` is one that is shown."""
        by_name = {name: id for id, name in self.shown.items()}
        by_name.update({self.shown[id]: id for id in self._own})
        return by_name[pick(self.what, given, by_name)]

    def _with_words(self, words: list[str]) -> list[str]:
        """Names with just those words; else those that have them as typed; else in any number."""
        typed, stems = set(words), {_singular(word) for word in words}
        whole, as_typed, stemmed = [], [], []
        for id, name in self._spellings if words else []:
            own = set(_words(name))
            own_stems = {_singular(word) for word in own}
            if stems == own_stems:
                whole.append(id)
            elif typed <= own:
                as_typed.append(id)
            elif stems <= own_stems:
                stemmed.append(id)
        return list(dict.fromkeys(whole or as_typed or stemmed))


def names_in(what: str, registry: Mapping[str, Any], character: str = IRONCLAD) -> Names:
    """Of a table of definitions, each of which has a `name`."""
    return Names(what, {id: (kind.name,) for id, kind in registry.items()}, character)
