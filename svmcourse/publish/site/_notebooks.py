"""Each notebook's page, and each chapter's deck and student notebook."""

import base64
from pathlib import Path
from urllib.parse import unquote

from docutils import nodes
from myst_parser.parsers.sphinx_ import MystParser
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..._utils.words import language
from ..course import Course
from ..notebook.asked import exercises_in
from ..notebook.cache import cache_folder
from ..notebook.execute import executed
from ..notebook.lesson import read
from ..notebook.repository import configured_repository
from ..notebook.student import student_files, together
from ..slides.html import deck_html
from ..slides.lecture import assemble
from ..slides.meeting import Excerpt, Meeting
from ._anchors import chapter_number
from ._download import zipped
from ._edition import fit_cells
from ._page import Page
from ._pictures import FRAGMENTS, Pictures
from ._renderer import render_page
from ._scores import Scored

MATHJAX = "mathjax/tex-svg-full.js"


def register_notebooks(app: Sphinx) -> None:
    """Have Sphinx read notebooks through us."""
    app.svm_copies = {}  # type: ignore[attr-defined]
    app.add_source_suffix(".ipynb", _NotebookParser.supported[0], override=True)
    app.add_source_parser(_NotebookParser)
    app.connect("doctree-read", _unquote_images, priority=0)
    app.add_js_file("download.js", loading_method="defer")


def notebooks_of(env: BuildEnvironment) -> dict[str, Path]:
    """The notebooks of a build, by the name of their page."""
    paths = {name: Path(env.doc2path(name)) for name in sorted(env.found_docs)}
    return {name: path for name, path in paths.items() if path.suffix == ".ipynb"}


def is_site(app: Sphinx) -> bool:
    """Whether this build is the site, and not one page or another format."""
    return app.builder.name == "html"


class _NotebookParser(MystParser):
    supported = ("svmcourse-notebook",)

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        app, name, path = env.app, env.docname, Path(env.doc2path(env.docname))
        up = "" if app.builder.name == "singlehtml" else "../" * name.count("/")
        cache = cache_folder(path) / ".webp"
        pictures = Pictures(Path(app.outdir, "_images"), f"{up}_images", cache)
        fit_cells(notebook := executed(path), Path(app.srcdir), name)
        page = Page(read(notebook, path, myst=True), pictures, chapter_number(name))
        if is_site(app) and name.startswith(("chapters/", "labs/")):
            page.links = _links(app, path)
            if not page.lesson.has_private_solutions:
                page.stubs = list(exercises_in(page.lesson, only_open=True))
        page.scored = app.svm_scored[name] = Scored(name)
        render_page(page, document)


def _unquote_images(app: Sphinx, doctree: nodes.document) -> None:
    """Markdown encodes the spaces and accents of a path, and Sphinx takes it for a file's name."""
    for image in doctree.findall(nodes.image):
        if ":" not in image["uri"]:
            image["uri"] = unquote(image["uri"])


def _download(path: Path, files: dict[str, bytes]) -> tuple[str, bytes]:
    """The name and content of a student's download: the notebook, or an archive with its files."""
    if len(files) == 1:
        return path.name, files[path.name]
    return f"{path.stem}.zip", zipped(files)


def _links(app: Sphinx, path: Path) -> str:
    """A chapter's links to its other forms. The student's copy is kept for `write_companions`."""
    repository = configured_repository(course := Course(Path(app.srcdir)))
    files = student_files(path, repository)
    if len(files) > 1 and path not in course.labs:  # An archive has room for a chapter's solutions.
        files = student_files(path, repository, solutions="beside")
    app.svm_copies[path] = files  # type: ignore[attr-defined]
    name, content = _download(path, files)
    # A browser saves an archive, but shows a notebook that lies on the disk as text.
    held = base64.b64encode(content).decode() if name == path.name else None
    launchers = repository.launchers(path.stem) if repository else {}
    return str(FRAGMENTS.links(path.stem, name, held, launchers))


def write_companions(app: Sphinx, out: Path) -> None:
    """Each chapter's deck and student notebook."""
    repository = configured_repository(Course(Path(app.srcdir)))
    copies: dict[Path, dict[str, bytes]] = app.svm_copies  # type: ignore[attr-defined]
    files = {f"notebooks/{name}": content for name, content in together(copies.values()).items()}
    for name, text in repository.binder_files.items() if repository else ():
        files[f"binder/{name}"] = text.encode()
    for path, copy in copies.items():
        meeting = Meeting(
            path.stem, (Excerpt(path),), series=app.config.html_title, lang=language()
        )
        deck = assemble(meeting, lambda path: read(executed(path), path))
        html = deck_html(deck, {"mathjax": f"../_static/{MATHJAX}"})
        name, content = _download(path, copy)
        files |= {f"slides/{path.stem}.html": html.encode(), f"notebooks/{name}": content}
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
