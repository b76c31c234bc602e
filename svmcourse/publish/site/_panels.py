"""Draw a wide figure again with its panels stacked, for a screen on which it would be tiny."""

import hashlib
import io
import os
import re
import warnings
from html import unescape
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from docutils import nodes
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image
from sphinx.application import Sphinx

from ..notebook.cache import cache_folder
from ..notebook.execute import cached_figure

#: The width of the new figure, in inches. On a phone, 10-point text is then about 11 pixels high.
_WIDTH = 4.4
_GAP = 0.2
_DPI = 200
_NARROW_SCREEN = "screen and (max-width: 599px)"
_PICTURE = re.compile(
    r'<figure class="svm-figure" id="figure-(?P<name>[^"]+)"><a [^>]*>'
    r'(?P<img><img [^>]*?src="(?P<folder>[^"]*_images)/(?P<file>[^"]+)"[^>]*>)'
)


def stack_panels(figure: Figure) -> bool:
    """Set the panels in fewer columns, in reading order, if they fill the cells of one grid."""
    specs = {ax: spec for ax in figure.axes if (spec := ax.get_subplotspec())}
    grids = {spec.get_gridspec() for spec in specs.values()}
    loose = [ax for ax in figure.axes if ax not in specs and ax.get_label() != "<colorbar>"]
    notes = [t for t in figure.texts if t.get_text() not in _shared_labels(figure)]
    drawn = figure.artists or figure.patches or figure.lines or figure.images
    placed_by_hand = loose or notes or drawn or figure.subfigs
    if len(grids) != 1 or placed_by_hand or any(s.num1 != s.num2 for s in specs.values()):
        return False
    (grid,) = grids
    width, height = figure.get_size_inches()
    ratios = np.asarray(grid.get_width_ratios())
    cell = width * ratios.max() / ratios.sum()
    fitting = (
        n for n in range(2, grid.ncols + 1) if not grid.ncols % n and n * cell < 1.1 * _WIDTH
    )
    columns = max(fitting, default=1)
    if columns == grid.ncols:
        return False
    split = grid.ncols // columns
    heights = np.repeat(grid.get_height_ratios(), split)
    stacked = figure.add_gridspec(len(heights), columns, height_ratios=heights)
    for ax, spec in specs.items():
        ax.set_subplotspec(stacked[spec.num1])
        _label_shared_axes(ax)
    height = (height + _GAP) * split
    for legend in list(figure.legends):
        handles: list[Any] = legend.legend_handles
        labels = [text.get_text() for text in legend.get_texts()]
        title = legend.get_title().get_text()
        column = figure.legend(handles, labels, title=title, loc="outside lower center")
        old, new = (key.get_window_extent().height / figure.dpi for key in (legend, column))
        height += new - old * split
        legend.remove()
    for text in figure.texts:
        text.set_wrap(True)
    figure.set_size_inches(max(_WIDTH, 0.9 * cell), height)
    figure.set_layout_engine("constrained", h_pad=_GAP / 2)
    return True


def _shared_labels(figure: Figure) -> tuple[str, ...]:
    return figure.get_suptitle(), figure.get_supxlabel(), figure.get_supylabel()


def _label_shared_axes(ax: Axes) -> None:
    """A panel that was read off its neighbour's scale gets that scale itself."""
    for axis, group in ((ax.xaxis, ax.get_shared_x_axes()), (ax.yaxis, ax.get_shared_y_axes())):
        others = [getattr(other, f"{axis.axis_name}axis") for other in group.get_siblings(ax)]
        if any(tick.label1.get_visible() for other in others for tick in other.majorTicks[:1]):
            axis.set_tick_params(which="both", label1On=True)
        if not axis.get_label_text():
            axis.set_label_text(max((other.get_label_text() for other in others), key=len))


def _draw(path: Path, name: str) -> bytes:
    """The stacked picture, or nothing if the figure has none."""
    stream = io.BytesIO()
    try:
        figure, settings = cached_figure(path, name)
        chosen: dict[Any, Any] = settings
        with matplotlib.rc_context(chosen), warnings.catch_warnings(action="ignore"):
            warnings.filterwarnings("error", "constrained_layout not applied")
            if stack_panels(figure):
                options = {"quality": 90, "method": 2}
                figure.savefig(
                    stream, format="webp", dpi=_DPI, bbox_inches="tight", pil_kwargs=options
                )
    except Exception:  # A photograph, a figure that only its own kernel can draw, or no room.
        return b""
    return stream.getvalue()


def _offer(app: Sphinx, path: Path, found: re.Match[str]) -> str:
    key = hashlib.sha256(Path(__file__).read_bytes() + found["file"].encode()).hexdigest()
    cached = cache_folder(path) / ".webp" / f"{key[:16]}.webp"
    if not cached.exists():
        content = _draw(path, unescape(found["name"]))
        cached.parent.mkdir(parents=True, exist_ok=True)
        partial = cached.with_suffix(f".{os.getpid()}")
        partial.write_bytes(content)
        partial.replace(cached)
    if not (content := cached.read_bytes()):
        return found[0]
    Path(app.outdir, "_images", cached.name).write_bytes(content)
    width, height = (pixels // 2 for pixels in Image.open(io.BytesIO(content)).size)
    source = (
        f'<source media="{_NARROW_SCREEN}" srcset="{found["folder"]}/{cached.name}" '
        f'width="{width}" height="{height}">'
    )
    return found[0].replace(found["img"], f"<picture>{source}{found['img']}</picture>")


def offer_stacked_figures(app: Sphinx, doctree: nodes.document) -> None:
    """Give each named figure of several columns a second picture, which narrow screens load."""
    path = Path(app.env.doc2path(app.env.docname))
    for raw in doctree.findall(nodes.raw) if path.suffix == ".ipynb" else ():
        raw[:] = [nodes.Text(_PICTURE.sub(lambda found: _offer(app, path, found), raw.astext()))]
