"""The checkers and quizzes of the chapters that every student may have."""

from pathlib import Path

from ..._utils.content import CHECKERS, notebook_of
from .._packing import is_stock
from ..course import Course
from ._lab import calls_in
from .cache import content_for
from .lesson import read_source


def _is_shown(quiz: Path) -> bool:
    calls = calls_in(read_source(notebook_of(quiz)).cells)
    return any(call.function == "quiz" and call.cell.is_for_students for call in calls)


def public_content(course: Course) -> list[Path]:
    """Ours, and the course's own that go with its chapters. A quiz that none shows stays back."""
    chapters = course.chapters
    return [
        path
        for path in content_for(course.root)
        if is_stock(path)
        or (notebook_of(path) in chapters and (path.name.endswith(CHECKERS) or _is_shown(path)))
    ]
