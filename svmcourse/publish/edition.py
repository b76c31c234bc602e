"""Copy the course into a folder of the user's own."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from .._utils.content import PACKAGE
from .._utils.errors import CourseError
from ._contents import PAGE_FOLDERS
from ._output import files_in, staged, whole_output
from ._packing import course_files, library_files, originals
from .course import Course, shipped_course
from .remarks import remark
from .slides.plan import read_plan

_FOLDERS = (*PAGE_FOLDERS, "plans", "docs", "svmcourse")


def copy_course(folder: Path, chapters: Sequence[str] = (), *, force: bool = False) -> None:
    """Write an edition of these chapters and labs, or of all.

    It is a project of its own, with the library, so that Colab can install it.
    """
    course = shipped_course()
    dropped = set(course.lessons) - set(course.select(chapters))
    if not force and (earlier := whole_output(folder)) and "hatch_build.py" not in earlier:
        raise CourseError(
            f"{folder} holds another command's output, such as {min(earlier)}. "
            "Choose another folder, or pass --force to replace it."
        )
    plans = [name for name in originals() if name.startswith("plans/")]
    pages = (path for path in course.pages if path not in dropped)
    sources = [course.root / "_toc.yml", *pages, *(course.root / name for name in plans)]
    files = {name: course.root / name for name in course_files(course.root, sources)}
    files |= {f"svmcourse/{name}": PACKAGE / name for name in library_files(PACKAGE)}
    files["README.md"] = Path(__file__).with_suffix(".md")
    with staged(folder, force=force, whole=True) as stage:
        for name, source in files.items():
            (stage / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, stage / name)
        for name in plans if dropped else ():
            try:
                read_plan(stage / name, Course(stage))
            except CourseError:
                (stage / name).unlink(missing_ok=True)
                remark(f"{name} was not copied, since it needs chapters or labs that you left out.")
    known = {*files, *course_files(course.root, dropped)}
    present = (f"{top}/{name}" for top in _FOLDERS for name in files_in(course.root / top))
    if others := [
        n for n in present if n not in known and "/." not in n and "__pycache__" not in n
    ]:
        remark(f"These files of {course.root} were not copied: {', '.join(others)}.")
