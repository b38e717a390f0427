from rulesets.spire.cards.base import new_card
from tests.support.driving import line_with, until_shown
from tests.tourney.games.spire.tui import views
from tests.tourney.games.spire.tui.seated import asked


async def test_the_draw_pile_shows_the_places_that_are_known(saves):
    anger, bash, clash, havoc = map(new_card, ("Anger", "Bash", "Clash", "Havoc"))
    fight = views.FIGHT.fight._replace(
        draw=(anger, bash, clash, havoc), draw_top=(havoc,), draw_bottom=(anger,)
    )
    async with asked(saves, views.FIGHT._replace(fight=fight)) as (pilot, _):
        await pilot.press("a")
        await until_shown(pilot, "with their places where you know them")
        assert line_with(pilot.app, "next").split()[:4] == ["▶Havoc", "(1)", "next", "Bash"]
        assert line_with(pilot.app, "4th").split()[:5] == ["Clash", "(0)", "Anger", "(0)", "4th"]
