"""A user's own function as a kernel."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .._utils.samples import Array, Samples, dense, each
from ._base import Kernel, show


class PairwiseFunction(Kernel, domain="any"):
    """k(x, z) = function(x, z), called on one pair of samples at a time."""

    function: Callable[[Any, Any], float]

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise ValueError(f"function must be callable, got {self.function!r}.")

    def _value(self, x: Any, z: Any) -> float:
        value = self.function(x, z)
        try:
            return float(value.item() if isinstance(value, np.ndarray) else value)
        except (TypeError, ValueError):
            raise ValueError(
                f"{show(self.function)}(x, z) must return one number, got {value!r}."
            ) from None

    def evaluate(self, X: Samples, Z: Samples) -> Array:
        # Both triangles are computed, so that an asymmetric function is found out.
        columns = list(each(Z))
        return np.array([[self._value(x, z) for z in columns] for x in each(X)])

    def evaluate_diag(self, X: Samples) -> Array:
        return np.array([self._value(x, x) for x in each(X)])

    def __repr__(self) -> str:
        return f"from_function({show(self.function)})"


class MatrixFunction(Kernel, domain="any"):
    """A bare callable that maps two whole samples to their matrix, as in scikit-learn's SVC."""

    function: Callable[[Any, Any], Any]

    def evaluate(self, X: Samples, Z: Samples) -> Array:
        shape = (X.shape[0], Z.shape[0])
        advice = (
            f"A callable kernel must map (X, Z) to a matrix of shape {shape}. For a function of "
            "two single samples, use svmcourse.kernels.from_function(f)."
        )
        try:
            K = np.array(dense(self.function(X, Z)))
        except (ValueError, TypeError, AttributeError, IndexError) as error:
            raise ValueError(
                f"kernel failed with {error!r} on X as {type(X).__name__} of {X.dtype}. {advice}"
            ) from error
        if K.shape != shape:
            raise ValueError(f"kernel returned shape {K.shape}. {advice}")
        return K

    def __repr__(self) -> str:
        return show(self.function)


def from_function(function: Callable[[Any, Any], float]) -> Kernel:
    """Make a kernel k(x, z) = function(x, z) from a function of two single samples.

    The result takes part in the algebra and works in every estimator. Nothing is known of its
    validity: see `check_kernel`.

    Parameters
    ----------
    function : callable
        Receives two rows as float vectors if the data is a table of numbers, and otherwise two
        of the objects as they are. Returns a number.

    Examples
    --------
    >>> shared_letters = from_function(lambda s, t: len(set(s) & set(t)))
    >>> shared_letters(["cat", "cart"])
    array([[3., 3.],
           [3., 4.]])
    """
    return PairwiseFunction(function)
