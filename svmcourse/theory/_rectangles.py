"""Three ways to choose a rectangle from a sample, or from each sample of a batch."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Floats, plain
from ._hypotheses import Rectangle, as_sample

_Sides = Sequence[Any]


def _on_each(fit: Callable[[Floats, Floats], _Sides], X: ArrayLike, y: ArrayLike) -> Rectangle:
    points, signs = as_sample(X, y, 2)
    sides = np.empty((*signs.shape[:-1], 4))
    for i in np.ndindex(signs.shape[:-1]):
        sides[i] = fit(points[i][signs[i] > 0], points[i][signs[i] < 0])
    return Rectangle(*map(plain, np.moveaxis(sides, -1, 0)))


def tightest_rectangle(X: ArrayLike, y: ArrayLike) -> Rectangle:
    """The smallest rectangle that holds every positive point; empty if there is none.

    It has R̂ = 0 whenever some rectangle has.

    Parameters
    ----------
    X : array of shape (..., m, 2)
        The points of one sample, or of a batch of samples.
    y : array of shape (..., m)
        Their labels, −1 or +1.

    Examples
    --------
    >>> tightest_rectangle([[0.3, 0.6], [0.5, 0.4], [0.9, 0.5]], [1, 1, -1])
    Rectangle(left=0.3, right=0.5, bottom=0.4, top=0.6)
    """
    points, signs = as_sample(X, y, 2)
    x1, x2 = (np.where(signs > 0, points[..., j], np.nan) for j in (0, 1))
    return Rectangle(*(plain(f.reduce(x, axis=-1)) for x in (x1, x2) for f in (np.fmin, np.fmax)))


def _largest_gap(negatives: Floats) -> _Sides:
    """Return the largest open rectangle of the unit square that holds no point."""
    sides = np.unique(np.append(negatives[:, 0], [0, 1]))
    x1, x2 = negatives[np.argsort(negatives[:, 1])].T
    options = []
    for i, left in enumerate(sides[:-1]):
        rights = sides[i + 1 :, None]
        floors = np.where((left < x1) & (x1 < rights), x2, 0)
        levels = np.pad(np.maximum.accumulate(floors, 1), [(0, 0), (1, 1)], constant_values=(0, 1))
        areas = (rights - left) * np.diff(levels)
        r, j = np.unravel_index(areas.argmax(), areas.shape)
        options.append((areas[r, j], left, rights[r, 0], levels[r, j], levels[r, j + 1]))
    return max(options)[1:]


def _largest_around(low: Floats, high: Floats, negatives: Floats) -> _Sides:
    """Return the largest such rectangle around the box from `low` to `high`."""
    x1, x2 = negatives.T
    ceiling = np.where(x2 > high[1], x2, np.where(x2 < low[1], 1, -np.inf))
    floor = np.where(x2 < low[1], x2, 0)
    between = (low[0] <= x1) & (x1 <= high[0])
    top, bottom = ceiling[between].min(initial=1), floor[between].max(initial=0)

    def outwards(beyond: Floats, edge: float) -> tuple[Floats, Floats, Floats]:
        """Each place where a side can stop, and the top and bottom that it then allows."""
        order = np.flatnonzero(beyond > 0)[np.argsort(beyond[beyond > 0])]
        tops = np.minimum.accumulate(np.append(top, ceiling[order]))
        bottoms = np.maximum.accumulate(np.append(bottom, floor[order]))
        reached = np.isfinite(tops)  # A point level with the box stops the side for good.
        return np.append(x1[order], edge)[reached], tops[reached], bottoms[reached]

    lefts, left_tops, left_bottoms = outwards(low[0] - x1, 0)
    rights, right_tops, right_bottoms = outwards(x1 - high[0], 1)
    tops = np.minimum.outer(left_tops, right_tops)
    bottoms = np.maximum.outer(left_bottoms, right_bottoms)
    i, j = np.unravel_index(((rights - lefts[:, None]) * (tops - bottoms)).argmax(), tops.shape)
    return lefts[i], rights[j], bottoms[i, j], tops[i, j]


def _loosest(positives: Floats, negatives: Floats) -> _Sides:
    if any(np.any((points < 0) | (points > 1)) for points in (positives, negatives)):
        raise ValueError("X must lie in the unit square, which limits the loosest rectangle.")
    low, high = positives.min(axis=0, initial=np.inf), positives.max(axis=0, initial=-np.inf)
    if ((low <= negatives) & (negatives <= high)).all(axis=1).any():
        raise ValueError("No rectangle fits this sample without error; use erm_rectangle.")
    left, right, bottom, top = (
        _largest_around(low, high, negatives) if len(positives) else _largest_gap(negatives)
    )
    # A rectangle is closed: stop each side just short of a negative point that it meets.
    lower, upper = np.array([left, bottom]), np.array([right, top])
    lower = np.where((negatives == lower).any(axis=0), np.nextafter(lower, 2), lower)
    upper = np.where((negatives == upper).any(axis=0), np.nextafter(upper, -1), upper)
    lower, upper = np.minimum(lower, low), np.maximum(upper, high)
    return lower[0], upper[0], lower[1], upper[1]


def loosest_rectangle(X: ArrayLike, y: ArrayLike) -> Rectangle:
    """The rectangle of largest area, within the unit square, that has R̂ = 0.

    Unlike the tightest fit, it need not contain all the other rectangles that fit.

    Parameters
    ----------
    X, y
        As in `tightest_rectangle`. Some rectangle must fit each sample without error.

    Examples
    --------
    >>> h = loosest_rectangle([[0.3, 0.6], [0.5, 0.4], [0.9, 0.5]], [1, 1, -1])
    >>> h.left, round(h.right, 9), h.bottom, h.top
    (0.0, 0.9, 0.0, 1.0)
    """
    return _on_each(_loosest, X, y)


def _fewest_errors(positives: Floats, negatives: Floats) -> _Sides:
    """Maximise (positives − negatives) inside, over sides that pass through positive points."""
    xs, ys = np.unique(positives[:, 0]), np.unique(positives[:, 1])
    # Cell 2i + 1 is the i-th positive coordinate, and cell 2i the gap before it.
    grid = np.zeros((2 * len(ys) + 1, 2 * len(xs) + 1), dtype=np.int32)
    for points, sign in ((positives, 1), (negatives, -1)):
        cells = [
            np.searchsorted(levels, x) + np.searchsorted(levels, x, side="right")
            for levels, x in ((ys, points[:, 1]), (xs, points[:, 0]))
        ]
        np.add.at(grid, (cells[0], cells[1]), sign)
    sums = grid.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)
    through = np.ascontiguousarray(sums[:, 1::2])
    best, sides = 0, (np.nan, np.nan, np.nan, np.nan)
    for i, left in enumerate(xs):
        strips = through[:, i:] - sums[:, 2 * i, None]
        below = strips[:-1:2]
        gains = strips[1::2] - np.minimum.accumulate(below, axis=0)
        top, j = divmod(int(gains.argmax()), gains.shape[1])
        if gains[top, j] > best:
            best = gains[top, j]
            sides = left, xs[i + j], ys[below[: top + 1, j].argmin()], ys[top]
    return sides


def erm_rectangle(X: ArrayLike, y: ArrayLike) -> Rectangle:
    """A rectangle that minimises R̂, whatever the labels.

    This is empirical risk minimisation, Definition 1.4, over rectangles. Use it when labels are
    noisy: `tightest_rectangle` then stretches to every stray positive point, and need not minimise
    R̂. The search is exact, and takes of the order of p³ steps for p positive points.

    Parameters
    ----------
    X, y
        As in `tightest_rectangle`.

    Examples
    --------
    >>> X, y = [[0.1, 0.1], [0.2, 0.2], [0.4, 0.4], [0.5, 0.5], [0.9, 0.9]], [1, 1, -1, -1, 1]
    >>> erm_rectangle(X, y).empirical_risk(X, y), tightest_rectangle(X, y).empirical_risk(X, y)
    (0.2, 0.4)
    """
    return _on_each(_fewest_errors, X, y)
