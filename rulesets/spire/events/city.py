"""The events of Act 2."""

from typing import Final

from rulesets.spire.characters.base import CHARACTERS
from rulesets.spire.events.base import (
    LEAVE,
    RANDOM_RELIC,
    REMOVE,
    Outcomes,
    can,
    ceiled,
    copies,
    curse,
    event,
    hard,
    leave,
    one_at_random,
    one_relic_of,
    option,
    owns,
    prize_gold,
    prize_relic,
    purchase,
    rounded,
    turn_to,
)
from rulesets.spire.fight_view import Pick
from rulesets.spire.luck.draws import MISC
from rulesets.spire.run.card_offers import library_cards
from rulesets.spire.run.deck import candidates
from rulesets.spire.run.state import Run
from rulesets.spire.run.wording import describe
from rulesets.spire.view import Option, Outcome, View

_LIBRARY_SIZE: Final = 20


@event("Addict", (2,), name="Pleading Vagrant")
def pleading_vagrant(view: View) -> list[Option]:
    return [
        purchase(view, "Obtained Relic", 85, RANDOM_RELIC),
        option("Stole Relic", curse("Shame"), RANDOM_RELIC),
        LEAVE,
    ]


@event("Back to Basics", (2,), name="Ancient Writing")
def ancient_writing(view: View) -> list[Option]:
    own = CHARACTERS[view.character]
    basics = [Outcome("upgrade_random", id=id) for id in (own.strike, own.defend)]
    upgrades = [basic._replace(amount=len(candidates(view.deck, basic))) for basic in basics]
    return [
        option("Elegance", REMOVE),
        option("Simplicity", *upgrades, text="Upgrade every Strike and Defend."),
    ]


@event("Beggar", (2,), name="Old Beggar", when=lambda view: view.gold >= 75)
def old_beggar(view: View) -> list[Option]:
    return [purchase(view, "Gave Gold", 75, REMOVE), LEAVE]


def _enter_the_arena(run: Run, chosen: Option) -> Outcomes:
    return chosen.outcomes + (turn_to(1) if chosen.id == "Fight" else ())


@event(
    "Colosseum",
    (2,),
    name="The Colosseum",
    when=lambda view: view.floor >= 26,
    choose=_enter_the_arena,
)
def the_colosseum(view: View) -> list[Option]:
    if not view.visit.page:
        return [option("Fight", Outcome("fight", id="Colosseum Slavers"))]
    return [
        leave("Fled From Nobs"),
        option(
            "Fought Nobs",
            Outcome("fight", id="Colosseum Nobs", among="elite"),
            prize_relic(rarity="rare"),
            prize_relic(rarity="uncommon"),
            prize_gold(100),
        ),
    ]


def _read_the_tome(run: Run, chosen: Option) -> Outcomes:
    return one_at_random(run, chosen) + (turn_to(1) if chosen.id == "Read" else ())


@event("Cursed Tome", (2,), choose=_read_the_tome)
def cursed_tome(view: View) -> list[Option]:
    price, stop = Outcome("hp", -hard(view, 10, 15)), Outcome("hp", -3)
    if not view.visit.page:
        pages = (Outcome("hp", -1), Outcome("hp", -2), Outcome("hp", -3))
        text = (
            f"{describe(pages)} Then lose {-price.amount} more for a book relic, "
            f"or {-stop.amount} to stop."
        )
        return [option("Read", *pages, Outcome("other"), text=text), LEAVE]
    books = one_relic_of(view, ("Necronomicon", "Enchiridion", "Nilry's Codex"), offered=True)
    return [option("Obtained Book", price, *books), option("Stopped", stop)]


@event("Drug Dealer", (2,), name="Augmenter")
def augmenter(view: View) -> list[Option]:
    transform = Outcome("transform", 2, among="bottled")
    return [
        option("Obtain J.A.X.", Outcome("card", id="J.A.X.")),
        option("Became Test Subject", transform, needs=can(view, transform)),
        option("Inject Mutagens", Outcome("relic", id="MutagenicStrength")),
    ]


@event("Forgotten Altar", (2,))
def forgotten_altar(view: View) -> list[Option]:
    # The new idol comes first, so that it can take the old one's slot.
    swap = (Outcome("relic", id="Bloody Idol"), Outcome("lose_relic", id="Golden Idol"))
    wound = Outcome("hp", -rounded(view, hard(view, 25, 35)))
    return [
        option("Gave Idol", *swap, needs=owns(view, "Golden Idol")),
        option("Shed Blood", Outcome("max_hp", 5), wound),
        option("Smashed Altar", curse("Decay")),
    ]


@event("Ghosts", (2,), name="Council of Ghosts")
def council_of_ghosts(view: View) -> list[Option]:
    apparitions = Outcome("card", hard(view, 5, 3), "Ghostly")
    return [option("Became a Ghost", Outcome("max_hp", -ceiled(view, 50)), apparitions), LEAVE]


@event("Masked Bandits", (2,))
def masked_bandits(view: View) -> list[Option]:
    fight = Outcome("fight", id="Masked Bandits")
    return [
        option("Paid Fearfully", Outcome("gold", -view.gold)),
        option("Fought Bandits", fight, prize_gold(25, 35), prize_relic("Red Mask")),
    ]


@event("Nest", (2,), name="The Nest")
def the_nest(view: View) -> list[Option]:
    return [
        option("Stole From Cult", Outcome("gold", hard(view, 99, 50))),
        option("Joined the Cult", Outcome("hp", -6), Outcome("card", id="RitualDagger")),
    ]


def _browse(run: Run, chosen: Option) -> Outcomes:
    if chosen.id != "Read":
        return chosen.outcomes
    cards = library_cards(run, _LIBRARY_SIZE)
    run.open_pick(Pick("obtain", "offer", 1, 1, run.room_name), cards)
    return ()


@event("The Library", (2,), choose=_browse)
def the_library(view: View) -> list[Option]:
    return [
        option("Read", Outcome("card_choice"), text=f"Take one of {_LIBRARY_SIZE} cards."),
        option("Heal", Outcome("hp", rounded(view, hard(view, 33, 20)))),
    ]


def _open_the_coffin(run: Run, chosen: Option) -> Outcomes:
    if chosen.id != "Opened":
        return ()
    writhe, relic = chosen.outcomes
    if writhe.chance == 1:
        run.luck.waste(MISC)
    elif not run.room_draws().coin():
        return (relic,)
    return writhe._replace(chance=1.0), relic


@event("The Mausoleum", (2,), choose=_open_the_coffin)
def the_mausoleum(view: View) -> list[Option]:
    writhe = curse("Writhe")._replace(chance=hard(view, 50, 100) / 100)
    return [option("Opened", writhe, RANDOM_RELIC), LEAVE]


@event("Vampires", (2,), name="Vampires(?)")
def vampires(view: View) -> list[Option]:
    strike = CHARACTERS[view.character].strike
    trade = (Outcome("lose_card", copies(view, strike), strike), Outcome("card", 5, "Bite"))
    options = [option("Became a vampire", Outcome("max_hp", -ceiled(view, 30)), *trade)]
    if owns(view, "Blood Vial"):
        vial = Outcome("lose_relic", id="Blood Vial")
        options.append(option("Became a vampire (Vial)", vial, *trade))
    return [*options, LEAVE]
