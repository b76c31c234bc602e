"""A fitted model's decision boundary, margin boundaries, support vectors and slack variables."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, is_regressor

from .._utils.parameters import check_number
from .._utils.samples import Array
from . import _reading
from ._points import (
    PLANE,
    Limits,
    as_labels,
    as_points,
    class_styles,
    frame,
    in_plane,
    marker_area,
    plot_support,
    scatter,
)
from ._style import ACCENT, INK, MUTED, NEGATIVE, POSITIVE, SLACK, axes_or_new


def plot_decision(
    model: Any,
    X: ArrayLike,
    y: ArrayLike | None = None,
    ax: Axes | None = None,
    *,
    margins: bool | None = None,
    support: bool = True,
    slacks: bool = False,
    limits: Limits | None = None,
    resolution: int = 160,
) -> Axes:
    """Draw a sample with a model's decision boundary, margin boundaries and support vectors.

    With one column, the decision function f is drawn as a curve, and a regressor with its
    ε-tube. With more than two classes, the predicted regions are shaded.

    Parameters
    ----------
    model : estimator or callable
        A fitted model, pipeline or search, ours or scikit-learn's, or a decision function of X.
    X : array-like of shape (m, 2) or (m, 1)
        The points. Support vectors are ringed if these are the training points.
    y : array-like of shape (m,), optional
        Labels of any type, or regression targets.
    ax : Axes, optional
        Where to draw; a new figure by default.
    margins : bool, optional
        Whether to draw the margin boundaries f = ±1; by default, for classifiers that have them.
    support : bool
        Whether to ring the points that have α > 0.
    slacks : bool
        Whether to join each point with ξ > 0 to its margin boundary, along the gradient of f. The
        segment is exact for a linear f and a first-order picture otherwise.
    limits : (left, right, bottom, top), optional
        The visible region; by default the data with some room about it.
    resolution : int
        The number of lattice points along each axis.

    Examples
    --------
    >>> from svmcourse import SVC
    >>> X, y = [[0, 0], [2, 2], [3, 3]], [-1, 1, 1]
    >>> ax = plot_decision(SVC(kernel="linear").fit(X, y), X, y)
    >>> ax.get_legend_handles_labels()[1]
    ['$y = -1$', '$y = +1$', 'support vector']
    """
    _reading.require_drawable(model)
    points = as_points(X)
    _reading.require_same_columns(model, X)
    labels = as_labels(y, len(points))
    last = _reading.final_step(model)
    regression = isinstance(last, BaseEstimator) and is_regressor(last)
    if regression and (points.shape[1] != 1 or y is None):
        raise ValueError("To draw a regressor, give X with one column and its targets y.")
    classes = list(getattr(model, "classes_", np.unique(labels)))
    if not regression and y is not None and not set(labels) <= set(classes):
        raise ValueError(f"y holds labels that the model, with classes {classes}, has not seen.")
    if margins is None:
        margins = hasattr(last, "C") and hasattr(last, "support_")

    ax = axes_or_new(ax, PLANE if points.shape[1] == 2 else None)
    frame(ax, X, limits)
    shown = in_plane(points)
    if regression:
        shown = np.c_[points, labels]
        _curve(ax, model, tube=getattr(last, "epsilon", 0.0))
    elif len(classes) > 2:
        _regions(ax, model, classes, points.shape[1], resolution)
    elif points.shape[1] == 1:
        _curve(ax, model)
        ax.axhline(0, color=MUTED, linewidth=1)
        for level in (-1, 1) if margins else ():
            ax.axhline(level, color=MUTED, linewidth=1, linestyle="--")
    else:
        _field(ax, model, margins, resolution)

    if regression or y is None:
        scatter(ax, shown, as_labels(None, len(shown)), label="data")
    else:
        scatter(ax, shown, labels, classes)
    if slacks and not regression:
        if len(classes) != 2 or y is None:
            raise ValueError("slacks=True needs a model of two classes, and their labels y.")
        _slacks(ax, model, points, np.where(labels == classes[1], 1, -1))
    if support:
        area = marker_area(len(points))
        rows = _reading.support_rows(model, points)
        plot_support(shown[rows], ax, s=3.4 * area, linewidths=0.45 + area / 90)
    return ax


def plot_boundary(
    model: Any, ax: Axes, *, level: float = 0.0, resolution: int = 160, **style: Any
) -> Axes:
    """Add the curve f = `level` to a picture of the plane, keeping its limits.

    Parameters
    ----------
    model : estimator, Distribution or callable
        What gives f. A distribution gives its Bayes boundary.
    ax : Axes
        Axes whose limits are already set, as by `plot_points`.
    level : float
        The value of f to trace.
    resolution : int
        The number of lattice points along each axis.
    **style
        Line properties, such as `color`, `linestyle`, `linewidth`, `alpha` and a legend `label`.

    Examples
    --------
    >>> from svmcourse.datasets import Moons
    >>> from svmcourse.plotting import plot_points
    >>> ax = plot_points(*Moons().sample(50, seed=0))
    >>> plot_boundary(Moons(), ax, label="Bayes").lines[0].get_label()
    'Bayes'
    """
    _reading.require_drawable(model)
    u, v, lattice = _lattice(ax, resolution)
    values = _reading.score(model, lattice).reshape(u.shape)
    _trace(ax, u, v, values, level, **{"color": ACCENT, **style})
    return ax


def _lattice(ax: Axes, resolution: int) -> tuple[Array, Array, Array]:
    check_number("resolution", resolution, 2, integer=True)
    u, v = np.meshgrid(*(np.linspace(*lim, resolution) for lim in (ax.get_xlim(), ax.get_ylim())))
    return u, v, np.c_[u.ravel(), v.ravel()]


def _trace(ax: Axes, u: Array, v: Array, values: Array, level: float, **style: Any) -> None:
    """Draw a level set as one ordinary line, so that it takes line styles and a legend entry."""
    contours = ax.contour(u, v, values, [level]) if values.min() < level < values.max() else None
    pieces = [np.empty((0, 2))]
    if contours is not None:
        pieces += [np.vstack([piece, [np.nan, np.nan]]) for piece in contours.allsegs[0]]
        contours.remove()
    ax.plot(*np.vstack(pieces).T, scalex=False, scaley=False, **style)


def _field(ax: Axes, model: Any, margins: bool, resolution: int) -> None:
    u, v, lattice = _lattice(ax, resolution)
    values = _reading.score(model, lattice).reshape(u.shape)
    top = 2 * np.abs(values).max() + 2
    levels, tints = [-top, 0, top], [(NEGATIVE, 0.13), (POSITIVE, 0.13)]
    if margins:
        levels, tints[1:1] = [-top, -1, 0, 1, top], [(NEGATIVE, 0.05), (POSITIVE, 0.05)]
    ax.contourf(u, v, values, levels, colors=[to_rgba(*tint) for tint in tints])
    _trace(ax, u, v, values, 0, color=INK, linewidth=1.8, gid="boundary")
    for level in (-1, 1) if margins else ():
        _trace(ax, u, v, values, level, color=INK, linewidth=0.9, linestyle="--", gid="margin")


def _regions(ax: Axes, model: Any, classes: list[Any], columns: int, resolution: int) -> None:
    if columns == 1:
        ax.set(ylim=(-1, 1), yticks=[])
    u, v, lattice = _lattice(ax, resolution)
    data = _reading.as_input(model, lattice[:, :columns])
    predicted = np.asarray(getattr(model, "predict", model)(data)).reshape(u.shape)
    for label, (colour, _) in zip(classes, class_styles(classes), strict=True):
        region = (predicted == label).astype(float)
        ax.contourf(u, v, region, [0.5, 1.5], colors=[to_rgba(colour, 0.13)])
        _trace(ax, u, v, region, 0.5, color=INK, linewidth=1, gid="boundary")


def _curve(ax: Axes, model: Any, tube: float = 0.0) -> None:
    x = np.linspace(*ax.get_xlim(), 400)
    values = _reading.score(model, x[:, None])
    ax.plot(x, values, color=INK, label="$f(x)$", gid="score")
    if tube:
        band = {"color": ACCENT, "alpha": 0.18, "linewidth": 0, "label": "ε-tube"}
        ax.fill_between(x, values - tube, values + tube, **band)  # type: ignore[arg-type]
    ax.set_ylabel("$f(x)$")


def _slacks(ax: Axes, model: Any, points: Array, signs: NDArray[np.int64]) -> None:
    values = _reading.score(model, points)
    shortfall = 1 - signs * values
    if points.shape[1] == 1:
        starts, ends = np.c_[points, values], np.c_[points, signs]
    else:
        steps = 1e-5 * np.array([np.ptp(ax.get_xlim()), np.ptp(ax.get_ylim())])
        rises = [_reading.score(model, points + step) - values for step in np.diag(steps)]
        gradient = np.transpose(rises) / steps
        steepness = np.sum(gradient**2, axis=1)
        reach = np.divide(shortfall, steepness, out=np.zeros(len(points)), where=steepness > 0)
        starts, ends = points, points + (signs * reach)[:, None] * gradient
    segments = np.stack([starts, ends], axis=1)[shortfall > 1e-6]
    lines = LineCollection(list(segments), colors=SLACK, linewidths=1.6, label="slack", zorder=3)
    ax.add_collection(lines, autolim=False)
