import json
import pickle

import pytest

from players.base import Host, Player, Seat
from players.entrant import Definition, Entrant
from players.kinds import make_player
from players.roster import Roster
from players.spire.routing import Router
from rulesets.errors import InputError
from rulesets.rng import Rng
from rulesets.spire.view import CONTEXTS
from tests.players.spire.racing import decisions, new_run, roster, seated, started


def hybrid(default="baseline", **contexts):
    return {"kind": "hybrid", "default": default, **contexts}


def entrant(table, **others):
    return roster(split=table, **others).entrant("split")


class Witness(Player):
    def __init__(self):
        self.told = []
        self.baseline = seated("baseline")

    def start(self, seat):
        self.told.append("start")

    def choose(self, view, actions):
        self.told.append(view.context)
        return self.baseline.choose(view, actions)

    def observe(self, event):
        self.told.append(event)

    def recall(self, view, action):
        self.told.append("recall")

    def finish(self, view):
        self.told.append("finish")


def test_each_part_is_asked_in_its_own_contexts():
    fighter, rest = Witness(), Witness()
    player = started(Router(rest, {"fight": fighter, "map": fighter}))
    asked = [
        view.context for view, actions, _ in decisions(player, new_run(1, acts=1)) if actions[1:]
    ]
    assert fighter.told[1:] == [each for each in asked if each in ("fight", "map")]
    assert rest.told[1:] == [each for each in asked if each not in ("fight", "map")]
    assert {"fight", "map", "reward", "event"} <= set(asked)


def test_every_part_hears_of_the_run_once_and_recalls_only_its_own_decisions():
    talker, rest = Witness(), Witness()
    player = started(Router(rest, {"event": talker, "shop": talker}))
    game = new_run(1)
    player.observe("news")
    player.recall(game.view(0), game.legal_actions()[0])
    player.finish(game.view(0))
    assert talker.told == ["start", "news", "recall", "finish"]
    assert rest.told == ["start", "news", "finish"]


def test_a_table_makes_that_player_also_in_a_worker_and_within_another_hybrid():
    made = entrant(hybrid("random", fight="inner"), inner=hybrid("random", fight="baseline"))
    assert json.loads(json.dumps(made.settings)) == made.settings
    player, baseline = (
        started(make_player(pickle.loads(pickle.dumps(made)), "spire")),
        seated("baseline"),
    )
    agrees = {True: set(), False: set()}
    for view, actions, action in decisions(player, new_run(2, acts=1)):
        agrees[view.context == "fight"].add(action is baseline.choose(view, actions))
    assert agrees == {True: {True}, False: {True, False}}


def test_the_fingerprint_follows_what_plays_and_not_how_it_is_written():
    alias = {"kind": "builtin", "player": "random"}
    mine = entrant(hybrid(fight="random")).fingerprint
    others = {context: "baseline" for context in CONTEXTS if context != "fight"}
    assert entrant(hybrid("random", **others)).fingerprint == mine
    assert entrant(hybrid(fight="dice"), dice=alias).fingerprint == mine
    changed = [
        entrant(hybrid(fight="dice"), dice=alias | {"player": "baseline"}),
        entrant(hybrid(shop="random")),
        entrant(hybrid(fight="human:Ada")),
        entrant(hybrid(fight="human:Bo")),
    ]
    assert len({mine, *[each.fingerprint for each in changed]}) == 5


def test_a_person_among_the_parts_makes_it_a_person():
    bots, mixed = entrant(hybrid(map="random")), entrant(hybrid(map="human"))
    assert (bots.is_person, bots.is_costly) == (False, False)
    assert (mixed.is_person, mixed.is_costly, mixed.concurrency) == (True, True, 1)
    assert not entrant(hybrid("human", **dict.fromkeys(CONTEXTS, "random"))).is_costly


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (hybrid(fight="Split"), "cannot be a part of itself: 'split' uses 'Split'"),
        (hybrid(fight="other"), "'split' uses 'other' uses 'split'"),
        (hybrid(fights="random"), "the nearest is 'fight'"),
        (hybrid(fight="baselin"), "the nearest is 'baseline'"),
        (hybrid(fight="larger-value"), "'larger-value' plays chefshat, not spire"),
        ({"kind": "hybrid", "fight": "random"}, "'default' is missing"),
    ],
)
def test_a_bad_table_is_explained(table, words):
    with pytest.raises(InputError, match=words):
        entrant(table, other=hybrid("split"))


def test_it_does_not_play_chefs_hat():
    with pytest.raises(InputError, match="a hybrid plays spire, not chefshat"):
        roster("chefshat", split=hybrid("random")).entrant("split")


def test_a_person_is_asked_through_the_host():
    class Keyboard(Host):
        def ask_person(self, view, actions):
            return actions[-1]

    player, game = make_player(entrant(hybrid(event="human")), "spire"), new_run(1)
    player.start(Seat(0, "spire", {}, Rng(0), Keyboard()))
    assert player.choose(game.view(0), game.legal_actions()).text == "choose 4"


def test_the_slowest_costly_part_sets_the_pace():
    class Models(Roster):
        def entrant(self, given):
            if not given.isdigit():
                return super().entrant(given)
            return Entrant(given, "llm", {}, given, is_costly=True, concurrency=int(given))

    made = Models("spire").prepare(Definition("split", hybrid(fight="8", shop="4")))
    assert (made.is_costly, made.is_person, made.concurrency) == (True, False, 4)
