"""The middle of the table: the pizza so far, and the set to beat."""

from math import hypot
from typing import Final

from textual.content import Content

from rulesets.chefshat.cards import SEATS, Cards
from rulesets.chefshat.variants import VARIANTS
from rulesets.chefshat.view import PLAY, Event, View
from rulesets.rng import stream
from tourney.display.names import shortened
from tourney.games.chefshat.tui.cards import INGREDIENTS, Fan, card_height, faces_of
from tourney.games.chefshat.tui.panel import Panel
from tourney.games.chefshat.tui.wording import set_in_figures, set_in_words, tinted, what_beats
from tourney.tui.play.drawing import Canvas, Picture, beside, centred, first_fitting, width_of

_CHEESE: Final = "#f8dc95"
# From the middle out, each with the share of the radius at which it ends.
_RINGS: Final = [(0.76, _CHEESE), (0.86, "#d5502f"), (1.0, "#d29a52")]
_LARGEST: Final = 13
_TEXT_WIDTH: Final = 32


class PizzaPanel(Panel):
    def draw(self, width: int, height: int) -> Picture:
        view = self.scene.view
        rows = min(height, _LARGEST)
        room = min(width - 2 * rows - 3, 42)
        if room < _TEXT_WIDTH:
            rows = max(min(rows, (width - _TEXT_WIDTH - 3) // 2), 0)
            room = _TEXT_WIDTH
        board = self._board(room, height)
        if rows >= 5 and width_of(board) <= room:
            toppings = tuple(card for turn in turns_on_pizza(view) for card in turn.cards)
            # Padded, so that the pizza stays put as the words beside it change.
            board[0] = board[0].pad_right(room - board[0].cell_length)
            picture = beside([pizza_picture(rows, toppings, view.pizza), board], 3)
        else:
            picture = self._board(width, height)
        return [Content()] * ((height - len(picture)) // 2) + centred(picture, width)

    def _board(self, width: int, height: int) -> Picture:
        view, names, _, roomy = self.scene
        if view.board:
            faces = faces_of(view.board, _board_has_golden(view))
            cards = Fan(faces, width, roomy).picture(self.dark)
            heading = self._who_played(width)
        else:
            cards = _empty_slot(roomy)
            seat = view.to_move if view.phase == PLAY else None
            leader = "" if seat is None else shortened(names[seat], width - 9)
            heading = Content.assemble((leader, "bold"), " to lead" if leader else "")
        if view.to_move is not None and view.phase == PLAY:
            demand = Content.styled(what_beats(view), "$text-accent")
        elif view.opening:
            demand = Content.styled("The exchange comes first", "$foreground 65%")
        elif view.phase == PLAY:
            demand = Content.styled("★ The pizza is finished", "bold $text-success")
        else:
            demand = Content.styled("★ The match is over", "bold $text-success")
        if len(cards) + 2 > height:  # as under a banner: the cards' marks matter least
            del cards[len(cards) // 2]
        return [heading, *cards, demand]

    def _who_played(self, width: int) -> Content:
        view, names = self.scene.view, self.scene.names
        words, figures = set_in_words(view.board), set_in_figures(view.board)
        name = names[view.last_discarder]
        short = shortened(name, width - len(figures) - len(" played "))
        return first_fitting(
            width,
            *[
                Content.assemble((who, "bold"), " played ", tinted(what, view.board, self.dark))
                for who, what in [(name, words), (short, figures)]
            ],
        )


def _empty_slot(roomy: bool) -> Picture:
    inner = 10 if roomy else 6
    middle = [f"┆{' ' * inner}┆"] * (card_height(roomy) - 2)
    lines = [f"╭{'┄' * inner}╮", *middle, f"╰{'┄' * inner}╯"]
    return [Content.styled(line, "$foreground 30%") for line in lines]


def pizza_picture(rows: int, toppings: Cards, number: int) -> Picture:
    """A cell is two square pixels. Each card played leaves marks, which `number` scatters."""

    def pixel(x: int, y: int) -> str | None:
        distance = hypot(x + 0.5 - rows, y + 0.5 - rows) / rows
        return next((colour for edge, colour in _RINGS if distance <= edge), None)

    canvas = Canvas(2 * rows, rows)
    spots = []
    for y in range(rows):
        for x in range(2 * rows):
            upper, lower = pixel(x, 2 * y), pixel(x, 2 * y + 1)
            if upper and upper == lower:
                canvas.write(x, y, " ", f"on {upper}")
            elif upper:
                canvas.write(x, y, "▀", f"{upper} on {lower}" if lower else upper)
            elif lower:
                canvas.write(x, y, "▄", lower)
            if upper == lower == _CHEESE and (x + y) % 2 == 0:
                spots.append((x, y))
    stream(number, "toppings").shuffle(spots)
    marks = [card for card in toppings for _ in range(rows // 3)]
    for index, card in enumerate(marks):
        x, y = spots[index % len(spots)]
        ingredient = INGREDIENTS[card]
        canvas.write(x, y, ingredient.mark, f"bold {ingredient.on_light} on {_CHEESE}")
    return canvas.picture()


def turns_on_pizza(view: View) -> list[Event]:
    """The plays and passes since the table was last cleared."""
    turns: list[Event] = []
    for event in view.history:
        if event.kind == "pizza":
            turns = []
        elif event.kind in ("play", "pass"):
            turns.append(event)
    return turns


def _board_has_golden(view: View) -> bool:
    plays = sum(event.kind == "play" for event in view.history)
    return plays == 1 and VARIANTS[view.variant].golden_eleven


def before_clearing(view: View) -> View:
    """The moment that the engine skips: the latest pizza, finished and still on the table."""
    end = max(index for index, event in enumerate(view.history) if event.kind == "pizza")
    earlier = view._replace(history=view.history[:end], pizza=view.pizza - 1, to_move=None)
    turns = turns_on_pizza(earlier)
    return earlier._replace(
        board=next((turn.cards for turn in reversed(turns) if turn.cards), ()),
        passed=tuple(Event("pass", seat) in turns for seat in range(SEATS)),
    )
