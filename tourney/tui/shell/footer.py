"""The footer, and how a screen's keys are fitted into it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.screen import Screen
from textual.widgets import Footer


class KeysFooter(Footer):
    """Textual's own makes its keys anew at each refresh of the bindings, and frees none of them.

    Over a long game, the collector's pauses would then grow to seconds.
    """

    def __init__(self, compact: bool = True) -> None:
        """Only a wide footer has room to offer the palette."""
        super().__init__(compact=compact, show_command_palette=not compact)
        self._composed_for: list[tuple[Binding, bool]] | None = None

    async def recompose(self) -> None:
        if not self.is_attached:
            return
        active = self.screen.active_bindings.values()
        shown = [(each.binding, each.enabled) for each in active if each.binding.show]
        if shown != self._composed_for:
            self._composed_for = shown
            await super().recompose()
            # Every key watches `compact`, and only a change of it lets go of those that are gone.
            self.mutate_reactive(Footer.compact)


def fitted(
    screen: Screen[Any],
    active: Mapping[str, ActiveBinding],
    spare: Iterable[str],
    compact: bool = True,
) -> dict[str, ActiveBinding]:
    """The `spare` keys leave it in turn until the rest fit. They work all the same."""
    kept = dict(active)
    for key in spare:
        if key in kept and _width(screen, kept, compact) > screen.size.width:
            group = kept[key].binding.group
            for other, each in kept.items():
                if other == key or (group and each.binding.group == group):
                    kept[other] = each._replace(binding=replace(each.binding, show=False))
    return kept


def _width(screen: Screen[Any], active: Mapping[str, ActiveBinding], compact: bool) -> int:
    """An action shows its first key, and a group has one label after all of its keys."""
    shown = {
        each.binding.action: each.binding
        for each in reversed([*active.values()])
        if each.binding.show
    }
    labels = {each.group or each.action: each.description for each in shown.values()}
    keys = sum(len(screen.app.get_key_display(each)) for each in shown.values())
    padding, palette = (2, 0) if compact else (3, len(" ^p palette"))
    return keys + sum(len(label) + padding for label in labels.values()) + palette
