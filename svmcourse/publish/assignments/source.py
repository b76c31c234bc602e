"""The notebook in an assignment's source folder: the student's copy, with solutions and tests."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..._utils.content import CHECKERS, PACKED_LAB, chapter_of
from ..._utils.errors import CourseError
from ..._utils.words import speaking, tr
from ...exercises import find_checker, own_checkers
from ...exercises.lab import Lab, read_source
from ...exercises.marking import sealed, source_of
from ..notebook.cache import content_for
from ..notebook.lesson import Cell, free_name
from ..notebook.student import bare_copy, notebook_bytes
from ..remarks import remark
from ._statements import replaced, statements
from ._tasks import Task, tasks_of, with_own_regions

# What students see is a string while the test runs, so that nothing but `earned` decides the mark.
_TEST = """\
### BEGIN HIDDEN TESTS
_seen_by_students = r'''
### END HIDDEN TESTS
{seen}
### BEGIN HIDDEN TESTS
'''
from svmcourse.exercises.marking import earned as _earned
_earned({name!r}, {answer}, "{checkers}")
### END HIDDEN TESTS"""
_CODE = "\n### BEGIN SOLUTION\n{}\n### END SOLUTION"
_TEXT = "\n\n=== BEGIN SOLUTION ===\n\n{}\n\n=== END SOLUTION ==="
_CHECK = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["'](.+?)["']""")


@dataclass
class Assignment:
    """The files of ``source/NAME``, and the points that tests and that a person award.

    ``is_public`` says that a page shows its solutions.
    """

    name: str
    files: dict[str, bytes]
    tested: float
    by_hand: float
    is_public: bool


class _Checkers:
    """The checkers that a notebook may name: its own, as they are packed, and the course's."""

    def __init__(self, path: Path, packed: dict[str, bytes]) -> None:
        name = next((one for one in packed if one.endswith(PACKED_LAB)), None)
        self._lab = Lab.at(path.parent / name if name else path)
        self._course = [file for file in content_for(path) if file.name.endswith(CHECKERS)]
        self._source = source_of(packed[name]) if name else ""
        self.own = own_checkers(self._lab) if self._source else {}

    def points(self, name: str) -> int:
        return find_checker(name, self._lab, self._course).points

    def sealed(self, name: str) -> str:
        if name in self.own:
            return sealed(self._source)
        files = (file for file in self._course if chapter_of(file.name) == chapter_of(name))
        return sealed(read_source(next(files)))


def assignment(path: Path, *, feedback: bool = False) -> Assignment:
    """Make an assignment of a notebook. With `feedback`, students get its checkers too."""
    if signs := set(path.stem) & set("+*?[]"):
        raise CourseError(f'nbgrader cannot take the "{min(signs)}" of {path.name}. Rename it.')
    notebook, needs, lesson, lang = bare_copy(path)
    with speaking(lang):
        checkers = _Checkers(path, needs.packed)
        is_public = lesson.credited and not lesson.has_private_solutions
        own = {} if is_public else checkers.own  # The library has those of our chapters.
        originals = {cell.raw.id: cell for cell in lesson.cells}
        tasks = tasks_of(lesson.cells, {copy.id: copy for copy in notebook.cells}, needs.moved)
        cells: list[NotebookNode] = []
        for copy in notebook.cells:
            original, task = originals.get(copy.id), tasks.get(copy.id)
            if task:
                _answer_cell(copy, task)
            elif original and original.is_cut:
                _own_cell(copy, needs.moved(original.raw.source))
            was_blank = not copy.source.strip()
            if copy.cell_type == "code" and not feedback:
                place = original.place if original else path.name
                _withhold(copy, place, own, has_quiz=bool(needs.packed) and not is_public)
            cells += [copy] * bool(copy.source.strip() or was_blank)
            for name, answer in task.answers.items() if task else ():
                cells.append(_test_cell(name, answer, checkers, feedback=feedback))
        _review(lesson.cells, tasks)
        tested, by_hand = _settle(cells, path)
        cells.insert(1, new_markdown_cell(_notice(tested, by_hand, feedback), id="svmcourse-marks"))
    notebook.cells = cells
    files = {name: file.read_bytes() for name, file in sorted(needs.files.items())}
    files |= needs.packed if feedback else {}
    files[f"{path.stem}.ipynb"] = notebook_bytes(notebook)
    return Assignment(path.stem, files, tested, by_hand, is_public)


def _mark(cell: NotebookNode, name: str, *, solution: bool, points: float | None) -> None:
    """Give a cell nbgrader's metadata."""
    marks: dict[str, Any] = {"grade_id": name, "schema_version": 3, "task": False}
    marks |= {"solution": solution, "locked": not solution, "grade": points is not None}
    cell.metadata["nbgrader"] = marks | ({} if points is None else {"points": points})


def _answer_cell(copy: NotebookNode, task: Task) -> None:
    """The stub, then the solution, which overrides it here and is cut from the release."""
    copy.source = task.stub
    if task.solution or "BEGIN SOLUTION" not in task.stub:
        region = _CODE if copy.cell_type == "code" else _TEXT
        copy.source += region.format("\n\n".join(filter(None, task.solution)))
    name = f"{next(iter(task.answers))}-answer" if task.answers else f"answer-{task.cell.number}"
    _mark(copy, name, solution=True, points=task.points)


def _own_cell(copy: NotebookNode, source: str) -> None:
    """Put back what an author marked off in nbgrader's way, where nbgrader will cut it again."""
    if not copy.metadata.get("nbgrader"):
        return  # nbgrader would refuse its marks, so it stays as students get it.
    copy.source = with_own_regions(source)


def _test_cell(name: str, answer: str, checkers: _Checkers, *, feedback: bool) -> NotebookNode:
    points = checkers.points(name)
    seen = "# " + tr("Hidden tests mark {answer}. Points: {points}.", answer=answer, points=points)
    if feedback:
        seen += f"\ncheck({json.dumps(name, ensure_ascii=False)}, {answer})"
    cell = new_code_cell(
        _TEST.format(seen=seen, name=name, answer=answer, checkers=checkers.sealed(name))
    )
    cell.id = ""
    _mark(cell, name, solution=False, points=points)
    return cell


def _withhold(copy: NotebookNode, place: str, own: Collection[str], *, has_quiz: bool) -> None:
    """Take out the calls that would need the notebook's own checkers or quiz, or use verdicts."""
    functions = ["open_lab", "start_notebook", "progress", "hint", "check", *["quiz"] * has_quiz]
    if found := statements(copy.source, functions):
        copy.source = replaced(copy.source, found, lambda *_: "")
        copy.source = copy.source.replace("from svmcourse.exercises import start_notebook\n\n", "")
    released = re.sub(r"(?s)BEGIN (SOLUTION|HIDDEN TESTS).*?END \1", "", copy.source)
    if needed := [name for name in _CHECK.findall(released) if name in own]:
        raise CourseError(
            f"{place} uses the verdict on {needed[0]!r}, and students would have no checker. Let "
            "the call of check stand alone on its line, or pass --feedback."
        )


def _review(cells: list[Cell], tasks: dict[str, Task]) -> None:
    """Say which exercises would earn nothing."""
    tested = {name for task in tasks.values() for name in task.answers}
    for cell in cells:
        if not cell.is_for_students or cell.raw.metadata.get("nbgrader", {}).get("grade"):
            continue
        task = tasks.get(cell.raw.id)
        lost = [name for name in _CHECK.findall(cell.code) if name not in tested]
        is_unmarked = not task or not (task.answers or task.points is not None)
        if lost or ("exercise" in cell.tags and is_unmarked):
            remark(
                f'{cell.place} earns no points. End it with an unindented check("name", answer), '
                'or have it marked by hand with the metadata {"svmcourse": {"points": 2}}.'
            )


def _settle(cells: list[NotebookNode], path: Path) -> tuple[float, float]:
    """Give the cells distinct names of the form that nbgrader wants, and add up their points."""
    names: set[str] = set()
    totals = [0.0, 0.0]
    for number, cell in enumerate(cells):
        cell.id = cell.id or f"svmcourse-test-{number}"
        if marks := cell.metadata.get("nbgrader"):
            plain = re.sub(r"[^\w-]", "_", str(marks.get("grade_id", "cell")), flags=re.ASCII)
            marks["grade_id"] = free_name(plain, names)
            names.add(marks["grade_id"])
            if marks.get("grade") or marks.get("task"):
                totals[bool(marks.get("solution") or marks.get("task"))] += marks.get("points", 0)
    if not any(totals):
        raise CourseError(
            f"{path.name} has nothing to mark. Give it an exercise that ends with "
            'check("name", answer), as docs/grading.md shows.'
        )
    return totals[0], totals[1]


def _notice(tested: float, by_hand: float, feedback: bool) -> str:
    sentences = [
        tr(
            "**How this is marked.** Hidden tests award {tested} points, and a person {by_hand}.",
            tested=f"{tested:g}",
            by_hand=f"{by_hand:g}",
        ),
        tr(
            "Answer in the cells provided, and keep their names for variables and functions. Your "
            "notebook is run afresh from the top. Each right part of a dict or tuple of values "
            "earns its share. “Validate” does not run the hidden tests."
        ),
    ]
    if not feedback:
        sentences.append(tr("Whatever the text says, this copy gives no verdicts and no hints."))
    return " ".join(sentences)
