"""The bosses of Act 2, and their minions."""

from functools import partial
from typing import Final

from rulesets.override import override
from rulesets.spire.cards.base import CARDS, card_name
from rulesets.spire.creature import Enemy
from rulesets.spire.fight.applying import remove_debuffs
from rulesets.spire.fight.piles import take
from rulesets.spire.fight.state import Fight
from rulesets.spire.monsters.base import (
    MonsterDef,
    MoveDef,
    Weights,
    scaled,
)
from rulesets.spire.monsters.minions import Leader, Summon
from rulesets.spire.monsters.procedures import (
    Procedure,
    Row,
    Table,
    otherwise,
)
from rulesets.spire.monsters.rules import Rule, by_history, fixed, given
from rulesets.spire.monsters.selection import (
    ByAscension,
    Cycle,
    Pair,
    coming_turn,
    only,
    shifted,
)
from rulesets.spire.monsters.steps import (
    Attack,
    Block,
    Do,
    Gain,
    GainAll,
    Inflict,
)
from rulesets.spire.powers.common import (
    ARTIFACT,
    FRAIL,
    METALLICIZE,
    MINION,
    STRENGTH,
    VULNERABLE,
    WEAK,
)
from rulesets.spire.powers.monstrous import (
    STASIS,
)


class Automaton(Leader):
    @override
    def places(self) -> tuple[int, ...]:
        return (1, 0, 2)


_TO_HYPER_BEAM: Final = ("Flail", "Boost", "Flail", "Boost", "Hyper Beam")

Automaton(
    "BronzeAutomaton",
    (scaled(300, a9=320), scaled(300, a9=320)),
    MoveDef(4, "Spawn Orbs", "UNKNOWN", Summon(2, "BronzeOrb")),
    MoveDef(1, "Flail", "ATTACK", Attack(scaled(7, a4=8), 2)),
    MoveDef(5, "Boost", "DEFEND_BUFF", Block(scaled(9, a9=12)), Gain(STRENGTH, scaled(3, a4=4))),
    MoveDef(2, "Hyper Beam", "ATTACK", Attack(scaled(45, a4=50))),
    MoveDef(3, "Stunned", "STUN"),
    name="Bronze Automaton",
    boss=True,
    powers={ARTIFACT: 3},
    selection=ByAscension(
        Cycle(*_TO_HYPER_BEAM, "Stunned", opening=("Spawn Orbs",)),
        19,
        Cycle(*_TO_HYPER_BEAM, "Boost", opening=("Spawn Orbs",)),
    ),
)


def _take_card(fight: Fight, index: int) -> None:
    pile = fight.draw or fight.discard
    if not pile:
        return
    best: list[int] = []
    for rarity in ("common", "uncommon", "rare"):
        best = [at for at, card in enumerate(pile) if CARDS[card.id].rarity == rarity] or best
    position = fight.luck.card_to_steal(best or list(range(len(pile))), pile, bool(best))
    orb = fight.enemies[index]
    card = take(fight, pile, position)
    orb.held = card
    orb.set_power(STASIS, 1)
    if fight.logging:
        fight.note("steal card", card_name(card), source=orb.index)


class BlockLeader(Block):
    @override
    def queue(self, fight: Fight, enemy: Enemy) -> None:
        for ally in fight.present:
            if MINION not in ally.powers:
                super().queue(fight, ally)

    @override
    def text(self, kind: MonsterDef, level: int) -> str:
        return f"Its leader gains {self.amount[level]} Block."


def _before_stasis(before: str, last: str) -> Weights:
    return {"Stasis": 75, "Support Beam" if before == last == "Beam" else "Beam": 25}


