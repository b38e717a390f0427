import gc
import weakref

import pytest
from textual.app import App

from tests.support.driving import until_shown
from tourney.tui.shell.footer import KeysFooter


class Switching(App):
    BINDINGS = (("a", "go('a')", "ahead"), ("b", "go('b')", "back"))
    allowed = "a"

    def compose(self):
        yield KeysFooter()

    def check_action(self, action, parameters):
        return action != "go" or parameters[0] == self.allowed


@pytest.mark.extended
async def test_keys_are_made_only_when_they_change_and_the_old_ones_are_freed():
    app = Switching()
    async with app.run_test() as pilot:
        made = []
        for app.allowed, label in [("a", "ahead"), ("b", "back")] * 5:
            app.refresh_bindings()
            await until_shown(pilot, label)
            footer = app.query_one(KeysFooter)
            made += map(weakref.ref, footer.children)
        await footer.recompose()
        assert list(footer.children) == [made[-1]()]
        gc.collect()
        assert [key() for key in made[:5]] == [None] * 5
