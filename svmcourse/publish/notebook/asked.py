"""What a notebook asks its students: each exercise with its words and solution, and its quiz."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from ..._utils.content import CHECKERS, QUIZ
from ...exercises import Exercise, find_checker, read_questions
from ..markdown.tree import Node, box_lead, leaf
from ..remarks import remark
from ._lab import _blaming, _inside, _lab_of, calls_in
from ._needs import syntax
from .cache import content_for
from .lesson import Cell, Lesson


class Asked(NamedTuple):
    """An exercise as a notebook sets it. `statement` is the source of the last text before it.

    `words` is empty if there is no such text, and `solution` if it is withheld.
    """

    cell: Cell
    name: str
    checker: Exercise
    statement: str
    words: list[Node]
    solution: list[Node]


def exercises_in(lesson: Lesson, *, only_open: bool = False) -> Iterator[Asked]:
    """Each exercise that a student's cell checks. The checkers run, and the notebook does not."""
    calls, seen = calls_in(lesson.cells), set()
    lab = _lab_of(lesson.path, calls)
    course = [file for file in content_for(lesson.path) if file.name.endswith(CHECKERS)]
    for cell, function, name in calls:
        if function != "check" or not cell.is_for_students or name in seen:
            continue
        if only_open and (name is ... or not _is_open(cell)):
            continue
        if name is ...:
            remark(f"{cell.place} is left out: write the exercise's name in its call of check.")
            continue
        seen.add(name)
        with _blaming(cell.place), _inside(lab.folder, list(lab.folder.glob("*.py"))):
            checker = find_checker(name, lab, course)
        before = [one for one in lesson.cells if one.number < cell.number and one.is_for_students]
        after = [one for one in lesson.cells if one.number > cell.number]
        statement = next((one.source for one in reversed(before) if one.prose), "")
        yield Asked(cell, name, checker, statement, _words(before), _solution(after))


def quizzes_in(lesson: Lesson) -> list[Path]:
    """The notebook's own quiz file, and any other that it shows by its file's name."""
    calls = calls_in(lesson.cells)
    named = (str(call.argument) for call in calls if call.function == "quiz")
    files = [lesson.path.parent / name for name in named if name.lower().endswith(".toml")]
    own = _lab_of(lesson.path, calls).file(QUIZ)
    return [own] * own.is_file() + files


def questions_in(quiz: Path) -> list[dict[str, Any]]:
    """The questions of a quiz file."""
    with _blaming(quiz.name):
        return read_questions(quiz)


def _is_open(cell: Cell) -> bool:
    """Whether a cell leaves the answer to the student, and does not just show `check` at work."""
    shown = (output.get("data", {}).get("text/html", "") for output in cell.raw.get("outputs", []))
    is_unanswered = any('data-status="unanswered"' in html for html in shown)
    return "exercise" in cell.tags or cell.is_cut or is_unanswered


def _listing(cell: Cell) -> Node:
    return leaf("fence", cell.code, info="python")


def _words(before: list[Cell]) -> list[Node]:
    """The last text, from its Exercise box or else its last heading on, and the code after it."""
    code: list[Node] = []
    for cell in reversed(before):
        if cell.prose:
            boxes = [at for at, node in enumerate(cell.prose) if box_lead(node) == "Exercise"]
            headings = [at for at, node in enumerate(cell.prose) if node.type == "heading"]
            return [*cell.prose[max(boxes or headings or [0]) :], *code]
        if cell.code and "exercise" not in cell.tags and "check(" not in cell.code:
            code.insert(0, _listing(cell))
    return []


def _solution(after: list[Cell]) -> list[Node]:
    """The solution cells that follow, less a lone call of `check` that words have explained."""
    shown = (cell for cell in after if cell.is_on_page)
    cells = list(takewhile(lambda cell: "solution" in cell.tags, shown))
    least = 2 if any(cell.prose for cell in cells) else 1
    return [
        node
        for cell in cells
        for node in cell.prose or [_listing(cell)] * (len(syntax(cell.code).body) >= least)
    ]
