"""The command stage's parser: from a reply in plain language to the one action that it ends on.

It never guesses. What it cannot read goes to a model or is asked again.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Final, NamedTuple, TypeAlias

from players.base import FaultError
from players.llm.choices import ILLEGAL, UNREADABLE, label_of, marked_answer, undecorated
from players.spire.llm.names import CardNames
from players.spire.llm.orders import Order, is_scrying, monsters_of, order_of, title_of
from rulesets.errors import UnreadableActionError
from rulesets.spire.actions import CHOOSE, DONE, END_TURN, NONE, PLAY, USE_POTION, Move, parse_move
from rulesets.spire.characters.owners import found_by
from rulesets.spire.monsters.base import MONSTERS
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.relics.base import RELICS
from rulesets.spire.view import View

Words: TypeAlias = tuple[str, ...]

_WORD: Final = re.compile(r"[^\W_]+(?:\+\d*)?")
_FILLERS: Final = frozenset(("the", "a", "an", "my", "your", "card", "in", "room", "site", "now"))
_AIMING: Final = frozenset(("on", "at", "against", "targeting"))
_LEAD_IN: Final = re.compile(
    r"[\s>•-]*(?:(?:so|thus|therefore),? )?(?:(?:action|move|decision): )?"
    r"(?:(?:(?:I|you|we)(?: will|['’]ll)?|let['’]s) (?:(?:choose|want|decide) to )?)?",
    re.IGNORECASE,
)
_LABEL: Final = re.compile(r"\[ ?([A-Za-z]{1,2}) ?\][.:]?|\(?([A-Z]{1,2})(?:[.):](?=\s|$)|$)")
_SENTENCE_END: Final = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_LIST_ITEM: Final = re.compile(r"\s*(?:[-•]|\d+[.)]|\[[A-Z]{1,2}\]|[A-Z][.)])\s")
_ASIDE: Final = re.compile(r"[.,;:!]\s|\s(?:[-–—(]|(?:because|since|to|for)\b)|\n")
_SECOND_THOUGHT: Final = re.compile(
    r"\b(?:no|not|never|but|or|wait|instead|actually|rather|if|unless|would)\b|n['’]t\b|\?|\[",
    re.IGNORECASE,
)
_OTHER_VERBS: Final = {
    PLAY: ("", "use", "cast"),
    USE_POTION: ("", "drink", "throw", "play"),
    CHOOSE: ("", "choose", "pick", "select", "take"),
}
_SYNONYMS: Final = {
    END_TURN: ("end", "pass"),
    DONE: ("leave", "leave shop", "skip", "move on", "proceed", "continue"),
}
_KEEPING: Final = (
    "keep",
    "keep all",
    "keep them",
    "keep the rest",
    "discard nothing",
    "discard none",
)
# Cards whose names are also events' options.
_ALSO_OPTIONS: Final = ("Pray",)
_VERBS: Final = ("play", "use", "cast", "drink", "throw", "discard", "take", "buy", "pick")
_LONGEST_ANSWER: Final = 400
_LONGEST_QUOTE: Final = 60


class UnparsedError(FaultError):
    """The words may mean an action, in a way that only a model could tell."""


class Answer(NamedTuple):
    """What follows the last `Answer:`, or else the reply's last sentence."""

    text: str
    # Without `Answer:`, the line that ends on that sentence. A listed action may have several.
    line: str = ""


def final_words(reply: str) -> Answer:
    """Raises `FaultError` for a reply that ends on no one thing."""
    text = undecorated(reply)
    marked = marked_answer(text)
    *earlier, last = [line for line in text.splitlines() if line.strip()] or [""]
    if marked is not None:
        answer = Answer(marked)
    elif earlier and _LIST_ITEM.match(last) and _LIST_ITEM.match(earlier[-1]):
        raise FaultError(UNREADABLE, "the reply ends on a list")
    else:
        answer = Answer(_SENTENCE_END.split(last.strip())[-1], last.strip())
    if not answer.text or len(answer.text) > _LONGEST_ANSWER:
        raise FaultError(UNREADABLE, 'the reply does not end on "Answer: " and one action')
    return answer


