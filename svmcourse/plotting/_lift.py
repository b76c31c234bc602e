"""A sample in a three-dimensional feature space, with the plane that separates it."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import MaxNLocator
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import ArrayLike

from .._utils.samples import Array
from ._points import as_labels, as_points, scatter
from ._style import ACCENT
from ._text import caption


def plot_lift(
    Z: ArrayLike,
    y: ArrayLike,
    ax: Any = None,
    *,
    plane: tuple[ArrayLike, float] | None = None,
    names: Sequence[str] = ("$φ_1$", "$φ_2$", "$φ_3$"),
    view: tuple[float, float] = (14, -60),
) -> Any:
    """Draw lifted points φ(x) in three dimensions, and a plane ⟨w, φ⟩ + b = 0.

    Parameters
    ----------
    Z : array-like of shape (m, 3)
        The lifted points.
    y : array-like of shape (m,)
        Their labels.
    ax : Axes, optional
        Where to draw. Flat axes are replaced by three-dimensional ones in the same place.
    plane : (w, b), optional
        The plane, which is cut to the box about the points.
    names : sequence of three str
        The names of the axes.
    view : (elevation, azimuth)
        The viewpoint, in degrees.

    Returns
    -------
    Axes3D

    Examples
    --------
    >>> plot_lift([[0, 0, 0], [1, 1, 2]], [-1, 1], plane=([0, 0, 1], -1)).name
    '3d'
    """
    points = as_points(Z, (3,))
    labels = as_labels(y, len(points))
    if plane is not None and np.size(plane[0]) != 3:
        raise ValueError(f"plane must be (w, b) with three numbers in w, got {plane!r}.")
    if ax is None:
        ax = plt.figure(figsize=(5.6, 4.6)).add_subplot(projection="3d")
    elif ax.name != "3d":
        flat = ax
        ax = flat.figure.add_subplot(flat.get_subplotspec(), projection="3d")
        ax.set_title(flat.get_title())
        flat.remove()
    scatter(ax, points, labels, depthshade=False)
    if plane is not None:
        normal = np.ravel(np.asarray(plane[0], dtype=float))
        corners = _section(points.min(axis=0), points.max(axis=0), normal, np.squeeze(plane[1]))
        if len(corners) >= 3:
            sheet = Poly3DCollection([corners], facecolor=ACCENT, edgecolor=ACCENT, alpha=0.25)
            ax.add_collection3d(sheet)
    for axis, name in zip((ax.xaxis, ax.yaxis, ax.zaxis), names, strict=True):
        axis.set_label_text(caption(name))
        axis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        axis.set_pane_color((1, 1, 1, 0))
    ax.view_init(*view)
    ax.set_box_aspect((1, 1, 0.9), zoom=1.0)
    return ax


def _section(low: Array, high: Array, w: Array, b: Any) -> Array:
    """Return the corners, in order, of the polygon in which a plane cuts a box."""
    cuts = []
    for p, q in combinations(np.array(list(product(*zip(low, high, strict=True)))), 2):
        at_p, at_q = p @ w + b, q @ w + b
        if np.count_nonzero(p != q) == 1 and at_p * at_q <= 0 and at_p != at_q:
            cuts.append(p + (q - p) * at_p / (at_p - at_q))
    if len(cuts) < 3:
        return np.empty((0, 3))
    flat = (cuts - np.mean(cuts, axis=0)) @ np.linalg.svd(w[None])[2][1:].T
    return np.array(cuts)[np.argsort(np.arctan2(flat[:, 1], flat[:, 0]))]
