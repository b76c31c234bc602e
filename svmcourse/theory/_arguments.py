"""Checks that keep each formula inside the hypotheses of its theorem."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._utils.matrices import is_semidefinite, is_symmetric

Floats = NDArray[np.float64]


def real(
    name: str,
    value: ArrayLike,
    rule: str = "finite",
    holds: Callable[[Floats], Any] = np.isfinite,
) -> Floats:
    """Return `value` as finite floats that satisfy `holds`, or name the first that does not."""
    try:
        if np.asarray(value).dtype.kind not in "iufO" or value is None:
            raise TypeError
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"{name} must hold real numbers; got {value!r:.60}.") from None
    good = np.isfinite(array) & holds(array)
    if not good.all():
        raise ValueError(f"{name} must be {rule}; got {array[~good].flat[0]:g}.")
    return array


def positive(name: str, value: ArrayLike) -> Floats:
    return real(name, value, "positive and finite", lambda v: v > 0)


def non_negative(name: str, value: ArrayLike) -> Floats:
    return real(name, value, "finite and at least 0", lambda v: v >= 0)


def confidence(delta: ArrayLike) -> Floats:
    rule = "a probability of failure, strictly between 0 and 1"
    return real("delta", delta, rule, lambda v: (v > 0) & (v < 1))


def counts(name: str, value: ArrayLike, least: int = 1) -> Floats:
    rule = f"a whole number, at least {least}"
    return real(name, value, rule, lambda v: (v >= least) & (v == np.floor(v)))


def count(name: str, value: Any, least: int = 1) -> int:
    if np.ndim(value):
        raise ValueError(f"{name} must be one whole number, not an array.")
    counts(name, value, least)
    return int(value)


def log_size(size: Any) -> Floats:
    """Return ln|H|, also for Python integers too large for a float."""
    sizes = np.asarray(size, dtype=object)
    for one in sizes.flat:
        if not (type(one) is int and one >= 1):
            count("size", one)
    return np.array([math.log(one) for one in sizes.flat]).reshape(sizes.shape)


def labels(y: ArrayLike, shape: tuple[int, ...] | None = None) -> NDArray[np.int8]:
    signs = real("y", y, "−1 or +1", lambda v: np.abs(v) == 1).astype(np.int8)
    if shape is not None and signs.shape != shape:
        raise ValueError(f"y must have one label a point, shape {shape}; got {signs.shape}.")
    return signs


def gram(K: ArrayLike) -> Floats:
    """Return a symmetric positive semidefinite matrix, or say why `K` is not one."""
    matrix = real("K", K)
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.size:
        raise ValueError(f"K must be a square Gram matrix such as X @ X.T; got {matrix.shape}.")
    if not is_symmetric(matrix):
        raise ValueError("K must be a Gram matrix, but it is not symmetric.")
    symmetric = (matrix + matrix.T) / 2
    if not is_semidefinite(matrix):
        lowest = np.linalg.eigvalsh(symmetric)[0]
        raise ValueError(f"K must be a Gram matrix, but it has the eigenvalue {lowest:.4g}.")
    return symmetric


def plain(value: ArrayLike) -> Any:
    """Return a Python number for a single value, and an array otherwise."""
    array = np.asarray(value)
    return array.item() if array.ndim == 0 else array