class Commands:
    """The actions of one decision, in the order listed."""

    def __init__(self, view: View, orders: Sequence[Order], names: CardNames) -> None:
        self.orders = orders
        self._view = view
        self._names = names
        self._listed = {_words(order.phrase): order for order in orders}

    def parse(self, answer: Answer) -> Move:
        """Raises `FaultError`, and `UnparsedError` where a model might do better."""
        for text in filter(None, (answer.line, answer.text)):
            if order := self._exactly(text):
                return order.move
        # Without `Answer:`, an action with more words after it may be one that is being weighed.
        if not answer.line and (order := self._before_an_aside(answer.text)):
            return order.move
        if "?" not in answer.text and self._is_not_offered(_words(_without_lead_in(answer.text))):
            raise _illegal(answer.text)
        raise UnparsedError(UNREADABLE, f"{_quote(answer.text)} is not one of the actions")

    def _exactly(self, text: str) -> Order | None:
        text = _without_lead_in(text)
        if not (label := _LABEL.match(text)):
            return self._named(text)
        labels = [label_of(at) for at in range(len(self.orders))]
        letters, rest = (label[1] or label[2]).upper(), text[label.end() :]
        if letters not in labels:
            raise FaultError(ILLEGAL, f"there is no action [{letters}]")
        order = self.orders[labels.index(letters)]
        meant = self._meanings(rest) if _words(rest) else [order]
        if meant and order not in meant:
            raise FaultError(UNREADABLE, "the letter and the words name different actions")
        return order if meant else None

    def _named(self, text: str) -> Order | None:
        meant = self._meanings(text)
        if len(meant) > 1:
            choices = " or ".join(repr(order.phrase) for order in meant)
            raise FaultError(UNREADABLE, f"{_quote(text)} could mean {choices}")
        return meant[0] if meant else None

    def _meanings(self, text: str) -> list[Order]:
        words = _words(text)
        listed = self._listed.get(words)
        if text.rstrip().endswith("?") and not (listed and listed.phrase.endswith("?")):
            return []
        if listed:
            return [listed]
        return self._looser.get(words) or self._by_text_form(words)

    def _by_text_form(self, words: Words) -> list[Order]:
        """Such as `play 3 at 2`, which may be of a copy that is listed under its twin."""
        text = " ".join(words).replace(" on ", " at ").replace("option ", "")
        for each in (text, f"choose {text}" if words[:1] == ("option",) else ""):
            with suppress(UnreadableActionError):
                move = parse_move(each)
                with suppress(LookupError):
                    twin = self._listed[_words(order_of(self._view, move, self._names).phrase)]
                    if twin.move.kind == move.kind:
                        return [twin]
                raise _illegal(each)
        return []

    def _before_an_aside(self, text: str) -> Order | None:
        """A reason may follow the action, if it takes nothing back and names nothing else."""
        for aside in reversed(list(_ASIDE.finditer(text))):
            remark = text[aside.start() :]
            if _SECOND_THOUGHT.search(remark):
                return None
            if order := self._exactly(text[: aside.start()]):
                own = (order.subject or order.verb, order.target)
                others = {
                    part
                    for each in self.orders
                    for part in (each.subject or each.verb, each.target)
                    if part and part not in own
                }
                said = _words(remark)
                return None if any(_holds(said, _words(each)) for each in others) else order
        return None

    def _is_not_offered(self, words: Words) -> bool:
        """Whether it clearly names a thing of the game, or a target, that no action has."""
        if not words or words[0] not in {*_VERBS, *[order.verb for order in self.orders]}:
            return False
        character = self._view.character
        things = [each.name for each in found_by(character, POTIONS).values()]
        things += [each.name for each in found_by(character, RELICS).values()]
        names = self._names.every() + list(map(self._names.shown, things))
        if self._view.screen == "event":
            names = [name for name in names if name not in _ALSO_OPTIONS]
        said = tuple(word.partition("+")[0] for word in words[1:])
        named = [name for name in map(_words, names) if said[: len(name)] == name]
        if not named:
            return False
        subject = max(named, key=len)
        rest = said[len(subject) :]
        monsters = {("on", *_words(each.name)) for each in MONSTERS.values()}
        if not rest or rest in monsters:
            return True
        return all(_words(order.subject.partition("+")[0]) != subject for order in self.orders)

    @cached_property
    def _looser(self) -> dict[Words, list[Order]]:
        found: dict[Words, list[Order]] = {}
        for order in self.orders:
            verbs = (order.verb, *_OTHER_VERBS.get(order.move.kind, ()))
            parts = product(verbs, self._subjects(order), list(self._targets(order)))
            forms = [*map(" ".join, parts), *_SYNONYMS.get(order.move, ())]
            if order.move is DONE and is_scrying(self._view):
                forms += _KEEPING
            for words in set(map(_words, forms)):
                found.setdefault(words, []).append(order)
        return found

    def _subjects(self, order: Order) -> set[str]:
        view = self._view
        subjects = {order.subject, f"{order.subject} {order.copy}"}
        in_sight = [title_of(each, self._names) for each in view.options]
        in_sight += [self._names.of(card) for card in view.fight.hand] if view.fight else []
        if order.move.kind == CHOOSE and is_scrying(view):
            subjects.add(f"{order.subject} #{order.move.index + 1}")
        unupgraded = order.subject.partition("+")[0]
        if unupgraded not in in_sight:
            subjects.add(unupgraded)
        if order.move.kind == CHOOSE and view.options[order.move.index].kind in ("node", "gold"):
            subjects.update(re.findall(r"column \d|gold|^[a-z ]+(?= in )", order.subject))
        return subjects

    def _targets(self, order: Order) -> Iterator[str]:
        """Naming a target does no harm to a card that takes none."""
        yield ""
        if order.move.kind not in (PLAY, USE_POTION):
            return
        if order.move.target == NONE:
            yield from ("on myself", "on self", "on all enemies")
        for at, monster in enumerate(monsters_of(self._view)):
            if order.move.target in (at, NONE):
                name = MONSTERS[monster.id].name
                sizeless = name.partition(" (")[0]
                yield f"on {at + 1}"
                for each in {name, sizeless, *sizeless.removeprefix("The ").split(), "enemy"}:
                    yield from (f"on {each}", f"on {each} {at + 1}")


def _words(text: str) -> Words:
    found = _WORD.findall(re.sub(r"['’]|\.(?=\S)", "", text.casefold()))
    return tuple("on" if word in _AIMING else word for word in found if word not in _FILLERS)


def _without_lead_in(text: str) -> str:
    return _LEAD_IN.sub("", text, count=1).strip()


def _holds(words: Words, part: Words) -> bool:
    return any(words[at : at + len(part)] == part for at in range(len(words)))


def _quote(text: str) -> str:
    return repr(text[:_LONGEST_QUOTE])


def _illegal(text: str) -> FaultError:
    return FaultError(ILLEGAL, f"{_quote(text)} is not among the actions that you can take now")
