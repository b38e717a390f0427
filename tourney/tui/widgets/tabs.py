"""A line of tabs. The screen that shows it has an `action_of`, which takes a tab's index."""

from collections.abc import Sequence

from textual.content import Content

from tourney.display.names import shortened
from tourney.tui.shell.dialogs import plain


def tabs(names: Sequence[str], chosen: int, width: int) -> Content:
    """As many as fit around the chosen one. A click on one chooses it."""
    labels = [plain(f" {shortened(name, 16)} ") for name in names]
    shown = list(range(len(labels)))
    while len(shown) > 1 and sum(labels[at].cell_length for at in shown) > width - 2:
        shown.remove(max(shown, key=lambda at: abs(at - chosen)))
    parts = [
        labels[at]
        .stylize("bold reverse" if at == chosen else "")
        .stylize(f"@click=screen.of({at})")
        for at in shown
    ]
    return Content.assemble("‹" * (shown[0] > 0), *parts, "›" * (shown[-1] < len(labels) - 1))
