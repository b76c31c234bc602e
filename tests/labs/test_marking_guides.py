"""The marking guides of labs 1 and 3 give each exercise the points that it earns."""

import re
from pathlib import Path

import pytest

from svmcourse.exercises import own_checkers
from svmcourse.exercises.lab import Lab
from svmcourse.publish.notebook._files import read_notebook, tags


@pytest.mark.parametrize("name", ["lab1-capacity", "lab3-leak"])
def test_the_table_agrees_with_the_checkers_and_the_written_parts(name):
    path = Path(__file__).parents[2] / "labs" / f"{name}.ipynb"
    cells, checkers = read_notebook(path).cells, own_checkers(Lab.at(path))
    text = "\n".join(cell.source for cell in cells)
    points = [
        checkers[re.search(r'check\("(.+?)"', cell.source)[1]].points
        if cell.cell_type == "code"
        else cell.metadata["svmcourse"]["points"]
        for cell in cells
        if "exercise" in tags(cell)
    ]
    boxes = re.findall(r"^> \*\*Exercise (L\d\.\d+)", text, re.M)
    rows = re.findall(r"^\| (L\d\.\d+|Total) \| (\d+) \|", text, re.M)
    assert rows == [*zip(boxes, map(str, points), strict=True), ("Total", str(sum(points)))]
