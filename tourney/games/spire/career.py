"""A person's runs, for their profile, and the Ascension that they have come to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, Final

from rulesets.game import Options
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.notes import name_of
from tourney.display.blocks import Table
from tourney.games.spire.floors import floors_of
from tourney.results.career.base import Career, Level, Panel, best
from tourney.results.replay.frames import Frame
from tourney.store import Store, people
from tourney.store.people import Played
from tourney.util.text import counted

_TOP_ASCENSION: Final = 20
_FULL_RUN: Final = 3  # acts
_MOST_ROWS: Final = 6
_PICKED_RARITIES: Final = ("common", "uncommon", "rare")


class SpireCareer(Career):
    def level_of(self, game: Played) -> str:
        acts = game.pool.options["acts"]
        short = f", {counted(acts, 'act')}" * (acts < _FULL_RUN)
        return f"{_name(game)} A{_ascension(game)}{short}"

    def outcome(self, game: Played) -> str:
        run = _run(game)
        if run["result"] == "died":
            return f"floor {run['floor']} · killed by {_killer(game)}"
        return f"floor {run['floor']} · " + (
            f"won with {run['hp']} HP" if self.is_win(game) else "gave up"
        )

    def bests(self, games: Sequence[Played]) -> Iterator[tuple[str, str]]:
        yield "Highest floor", best(games, lambda each: _run(each)["floor"])
        yield "Highest score", best(games, lambda each: _run(each).get("score") or 0)
        if wins := self._full_wins(games):
            yield "Highest Ascension won", best(wins, _ascension)

    def panels(self, games: Sequence[Played]) -> Iterator[Panel]:
        ordered = sorted(games, key=_difficulty)
        yield Panel("Wins by character", self.win_rates("character", ordered, _name))
        if killers := Counter(_killer(each) for each in games if _run(each)["result"] == "died"):
            rows = [
                [name, f"{times:,}", f"{times / killers.total():.0%}"]
                for name, times in killers.most_common(_MOST_ROWS)
            ]
            yield Panel("What killed you", Table(["killer", ">deaths", ">share"], rows))
        if rows := _favourite_cards(games):
            yield Panel(
                "Cards that you pick and keep", Table(["card", ">runs", ">mean floor"], rows)
            )
        yield Panel("Wins by Ascension", self.win_rates("level", ordered, self.level_of))

    def account(self, game: Played, frames: Sequence[Frame]) -> Iterator[tuple[str, str]]:
        run = _run(game)
        yield f"Final deck of {len(run['deck'])}", _counted(map(_card_name, run["deck"]))
        yield "Relics", _counted(map(name_of, run["relics"]))
        yield from super().account(game, frames)
        lines = [
            f"{floor.number:>2}  {floor.name or floor.room}: {', '.join(floor.choices)}"
            for floor in floors_of(frames)
            if floor.choices
        ]
        if lines:
            yield "Your picks, by floor", "\n".join(lines)

    def progress(self, position: Any) -> str:
        """A position leaves out the fields that have their defaults."""
        name = CHARACTERS[position.get("character", IRONCLAD)].name
        return f"{name}, floor {position.get('floor', 0)}, {position['hp']} HP"

    def quick(self, store: Store, name: str) -> Level:
        """The character last chosen, one Ascension above its highest win."""
        games = people.played(store, name, self.rules.name, details=False)
        # A daily has the game's luck, and a character that the person did not choose.
        usual = self.rules.settle_options({})["luck"]
        chosen = [_character(each) for each in games if each.pool.options["luck"] == usual]
        character = chosen[-1] if chosen else IRONCLAD
        won = [_ascension(each) for each in self._full_wins(games) if _character(each) == character]
        ascension = min(max(won, default=-1) + 1, _TOP_ASCENSION)
        title = f"{CHARACTERS[character].name}, Ascension {ascension}"
        return Level(title, {"character": character, "ascension": ascension})

    def after_a_win(self, options: Options, rivals: Sequence[str]) -> Level | None:
        ascension = options["ascension"] + 1
        if ascension > _TOP_ASCENSION:
            return None
        return Level(f"Ascension {ascension}", {**options, "ascension": ascension})

    def _full_wins(self, games: Sequence[Played]) -> list[Played]:
        return [g for g in games if self.is_win(g) and g.pool.options["acts"] >= _FULL_RUN]


def _run(game: Played) -> Mapping[str, Any]:
    return game.matches[0].details or {}


def _character(game: Played) -> str:
    return str(game.pool.options["character"])


def _name(game: Played) -> str:
    return CHARACTERS[_character(game)].name


def _ascension(game: Played) -> int:
    return int(game.pool.options["ascension"])


def _difficulty(game: Played) -> tuple[int, int, int]:
    return [*CHARACTERS].index(_character(game)), game.pool.options["acts"], _ascension(game)


def _killer(game: Played) -> str:
    # The real game does not always say.
    return name_of(_run(game)["killed_by"] or "something unknown")


def _card_name(card: str) -> str:
    id, plus, upgrades = card.partition("+")
    return name_of(id) + plus + upgrades * (upgrades != "1")


def _counted(names: Iterable[str]) -> str:
    copies = sorted(Counter(names).items())
    return ", ".join(f"{times}×" * (times > 1) + name for name, times in copies) or "none"


def _favourite_cards(games: Sequence[Played]) -> list[list[str]]:
    """Those in the most final decks, each with the mean floor that those runs reached."""
    floors = defaultdict(list)
    for run in map(_run, games):
        for id in sorted({card.partition("+")[0] for card in run["deck"]}):
            if id in CARDS and CARDS[id].rarity in _PICKED_RARITIES:
                floors[id].append(run["floor"])
    ranked = sorted(floors.items(), key=lambda each: -len(each[1]))[:_MOST_ROWS]
    return [[name_of(id), f"{len(own):,}", f"{fmean(own):.0f}"] for id, own in ranked]
