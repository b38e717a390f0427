"""Fights and choices from our players' runs, and which of them become items."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from statistics import fmean
from typing import Any, Final

from players.base import Player
from players.spire.baseline import Baseline
from players.spire.chance import RandomPlayer
from players.spire.search import NODES, Search
from rulesets.errors import InputError
from rulesets.game import Options
from rulesets.rng import derive, stream
from rulesets.seeds import SEED_LIMIT
from rulesets.spire import RULESET
from rulesets.spire.actions import END_TURN, PLAY, Move
from rulesets.spire.cards.base import CARDS
from rulesets.spire.characters.base import IRONCLAD
from rulesets.spire.fight_setup import setup_before
from rulesets.spire.luck.profile import INDEPENDENT
from rulesets.spire.notes import name_of
from rulesets.spire.run.outcomes import LAST_ROOM
from rulesets.spire.run.state import Run
from rulesets.spire.view import View
from tourney.core.start import Start
from tourney.core.suite import Section
from tourney.games.spire.suite import scoring
from tourney.results.bench.design import Candidate, PlayedItem, SuiteDesign, play_leg

FIGHTS: Final = Section(
    "fights", "An item is one whole fight, scored by the HP and potions that it cost and by death."
)
CHOICES: Final = Section(
    "choices",
    "An item is one room outside fights, scored by how baseline then fares to the end of the act.",
)
# Each kind's share of the items, which the acts divide equally. Bosses are few because their
# fights are long and turn on luck, and so tell the least for each decision.
SHARES: Final = {
    FIGHTS.name: {"normal": 0.51, "elite": 0.2, "boss": 0.04},
    CHOICES.name: {"rest": 0.1, "rewards": 0.08, "shop": 0.045, "event": 0.025},
}

# `champion` builds other decks and brings more of them to Act 3, but takes six times as long.
_SOURCES: Final = ("baseline", "baseline", "baseline", "baseline", "champion")
_NORMAL_FIGHTS_PER_ACT: Final = 3  # from one run, which gives one of every other kind
_FIGHT_TRIALS: Final = 4
_CHOICE_TRIALS: Final = 8
# Only one run in so many offers choices, whose trials take far longer than those of fights.
_RUNS_PER_RUN_WITH_CHOICES: Final = 4
_MOST_STALLED_DECISIONS: Final = 45
# With these a player can leave a fight or outlive a death, so the HP lost would mislead.
_ESCAPES: Final = ("SmokeBomb", "FairyPotion", "EntropicBrew", "Lizard Tail")
# Further from the boss, the luck of the way there drowns what one choice does.
_FIRST_ROW_OF_CHOICES: Final = 11


class SpireSuite(SuiteDesign):
    scoring_version = 2
    scoring_players = ("baseline",)
    panel = ("baseline", "champion")
    sections = (FIGHTS, CHOICES)
    size = 480
    # It leaves room for a player that only blocks, which takes the most decisions.
    default_size = 92
    shipped = Path(__file__).with_name("spire.json.gz")

    @property
    def reference(self) -> str:
        return "search"

    def options(self, given: Options) -> Options:
        options = super().options(given)
        if options["luck"] != INDEPENDENT or options["acts"] != 3:
            raise InputError("of a Spire suite's options, only ascension can be changed")
        if options["character"] != IRONCLAD:
            raise InputError(
                "a Spire suite is made from champion's runs, and champion plays only the Ironclad"
            )
        return options

    def propose(self, options: Options, seed: int) -> list[Candidate]:
        rng, run = stream(seed, "candidates"), Start(self.ruleset, options, seed)
        actions = play_leg(run, rng.choice(_SOURCES)).actions.splitlines()
        views = [step.view for step in scoring.opened(run, tuple(actions)).steps]
        found = list(_fights(run, views))
        if seed % _RUNS_PER_RUN_WITH_CHOICES == 0:
            found += _choices(run, views)
        rng.shuffle(found)
        kept = [
            each
            for stratum, own in _by_stratum(found).items()
            for each in own[: _NORMAL_FIGHTS_PER_ACT if stratum.startswith("normal") else 1]
        ]
        # Trials have other luck than the item, or its reference results would be chosen too.
        lead = {FIGHTS.name: _lead_in_fight, CHOICES.name: _lead_by_choice}
        tried = [each._replace(evidence=lead[each.section](each.start)) for each in kept]
        return [each for each in tried if each.evidence is not None]

    def choose(self, candidates: Sequence[Candidate], size: int) -> Sequence[Candidate]:
        """Each place goes to the stratum that is furthest behind its share, while it has any."""
        placed = [
            ((place + 0.5) / SHARES[each.section][stratum.split()[0]], each)
            for stratum, own in _by_stratum(candidates).items()
            for place, each in enumerate(sorted(own, key=attrgetter("evidence"), reverse=True))
        ]
        return [each for _, each in sorted(placed, key=lambda pair: pair[0])[:size]]

    def score(self, played: PlayedItem) -> float:
        start, actions = played.start, tuple(played.actions)
        if played.section == CHOICES.name:
            return scoring.WORST if played.forfeited else scoring.choice_score(start, actions)
        ended = None if played.forfeited else scoring.opened(start, actions)
        return scoring.fight_score(start, ended)


class _Staller(Player[View, Move]):
    """It plays every card but its Attacks, and so makes a fight about as long as it can be."""

    def choose(self, view: View, actions: Sequence[Move]) -> Move:
        hand = view.fight.hand if view.fight else ()
        plays = [e for e in actions if e.kind == PLAY and CARDS[hand[e.index].id].type != "attack"]
        return plays[0] if plays else END_TURN if END_TURN in actions else actions[0]


def _fights(run: Start, views: Sequence[View]) -> Iterator[Candidate]:
    for before, first in pairwise(views):
        held = {*first.potions, *(relic.id for relic in first.relics)}
        if first.fight and before.screen == "map" and held.isdisjoint(_ESCAPES):
            start = _start(run, first, setup_before(before, first), first.fight.encounter)
            yield Candidate(start, FIGHTS.name, f"{first.fight.room} in act {first.act}")


def _choices(run: Start, views: Sequence[View]) -> Iterator[Candidate]:
    for before, view in pairwise(views):
        if len(view.path) >= _FIRST_ROW_OF_CHOICES and (name := _choice_at(before, view)):
            position = RULESET.position_of(view._replace(then=(LAST_ROOM,)))
            start = _start(run, view, position, name)
            yield Candidate(start, CHOICES.name, f"{view.screen} in act {view.act}")


def _choice_at(before: View, view: View) -> str:
    """Its name, if a choice begins there with which the room can end."""
    options = [each for each in view.options if each.enabled]
    if view.behind or view.then or len(options) < 2 or view.room == "boss":
        return ""
    if view.screen == "rewards":
        return "Card reward" if all(each.kind == "card" for each in options) else ""
    has_fight = any(outcome.kind == "fight" for each in options for outcome in each.outcomes)
    if before.screen != "map" or has_fight:
        return ""
    return {"shop": "Shop", "rest": "Rest site", "event": name_of(view.event)}.get(view.screen, "")


def _start(run: Start, view: View, position: Any, name: str) -> Start:
    """With luck of its own, which no one has played yet."""
    seed = derive(run.seed, "item", view.floor, view.screen) % SEED_LIMIT
    name = f"{name} on floor {view.floor}"
    return run._replace(seed=seed, position=position, until="fight", name=name)


def _lead_in_fight(start: Start) -> float | None:
    """That of `baseline` over `random` for each decision, or None if the fight is unfit."""
    if scoring.opened(start).over:
        return None
    trials = [
        start._replace(seed=derive(start.seed, "trial", each)) for each in range(_FIGHT_TRIALS)
    ]
    if _tried(trials[0], _Staller())[1] > _MOST_STALLED_DECISIONS:
        return None
    good = [_tried(each, Baseline()) for each in trials]
    poor = [_tried(each, RandomPlayer()) for each in trials]
    lead = fmean(score for score, _ in good) - fmean(score for score, _ in poor)
    return lead / max(1.0, fmean(decisions for _, decisions in good + poor))


def _tried(start: Start, player: Player[View, Move]) -> tuple[float, int]:
    game = scoring.opened(start)
    decisions = scoring.play(game, player, start.seed)
    return scoring.fight_score(start, game), decisions


def _lead_by_choice(start: Start) -> float:
    """That of `baseline` and `search` over `random`. They take turns, so neither is favoured."""
    view, leads = scoring.in_its_run(start).view(), []
    for number in range(_CHOICE_TRIALS):
        seed = derive(start.seed, "trial", number)
        good, poor = (RULESET.sample(view, stream(seed)) for _ in range(2))
        scoring.play(good, Search(NODES.default) if number % 2 else Baseline(), seed, _is_on_map)
        scoring.play(poor, RandomPlayer(), seed, _is_on_map)
        if good.view() != poor.view():
            leads.append(scoring.left_after_the_boss(good) - scoring.left_after_the_boss(poor))
    return sum(leads) / _CHOICE_TRIALS


def _is_on_map(run: Run) -> bool:
    return run.screens[-1].name == "map"


def _by_stratum(candidates: Sequence[Candidate]) -> dict[str, list[Candidate]]:
    strata = defaultdict(list)
    for each in candidates:
        strata[each.stratum].append(each)
    return strata
