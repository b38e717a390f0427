"""The fight engine. It knows no card, power, relic, potion or monster by name.

    fight = start_fight(hero, "Jaw Worm", "normal", luck(seed, floor))
    while not fight.result:
        fight.apply(fight.legal_actions()[0])

`state` has `Fight`, `start` begins one, `sampling` builds one from a view, and `preview` gives a
view's live numbers. `luck` above is that of `rulesets.spire.luck.independent_fight`.

Writing content
---------------
Subclass `CardDef` (or only compose its steps), `PowerDef`, `RelicDef`, `PotionDef`, `MonsterDef` or
`Picker`, override the hooks that you need, and make one instance, which registers itself under an
id that must be new. Mark each hook with `@override`, from `rulesets.override`. List the module in
`rulesets.spire.content`, and add the content to a playthrough in `tests/playthroughs/`.

Definitions hold no state. That goes in `owner.powers` and `owner.extras` (powers), `hero.relics`
(relics), `enemy.memory` (monsters) or `fight.memory` (any count that lasts for the fight). Clones,
views and samples carry all of those without further code.

An effect is a module-level function whose first parameter is the fight. Its other arguments are
immutable data, and a creature is its `index` or HERO, so a clone can share them.

    fight.later(gain_block, HERO, 5)    # at the back
    fight.first(draw_cards, 1)          # at the front
    gain_power(fight, STRENGTH, 2)      # now

| Module | Effects |
|---|---|
| damage | hit, enemy_hit, plain_damage, damage_all, lose_hp, enemy_loses_hp, gain_block, kill |
| applying | apply_power, gain_power, apply_to_all, reduce_power, remove_debuffs, gain_energy |
| piles | draw_cards, create, put, take, discard_card, exhaust_card, return_to_hand, reshuffle |
| picks | ask, offer, offer_cards |
| scrying | scry |
| orbs | channel, evoke, passive, gain_slots |
| stances | enter_stance |
| playing | auto_play, replay, drop_waiting_plays |
| enemies | summon, leave, pick_move, force_move (and `Enemy.intend`) |
| turns | cut_turn_short, flee |

An effect that can still be in the queue when a pick comes up needs a line of `effects.can_wait`, so
that a view can hold it. Its arguments must then tell nothing that the player cannot know.

Once `fight.present` is empty the fight is won, and only effects in `damage.OUTLASTING` resolve.
Add to the log with `if fight.logging: fight.note(...)`, which takes a type of event from
`narration`.

Luck
----
Content never holds a generator. It asks `fight.luck` for a draw by name, such as `target` or
`new_card`, and must not ask which kind of luck answers. `rulesets.spire.luck.fight` lists the
draws. A new one needs a method there, and in both `independent_fight` and `game_fight`, with the
same odds. Only an effect or a hook that changes the fight may draw: views and previews must not.

A monster states its moves twice. Its `selection` or `weights` has the odds, which decide what is
allowed and which views and samples use. Its `procedure` has the real game's way to those odds: see
`rulesets.spire.monsters.procedures`. A monster whose moves are all fixed can do without one.
One that overrides `weights` also sets them out for the compendium, in `rules`.
"""
