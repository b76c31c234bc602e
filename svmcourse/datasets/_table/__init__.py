"""A user's own table as a sample to classify. Only the modules inside this one import pandas."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Literal

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


def load_table(
    table: str | PathLike[str] | pd.DataFrame,
    target: Hashable,
    *,
    columns: Mapping[Hashable, str] | None = None,
    repeats: Literal["keep", "drop"] | None = None,
    decimal: Literal[".", ","] | None = None,
) -> tuple[pd.DataFrame, np.ndarray, str]:
    """Read a table with one example a row, and say how it was read.

    A column is read as numbers, as dates (written 2024-01-31) or as categories. Among numbers
    and dates, a blank, ``?``, ``-``, ``NA``, ``inf`` or a spreadsheet's error is a missing value.
    Among categories only a blank is, so ``None`` is a word like any other. Spellings of a word
    that differ in case, spacing or a final full stop are merged.

    Dropped are empty rows, repeated headers, rows whose label is blank or ``?``, copied rows,
    constant columns, row numbers, identifiers and free text.

    Parameters
    ----------
    table : path or DataFrame
        A UTF-8 file whose first line names the columns, separated by commas, semicolons, tabs or
        bars. Prefer the file to a DataFrame made from it, in which pandas has already turned
        words such as ``None`` into missing values.
    target : str
        The column of class labels. It needs two classes or more, with eight rows of each.
    columns : dict, optional
        How to read the columns that it names: ``"number"``, ``"category"`` (each spelling is a
        value of its own) or ``"ignore"``.
    repeats : {"keep", "drop"}, optional
        What to do with a row that equals an earlier one. By default, repeats are kept if
        shuffling each column gives about as many, and dropped if they agree in measurements that
        would seldom agree by chance.
    decimal : {".", ","}, optional
        The decimal mark. The other mark, or a space, may then separate thousands. By default it
        is a point, and thousands are not separated.

    Returns
    -------
    X : DataFrame
        Numbers as floats with NaN where missing, dates as days since 1970, categories as text.
    y : ndarray of str
        The labels.
    account : str
        What was dropped and how each column was read, to be printed.

    Raises
    ------
    ValueError
        If the table can be read in more than one way, or holds no classification problem. The
        message names the cell or column, and the remedy.

    Examples
    --------
    >>> import pandas as pd
    >>> doses = pd.DataFrame({"row": range(16), "dose": ["?", *np.arange(15) % 4 / 2]})
    >>> X, y, account = load_table(doses.assign(pain=["None", "Mild"] * 8), "pain")
    >>> print(account)
    Kept 16 of 16 rows.
      Kept 11 repeating an earlier row, which chance can explain.
    row   dropped: a row number
    dose  numbers from 0 to 1.5; 1 missing ('?')
    pain  the label: 'Mild' (8), 'None' (8)
    """
    from ._sample import read_sample

    if repeats not in (None, "keep", "drop"):
        raise ValueError(f"repeats must be 'keep' or 'drop', not {repeats!r}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    for name, kind in (columns or {}).items():
        if kind not in ("number", "category", "ignore"):
            raise ValueError(
                f"Column {name!r} can be read as 'number', 'category' or 'ignore', not {kind!r}."
            )
    return read_sample(table, target, columns or {}, repeats, decimal)
