"""A roster's file as rows of clean text, whatever separates its cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from yaml.reader import Reader, ReaderError

from ..._utils.errors import CourseError, nearest_file
from ._headings import fold

_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Rows(NamedTuple):
    """The rows that hold anything, by line. `header` is the line of the headings, or 0."""

    cells: dict[int, list[str]]
    header: int
    separator: str


def read_text(path: Path, encoding: str | None) -> str:
    """The text of a file in UTF-8 or UTF-16, which is read as a YAML file is, or in `encoding`.

    No other is guessed: the bytes of Dvořák in one code page are those of Dvoøák in another.
    """
    if not path.is_file():
        raise CourseError(f"There is no file {path}. {nearest_file(path)}".strip())
    data = path.read_bytes()
    try:
        return Reader(data.decode(encoding) if encoding else data).buffer.strip("\ufeff\0")
    except LookupError:
        raise CourseError(f'There is no encoding "{encoding}". One is windows-1252.') from None
    except (ReaderError, UnicodeDecodeError) as error:
        at = error.position if isinstance(error, ReaderError) else error.start
        raise CourseError(
            f"{path} is not text in {encoding or 'UTF-8 or UTF-16'}, or holds a control character "
            f'(at position {at}). If it is a workbook or a plain "CSV", save it as "CSV UTF-8". Or '
            "name its encoding: in Western Europe and the Americas, Excel's plain CSV needs "
            "--encoding windows-1252."
        ) from None


def _clean(cell: str) -> str:
    """Single spaces and one Unicode form, without the ="…" that guards text in a spreadsheet."""
    words = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    return re.sub(r'^="(.*)"$', r"\1", words)


def _parse(text: str, separator: str) -> tuple[dict[int, list[str]], int]:
    """The rows, and the line at which a stray quotation mark ended them, or 0."""
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = {}, 1
    try:
        for row in reader:
            if any(cells := list(map(_clean, row))):
                rows[line] = cells
            line = reader.line_num + 1
    except csv.Error:
        return rows, line
    return rows, 0


def split(text: str, path: Path, headings: Collection[str]) -> Rows:
    """Split at the separator that gives a line with the most `headings`, or else a table."""
    readings = []
    for separator in "\t;|,":
        rows, broken = _parse(text, separator)
        known = {n: sum(fold(cell) in headings for cell in row) for n, row in rows.items()}
        found = max(known.values(), default=0)
        header = next((n for n in known if known[n] == found), 0) if found else 0
        is_table = bool(rows) and all(len(row) > 1 for n, row in rows.items() if n >= header)
        readings.append(((found, not broken, is_table), broken, Rows(rows, header, separator)))
    _, broken, best = max(readings, key=lambda reading: reading[0])
    if broken:
        raise CourseError(
            f"{path}, line {broken}: a quotation mark is out of place. Close it, or delete it."
        )
    return best
