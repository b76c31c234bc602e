"""What people link to or cite stays: every name in names.txt must still be in the book.

Run this file as a script to record additions.
"""

import json
import re
import textwrap
from collections import defaultdict
from pathlib import Path

from svmcourse.exercises._checkers import checkers

RECORD = Path(__file__).with_name("names.txt")
ROOT = Path(__file__).parents[2]
PAGES = ("chapters/*.ipynb", "labs/*.ipynb", "appendices/**/*.*")


def present():
    """Each (page, kind, name), in the order of the book."""
    exercises = checkers()
    for path in (path for kind in PAGES for path in sorted(ROOT.glob(kind))):
        page = path.relative_to(ROOT).with_suffix(".html").as_posix()
        text = path.read_text(encoding="utf-8")
        yield page, "", ""
        for entries in re.findall(r"^```\{svm-api\} .*\n([^`]*)", text, re.M):
            yield from ((page, "entries", name) for name in re.findall(r"^\w+", entries, re.M))
        for cell in json.loads(text)["cells"] if path.suffix == ".ipynb" else ():
            ours, source = cell["metadata"].get("svmcourse", {}), "".join(cell["source"])
            if "section" in ours:
                yield page, "sections", ours["section"]
            if "slide" in ours:
                yield page, "slides", ours["slide"]["id"]
            if "figure" in ours:
                yield page, "figures", ours["figure"]["name"]
            for kind, number in re.findall(r"^> \*\*(\w+) (\w+\.\d+[a-z]?)", source, re.M):
                yield page, "boxes", kind[:3] + number
        yield from ((page, "exercises", name) for name in exercises if name[:3] == path.name[:3])


def recorded():
    for page, body in re.findall(r"^(\w\S*)\n((?: .*\n)*)", RECORD.read_text("utf-8"), re.M):
        yield page, "", ""
        for kind, names in re.findall(r"(\w+):([^:]*)$", body, re.M):
            yield from ((page, kind, name) for name in names.split())


def test_nothing_released_has_gone():
    released = set(recorded())
    assert {kind for _, kind, _ in released} > {"sections", "figures", "boxes", "exercises"}
    assert not sorted(released - set(present()))


if __name__ == "__main__":
    pages = defaultdict(lambda: defaultdict(list))
    for page, kind, name in dict.fromkeys((*present(), *recorded())):
        pages[page][kind].append(name)
    lines = ["# What links and citations name. A box is the start of its kind, and its number."]
    style = {"initial_indent": "  ", "subsequent_indent": "    ", "break_on_hyphens": False}
    for page, kinds in pages.items():
        lines.append(page)
        for kind in sorted(filter(None, kinds)):
            lines += textwrap.wrap(f"{kind}: {' '.join(kinds[kind])}", 120, **style)
    RECORD.write_text("\n".join(lines) + "\n", encoding="utf-8")
