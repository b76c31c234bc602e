"""Each notebook's page, and each chapter's deck and student notebook."""

from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .._course import Course
from .._execute import cache_folder, executed
from .._repository import Repository, configured_repository
from .._student import student_text
from ..slides import render_deck
from .anchors import chapter_number
from .outputs import Pictures
from .page import Page

MATHJAX = "mathjax/tex-svg-full.js"


def register_notebooks(app: Sphinx) -> None:
    """Have Sphinx read notebooks through us."""
    app.connect("source-read", _read)
    app.connect("doctree-read", _unquote_images, priority=0)


def notebooks_of(env: BuildEnvironment) -> dict[str, Path]:
    paths = {name: Path(env.doc2path(name)) for name in sorted(env.found_docs)}
    return {name: path for name, path in paths.items() if path.suffix == ".ipynb"}


def is_site(app: Sphinx) -> bool:
    return app.builder.name == "html"


def _read(app: Sphinx, docname: str, source: list[str]) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix != ".ipynb":
        return
    up = "" if app.builder.name == "singlehtml" else "../" * docname.count("/")
    pictures = Pictures(Path(app.outdir, "_images"), f"{up}_images", cache_folder(path) / ".webp")
    links = ""
    if is_site(app) and docname.startswith("chapters/"):
        links = _links(path.stem, configured_repository(Course(Path(app.srcdir))))
    page = Page(executed(path), pictures, chapter_number(docname), links)
    source[0] = nbformat.writes(page.notebook())


def _unquote_images(app: Sphinx, doctree: nodes.document) -> None:
    """Markdown encodes the spaces and accents of a path, and Sphinx takes it for a file's name."""
    for image in doctree.findall(nodes.image):
        if ":" not in image["uri"]:
            image["uri"] = unquote(image["uri"])


def _links(stem: str, repository: Repository | None) -> str:
    links = [
        f'<a href="../slides/{quote(stem)}.html">Slides</a>',
        f'<a href="../notebooks/{quote(stem)}.ipynb" download>Notebook</a>',
    ]
    for name, address in repository.launchers(stem).items() if repository else ():
        links.append(f'<a href="{escape(address)}">Open in {name}</a>')
    return (
        f'<nav class="svm-links" aria-label="This chapter in other forms">{" ".join(links)}</nav>'
    )


def write_companions(app: Sphinx, out: Path) -> None:
    """Each chapter's deck and student notebook."""
    repository = configured_repository(Course(Path(app.srcdir)))
    if repository:
        (out / "binder").mkdir(exist_ok=True)
        for file, text in repository.binder_files.items():
            (out / "binder" / file).write_text(text, encoding="utf-8")
    shared = {"mathjax": f"../_static/{MATHJAX}"}
    for name, path in notebooks_of(app.env).items():
        if name.startswith("chapters/"):
            series = app.config.html_title
            deck = render_deck(executed(path), series=series, folder=path.parent, shared=shared)
            student = student_text(path, repository)
            files = {f"slides/{path.stem}.html": deck, f"notebooks/{path.name}": student}
            for file, text in files.items():
                (out / file).parent.mkdir(exist_ok=True)
                (out / file).write_bytes(text.encode())
