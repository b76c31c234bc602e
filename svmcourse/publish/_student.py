"""The student's copy of a chapter: no solutions, checks or slides."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ._course import find_course
from ._errors import CourseError
from ._notebook import figure_info, read_notebook, slide_type, tags
from ._output import write_files
from ._repository import Repository, configured_repository

_ABSENT = {"solution", "check", "slide-only"}
_LINK_TO_SITE = re.compile(r"(?<!!)\[([^\[\]]+)\]\(\.\./(?!chapters/)[^)]*\)")


def student_notebook(path: Path, repository: Repository | None = None) -> NotebookNode:
    """A chapter as students get it. With a repository, it opens with a set-up cell."""
    notebook = read_notebook(path)
    cells = []
    if repository:
        cells.append(nbformat.v4.new_code_cell(repository.set_up_cell, id="svmcourse-set-up"))
    for cell in notebook.cells:
        if tags(cell) & _ABSENT or slide_type(cell) == "notes":
            continue
        figure = figure_info(cell)
        cell.metadata = {"tags": sorted(tags(cell))} if tags(cell) else {}
        if "hide-input" in tags(cell):
            cell.metadata["jupyter"] = {"source_hidden": True}
        if cell.cell_type == "markdown":
            cell.source = _LINK_TO_SITE.sub(r"\1", cell.source).replace("](../chapters/", "](")
        cells.append(cell)
        if figure and figure.caption:
            caption = f"**Figure.** {figure.caption}"
            cells.append(nbformat.v4.new_markdown_cell(caption, id=f"{cell.id[:56]}-caption"))
    notebook.cells = cells
    return notebook


def student_text(path: Path, repository: Repository | None = None) -> str:
    """The contents of the student's file, which are the same every time."""
    return nbformat.writes(student_notebook(path, repository)) + "\n"


def hand_out(folder: Path, chapters: list[str], *, force: bool) -> None:
    """Write the student notebooks, and keep those that a student has worked in."""
    course = find_course()
    if folder.resolve() == course.root / "chapters":
        raise CourseError(f"{folder} holds the chapters themselves. Choose another folder.")
    repository = configured_repository(course)
    files = {path.name: student_text(path, repository) for path in course.select(chapters)}
    written = write_files(folder, files, force=force, keep_edits=True)
    print(f"Wrote {len(written)} of {len(files)} notebooks to {folder}")
    if kept := [name for name in files if folder / name not in written]:
        print(f"Kept your work in {', '.join(kept)}. Rename a file to get a fresh copy of it.")
