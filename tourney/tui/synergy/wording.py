"""Verdicts as styled text. A sign or a symbol always goes with the colour."""

from typing import Final

from textual.content import Content

from players.spire.synergy.fit import Partner
from tourney.tui.themes import MUTED

STYLES: Final = {1: "$text-success", 0: MUTED, -1: "$text-error"}


def worth_text(worth: float) -> Content:
    shown = round(worth, 1)
    return Content.styled(f"{shown:+z5.1f}", STYLES[(shown > 0) - (shown < 0)])


def partner_line(partner: Partner) -> Content:
    return Content.assemble(
        worth_text(partner.verdict.worth), f" {partner.phrase}  ", (partner.verdict.gains, MUTED)
    )
