"""What the names on the command line stand for."""

from pathlib import Path

from ..._utils.errors import CourseError, guess, nearest_file
from ..course import Course
from ..remarks import remark
from ._gaps import gaps
from ._written import Written
from .meeting import Excerpt, Meeting
from .plan import SUFFIXES, named_plans, read_plan


def _locate(name: str, course: Course) -> Path:
    """The file, plan or chapter of that name."""
    path, plans = Path(name), named_plans(course)
    suffix = path.suffix.lower()
    if path.is_file() and suffix in (*SUFFIXES, ".ipynb", ".md"):
        return path
    if plan := plans.get(path.stem if suffix in SUFFIXES and name == path.name else name):
        return plan
    try:
        if suffix not in SUFFIXES and (chapter := course.named(name)):
            return chapter
    except CourseError:
        if not suffix:
            if hint := guess(name, plans):
                raise CourseError(f'There is no plan "{name}". {hint}') from None
            raise
    if path.is_file():
        raise CourseError(f"{name} is not a notebook (.ipynb), Markdown (.md) or a plan (.yml).")
    hint = nearest_file(path) or "Check its folder and name."
    raise CourseError(f"There is no file {name}. {hint}")


def _meetings(names: list[str], course: Course) -> list[Meeting]:
    paths = list(dict.fromkeys(_locate(name, course) for name in names)) or course.select([])
    meetings: list[Meeting] = []
    for path in paths:
        if path.suffix.lower() in SUFFIXES:
            meetings += read_plan(path, course)
        else:
            is_chapter = path.resolve() in course.lessons
            series = str(course.config.get("title", "")) if is_chapter else ""
            whole = Excerpt(Written.of(path) if path.suffix.lower() == ".md" else path)
            meetings.append(Meeting(path.stem, (whole,), series=series, lang=course.lang))
    return meetings


def meetings_of(names: list[str], course: Course, only: int | None = None) -> list[Meeting]:
    """A meeting for each file and those of each plan; ``only`` picks one by its number."""
    meetings = _meetings(names, course)
    if only is not None and not 1 <= only <= len(meetings):
        raise CourseError(f"There is no meeting {only}: they run from 1 to {len(meetings)}.")
    meetings = meetings if only is None else [meetings[only - 1]]
    for text in gaps(meetings, course):
        remark(text)
    return meetings


def notebooks_of(names: list[str], course: Course) -> list[Path]:
    """The notebooks that are named or that a named plan uses; by default all the course's."""
    if not names:
        return course.notebooks
    paths = (path for meeting in _meetings(names, course) for path in meeting.notebooks)
    return list(dict.fromkeys(path.resolve() for path in paths))


def copy_plan(names: list[str], target: Path, course: Course, *, force: bool) -> None:
    """Save a plan where its user can edit it."""
    source = _locate(names[0], course) if len(names) == 1 else None
    if source is None or source.suffix.lower() not in SUFFIXES:
        raise CourseError(f"Name one plan to copy: {', '.join(named_plans(course))}.")
    if target.suffix.lower() not in SUFFIXES:
        raise CourseError(f"A plan's name ends in .yml, as in {target.stem or 'mine'}.yml.")
    if target.exists() and not force:
        raise CourseError(f"{target} exists. Choose another name, or pass --force.")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes())
