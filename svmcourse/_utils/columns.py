"""The names of a DataFrame's columns, which are lost once it is read as samples."""

from typing import Any, TypeAlias

from .samples import is_table

# The name of each entry of a sample; one name if a sample is itself an entry; None if unnamed.
Columns: TypeAlias = list[Any] | str | None


def column_names(X: Any) -> Columns:
    """Return the names in a sample of ``X``. A lone column of objects is read as its entries."""
    if not hasattr(X, "columns"):
        return None
    names = list(X.columns)
    return str(names[0]) if len(names) == 1 and not is_table(X) else names


def check_same_columns(columns: Columns, others: Columns, other: str) -> None:
    """Refuse two tables whose columns would be taken for one another. Numbers are not names."""
    if not (isinstance(columns, list) and isinstance(others, list)) or columns == others:
        return
    named = len(columns) > 1 and all(isinstance(name, str) for name in columns + others)
    if named or set(columns) == set(others):
        raise ValueError(
            f"X has the columns {columns}, but {other} has {others}. Give both the same columns, "
            "in the same order."
        )


def position(name: str, columns: list[Any]) -> int:
    """Return the position of the one column of this name."""
    if (count := columns.count(name)) != 1:
        raise ValueError(
            f"X has {count or 'no'} columns named {name!r}; its columns are {columns}."
        )
    return columns.index(name)
