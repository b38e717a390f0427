"""Choose one of a server's models, of which there may be hundreds."""

from collections.abc import Sequence

from textual.content import Content

from tourney.tui.shell.dialogs import plain
from tourney.tui.widgets.search_dialog import SearchDialog
from tourney.util.text import counted


class ModelPicker(SearchDialog):
    def __init__(self, models: Sequence[str]) -> None:
        self._models = {name: index for index, name in enumerate(models)}
        super().__init__(counted(len(self._models), "model"))

    def matches(self, typed: str) -> dict[int, Content]:
        words = typed.casefold().split()
        return {
            index: plain(name)
            for name, index in self._models.items()
            if all(word in name.casefold() for word in words)
        }
