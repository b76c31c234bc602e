"""Labelled points on a line or in the plane."""

from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from .._utils.samples import Array, dense
from .._utils.targets import is_missing
from ._style import CYCLE, INK, MARKERS, axes_or_new
from ._text import caption, legend_entry, literal

Limits = tuple[float, float, float, float]
PLANE = (5.2, 4.3)


def as_points(X: Any, dimensions: tuple[int, ...] = (1, 2)) -> Array:
    """Return X as a dense matrix with a drawable number of columns."""
    try:
        points = dense(X)
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must hold numbers to be drawn: {error}") from None
    points = points[:, None] if points.ndim == 1 else points
    if points.ndim != 2 or points.shape[1] not in dimensions or not len(points):
        wanted = " or ".join(map(str, dimensions))
        raise ValueError(
            f"X must have at least one row and {wanted} column(s) to be drawn, but its shape is "
            f"{points.shape}. Choose columns, or project the data, before fitting and drawing."
        )
    if not np.isfinite(points).all():
        raise ValueError("X holds NaN or infinity, which cannot be drawn.")
    return points


def as_labels(y: ArrayLike | None, m: int) -> NDArray[Any]:
    """Return one label a row; without labels, every row is +1."""
    labels = np.ones(m, dtype=int) if y is None else np.ravel(np.asarray(y))
    if len(labels) != m:
        raise ValueError(f"y has {len(labels)} entries, but there are {m} rows to draw.")
    if any(map(is_missing, labels.tolist())):
        raise ValueError("y has a missing label, so its point has no colour.")
    return labels


def class_styles(classes: Sequence[Any]) -> list[tuple[str, str]]:
    """Return (colour, marker) for each of the sorted classes; of two, the later is positive.

    A whole number on its own looks as it does among 0, 1, 2, …, or among −1 and +1.
    """
    places: Sequence[int] = range(len(classes))
    if len(classes) == 1:
        number = float(classes[0]) if isinstance(classes[0], Real | np.bool_) else 1.0
        places = [max(int(number), 0)]
    places = [{0: 1, 1: 0}.get(i, i) for i in places]  # the cycle starts with the positive class
    return [(CYCLE[i % len(CYCLE)], MARKERS[i % len(MARKERS)]) for i in places]


def by_class(
    labels: NDArray[Any], classes: Sequence[Any] | None = None
) -> Iterator[tuple[NDArray[np.bool_], str, str, str]]:
    """Yield the rows, colour, marker and legend text of each class that is present."""
    classes = list(np.unique(labels)) if classes is None else classes
    signed = set(classes) <= {-1, 1}
    for label, (colour, marker) in zip(classes, class_styles(classes), strict=True):
        if np.any(labels == label):
            name = f"$y = {int(label):+d}$" if signed else legend_entry(label)
            yield labels == label, colour, marker, name


def marker_area(m: int) -> float:
    """Return a marker area, in points², that suits a sample of m points."""
    return float(np.clip(260 / np.sqrt(m), 7, 62))


def in_plane(points: Array) -> Array:
    """Lay one-dimensional points along the horizontal axis."""
    return np.c_[points, np.zeros(len(points))] if points.shape[1] == 1 else points


def frame(ax: Axes, X: Any, limits: Limits | None) -> None:
    """Set limits, aspect and axis names for the sample X."""
    points = as_points(X)
    low, high = points.min(axis=0), points.max(axis=0)
    span = high - low
    # Round shapes stay round unless the two columns are on scales too different to share.
    comparable = span.min() == 0 or span.max() < 8 * span.min()
    pad = 0.12 * (np.full_like(span, span.max() or 8.0) if comparable else span)
    box = limits or tuple(np.c_[low - pad, high + pad].ravel())
    names = list(map(literal, getattr(X, "columns", [])))
    ax.set_xlim(box[0], box[1])
    if points.shape[1] == 1:
        ax.set_xlabel(names[0] if names else "$x$")
    else:
        ax.set_xlabel(names[0] if names else "$x_1$")
        ax.set_ylabel(names[1] if names else "$x_2$")
        ax.set_aspect("equal" if comparable else "auto")
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if len(box) == 4:
        ax.set_ylim(box[2], box[3])


def scatter(
    ax: Axes, points: Array, labels: NDArray[Any], classes: Any = None, **style: Any
) -> None:
    """Draw each class in its colour and shape."""
    area = style.pop("s", marker_area(len(points)))
    for rows, colour, marker, name in by_class(labels, classes):
        look = {"color": colour, "marker": marker, "label": name, "zorder": 4}
        edge = {"edgecolors": "white", "linewidths": 0.6}
        size = area if np.isscalar(area) else np.asarray(area)[rows]
        ax.scatter(*points[rows].T, s=size, **{**look, **edge, **style})  # type: ignore[misc]


def plot_points(
    X: ArrayLike,
    y: ArrayLike | None = None,
    ax: Axes | None = None,
    *,
    classes: ArrayLike | None = None,
    names: Sequence[str] | None = None,
    limits: Limits | None = None,
    **style: Any,
) -> Axes:
    """Draw a sample, with classes told apart by colour and shape.

    Parameters
    ----------
    X : array-like of shape (m, 2) or (m, 1)
        The points.
    y : array-like of shape (m,), optional
        Labels of any type. Of two classes, the later in sorted order is drawn as +1.
    ax : Axes, optional
        Where to draw; a new figure by default.
    classes : array-like, optional
        All the labels, if ``y`` holds only some, so that each keeps its colour. A class alone
        needs this unless the classes are 0, 1, 2, … or −1 and +1.
    names : sequence of str, optional
        A text to write beside each point; ``"$x_1$"`` is maths.
    limits : (left, right, bottom, top), optional
        The visible region; by default the data with some room about it.
    **style
        Passed to `Axes.scatter`, such as ``alpha=0.3`` or sizes ``s``.

    Examples
    --------
    >>> ax = plot_points([[0, 0], [1, 1]], [-1, 1], names=["a", "b"])
    >>> ax.get_legend_handles_labels()[1]
    ['$y = -1$', '$y = +1$']
    """
    points = in_plane(as_points(X))
    labels = as_labels(y, len(points))
    if names is not None and len(names) != len(points):
        raise ValueError(f"names has {len(names)} entries, but X has {len(points)} rows.")
    known = list(np.unique(labels if classes is None else classes))
    if not set(labels) <= set(known):
        raise ValueError(f"y holds labels that are not among the classes {classes!r}.")
    ax = axes_or_new(ax, PLANE)
    scatter(ax, points, labels, known, **style)
    for name, point in zip([] if names is None else names, points, strict=False):
        ax.annotate(caption(name), point, xytext=(8, 7), textcoords="offset points", zorder=6)
    frame(ax, X, limits)
    return ax


def plot_support(X: ArrayLike, ax: Axes | None = None, **style: Any) -> Axes:
    """Ring the given points, as the course does support vectors.

    Parameters
    ----------
    X : array-like of shape (s, 2) or (s, 1)
        The points to ring; there may be none.
    ax : Axes, optional
        Where to draw; a new figure by default.
    **style
        Passed to `Axes.scatter`.

    Examples
    --------
    >>> plot_support([[1, 2]]).collections[0].get_offsets().tolist()
    [[1.0, 2.0]]
    """
    ax = axes_or_new(ax, PLANE)
    if 0 not in np.shape(X):
        look = {"s": 210, "facecolors": "none", "edgecolors": INK, "linewidths": 1.1, "zorder": 5}
        points = in_plane(as_points(X))
        ax.scatter(points[:, 0], points[:, 1], **{**look, "label": "support vector", **style})
    return ax
