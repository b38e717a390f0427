"""A challenge as a short text, such as SPIRE-3H7K-….

After the game's name comes one number, in Crockford's base 32. Its bits are a 1, some small numbers
in Elias's gamma code, a digest, the seed and a check. Options, their choices and built-ins go by
their places in the game's lists, so no code can name anything else.
"""

import re
import unicodedata
from collections.abc import Iterator
from textwrap import wrap
from typing import Any, Final

from players.entrant import fingerprint
from players.kinds.builtin import builtins_of, former_holder
from rulesets import get_ruleset
from rulesets.errors import InputError
from rulesets.game import AnyRuleset
from rulesets.plugins import installed_names
from rulesets.rng import derive
from rulesets.settings import Setting
from tourney.results.challenges.challenge import Challenge

LONGEST_TEXT: Final = 400  # enough for a whole line that was shared
_FORMAT: Final = 0
_DIGITS: Final = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES: Final = str.maketrans("OIL", "011")
_GROUP: Final = 4
_DIGEST_BITS: Final = 10
_CHECK_BITS: Final = 15
# A prime, so that the check fails for any one wrong character, and for any two that are swapped.
MODULUS: Final = 32749
_SEED_SPAN: Final = 1 << 64
_SHORTEST_UNNAMED: Final = 20
_OTHER_RELEASE: Final = (
    "this code comes from a release of tourney with other options or built-in players, so it cannot"
    " give the same game here; you both need the same release"
)


def code_of(challenge: Challenge) -> str:
    rules, builtins = challenge.rules, list(builtins_of(challenge.ruleset))
    options = [
        (place, _option_number(each, challenge.options[each.name]))
        for place, each in enumerate(rules.options)
        if each.name in challenge.own_options
    ]
    numbers = [_FORMAT, rules.version_for(challenge.options), challenge.seat]
    numbers += [len(options), *(number for option in options for number in option)]
    numbers += [len(challenge.rivals), *map(builtins.index, challenge.rivals)]
    bits = "1" + "".join(map(_gamma, numbers))
    bits += f"{_digest(challenge):0{_DIGEST_BITS}b}{challenge.seed % _SEED_SPAN:b}"
    number = int(bits, 2) << _CHECK_BITS
    number += (_remainder(rules.name) - number) % MODULUS
    digits = [_DIGITS[number >> at & 31] for at in reversed(range(0, number.bit_length(), 5))]
    return "-".join([rules.name.upper(), *wrap("".join(digits), _GROUP)])


def looks_like_code(text: str) -> bool:
    """As against the name of a game, which may be misspelt."""
    letters = _letters(text)
    named = [len(letters) - len(_letters(game)) for game in _games_named(letters)]
    return min(named) >= _GROUP if named else len(letters) >= _SHORTEST_UNNAMED


def read_code(text: str) -> Challenge:
    """Case, spaces and dashes make no difference, nor does the rest of a line that was shared."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"that is no challenge code: it has over {LONGEST_TEXT} characters")
    letters = _letters(text)
    if not (games := _games_named(letters)):
        names = " or ".join(each.upper() for each in installed_names())
        raise InputError(f"that is no challenge code for a game here: a code begins with {names}")
    for game in games:
        digits = letters.removeprefix(_letters(game)).translate(_LOOKALIKES)
        if set(digits) <= set(_DIGITS):
            number = sum(_DIGITS.index(each) << 5 * at for at, each in enumerate(digits[::-1]))
            if number >> _CHECK_BITS and number % MODULUS == _remainder(game):
                return _unpacked(get_ruleset(game), iter(f"{number >> _CHECK_BITS:b}"[1:]))
    raise InputError(
        "this code has a typo or is cut short; check it against the original,"
        " with no words after it"
    )


def _unpacked(rules: AnyRuleset, bits: Iterator[str]) -> Challenge:
    def take(count: int) -> str:
        return "".join([next(bits) for _ in range(count)])

    def number() -> int:
        zeros = 0
        while take(1) == "0":
            zeros += 1
        return int("1" + take(zeros), 2) - 1

    try:
        is_readable, version, seat = number() == _FORMAT, number(), number()
        given = {}
        for _ in range(number()):
            setting = rules.options[number()]
            given[setting.name] = _option_value(setting, number())
        options, builtins = rules.settle_options(given), list(builtins_of(rules.name))
        rivals = tuple([builtins[number()] for _ in range(number())])
        digest, seed = int(take(_DIGEST_BITS), 2), int("".join(bits), 2)
    except (StopIteration, LookupError, ValueError):
        raise InputError(_OTHER_RELEASE) from None
    if is_readable and version != (ours := rules.version_for(options)):
        who = "you need" if version > ours else "its maker needs"
        raise InputError(
            f"this code is for version {version} of the rules of {rules.title}, and this release"
            f" plays version {ours}; {who} a later release of tourney for the same game"
        )
    seed = rules.seed_format(options).from_bits(seed)
    challenge = Challenge(rules.name, options, seed, rivals, seat)
    seats = len(set(rivals)) + 1 if rules.is_race else rules.seats
    is_seated = len(rivals) + 1 == seats and seat < rules.seats
    former = challenge._replace(rivals=tuple(former_holder(rules.name, each) for each in rivals))
    for each in (challenge, former):
        if is_readable and is_seated and digest == _digest(each):
            return each
    raise InputError(_OTHER_RELEASE)


def _digest(challenge: Challenge) -> int:
    """Of what the places stood for. Only at a table does a rival's version change the game."""
    versions = [] if challenge.rules.is_race else [each.fingerprint for each in challenge.entrants]
    names = [builtins_of(challenge.ruleset)[each].formerly or each for each in challenge.rivals]
    meaning = fingerprint(challenge.own_options, names, versions)
    return int(meaning, 16) % (1 << _DIGEST_BITS)


def _option_number(setting: Setting, value: Any) -> int:
    if setting.choices:
        return setting.choices.index(value)
    if setting.type not in (int, bool) or value < int(setting.low or 0):
        raise InputError(f"a code cannot hold the option {setting.name}={value}")
    return int(value) - int(setting.low or 0)


def _option_value(setting: Setting, number: int) -> Any:
    if setting.choices:
        return setting.choices[number]
    return bool(number) if setting.type is bool else number + int(setting.low or 0)


def _gamma(number: int) -> str:
    bits = f"{number + 1:b}"
    return "0" * (len(bits) - 1) + bits


def _remainder(game: str) -> int:
    return derive(0, "code", game) % MODULUS


def _letters(text: str) -> str:
    after_command = re.split(r"TOURNEY\s+PLAY\s", unicodedata.normalize("NFKC", text).upper())[-1]
    return "".join(filter(str.isalnum, after_command))


def _games_named(letters: str) -> list[str]:
    return [game for game in installed_names() if letters.startswith(_letters(game))]
