"""Sample complexity: the least m at which each bound falls to ε. Arguments broadcast."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Floats, counts, plain, positive
from ._bounds import VCForm, finite_class_bound, hoeffding_bound, vc_bound
from ._margin_bounds import compression_bound, leave_one_out_bound, margin_bound

_LARGEST = 2.0**52


def _least_m(bound: Callable[[Floats], Any], epsilon: ArrayLike, start: ArrayLike = 1) -> Any:
    """Bisect for the least m ≥ start with bound(m) ≤ ε, where the bound decreases in m."""
    epsilon, start = positive("epsilon", epsilon), np.asarray(start, dtype=float)
    reached = bound(np.full(start.shape, _LARGEST)) <= epsilon
    if not np.all(reached):
        raise ValueError(f"epsilon is too small: it takes more than {_LARGEST:.1e} examples.")
    low, high = start + np.zeros(np.shape(reached)), np.full(np.shape(reached), _LARGEST)
    while np.any(low < high):
        middle = (low + high) // 2
        enough = bound(middle) <= epsilon
        low, high = np.where(enough, low, middle + 1), np.where(enough, middle, high)
    return plain(high.astype(np.int64))


def hoeffding_sample_size(epsilon: ArrayLike, delta: ArrayLike, *, two_sided: bool = False) -> Any:
    """m = ⌈ln(1/δ)/(2ε²)⌉, the size of a test set for one hypothesis.

    This solves Hoeffding's inequality, Theorem 2.3, for m. Use it to decide how many examples to
    hold out, so that the true risk of one trained classifier exceeds its test error by at most ε.
    If the test set is also to choose among classifiers, use `finite_class_sample_size`.

    Parameters
    ----------
    epsilon : float or array
        The gap ε > 0 to reach.
    delta, two_sided
        As in `hoeffding_bound`.

    Examples
    --------
    >>> hoeffding_sample_size(0.01, 0.05, two_sided=True)
    18445
    """
    return _least_m(lambda m: hoeffding_bound(m, delta, two_sided=two_sided), epsilon)


def finite_class_sample_size(
    epsilon: ArrayLike, size: ArrayLike, delta: ArrayLike, realizable: bool = False
) -> Any:
    """m = ⌈(ln|H| + ln 1/δ)/(2ε²)⌉, or ⌈(ln|H| + ln 1/δ)/ε⌉ in the realizable case.

    Parameters
    ----------
    epsilon : float or array
        The gap ε > 0 to reach.
    size, delta, realizable
        As in `finite_class_bound`.

    Examples
    --------
    >>> finite_class_sample_size([0.1, 0.01], 1000, 0.05).tolist()
    [496, 49518]
    >>> finite_class_sample_size([0.1, 0.01], 1000, 0.05, realizable=True).tolist()
    [100, 991]
    """
    return _least_m(lambda m: finite_class_bound(m, size, delta, realizable), epsilon)


def vc_sample_size(
    epsilon: ArrayLike, vc_dim: ArrayLike, delta: ArrayLike, *, form: VCForm = "symmetrisation"
) -> Any:
    """The least m ≥ v at which `vc_bound` is at most ε.

    Parameters
    ----------
    epsilon : float or array
        The gap ε > 0 to reach.
    vc_dim, delta, form
        As in `vc_bound`.

    Examples
    --------
    >>> vc_sample_size(0.4639, 3, 0.05)
    1000
    """
    v = counts("vc_dim", vc_dim)
    return _least_m(lambda m: vc_bound(m, v, delta, form=form), epsilon, v)


def margin_sample_size(
    epsilon: ArrayLike,
    radius: ArrayLike,
    rho: ArrayLike,
    delta: ArrayLike,
    *,
    uniform: bool = False,
) -> Any:
    """m = ⌈(2r/ρ + √(ln(1/δ)/2))²/ε²⌉, the least m at which `margin_bound` is at most ε.

    Parameters
    ----------
    epsilon : float or array
        The gap ε > 0 to reach.
    radius, rho, delta, uniform
        As in `margin_bound`.

    Examples
    --------
    >>> margin_sample_size(0.1, 1, 0.2, 0.05)
    12598
    """
    return _least_m(lambda m: margin_bound(m, radius, rho, delta, uniform=uniform), epsilon)


def compression_sample_size(epsilon: ArrayLike, n_support: ArrayLike, delta: ArrayLike) -> Any:
    """The least m > s at which `compression_bound` is at most ε, if s does not grow with m.

    This solves Theorem 9.10 for m. Use it to see how many separable examples would certify a
    hard-margin SVM with s support vectors, and compare with `margin_sample_size`.

    Parameters
    ----------
    epsilon : float or array
        The risk ε > 0 to reach.
    n_support, delta
        As in `compression_bound`, with s ≥ 1.

    Examples
    --------
    >>> compression_sample_size(0.1104, 20, 0.05)
    1000
    """
    s = counts("n_support", n_support)
    return _least_m(lambda m: compression_bound(m, s, delta), epsilon, s + 1)


def leave_one_out_sample_size(epsilon: ArrayLike, n_support: ArrayLike) -> Any:
    """m = ⌈s/ε⌉, at which `leave_one_out_bound` is at most ε, if s does not grow with m.

    This solves Theorem 9.11 for m. Use it for a rough idea of how much data an SVM needs. It is
    far below `compression_sample_size`, because it speaks of the mean risk over samples and
    guarantees nothing for one of them.

    Parameters
    ----------
    epsilon : float or array
        The leave-one-out error ε > 0 to reach.
    n_support : int or array
        The number s of support vectors.

    Examples
    --------
    >>> leave_one_out_sample_size(0.02, 20)
    1000
    """
    s = counts("n_support", n_support, 0)
    return _least_m(lambda m: leave_one_out_bound(m, s), epsilon, np.maximum(s, 2))
