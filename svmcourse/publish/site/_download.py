"""The ``svm-download`` directive: one archive with all that a student needs, and its link."""

import io
from pathlib import Path
from urllib.parse import quote
from zipfile import ZipFile

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from ..._utils.words import tr
from ..course import Course
from ..notebook.repository import configured_repository
from ..notebook.student import student_files, together
from ._wheel import entry, student_wheel

#: The site's folder for the files that directives make.
DOWNLOADS = "downloads"
# A folder called svmcourse could be imported in the library's place.
_FOLDER = "svm-course"
_README = """\
{title}

{install}

macOS, Linux:
    python3 -m venv .venv
    .venv/bin/python -m pip install -r requirements.txt
    .venv/bin/python -m jupyterlab

Windows:
    py -3 -m venv .venv
    .venv\\Scripts\\python -m pip install -r requirements.txt
    .venv\\Scripts\\python -m jupyterlab

{more}
"""


def zipped(files: dict[str, bytes]) -> bytes:
    """An archive of these files."""
    with ZipFile(archive := io.BytesIO(), "w") as packed:
        for name, content in files.items():
            packed.writestr(entry(name), content)
    return archive.getvalue()


def _readme(course: Course) -> str:
    return _README.format(
        title=course.config.get("title") or _FOLDER,
        install=tr(
            "You need Python 3.11 to 3.14. Open a terminal in this folder, and run the three "
            "commands for your system. The second needs the network. Next time, run only the third."
        ),
        more=tr('The page "For students" of the course\'s site covers Colab, and what may fail.'),
    )


def student_archive(course: Course) -> bytes:
    """The student's copy of every chapter and lab, and what installs their library."""
    repository = configured_repository(course)
    name, wheel = student_wheel(course)
    ours = {
        "README.txt": _readme(course).encode(),
        "requirements.txt": f"./{name}[lab]\n".encode(),
        name: wheel,
    }
    copies = (student_files(path, repository, solutions="beside") for path in course.lessons)
    files = together([ours, *copies])
    return zipped({f"{_FOLDER}/{name}": content for name, content in files.items()})


def offer(directive: SphinxDirective, files: dict[str, tuple[str, bytes]]) -> nodes.Element:
    """Put files on the site, and give a row of links to them. Each has a label and its content."""
    env, row = directive.env, nodes.paragraph(classes=["svm-links"])
    Path(env.app.outdir, DOWNLOADS).mkdir(parents=True, exist_ok=True)
    for name, (label, content) in files.items():
        Path(env.app.outdir, DOWNLOADS, name).write_bytes(content)
        address = f"{'../' * env.docname.count('/')}{DOWNLOADS}/{quote(name)}"
        row += nodes.reference("", label, refuri=address, internal=True)
    return row


class DownloadDirective(SphinxDirective):
    """Only a site with this directive has the archive, so a preview costs nothing."""

    def run(self) -> list[nodes.Node]:
        if self.env.app.builder.name != "html":
            return []
        name, archive = f"{_FOLDER}.zip", student_archive(Course(Path(self.env.srcdir)))
        label = tr("Download {file} ({size} MB)", file=name, size=round(len(archive) / 1e6))
        return [offer(self, {name: (label, archive)})]