class BronzeOrb(MonsterDef):
    """Its `selection` holds once it has used Stasis."""

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if STASIS in enemy.powers or self.has_used(enemy, "Stasis"):
            return super().weights(fight, enemy, before, last)
        return _before_stasis(before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        early = by_history(self.move_ids, _before_stasis)
        return given("until it has used Stasis", early) + super().rules(level)


BronzeOrb(
    "BronzeOrb",
    (scaled(52, a9=54), scaled(58, a9=60)),
    MoveDef(
        3,
        "Stasis",
        "STRONG_DEBUFF",
        Do(_take_card, "Takes one of the rarest cards in your draw pile, until it dies."),
    ),
    MoveDef(1, "Beam", "ATTACK", Attack(8)),
    MoveDef(2, "Support Beam", "DEFEND", BlockLeader(12)),
    name="Bronze Orb",
    selection=Pair(("Beam", 70, 2), ("Support Beam", 30, 2)),
    procedure=Procedure(
        Row(25, 99, "Stasis"),
        Row(70, 99, "Support Beam"),
        otherwise("Beam"),
        otherwise("Support Beam"),
        hp_draws=2,
    ),
)


def _collecting(is_full: bool, before: str, last: str) -> Weights:
    weights: Weights = {"Revive": 26, "Fireball": 45, "Buff": 29}
    if is_full or last == "Revive":
        weights = shifted(weights, "Revive", "Fireball")
    if before == last == "Fireball":
        return shifted(weights, "Fireball", "Buff")
    return shifted(weights, "Buff", "Fireball") if last == "Buff" else weights


class Collector(Leader):
    @override
    def places(self) -> tuple[int, ...]:
        return (2, 1, 0)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        turn = coming_turn(fight)
        if turn == 1:
            return only("Spawn")
        if turn == 4:
            return only("Mega Debuff")
        return _collecting(enemy.memory["minions"] == 2, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        return [
            fixed("Spawn", turn=1),
            fixed("Mega Debuff", turn=4),
            *given("with both minions", by_history(self.move_ids, partial(_collecting, True))),
            *by_history(self.move_ids, partial(_collecting, False)),
        ]


_MEGA: Final = scaled(3, a19=5)

Collector(
    "TheCollector",
    (scaled(282, a9=300), scaled(282, a9=300)),
    MoveDef(1, "Spawn", "UNKNOWN", Summon(2, "TorchHead")),
    MoveDef(2, "Fireball", "ATTACK", Attack(scaled(18, a4=21))),
    MoveDef(
        3,
        "Buff",
        "DEFEND_BUFF",
        Block(scaled(15, a9=18, a19=23)),
        GainAll(STRENGTH, scaled(3, a4=4, a19=5)),
    ),
    MoveDef(
        4,
        "Mega Debuff",
        "STRONG_DEBUFF",
        Inflict(WEAK, _MEGA),
        Inflict(VULNERABLE, _MEGA),
        Inflict(FRAIL, _MEGA),
    ),
    MoveDef(5, "Revive", "UNKNOWN", Summon(2, "TorchHead")),
    name="The Collector",
    boss=True,
    procedure=Procedure(
        Row(0, 25, "Revive"), Row(0, 70, "Fireball"), otherwise("Buff"), otherwise("Fireball")
    ),
)

MonsterDef(
    "TorchHead",
    (scaled(38, a9=40), scaled(40, a9=45)),
    MoveDef(1, "Tackle", "ATTACK", Attack(7)),
    name="Torch Head",
    procedure=Procedure(rolls_after_turns=False, hp_draws=2),
)

_STANCE: Final = "Defensive Stance"
_STANCE_METAL: Final = scaled(5, a9=6, a19=7)
_MOST_STANCES: Final = 2
_BUT_FOR_STANCE: Final[Table] = (
    Row(0, 30, "Gloat"),
    Row(0, 55, "Face Slap"),
    otherwise("Heavy Slash"),
    otherwise("Face Slap"),
)


def _duelling(level: int, is_braced: bool, before: str, last: str) -> Weights:
    if last == _STANCE:
        return {"Face Slap": 56, "Heavy Slash": 44}
    weights: Weights = {_STANCE: 16, "Gloat": 15, "Face Slap": 25, "Heavy Slash": 44}
    if is_braced:
        weights = shifted(weights, _STANCE, "Gloat")
    elif level >= 19:
        weights = shifted(weights, "Gloat", _STANCE)
    return shifted(weights, last, "Heavy Slash" if last == "Face Slap" else "Face Slap")


class Champ(MonsterDef):
    @override
    def survey(self, fight: Fight, enemy: Enemy) -> None:
        enemy.memory["below half"] = int(enemy.hp * 2 < enemy.max_hp)

    @override
    def weights(self, fight: Fight, enemy: Enemy, before: str, last: str) -> Weights:
        if self.has_used(enemy, "Anger") or self.has_used(enemy, "Execute"):
            if "Execute" not in (before, last):
                return only("Execute")
        elif enemy.memory["below half"]:
            return only("Anger")
        elif coming_turn(fight) % 4 == 0:
            return only("Taunt")
        level = fight.hero.ascension
        is_braced = enemy.amount(METALLICIZE) >= _MOST_STANCES * _STANCE_METAL[level]
        return _duelling(level, is_braced, before, last)

    @override
    def rules(self, level: int) -> list[Rule]:
        braced = by_history(self.move_ids, partial(_duelling, level, True))
        return [
            fixed("Execute", "straight after Anger, and every third turn from then"),
            fixed("Anger", "the first time that it is below half HP"),
            fixed("Taunt", "until it has used Anger", turn=4, every=4),
            *given(f"once it has taken {_MOST_STANCES} stances", braced),
            *by_history(self.move_ids, partial(_duelling, level, False)),
        ]


Champ(
    "Champ",
    (scaled(420, a9=440), scaled(420, a9=440)),
    MoveDef(1, "Heavy Slash", "ATTACK", Attack(scaled(16, a4=18))),
    MoveDef(
        2,
        _STANCE,
        "DEFEND_BUFF",
        Block(scaled(15, a9=18, a19=20)),
        Gain(METALLICIZE, _STANCE_METAL),
    ),
    MoveDef(
        4,
        "Face Slap",
        "ATTACK_DEBUFF",
        Attack(scaled(12, a4=14)),
        Inflict(FRAIL, 2),
        Inflict(VULNERABLE, 2),
    ),
    MoveDef(5, "Gloat", "BUFF", Gain(STRENGTH, scaled(2, a4=3, a19=4))),
    MoveDef(6, "Taunt", "DEBUFF", Inflict(WEAK, 2), Inflict(VULNERABLE, 2)),
    MoveDef(
        7,
        "Anger",
        "BUFF",
        Do(remove_debuffs, "Sheds its debuffs."),
        Gain(STRENGTH, scaled(6, a4=9, a19=12)),
    ),
    MoveDef(3, "Execute", "ATTACK", Attack(10, 2)),
    name="The Champ",
    boss=True,
    procedure=Procedure(
        Row(0, 15, _STANCE), *_BUT_FOR_STANCE, harder=(19, (Row(0, 30, _STANCE), *_BUT_FOR_STANCE))
    ),
)
