"""The appendices agree with the package and the chapters. Nothing here runs a notebook."""

import re
from importlib.resources import files

from svmcourse import datasets
from svmcourse.publish.notebook._files import read_notebook


def text(path):
    return "\n\n".join(cell.source for cell in read_notebook(path).cells)


def test_the_data_page_repeats_the_notice(course):
    notice = (files("svmcourse.datasets") / "data" / "NOTICE.md").read_text(encoding="utf-8")
    page = re.sub(r"<(https:\S+)>", r"\1", text(course.root / "appendices" / "data.ipynb"))
    entries = re.split(r"^(?=## )", notice, flags=re.M)[1:]
    assert entries and not [entry for entry in entries if entry.strip() not in page]


def test_the_data_page_says_which_chapters_use_each_set(course):
    page = text(course.root / "appendices" / "data.ipynb")
    rows = dict(re.findall(r"^\|.*\| `(load_\w+)\(.*\| (.*) \|$", page, re.M))
    loaders = {name for name in datasets.__all__ if name.startswith("load_")}
    assert set(rows) == loaders - {"load_table"}  # which reads the user's data, not ours
    chapters = {int(path.stem[:2]): text(path) for path in course.chapters}
    labs = {int(path.stem[3]): text(path) for path in course.labs}
    for loader, users in rows.items():
        for kind, sources in (("chapter", chapters), ("lab", labs)):
            listed = {int(number) for number in re.findall(rf"{kind} (\d+)", users)} & set(sources)
            assert listed == {n for n, source in sources.items() if f"{loader}(" in source}, loader
