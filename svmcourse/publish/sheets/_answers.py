"""The answers of a whole class as one table, which a spreadsheet opens as it is written."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import Any

from ..._utils.words import tr
from ...exercises import ValueExercise
from ...problems import Sheet

#: What a spreadsheet may take for a number, a date, a time or a truth value.
_CONVERTED = re.compile(
    r"[\d(.$€£][\w .,/:%()+-]*|true|false|vrai|faux|"
    r"(jan|f[eé][bv]|ma[ryi]|a[pv]r|ju[nli]|aug|ao[uû]|sep|oct|nov|d[eé]c)[a-z]*[ ./-]*\d[\d ,/-]*",
    re.IGNORECASE,
)


def _text(cell: str) -> str:
    """A cell that stays text. Only one without quotation marks is put into a formula."""
    if cell.startswith(tuple("=+-@")):
        return f"'{cell}"
    is_plain_number = re.fullmatch(r"[1-9]\d{0,10}", cell)
    return f'="{cell}"' if _CONVERTED.fullmatch(cell) and not is_plain_number else cell


def _value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"({', '.join(map(_value, value))})"
    return f"{value:.6g}" if isinstance(value, float) else str(value)


def _answer(result: ValueExercise | None) -> str:
    """The results of a part, each after its label, which also keeps 1/2 from being a date."""
    if result is None:
        return tr("See the key")
    values = result.solution if isinstance(result.solution, tuple) else [result.solution]
    labels = (label.removesuffix(" (yes or no)") for label in result.labels)
    pairs = zip(labels, values, strict=True)
    return " | ".join(f"{label}{':' * (label[-1] != '?')} {_value(v)}" for label, v in pairs)


def _rows(sheet: Sheet, file: str) -> Iterator[list[str | int]]:
    whose = [*map(_text, sheet.student or ("", "")), _text(sheet.code), _text(file)]
    for number, (kind, problem) in enumerate(sheet.problems, 1):
        for letter, step in zip(ascii_lowercase, problem.steps, strict=False):
            answer = _text(_answer(step.result))
            yield [*whose, number, letter, kind.name, answer, step.marks, ""]


def answer_table(sheets: Mapping[str, Sheet], separator: str) -> bytes:
    """A row for each part of each sheet, given by its file. Excel needs the mark of UTF-8."""
    headings: Sequence[str] = [
        *(tr("Student"), tr("Identifier"), tr("Sheet"), tr("File"), tr("Problem"), tr("Question")),
        *(tr("Kind"), tr("Answer"), tr("Marks"), tr("Awarded")),
    ]
    table = io.StringIO()
    writer = csv.writer(table, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings)
    for file, sheet in sheets.items():
        writer.writerows(_rows(sheet, file))
    return table.getvalue().encode("utf-8-sig")
