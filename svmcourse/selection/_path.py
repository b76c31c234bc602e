"""The regularisation path: the solution of the soft-margin problem as a function of C."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._utils.samples import Array
from .._utils.targets import check_labels
from ..models import SVC


@dataclass(frozen=True, eq=False)
class CPath:
    """What `c_path` found, with one row for each value of C, in the order given.

    Attributes
    ----------
    C : ndarray of shape (n,)
    alpha, slack : ndarray of shape (n, m)
        αᵢ and ξᵢ of each training point.
    intercept, margin, n_support : ndarray of shape (n,)
        b, 1/‖w‖ and the number of support vectors.
    """

    C: Array
    alpha: Array
    slack: Array
    intercept: Array
    margin: Array
    n_support: np.ndarray


def c_path(X: Any, y: Any, C: Any, *, tol: float = 1e-6, **params: Any) -> CPath:
    """α(C) = argmax Σαᵢ − ½‖w‖² over 0 ≤ αᵢ ≤ C and Σαᵢyᵢ = 0, for each of several C.

    Each value is solved afresh. Where α is unique it is piecewise linear in C.

    Parameters
    ----------
    X, y : samples and labels of two classes
    C : sequence of float
        The values to solve at.
    tol : float
        The KKT tolerance; tighter than `SVC`'s, because α settles later than f does.
    **params
        Other parameters of `SVC`, such as ``kernel``.

    Examples
    --------
    >>> c_path([[0], [1]], [-1, 1], C=[0.5, 1, 2, 4], kernel="linear").alpha[:, 0]
    array([0.5, 1. , 2. , 2. ])
    """
    if np.ndim(C) != 1 or len(C) == 0:
        raise ValueError(f"C must be a non-empty sequence of values, got {C!r}.")
    if (n_classes := len(np.unique(check_labels(y, np.size(y))))) != 2:
        raise ValueError(f"c_path needs exactly two classes, but y has {n_classes}.")
    X = list(X) if isinstance(X, Iterator) else X  # every fit reads it
    fits = (SVC(C=value, tol=tol, **params).fit(X, y) for value in C)
    rows = [(f.C, f.alpha_, f.slack_, f.intercept_[0], f.margin_, len(f.support_)) for f in fits]
    return CPath(*map(np.array, zip(*rows, strict=True)))
