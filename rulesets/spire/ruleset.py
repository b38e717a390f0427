"""Slay the Spire as the host sees it."""

from typing import Final

from rulesets.game import Options, Ruleset
from rulesets.rng import Rng
from rulesets.settings import Setting
from rulesets.spire.actions import Move, parse_move
from rulesets.spire.run.game import Spire
from rulesets.spire.run.sampling import sample_run
from rulesets.spire.run.travel import new_run
from rulesets.spire.view import View

_OPTIONS: Final = (
    Setting("ascension", int, "the difficulty level", default=0, low=0, high=20),
    Setting("acts", int, "acts to play; 4 adds the keys and the Heart", default=3, low=1, high=4),
)


class SpireRuleset(Ruleset[View, Move]):
    def new_game(self, options: Options, seed: int, logging: bool = True) -> Spire:
        game = Spire(new_run(options["ascension"], options["acts"], seed, logging))
        game.advance()
        return game

    def sample(self, view: View, rng: Rng) -> Spire:
        game = Spire(sample_run(view, rng))
        game.offer_actions()
        return game

    def parse_action(self, text: str) -> Move:
        return parse_move(text)


RULESET: Final = SpireRuleset(
    name="spire", title="Spire", version=1, seats=1, score_name="floor", options=_OPTIONS
)
