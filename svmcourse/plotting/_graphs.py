"""Graphs with labelled nodes, such as molecules."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.transforms import ScaledTranslation
from numpy.typing import ArrayLike

from ._style import ACCENT, INK, MUTED, NEGATIVE, POSITIVE, axes_or_new
from ._text import literal

_ATOMS = {"": INK, "C": INK, "N": POSITIVE, "O": NEGATIVE}


def plot_graph(
    graph: Any,
    ax: Axes | None = None,
    *,
    positions: Mapping[Hashable, ArrayLike] | None = None,
    colors: Mapping[str, str] | None = None,
    size: float = 16,
    label: Hashable = "label",
) -> Axes:
    """Draw a graph, with the label of each node written on it.

    Parameters
    ----------
    graph : networkx.Graph
        The graph. A self-loop is a ring and a direction an arrow; edges have no labels.
    ax : Axes, optional
        Where to draw; a new figure by default.
    positions : mapping from node to (x, y), optional
        By default, networkx's Kamada–Kawai layout, which suits a connected graph.
    colors : mapping from label to colour, optional
        Labels are looked up as text. By default C and unlabelled nodes are black, N is blue, O is
        vermilion and the rest are green.
    size : float
        The diameter of a node, in points.
    label : str
        The node attribute that holds the labels.

    Examples
    --------
    >>> import networkx as nx
    >>> water = nx.path_graph(3)
    >>> nx.set_node_attributes(water, dict(enumerate("HOH")), "label")
    >>> [text.get_text() for text in plot_graph(water).texts]
    ['H', 'O', 'H']
    """
    import networkx as nx

    if not isinstance(graph, nx.Graph):
        raise TypeError(f"graph must be one networkx graph, not {type(graph).__name__}.")
    places = _layout(graph) if positions is None else positions
    if missing := [node for node in graph if np.shape(places.get(node, ())) != (2,)]:
        raise ValueError(f"positions must give (x, y) for every node, but lacks {missing[0]!r}.")
    at = {node: np.asarray(places[node], dtype=float) for node in graph}
    palette = {**_ATOMS, **(colors or {})}
    ax = axes_or_new(ax, (4, 4))
    ax.add_collection(LineCollection([[at[u], at[v]] for u, v in graph.edges()], colors=MUTED))
    ring: dict[str, Any] = {"color": MUTED, "fillstyle": "none", "mew": 1.5, "clip_on": False}
    arrow = {"arrowstyle": "-|>", "color": MUTED, "shrinkA": size / 2, "shrinkB": size / 2}
    for u, v in graph.edges():
        if u == v:
            above = ax.transData + ScaledTranslation(0, 0.6 * size / 72, ax.figure.dpi_scale_trans)
            ax.plot(*at[u], "o", markersize=size, transform=above, gid="loop", **ring)
        elif graph.is_directed():
            ax.annotate("", tuple(at[v]), tuple(at[u]), arrowprops=arrow)
    for node, own in graph.nodes(data=label, default=""):
        x, y = at[node]
        ax.plot(x, y, "o", color=palette.get(str(own), ACCENT), markersize=size, clip_on=False)
        ax.text(
            x, y, literal(own), color="white", size=0.65 * size, ha="center", va="center_baseline"
        )
    # A chain is drawn along a line, and would otherwise get axes of no height.
    if at:
        points = np.array(list(at.values()))
        centre, reach = points.mean(axis=0), np.ptp(points, axis=0).max() / 5
        ax.update_datalim([centre - reach, centre + reach])
    ax.margins(0.15)
    ax.set_aspect("equal", anchor="N")
    ax.set_axis_off()
    return ax


def _layout(graph: Any) -> dict[Hashable, Any]:
    """Kamada–Kawai from a spectral start, which seldom folds a ring, with its long axis level."""
    import networkx as nx

    start = nx.circular_layout(graph)
    if len(graph) < 3:
        return dict(start)
    if not graph.is_directed() and nx.is_connected(graph):
        spectral = nx.spectral_layout(graph, weight=None)
        start = {node: spectral[node] + 0.02 * start[node] for node in graph}
    places = nx.kamada_kawai_layout(graph, pos=start, weight=None)
    points = np.array([places[node] for node in graph])
    return dict(zip(graph, points @ np.linalg.svd(points, full_matrices=False)[2].T, strict=True))
