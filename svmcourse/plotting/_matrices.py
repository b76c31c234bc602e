"""Arrays as pictures: multipliers, Gram matrices, tables of scores and images."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from .._utils.parameters import check_number
from .._utils.samples import Array, dense
from ._points import as_labels, by_class
from ._style import DIVERGING, INK, MUTED, SEQUENTIAL, axes_or_new
from ._text import caption


def plot_alpha(
    alpha: ArrayLike, y: ArrayLike, ax: Axes | None = None, *, C: float | None = None
) -> Axes:
    """Draw each multiplier αᵢ as a stem above its index i, counted from 1.

    Use it on a fitted model's ``alpha_`` to see how sparse the solution is. The stems above zero
    are the support vectors of Definition 7.5, and those that reach C are the bounded ones of
    chapter 8.

    Parameters
    ----------
    alpha : array-like of shape (m,)
        The multipliers.
    y : array-like of shape (m,)
        The labels, which give colour and shape.
    ax : Axes, optional
        Where to draw; a new figure by default.
    C : float, optional
        The upper bound, drawn as a dashed line if finite.

    Examples
    --------
    >>> from svmcourse import SVC
    >>> X, y = [[0], [1], [2], [3], [4]], [-1, -1, 1, -1, 1]
    >>> model = SVC(kernel="linear", C=1).fit(X, y)
    >>> plot_alpha(model.alpha_, y, C=model.C).get_ylabel()
    '$α_i$'
    """
    values = np.ravel(np.asarray(alpha, dtype=float))
    labels = as_labels(y, len(values))
    ax = axes_or_new(ax)
    index = np.arange(1, len(values) + 1)
    size = 7 if len(values) <= 30 else 4
    for rows, colour, marker, name in by_class(labels):
        ax.vlines(index[rows], 0, values[rows], color=colour, linewidth=1.4)
        ax.plot(index[rows], values[rows], marker, color=colour, markersize=size, label=name)
    if C is not None and np.isfinite(C):
        ax.axhline(C, color=MUTED, linewidth=1, linestyle="--", label="$C$")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="example $i$", ylabel="$α_i$")
    return ax


def plot_matrix(
    values: ArrayLike,
    ax: Axes | None = None,
    *,
    rows: Sequence[Any] | None = None,
    columns: Sequence[Any] | None = None,
    numbers: str | None = None,
    colorbar: str | bool = True,
    **style: Any,
) -> Axes:
    """Draw a matrix as a heat map: blue for positive entries, vermilion for negative ones.

    Parameters
    ----------
    values : array-like of shape (n, p)
        The matrix. Its first row is drawn at the top.
    ax : Axes, optional
        Where to draw; a new figure by default.
    rows, columns : sequence, optional
        Tick labels; ``"$x_1$"`` is maths.
    numbers : str, optional
        A format such as ``".2f"``, to write each entry in its cell.
    colorbar : str or bool
        Whether to add a colour scale; a string labels it.
    **style
        Passed to `Axes.imshow`, such as `vmin`, `vmax` or `origin`.

    Examples
    --------
    >>> ax = plot_matrix([[9, 1], [2, 8]], rows="ab", columns="ab", numbers="g")
    >>> [text.get_text() for text in ax.texts]
    ['9', '1', '2', '8']
    """
    matrix = _as_matrix(values, "values")
    for name, names, size in zip(("rows", "columns"), (rows, columns), matrix.shape, strict=True):
        if names is not None and len(names) != size:
            raise ValueError(f"{name} has {len(names)} labels, but the matrix has {size} {name}.")
    ax = axes_or_new(ax, (5.2, 4.2))
    top = np.nanmax(np.abs(matrix))
    signed = np.nanmin(matrix) < -1e-12 * top
    scale = {"cmap": DIVERGING, "vmin": -top, "vmax": top} if signed else {"cmap": SEQUENTIAL}
    image = ax.imshow(matrix, **{"interpolation": "nearest", **scale, **style})
    for axis, names in ((ax.yaxis, rows), (ax.xaxis, columns)):
        if names is not None:
            axis.set_ticks(range(len(names)), [caption(name) for name in names])
    if numbers is not None:
        lightness = np.asarray(image.to_rgba(matrix))[..., :3] @ [0.3, 0.6, 0.1]
        for (i, j), entry in np.ndenumerate(matrix):
            colour = INK if lightness[i, j] > 0.5 else "white"
            text = format(entry + 0.0, numbers).replace("-", "−")
            ax.text(j, i, text, ha="center", va="center", color=colour, size=12)
    if colorbar:
        label = "" if colorbar is True else caption(colorbar)
        ax.figure.colorbar(image, cax=ax.inset_axes((1.04, 0, 0.05, 1)), label=label)
    ax.spines[:].set_visible(True)
    return ax


def plot_gram(
    K: ArrayLike, y: ArrayLike | None = None, ax: Axes | None = None, **options: Any
) -> Axes:
    """Draw a Gram matrix, with its rows grouped by class if labels are given.

    Parameters
    ----------
    K : array-like of shape (m, m)
        The Gram matrix.
    y : array-like of shape (m,), optional
        Labels. The rows are then sorted by class and the blocks are ruled off and named.
    ax : Axes, optional
        Where to draw; a new figure by default.
    **options
        Passed to `plot_matrix`. The colour scale always includes zero.

    Examples
    --------
    >>> ax = plot_gram([[1, 0], [0, 2]], [1, -1])
    >>> ax.images[0].get_array().tolist()
    [[2.0, 0.0], [0.0, 1.0]]
    """
    matrix = _as_matrix(K, "K")
    m = len(matrix)
    if matrix.shape != (m, m):
        raise ValueError(f"K must be square, but its shape is {matrix.shape}.")
    groups = list(by_class(as_labels(y, m)))
    order = np.concatenate([np.flatnonzero(rows) for rows, *_ in groups])
    if matrix.min() >= 0:
        options.setdefault("vmin", 0)
    if y is None and m <= 12:
        options = {"rows": range(1, m + 1), "columns": range(1, m + 1), **options}
    ax = plot_matrix(matrix[np.ix_(order, order)], ax, **options)
    if y is not None:
        sizes = np.array([rows.sum() for rows, *_ in groups])
        edges = np.cumsum(sizes) - 0.5
        names = [name for *_, name in groups]
        ax.set_xticks(edges - sizes / 2, names)
        ax.set_yticks(edges - sizes / 2, names, rotation=90, va="center")
        for edge in edges[:-1]:
            ax.axhline(edge, color=INK, linewidth=0.8)
            ax.axvline(edge, color=INK, linewidth=0.8)
    return ax


def plot_images(
    images: ArrayLike, ax: Axes | None = None, *, columns: int = 10, **style: Any
) -> Axes:
    """Draw small images side by side, row by row, dark ink on white.

    Parameters
    ----------
    images : array-like of shape (n, height, width) or (n, side²)
        The images; flat rows are taken to be square.
    ax : Axes, optional
        Where to draw; a new figure by default.
    columns : int
        The number of images in a row.
    **style
        Passed to `Axes.imshow`, such as ``cmap="gray"`` for photographs.

    Examples
    --------
    >>> plot_images(np.ones((3, 16)), columns=2).images[0].get_array().shape
    (10, 10)
    """
    check_number("columns", columns, 1, integer=True)
    stack = np.asarray(images, dtype=float)
    if stack.ndim == 2 and (side := round(stack.shape[1] ** 0.5)) ** 2 == stack.shape[1]:
        stack = stack.reshape(-1, side, side)
    if stack.ndim != 3 or not len(stack):
        raise ValueError(f"images must be a stack of images or square rows, not {stack.shape}.")
    rows = -(-len(stack) // columns)
    blanks = rows * columns - len(stack)
    tiles = np.pad(stack, ((0, blanks), (0, 1), (0, 1)), constant_values=np.nan)
    _, height, width = tiles.shape
    sheet = tiles.reshape(rows, columns, height, width).swapaxes(1, 2).reshape(rows * height, -1)
    ax = axes_or_new(ax, (7.5, 0.4 + 7.5 * sheet.shape[0] / sheet.shape[1]))
    ax.imshow(sheet, **{"cmap": "gray_r", "interpolation": "nearest", **style})
    ax.set(xticks=[], yticks=[], frame_on=False)
    return ax


def _as_matrix(values: ArrayLike, name: str) -> Array:
    matrix = dense(values)
    if matrix.ndim != 2 or not matrix.size:
        raise ValueError(f"{name} must be a matrix, but its shape is {matrix.shape}.")
    return matrix
