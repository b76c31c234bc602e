"""One column of text as numbers, dates, categories or labels, with a line that says which."""

import re

import numpy as np
import pandas as pd

from ._cells import first, listed

FEW = 12  # Up to this many values may be categories, whatever they look like.
SMALLEST_CLASS = 8  # A quarter for the test set still leaves one for each of five folds.

_MISSING = r"(?i)|[-–—?.]+|n/?a|n\.a\.|nan|nat|<na>|null|none|missing|[-+]?inf(inity)?|#[a-z]\S*"
_PLAIN = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"
_DATE = r"\d{4}-\d\d-\d\d([T ]\d.*)?"
_BAND = r"\d+ ?\+|[<>≤≥]=? ?\d+|\d{1,3} ?[-–] ?\d{1,3}"
_MONTH = r"(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W+\d"
# Digits with a unit or a currency, or a date or a time in any form.
_QUANTITY = rf"(?i)([a-z]{{1,3}}[ $])?\W*\d[\d\W]*(\D{{1,12}}[23]?)?|.*({_MONTH}|\d:\d\d).*"


def matches(cells: pd.Series, pattern: str) -> pd.Series:
    """Which cells the pattern matches whole."""
    return cells.isin(list(filter(re.compile(pattern).fullmatch, cells.unique())))


def _numbers(cells: pd.Series, decimal: str | None) -> pd.Series:
    """The value of each cell, or NaN."""
    if decimal:
        group, mark = (", '", r"\.") if decimal == "." else (". '", ",")
        grouped = matches(cells, rf"[-+]?[1-9]\d{{0,2}}([{group}]\d{{3}})+({mark}\d*)?")
        cells = cells.mask(grouped, cells.str.replace(f"[{group}]", "", regex=True))
        if decimal == ",":
            cells = cells.str.translate(str.maketrans(",.", ".,"))
    values = cells.where(matches(cells, _PLAIN), "nan").astype(float)
    return values.where(np.isfinite(values))


def _remedy(name: object) -> str:
    return f"or pass columns={{{name!r}: 'category'}} or 'ignore'."


