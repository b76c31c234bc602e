"""Which files the wheel and an edition hold. The build hook needs this to import no package."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from .._utils.content import PACKED, QUIZ, content_in, is_copy, notebook_of
from .._utils.quiz_pictures import quiz_pictures

#: The list of our own pages and plans, which ``scripts/list_originals.py`` writes.
ORIGINALS = Path(__file__).with_name("originals.txt")
#: Its mark for the checkers and quizzes, which lie beside the pages.
BESIDE = "beside"
#: What an edition holds besides its pages, checkers, quizzes, plans, library and README.
PROJECT = (
    "_config.yml",
    "CHANGELOG.md",
    "LICENSE",
    "LICENSE-TEXT",
    "Makefile",
    "pyproject.toml",
    "requirements.txt",
    "hatch_build.py",
    ".gitignore",
    ".github/workflows/pages.yml",
    "docs/architecture.md",
    "docs/authoring.md",
    "docs/grading.md",
    "docs/kernels.md",
    "docs/lectures.md",
    "docs/library.md",
    "docs/notebooks.md",
    "docs/performance.md",
    "docs/platforms.md",
    "docs/playground.png",
    "docs/publishing.md",
    "docs/sheets.md",
    "docs/widgets.md",
)
# Kinds of file rather than names, because an edition may add a module or a widget.
_LIBRARY = (
    "py.typed",
    "**/*.py",
    "_utils/words.toml",
    "datasets/data/*.json.gz",
    "datasets/data/*.npz",
    "datasets/data/NOTICE.md",
    "publish/edition.md",
    "publish/originals.txt",
    "publish/scope/asides.txt",
    "publish/scope/catalogue.json",
    "publish/markdown/mathjax.txt",
    *(f"{folder}/**/*.{kind}" for folder in ("publish", "widgets") for kind in ("css", "js")),
    "publish/**/static/*.svg",
    "publish/**/*.html",
    "publish/slides/_beamer/svmcourse.sty",
)


class Original(NamedTuple):
    """The digests of one of our files: of all that its author wrote, and of its code."""

    content: str
    code: str


def originals() -> dict[str, Original]:
    """Our own pages, plans and table of contents, by their names in the course."""
    return {name: Original(content, code) for content, code, name in _rows() if code != BESIDE}


def _rows() -> list[list[str]]:
    lines = ORIGINALS.read_text(encoding="utf-8").splitlines()
    return [line.split(maxsplit=2) for line in lines if not line.startswith("#")]


def beside_digest(path: Path) -> str:
    """A digest of a file of checkers, or a quiz and its pictures, whatever their line endings."""
    files = [path, *quiz_pictures(path)]
    return digest([file.read_bytes().replace(b"\r\n", b"\n").hex() for file in files])


def is_stock(path: Path) -> bool:
    """Whether a file of checkers or a quiz is one of ours, unedited, which every student has."""
    return path.is_file() and [beside_digest(path), BESIDE, f"chapters/{path.name}"] in _rows()


def digest(value: object) -> str:
    """A short digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def content_digest(path: Path) -> str:
    """A digest that neither git's line endings nor running and saving a notebook changes."""
    text = path.read_text(encoding="utf-8")
    if path.suffix != ".ipynb":
        return digest(text)
    written = [
        [cell["cell_type"], "".join(cell["source"]), cell.get("attachments") or None]
        + [cell["metadata"].get(key) or None for key in ("tags", "svmcourse")]
        for cell in json.loads(text)["cells"]
    ]
    return digest(written)


def is_original(root: Path) -> bool:
    """Whether a course is ours, with no page or plan edited, and none added to its contents."""
    try:
        return all(
            content_digest(root / name) == ours.content for name, ours in originals().items()
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def library_files(package: Path) -> list[str]:
    """The names, relative to the package's folder, of the files that make up the library."""
    paths = {path.relative_to(package) for kind in _LIBRARY for path in package.glob(kind)}
    return sorted(
        path.as_posix()
        for path in paths
        if not (is_copy(path) or path.is_relative_to(PACKED.name))
        and not any(part.startswith(".") for part in path.parts)
    )


def content_files(root: Path, pages: Collection[Path]) -> list[str]:
    """The names of the checkers and quizzes that lie beside these pages, and of their pictures."""
    beside = [p for p in (*content_in(root), *content_in(root, "labs")) if notebook_of(p) in pages]
    pictures = {file for path in beside if path.name.endswith(QUIZ) for file in quiz_pictures(path)}
    return [path.relative_to(root).as_posix() for path in (*beside, *sorted(pictures))]


def course_files(root: Path, sources: Collection[Path]) -> list[str]:
    """The names of a whole course's files: its `sources`, and all that goes with them."""
    names = (*(path.relative_to(root).as_posix() for path in sources), *PROJECT)
    return [name for name in names if (root / name).is_file()] + content_files(root, sources)
