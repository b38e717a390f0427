"""The panels that keep count: of the points in each match, and of the cards still unseen."""

from collections import Counter

from textual.content import Content

from rulesets.chefshat.cards import CARD_NAMES, POINTS_BY_PLACE, SEATS, card_text
from rulesets.chefshat.view import unseen_cards
from tourney.display.names import shortened
from tourney.games.chefshat.tui.cards import INGREDIENTS
from tourney.games.chefshat.tui.panel import Panel
from tourney.tui.play.drawing import Picture, centred

_NAME_WIDTH = 15
_TOTAL_WIDTH = 4


class ScoresPanel(Panel):
    def draw(self, width: int, height: int) -> Picture:
        view, names, _, _ = self.scene
        columns = max((width - _NAME_WIDTH - _TOTAL_WIDTH) // 3, 1)
        to_come = (view.matches or 0) - len(view.past_orders)
        lines = []
        for seat in sorted(range(SEATS), key=lambda seat: -view.points[seat]):
            won = [str(POINTS_BY_PLACE[order.index(seat)]) for order in view.past_orders]
            cells = "".join(f"{cell:>3}" for cell in (won[-columns:] + ["·"] * to_come)[:columns])
            name = Content(shortened(names[seat], _NAME_WIDTH)).truncate(_NAME_WIDTH, pad=True)
            line = Content.assemble(
                name,
                (cells.ljust(width - _NAME_WIDTH - _TOTAL_WIDTH), "$foreground 65%"),
                (f"{view.points[seat]:>{_TOTAL_WIDTH}}", "bold"),
            )
            lines.append(line.stylize("bold") if seat == view.seat else line)
        return lines


class UnseenPanel(Panel):
    """How many of each card the rivals hold: as a list if there is room, or else in two rows."""

    def draw(self, width: int, height: int) -> Picture:
        if not self.scene.face_up:
            # With the cards played, these counts would spell out the hidden hand.
            return []
        counts = Counter(unseen_cards(self.scene.view))
        styles = {
            value: ingredient.colour(self.dark) if counts[value] else "$foreground 30%"
            for value, ingredient in INGREDIENTS.items()
        }
        if height >= len(styles):
            return [
                Content.styled(
                    f"{card_text(value):>2} {CARD_NAMES[value]:<13} {counts[value] or '·':>2} "
                    + INGREDIENTS[value].mark * counts[value],
                    style,
                )
                for value, style in styles.items()
            ]
        values = [(f"{card_text(value):>3}", style) for value, style in styles.items()]
        numbers = [f"{counts[value] or '·':>3}" for value in styles]
        rows = [
            Content.assemble(("  card ", "$foreground 65%"), *values),
            Content.assemble(("unseen ", "$foreground 65%"), *numbers),
        ]
        return centred(rows, width)
