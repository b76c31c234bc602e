"""Renew svmcourse/publish/originals.txt, after editing a page, a plan or _toc.yml.

    python scripts/list_originals.py

This is for the authors of svmcourse itself, not for a lecturer's edition. A listed notebook is
packed in the wheel, solutions and all, and its outputs are cached, so it must read nothing but
the library, installed packages and its own checkers and quiz.
"""

from pathlib import Path

from svmcourse.publish._packing import content_digest
from svmcourse.publish.course import Course
from svmcourse.publish.notebook._files import read_notebook
from svmcourse.publish.notebook.cache import code_digest
from svmcourse.publish.remarks import report

ROOT = Path(__file__).resolve().parents[1]
PLANS = ("course-12-weeks", "lecture-90", "session-3h")


def listing(root: Path = ROOT) -> str:
    """A line for each page and plan, and for the contents."""
    lines = ["# Written by scripts/list_originals.py: digest of the content, of the code, name."]
    plans = (root / "plans" / f"{name}.yml" for name in PLANS)
    for path in (root / "_toc.yml", *Course(root).pages, *plans):
        code = code_digest(read_notebook(path)) if path.suffix == ".ipynb" else "-"
        lines.append(f"{content_digest(path)} {code:20} {path.relative_to(root).as_posix()}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    (ROOT / "svmcourse" / "publish" / "originals.txt").write_bytes(listing().encode())
    report()
