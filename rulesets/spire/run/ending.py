"""The end of a floor and of the run: the game's score, and the result that is rated."""

from collections import Counter
from typing import Any, Final

from rulesets.game import MatchResult, SeatResult
from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.narration import fight_ending
from rulesets.spire.relics.run_base import run_relics
from rulesets.spire.run.deck import rarity_of, type_of
from rulesets.spire.run.state import NO_VISIT, Run
from rulesets.spire.view import Floor

_ELITE_POINTS_BY_ACT: Final = {1: 10, 2: 20, 3: 30, 4: 0}
_LOSSES: Final = ("died", "resigned")


def record_floor(run: Run) -> None:
    hero = run.hero
    run.history += (Floor(run.floor, run.room, run.room_name, hero.hp, hero.max_hp),)
    run.room = run.room_name = ""
    run.visit = NO_VISIT
    run.secret = ()


def end_run(run: Run, result: str, score: int | None = None) -> None:
    """A `score` that the real game has shown takes the place of our own count."""
    if result == "died" and not run.killed_by:
        run.killed_by = run.room_name
    if run.room:
        record_floor(run)
    run.result = result
    run.fight = None
    run.screens = ()
    run.agenda = ()
    if run.ends_with_fight:
        run.hp_lost = _hp_lost(run)
        run.note("fight over", fight_ending(result, run.hp_lost), run.hp_lost)
    else:
        run.score = game_score(run) if score is None else score
        run.note(result, f"floor {run.floor}", run.score)


def _hp_lost(run: Run) -> int:
    if run.result in _LOSSES:
        return run.starting_hp
    return run.starting_hp - run.hero.hp if run.encounter else 0


def game_score(run: Run) -> int:
    feats = run.feats
    base = (
        5 * run.floor
        + 2 * feats.fights
        + sum([_ELITE_POINTS_BY_ACT[act] for act in feats.elites])
        + sum([50 * nth for nth in range(1, feats.bosses + 1)])
        + 25 * feats.unhurt_elites
        + (200 if feats.unhurt_bosses >= 3 else 50 * feats.unhurt_bosses)
        + 25 * feats.overkill
        + 25 * feats.combo
    )
    return base + (base * 5 * run.hero.ascension + 50) // 100 + _bonuses(run)


def _bonuses(run: Run) -> int:
    hero, deck, won = run.hero, run.hero.deck, run.result == "won"
    gained_hp = hero.max_hp - CHARACTERS[hero.character].max_hp
    copies = Counter([card.id for card in deck if rarity_of(card) != "basic"]).values()
    return (
        25 * len([count for count in copies if count >= 4])
        + 25 * ((len(deck) >= 35) + (len(deck) >= 50))
        + 50 * (len(hero.relics) >= 25)
        + 25 * ((gained_hp >= 15) + (gained_hp >= 30))
        + 100 * (len([card for card in deck if type_of(card) == "curse"]) >= 5)
        + 25 * min(3, hero.gold_gained // 1000)
        + 25 * (run.feats.unknown_nodes >= 15)
        + sum([relic.score() for relic in run_relics(hero)])
        + 100 * (won and all(count == 1 for count in copies))
        + 50 * (won and all(rarity_of(card) != "rare" for card in deck))
        + 250 * (won and run.act == 4)
    )


def seat_result(run: Run) -> SeatResult:
    hero, won = run.hero, run.result == "won"
    # Whoever ends outside a fight has done no harm to an enemy on that floor.
    share_left = run.enemy_hp / run.enemy_max_hp if run.enemy_max_hp else 1.0
    details: dict[str, Any] = {
        "result": run.result,
        "act": run.act,
        "floor": run.floor,
        "hp": hero.hp,
        "max_hp": hero.max_hp,
        "gold": hero.gold,
        "floors": [floor._asdict() for floor in run.history],
        "killed_by": run.killed_by,
        "enemy_hp": run.enemy_hp,
        "enemy_max_hp": run.enemy_max_hp,
        "deck": [f"{card.id}+{card.upgrades}" if card.upgrades else card.id for card in hero.deck],
        "relics": list(hero.relics),
    }
    if run.ends_with_fight:
        lost, survived = run.hp_lost or 0, run.result not in _LOSSES
        details.update(encounter=run.encounter, turns=run.turns, hp_lost=lost)
        rank = (float(survived), 0.0 - (lost if survived else share_left))
        return SeatResult(lost, rank, (MatchResult(lost, survived, details),))
    details.update(keys=list(run.keys), score=run.score)
    merit = (float(won), float(run.floor), float(hero.hp) if won else 0.0 - share_left)
    return SeatResult(run.floor, merit, (MatchResult(run.floor, won, details),))
