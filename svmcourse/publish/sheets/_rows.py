"""A roster's file as rows of clean text, whatever separates its cells."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from ..._utils.errors import CourseError, nearest_file
from ._headings import fold

_SAVE = 'Save or export it as "CSV UTF-8"'
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Rows(NamedTuple):
    """The rows that hold anything, by line. `header` is the line of the headings, or 0."""

    cells: dict[int, list[str]]
    header: int
    separator: str


def read_text(path: Path, encoding: str | None) -> tuple[str, str]:
    """The text of a file, and the encoding in which it was read."""
    if not path.is_file():
        raise CourseError(f"There is no file {path}. {nearest_file(path)}".strip())
    try:
        given = [codecs.lookup(encoding).name] if encoding else []
    except LookupError:
        raise CourseError(f'There is no encoding "{encoding}". One is windows-1250.') from None
    read = UnicodeDammit(path.read_bytes(), user_encodings=[*given, "utf-8", "windows-1252"])
    text = (read.unicode_markup or "").rstrip("\x1a\0")
    if re.search("[\0-\x08]", text):
        raise CourseError(
            f"{path} is not a text file; it may be a workbook. {_SAVE}. If it is text, name its "
            "--encoding."
        )
    return text, read.original_encoding or "utf-8"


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
