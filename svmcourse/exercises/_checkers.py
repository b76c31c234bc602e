"""Load the checkers that lie beside a chapter."""

import runpy
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from .._utils.content import CHECKERS, chapter_of, content
from ._kinds import Exercise


@cache
def _load(path: Path, changed: int) -> dict[str, Exercise]:
    """Run a file once for each time that it was `changed`."""
    # Under a name of ours, its lines do not count against a student's `line_limit`.
    exercises = runpy.run_path(str(path), run_name=f"{__package__}.checks").get("EXERCISES")
    if not isinstance(exercises, dict):
        raise ValueError(f"{path} must set EXERCISES to a dict of checkers by name.")
    chapter = chapter_of(path.name)
    for name, exercise in exercises.items():
        if chapter_of(name) != chapter:
            raise ValueError(f"The name {name!r} in {path} must start with '{chapter}-'.")
        if not isinstance(exercise, Exercise):
            raise ValueError(f"{name!r} in {path} must be a checker, such as a ValueExercise.")
    return exercises


def checkers(chapter: str | None = None) -> dict[str, Exercise]:
    """Return by name the checkers of one chapter, such as "06", or of all."""
    found: dict[str, Exercise] = {}
    for path in content(CHECKERS):
        if chapter in (None, chapter_of(path.name)):
            exercises = _load(path, path.stat().st_mtime_ns)
            if twice := found.keys() & exercises:
                raise ValueError(f"{min(twice)!r} is in {path} and in another file. Keep one.")
            found |= exercises
    return found


def find(name: str) -> Exercise:
    """Return one checker, running only its own chapter's file."""
    own = checkers(chapter_of(name))
    if name in own:
        return own[name]
    near = get_close_matches(str(name), own or checkers(), n=1)
    advice = f"Did you mean {near[0]!r}?" if near else "Names look like '06-distance'."
    raise ValueError(
        f"There is no exercise named {name!r}. {advice} "
        "If it is new, install svmcourse from the course that has it."
    )
