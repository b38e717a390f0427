"""A table as lines of plain text."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from tourney.text import printable


def aligned(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """A heading that starts with `>` aligns right. No cell is cut or wrapped to fit."""
    table = [[heading.lstrip(">") for heading in headings]]
    table += [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    lines = []
    for row in table:
        cells = []
        for heading, width, cell in zip(headings, widths, row, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if heading.startswith(">") else cell + padding)
        lines.append("  ".join(cells).rstrip())
    return lines
