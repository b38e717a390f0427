"""Rows and tables in other programs' formats. In each, someone else's text stays text."""

import csv
import json
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Final, TextIO

from tourney.display.blocks import Table
from tourney.store.exports import Records
from tourney.util.text import printable

# What makes a spreadsheet run a cell, in full-width forms too. The quote that guards them is
# guarded as well, so that a reader can always take the first one off.
_FORMULA: Final = re.compile(r"'|\s*[=+\-@＝＋－＠]")
# Within a word, a dot or a colon could make a link or an emoji of it.
_MARKDOWN: Final = re.compile(r"[\\`*_{}\[\]<>#!|~&$@^]|\.(?=[^\W\d])|:(?=\S)")
_LATEX: Final = str.maketrans(
    {sign: f"\\{sign}" for sign in "{}$&#_%"}
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",
        "μ": r"$\mu$",
        "σ": r"$\sigma$",
        "±": r"$\pm$",
        "≈": r"$\approx$",
        "▲": r"$\uparrow$",
        "▼": r"$\downarrow$",
        "·": r"$\cdot$",
    }
)
_PLAIN: Final = frozenset([int, float, type(None)])
_LIGATURE: Final = re.compile(r"([-',])(?=\1)")
_NUMBER: Final = re.compile(r"-?[\d,.]+")


def write_csv(stream: TextIO, records: Records) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(records.columns)
    writer.writerows(
        [value if type(value) in _PLAIN else _csv_cell(value) for value in row]
        for row in records.rows
    )


def write_json_lines(stream: TextIO, records: Records) -> None:
    for row in records.rows:
        stream.write(json.dumps(dict(zip(records.columns, row, strict=True))) + "\n")


def markdown(title: str, table: Table, notes: Sequence[str]) -> str:
    rule = "|".join("--:" if each.startswith(">") else ":--" for each in table.headings)
    headings, *rows = (f"| {' | '.join(line)} |" for line in _lines(table, _markdown_text))
    paragraphs = [f"**{_markdown_text(title)}**", "\n".join([headings, f"|{rule}|", *rows])]
    return "\n\n".join([*paragraphs, *map(_markdown_text, notes)]) + "\n"


def latex(title: str, table: Table, notes: Sequence[str]) -> str:
    """A floating table. It needs the package booktabs."""
    columns = "".join("r" if each.startswith(">") else "l" for each in table.headings)
    headings, *rows = (f"{' & '.join(line)} \\\\" for line in _lines(table, _latex_text))
    lines = [
        r"% Needs \usepackage{booktabs}",
        r"\begin{table}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{_latex_text(title)}}}",
        rf"\begin{{tabular}}{{{columns}}}",
        *(r"\toprule", headings, r"\midrule", *rows, r"\bottomrule"),
        r"\end{tabular}",
        r"\par\smallskip\footnotesize",
        # What is no sentence, such as a command, must not run into the next.
        *(_latex_text(note) + ("" if note.endswith(".") else r"\par") for note in notes),
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _csv_cell(value: Any) -> Any:
    if isinstance(value, str):
        return _csv_text(value)
    if isinstance(value, bool):
        return "true" if value else "false"
    return json.dumps(value) if isinstance(value, dict | list) else value


@lru_cache(maxsize=256)  # names and moves repeat
def _csv_text(value: str) -> str:
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _lines(table: Table, escape: Callable[[str], str]) -> list[list[str]]:
    headings = [each.removeprefix(">") for each in table.headings]
    return [list(map(escape, line)) for line in (headings, *table.rows)]


def _one_line(text: str) -> str:
    return " ".join(printable(text).splitlines())


def _markdown_text(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", _one_line(text))


def _latex_text(text: str) -> str:
    if _NUMBER.fullmatch(text):
        return text.replace("-", "$-$")
    return _LIGATURE.sub(r"\1{}", _one_line(text).translate(_LATEX))
