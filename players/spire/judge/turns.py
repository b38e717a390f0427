"""Playing the judged turn in a sampled fight, with no sight of what that sample hides."""

from typing import Final, NamedTuple

from players.spire.baseline import Baseline
from players.spire.baseline.offers import worthiest
from players.spire.judge.looks import key_of, look, luck_drawn
from players.spire.search.openings import potion_price
from players.spire.search.positions import (
    MOST_CARDS_IN_A_TURN,
    is_searched,
    sensible_moves,
)
from players.spire.search.turn import TurnSearch
from rulesets.rng import Rng
from rulesets.spire.actions import END_TURN, Move
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight.state import Fight
from rulesets.spire.view import Option, Relic, View

_NODES_AFTER_LUCK: Final = 50  # since each sample then needs a search of its own
_SAMPLES_TO_FORESEE: Final = 12


class Turn(NamedTuple):
    known: tuple[Move, ...]  # the moves up to the first whose result is a matter of luck
    met_luck: bool
    is_unfinished: bool  # luck came within the turn, and not only after a move that ended it
    fight: Fight  # after the last card or potion


class TurnPlayer:
    """For the turn that a view shows."""

    def __init__(self, view: View) -> None:
        assert view.fight is not None
        self.view = view
        self.number = view.fight.turn
        self.potion_price = potion_price(view, view.fight.room)
        self._plans: dict[tuple[Move, ...], list[Move]] = {}  # by the moves before them
        self._results: dict[tuple[Move, ...], View | None] = {}

    def play(self, sample: Fight, opening: Move, rng: Rng) -> Turn:
        """Each plan is made in other samples, and followed only until it meets luck."""
        fight, plan = sample.clone(), [opening]
        known: tuple[Move, ...] = ()
        met_luck = is_unfinished = False
        while not fight.result and fight.turn == self.number:
            plan = plan or self._plan(fight, None if met_luck else known, rng)
            chosen, *plan = plan
            known = known if met_luck else (*known, chosen)
            if chosen is END_TURN:
                break
            before = luck_drawn(fight)
            fight.apply(chosen)
            if luck_drawn(fight) != before:
                met_luck, plan = met_luck or self._foreseen(known) != self.view_of(fight), []
                is_unfinished = is_unfinished or (met_luck and fight.turn == self.number)
            elif _asks_a_rule(fight) or (plan and plan[0] not in fight.legal_actions()):
                plan = []
        return Turn(known, met_luck, is_unfinished, fight)

    def view_of(self, fight: Fight) -> View:
        hero, asking = fight.hero, fight.pending()
        return self.view._replace(
            screen="fight" if asking is None else "pick",
            hp=hero.hp,
            max_hp=hero.max_hp,
            gold=hero.gold,
            relics=tuple([Relic(*each) for each in hero.relics.items()]),
            potions=tuple(hero.potions),
            options=tuple([Option("card", card=card) for card in asking.cards]) if asking else (),
            fight=fight.view(),
            pick=asking.pick if asking else None,
        )

    def _foreseen(self, moves: tuple[Move, ...]) -> View | None:
        """What they lead to, if no luck shows in that, as when the card drawn is a known one."""
        if moves not in self._results:
            rng = Rng(key_of(self.view, "foreseen"))
            results = (self._result(moves, rng) for _ in range(_SAMPLES_TO_FORESEE))
            first = next(results)
            self._results[moves] = first if all(each == first for each in results) else None
        return self._results[moves]

    def _result(self, moves: tuple[Move, ...], rng: Rng) -> View | None:
        fight = sample_fight(self.view, rng)
        for move in moves:
            if move not in fight.legal_actions():
                return None
            fight.apply(move)
        return self.view_of(fight)

    def _plan(self, fight: Fight, known: tuple[Move, ...] | None, rng: Rng) -> list[Move]:
        """Until luck has played a part, every sample looks alike and so gets the same plan."""
        if known in self._plans:
            return self._plans[known]
        view = self.view_of(fight)
        if _asks_a_rule(fight):
            return [Baseline().choose(view, fight.legal_actions())]
        openings = sensible_moves(fight, True)
        if fight.asking is None and (not openings or fight.cards_played >= MOST_CARDS_IN_A_TURN):
            return [END_TURN]
        if known is None:
            guess = sample_fight(view, rng)
            return _whole(TurnSearch(guess, openings, _NODES_AFTER_LUCK, self.potion_price, True))
        worths, certain = look(view, self.potion_price)
        self._plans[known] = _whole(certain) if certain else [worthiest(worths)]
        return self._plans[known]


def _whole(search: TurnSearch) -> list[Move]:
    return [*search.best_line().moves, END_TURN]


def _asks_a_rule(fight: Fight) -> bool:
    """Whether it waits for a pick that `search` leaves to the baseline."""
    return fight.asking is not None and not is_searched(fight.asking.pick)
