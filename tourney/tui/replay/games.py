"""The stored games, by player, tournament and result."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import ClassVar, Final, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Select, Static

from tourney.store import game_list, pools, tournaments
from tourney.store.game_list import RESULTS, Filter
from tourney.store.games import latest_id
from tourney.store.pools import Pool
from tourney.tui.replay.game_list import PAGE, GameList
from tourney.tui.replay.screen import ReplayScreen, first_seat
from tourney.tui.shell.dialogs import plain
from tourney.tui.shell.page import NEW_GAME, NEW_TOURNAMENT, Page, when_empty
from tourney.tui.widgets.chooser import Chooser
from tourney.util.text import with_version

_FILTER: Final = Binding.Group("Filter")


class Choices(NamedTuple):
    players: dict[int, str]
    tournaments: list[int]
    pools: dict[int, Pool]
    latest: int  # game
    hiding_seeds: set[int]  # of the tournaments


class GamesScreen(Page[Choices]):
    HEADING = "Games"
    HELP = """\
Every finished game, the latest first, each with its players' scores. Choose one to replay it, or
press **v** to review it. A **◆** marks practice, or any other game that began at a chosen start.

The three lists at the top narrow them down; type in an open one to search it. With a player
chosen, the result is that player's, and else anyone's. **#** after a name tells apart two versions
of a player.
"""
    CSS_PATH = "games.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "pick('player')", "Player", group=_FILTER),
        Binding("t", "pick('tournament')", "Tournament", group=_FILTER),
        Binding("r", "pick('result')", "Result", group=_FILTER),
        Binding("v", "review", "Review", tooltip="The decisions that cost the most in this game"),
    ]

    def __init__(self, tournament: int | None = None, player: int | None = None) -> None:
        super().__init__()
        self.chosen = Filter(tournament, player, hides_spoilers=True)
        self.list = GameList()
        self._choosers = {name: Chooser(name) for name in ("player", "tournament", "result")}
        self._shown: Choices | None = None

    def body(self) -> ComposeResult:
        yield Horizontal(*self._choosers.values(), id="filters", classes="when-filled")
        yield self.list.add_class("when-filled")
        yield Static(id="about", classes="when-filled")
        advice = "Finish a game or run a tournament, and it can be replayed here."
        yield from when_empty("There are no games yet.", advice, NEW_GAME, NEW_TOURNAMENT)

    def on_mount(self) -> None:
        for chooser in self._choosers.values():
            self.watch(chooser, "expanded", self._back_to_list, init=False)

    def _back_to_list(self) -> None:
        """A chooser that has closed keeps the focus, and with it the arrow keys."""

        def leave_chooser() -> None:
            if isinstance(self.focused, Select) and not self.focused.expanded:
                self.list.focus()

        self.call_after_refresh(leave_chooser)

    def load(self) -> Choices:
        store = self.app.store
        players = game_list.players(store)
        named = Counter(each["name"] for each in players)
        held = game_list.tournament_ids(store)
        return Choices(
            {
                each["id"]: with_version(each["name"], each["fingerprint"])
                if named[each["name"]] > 1
                else each["name"]
                for each in players
            },
            held,
            pools.by_id(store),
            latest_id(store),
            {each for each in held if tournaments.hides_seed(store, each)},
        )

    def show(self, data: Choices) -> None:
        if not data.latest:
            self.show_empty(True)
            return
        before, self._shown = self._shown, data
        self.list.titles = {
            id: "Real " * pool.is_real + pool.rules.title for id, pool in data.pools.items()
        }
        if not before or before.players != data.players:
            self._offer("player", [(None, "any player"), *data.players.items()])
        if not before or before.tournaments != data.tournaments:
            numbered = [(id, f"tournament {id}") for id in data.tournaments]
            self._offer("tournament", [(None, "any tournament"), *numbered])
        if before:
            self.list.look_for_newer()
        else:
            self.remove_class("-empty").add_class("-filled")
            self._browse()

    def _offer(self, name: str, options: Iterable[tuple[object, str]]) -> None:
        value, labels = getattr(self.chosen, name), dict(options)
        labels.setdefault(value, f"{name} {value}")
        self._choosers[name].offer(labels, value)

    def _browse(self) -> None:
        player = self.chosen.player
        results = [name for name, each in RESULTS.items() if player or not each.needs_player]
        if self.chosen.result not in results:
            self.chosen = self.chosen._replace(result=results[0])
        self._offer("result", zip(results, results, strict=True))
        self.list.browse(partial(game_list.page, self.app.store, self.chosen, PAGE), player)
        self.list.focus()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("pick", "review") or self._shown is not None

    def action_review(self) -> None:
        if game := self.list.current:
            self.app.review(game, first_seat(game, self.chosen.player))

    def action_pick(self, name: str) -> None:
        self._choosers[name].focus().action_show_overlay()

    def on_select_changed(self, event: Select.Changed) -> None:
        name = str(event.select.id)
        if self._shown and event.value == event.select.value != getattr(self.chosen, name):
            self.chosen = Filter._make({**self.chosen._asdict(), name: event.value}.values())
            self._browse()

    def on_game_list_moved(self) -> None:
        game, parts = self.list.current, []
        if game and self._shown and game.pool_id in self._shown.pools:
            place = f"game {game.number} of tournament {game.tournament_id}"
            finished = datetime.fromisoformat(game.finished_at).astimezone()
            unrated = f" · not rated: {game.unrated_because}" if game.unrated_because else ""
            seed = None if game.tournament_id in self._shown.hiding_seeds else game.seed
            parts = [
                self._shown.pools[game.pool_id].title_with(seed)
                + ("" if game.casual else f" · {place}"),
                f"{finished:%F %H:%M}{unrated}",
            ]
        self.query_one("#about", Static).update(plain("\n".join(parts)), layout=False)

    def on_game_list_chosen(self, event: GameList.Chosen) -> None:
        if self.is_active:
            self.app.push_screen(ReplayScreen(event.game, self.chosen.player))
