"""Pair each cell in which a student answers with its checks and with the author's solution."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from nbformat import NotebookNode

from ..._utils.errors import CourseError
from ..notebook.lesson import Cell
from ._statements import Statement, replaced, statements

#: The lines of a solution's cell that cannot stand inside another cell's solution.
_UNJOINABLE = re.compile(r"\A%%(time|capture)\b.*\n|^.*(BEGIN|END) SOLUTION.*$", re.MULTILINE)


@dataclass
class Task:
    """A cell of the student's, without its calls of `check`.

    ``answers`` has, for each exercise, the variable or variables that hold its answer after the
    cell has run. ``solution`` is code that leaves the right answers there, or a model text.
    """

    cell: Cell
    stub: str
    answers: dict[str, str] = field(default_factory=dict)
    solution: list[str] = field(default_factory=list)

    @property
    def points(self) -> float | None:
        """What the cell is worth, if a person marks it."""
        points = self.cell.raw.metadata.get("svmcourse", {}).get("points")
        if points is not None and not (type(points) in (int, float) and points >= 0):
            raise CourseError(
                f'{self.cell.place}: "points" in its metadata must be a number, as in '
                f'{{"svmcourse": {{"points": 2}}}}, and not {points!r}.'
            )
        return points


def _checks(source: str) -> dict[str, list[Statement]]:
    """The calls of `check` by the exercise that they name."""
    found: dict[str, list[Statement]] = {}
    for one in statements(source, ["check"]):
        name = one.argument(0, "name")
        if isinstance(name, ast.Constant) and one.argument(1, "answer"):
            found.setdefault(str(name.value), []).append(one)
    return found


def _assigning(source: str, answers: dict[str, str]) -> str:
    """Code that leaves each answer in its variable, in place of checking it."""
    checks = _checks(source)
    targets = {one.lines.start: answers.get(name) for name in checks for one in checks[name]}

    def assignment(statement: Statement, code: str) -> str:
        target, value = targets[statement.lines.start], statement.argument(1, "answer")
        if not target or not value or target == ast.unparse(value):
            return ""
        typed = ast.get_source_segment(code, value) or ""
        is_bare = "\n" in typed and not isinstance(value, ast.Dict | ast.List | ast.Tuple)
        return f"{target} = ({typed})" if is_bare else f"{target} = {typed}"

    every = sorted((one for row in checks.values() for one in row), key=lambda one: one.lines.start)
    return replaced(source, every, assignment)


def _variable(name: str, statement: Statement, source: str, taken: list[str]) -> str:
    """Where a test finds an answer: in the stub's own variables, if they still hold it by then."""
    value = statement.argument(1, "answer")
    parts = value.elts if isinstance(value, ast.Tuple) else [value]
    rest = "\n".join(source.split("\n")[statement.lines.stop :])
    is_last = not replaced(rest, statements(rest, ["check"]), lambda *_: "").strip()
    if value and is_last and all(isinstance(part, ast.Name) for part in parts):
        return ast.unparse(value)
    variable = "answer_" + re.sub(r"\W", "_", name, flags=re.ASCII)
    return variable + "_" * sum(one.rstrip("_") == variable for one in taken)


def with_own_regions(source: str) -> str:
    """Put a blank after each of the author's own solutions, where nbgrader is set to put none."""
    return re.sub(r"(?m)^([ \t]*).*END SOLUTION.*$", r"\g<0>\n\1...", source)


def tasks_of(
    cells: list[Cell], copies: dict[str, NotebookNode], moved: Callable[[str], str]
) -> dict[str, Task]:
    """The tasks of a notebook by the id of their cell, given the student's copies likewise."""
    tasks = {
        cell.raw.id: Task(cell, copies[cell.raw.id].source)
        for cell in cells
        if cell.raw.id in copies and _is_task(cell)
    }
    owners: dict[str, Task] = {}
    for task in sorted(tasks.values(), key=lambda one: "exercise" not in one.cell.tags):
        if task.cell.raw.cell_type != "code":
            continue
        if _has_own_solution(task.cell):
            task.stub = with_own_regions(moved(task.cell.raw.source))
        for name, found in _checks(task.stub).items():
            if owners.setdefault(name, task) is task:
                taken = [one for other in tasks.values() for one in other.answers.values()]
                task.answers[name] = _variable(name, found[-1], task.stub, taken)
        task.stub = _assigning(task.stub, task.answers)
        if task.answers and task.cell.tags & {"raises-exception", "skip-execution"}:
            raise CourseError(
                f"{task.cell.place} does not run as students get it, so its solution cannot follow "
                "it. Write ... for what they must fill in, and remove the tag that excuses it."
            )
    _attach_solutions(cells, tasks, owners, moved)
    return {key: task for key, task in tasks.items() if _has_work(task)}


def _is_task(cell: Cell) -> bool:
    marked = cell.raw.metadata.get("nbgrader", {})
    if marked.get("grade") or marked.get("task"):  # The author has made it a cell of nbgrader's.
        return False
    if cell.raw.cell_type == "code":
        return "exercise" in cell.tags or _has_own_solution(cell) or bool(_checks(cell.source))
    return "exercise" in cell.tags and "points" in cell.raw.metadata.get("svmcourse", {})


def _has_work(task: Task) -> bool:
    return "exercise" in task.cell.tags or _has_own_solution(task.cell) or bool(task.answers)


def _has_own_solution(cell: Cell) -> bool:
    """Whether nbgrader's marks set off a solution in it, and nothing else."""
    return cell.is_cut and set(re.findall("BEGIN (SOLUTION|HIDDEN|MARK)", cell.raw.source)) == {
        "SOLUTION"
    }


def _attach_solutions(
    cells: list[Cell], tasks: dict[str, Task], owners: dict[str, Task], moved: Callable[[str], str]
) -> None:
    """Give each cell of a solution to the exercise that it checks, or else follows.

    Code that follows none waits for the next exercise, whose solution may need it.
    """
    current: Task | None = None
    waiting: list[str] = []
    for cell in cells:
        is_code = cell.raw.cell_type == "code"
        if (task := tasks.get(cell.raw.id)) and _has_work(task):
            current = task
            if is_code:
                task.solution, waiting = waiting + task.solution, []
        elif "solution" not in cell.tags:
            is_alike = current and current.cell.raw.cell_type == cell.raw.cell_type
            current = None if is_alike and cell.is_for_students else current
        elif is_code:
            source = _UNJOINABLE.sub("", moved(cell.raw.source))
            checked = {id(owners[name]): owners[name] for name in _checks(source) if name in owners}
            follows = [current] if current and current.cell.raw.cell_type == "code" else []
            for task in checked.values() or follows:
                task.solution.append(_assigning(source, task.answers))
            waiting += [] if checked or follows else [_assigning(source, {})]
        elif current and current.cell.raw.cell_type != "code":
            current.solution.append(cell.source)
