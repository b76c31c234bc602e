"""Read the students of a class from what a platform or a spreadsheet exports."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..._utils.errors import CourseError
from ...problems import Student
from ..remarks import remark
from ._format import some
from ._headings import FIRST, IDENTIFIERS, KNOWN, LAST, WHOLE, fold, is_no_student
from ._rows import Rows, read_text, split

MOST_STUDENTS = 1000

_OPTIONS = (
    "Name the columns with --name-column and --id-column: by heading, or by number if the file "
    "has no headings."
)
# A lost letter, one written as an HTML entity, or UTF-8 once read as Windows-1252 or Mac Roman.
_GARBLED = re.compile(
    "[?\ufffd√]|&(?!amp;)#?[a-z0-9]+;|[Â-ÅÐÑ][¡-¿ŒœŸƒˆ˜‚„†-•…‰‹›€™‘-”–—]|á[º»]|ï»¿"
)
_NO_IDENTIFIER = ("", "na", "null", "none", "nan")


class Roster(NamedTuple):
    """The students, the file's separator, and how it was read."""

    students: list[Student]
    separator: str
    account: str


def _find(wanted: Iterable[str], header: Sequence[str], path: Path) -> list[int]:
    """The columns with these folded headings, in their order."""
    found = []
    for heading in wanted:
        columns = [j for j, cell in enumerate(header) if fold(cell) == heading]
        if len(columns) > 1:
            raise CourseError(f'{path} has two columns called "{header[columns[0]]}". Rename one.')
        found += columns
    return found


def _chosen(option: str, rows: Rows, path: Path) -> int:
    """The column that an option names."""
    header = rows.cells.get(rows.header) or next(iter(rows.cells.values()))
    if option.isdecimal() and 0 < int(option) <= max(map(len, rows.cells.values())):
        return int(option) - 1
    if rows.header and (found := _find([fold(option)], header, path)):
        return found[0]
    raise CourseError(f'{path} has no column "{option}". It starts with {some(header)}. {_OPTIONS}')


def _name_columns(rows: Rows, path: Path) -> list[int]:
    header = rows.cells.get(rows.header, [])
    first, last, whole = (_find(headings, header, path)[:1] for headings in (FIRST, LAST, WHOLE))
    if first and last:
        return first + last
    if first and whole:  # "Name" may then be the whole name or the last.
        body = (
            row for n, row in rows.cells.items() if n > rows.header and row[max(first + whole) :]
        )
        return whole if all(row[first[0]] in row[whole[0]] for row in body) else first + whole
    if whole:
        return whole
    line = rows.header or min(rows.cells)
    raise CourseError(
        f"{path}, line {line}: cannot tell which columns hold the students' names, among "
        f"{some(rows.cells[line])}. {_OPTIONS}"
    )


def _as_list(rows: Rows, text: str) -> Rows | None:
    """The rows as one name each, if they are that. A name may read "Lovelace, Ada"."""
    if len(list(filter(None, rows.cells.get(rows.header, [])))) > 1:
        return None
    is_prose = rows.separator == "," and not re.search(r'\w"?,"?\w', text)
    names = {n: list(filter(None, row)) for n, row in rows.cells.items() if n >= rows.header}
    if any(len(cells) > 1 + is_prose for cells in names.values()):
        return None
    whole = {n: [", ".join(cells)] for n, cells in names.items()}
    if any(re.search(r"[;|]|,.*[\d@]|[\d@].*,", name) for (name,) in whole.values()):
        return None
    return rows._replace(cells=whole)


