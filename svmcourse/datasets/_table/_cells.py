"""A file or a DataFrame as a table of text, whose index says where each row came from."""

import csv
import io
import re
import unicodedata
from collections.abc import Hashable, Iterable
from os import PathLike
from pathlib import Path

import pandas as pd


def clean(cell: object) -> str:
    """A cell's text in one Unicode form, with single spaces inside it and none around it."""
    text = str(cell)
    if not text.isascii():
        # NFKC would turn the exponent of 10² into a digit, so only full-width forms get it.
        text = re.sub("[！-～]", lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
        text = unicodedata.normalize("NFC", text).replace("−", "-")
    return " ".join(text.replace("\0", " ").split())


def listed(items: Iterable[str], most: int = 6) -> str:
    """The first few items, and a count of the others."""
    items = list(items)
    return ", ".join(items[:most]) + (f" and {len(items) - most} more" if items[most:] else "")


def first(cells: pd.Series) -> str:
    """The place and text of the first of these cells, to open a message."""
    return f"Column {cells.name!r} has {cells.iloc[0]!r} in {cells.index[0]}"


def find(name: Hashable, names: Iterable[str]) -> str | None:
    """The column of that name, or else the only one that differs from it just in case."""
    name = clean(name)
    alike = {other for other in names if other.casefold() == name.casefold()}
    return name if name in alike else alike.pop() if len(alike) == 1 else None


def from_frame(table: pd.DataFrame) -> pd.DataFrame:
    """The cells of a DataFrame, blank where a value is missing."""
    cells = table.astype(object).where(table.notna(), "").map(clean)
    return _named(cells, map(clean, table.columns), [f"row {row}" for row in table.index])


def from_file(path: str | PathLike[str], target: Hashable) -> tuple[pd.DataFrame, str]:
    """The cells of a file, and its separator: the one that makes `target` a column."""
    try:
        text = Path(path).expanduser().read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{path} is not UTF-8 text. Save it as 'CSV UTF-8'.") from error
    if not text.strip():
        raise ValueError(f"{path} is empty.")
    for separator in ",;\t|":
        # pandas would pad a short row in silence, and take a long one to have an index.
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        rows = ([clean(cell) for cell in row] for row in reader)
        try:
            header = next(filter(any, rows), [])
        except csv.Error:
            continue
        if find(target, header):
            break
    else:
        raise ValueError(
            f"The first line of {path} names no column {target!r}: it reads "
            f"{text.strip().splitlines()[0][:200]!r}. It must hold the names of the columns, "
            "separated by commas, semicolons or tabs. Delete any title above them."
        )
    body, line = {}, reader.line_num + 1
    try:
        for row in rows:
            if any(row):
                if len(row) != len(header):
                    raise ValueError(
                        f"The header of {path} has {len(header)} cells, but line {line} has "
                        f"{len(row)}: {listed(map(repr, row))}. Give every row a cell for each "
                        f"column, and put quotes around a cell that holds {separator!r}."
                    )
                body[f"line {line}"] = row
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Check the quotes in line {line} of {path}: {error}.") from error
    cells = pd.DataFrame(list(body.values()), columns=range(len(header)))
    return _named(cells, header, list(body)), separator


def _named(cells: pd.DataFrame, header: Iterable[str], places: list[str]) -> pd.DataFrame:
    # A column with no name is called what pandas calls it, so both routes agree.
    names = pd.Index([name or f"Unnamed: {j}" for j, name in enumerate(header)])
    if names.has_duplicates:
        raise ValueError(f"Two columns are named {names[names.duplicated()][0]!r}. Rename one.")
    return pd.DataFrame(cells.to_numpy(), index=places, columns=names, dtype=object)
