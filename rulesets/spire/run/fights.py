"""Where a run meets a fight: starting it, and what follows from its result."""

from typing import Final

from rulesets.spire.fight import start, turns
from rulesets.spire.fight.state import Fight
from rulesets.spire.fight.terms import COMBO, DIED, FLED, OVERKILL, WON
from rulesets.spire.fight_view import FightRoom
from rulesets.spire.run.ending import end_run
from rulesets.spire.run.rewards import fight_rewards, unseen_rewards
from rulesets.spire.run.state import Run
from rulesets.spire.view import Outcome

# On the agenda behind a fight that has no run around it.
LAST_FIGHT: Final = Outcome("other", id="last fight")
_RESULTS: Final = {"won": WON, "all fled": WON, "fled": FLED, "died": DIED}


def start_fight(run: Run, encounter: str, kind: FightRoom, by_card: bool = False) -> None:
    luck = run.luck.fight_luck(run, by_card)
    burning_act = run.act if is_burning(run) else 0
    run.starting_hp = run.hero.hp
    run.open("fight", "fight")
    run.fight = start.start_fight(run.hero, encounter, kind, luck, burning_act, run.logging)


def follow_fight(run: Run, fight: Fight) -> bool:
    """Pass on the fight's news, and wind it up if it is over. Returns whether it was."""
    if run.ends_with_fight and fight.tally.healed_after:
        # The game ends before this healing, which is the fight's last event.
        run.hero.hp -= fight.tally.healed_after
        fight.events = fight.events[:-1]
    if fight.events:
        run.events += tuple(fight.events)
        fight.events = []
    if not fight.result or run.waits_in_fights:
        return False
    _wind_up(run, fight)
    return True


def decide_fight(run: Run, ending: str, gold_recovered: int = 0) -> None:
    """End the fight unplayed: won, fled (the hero), all fled (the enemies) or died.

    The relics that act at its end do so. Call `Spire.advance` afterwards.
    """
    fight = run.fight
    assert fight is not None
    is_open, fight.result = not fight.result, _RESULTS[ending]
    fight.tally.gold_recovered = gold_recovered
    fight.tally.damaged = True  # nothing says that it was won unhurt
    for enemy in fight.enemies:
        enemy.left = ending == "all fled"
    if fight.result == DIED:
        run.hero.hp = 0
    if is_open:
        turns.run(fight)
    run.events += tuple(fight.events)
    _wind_up(run, fight)


def _wind_up(run: Run, fight: Fight) -> None:
    if fight.result == DIED:
        run.killed_by = "an endless fight" if fight.tally.timed_out else fight.encounter
        abandon_fight(run)
        end_run(run, "died")
        return
    _count_win(run, fight)
    if run.ends_with_fight:
        abandon_fight(run)
        end_run(run, "fled" if fight.result == FLED else "won fight")
        return
    _count_blows(run, fight)
    run.luck.fight_ended(fight.luck)
    run.fight = None
    run.close()
    if LAST_FIGHT in run.agenda:
        end_run(run, "won")
    else:
        _hand_out_rewards(run, fight)


def abandon_fight(run: Run) -> None:
    """Keep what the result needs of a fight, if there is one, in which the run ends."""
    if run.fight is not None:
        _count_blows(run, run.fight)
        run.encounter, run.turns = run.fight.encounter, run.fight.turn
        run.enemy_hp, run.enemy_max_hp = run.fight.enemy_hp()


def _hand_out_rewards(run: Run, fight: Fight) -> None:
    prizes = run.take_offered()
    if run.room == "boss" and run.act >= min(run.acts, 3):
        return
    if fight.result == FLED or (run.room == "event" and not prizes):
        unseen_rewards(run)
        return
    stolen = fight.tally.gold_recovered
    options = fight_rewards(run, prizes, stolen, fight.all_fled(), is_burning(run))
    run.open("rewards", "reward", options)


def is_burning(run: Run) -> bool:
    if run.room != "elite" or not run.path:
        return False
    place = (len(run.path), run.path[-1])
    return any(node.burning and (node.row, node.column) == place for node in run.map)


def _count_blows(run: Run, fight: Fight) -> None:
    run.feats = run.feats._replace(
        overkill=run.feats.overkill or fight.tally.biggest_hit >= OVERKILL,
        combo=run.feats.combo or fight.tally.most_cards_in_turn >= COMBO,
    )


def _count_win(run: Run, fight: Fight) -> None:
    feats = run.feats
    unhurt = not fight.tally.damaged and fight.result != FLED
    if run.room == "monster" and not fight.all_fled():
        run.feats = feats._replace(fights=feats.fights + 1)
    elif run.room == "elite":
        run.feats = feats._replace(
            elites=(*feats.elites, run.act), unhurt_elites=feats.unhurt_elites + unhurt
        )
    elif run.room == "boss":
        run.feats = feats._replace(
            bosses=feats.bosses + 1, unhurt_bosses=feats.unhurt_bosses + unhurt
        )
