"""Colours, marker shapes and the Matplotlib style."""

from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ._text import caption

# Hues from the Okabe–Ito palette, which colour-blind readers can tell apart.
POSITIVE = "#0072B2"
NEGATIVE = "#D55E00"
ACCENT = "#009E73"
SLACK = "#CC79A7"
INK = "#22272E"
MUTED = "#7A828C"

CYCLE = (POSITIVE, NEGATIVE, ACCENT, SLACK, "#E69F00", "#56B4E9", INK, MUTED)
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<", ">")
DIVERGING = LinearSegmentedColormap.from_list("diverging", [NEGATIVE, "white", POSITIVE])
SEQUENTIAL = LinearSegmentedColormap.from_list("sequential", ["white", POSITIVE, "#002A44"])

_STYLE: dict[Any, Any] = {
    "figure.figsize": (6.4, 3.8),
    "figure.dpi": 100,
    "figure.facecolor": "white",
    "figure.constrained_layout.use": True,
    "font.size": 13,
    "text.color": INK,
    "axes.prop_cycle": mpl.rcsetup.cycler(color=CYCLE),
    "axes.titlesize": 13,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#E3E6EA",
    "lines.linewidth": 2,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 12,
    "ytick.labelsize": 12,
    "legend.fontsize": 12,
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,
}


def use_style() -> None:
    """Make the course's style Matplotlib's default for the figures that follow.

    Examples
    --------
    >>> import matplotlib
    >>> with matplotlib.rc_context():
    ...     use_style()
    ...     matplotlib.rcParams["axes.spines.top"]
    False
    """
    # The notebook backend resets the figure size when it starts, so start it first.
    plt.close(plt.figure())
    mpl.rcParams.update(_STYLE)


def panels(
    titles: int | Sequence[str],
    *,
    rows: int = 1,
    width: float | None = None,
    height: float | None = None,
    **options: Any,
) -> list[Axes]:
    """Open a figure of panels, sized so that its text stays legible on a page.

    Parameters
    ----------
    titles : int or sequence of str
        A title for each panel, or just their number.
    rows : int
        The number of rows, which must divide the number of panels.
    width : float, optional
        The width of the figure in inches. The default suits a page; 5 suits half a slide.
    height : float, optional
        The height of a row in inches. The default suits square panels.
    **options
        Passed to `matplotlib.pyplot.subplots`, such as ``sharey=True``.

    Returns
    -------
    list of Axes
        The panels, row by row.

    Examples
    --------
    >>> left, right = panels(["small C", "large C"])
    >>> right.get_title()
    'large C'
    """
    names = [""] * titles if isinstance(titles, int) else list(titles)
    if isinstance(titles, str) or not names or rows < 1 or len(names) % rows:
        raise ValueError(f"titles must be a count or a list that fills {rows} row(s): {titles!r}.")
    columns = len(names) // rows
    width = width or {1: 6.4, 2: 8.4}.get(columns, 9.2)
    size = (width, rows * (height or min(3.9, width / columns + 0.25)))
    _, grid = plt.subplots(rows, columns, figsize=size, squeeze=False, **options)
    for ax, name in zip(grid.flat, names, strict=True):
        ax.set_title(caption(name))
    return list(grid.flat)


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """Return `ax`, or the axes of a new figure."""
    return plt.subplots(figsize=size)[1] if ax is None else ax
