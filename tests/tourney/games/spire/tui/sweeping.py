"""Long runs to take views from, and ways of visiting all that a view shows."""

from rulesets.rng import stream
from rulesets.spire import RULESET
from rulesets.spire.actions import DISCARD_POTION, DONE
from tourney.games.spire.tui import choices, cursor, picks
from tourney.games.spire.tui.pictures.pages import draw
from tourney.games.spire.tui.scene import ONWARD

ARROWS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def explore(scene, moves):
    """One scene for each spot that arrows lead to, and the moves that keys begin on the way."""
    seen, to_visit, by_spot, made = set(), [scene], {}, set()
    while to_visit:
        scene = to_visit.pop()
        if (state := (scene.cursor, scene.held, scene.target, scene.aiming)) in seen:
            continue
        seen.add(state)
        by_spot[scene.cursor] = scene
        for choice in (
            choices.choice_at(scene, scene.cursor, moves),
            choices.discarding(scene, moves),
        ):
            if choice and choice.scene and choice.scene.view.pick:
                made.add(finished_pick(choice.scene, moves))
            elif choice and choice.scene and choice.scene.aiming.kind:
                to_visit.append(choice.scene)
            elif choice and not choice.scene:
                assert choice.move or choice.refusal, f"{choice.label} is refused without a reason"
                made.add(choice.move)
        has_onward = choices.onward(scene, moves) is not None
        to_visit += [cursor.stepped(scene, *arrow, has_onward) for arrow in ARROWS]
    return list(by_spot.values()), made - {None}


def finished_pick(scene, moves):
    """The first move of a pick to which cards are added until it can be confirmed."""
    while not (confirmation := choices.onward(scene, moves)):
        scene = picks.toggled(scene, min(set(range(len(scene.view.options))) - set(scene.picked)))
    return confirmation.move


def check_drawing(scene, width, height):
    drawn = draw(scene, width, height)
    assert [line.cell_length for line in drawn.picture()] == [width] * height
    if scene.cursor.kind not in ("", "line", ONWARD.kind):
        assert drawn.region_of(scene.cursor).area, f"{scene.cursor} cannot be seen"


def long_run(seed, character="ironclad"):
    """Random moves by a hero who is kept alive and strong, so that late rooms come up too."""
    rng = stream(seed, "test")
    options = {"acts": 4, "ascension": seed % 3 * 10, "character": character}
    game = RULESET.new_game(RULESET.settle_options(options), seed)
    while not game.over:
        moves = game.legal_actions()
        yield game.view(), moves, game.recent_events()
        game.run.hero.hp = game.run.hero.max_hp = 500
        for enemy in game.run.fight.present if game.run.fight else ():
            enemy.hp = min(enemy.hp, max(1, enemy.hp * 2 // 3))
        eager = [move for move in moves if move.kind != DISCARD_POTION and move is not DONE]
        game.apply(rng.choice(eager if eager and rng.below(8) else moves))
    yield game.view(), [DONE], game.recent_events()


def text_of(scene, size=(80, 22)):
    return "\n".join(line.plain for line in draw(scene, *size).picture())
