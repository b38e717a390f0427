"""Slay the Spire as the host sees it."""

from typing import Any, Final

from rulesets.game import Options, Ruleset, Scoring
from rulesets.override import override
from rulesets.rng import Rng
from rulesets.seeds import NUMBERS, SeedFormat
from rulesets.settings import Setting
from rulesets.spire.actions import Move, parse_move
from rulesets.spire.characters.base import CHARACTERS, IRONCLAD
from rulesets.spire.fight_setup import is_setup, open_setup, setup_from_json
from rulesets.spire.luck.profile import GAME, INDEPENDENT, LUCKS
from rulesets.spire.profile_start import is_profile_start, profile_start_from_json
from rulesets.spire.run.game import Spire
from rulesets.spire.run.log import LOG_FORMAT, read_log, state_changes, view_to_json
from rulesets.spire.run.positions import check_encounter, open_view, under_todays_rules
from rulesets.spire.run.sampling import sample_run
from rulesets.spire.run.travel import new_run
from rulesets.spire.run.view_reading import read_view
from rulesets.spire.seeds import GAME_SEEDS
from rulesets.spire.view import View

_OPTIONS: Final = (
    Setting("ascension", int, "the difficulty level", default=0, low=0, high=20),
    Setting("acts", int, "acts to play; 4 adds the keys and the Heart", default=3, low=1, high=4),
    Setting(
        "luck",
        str,
        "with game, a seed gives the real game's run",
        INDEPENDENT,
        choices=LUCKS,
        is_quiet=True,
    ),
    Setting(
        "character",
        str,
        "who climbs",
        IRONCLAD,
        choices=tuple(CHARACTERS),
        is_quiet=True,
        declared_as="characters",
    ),
)
_WINNING_FLOOR_BY_ACTS: Final = {1: 17, 2: 34, 3: 51, 4: 56}
# This is the usual range. `Spire.score_range` has that of a given fight.
_FIGHT_SCORING: Final = Scoring("HP lost", 0, 80, 1.0, 0.02, least_is_best=True, defeats="deaths")


class SpireRuleset(Ruleset[View, Move]):
    @override
    def score_range(self, options: Options) -> tuple[int, int]:
        acts: int = options["acts"]
        has_second_boss = options["ascension"] == 20 and acts >= 3
        return 0, _WINNING_FLOOR_BY_ACTS[acts] + int(has_second_boss)

    @override
    def seed_format(self, options: Options, is_real: bool = False) -> SeedFormat:
        return GAME_SEEDS if is_real or options.get("luck") == GAME else NUMBERS

    @override
    def scoring(self, options: Options, until: str = "") -> Scoring:
        return _FIGHT_SCORING if until else super().scoring(options)

    @override
    def new_game(self, options: Options, seed: int, logging: bool = True) -> Spire:
        luck, character = options.get("luck", INDEPENDENT), options.get("character", IRONCLAD)
        ascension, acts = options["ascension"], options["acts"]
        game = Spire(new_run(ascension, acts, seed, logging, luck, character=character))
        game.advance()
        return game

    @override
    def sample(self, view: View, rng: Rng) -> Spire:
        check_encounter(view)
        game = Spire(sample_run(view, rng))
        game.offer_actions()
        return game

    @override
    def parse_action(self, text: str) -> Move:
        return parse_move(text)

    @override
    def logged_state(self, log: Any, log_format: int) -> Any:
        steps = read_log(log)
        views: list[View | None] = [None, *[step.view for step in steps]]
        return [
            (step.action, state_changes(views[index], step.view, log_format))
            for index, step in enumerate(steps)
        ]

    @override
    def position_of(self, view: View) -> Any:
        return view_to_json(view)

    @override
    def options_at(self, position: Any) -> Options:
        if is_profile_start(position):
            start = profile_start_from_json(position)
            return {
                "ascension": start.ascension,
                "acts": start.acts,
                "luck": GAME,
                "character": start.character,
            }
        if is_setup(position):
            setup = setup_from_json(position)
            return {"ascension": setup.ascension, "luck": INDEPENDENT, "character": setup.character}
        view = read_view(position)
        return {
            "ascension": view.ascension,
            "acts": view.acts,
            "luck": INDEPENDENT,
            "character": view.character,
        }

    @override
    def is_beginning(self, position: Any) -> bool:
        return is_profile_start(position)

    @override
    def game_from(self, position: Any, seed: int) -> Spire:
        if is_profile_start(position):
            start = profile_start_from_json(position)
            game = Spire(
                new_run(
                    start.ascension, start.acts, seed, True, GAME, start.profile, start.character
                )
            )
        elif is_setup(position):
            game = Spire(open_setup(setup_from_json(position), seed))
        else:
            return open_view(read_view(position), seed)
        game.advance()
        return game

    @override
    def check(self, view: View) -> None:
        open_view(read_view(view), 0)

    @override
    def under_todays_rules(self, position: Any) -> Any:
        if is_setup(position) or is_profile_start(position):
            return position
        return view_to_json(under_todays_rules(read_view(position)))


RULESET: Final = SpireRuleset(
    name="spire",
    title="Spire",
    version=2,
    seats=1,
    score_name="floor",
    options=_OPTIONS,
    margin=1.0,
    least_dispersion=0.04,
    log_format=LOG_FORMAT,
    revisions={("character", id): each.revision for id, each in CHARACTERS.items()},
    early_ends=("fight",),
)
