"""Load checkers, and find one by its name."""

import sys
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import ModuleType

from .._utils.content import CHECKERS, chapter_of, content
from ._kinds import Exercise
from .lab import Lab, read_source


@cache
def _load(source: str, path: Path) -> dict[str, Exercise]:
    """Run each version of a file once."""
    # Under a name of ours, its lines do not count against a student's `line_limit`.
    module = sys.modules[f"{__package__}.checks"] = ModuleType(f"{__package__}.checks")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    exercises = getattr(module, "EXERCISES", None)
    if not isinstance(exercises, dict) or not all(isinstance(name, str) for name in exercises):
        raise ValueError(f"{path} must set EXERCISES to a dict of checkers by name, in quotes.")
    for name, exercise in exercises.items():
        if not isinstance(exercise, Exercise):
            raise ValueError(f"{name!r} in {path} must be a checker, such as a ValueExercise.")
    return exercises


def own_checkers(lab: Lab | None) -> dict[str, Exercise]:
    """Return by name the checkers that lie beside a notebook."""
    if lab is None or (source := lab.source()) is None:
        return {}
    return _load(source, lab.file(CHECKERS))


def checkers(
    chapter: str | None = None, files: Sequence[Path] | None = None
) -> dict[str, Exercise]:
    """Return by name the course's checkers of one chapter, such as "06", or of all.

    A name without its chapter's number is known to that chapter alone.
    """
    found: dict[str, Exercise] = {}
    for path in content(CHECKERS) if files is None else files:
        if chapter in (None, number := chapter_of(path.name)):
            loaded = _load(read_source(path), path)
            exercises = {name: one for name, one in loaded.items() if chapter_of(name) == number}
            if twice := found.keys() & exercises:
                raise ValueError(f"{min(twice)!r} is in {path} and in another file. Keep one.")
            found |= exercises
    return found


def find_checker(name: str, lab: Lab | None, files: Sequence[Path]) -> Exercise:
    """Return a lab's own checker, or else one of the course's `files`, running only its own."""
    if name in (own := own_checkers(lab)):
        return own[name]
    replaced = f"{lab.name}{CHECKERS}" if lab and own else None
    shared = checkers(chapter_of(name), [path for path in files if path.name != replaced])
    if name in shared:
        return shared[name]
    near = get_close_matches(str(name), [*own, *shared], n=1)
    guess = f" Did you mean {near[0]!r}?" if near else ""
    if replaced:
        advice = f"{replaced} has {', '.join(map(repr, own))}. Use one of those, or add it there."
    else:
        advice = (
            f"The course's names look like '06-distance'. Your own go in NAME{CHECKERS}, beside "
            'the notebook NAME.ipynb, which first calls open_lab("NAME").'
        )
    raise ValueError(f"There is no exercise named {name!r}.{guess} {advice}")
