"""Restyle a finished figure so that it reads from the back of a room."""

import warnings
from collections.abc import Callable, Iterable
from itertools import combinations

import numpy as np
from matplotlib.collections import Collection, PathCollection
from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.spines import Spine
from matplotlib.text import Text

_TEXT_SCALES = (1.35, 1.25, 1.15, 1.05)
_LINE_SCALE = 1.45
_MARKER_SCALE = 1.15


def _thicken(figure: Figure) -> None:
    for artist in set(figure.findobj()):
        if isinstance(artist, Line2D | Spine):
            artist.set_linewidth(artist.get_linewidth() * _LINE_SCALE)
        if isinstance(artist, Line2D):
            artist.set_markersize(artist.get_markersize() * _MARKER_SCALE)
        elif isinstance(artist, PathCollection):
            # A three-dimensional scatter keeps its sizes in depth order; leave those alone.
            if not hasattr(artist, "do_3d_projection"):
                artist.set_sizes(artist.get_sizes() * _MARKER_SCALE**2)
        elif isinstance(artist, Collection):
            artist.set_linewidth(list(np.atleast_1d(artist.get_linewidth()) * _LINE_SCALE))


def _enlarge(texts: Iterable[Text], faults: Callable[[], int], allowed: int) -> None:
    """Give these texts the largest scale at which there are no more faults than allowed."""
    sizes = {text: float(text.get_fontsize()) for text in texts}
    for scale in (*_TEXT_SCALES, 1):
        for text, size in sizes.items():
            text.set_fontsize(size * scale)
        if faults() <= allowed:
            return


def _hidden_by(legend: Legend) -> int:
    """The curves, points and bars of its axes that lie under a legend, as last laid out."""
    box, axes = legend.get_window_extent().padded(-2), legend.axes
    if axes is None:
        return 0
    curves = [
        line.get_transform().transform_path(line.get_path()).intersects_bbox(box, filled=False)
        for line in axes.lines
    ]
    points = [
        box.count_contains(dots.get_offset_transform().transform(dots.get_offsets()))
        for dots in axes.collections
        if isinstance(dots, PathCollection)
    ]
    bars = [box.overlaps(patch.get_window_extent()) for patch in axes.patches]
    return int(sum([*curves, *points, *bars]))


def _collisions(figure: Figure) -> int:
    """The pairs of labels that overlap, plus the labels that stick out of the figure."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        figure.draw_without_rendering()
    collapsed = any("constrained_layout" in str(warning.message) for warning in caught)
    texts = {text for text in figure.findobj(Text) if text.get_visible() and text.get_text()}
    for axes in figure.axes:
        for axis in (getattr(axes, f"{name}axis", None) for name in "xyz"):
            if axis is None:
                continue
            low, high = sorted(axis.get_view_interval())
            for tick in (*axis.majorTicks, *axis.minorTicks):
                if not (axes.axison and low <= (tick.get_loc() or 0) <= high):
                    texts -= {tick.label1, tick.label2}
    # Labels side by side need a gap, while a line's box has room to spare above and below.
    boxes = [text.get_window_extent().padded(1, -1) for text in texts]
    page = figure.bbox.padded(4, 2)
    outside = sum(not (page.contains(*box.min) and page.contains(*box.max)) for box in boxes)
    return outside + sum(a.overlaps(b) for a, b in combinations(boxes, 2)) + 1000 * collapsed


def for_projector(figure: Figure) -> None:
    """Thicken lines and markers, and enlarge the text as far as it goes without new overlaps."""
    before = _collisions(figure)
    legends = [legend for axes in figure.axes if (legend := axes.get_legend())]
    hidden = sum(map(_hidden_by, legends))
    keys = {text for legend in legends for text in legend.findobj(Text)}
    _thicken(figure)
    _enlarge(set(figure.findobj(Text)) - keys, lambda: _collisions(figure), before)

    def legend_faults() -> int:
        return (_collisions(figure) > before) + (sum(map(_hidden_by, legends)) > hidden)

    if keys:
        _enlarge(keys, legend_faults, 0)
