"""What a chapter's student copy gains: how to work, links to the solutions, and its progress."""

import json
import re
from collections.abc import Callable
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ..._utils.words import any_spelling, tr
from ...exercises import PROGRESS_FILE
from ._lab import Call
from .lesson import Cell, Lesson
from .worked import SOLUTIONS, Worked, worked_exercises

_TOOLS = ("check", "hint", "progress", "quiz")
_IMPORT = re.compile(
    rf"^from svmcourse\.exercises import (?:(?:{'|'.join(_TOOLS)})(?:, )?)+$\n?", re.MULTILINE
)
_BOX = re.compile(rf"^> *\*\*{any_spelling('Exercise')}", re.MULTILINE)


def solution_file(stem: str, worked: Worked) -> str:
    """The notebook of one solution. Each has its own, so that it gives no other away."""
    return f"{SOLUTIONS}/{stem}-{worked.number}.ipynb"


def _from_box(text: str) -> int:
    """Where the first exercise of a cell starts, or else where the cell ends."""
    return found.start() if (found := _BOX.search(text)) else len(text)


def _links(worked: Worked, stem: str, site: str | None, *, is_beside: bool) -> str:
    """Links to a solution: in its notebook beside this one, on the site, or both."""
    links, words = [], tr("See the solution of Exercise {number}", number=worked.number)
    if is_beside:
        links.append(f"[{words}]({quote(solution_file(stem, worked))})")
    if site:
        place = f"{site}/chapters/{quote(stem)}.html#{worked.anchor}"
        links.append(f"[{tr('on the site') if is_beside else words}]({place})")
    return " · ".join(links)


def _explanation(name: str, example: str) -> str:
    lines = [
        tr("**How to work.** Run the cells above and the next one, then replace each `...`."),
        "",
        tr(
            "`check(name, answer)`, which ends each exercise, judges your answer and tries to "
            "name the mistake. Give counts exactly, and other numbers to three significant "
            "digits. You may try as often as you like."
        ),
        tr("`hint({name})`, in a new cell, gives one more hint each time.", name=example),
        tr("`quiz` shows the questions that follow the exercises. Your first answers count."),
        tr(
            "`progress()` lists how you are doing. That is saved in the file `{file}`, and "
            "`progress(reset=True)` starts afresh.",
            file=name + PROGRESS_FILE,
        ),
    ]
    return "\n".join([*lines[:2], *(f"- {line}" for line in lines[2:])])


def literal(value: object) -> str:
    """A text or a number as Python code."""
    return json.dumps(value, ensure_ascii=False)


def _asked(calls: list[Call], function: str) -> list[int | str]:
    """The exercises or quizzes that students' cells name."""
    named = (c.argument for c in calls if c.function == function and c.cell.is_for_students)
    return list(dict.fromkeys(one for one in named if isinstance(one, int | str)))


def start_arguments(name: str, calls: list[Call], *, has_links: bool = False) -> str:
    """The code between the brackets of `start_notebook`."""
    exercises = list(map(literal, _asked(calls, "check")))
    rows = (", ".join(exercises[at : at + 3]) for at in range(0, len(exercises), 3))
    listed = "".join(f"        {row},\n" for row in rows)
    arguments = [literal(name), *[f"exercises=[\n{listed}    ]"] * bool(exercises)]
    arguments += [f"quiz={literal(quiz)}" for quiz in _asked(calls, "quiz")[:1]]
    arguments += ["solutions=True"] * has_links
    return "\n" + "".join(f"    {argument},\n" for argument in arguments)


def guide(
    notebook: NotebookNode,
    lesson: Lesson,
    calls: list[Call],
    name: str,
    site: str | None,
    *,
    is_beside: bool,
) -> None:
    """Add to the cells of a student's copy, whose progress is saved under `name`.

    The solutions are linked on the `site` if there is one, and in their folder if it `is_beside`.
    """
    cells = notebook.cells
    used = [call for call in calls if call.function in _TOOLS and call.cell.is_for_students]
    if not used:
        return

    def place(cell: Cell) -> int:
        return next(at for at, copy in enumerate(cells) if copy is cell.raw)

    solved = list(worked_exercises(lesson)) if site or is_beside else []
    for worked in solved:
        if kept := [cell for cell in worked.question if cell.is_for_students]:
            links = _links(worked, lesson.path.stem, site, is_beside=is_beside)
            link = new_markdown_cell(f"→ {links}", id=f"svmcourse-{worked.anchor}")
            cells.insert(place(kept[-1]) + 1, link)

    if not any(call.function == "progress" for call in used):
        heading = new_markdown_cell(f"## {tr('Your progress')}", id="svmcourse-progress-heading")
        cells += [heading, new_code_cell("progress()", id="svmcourse-progress")]

    at = place(used[0].cell)
    for cell in cells[:at]:
        if cell.cell_type == "code":
            cell.source = _IMPORT.sub("", cell.source)
    if at and (before := cells[at - 1]).cell_type == "markdown" and _BOX.search(before.source):
        at -= 1
        if cut := _from_box(before.source):  # A heading shares the cell of the first exercise.
            lead = new_markdown_cell(before.source[:cut].rstrip(), id="svmcourse-lead")
            lead.update({key: before[key] for key in ("attachments",) if key in before})
            before.source = before.source[cut:]
            cells.insert(at, lead)
            at += 1
    example = next(map(literal, _asked(calls, "check")), "name")
    opening = (
        f"from svmcourse.exercises import {', '.join(_TOOLS)}, start_notebook\n\n"
        f"start_notebook({start_arguments(name, calls, has_links=bool(solved))})"
    )
    cells[at:at] = [
        new_markdown_cell(_explanation(name, example), id="svmcourse-guide"),
        new_code_cell(opening, id="svmcourse-work"),
    ]


def solution_notebook(
    name: str, worked: Worked, copy: Callable[[Cell], NotebookNode], metadata: NotebookNode
) -> NotebookNode:
    """An exercise and its solution, to be read: its code needs the variables of the chapter."""
    title = tr("Solution of Exercise {number}", number=worked.number)
    lead = tr("To run any code, copy it into {notebook}.", notebook=f"[{name}](../{quote(name)})")
    box = copy(worked.question[0])
    box.source = box.source[_from_box(box.source) :] or box.source
    cells = [new_markdown_cell(f"# {title}", id="svmcourse-title"), box]
    for cell in worked.solution:
        if cell.code:
            fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", cell.code)))
            cells.append(new_markdown_cell(f"{fence}python\n{cell.code}\n{fence}", id=cell.raw.id))
        elif cell.raw.cell_type == "markdown" and cell.mark != "notes":
            cells.append(copy(cell))
    cells.append(new_markdown_cell(lead, id="svmcourse-back"))
    # JupyterLab asks for a kernel unless the notebook names one.
    return new_notebook(cells=cells, metadata={"kernelspec": metadata["kernelspec"]})
