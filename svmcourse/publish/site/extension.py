"""The Sphinx extension. All that makes the site is here, so every way of building agrees."""

import copy
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from ..._utils.words import tr
from .._assets import MATHJAX_CONFIG, mathjax_script
from .._output import checksum, files_in, record, recorded
from ..notebook.execute import execute_all, under_way
from ._anchors import Anchors, link_mentions
from ._download import DownloadDirective
from ._edition import register_edition
from ._language import register_language
from ._notebooks import MATHJAX, is_site, notebooks_of, register_notebooks, write_companions
from ._panels import offer_stacked_figures
from ._reference import SETTINGS, register_reference
from ._revision import ExamDirective, QuizDirective
from ._scores import register_scores
from ._search import SearchIndex
from ._terms import link_terms, note_terms
from ._timings import TimingsDirective

STYLES = ("book.css", "tables.css", "cells.css", "formula-sheet.css")
_HERE = Path(__file__).parent
_SETTINGS = {
    "nb_execution_mode": "off",
    "nb_ipywidgets_js": {},
    "myst_update_mathjax": False,
    "myst_heading_anchors": 3,
    "myst_linkify_fuzzy_links": False,
    "mathjax_path": MATHJAX,
    "html_copy_source": False,
    "html_show_sourcelink": False,
    "html_use_index": False,
    "html_domain_indices": False,
}
_THEME = {
    "use_download_button": False,
    "use_fullscreen_button": False,
    "launch_buttons": {},
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-dark",
    "navigation_with_keys": False,  # The arrow keys belong to the widgets.
}


def register(app: Sphinx) -> dict[str, Any]:
    """Register everything with Sphinx."""
    # The only pages to build besides the front page, as paths; all of them if it is empty.
    app.add_config_value("svm_pages", [], "env")
    app.add_directive("svm-timings", TimingsDirective)
    app.add_directive("svm-download", DownloadDirective)
    app.add_directive("svm-quiz", QuizDirective)
    app.add_directive("svm-exam", ExamDirective)
    app.add_transform(Anchors)
    for name in STYLES:
        app.add_css_file(name, priority=900)
    for name in ("formulas.js", "tables.js"):
        app.add_js_file(name, loading_method="defer")
    app.set_html_assets_policy("always")
    app.connect("config-inited", _configure, priority=950)
    app.connect("builder-inited", _note_foreign_files, priority=0)
    app.connect("env-get-outdated", lambda app, env, *_: env.found_docs)
    app.connect("env-before-read-docs", _execute)
    register_language(app)
    register_notebooks(app)
    register_scores(app)
    register_reference(app)
    register_edition(app)
    app.connect("doctree-read", offer_stacked_figures)
    app.connect("doctree-read", note_terms)
    app.connect("doctree-resolved", link_mentions)
    app.connect("doctree-resolved", link_terms)
    SearchIndex(app)
    app.connect("html-page-context", _drop_thebe, priority=900)
    app.connect("build-finished", _finish, priority=900)
    return {"parallel_read_safe": False, "parallel_write_safe": False}


def _configure(app: Sphinx, config: Config) -> None:
    for name, value in (_SETTINGS | SETTINGS).items():
        config[name] = value
    words: dict[str, Any] = {"data-pages-of": tr("Pages of {page}", page="{page}")}
    app.add_js_file("book.js", loading_method="defer", **words)
    config.mathjax3_config = copy.deepcopy(MATHJAX_CONFIG)
    config.html_theme_options.update(_THEME)
    config.html_context.setdefault("default_mode", "auto")
    config.html_static_path.append(str(_HERE / "static"))
    # Our templates come after an edition's own, and before those that the themes have added.
    own = [folder for folder in config.templates_path if Path(folder).name != "components"]
    config.templates_path = [*own, str(_HERE / "templates"), *config.templates_path]
    config.html_favicon = config.html_favicon or str(_HERE / "static" / "favicon.svg")
    # Contents are patterns, so that an edition may drop a whole part.
    config.suppress_warnings += ["etoc.glob", "etoc.ref"] if config.svm_pages else ["etoc.glob"]
    config.suppress_warnings += ["myst.header"]  # Notebooks often skip a level of heading.
    config.suppress_warnings += ["misc.highlighting_failure"]  # `len?` is no Python, but is shown.


def _note_foreign_files(app: Sphinx) -> None:
    folder = Path(app.outdir)
    app.env.svm_foreign = set(files_in(folder)) - set(recorded(folder))  # type: ignore[attr-defined]


def _execute(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    """Run what nobody has started, and read last the pages whose notebooks will finish last."""
    execute_all(notebooks_of(env).values())
    waits = {path: place for place, path in enumerate(under_way(), 1)}
    docnames.sort(key=lambda name: waits.get(Path(env.doc2path(name)).resolve(), 0))


def _drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book adds Thebe's scripts even when it is off, and they throw."""
    for files in (context["script_files"], context["css_files"]):
        files[:] = [f for f in files if "thebe" not in f"{f.filename}{f.attributes}".lower()]


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    out = Path(app.outdir)
    (out / "_static" / MATHJAX).parent.mkdir(exist_ok=True)
    shutil.copyfile(mathjax_script(), out / "_static" / MATHJAX)
    if not is_site(app):
        return
    shutil.rmtree(out / "_sources", ignore_errors=True)
    (out / ".nojekyll").touch()  # Without it, GitHub Pages hides _static/.
    write_companions(app, out)
    ours = set(files_in(out)) - app.env.svm_foreign  # type: ignore[attr-defined]
    record(out, {name: checksum(out / name) for name in ours})
