"""Fit the site to its contents: the menu, the map, the appendices and the API pages."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from ..course import Course
from ..scope.kept import scope_of
from ..scope.wording import fitted, fitting
from ._appendices import fitted_appendix, fitted_formulas
from ._map import fitted_map


def register_edition(app: Sphinx) -> None:
    """Register the hooks. Notebooks are fitted as they are read."""
    app.connect("config-inited", _number_parts, priority=960)
    app.connect("source-read", _fit_source)
    app.connect("autodoc-process-docstring", _fit_docstring)


def fit_cells(notebook: Any, root: Path, name: str) -> None:
    """Redraw the map, or cut down an appendix, in the notebook of the page with this name."""
    scope = scope_of(Course(root))
    cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    for cell, text in zip(
        cells, fitted_appendix(scope, name, [c.source for c in cells]), strict=True
    ):
        is_map = name == "index" and cell.metadata.get("svmcourse", {}).get("section") == "map"
        cell.source = fitted_map(scope, text) if is_map else text


def _number_parts(app: Sphinx, config: Config) -> None:
    parts = scope_of(Course(Path(app.srcdir))).parts
    for tree, part in zip(config.external_site_map.root.subtrees, parts, strict=False):
        tree.caption = part.caption or None


def _fit_source(app: Sphinx, name: str, source: list[str]) -> None:
    if name == "appendices/formulas":
        source[0] = fitted_formulas(scope_of(Course(Path(app.srcdir))), source[0])
    if (path := Path(app.env.doc2path(name))).suffix != ".ipynb":
        source[0] = fitting(path)(source[0])


def _fit_docstring(app: Sphinx, *arguments: Any) -> None:
    lines: list[str] = arguments[-1]
    if (text := fitted(scope_of(Course(Path(app.srcdir))), "\n".join(lines))) != "\n".join(lines):
        lines[:] = text.split("\n")
