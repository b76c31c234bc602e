"""Write a folder of student notebooks, from chapters and from any other notebook."""

import os
from dataclasses import replace
from pathlib import Path

from ..._utils.errors import CourseError, nearest_file
from .._output import check_folder, ignore, write_files
from .._packing import content_digest, originals
from ..course import Course, enclosing_course, find_course
from ._files import read_notebook, tags
from .repository import Repository, configured_repository
from .student import Links, notebook_bytes, student_files, together

#: The ending of the lecturer's copy of a lab.
WORKED = "-solutions.ipynb"


def notebook_named(name: str, course: Course) -> Path:
    """The file, chapter or lab of that name."""
    path = Path(os.path.abspath(name))
    is_notebook = path.suffix.lower() == ".ipynb"
    if is_notebook and path.is_file():
        return path
    if not is_notebook:
        path = Path(f"{path}.ipynb")
    try:
        if chapter := course.named(name):
            return chapter
    except CourseError:
        if not (is_notebook or path.is_file() or Path(name).is_file()):
            raise
    if path.is_file():
        return path
    if Path(name).is_file():
        raise CourseError(f"{name} is not a notebook. Name the .ipynb file; its files go with it.")
    hint = nearest_file(path) or "Check its folder and name."
    raise CourseError(f"There is no notebook {name}. {hint}")


def _repository(path: Path, current: Course) -> Repository | None:
    """Where students get the library. Only a chapter's or a lab's files are on the site as well."""
    course = enclosing_course(path) or current
    repository = configured_repository(course)
    return repository and replace(repository, has_notebook=path.resolve() in course.lessons)


def _spare_sources(folder: Path, paths: list[Path], course: Course) -> None:
    """Refuse a folder in which a copy would take the place of a source, through a link or not."""
    homes = {course.root / kind: f"the {kind} themselves" for kind in ("chapters", "labs")}
    for path in paths:
        homes |= dict.fromkeys((path.parent, path.resolve().parent), f"{path.name} itself")
    for home, held in homes.items():
        if folder.is_dir() and home.is_dir() and folder.samefile(home):
            raise CourseError(
                f"{folder} holds {held}, which a student's copy must never replace. "
                f"Choose another folder, such as {folder / 'students'}."
            )


def _worked_lab(path: Path) -> dict[str, bytes]:
    """A lab with its solutions and its notes for the marker, which runs beside a student's copy."""
    notebook = read_notebook(path)
    notebook.cells = [cell for cell in notebook.cells if not tags(cell) & {"slide-only", "check"}]
    notebook.metadata["svmcourse"] = {"solutions": "private"}
    return {path.stem + WORKED: notebook_bytes(notebook)}


def _links(path: Path, solutions: bool | None) -> Links:
    """Unless asked, write only solutions that are public already: an edition may have no site."""
    if solutions is not None:
        return "beside" if solutions else "nowhere"
    ours = originals().get(f"chapters/{path.name}")
    return "beside" if ours and ours.content == content_digest(path) else "address"


def hand_out(
    folder: Path,
    names: list[str],
    *,
    force: bool,
    lang: str | None = None,
    solutions: bool | None = None,
) -> dict[str, bool]:
    """Write the student notebooks, and say of each file whether it was written.

    One that a student has worked in is kept. The public solutions come too, unless `solutions` is
    False; if it is True, so do those of the labs and of edited chapters.
    """
    if folder.suffix.lower() == ".ipynb":
        raise CourseError(f'Name the folder first, as in: svmcourse notebooks students "{folder}"')
    course = find_course()
    paths = list(dict.fromkeys(notebook_named(name, course) for name in names)) or course.select([])
    _spare_sources(folder, paths, course)
    check_folder(folder)
    files = together(
        student_files(path, _repository(path, course), lang, solutions=_links(path, solutions))
        for path in paths
    )
    if labs := [path for path in paths if solutions and path.resolve() in course.labs]:
        files |= together(map(_worked_lab, labs))
        ignore(folder, f"/*{WORKED}")
    written = write_files(folder, files, force=force, keep_edits=True)
    return {name: folder / name in written for name in files}
