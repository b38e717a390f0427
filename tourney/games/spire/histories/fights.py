"""A fight is not played. It ends as the history says, and the engine goes on from there."""

from typing import Final

from rulesets.spire.actions import DONE
from rulesets.spire.cards.base import new_card
from rulesets.spire.fight.state import Fight
from rulesets.spire.powers.monstrous import THIEVERY
from rulesets.spire.relics.run_base import SECOND_ELITE_RELIC
from rulesets.spire.run.fights import decide_fight, is_burning
from rulesets.spire.view import Option
from tourney.games.spire.histories import potions
from tourney.games.spire.histories.follower import Follower
from tourney.games.spire.histories.guesses import (
    ALL_FLED,
    OF_DECK,
    OF_DRAWS,
    REWARD_UNLOGGED,
    THIS_FLOOR,
)
from tourney.games.spire.histories.picks import spare_cards
from tourney.games.spire.histories.plays import allow_for_plays

MIND_BLOOM_FIGHT: Final = "Mind Bloom Boss Battle"


def play_fight(follower: Follower, fight: Fight) -> str:
    """Do what lasts beyond it, and return its ending, or "" if the player gave up in it."""
    pending = follower.pending
    if not pending.fights and follower.is_lost_here:
        return ""
    logged = pending.fights.pop(0).enemies if pending.fights else "no fight"
    is_bloom = follower.run.room_name == "MindBloom"
    follower.compare("encounter", logged, MIND_BLOOM_FIGHT if is_bloom else fight.encounter)
    allow_for_plays(follower, fight)
    while fight.asking is not None:
        actions = follower.game.actions
        follower.game.apply(DONE if DONE in actions else actions[0])
    potions.use_in_fight(follower, fight)
    if fight.encounter == "Writhing Mass":
        likely = spare_cards(follower)["Parasite"] < 0
        if follower.guess("implant", (likely, not likely), OF_DECK):
            follower.hero.add_card(new_card("Parasite"))
    killed_by = follower.history.file.killed_by
    if follower.is_lost_here and not pending.fights and killed_by:
        follower.compare("encounter", killed_by, logged)
        # The game names the floor's enemies even if the player gave up, in the fight or after it.
        if not follower.guess_whether("won", THIS_FLOOR):
            return "" if follower.floor.hp else "died"
    if _has_fled(follower, fight):
        return "fled"
    return "all fled" if _thieves_have_fled(follower, fight) else "won"


def end_fight(follower: Follower, ending: str) -> None:
    chance, act = follower.run.odds.potion, follower.run.act
    _decide(follower, ending)
    if ending != "died" and follower.floor.hp:
        follower.hero.hp = min(follower.floor.hp, follower.hero.max_hp)
    follower.game.advance()
    # The game logs a drop even where no rewards are shown.
    follower.seen.potions_dropped += follower.run.odds.potion < chance and follower.run.act == act


def _decide(follower: Follower, ending: str) -> None:
    """With Black Star, the Emerald Key leaves no room for a potion, but some files have one."""
    run, nodes = follower.run, follower.run.map
    may_differ = is_burning(run) and run.has(SECOND_ELITE_RELIC) and follower.floor.potions_dropped
    if ending == "won" and may_differ and follower.guess_whether("key last", THIS_FLOOR):
        run.map = tuple(node._replace(burning=False) for node in nodes)
        decide_fight(run, ending)
        run.map = nodes
        run.show([*follower.options, Option("key", "emerald")])
    else:
        decide_fight(run, ending)


def _has_fled(follower: Follower, fight: Fight) -> bool:
    """A fight with no sign of any reward is taken to have ended with a Smoke Bomb."""
    floor = follower.floor
    if fight.room == "boss" or fight.encounter == "Colosseum Slavers":  # which has no rewards
        return False
    if floor.offers or floor.relics or floor.potions:
        return False
    if follower.history.is_detailed:
        return "SmokeBomb" in floor.drunk
    gained = 0 if floor.gold is None else floor.gold - follower.hero.gold
    if gained > 0 and gained not in follower.seen.fight_gold:
        return False
    return not follower.assumes(REWARD_UNLOGGED, OF_DRAWS)


def _thieves_have_fled(follower: Follower, fight: Fight) -> bool:
    if not all(enemy.amount(THIEVERY) for enemy in fight.enemies):
        return False
    gold, left_with = follower.hero.gold, follower.floor.gold
    if left_with is None or left_with > gold:
        return follower.assumes(ALL_FLED, OF_DRAWS)
    # A thief who is killed gives the gold back, so some have fled unless the hero can gain none.
    likely = len(fight.enemies) == 1 and "Ectoplasm" not in follower.hero.relics
    return follower.guess("thieves", (likely, not likely), OF_DRAWS)
