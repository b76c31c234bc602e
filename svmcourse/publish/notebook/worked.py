"""Pair each exercise of a notebook with its worked solution, where everybody may see that."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .._mentions import NUMBER, anchor
from ..markdown.tree import box_lead, plain, split_lead
from .lesson import Cell, Lesson

#: The folder, beside the students' copies, of the notebooks that hold the worked solutions.
SOLUTIONS = "solutions"


class Worked(NamedTuple):
    """An exercise: its number, the cells from its box to its stub, and those of its solution."""

    number: str
    question: list[Cell]
    solution: list[Cell]

    @property
    def anchor(self) -> str:
        """The id of the solution's fold on the page."""
        return anchor("solution", self.number)


def _number(cell: Cell) -> str:
    """That of the cell's last numbered exercise, if it has one."""
    boxes = (node for node in cell.prose if box_lead(node) == "Exercise")
    rests = (split_lead(plain(box.children[0].children[0]))[2] for box in boxes)
    found = [match[0] for rest in rests if (match := re.match(NUMBER, rest.strip()))]
    return found[-1] if found else ""


def worked_exercises(lesson: Lesson) -> Iterator[Worked]:
    """Each numbered exercise that the page follows with a folded solution."""
    number = ""
    question: list[Cell] = []
    shown = (cell for cell in lesson.cells if cell.is_on_page and cell.source.strip())
    for is_solution, run in groupby(shown, lambda cell: "solution" in cell.tags):
        if is_solution:
            if number:
                yield Worked(number, question, list(run))
            number, question = "", []
            continue
        for cell in run:
            if found := _number(cell):
                number, question = found, []
            question.append(cell)