def _students(rows: Rows, names: list[int], identifiers: list[int], path: Path) -> list[Student]:
    header = rows.cells.get(rows.header)
    students, left_out = [], []
    lines: dict[str, tuple[int, str]] = {}
    for line, row in rows.cells.items():
        if line <= rows.header or row == header:
            continue
        if header and any(row[len(header) :]):
            raise CourseError(
                f"{path}, line {line} has more cells than the headings in line {rows.header}: "
                f"{some(row)}. Put quotation marks around a cell that holds {rows.separator!r}."
            )
        cell = dict(enumerate(row)).get
        name = " ".join(filter(None, map(cell, names)))
        given = (cell(j, "") for j in identifiers)
        identifier = next((text for text in given if fold(text) not in _NO_IDENTIFIER), "")
        identifier = re.sub(r"^(\d+)\.0$", r"\1", identifier)  # as pandas writes a column with gaps
        earlier, holder = lines.get(identifier.casefold(), (0, ""))
        if re.fullmatch(r"\d[.,]\d+E\+\d+", identifier, re.IGNORECASE):
            raise CourseError(
                f"{path}, line {line}: a spreadsheet has rounded the identifier to {identifier}. "
                "Export the roster again, or choose another --id-column."
            )
        if identifier and not name:
            raise CourseError(f"{path}, line {line}: {identifier} has no name. Add it.")
        if not name or is_no_student(name, identifier):
            left_out.append(name or f"line {line}")
        elif _GARBLED.search(name):
            raise CourseError(
                f'{path}, line {line}: letters are lost or garbled in "{name}". Mend the name, or '
                'export the roster again as "CSV UTF-8", which needs no --encoding.'
            )
        elif earlier and holder != name:
            raise CourseError(
                f'{path}, lines {earlier} and {line}: "{holder}" and "{name}" have the same '
                f"identifier, {identifier}. Mend one, or choose another --id-column."
            )
        elif earlier:
            remark(f'{path}: line {line} repeats line {earlier}, so "{name}" gets one sheet.')
        else:
            students.append(Student(name, identifier))
            lines |= {identifier.casefold(): (line, name)} if identifier else {}
    if left_out:
        remark(f"{path}: left out {some(left_out)}, as no student.")
    return students


def _remark_on(students: Sequence[Student], path: Path) -> None:
    unknown = [student.name for student in students if not student.identifier]
    if 0 < len(unknown) < len(students):
        remark(f"{path} has no identifier for {some(unknown)}. Check that each is a student.")
    if namesakes := [name for name, count in Counter(unknown).items() if count > 1]:
        remark(
            f"{path} has {some(namesakes)} more than once, with no identifier. Each line gets its "
            "own sheet, and only its code tells them apart."
        )


def read_roster(
    path: Path,
    *,
    name_columns: Sequence[str] = (),
    id_column: str | None = None,
    encoding: str | None = None,
) -> Roster:
    """Read a roster. Whatever may have been misread is left as a remark."""
    text = read_text(path, encoding)
    named = {
        fold(option) for option in (*name_columns, id_column) if option and not option.isdecimal()
    }
    rows = split(text, path, KNOWN | named)
    if not rows.cells:
        raise CourseError(f"{path} is empty. It needs a line for each student.")
    listed = None if name_columns or id_column else _as_list(rows, text)
    rows = listed or rows
    header = rows.cells.get(rows.header, [])
    if name_columns:
        names = [_chosen(option, rows, path) for option in name_columns]
    else:
        names = [0] if listed and not header else _name_columns(rows, path)
    identifiers = (
        [_chosen(id_column, rows, path)] if id_column else _find(IDENTIFIERS, header, path)
    )
    identifiers = [j for j in identifiers if j not in names]

    students = _students(rows, names, identifiers, path)
    if not 0 < len(students) <= MOST_STUDENTS:
        remedy = "Split it into groups." if students else "It needs a line for each student."
        raise CourseError(
            f"{path} lists {len(students)} students, and a homework takes 1 to {MOST_STUDENTS}. "
            + remedy
        )
    if not header:
        remark(f'{path} has no headings, so "{students[0].name}" is taken for a student.')
    _remark_on(students, path)

    def called(columns: list[int]) -> list[str]:
        return [f'"{header[j]}"' if header[j:] else f"column {j + 1}" for j in columns]

    account = (
        f'Students in {path}: {len(students)}, from "{students[0].name}" to "{students[-1].name}". '
        f"Names: {' and '.join(called(names))}. "
        f"Identifiers: {', or else '.join(called(identifiers)) or 'none'}."
    )
    return Roster(students, rows.separator, account)
