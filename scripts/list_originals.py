"""Renew publish/originals.txt and scope/catalogue.json, after editing a page, a plan or _toc.yml.

    python scripts/list_originals.py

This is for the authors of svmcourse itself, not for a lecturer's edition. A listed notebook is
packed in the wheel, solutions and all, and its outputs are cached, so it must read nothing but
the library, installed packages and its own checkers and quiz.
"""

import json
import re
from pathlib import Path

from svmcourse._utils.content import content_in
from svmcourse.publish._contents import listed_parts
from svmcourse.publish._packing import BESIDE, beside_digest, content_digest
from svmcourse.publish.course import Course
from svmcourse.publish.notebook._files import read_notebook
from svmcourse.publish.notebook.cache import code_digest
from svmcourse.publish.remarks import report
from svmcourse.publish.scope.kept import CATALOGUE
from svmcourse.publish.scope.wording import KINDS

ROOT = Path(__file__).resolve().parents[1]
PLANS = ("course-12-weeks", "lecture-90", "session-3h")


def listing(root: Path = ROOT) -> str:
    """A line for each page, plan, quiz and file of checkers, and for the contents."""
    lines = ["# Written by scripts/list_originals.py: digest of the content, of the code, name."]
    plans = (root / "plans" / f"{name}.yml" for name in PLANS)
    for path in (root / "_toc.yml", *Course(root).pages, *plans):
        code = code_digest(read_notebook(path)) if path.suffix == ".ipynb" else "-"
        lines.append(f"{content_digest(path)} {code:20} {path.relative_to(root).as_posix()}")
    for path in content_in(root):
        lines.append(f"{beside_digest(path)} {BESIDE:20} {path.relative_to(root).as_posix()}")
    return "\n".join(lines) + "\n"


def catalogue(root: Path = ROOT) -> str:
    """A line for each chapter, with its title, its part and the names of its numbered boxes."""
    course, rows = Course(root), []
    parts = {path: part.numeral for part in listed_parts(root, course.pages) for path in part.pages}
    for path in course.chapters:
        text = "\n".join(cell.source for cell in read_notebook(path).cells)
        title = text.partition("\n")[0].partition(". ")[2]
        leads = re.findall(rf"\*\*((?:{KINDS}) \d+\.\d+[a-z]?)(?: \((.+?)\))?\.\*\*", text)
        boxes: dict[str, str] = {}
        for label, name in leads:
            if label.split()[1].startswith(f"{int(path.stem[:2])}."):
                boxes[label] = boxes.get(label) or name.removesuffix("; harder")
        rows.append(json.dumps([path.stem, title, parts[path], boxes], ensure_ascii=False))
    return "[\n" + ",\n".join(rows) + "\n]\n"


if __name__ == "__main__":
    CATALOGUE.write_bytes(catalogue().encode())
    (ROOT / "svmcourse" / "publish" / "originals.txt").write_bytes(listing().encode())
    report()
