"""Lists that are laid out together, with one cursor that the arrows carry from one to the next."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tourney.tui.widgets.rows import Rows


class Menu(Rows):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "cross(-1, 0)", show=False),
        Binding("right", "cross(1, 0)", show=False),
    ]

    def action_cursor_up(self) -> None:
        if self.highlighted:
            super().action_cursor_up()
        else:
            self.action_cross(0, -1)

    def action_cursor_down(self) -> None:
        if self.highlighted != self.option_count - 1:
            super().action_cursor_down()
        else:
            self.action_cross(0, 1)

    def action_cross(self, right: int, down: int) -> None:
        """Go to the nearest menu in that direction, if there is one."""
        own = self.region

        def lies_that_way(other: Menu) -> bool:
            across, along = other.region.offset - own.offset
            return along * down > 0 if down else along == 0 and across * right > 0

        def distance(other: Menu) -> tuple[int, int]:
            return abs(other.region.y - own.y), abs(other.region.x - own.x)

        others = [each for each in self.screen.query(Menu) if each.option_count]
        if nearest := min(filter(lies_that_way, others), key=distance, default=None):
            last = nearest.option_count - 1
            nearest.highlighted = {1: 0, -1: last}.get(down, min(self.highlighted or 0, last))
            nearest.focus()
