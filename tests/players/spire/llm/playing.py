"""Seat a Spire LLM player for a test."""

from players.base import Host, Seat
from players.entrant import Definition
from players.kinds import make_player
from players.llm.calls import Call
from players.llm.ledger import Ledger
from players.roster import Roster
from players.spire.baseline import Baseline
from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.cards.base import new_card
from rulesets.spire.fight.sampling import sample_fight
from rulesets.spire.fight_view import FightView, Monster
from rulesets.spire.view import View
from tests.support.llm_games import resume
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import tournaments

OFFLINE = {"kind": "llm", "agent": "monolithic", "model": "m", "base_url": "http://127.0.0.1:9/v1"}


def entrant(table):
    return Roster("spire").prepare(Definition("llm", table))


def race(store, saves, tables, *, seed=1, games=1, limits=None, **options):
    """Begin a race of these players, by name, and `baseline`."""
    definitions = [Definition(name, table) for name, table in tables.items()]
    experiment = Experiment(
        "spire",
        [*tables, "baseline"],
        games,
        seed,
        {"acts": 1, **options},
        definitions=definitions,
        reuse=False,
    )
    return resume(store, tournaments.create(store, make_plan(experiment, saves)), limits)


class Scripted(Host, Ledger):
    """An agent whose replies come from a list, with no server. After them it says A."""

    def __init__(self, *replies, seed=0, **settings):
        super().__init__({Ledger: self})
        self.replies = list(replies)
        self.requests = []
        self.faults = []
        self.player = make_player(entrant(OFFLINE | settings), "spire")
        self.player.start(Seat(0, "spire", {}, stream(seed, "player"), self))

    def obtain(self, model, request, send):
        self.requests.append(request)
        reply = self.replies.pop(0) if self.replies else "Answer: [A]"
        return Call("m", request.messages, reply, finish_reason="stop")

    def fault(self, kind, message):
        self.faults.append(kind)

    def prompt(self, view, actions):
        """All that is sent for this decision; nothing if there is no call."""
        self.requests.clear()
        self.player.choose(view, actions)
        return "\n".join(each.content for asked in self.requests for each in asked.messages)


def fight(hand, monsters=("Cultist",), *, energy=3, powers=(), draw=(), **changes):
    """A view with no more than its required fields, and its legal actions."""
    cards = [
        new_card(each.rstrip("+"), each.count("+")) if isinstance(each, str) else each
        for each in (*hand, *draw)
    ]
    cards = tuple(card._replace(uid=uid) for uid, card in enumerate(cards, 1))
    enemies = tuple(
        Monster(each, 40, 40, intent="BUFF") if isinstance(each, str) else each for each in monsters
    )
    seen = FightView(1, energy, 0, powers, cards[: len(hand)], cards[len(hand) :], (), (), enemies)
    view = View("fight", "fight", 1, 1, 70, 80, 99, cards, (), (None,) * 3, fight=seen)
    view = view._replace(**changes)
    return view, sample_fight(view, stream(0)).legal_actions()


def positions(seeds, wandering=0.1, **options):
    """Decisions of runs that mostly follow `baseline`, with HP enough to see every act."""
    for seed in seeds:
        game = RULESET.new_game(RULESET.settle_options({"acts": 4, **options}), seed, logging=False)
        game.run.hero.hp = game.run.hero.max_hp = 900
        rng = stream(seed, "wandering")
        while not game.over:
            view, actions = game.view(), game.legal_actions()
            if len(actions) > 1:
                yield view, actions
            is_lost = rng.random() < wandering
            game.apply(rng.choice(actions) if is_lost else Baseline().choose(view, actions))
