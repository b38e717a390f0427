"""The moves of this match, a line each."""

from collections.abc import Mapping
from typing import Final

from textual.content import Content
from textual.geometry import Size

from rulesets.chefshat.cards import CARD_NAMES
from rulesets.chefshat.view import Event
from tourney.display.names import shortened
from tourney.games.chefshat.tui.panel import Panel, Scene
from tourney.games.chefshat.tui.wording import set_in_figures, tinted
from tourney.tui.play.drawing import Picture, first_fitting, width_of
from tourney.util.text import ordinal

_DEEDS: Final = {
    "dinner is served": "serves dinner",
    "food fight": "food fight!",
    "resign": "resigned",
}


class LogPanel(Panel):
    """As tall as its lines, for a container to scroll."""

    # By index in the history: a word on how a move came about, such as `forced`.
    remarks: Mapping[int, str] = {}

    def show(self, scene: Scene) -> None:
        self.scene = scene
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def draw(self, width: int, height: int) -> Picture:
        view, names, face_up, _ = self.scene
        column = min(width_of([Content(name) for name in names]), max(width - 12, 4), 15)
        lines: Picture = []
        pizza = 0
        for index, event in enumerate(view.history):
            if event.kind in ("start", "pizza"):
                pizza += 1
                if view.history[index + 1 : index + 2] != (Event("match over"),):
                    lines.append(_rule(f"pizza {pizza}", width))
            elif event.kind == "exchange" and face_up:
                for verb, cards in (("gave", view.gave), ("got", view.received)):
                    lines.append(Content.styled(f"you {verb} {set_in_figures(cards)}", "italic"))
            elif event.seat is not None:
                name = Content(shortened(names[event.seat], column)).truncate(column, pad=True)
                name = name.stylize("bold") if event.seat == view.seat else name
                lines.append(name + " " + self._deed(index, event, width - column - 1))
            elif event.kind != "exchange":
                lines.append(_rule(f"match {view.match}" if index == 0 else event.kind, width))
        return lines

    def _deed(self, index: int, event: Event, width: int) -> Content:
        if event.kind == "out":
            place = self.scene.view.finished.index(event.seat) + 1
            return Content.styled(f"★ out {ordinal(place)}", "bold $text-success")
        if event.kind in _DEEDS:
            return first_fitting(width, Content.styled(_DEEDS[event.kind], "$text-accent"))
        if event.cards:
            figures = set_in_figures(event.cards)
            texts = [f"{figures:<8} {CARD_NAMES[min(event.cards)]}", figures]
            wordings = [tinted(text, event.cards, self.dark) for text in texts]
            wordings = wordings if self.scene.roomy else wordings[1:]
        else:
            wordings = [Content.styled("pass", "$foreground 65%")]
        remark = self.remarks.get(index)
        remarked = [each.append(Content.styled(f" {remark}", "italic dim")) for each in wordings]
        return first_fitting(width, *(remarked if remark else []), *wordings)


def _rule(heading: str, width: int) -> Content:
    return Content.styled(f"─ {heading} ".ljust(width, "─"), "$foreground 45%")
