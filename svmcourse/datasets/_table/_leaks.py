"""Columns and rows that would let a classifier recognise a test example."""

import re

import numpy as np
import pandas as pd

from ._columns import FEW


def _serial(values: pd.Series) -> bool:
    """Whether these are whole numbers, nearly all different."""
    return bool((values % 1 == 0).all()) and values.nunique() > max(FEW, 0.9 * len(values))


def _evenly_spaced(values: pd.Series) -> bool:
    """Whether these count in equal steps, with no more than a few rows to a step."""
    steps = np.diff(np.unique(values))
    return 3 * values.nunique() > len(values) and bool(np.allclose(steps, steps[0]))


def identifier(values: pd.Series, kind: str) -> str | None:
    """Why this column only names its rows, if it does."""
    name = str(values.name)
    if re.fullmatch(r"Unnamed: 0(\.\d+)?", name):
        return "row names, in a first column with no heading"
    values = values[values != "(missing)"] if kind == "category" else values.dropna()
    if values.nunique() <= FEW:
        return None
    # Ages or years may run without a gap too, but from elsewhere: `refuse_order` sees to those.
    if kind == "number" and _serial(values) and values.max() < 2 * len(values):
        counts_rows = re.fullmatch(r"(?i)(row|index|n|no|nr|num|number|#)\.?", name)
        if values.min() in (0, 1) or counts_rows:
            return "a row number"
    if re.search(r"(?i:(^|[\W_])id($|[\W_]))|[a-z]I[dD]$", name):
        return "an identifier, by its name"
    if kind == "category" and values.nunique() > len(values) / 2:
        return "an identifier or free text, with a different value in most rows"
    return None


def refuse_order(values: pd.Series, kind: str, labels: pd.Series) -> None:
    """Refuse a column that may be a serial number or a time, if the labels run in its order."""
    known = values.notna().to_numpy()
    values, labels = values[known], labels[known]
    if values.nunique() <= FEW:
        return
    # A table may be sorted by a measurement, which has fractions and ties.
    is_measured = bool((values % 1).any()) and values.nunique() < 0.9 * len(values)
    in_order = not is_measured and (
        values.is_monotonic_increasing or values.is_monotonic_decreasing
    )
    if not (in_order or kind == "date" or _serial(values) or _evenly_spaced(values)):
        return
    ties = np.random.default_rng(0).random(len(values))
    ordered = labels.to_numpy()[np.lexsort((ties, values.to_numpy()))]
    changes = np.sum(ordered[1:] != ordered[:-1])
    by_chance = len(labels) * (1 - np.sum(labels.value_counts(normalize=True) ** 2))
    # A good feature also gives runs, so a column that is not in the rows' order needs long ones.
    if changes < by_chance / 8 or (in_order and changes < by_chance - 3 * np.sqrt(by_chance)):
        raise ValueError(
            f"Column {values.name!r} looks like a serial number or a time, and the labels come in "
            f"runs along it, so it may give them away. Pass columns={{{values.name!r}: 'ignore'}}, "
            "or 'number' if it is a real feature."
        )


def are_copies(X: pd.DataFrame, labels: pd.Series, repeated: pd.Series) -> bool:
    """Whether repeated rows are copies of one record, rather than records that happen to agree."""
    codes = X.apply(lambda column: pd.factorize(column)[0])
    counts = codes.nunique()
    if np.sum(counts > 1) == 1 and counts.max() > FEW:  # Shuffled alone, it would keep its repeats.
        codes[labels.name] = pd.factorize(labels)[0]
    shuffled = pd.DataFrame(np.random.default_rng(0).permuted(codes.to_numpy(), axis=0))
    seen, by_chance = codes.duplicated().sum(), shuffled.duplicated().sum()
    # A row that recurs many times, such as all zeros, may be a common case even among measurements.
    commonest = np.unique(codes.to_numpy(), axis=0, return_counts=True)[1].max()
    if counts.max() > FEW and by_chance <= seen / 10 and commonest <= 5:
        return True
    # The noise in a count is about its root. Count the repeats or the others, whichever are fewer.
    if seen - by_chance <= min(4 * np.sqrt(by_chance + 1), 2 * np.sqrt(len(X) - seen)):
        return False
    raise ValueError(
        f"{repeated.sum()} of {len(X)} rows repeat an earlier one, first in {repeated.idxmax()}. "
        "That is more than independent columns would give. Pass repeats='drop' if they are copies "
        "of one record, or repeats='keep' if different cases gave the same values."
    )
