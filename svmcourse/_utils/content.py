"""Where the checkers and quizzes are: beside the chapters of the course that was installed.

A notebook's own bear its name. The current folder is never searched, so no file runs merely for
lying in it.
"""

import os
import re
from pathlib import Path

CHECKERS, QUIZ = ".checks.py", ".quiz.toml"
#: Set by the command that runs a notebook: the files to use instead, one to a line.
VARIABLE = "SVMCOURSE_CONTENT"
#: Set likewise: the path of that notebook.
NOTEBOOK = "SVMCOURSE_NOTEBOOK"
#: The ending of the one file in which students get a notebook's own checkers and quiz.
PACKED_LAB = ".svmlab"
PACKAGE = Path(__file__).resolve().parents[1]
#: Where the wheel keeps the course. An editable install has none, and finds it around itself.
PACKED = PACKAGE / "_course"
SHIPPED = PACKED if PACKED.is_dir() else PACKAGE.parent

_COPY = re.compile(r"(-Copy\d+| copy( \d+)?| ?\(\d+\)|-checkpoint)$|^Copy of ", re.IGNORECASE)


def is_copy(path: Path) -> bool:
    """Whether a file has the name that Jupyter, Colab, a browser or a file manager gives a copy."""
    return bool(_COPY.search(path.stem))


def notebook_of(path: Path) -> Path:
    """The notebook to which a file of checkers or a quiz belongs."""
    return path.with_suffix("").with_suffix(".ipynb")


def chapter_of(name: object) -> str:
    """The "06" of 6, "06-distance" or "06-hard-margin.quiz.toml"."""
    return re.split("[-.]", str(name))[0].zfill(2)


def content_in(root: Path, folder: str = "chapters") -> list[Path]:
    """The checkers and quizzes of a course, without copies and editors' hidden files."""
    found = (path for kind in (CHECKERS, QUIZ) for path in root.glob(f"{folder}/**/[!.~]*{kind}"))
    return sorted(path for path in found if not is_copy(notebook_of(path)))


def content(kind: str) -> list[Path]:
    """The files of one kind that `check` or `quiz` may use."""
    given = os.environ.get(VARIABLE)
    paths = content_in(SHIPPED) if given is None else map(Path, given.splitlines())
    return [path for path in paths if path.name.endswith(kind)]
