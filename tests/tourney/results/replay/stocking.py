"""Stored games to replay."""

import json
import random
import re

from rulesets import get_ruleset
from tests.support import llm_games
from tests.support.model_server import Server, completion
from tests.support.scenes import BOTS, play
from tourney.core.record import pack_log, unpack_log
from tourney.core.schedule import fixtures
from tourney.core.start import RESIGN
from tourney.planning.experiment import Experiment, make_plan
from tourney.store import fair_play, games, tournaments

REPLY = "Low cards [/later]\x1b[2J.\nAnswer: [A]"


def race(saves, store, entrants=("random", "baseline"), played=True, **options):
    plan = make_plan(Experiment("spire", entrants, 1, 3, {"acts": 1, **options}), saves)
    tournament = tournaments.create(store, plan)
    if played:
        play(store, tournament, fixtures(plan))
    else:
        fair_play.reserve(store, tournament, fixtures(plan))  # as its first session does


def model_game(saves, store):
    """`llm` has its first move replaced, and then answers well."""
    with Server("Hmm [b", "no", "no", then=lambda seen: completion(REPLY)) as server:
        assert llm_games.play(store, saves, server.player(), rivals=BOTS[:3]).finished


def age(store, change):
    """Make game 1 a record of older rules, with `change` made to its first leg's log as text."""
    log = json.loads(change(json.dumps(unpack_log(games.legs(store, 1)[0][1]))))
    with store.writing() as connection:
        connection.execute("UPDATE pools SET rules_version = 0")
        connection.execute(
            "UPDATE legs SET log = ?, actions = 'juggle' WHERE game_id = 1 AND leg = 0",
            [pack_log(log)],
        )


def lead_with_the_chilli(text):
    """Its holder opens with the 1 and the next seat beats it with an 11, as no rules allow."""
    log = json.loads(text)
    match = log["matches"][0]
    seat = next(seat for seat, hand in enumerate(match["hands"]) if 1 in hand)
    rival = next(at for at, hand in enumerate(match["hands"]) if 11 in hand and at != seat)
    plays = [["play", seat, [1]], ["play", rival, [11]]]
    match["events"] = [["deal", None, []], ["start", seat, []], *plays, ["match over", None, []]]
    return json.dumps(log)


def moves_in(text):
    return re.findall(r"^ +\d+  (.*)$", text.partition("\n\n")[2], re.MULTILINE)


def played(ruleset, seed, resigning=0.0, **options):
    """Each state of a random game with the action taken in it, among them gym's refused ones."""
    rules, luck = get_ruleset(ruleset), random.Random(seed)
    game = rules.new_game(rules.settle_options(options), seed)
    while not game.over:
        actions = game.legal_actions()
        if len(actions) > 1 and luck.random() < resigning:
            yield game, RESIGN
            game.resign()
        else:
            action = luck.choice([*actions, *getattr(game, "blocked", ())])
            yield game, action.text
            game.apply(action)
    yield game, ""


def outlines_of(frames):
    return [(frame.chapter, frame.seat, frame.action) for frame in frames[:-1]]
