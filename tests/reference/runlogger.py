"""Follow a log of the mod runlogger, which has a state before each action."""

from rulesets.spire.actions import CHOOSE, DONE, END_TURN, NONE, PLAY, move
from rulesets.spire.luck.profile import GAME, Profile
from rulesets.spire.potions.base import POTIONS
from rulesets.spire.run.game import Spire
from rulesets.spire.run.travel import new_run
from rulesets.spire.seeds import GAME_SEEDS
from tests.reference.following import Difference, expect
from tourney.games.spire.realgame.checking.fields import our_fight, our_hero
from tourney.games.spire.realgame.checking.screens import our_goods, our_screen
from tourney.games.spire.realgame.surroundings import read_node


def follow(records):
    """Returns the number of states compared."""
    header, *records = records
    # An act's bosses are met one by one before any is drawn, so their number tells which were.
    met = len(header["bosses_seen"])
    unmet = [r["act_boss"] for r in records if r["_type"] == "state:act" and met < 3 * r["act"]]
    profile = Profile(tuple(unmet), header.get("is_mini_blessing", False))
    acts = 4 if header["unlocks"]["final_act"] else 3
    seed = GAME_SEEDS.read(header["seed"])
    game = Spire(new_run(header["ascension_level"], acts, seed, False, GAME, profile))
    game.advance()
    states = 0
    for line, record in enumerate(records, start=2):
        kind, where = record["_type"], f"line {line}"
        if kind == "state:act":
            act = record
        elif kind == "state:floor":
            state, states = record, states + 1
            _leave_screens(game, state)
            action = records[line - 1] if line <= len(records) else {}
            _compare(where, game, state, act, action)
        else:
            _act(game, kind.removeprefix("action:"), record, state)
    return states


def _leave_screens(game, state):
    """The log says nothing of leaving one."""
    while DONE in game.legal_actions() and (
        "next_nodes" in state["screen_state"] or state["floor"] > game.view().floor
    ):
        game.apply(DONE)


def _cards(names):
    return [name + "1" * name.endswith("+") for name in names]


def _powers(owner):
    listed = [(each["id"], each["amount"]) for each in owner.get("powers", ())]
    return sorted(id if id == "Split" else f"{id} {amount}" for id, amount in listed)


def _compare(where, game, state, act, action):
    view, shown = game.view(), state["screen_state"]
    ours = our_hero(game.run) | our_screen(view, None, 0)
    ours["relics"] = [relic.id for relic in view.relics]
    ours["map"] = [node for node in view.map if node.room != "boss"]
    real = {
        "floor": state["floor"],
        "boss": act["act_boss"],
        "map": sorted(map(read_node, act["map"])),
        "HP": state["hp_current"],
        "max HP": state["hp_max"],
        "gold": state["gold"],
        "deck": _cards(state["deck"]),
        "relics": [relic["id"] for relic in state["relics"]],
        "potions": [id or "Potion Slot" for id in state["potions"]],
    }
    # These two are already held when the state before their action is written.
    if "potion_index" in action and action["_type"] == "action:buy":
        real["potions"][view.potions.index(None)] = "Potion Slot"
    if "relics" in shown:
        real["boss relics"] = [relic["id"] for relic in shown["relics"]]
        real["relics"].pop()
    if "next_nodes" in shown:
        nodes = shown["next_nodes"]
        real["ways on"] = ["boss" if n["symbol"] == "B" else f"column {n['x']}" for n in nodes]
    if "cards" in shown:
        real["cards offered"] = _cards(shown["cards"])
    if "rewards" in shown:
        real["rewards"] = sorted(_reward(each) for each in shown["rewards"])
        ours["rewards"].sort()
    if len(shown.get("options", ())) > 1:
        real["event"] = shown["event_id"]
    if "shop" in state and view.screen == "shop":
        shop = state["shop"]
        goods = [("removal", shop["purge_cost"])]
        goods += [(_cards([each["name"]])[0], each["price"]) for each in shop["cards"]]
        goods += [(each["id"], each["price"]) for each in shop["relics"] + shop["potions"]]
        real["shop"] = [f"{name} for {price}" for name, price in goods]
    if "combat_state" in state:
        expect(where, "screen", view.screen, "fight")
        real, ours = real | _fight(state["combat_state"]), ours | our_fight(game.run.fight)
    for field, value in real.items():
        expect(where, field, ours[field], value)


def _reward(reward):
    kind = reward["reward_type"].lower().replace("_", " ")
    thing = reward.get("gold") or reward.get("potion") or reward.get("relic", {}).get("id")
    return f"{kind}: {thing}" if thing else kind


def _fight(combat):
    player = combat["player"]
    present = [each for each in combat["monsters"] if not each.get("is_gone")]
    fields = {
        "monsters": [each["id"] for each in present],
        "hand": _cards(combat.get("hand", ())),
        "draw pile": _cards(combat.get("draw_pile", ()))[::-1],
        "discard pile": _cards(combat.get("discard_pile", ())),
        "exhaust pile": _cards(combat.get("exhaust_pile", ())),
        "energy": player.get("energy", 0),
        "Block": player.get("block", 0),
        "powers": _powers(player),
    }
    for number, each in enumerate(present, start=1):
        own = {"HP": each["hp_current"], "max HP": each["hp_max"], "Block": each.get("block", 0)}
        own |= {"powers": _powers(each), "intent": each["intent"]}
        if each["intent"].startswith("ATTACK"):
            own["damage"] = each["damage"]
        fields |= {f"monster {number}'s {name}": value for name, value in own.items()}
    return fields


def _act(game, kind, action, state):
    def choose(fits):
        game.apply(move(CHOOSE, next(at for at, o in enumerate(game.view().options) if fits(o))))

    if kind == "play_card":
        monsters, target = state["combat_state"]["monsters"], NONE
        if "target_index" in action:
            target = sum(not each.get("is_gone") for each in monsters[: action["target_index"]])
        game.apply(move(PLAY, action["card_index"], target))
    elif kind == "end_turn":
        game.apply(END_TURN)
    elif kind == "select_dialog":
        if len(state["screen_state"]["options"]) > 1:
            game.apply(move(CHOOSE, action["index"]))
    elif kind == "select_map":
        choose(lambda option: option.node.column == action["x"])
    elif kind == "open_chest":
        if game.view().screen == "chest":
            game.apply(move(CHOOSE, 0))
    elif kind == "select_boss_relic":
        game.apply(move(CHOOSE, action["relic_index"]))
    elif kind == "select_reward" and action["reward"] == "CARD":
        cards = [at for at, option in enumerate(game.view().options) if option.card]
        game.apply(move(CHOOSE, cards[action["card_index"]]))
    elif kind == "select_reward":
        stolen, _, what = action["reward"].lower().rpartition("_")
        choose(lambda option: (option.kind, bool(option.text)) == (what, bool(stolen)))
    elif kind == "buy" and "card" in action:
        game.apply(move(CHOOSE, dict(our_goods(game.view()))[action["card"]]))
    elif kind == "buy" and "potion" in action:
        choose(lambda o: o.kind == "potion" and POTIONS[o.id].name == action["potion"])
    elif kind in ("rest", "smith"):
        choose(lambda option: option.id == kind)
        if kind == "smith":
            game.apply(move(CHOOSE, action["card_index"]))
    else:
        raise Difference(f"the action {action} is not one that this check knows")
