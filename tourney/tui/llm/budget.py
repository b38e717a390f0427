"""The limits on a tournament's model calls, beside what the calls are likely to come to."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Final

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from rulesets.settings import Setting
from tourney.costs.estimate import Estimate, check_ready
from tourney.costs.spending import Limits, Spend
from tourney.schedule import Plan
from tourney.tui.background import EXPLAINED
from tourney.tui.dialogs import plain
from tourney.tui.forms.settings import SettingsSection

# Named as the flags are, since the message that a limit is reached names those.
_LIMITS: Final = (
    Setting("max-cost", float, "in all; blank for no limit", low=0),
    Setting("max-calls", int, "in all; blank for no limit", low=0),
)


class BudgetSection(SettingsSection):
    def __init__(self, limits: Limits) -> None:
        names = [each.name for each in _LIMITS]
        super().__init__("Budget", _LIMITS, dict(zip(names, limits, strict=True)))
        self._estimate = Static(id="estimate")

    def compose(self) -> ComposeResult:
        yield self._estimate

    def show_estimates(self, estimates: Sequence[Estimate]) -> None:
        self._estimate.update(plain("\n".join(map(str, estimates))))

    def limits(self) -> Limits:
        values = self.values()
        return Limits(*(values.get(each.name) for each in _LIMITS))


class BudgetDialog(ModalScreen[Plan]):
    """Limits are not stored, so a tournament with a model in it asks for them when it resumes."""

    AUTO_FOCUS = "Entry"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Close"),
        Binding("ctrl+s", "resume", "Resume"),
        Binding("up", "app.focus_previous", show=False),
        Binding("down", "app.focus_next", show=False),
    ]

    def __init__(self, plan: Plan, spend: Spend, estimates: list[Estimate]) -> None:
        super().__init__(classes="form")
        self._plan = plan
        self._spend = spend
        self._estimates = estimates
        self._budget = BudgetSection(plan.limits)

    def compose(self) -> ComposeResult:
        self._budget.show_estimates(self._estimates)
        with VerticalScroll(classes="box", can_focus=False) as box:
            box.border_title = "Resume"
            box.border_subtitle = "^s resume · esc close"
            yield Static(plain(f"So far: {self._spend}. The estimate is for the games left."))
            yield self._budget
            with HorizontalGroup():
                yield Static(id="outlook")
                yield Button("Resume", id="start", compact=True)

    def on_button_pressed(self) -> None:
        self.action_resume()

    def action_resume(self) -> None:
        try:
            plan = replace(self._plan, limits=self._budget.limits())
            check_ready(plan, self._estimates)
        except EXPLAINED as error:
            self.query_one("#outlook", Static).update(plain(f"✗ {error}").stylize("$text-error"))
        else:
            if self.is_active:
                self.dismiss(plan)
