"""Lines, arrows and convex hulls, added to a picture of the plane."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike
from scipy.spatial import ConvexHull, QhullError

from .._utils.samples import dense
from ._points import as_labels, as_points, by_class
from ._style import INK
from ._text import caption


def plot_line(w: ArrayLike, b: float, ax: Axes, *, margin: float = 0.0, **style: Any) -> Axes:
    """Add the line ⟨w, x⟩ + b = 0 to a picture of the plane, keeping its limits.

    Parameters
    ----------
    w : array-like of shape (2,)
        The weight vector, not zero.
    b : float
        The offset.
    ax : Axes
        Axes whose limits are already set, as by `plot_points`.
    margin : float
        If positive, shade the margin, which reaches this distance on either side.
    **style
        Line properties, such as `color`, `linestyle` and a legend `label`.

    Examples
    --------
    >>> from svmcourse.plotting import plot_points
    >>> ax = plot_line([1, 1], -1, plot_points([[0, 0], [1, 1]], [-1, 1]), margin=0.5**0.5)
    >>> len(ax.lines)
    3
    """
    normal = dense(w).ravel()
    if normal.shape != (2,) or not normal.any():
        raise ValueError(f"w must be a non-zero vector of two numbers, got {w!r}.")
    unit = normal / np.linalg.norm(normal)
    xlim, ylim = ax.get_xlim(), ax.get_ylim()
    centre = np.mean([xlim, ylim], axis=1)
    foot = centre - unit * (normal @ centre + np.squeeze(b)) / np.linalg.norm(normal)
    along = np.array([-unit[1], unit[0]]) * (np.ptp(xlim) + np.ptp(ylim))
    ends = np.array([foot - along, foot + along])
    (line,) = ax.plot(*ends.T, **{"color": INK, "linewidth": 1.8, **style})
    if margin > 0:
        edges = ends + margin * unit, ends[::-1] - margin * unit
        ax.fill(*np.vstack(edges).T, color=line.get_color(), alpha=0.09, linewidth=0)
        for edge in edges:
            ax.plot(*edge.T, color=line.get_color(), linewidth=0.9, linestyle="--")
    ax.set(xlim=xlim, ylim=ylim)
    return ax


def plot_arrow(
    start: ArrayLike,
    end: ArrayLike,
    ax: Axes,
    *,
    text: str = "",
    offset: tuple[float, float] = (8, -8),
    color: str = INK,
    both: bool = False,
) -> Axes:
    """Add an arrow from `start` to `end`, with a text near its middle.

    Parameters
    ----------
    start, end : array-like of shape (2,)
        Its tail and head, in data coordinates.
    ax : Axes
        Where to draw.
    text : str
        Its name.
    offset : (float, float)
        How far the text stands from the middle, in points.
    color : str
        The colour of both.
    both : bool
        Whether to put a head on each end, as for a measured length.

    Examples
    --------
    >>> from svmcourse.plotting import panels
    >>> plot_arrow([0, 0], [1, 1], panels(1)[0], text="w").texts[-1].get_text()
    'w'
    """
    tail, head = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
    shape = {"arrowstyle": "<|-|>" if both else "-|>", "shrinkA": 0, "shrinkB": 0}
    look = {**shape, "color": color, "linewidth": 1.7}
    ax.annotate("", tuple(head), tuple(tail), arrowprops=look, zorder=6)
    place: dict[str, Any] = {"textcoords": "offset points", "ha": "center", "va": "center"}
    ax.annotate(caption(text), tuple((tail + head) / 2), offset, color=color, zorder=6, **place)
    return ax


def plot_hulls(X: ArrayLike, y: ArrayLike, ax: Axes) -> Axes:
    """Add the convex hull of each class to a picture of the plane.

    Parameters
    ----------
    X : array-like of shape (m, 2)
        The points.
    y : array-like of shape (m,)
        Their labels.
    ax : Axes
        Where to draw.

    Examples
    --------
    >>> from svmcourse.plotting import plot_points
    >>> X, y = [[0, 0], [1, 0], [0, 1], [2, 2]], [-1, -1, -1, 1]
    >>> len(plot_hulls(X, y, plot_points(X, y)).patches)
    2
    """
    points = as_points(X, (2,))
    for rows, colour, _, _ in by_class(as_labels(y, len(points))):
        try:
            corners = points[rows][ConvexHull(points[rows]).vertices]
        except QhullError:  # A point or a segment: sorting puts its ends first and last.
            corners = np.unique(points[rows], axis=0)[[0, -1]]
        ax.fill(*corners.T, facecolor=to_rgba(colour, 0.15), edgecolor=colour, linewidth=1.2)
    return ax
