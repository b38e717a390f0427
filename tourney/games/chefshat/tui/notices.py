"""What takes the pizza's place while something else matters: the exchange, a match's result."""

from typing import NamedTuple

from textual.content import Content

from rulesets.chefshat.cards import DISHWASHER, POINTS_BY_PLACE, ROLE_NAMES, WAITER, Cards
from rulesets.chefshat.exchange import GIFT_SIZE_BY_ROLE, partner_of
from rulesets.chefshat.view import GAME_OVER, Event, View
from tourney.display.names import shortened
from tourney.games.chefshat.tui.cards import Fan, faces_of
from tourney.games.chefshat.tui.panel import Panel, Scene
from tourney.tui.play.drawing import Picture, beside, centred, width_of
from tourney.util.text import ordinal

_NAME_WIDTH = 20
_EFFECTS = {
    "dinner is served": "There is no exchange, and the roles stay as they are.",
    "food fight": "Chef and Dishwasher swap roles, as do Sous-Chef and Waiter."
    " The exchange follows under the new roles.",
}


class Notice(NamedTuple):
    title: str
    paragraphs: tuple[str, ...] = ()
    sets: tuple[tuple[str, Cards], ...] = ()  # drawn side by side, each under its caption
    shows_result: bool = False


NEW_HAND = Notice("Your new hand", ("You have no special action to call.",))


def choose_gift(scene: Scene) -> Notice:
    view = scene.view
    two = GIFT_SIZE_BY_ROLE[view.roles[view.seat]] == 2
    return Notice(
        "The exchange",
        (
            f"As {ROLE_NAMES[view.roles[view.seat]]} you get the"
            f" {'two lowest cards' if two else 'lowest card'} of {_partner(scene)}.",
            f"Give any {'two' if two else 'one'} in return."
            " It usually pays to be rid of a number altogether.",
        ),
    )


def exchanged(scene: Scene) -> Notice:
    view = scene.view
    forced = view.roles[view.seat] in (WAITER, DISHWASHER)
    gave = "You had to give" if forced else "You gave"
    return Notice(
        "The exchange",
        (f"With {_partner(scene)}",),
        ((gave, view.gave), ("You got", view.received)),
    )


def offer_special(kind: str) -> Notice:
    offer = f"You may show them and call “{kind.capitalize()}!”"
    return Notice("You hold both jokers", (offer, _EFFECTS[kind]))


def special_called(scene: Scene, event: Event) -> Notice:
    assert event.seat is not None
    name = shortened(scene.names[event.seat], _NAME_WIDTH)
    return Notice(
        f"{event.kind.capitalize()}!", (f"{name} shows both jokers.", _EFFECTS[event.kind])
    )


def hand_over(name: str) -> Notice:
    return Notice("Pass the keyboard", (f"Over to {name}.", "Everyone else: look away."))


def match_result(view: View) -> Notice:
    return Notice(f"Match {view.match} is over", shows_result=True)


def _partner(scene: Scene) -> str:
    partner = partner_of(scene.view.seat, scene.view.roles)
    role = ROLE_NAMES[scene.view.roles[partner]]
    return f"{shortened(scene.names[partner], _NAME_WIDTH)}, the {role}"


class NoticePanel(Panel):
    notice = Notice("")

    def show_notice(self, notice: Notice) -> None:
        self.notice = notice
        self.border_title = Content(notice.title)
        self.refresh()

    def draw(self, width: int, height: int) -> Picture:
        lines: Picture = []
        for paragraph in self.notice.paragraphs:
            lines += [Content()] if lines else []
            for line in Content(paragraph).wrap(max(min(width, 60), 1)):
                lines += centred([line.rstrip()], width)
        if self.notice.sets:
            lines += [Content()] if self.scene.roomy else []
            sets = [self._captioned(*each, width // 2) for each in self.notice.sets]
            # Under a banner on the smallest screen, the words give way to the cards.
            lines = (lines + centred(beside(sets, 6), width))[-height:]
        if self.notice.shows_result:
            lines += centred(self._result(width), width)
        return [Content()] * ((height - len(lines)) // 2) + lines

    def _captioned(self, caption: str, cards: Cards, room: int) -> Picture:
        fan = Fan(faces_of(cards), room, self.scene.roomy).picture(self.dark)
        width = max(len(caption), width_of(fan))
        return centred([Content.styled(caption, "bold")], width) + centred(fan, width)

    def _result(self, width: int) -> Picture:
        view, names, _, roomy = self.scene
        column = min(max(width_of([Content(name) for name in names]), 8), max(width - 28, 4))
        role_heading = "ends as" if view.phase == GAME_OVER else "next role"
        heading = f"{'':{column + 5}}{role_heading:<11}{'won':>4}{'total':>7}"
        lines = [Content.styled(heading, "$foreground 65%")]
        for place, seat in enumerate(view.finished):
            name = Content(shortened(names[seat], column)).truncate(column, pad=True)
            figures = f" {ROLE_NAMES[place]:<11}{POINTS_BY_PLACE[place]:>+4}{view.points[seat]:>7}"
            line = Content.assemble(f"{ordinal(place + 1)} ", name, figures)
            lines += [Content()] if roomy else []
            lines.append(line.stylize("bold $text-accent") if seat == view.seat else line)
        return lines
