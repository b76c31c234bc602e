"""A line or plane through a table: one or two columns vary, and the others are held."""

import textwrap
from collections.abc import Callable, Mapping
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from pandas.api.types import is_bool_dtype, is_numeric_dtype
from scipy import sparse

from .._utils.samples import Array
from .._utils.words import tr
from ._text import literal

_LISTED = 8  # held columns, beyond which the figure gives only the rule
_ENTRIES = 2**22  # of the table that the model is given at a time


def as_table(X: Any) -> pd.DataFrame:
    """Return the samples with a type for each column."""
    if isinstance(X, pd.DataFrame):
        return X.infer_objects()
    if sparse.issparse(X):
        return pd.DataFrame(X.toarray())
    values = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if values.ndim not in (1, 2) or not values.size:
        raise ValueError(f"X must have rows and columns, but its shape is {values.shape}.")
    return pd.DataFrame(values, columns=getattr(X, "columns", None)).infer_objects()


def _measured(column: pd.Series) -> bool:
    return is_numeric_dtype(column) and not is_bool_dtype(column)


class Slice:
    """The rows that differ from one typical row only in the chosen columns.

    ``points`` holds those columns of X, in the rows ``shown``, where neither is missing.
    """

    def __init__(
        self,
        table: pd.DataFrame,
        columns: Any,
        at: Mapping[Any, Any] | None,
        *,
        most: int,
        has_names: bool,
    ) -> None:
        self._table, self._has_names = table, has_names
        if columns is None and not at and self._table.shape[1] <= most:
            with suppress(TypeError, ValueError):  # truth values and fractions are axes too
                self._table = self._table.astype(float)
        self._columns = [column for _, column in self._table.items()]
        self._free = self._choose(columns, most)
        self._fixed = {self._place(name, "at"): value for name, value in dict(at or {}).items()}
        for j, value in self._fixed.items():
            self._check_held(j, value)
        others = [j for j in range(len(self._columns)) if j not in {*self._free, *self._fixed}]
        self.held = self._fixed | {j: _typical(self._columns[j]) for j in others}
        values = self._table.iloc[:, self._free].to_numpy(float, na_value=np.nan)
        self.shown = np.isfinite(values).all(axis=1)
        if not self.shown.any():
            raise ValueError("X has no row in which the columns to be drawn are all finite.")
        self.points = pd.DataFrame(values[self.shown], columns=list(map(self._name, self._free)))

    def _name(self, j: int) -> str:
        name = self._table.columns[j]
        return tr("column {number}", number=name) if isinstance(name, Integral) else str(name)

    def _place(self, name: Any, argument: str) -> int:
        names = list(self._table.columns)
        if name in names:
            return names.index(name)
        if isinstance(name, Integral) and -len(names) <= int(name) < len(names):
            return int(name) % len(names)
        raise ValueError(
            f"{argument} names {name!r}, but X has the columns {self._table.columns.tolist()}."
        )

    def _choose(self, columns: Any, most: int) -> list[int]:
        if columns is None:
            numeric = [j for j, column in enumerate(self._columns) if _measured(column)]
            if not numeric:
                raise ValueError("X must have a column of numbers to be drawn.")
            varied = [j for j in numeric if self._columns[j].nunique() > 1]
            return (varied if len(varied) >= most else numeric)[:most]
        named = [columns] if isinstance(columns, str | Integral) else list(columns)
        free = [self._place(name, "columns") for name in named]
        if not 1 <= len(free) <= most or len(set(free)) < len(free):
            wanted = "one column, for a regressor" if most == 1 else "one or two different columns"
            raise ValueError(f"columns must name {wanted}; got {columns!r}.")
        for name, j in zip(named, free, strict=True):
            if not _measured(self._columns[j]):
                raise ValueError(
                    f"The column {name!r} does not hold numbers, so it cannot be an axis. Draw a "
                    f"slice for each of its values, with at={{{name!r}: ...}}."
                )
        return free

    def _check_held(self, j: int, value: Any) -> None:
        column, name = self._columns[j], self._table.columns.tolist()[j]
        if j in self._free:
            raise ValueError(f"at holds {name!r}, which is an axis. Choose other columns.")
        if _measured(column) and not isinstance(value, Real):
            raise ValueError(f"at[{name!r}] must be a number, got {value!r}.")
        if not _measured(column) and value not in (known := column.dropna().unique().tolist()):
            raise ValueError(f"at[{name!r}] must be one of {known}, got {value!r}.")

    def along(self, function: Callable[[Any], Any]) -> Callable[[Array], Any]:
        """Turn a function of whole rows into one of the chosen columns."""
        height = max(_ENTRIES // len(self._columns), 1)
        return lambda points: np.concatenate(
            [function(self._rows(points[top:][:height])) for top in range(0, len(points), height)]
        )

    def _rows(self, points: Array) -> Any:
        """Complete the points to rows, with names if X has them."""
        columns: dict[int, Any] = dict(zip(self._free, points.T, strict=True))
        for j, value in self.held.items():
            kind = None if _measured(self._columns[j]) else self._columns[j].dtype
            columns[j] = pd.Series(value, index=range(len(points)), dtype=kind)
        table = pd.DataFrame(dict(sorted(columns.items()))).set_axis(self._table.columns, axis=1)
        return table if self._has_names else table.to_numpy()

    def explain(self, ax: Axes, hollow: bool) -> None:
        """Write under the axes where the slice lies, and how to read the points."""
        sentences = []
        if self.held:
            listed = self.held if len(self.held) <= _LISTED else self._fixed
            parts = [f"{self._name(j)} = {_written(value)}" for j, value in listed.items()]
            parts = [part.replace(" ", "\N{NO-BREAK SPACE}") for part in parts]
            if rest := len(self.held) - len(listed):
                parts.append(
                    tr("the median or commonest value of {count} other columns", count=rest)
                )
            sentences.append(tr("Slice at {values}.", values=", ".join(parts)))
            sentences.append(tr("Points are projected onto it."))
        if hollow:
            sentences.append(tr("Hollow: the prediction for the whole row is not the one shaded."))
        if missing := np.count_nonzero(~self.shown):
            sentences.append(tr("Rows not drawn, for a missing value: {count}.", count=missing))
        width = ax.get_position(original=True).width * ax.figure.bbox.width / ax.figure.dpi
        lines = textwrap.fill(" ".join(sentences), max(int(14 * width), 24))
        place = {"xycoords": ax.xaxis.label, "xytext": (0, -6), "textcoords": "offset points"}
        look: dict[str, Any] = {
            "ha": "center",
            "va": "top",
            "fontsize": 10,
            "gid": "slice",
            **place,
        }
        ax.annotate(literal(lines), (0.5, 0), **look)


def _typical(column: pd.Series) -> Any:
    """A value that occurs: the lower median of numbers, or else the commonest."""
    known = column.dropna()
    if known.empty:
        return np.nan
    return known.quantile(0.5, interpolation="lower") if _measured(column) else known.mode().iloc[0]


def _written(value: Any) -> str:
    if isinstance(value, float | np.floating):
        return f"{value:.0f}" if 1e3 <= abs(float(value)) < 1e15 else f"{value:.3g}"
    return str(value)
