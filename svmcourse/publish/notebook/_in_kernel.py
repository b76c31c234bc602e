"""Runs inside a notebook's kernel, before its first cell."""

import base64
import io
import re
import warnings
from typing import Any

import cloudpickle
from tqdm import tqdm


def start(shell: Any) -> None:
    """Make figures crisp and keep them, keep paths out of warnings, and draw no progress bars."""
    shell.run_line_magic("config", "InlineBackend.figure_formats = ['retina']")
    formats = shell.display_formatter
    formats.mimebundle_formatter.for_type_by_name(
        "matplotlib.figure",
        "Figure",
        lambda figure: ({}, {"svmcourse": _pickled(figure), "svmcourse-steps": _steps(figure)}),
    )
    warnings.formatwarning = _format_warning
    # The bars still count, which they would not if they were disabled.
    formats.ipython_display_formatter.for_type_by_name("tqdm.notebook", "TqdmHBox", lambda _: None)
    begin = tqdm.__init__
    tqdm.__init__ = lambda *given, **named: begin(*given, **named | {"file": io.StringIO()})


def _format_warning(message: Any, category: Any, *_: Any, **__: Any) -> str:
    return f"{category.__name__}: {message}\n"


def _steps(figure: Any) -> list[str]:
    """If parts have a gid such as "step-2", a PNG of the figure after 0, 1, 2, … key presses."""
    marks = {part: re.fullmatch(r"step-(\d\d?)", str(part.get_gid())) for part in figure.findobj()}
    due = {part: int(mark[1]) for part, mark in marks.items() if mark and part.get_visible()}
    if not due:
        return []
    # Every picture has the layout and the bounds of the whole, so that nothing moves. The
    # figure's own picture is laid out afresh, so it cannot stand for the last of them.
    figure.draw_without_rendering()
    bounds, engine = figure.get_tightbbox().padded(0.1), figure.get_layout_engine()
    figure.set_layout_engine("none")
    pictures = []
    for presses in range(max(due.values()) + 1):
        for part, number in due.items():
            part.set_visible(number <= presses)
        stream = io.BytesIO()
        figure.savefig(stream, format="png", dpi=2 * figure.dpi, bbox_inches=bounds)
        pictures.append(base64.b64encode(stream.getvalue()).decode())
    figure.set_layout_engine(engine)
    return pictures


def _pickled(figure: Any) -> dict[str, str]:
    """A figure and the settings in force, as metadata for its output."""
    import matplotlib

    settings = {k: v for k, v in dict.items(matplotlib.rcParams) if not k.startswith("backend")}
    # Without its manager, the figure is unpickled without pyplot.
    manager, figure.canvas.manager = figure.canvas.manager, None
    try:
        return {"pickle": base64.b64encode(cloudpickle.dumps((figure, settings))).decode()}
    except Exception as error:  # The page needs only the picture; an export reports this.
        return {"unpicklable": str(error)}
    finally:
        figure.canvas.manager = manager
