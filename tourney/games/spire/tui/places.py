"""The Spire's entries in the app's menu. Each page is imported when it is first opened."""

from typing import Final

from tourney.tui.shell.base import BaseApp, Group, Place


def _browse_cards(app: BaseApp) -> None:
    from tourney.games.spire.tui.synergy.browser import CardBrowser

    app.show(CardBrowser())


def _show_judges(app: BaseApp) -> None:
    from tourney.games.spire.tui.judges.board import Judges

    app.show(Judges())


def _open_lab(app: BaseApp) -> None:
    from tourney.games.spire.tui.lab.form import FightLab

    app.show(FightLab())


def _open_compendium(app: BaseApp) -> None:
    from tourney.games.spire.tui.board import Board
    from tourney.games.spire.tui.compendium.page import Compendium

    # Over a run, monsters are shown at its Ascension.
    levels = [
        board.scene.view.ascension for screen in app.screen_stack for board in screen.query(Board)
    ]
    app.show(Compendium(ascension=levels[-1] if levels else 0))


PLACES: Final = {
    "compendium": Place(
        "m",
        "Compendium",
        "the Spire's cards, relics, potions and monsters",
        _open_compendium,
        only_looks=True,
        group=Group.LEARN,
    ),
    "lab": Place("f", "Fight lab", "try a Spire deck against an encounter", _open_lab),
    "cards": Place("s", "Card synergy", "which Spire cards work together", _browse_cards),
    "judges": Place("j", "Judges", "who best tells which cards work together", _show_judges),
}
