"""The steps from a table to a sample, and the account of them."""

from collections.abc import Hashable, Mapping
from os import PathLike

import numpy as np
import pandas as pd

from ._cells import clean, find, first, from_file, from_frame, listed
from ._columns import describe_classes, matches, read_feature, read_labels, refuse_thousands
from ._leaks import are_copies, identifier, refuse_order

_SUMMARY = r"(?i)((grand |sub-?)?totals?|sum|mean|average|median|min(imum)?|max(imum)?|std):?"
_LOST_CLASS = "pandas.read_csv reads a class called None or NA as missing"


def read_sample(
    table: str | PathLike[str] | pd.DataFrame,
    target: Hashable,
    columns: Mapping[Hashable, str],
    repeats: str | None,
    decimal: str | None,
) -> tuple[pd.DataFrame, np.ndarray, str]:
    """Do the work of `load_table`."""
    if isinstance(table, pd.DataFrame):
        cells, separator = from_frame(table), None
        types = dict(zip(cells, table.dtypes, strict=True))
    else:
        (cells, separator), types = from_file(table, target), {}
    label = _column(target, cells)
    kinds = {name: "category" for name in types if types[name] == "category" and name != label}
    kinds |= {_column(name, cells): kind for name, kind in columns.items()}
    # A DataFrame's numbers were written by Python, whatever the mark in its text.
    numeric = {name for name in types if pd.api.types.is_numeric_dtype(types[name])}
    marks = {name: None if name in numeric else decimal for name in cells}
    total, notes = len(cells), []

    def drop(rows: pd.Series, why: str) -> np.ndarray:
        if rows.any():
            notes.append(f"Dropped {rows.sum()} {why}: {listed(rows.index[rows], 3)}.")
        return ~rows.to_numpy(dtype=bool)

    header = (cells == cells.columns) | cells.columns.str.startswith("Unnamed: ")
    cells = cells[drop(header.all(axis=1) & (cells[label] == label), "repeating the header")]
    labels, merged = read_labels(cells[label], kinds.get(label) == "category", marks[label])
    blank = labels == ""
    if types and label not in numeric and blank.any():
        if blank.mean() > 0.15:
            raise ValueError(
                f"Column {label!r} is missing in {blank.sum()} of {total} rows, and {_LOST_CLASS}. "
                f"Pass the file's name, or table.dropna(subset=[{target!r}]) if they have no label."
            )
        notes.append(f"{_LOST_CLASS}: pass the file's name to keep it.")
    labelled = drop(blank, "with no label")
    cells, labels = cells[labelled], labels[labelled]
    if cells.empty:
        raise ValueError(f"The table has no row with a label in column {label!r}.")
    describe_classes(labels)  # A wrong target is the first thing to hear of.

    X, said = _read_features(cells, labels, kinds, marks, separator == ";" and not decimal)
    repeated = X.assign(**{label: labels.to_numpy()}).duplicated()
    if repeated.any():
        if repeats == "drop" or (not repeats and are_copies(X, labels, repeated)):
            kept = drop(repeated, "copied from an earlier row")
            X, labels = X[kept], labels[kept]
        else:
            why = "as asked" if repeats else "which chance can explain"
            notes.append(f"Kept {repeated.sum()} repeating an earlier row, {why}.")
    said[label] = describe_classes(labels) + merged
    width = max(map(len, said))
    account = [f"Kept {len(X)} of {total} rows.", *(f"  {note}" for note in notes)]
    account += [f"{name:{width}}  {how}" for name, how in said.items()]
    return X.reset_index(drop=True), labels.to_numpy(dtype=object), "\n".join(account)


def _read_features(
    cells: pd.DataFrame,
    labels: pd.Series,
    kinds: Mapping[str, str],
    marks: Mapping[str, str | None],
    mark_in_doubt: bool,
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The columns to learn from, and what became of each column."""
    label = labels.name
    # Copied rows would hide that an identifier differs from row to row.
    distinct = ~cells.duplicated().to_numpy()
    features, said = {}, dict.fromkeys(cells, "")
    for name in cells.columns.drop(label):
        column, kind = cells[name], kinds.get(name)
        if kind == "ignore" or (column == "").all():
            said[name] = "dropped: as asked" if kind == "ignore" else "dropped: empty"
            continue
        if not kind and column.nunique() == 1:
            said[name] = f"dropped: {column.iloc[0]!r} in every row"
            continue
        if not kind:
            _refuse_summary(column, labels)
            if mark_in_doubt:
                refuse_thousands(column)
        values, found, said[name] = read_feature(column, kind, marks[name])
        if not kind:
            if why := identifier(values[distinct], found):
                said[name] = f"dropped: {why}"
                continue
            if found != "category":
                refuse_order(values[distinct], found, labels[distinct])
        features[name] = values.array
    if not features:
        dropped = [f"{name!r} was {why}" for name, why in said.items() if why]
        raise ValueError("; ".join([f"No column is left to predict {label!r} from", *dropped]))
    return pd.DataFrame(features, index=cells.index), said


def _column(name: Hashable, cells: pd.DataFrame) -> str:
    if found := find(name, cells.columns):
        return found
    raise ValueError(
        f"The table has no column {clean(name)!r}. Its columns are "
        f"{listed(map(repr, cells.columns), 30)}. If those are wrong, the file may have another "
        "separator, or a title above its header."
    )


def _refuse_summary(column: pd.Series, labels: pd.Series) -> None:
    """A word such as Total, no more than once a class and once for all, marks a summary row."""
    words = column[matches(column, _SUMMARY)]
    rare = words[words.map(words.value_counts()) <= labels.nunique() + 1]
    if len(rare):
        raise ValueError(
            f"{first(rare)}, which looks like a summary of other rows. Delete that row, or pass "
            f"columns={{{column.name!r}: 'category'}} if it is an example."
        )
