"""Learners on the line: thresholds, unions of intervals, and structural risk minimisation."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import Floats, confidence, count, plain, real
from ._bounds import vc_bound
from ._hypotheses import Intervals, Threshold, as_sample


class _Cuts(NamedTuple):
    """The m + 1 places to cut a sorted sample, and the mistakes on the points before each."""

    places: Floats
    if_negative: Floats
    if_positive: Floats
    barred: Floats  # Infinite between equal points, and 0 elsewhere.


def _cuts(X: ArrayLike, y: ArrayLike) -> _Cuts:
    points, signs = as_sample(X, y, 1)
    order = points[..., 0].argsort(axis=-1)
    x, signs = np.take_along_axis(points[..., 0], order, -1), np.take_along_axis(signs, order, -1)
    before, after, zero = x[..., :-1], x[..., 1:], np.zeros_like(x[..., :1])
    first, last = np.minimum(x[..., :1], 0), np.maximum(np.nextafter(x[..., -1:], np.inf), 1)
    middles = np.maximum((before + after) / 2, np.nextafter(before, np.inf))
    positives = np.concatenate([zero, (signs > 0).cumsum(axis=-1)], axis=-1)
    return _Cuts(
        np.concatenate([first, middles, last], axis=-1),
        positives,
        np.arange(x.shape[-1] + 1) - positives,
        np.concatenate([zero, np.where(before == after, np.inf, 0), zero], axis=-1),
    )


def threshold_risks(X: ArrayLike, y: ArrayLike, grid: ArrayLike) -> Floats:
    """R̂ of every threshold of a finite class on every sample, with shape (..., len(grid)).

    Parameters
    ----------
    X, y : arrays of shape (..., m)
        Points on the line and their labels, −1 or +1: one sample, or a batch.
    grid : array of shape (n,)
        The thresholds t, in increasing order.

    Examples
    --------
    >>> threshold_risks([0.2, 0.6], [-1, 1], grid=[0, 0.5, 1]).tolist()
    [0.5, 0.0, 0.5]
    """
    points, signs = as_sample(X, y, 1)
    levels = real("grid", grid)
    if levels.ndim != 1 or not levels.size or np.any(np.diff(levels) < 0):
        raise ValueError("grid must list at least one threshold, in increasing order.")
    m, width = signs.shape[-1], len(levels) + 1
    cells = np.searchsorted(levels, points.reshape(-1, m), side="right")
    cells += width * np.arange(len(cells))[:, None]
    balance = np.bincount(cells.ravel(), signs.ravel(), width * len(cells))
    below = balance.reshape(*signs.shape[:-1], width).cumsum(axis=-1)[..., :-1]
    return (below + (signs < 0).sum(axis=-1, keepdims=True)) / m


def erm_threshold(X: ArrayLike, y: ArrayLike, grid: ArrayLike | None = None) -> Threshold:
    """The leftmost threshold that minimises R̂, midway between two points or on a grid.

    This is empirical risk minimisation, Definition 1.4, over a class of VC dimension 1. Use it as
    the simplest learner on which to try a bound: with a `grid` the class is finite, as Theorem 2.4
    and Corollary 2.5 require, and without one Theorem 3.6 applies. `count_failures` has such a
    trial.

    Parameters
    ----------
    X, y : arrays of shape (..., m)
        Points on the line and their labels, −1 or +1: one sample, or a batch.
    grid : array of shape (n,), optional
        A finite class of thresholds to choose from, in increasing order.

    Examples
    --------
    >>> erm_threshold([0.1, 0.25, 0.75], [-1, -1, 1])
    Threshold(t=0.5)
    """
    if grid is not None:
        best = threshold_risks(X, y, grid).argmin(axis=-1)
        return Threshold(plain(np.asarray(grid, dtype=float)[best]))
    cuts = _cuts(X, y)
    best = (cuts.if_negative - cuts.if_positive + cuts.barred).argmin(axis=-1, keepdims=True)
    return Threshold(plain(np.take_along_axis(cuts.places, best, -1)[..., 0]))


def _cheapest_runs(cuts: _Cuts, k: int) -> tuple[list[NDArray[np.float32]], Floats]:
    """Label the sorted points in runs −, +, −, …, of which any may be empty.

    With E the running mistakes of run s, the least cost of the first j points in runs 0…s is
    E[j] + min over i ≤ j of (the least cost of i points in runs 0…s − 1) − E[i]. Return the terms
    under each minimum, and the fewest mistakes with at most 0, 1, …, k intervals.
    """
    cost, starts = cuts.if_negative, []
    fewest = [cost[..., -1]]
    for _ in range(k):
        for mistakes in (cuts.if_positive, cuts.if_negative):
            starts.append((cost - mistakes + cuts.barred).astype(np.float32))
            cost = mistakes + np.minimum.accumulate(starts[-1], axis=-1)
        fewest.append(cost[..., -1].copy())
    return starts, np.stack(fewest, axis=-1)


def _trace_back(cuts: _Cuts, starts: list[NDArray[np.float32]], k: NDArray[np.intp]) -> Intervals:
    """Recover the best union of k intervals, where k may differ from sample to sample."""
    index = np.arange(cuts.places.shape[-1])
    end = np.full((*k.shape, 1), index[-1])
    chosen = np.empty((*k.shape, len(starts)), dtype=np.intp)
    for run in reversed(range(len(starts))):
        start = np.where(index <= end, starts[run], np.inf).argmin(axis=-1, keepdims=True)
        end = np.where(run < 2 * k[..., None], start, end)
        chosen[..., run] = end[..., 0]
    edges = np.take_along_axis(cuts.places, chosen, -1).reshape(*k.shape, len(starts) // 2, 2)
    empty = chosen[..., ::2] == chosen[..., 1::2]
    edges[..., 1] = np.nextafter(edges[..., 1], -np.inf)  # A cut belongs to the run on its right.
    edges[empty] = np.nan
    return Intervals(edges if k.ndim else edges[~empty])


def erm_intervals(X: ArrayLike, y: ArrayLike, k: int) -> Intervals:
    """A union of at most k intervals that minimises R̂, by dynamic programming in O(km) steps.

    It uses as few intervals as that minimum allows. Their ends lie midway between points, or
    at 0 and 1.

    Parameters
    ----------
    X, y : arrays of shape (..., m)
        Points on the line and their labels, −1 or +1: one sample, or a batch.
    k : int
        The most intervals allowed.

    Examples
    --------
    >>> erm_intervals([0.1, 0.3, 0.5, 0.7], [-1, 1, 1, -1], k=2).edges.round(9).tolist()
    [[0.2, 0.6]]
    """
    cuts = _cuts(X, y)
    starts, fewest = _cheapest_runs(cuts, count("k", k, 0))
    return _trace_back(cuts, starts, np.asarray(fewest.argmin(axis=-1)))


class SRMResult(NamedTuple):
    """The choice of structural risk minimisation, and what it weighed.

    Attributes
    ----------
    k : int or array
        The chosen class.
    hypothesis : Intervals
        The minimiser of R̂ in that class.
    empirical_risks : array of shape (..., max_k)
        The least R̂ with at most 1, 2, …, max_k intervals.
    penalties : array of shape (max_k,)
        The penalty of each class.
    """

    k: Any
    hypothesis: Intervals
    empirical_risks: Floats
    penalties: Floats


def srm_intervals(
    X: ArrayLike,
    y: ArrayLike,
    max_k: int,
    delta: float = 0.05,
    *,
    penalties: ArrayLike | None = None,
) -> SRMResult:
    """Minimise R̂(h) + ε(k) over k = 1…max_k and over the unions h of at most k intervals.

    ε(k) is ``vc_bound(m, 2 * k, delta / (k * (k + 1)), form="rademacher")``. Those shares of δ
    add up to less than δ, so R ≤ R̂ + ε(k) holds for all the classes at once.

    Parameters
    ----------
    X, y : arrays of shape (..., m)
        Points on the line and their labels, −1 or +1: one sample, or a batch.
    max_k : int
        The largest class; the bound needs 2 max_k ≤ m.
    delta : float
        The probability of failure δ, in (0, 1).
    penalties : array of shape (max_k,), optional
        Penalties of your own, in place of ε(1), …, ε(max_k).

    Examples
    --------
    >>> from svmcourse.theory import UniformProblem
    >>> problem = UniformProblem(Intervals([(0.1, 0.35), (0.6, 0.9)]), noise=0.1)
    >>> srm_intervals(*problem.sample(2000, seed=0), max_k=10).k
    2
    """
    cuts, k = _cuts(X, y), np.arange(1, count("max_k", max_k) + 1)
    m = cuts.places.shape[-1] - 1
    if penalties is None:
        if 2 * max_k > m:
            raise ValueError(f"The VC bound needs 2 max_k ≤ m; got max_k = {max_k} and m = {m}.")
        penalties = vc_bound(m, 2 * k, confidence(delta) / (k * (k + 1)), form="rademacher")
    terms = real("penalties", penalties)
    if terms.shape != k.shape:
        raise ValueError(f"penalties must hold max_k = {max_k} values; got shape {terms.shape}.")
    starts, fewest = _cheapest_runs(cuts, len(k))
    risks = fewest[..., 1:] / m
    best = np.asarray((risks + terms).argmin(axis=-1) + 1)
    needed = (fewest == np.take_along_axis(fewest, best[..., None], -1)).argmax(axis=-1)
    return SRMResult(plain(best), _trace_back(cuts, starts, np.asarray(needed)), risks, terms)