def read_feature(
    cells: pd.Series, kind: str | None, decimal: str | None
) -> tuple[pd.Series, str, str]:
    """The values of a column, their kind ("number", "date" or "category") and a description."""
    missing = matches(cells, _MISSING)
    given = cells[~missing]
    if kind == "category" or (given.empty and not kind):
        return _categories(cells, as_written=bool(kind))
    if matches(given, _DATE).mean() >= 0.5:
        dates = cells.where(matches(cells, _DATE))
        dates = pd.to_datetime(dates, format="ISO8601", utc=True, errors="coerce")
        values = (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
        kind, advice = "date", "Write it as 2024-01-31"
        said = f"dates from {str(dates.min())[:10]} to {str(dates.max())[:10]}, as days"
    else:
        values = _numbers(cells, decimal)
        unread = cells[values.isna() & ~missing]
        marked = _numbers(unread, ".").notna() | _numbers(unread, ",").notna()
        quantities = unread[matches(unread, _QUANTITY)]
        many = max(values.nunique(), quantities.nunique()) > FEW
        numeric = values.count() + (len(quantities) if many else marked.sum())
        # 0, 1, 2, 3+ and 0-4, 5-9 name groups, unless the rare one among them is a slip.
        banded = len(unread) > 1 and matches(unread, _BAND).all()
        if not kind and (banded or numeric < len(given) / 2) and values.nunique() <= FEW:
            return _categories(cells, as_written=False)
        kind, advice = "number", "Write a number alone, a date as 2024-01-31, or nothing"
        said = f"numbers from {values.min():.7g} to {values.max():.7g}"
        if marked.head(1).any():
            advice = "Name the decimal mark with decimal=',' or decimal='.'"
    stray = cells[values.isna() & ~missing]
    if len(stray):
        raise ValueError(
            f"{first(stray)}, which cannot be read as a {kind}. {advice}, {_remedy(cells.name)}"
        )
    if missing.any():
        marks = listed(repr(mark) if mark else "blank" for mark in cells[missing].unique())
        said += f"; {missing.sum()} missing ({marks})"
    return values, kind, said


def refuse_thousands(cells: pd.Series) -> None:
    """Where semicolons suggest a decimal comma, 1.234 may be over a thousand."""
    pointed = cells[matches(cells, r"[-+]?\d*\.\d+")]
    if len(pointed) and matches(pointed, r"[-+]?[1-9]\d{0,2}\.\d{3}").all():
        raise ValueError(
            f"{first(pointed)}, where the point may separate thousands. "
            "Name the decimal mark with decimal=',' or decimal='.'."
        )


def _counted(values: pd.Series, most: int) -> str:
    counts = values.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    return listed((f"{value!r} ({count})" for value, count in counts.items()), most)


def _merge_spellings(cells: pd.Series) -> tuple[pd.Series, str]:
    """Give each word its commonest spelling, and say which were changed."""
    usual: dict[str, str] = {}
    changed = {}
    for spelling in cells.value_counts().index:
        word = re.sub(r"(?<=\w)\.$", "", spelling)
        common = usual.setdefault(word.casefold(), spelling)
        if common == spelling:
            continue
        # Case can carry the meaning of a short code, as in the genotypes AA, Aa and aa.
        if len(word) < 3 and word != common.rstrip(".") and word.casefold() != "no":
            raise ValueError(
                f"{first(cells[cells == spelling])}, and {common!r} elsewhere. Spell them alike, "
                f"or pass columns={{{cells.name!r}: 'category'}} if they differ."
            )
        changed[spelling] = common
    said = listed(f"{rare!r} as {common!r}" for rare, common in changed.items())
    return cells.map(lambda cell: changed.get(cell, cell)), said and f"; read {said}"


def _categories(cells: pd.Series, as_written: bool) -> tuple[pd.Series, str, str]:
    many = cells.nunique() > max(FEW, len(cells) / 2)
    values, merged = (cells, "") if as_written or many else _merge_spellings(cells)
    blank = values == ""
    said = f"categories {_counted(values[~blank], 6)}"
    said += f"; {blank.sum()} missing (blank)" if blank.any() else ""
    return values.mask(blank, "(missing)").astype("string"), "category", said + merged


def read_labels(cells: pd.Series, as_written: bool, decimal: str | None) -> tuple[pd.Series, str]:
    """The labels, blank where a row has none, and the spellings that were merged."""
    if as_written:
        return cells, ""
    cells = cells.mask(cells == "?", "")
    marks = matches(cells, _MISSING) & ~matches(cells, "(?i)none")
    if (cells == "+").any():
        marks &= cells != "-"
    values = _numbers(cells, decimal)
    doubtful = cells[marks & (cells != "")]
    # Beside numbers NA is a missing value. Beside words it may be North America.
    if len(doubtful) and values[~marks].isna().any():
        raise ValueError(
            f"{first(doubtful)}, which may be a class or a missing label. Leave missing labels "
            f"blank, or pass columns={{{cells.name!r}: 'category'}} if it is a class."
        )
    cells = cells.mask(values.notna(), (values + 0).map("{:.15g}".format))
    return _merge_spellings(cells.mask(marks, ""))


def describe_classes(labels: pd.Series) -> str:
    """The size of each class, if these are classes that can be split and cross-validated."""
    sizes = labels.value_counts()
    small = labels[labels.map(sizes) < SMALLEST_CLASS]
    if len(sizes) > FEW and len(small) > len(labels) / 2:
        raise ValueError(
            f"Column {labels.name!r} has {len(sizes)} different values in {len(labels)} rows, so "
            "it holds no classes. To predict a continuous quantity, use regression (SVR)."
        )
    if len(small):
        raise ValueError(
            f"{first(small)}, a class with only {sizes[small.iloc[0]]} of the {SMALLEST_CLASS} "
            f"rows that each needs. The classes are {_counted(labels, FEW)}. Correct the label, "
            "merge the class with another, or delete its rows."
        )
    if len(sizes) < 2:
        raise ValueError(f"Column {labels.name!r} has only one class: {_counted(labels, 1)}.")
    return f"the label: {_counted(labels, len(sizes))}"
