"""A threshold on held-out decision values, and its place on the ROC curve."""

import sys
from typing import Any

import numpy as np
import traitlets

from ._base import Widget
from ._traits import Real, flag

MAX_VALUES = 10_000


class _DecisionValues(traitlets.TraitType):
    """The finite decision values of one class, held as a list."""

    def validate(self, obj: Any, value: Any) -> list[float]:
        try:
            values = np.asarray(value, dtype=float)
        except (TypeError, ValueError) as error:
            raise traitlets.TraitError(f"{self.name} must be numbers: {error}") from error
        if values.ndim != 1 or not 0 < len(values) <= MAX_VALUES:
            raise traitlets.TraitError(
                f"{self.name} must list 1 to {MAX_VALUES:,} values; got shape {values.shape}."
            )
        if not np.isfinite(values).all():
            raise traitlets.TraitError(f"{self.name} must be finite; got NaN or inf.")
        return values.tolist()


def _bell(mean: float, size: int) -> tuple[float, ...]:
    return tuple(np.random.default_rng(size).normal(mean, 1, size).round(3))


class ROCThreshold(Widget):
    """The rule "positive if f(x) > t": its false negatives, false positives and cost as t moves.

    Parameters
    ----------
    scores : array-like of shape (m,), optional
        The decision values f(x) of held-out examples, at most 10,000 of a class. By default,
        100 positives from N(1, 1) and 200 negatives from N(−1, 1).
    y : array-like of shape (m,), optional
        Any two labels; the greater is the positive one. For another, pass ``y == label`` and
        values that are high for it. The traits `positives` and `negatives` hold each class's.
    threshold : float, default 0
        The threshold t.
    cost : float, default 1
        The cost of a false negative, from 0.01 to 100. A false positive costs 1.
    zoom : bool, default False
        Whether to show only the top left corner of the curve.

    Examples
    --------
    >>> ROCThreshold([-1.5, 0.2, 0.9], ["benign", "benign", "malignant"], cost=10).negatives
    [-1.5, 0.2]
    """

    _module = "roc-threshold"

    positives = _DecisionValues(_bell(1, 100)).tag(sync=True)
    negatives = _DecisionValues(_bell(-1, 200)).tag(sync=True)
    threshold = Real(0.0, -sys.float_info.max, sys.float_info.max)
    cost = Real(1.0, 0.01, 100)
    zoom = flag()

    def __init__(self, scores: Any = None, y: Any = None, **state: Any) -> None:
        if scores is not None or y is not None:
            if scores is None or y is None:
                raise ValueError("Give both scores and y, or neither.")
            scores, y = np.asarray(scores), np.asarray(y)
            if scores.ndim != 1 or y.shape != scores.shape:
                raise ValueError(
                    "scores and y must hold one value for each example; "
                    f"got shapes {scores.shape} and {y.shape}."
                )
            if (y != y).any():
                raise ValueError("y has missing labels.")
            classes = np.unique(y)
            if len(classes) != 2:
                raise ValueError(f"y must hold two classes; got {len(classes)}.")
            state["negatives"], state["positives"] = (scores[y == label] for label in classes)
        super().__init__(**state)
